//! Turns a survey into paragraphs of a config: the letters, the dialect and the exits.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::InitOptions;
use super::cover::cover;
use super::survey::{Survey, letter_uses};
use super::surveyed_file::SurveyedFile;
use crate::grid::{Definition, Dialect};
use crate::project::config::layer::Layer;
use crate::project::config::patterns::{PatternsBuilder, literal_pattern};
use crate::project::{ConfigText, Error, Member, Project};
use crate::text::{count, printable, quoted};

const HEADING: &str = "Settings for so_long. `so_long lint` checks everything below this folder.";

const OF_LETTERS: &str = r#"These letters are in your levels, and no map shows what they do in your game.
For each, write "floor", "wall" or "hazard" (it stands still and kills). For an enemy, write:
  { tile = "enemy", moves = "patrol" }
Instead of "patrol", it may "roam", step at "random", "chase" or "hunt"."#;

const OF_BONUS: &str = r#"Here `X` is the exit, and `E` an enemy. To say how `E` moves, add a line such as:
legend.E = { tile = "enemy", moves = "patrol" }"#;

#[derive(Clone)]
pub(super) struct Proposer<'a> {
    #[cfg_attr(
        not(feature = "render"),
        allow(dead_code, reason = "only sprites are searched for")
    )]
    pub(super) project: &'a Project,
    pub(super) folder: &'a Path,
    is_new: bool,
    pub(super) survey: Rc<Survey>,
    /// The files that no pattern matches without matching another too.
    unnameable: BTreeSet<PathBuf>,
    /// The letters that this proposal has declared.
    pub(super) new_letters: Vec<char>,
    pub(super) has_added_dialect: bool,
    pub(super) text: ConfigText,
    pub(super) decisions: Vec<String>,
    pub(super) guesses: Vec<String>,
}

impl<'a> Proposer<'a> {
    pub(super) fn new(
        project: &'a Project,
        folder: &'a Path,
        text: ConfigText,
        is_new: bool,
    ) -> Self {
        Self {
            project,
            folder,
            is_new,
            survey: Rc::default(),
            unnameable: BTreeSet::new(),
            new_letters: Vec::new(),
            has_added_dialect: false,
            text,
            decisions: Vec::new(),
            guesses: Vec::new(),
        }
    }

    pub(super) fn propose(
        &mut self,
        members: &[Member],
        options: &InitOptions,
    ) -> Result<(), Error> {
        if self.is_new {
            let legend = if options.observed.is_some() {
                "\nEach line says whether it was observed in your program, or is only assumed."
            } else {
                ""
            };
            self.text.set_heading(&format!("{HEADING}{legend}"));
        }
        if let Some(rules) = &options.observed {
            self.try_to_add("what the program has shown", |proposer| proposer.add_observed(rules));
        }
        self.survey = Rc::new(Survey::of(
            members,
            self.folder,
            &self.text.as_file()?,
            options.observed.is_none(),
        ));
        self.unnameable = unnameable(&self.survey.files);

        if options.observed.is_none() {
            self.try_to_add("the letters and the dialect", |proposer| {
                proposer.add_locked_exit();
                proposer.add_several_exits();
                proposer.add_letters();
                proposer.add_dialect();
            });
        }
        #[cfg(feature = "render")]
        self.try_to_add("the sprites", Self::add_textures);
        self.try_to_add("the maps that are broken on purpose", Self::add_expectations);
        if options.accepts_all {
            self.try_to_add("the accepted files", Self::add_accepted);
        }
        if !self.unnameable.is_empty() {
            let files = count(self.unnameable.len(), "file");
            self.decisions.push(format!(
                "No pattern can tell {files} apart, since the names are not UTF-8. Rename them."
            ));
        }
        if self.is_new && options.observed.is_some() {
            self.text.add_remark_where_none("assumed");
        }
        Ok(())
    }

    /// Adds a part of the config, unless `lint` would then refuse the file.
    fn try_to_add(&mut self, part: &str, add: impl FnOnce(&mut Self)) {
        let mut extended = self.clone();
        add(&mut extended);
        match extended.check_text() {
            Ok(()) => *self = extended,
            Err(error) => self.decisions.push(format!(
                "Left out {part}, because the config would not load: {}.",
                printable(&error.reason())
            )),
        }
    }

    fn check_text(&self) -> Result<(), Error> {
        let config = self.text.as_file()?;
        config.check_each_layer()?;
        for file in &self.survey.files {
            config.config(&config.matches(Some(&file.path)), &Layer::default())?;
        }
        Ok(())
    }

