//! `so_long init --program`: the config from what a student's own game does.

use std::path::{Path, PathBuf};

use so_long_core::lint::{self, Settings, Severity};
use so_long_core::project::{Kind, ObservedRules, Project, Proposal};
use so_long_core::text::{count, printable};

use crate::output::{BOLD, Failure, GREEN, shown};
use crate::tester::Questioning;

pub(super) struct Program(Questioning);

impl Program {
    pub(super) fn start(path: &Path) -> Result<Self, Failure> {
        Questioning::start(path).map(Self)
    }

    /// Asks it about itself, and about the letters in these files.
    pub(super) fn rules(&self, files: &[PathBuf]) -> Result<ObservedRules, Failure> {
        let project = Project::default();
        let members = Vec::from_iter(files.iter().filter_map(|file| project.member(file).ok()));
        self.0.rules(&Proposal::letters_in(&members))
    }

    /// Returns a paragraph about the maps that the program and `lint` judge differently.
    pub(super) fn disagreements(&self, files: &[PathBuf]) -> Result<String, Failure> {
        let project = Project::default();
        let mut maps = Vec::new();
        let mut faults = Vec::new();
        for file in files {
            let Ok(member) = project.member(file) else { continue };
            if member.kind() == Kind::Map
                && let Ok(document) = project.storage().read(file)
            {
                // What the config expects of a map has no say here.
                let settings = Settings::new(member.config().settings().options().clone());
                let report = lint::check_named(file, &document, &settings);
                let error =
                    report.diagnostics().iter().find(|found| found.severity() == Severity::Error);
                maps.push(file.clone());
                faults.push(error.map(|found| found.rule()));
            }
        }
        // Each way of disagreeing, with its maps.
        let mut causes: Vec<(String, Vec<&PathBuf>)> = Vec::new();
        for ((map, fault), answer) in maps.iter().zip(faults).zip(self.0.answers_on(&maps)?) {
            if answer.is_accepted != Some(fault.is_none()) {
                let verdict =
                    fault.map_or("finds it valid".to_owned(), |rule| format!("finds {rule}"));
                let cause = format!("the program {}; `lint` {verdict}", printable(&answer.words));
                match causes.iter_mut().find(|(known, _)| *known == cause) {
                    Some((_, same)) => same.push(map),
                    None => causes.push((cause, vec![map])),
                }
            }
        }
        let mut lines = String::new();
        for (cause, same) in &causes {
            let others = if same.len() > 1 {
                format!(" and {}", count(same.len() - 1, "other map"))
            } else {
                String::new()
            };
            lines += &format!("  {}{others}: {cause}\n", shown(same[0]));
        }
        let all = count(maps.len(), "map");
        Ok(match causes.iter().map(|(_, same)| same.len()).sum::<usize>() {
            0 => {
                format!("\n{GREEN}The program and `lint` agree{GREEN:#} on the project's {all}.\n")
            }
            some => format!(
                "\n{BOLD}The program and `lint` disagree{BOLD:#} on {some} of {all}:\n{lines}"
            ),
        })
    }
}
