//! The rules on how scenes lead to each other.

use super::{Draft, Links};
use crate::diagnostic::{Diagnostic, Findings};
use crate::lint::Rule;
use crate::text::count;

struct Check<'a> {
    drafts: &'a [Draft],
    links: &'a Links,
    findings: &'a mut Findings,
    faults: Vec<Option<Rule>>,
}

/// Returns the first rule that each scene breaks.
pub(super) fn check(drafts: &[Draft], links: &Links, findings: &mut Findings) -> Vec<Option<Rule>> {
    let faults =
        drafts.iter().map(|draft| (!draft.is_whole()).then_some(Rule::StorySchema)).collect();
    let mut check = Check { drafts, links, findings, faults };
    check.duplicates_and_dead_ends();
    // A tag that cannot be read may be the very one that seems to be missing.
    if drafts.iter().all(|draft| draft.tag.is_some()) {
        check.dangling_results();
        match links.scene(0) {
            Some(start) => check.paths(start),
            None => check.findings.add(Rule::StoryMissingStart, |rule| {
                Diagnostic::new(rule, "no scene has tag 0")
                    .with_help("give the first scene `\"tag\": 0`")
            }),
        }
    }
    check.faults
}

impl Check<'_> {
    fn add(&mut self, scenes: &[usize], rule: Rule, describe: impl FnOnce(Rule) -> Diagnostic) {
        scenes.iter().for_each(|&scene| self.faults[scene] = self.faults[scene].or(Some(rule)));
        self.findings.add(rule, describe);
    }

    fn duplicates_and_dead_ends(&mut self) {
        let drafts = self.drafts;
        for (index, draft) in drafts.iter().enumerate() {
            if let Some(tag) = &draft.tag
                && let Some(first) = self.links.scene(tag.value).filter(|&first| first != index)
            {
                self.add(&[index], Rule::StoryDuplicateTag, |rule| {
                    Diagnostic::new(rule, format!("tag {} is used twice", tag.value))
                        .at(draft.at(), "again here")
                        .at(drafts[first].at(), "first here")
                        .with_help("give each scene a tag of its own")
                });
            }
            if draft.is_ending == Some(false) && draft.actions.as_ref().is_some_and(Vec::is_empty) {
                self.add(&[index], Rule::StoryDeadEnd, |rule| {
                    Diagnostic::new(
                        rule,
                        format!("{} has no actions, and is not an ending", draft.name()),
                    )
                    .at(draft.at(), "")
                    .with_help("add an action, or set `gameOver` to `true`")
                });
            }
        }
    }

    fn dangling_results(&mut self) {
        for (index, draft) in self.drafts.iter().enumerate() {
            for tag in draft.targets().flatten().filter(|tag| self.links.scene(tag.value).is_none())
            {
                self.add(&[index], Rule::StoryDanglingResult, |rule| {
                    Diagnostic::new(rule, format!("no scene has tag {}", tag.value))
                        .at(tag.at.clone(), "")
                        .with_help("correct the number, or add that scene")
                });
            }
        }
    }

    fn paths(&mut self, start: usize) {
        let (drafts, reached) = (self.drafts, self.links.reached_from(start));
        // Once it is mended, a faulty scene may well lead to an ending.
        let ways_out = (0..drafts.len())
            .filter(|&scene| drafts[scene].is_ending == Some(true) || self.faults[scene].is_some());
        let mut trapped = reached.clone();
        trapped.difference_with(&self.links.leading_to(ways_out));
        for group in self.links.groups(&trapped) {
            self.add(&group, Rule::StoryTrap, |rule| {
                let others = if group.len() > 1 {
                    format!(" or {}", count(group.len() - 1, "other scene"))
                } else {
                    String::new()
                };
                Diagnostic::new(
                    rule,
                    format!("no ending can be reached from {}{others}", drafts[group[0]].name()),
                )
                .at_each(group.iter().map(|&scene| drafts[scene].at()))
                .with_help("add an action that leads out, or an ending")
            });
        }
        if reached.ones().all(|scene| drafts[scene].has_clear_links()) {
            for scene in reached.zeroes() {
                self.add(&[scene], Rule::StoryUnreachableScene, |rule| {
                    Diagnostic::new(
                        rule,
                        format!("nothing leads to {} from the start", drafts[scene].name()),
                    )
                    .at(drafts[scene].at(), "")
                    .with_help("add an action with this tag as its `result`")
                });
            }
        }
    }
}
