//! Playing a story, one typed line at a time.

use std::fmt;
use std::num::ParseIntError;

use super::scene::Link;
use super::{Scene, Story};
use crate::text::Document;

/// What the game waits for. At each, `0` opens the menu, unless it is the password.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    /// The number of an action.
    Action,
    /// A password, in one attempt.
    Password,
    /// 1 Resume, 2 Save, 3 Load or 4 Quit.
    Menu,
}

/// What a front end should do after a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Show the [prompt](Game::prompt), and with [`Prompt::Action`] the scene.
    Show,
    /// The line was blank or made no sense: ask again.
    Retry,
    /// Store [`Game::save`], and show the scene.
    Save,
    /// Give what was stored to [`Game::load`], and show the scene.
    Load,
    /// Stop.
    Quit,
}

/// One reading of a story.
#[derive(Clone, Debug)]
pub struct Game<'a> {
    story: &'a Story,
    scene: usize,
    /// The action whose password is being asked.
    asking: Option<usize>,
    is_in_menu: bool,
    setback: Option<String>,
}

impl<'a> Game<'a> {
    /// Starts at tag 0.
    pub fn new(story: &'a Story) -> Self {
        Self { story, scene: story.start, asking: None, is_in_menu: false, setback: None }
    }

    /// Where the player is.
    pub fn scene(&self) -> &'a Scene {
        &self.story.scenes[self.scene]
    }

    /// What the next line means.
    pub fn prompt(&self) -> Prompt {
        match (self.is_in_menu, self.asking) {
            (true, _) => Prompt::Menu,
            (_, Some(_)) => Prompt::Password,
            _ => Prompt::Action,
        }
    }

    /// Why the last line led nowhere, which only happens in a [`Draft`](super::Draft). The player
    /// is then back in the same scene.
    pub fn setback(&self) -> Option<&str> {
        self.setback.as_deref()
    }

    /// Takes a typed line.
    pub fn input(&mut self, line: &str) -> Reply {
        self.setback = None;
        let line = line.trim();
        let actions = &self.scene().actions;
        let number = line.parse::<usize>().ok();
        if self.is_in_menu {
            return self.pick_from_menu(number);
        }
        let asked = self
            .asking
            .and_then(|index| Some((actions[index].result, actions[index].password.as_ref()?)));
        match (asked, number) {
            (Some((result, password)), _) if password.accepts(line) => self.follow(result),
            _ if line == "0" => self.is_in_menu = true,
            (Some((_, password)), _) if !line.is_empty() => self.follow(password.fail),
            (None, Some(number)) if (1..=actions.len()).contains(&number) => {
                match actions[number - 1].password {
                    Some(_) => self.asking = Some(number - 1),
                    None => self.follow(actions[number - 1].result),
                }
            }
            _ => return Reply::Retry,
        }
        Reply::Show
    }

    /// The contents of a save file: the scene's tag in decimal.
    pub fn save(&self) -> String {
        self.scene().tag.to_string()
    }

    /// Goes to the scene of a save file.
    ///
    /// # Errors
    /// If it holds no tag of this story. The scene is then kept.
    pub fn load(&mut self, save: &Document) -> Result<(), LoadError> {
        let tag =
            String::from_utf8_lossy(save.text()).trim().parse().map_err(LoadError::NotASave)?;
        self.go_to(tag)
    }

    /// Goes to the scene with this tag.
    ///
    /// # Errors
    /// If there is none. The scene is then kept.
    pub fn go_to(&mut self, tag: u64) -> Result<(), LoadError> {
        let scene = self.story.scenes.iter().position(|scene| scene.tag == tag);
        self.go(scene.ok_or(LoadError::NoScene(tag))?);
        Ok(())
    }

    fn follow(&mut self, link: Link) {
        self.go(link.scene.unwrap_or(self.scene));
        self.setback = link.scene.is_none().then(|| {
            link.tag
                .map_or("this action names no tag".into(), |tag| format!("no scene has tag {tag}"))
        });
    }

    fn go(&mut self, scene: usize) {
        self.scene = scene;
        self.asking = None;
        self.is_in_menu = false;
    }

    fn pick_from_menu(&mut self, number: Option<usize>) -> Reply {
        match number {
            Some(0) => {}
            Some(1) => self.is_in_menu = false,
            Some(choice @ (2 | 3)) => {
                self.go(self.scene);
                return if choice == 2 { Reply::Save } else { Reply::Load };
            }
            Some(4) => return Reply::Quit,
            _ => return Reply::Retry,
        }
        Reply::Show
    }
}

/// Why a story cannot go on from a save or a tag.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadError {
    /// The file holds something else than a scene's tag.
    NotASave(ParseIntError),
    /// The story has no scene with this tag.
    NoScene(u64),
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotASave(_) => f.write_str("this is not a save: it does not hold a scene's tag"),
            Self::NoScene(tag) => write!(f, "no scene has tag {tag}"),
        }
    }
}

impl std::error::Error for LoadError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::NotASave(reason) => Some(reason),
            Self::NoScene(_) => None,
        }
    }
}
