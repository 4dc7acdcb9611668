//! Playing a story, one typed line at a time.

use super::logic::plot::{apply, truth};
use super::logic::variables::FALSE;
use super::save::{self, LoadError, Place};
use super::{Scene, Story};
use crate::text::Document;

/// Scenes lead on by themselves at most this often in a row. No proved way needs more.
const MAX_JUMPS: usize = 2_000_000;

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
    place: Place,
    /// The scene as the reader sees it.
    shown: Scene,
    /// For each action that is shown, its index among all the actions of the scene.
    open: Vec<usize>,
    /// The action whose password is being asked, among those shown.
    asking: Option<usize>,
    is_in_menu: bool,
    was_answer_wrong: bool,
    setback: Option<String>,
}

impl<'a> Game<'a> {
    /// Starts at tag 0.
    pub fn new(story: &'a Story) -> Self {
        let mut game = Self {
            story,
            place: Place::first(story),
            shown: story.scenes[story.start].clone(),
            open: Vec::new(),
            asking: None,
            is_in_menu: false,
            was_answer_wrong: false,
            setback: None,
        };
        game.enter(story.start);
        game
    }

    /// Where the player is, as the player sees it: with the values in its text, and with only the
    /// lines and actions that are open.
    pub fn scene(&self) -> &Scene {
        &self.shown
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

    /// Whether the last line was a wrong password.
    pub fn was_answer_wrong(&self) -> bool {
        self.was_answer_wrong
    }

    /// The value of a variable, as `{name}` prints it.
    pub fn value(&self, name: &str) -> Option<String> {
        let variables = &self.story.plot.variables;
        Some(variables.value(*variables.declared.get(name)?, &self.place.words).printed())
    }

    /// Takes a typed line.
    pub fn input(&mut self, line: &str) -> Reply {
        self.setback = None;
        self.was_answer_wrong = false;
        let line = line.trim();
        let actions = &self.shown.actions;
        let number = line.parse::<usize>().ok();
        if self.is_in_menu {
            return self.pick_from_menu(number);
        }
        let asked = self.asking.and_then(|index| Some((index, actions[index].password.as_ref()?)));
        match (asked, number) {
            (Some((index, password)), _) if password.accepts(line) => self.follow(index),
            _ if line == "0" => self.is_in_menu = true,
            (Some((index, _)), _) if !line.is_empty() => {
                self.was_answer_wrong = true;
                self.follow(index);
            }
            (None, Some(number)) if (1..=actions.len()).contains(&number) => {
                match actions[number - 1].password {
                    Some(_) => self.asking = Some(number - 1),
                    None => self.follow(number - 1),
                }
            }
            _ => return Reply::Retry,
        }
        Reply::Show
    }

    /// The contents of a save file. For a story with no variables, no `visited` and no `sceneId`, it
    /// is the scene's tag in decimal. Any other save is JSON with a version.
    pub fn save(&self) -> String {
        save::write(self.story, &self.place)
    }

    /// Goes back to the scene and the values of a save file. No `set` is applied.
    ///
    /// # Errors
    /// If it is no save of this story, or its scene is gone. The game is then as it was.
    pub fn load(&mut self, save: &Document) -> Result<(), LoadError> {
        self.place = save::read(self.story, save)?;
        self.lead_on();
        Ok(())
    }

    /// Begins anew at the scene with this tag: with the first values, and then that scene's `set`.
    ///
    /// # Errors
    /// If there is none. The game is then as it was.
    pub fn go_to(&mut self, tag: u64) -> Result<(), LoadError> {
        let scene = self.story.scenes.iter().position(|scene| scene.tag == tag);
        let scene = scene.ok_or(LoadError::NoScene(tag))?;
        self.place = Place::first(self.story);
        self.enter(scene);
        Ok(())
    }

    /// Closes the menu and any password prompt, so that the next line is the number of an action.
    pub fn resume(&mut self) {
        self.asking = None;
        self.is_in_menu = false;
    }

    /// Takes one of the actions that are shown.
    fn follow(&mut self, index: usize) {
        let choice = &self.story.plot.nodes[self.place.scene].choices[self.open[index]];
        let action = &self.shown.actions[index];
        let (scene, tag) = match &action.password {
            Some(password) if self.was_answer_wrong => (choice.fail.flatten(), password.fail),
            _ => (choice.scene, action.result),
        };
        let Some(scene) = scene else {
            self.setback = Some(leads_nowhere(tag));
            self.asking = None;
            return;
        };
        if !self.was_answer_wrong {
            apply(&choice.steps, &mut self.place.words, &mut Vec::new());
        }
        self.enter(scene);
    }

    fn enter(&mut self, scene: usize) {
        self.place.enter(self.story, scene);
        self.lead_on();
    }

    /// Follows the scenes that lead on by themselves, and shows the last one.
    fn lead_on(&mut self) {
        let plot = &self.story.plot;
        let mut stack = Vec::new();
        let mut jump = plot.jump(self.place.scene, &self.place.words, &mut stack);
        for _ in 0..MAX_JUMPS {
            let Some(scene) = jump.and_then(|jump| jump.scene) else { break };
            self.place.enter(self.story, scene);
            jump = plot.jump(scene, &self.place.words, &mut stack);
        }
        let node = &plot.nodes[self.place.scene];
        let words = &self.place.words;
        self.open.clear();
        for (index, choice) in node.choices.iter().enumerate() {
            if jump.is_none() && truth(&choice.condition, words, &mut stack) != FALSE {
                self.open.push(index);
            }
        }
        self.shown =
            self.story.scenes[self.place.scene].shown(node, &plot.variables, words, &self.open);
        self.resume();
    }

    fn pick_from_menu(&mut self, number: Option<usize>) -> Reply {
        match number {
            Some(0) => {}
            Some(1) => self.is_in_menu = false,
            Some(choice @ (2 | 3)) => {
                self.resume();
                return if choice == 2 { Reply::Save } else { Reply::Load };
            }
            Some(4) => return Reply::Quit,
            _ => return Reply::Retry,
        }
        Reply::Show
    }
}

fn leads_nowhere(tag: Option<u64>) -> String {
    tag.map_or("this action names no tag".into(), |tag| format!("no scene has tag {tag}"))
}