    pub(super) fn can_name(&self, file: &SurveyedFile) -> bool {
        !self.unnameable.contains(&file.path)
    }

    fn add_letters(&mut self) {
        let mut entries = Vec::new();
        for (letter, maps) in letter_uses(&self.survey.files) {
            let name = quoted(&letter.to_string());
            self.decisions.push(format!(
                "{name} is a tile of your own: it is in {} with no fault but such letters.",
                count(maps, "map")
            ));
            self.new_letters.push(letter);
            entries.push((letter.to_string(), Definition::unknown().name().to_owned()));
        }
        if !entries.is_empty() {
            self.text.add_to_table(OF_LETTERS, "legend", &entries);
            self.decisions.push("No map shows what a letter does in your game, so it is `unknown`. Say so under `[legend]`, or let `--program` find out.".to_owned());
        }
    }

    fn add_several_exits(&mut self) {
        let exits = &self.survey.exits;
        let levels = listed_paths(&exits.levels);
        if exits.may_be_several {
            self.decisions.push(format!("A map may have several exits, as these do: {levels}."));
            self.text.add_key("A map may have more than one exit.", "several-exits", true.into());
            if !exits.tests.is_empty() {
                let patterns = Vec::from_iter(exits.tests.iter().map(|path| literal_pattern(path)));
                let comment = "These are only invalid for a game that takes a single exit.";
                self.text.add_override(comment, &patterns, &[("several-exits", false.into())]);
            }
        } else if !exits.levels.is_empty() {
            self.decisions.push(format!("Left failing, with more than one exit: {levels}. If your game takes that, set `several-exits = true`."));
        }
    }

    fn add_locked_exit(&mut self) {
        if self.survey.blocked_by_exit.is_empty() {
            return;
        }
        let tests = listed_paths(&self.survey.blocked_by_exit);
        self.decisions.push(format!("The locked exit blocks the way: only that makes {tests} invalid, and it breaks no level."));
        self.text.add_key(
            "The player cannot walk over the exit before it opens.",
            "locked-exit",
            "blocks".into(),
        );
    }

    fn add_dialect(&mut self) {
        let is_bonus = |file: &SurveyedFile| file.purpose.is_none() && file.needs(Dialect::Bonus);
        let bonus = paths_where(&self.survey, |file| is_bonus(file) && self.can_name(file));
        if bonus.is_empty() {
            return;
        }
        let keeps_dialect = |file: &SurveyedFile| {
            file.stated.dialect
                || file.faults.is_empty()
                || (file.purpose.is_none() && file.can_pass() && !is_bonus(file))
        };
        let patterns = cover(&bonus, &paths_where(&self.survey, keeps_dialect), |_| true);
        self.decisions.push(format!(
            "The bonus dialect is for {}: the exit is `X` in {}.",
            listed(&patterns),
            count(bonus.len(), "map")
        ));
        self.has_added_dialect = true;
        self.text.add_override(OF_BONUS, &patterns, &[("dialect", "bonus".into())]);
    }
}

pub(super) fn paths_where(
    survey: &Survey,
    is_wanted: impl Fn(&SurveyedFile) -> bool,
) -> Vec<&Path> {
    survey.files.iter().filter(|file| is_wanted(file)).map(|file| file.path.as_path()).collect()
}

/// Returns the files whose pattern would match another file too. That happens only if a name is not
/// UTF-8, because a config then has to write `?`.
fn unnameable(files: &[SurveyedFile]) -> BTreeSet<PathBuf> {
    let mut patterns = PatternsBuilder::default();
    for (index, file) in files.iter().enumerate().filter(|(_, file)| file.path.to_str().is_none()) {
        // A literal pattern is always well formed.
        let _ = patterns.add(&literal_pattern(&file.path), index);
    }
    let Ok(patterns) = patterns.build() else { return BTreeSet::new() };
    let mut found = BTreeSet::new();
    for (index, file) in files.iter().enumerate() {
        for other in patterns.matches(&file.path).into_iter().filter(|&other| other != index) {
            found.insert(files[other].path.clone());
        }
    }
    found
}

fn listed_paths(paths: &[PathBuf]) -> String {
    listed(&Vec::from_iter(paths.iter().map(|path| path.to_string_lossy().into())))
}

/// Returns a few names, and how many more there are.
pub(super) fn listed(names: &[String]) -> String {
    const MOST: usize = 4;
    let shown: Vec<_> = names.iter().take(MOST).map(|name| printable(name)).collect();
    if names.len() > MOST {
        return format!("{} and {} more", shown.join(", "), names.len() - MOST);
    }
    shown.join(", ")
}
