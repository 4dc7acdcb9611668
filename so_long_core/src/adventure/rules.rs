//! The rules on how a pack's entries fit together.

use std::collections::{HashMap, HashSet};

use super::files::FILE_NAMES;
use super::pack::{Draft, Entry, Thing};
use super::world::World;
use super::{Files, Limits, Pack, Subject};
use crate::diagnostic::{Diagnostic, Findings, locate};
use crate::json::Spanned;
use crate::lint::{Report, Rule, Settings};
use crate::text::quoted;

/// Checks a pack against every `adventure/` rule.
pub fn check(files: &Files, limits: Limits, settings: &Settings) -> Report {
    let mut findings = Findings::new();
    if let Some(pack) = survey(files, &mut findings) {
        // Growing fails for every seed or for none.
        World::grow(&pack, limits, 0, &mut findings);
    }
    Report::new(located(findings, files), settings)
}

/// The pack, if enough of it can be read.
pub(super) fn survey(files: &Files, findings: &mut Findings) -> Option<Pack> {
    let (draft, [locations, items, targets]) = (Draft::read(files, findings), FILE_NAMES);
    unique(keys(draft.locations.as_deref()), locations, "two locations are named", findings);
    let is_item_clear =
        unique(keys(draft.items.as_deref()), items, "two items have the alias", findings);
    let is_target_clear = unique(
        keys(draft.targets.as_deref()),
        targets,
        "two item targets have the alias",
        findings,
    );
    if let (Some(item_list), Some(target_list)) = (&draft.items, &draft.targets)
        && is_item_clear
        && is_target_clear
    {
        let item_side = Side { entries: item_list, file: items, noun: "item" };
        let target_side = Side { entries: target_list, file: targets, noun: "item target" };
        let mut blamed = HashSet::new();
        mismatches(&item_side, &target_side, &mut blamed, findings);
        mismatches(&target_side, &item_side, &mut blamed, findings);
    }
    if !files.pictures.is_empty() {
        missing_images(
            keys(draft.locations.as_deref()),
            locations,
            Subject::Location,
            files,
            findings,
        );
        missing_images(keys(draft.targets.as_deref()), targets, Subject::Target, files, findings);
    }
    draft.finish()
}

pub(super) fn located(findings: Findings, files: &Files) -> Vec<Diagnostic> {
    let mut found = findings.finish();
    for (name, document) in FILE_NAMES.into_iter().zip(&files.documents) {
        document.iter().for_each(|document| locate(&mut found, Some(name), document.text()));
    }
    found
}

type Key<'a> = Option<&'a Spanned<String>>;

fn keys<T>(entries: Option<&[Entry<T>]>) -> impl Iterator<Item = Key<'_>> {
    entries.into_iter().flatten().map(|entry| entry.key.as_ref())
}

/// Returns whether every key is readable and means one entry.
fn unique<'a>(
    keys: impl Iterator<Item = Key<'a>>,
    file: &'static str,
    message: &str,
    findings: &mut Findings,
) -> bool {
    let (mut firsts, mut is_clear) = (HashMap::new(), true);
    for key in keys {
        let Some(key) = key else {
            is_clear = false;
            continue;
        };
        let first = *firsts.entry(&key.value).or_insert(&key.at);
        if *first != key.at {
            is_clear = false;
            findings.add(Rule::AdventureDuplicateName, |rule| {
                Diagnostic::new(rule, format!("{message} {}", quoted(&key.value)))
                    .in_file(Some(file), Some(key.at.clone()), "again here")
                    .in_file(Some(file), Some(first.clone()), "first here")
                    .with_help("rename one of them")
            });
        }
    }
    is_clear
}

struct Side<'a> {
    entries: &'a [Entry<Thing>],
    file: &'static str,
    noun: &'static str,
}

/// A broken pair is seen from both sides; `blamed` keeps it to one diagnostic.
fn mismatches(
    own: &Side,
    other: &Side,
    blamed: &mut HashSet<(&'static str, usize)>,
    findings: &mut Findings,
) {
    let pairs = |side: &'_ Side| -> Vec<_> {
        side.entries
            .iter()
            .filter_map(|entry| Some((entry.key.clone()?, entry.partner.clone())))
            .collect()
    };
    let others = pairs(other);
    let by_alias: HashMap<_, _> = others.iter().map(|pair| (&pair.0.value, pair)).collect();
    let by_partner: HashMap<_, _> = others
        .iter()
        .filter_map(|(alias, partner)| Some((&partner.as_ref()?.value, alias)))
        .collect();
    for (alias, partner) in pairs(own) {
        let Some(partner) = partner.filter(|_| !blamed.contains(&(own.file, alias.at.start)))
        else {
            continue;
        };
        let (named, claimant) = (by_alias.get(&partner.value), by_partner.get(&alias.value));
        let (problem, there) = match named {
            Some((_, Some(back))) if back.value != alias.value => (
                format!("which names {}", quoted(&back.value)),
                Some((back, "this should name it back")),
            ),
            Some(_) => continue,
            None => (
                "which does not exist".to_owned(),
                claimant.map(|&claimant| (claimant, "this one names it")),
            ),
        };
        blamed.extend(
            named
                .map(|pair| &pair.0)
                .into_iter()
                .chain(claimant.copied())
                .map(|key| (other.file, key.at.start)),
        );
        findings.add(Rule::AdventureAliasMismatch, |rule| {
            let message = format!(
                "the {} {} names the {} {}, {problem}",
                own.noun,
                quoted(&alias.value),
                other.noun,
                quoted(&partner.value)
            );
            Diagnostic::new(rule, message)
                .in_file(Some(own.file), Some(partner.at.clone()), "")
                .in_file(
                    Some(other.file),
                    there.map(|(key, _)| key.at.clone()),
                    there.map_or("", |(_, note)| note),
                )
                .with_help("an item and its target must name each other")
        });
    }
}

fn missing_images<'a>(
    keys: impl Iterator<Item = Key<'a>>,
    file: &'static str,
    subject: fn(String) -> Subject,
    files: &Files,
    findings: &mut Findings,
) {
    for key in keys.flatten() {
        let subject = subject(key.value.clone());
        if !files.pictures.contains(&subject.key()) {
            findings.add(Rule::AdventureMissingImage, |rule| {
                let (folder, stem) = subject.place();
                let help = if stem.contains(['/', '\\']) {
                    "a name with a slash can have no picture; rename it".to_owned()
                } else {
                    format!("add {} to `images/{folder}`", quoted(&format!("{stem}.jpg")))
                };
                Diagnostic::new(rule, format!("{} has no picture", quoted(stem)))
                    .in_file(Some(file), Some(key.at.clone()), "")
                    .with_help(help)
            });
        }
    }
}
