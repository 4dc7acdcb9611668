//! `adventure/alias-mismatch`

use std::collections::{HashMap, HashSet};

use crate::adventure::reading::written::{FILE_NAMES, PackEntry, Thing, WrittenPack};
use crate::fault::{Fault, Faults};
use crate::lint::table::entry::{Code, Entry};
use crate::lint::table::level::Level;
use crate::text::quoted;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "An item and its target do not name each other.",
    reason: "A quest can only be finished if its target asks for the item that is meant for it.",
    example: r#"items.json:        [{"itemAlias": "key", "itemTargetAlias": "gate", …}]
itemTargets.json:  [{"alias": "gate", "requiredItemAlias": "lamp", …}]
"#,
    mended: r#"items.json:        [{"itemAlias": "key", "itemTargetAlias": "gate", …}]
itemTargets.json:  [{"alias": "gate", "requiredItemAlias": "key", …}]
"#,
    code: Code::Pack(check),
};

fn check(pack: &WrittenPack, faults: &mut Faults) {
    let (Some(items), Some(targets)) = (pack.items.as_deref(), pack.targets.as_deref()) else {
        return;
    };
    if !has_clear_aliases(items) || !has_clear_aliases(targets) {
        return;
    }
    let items = FileSide { entries: items, file: FILE_NAMES[1], noun: "item" };
    let targets = FileSide { entries: targets, file: FILE_NAMES[2], noun: "item target" };
    let mut blamed = HashSet::new();
    mismatches(&items, &targets, &mut blamed, faults);
    mismatches(&targets, &items, &mut blamed, faults);
}

/// Returns whether every alias is readable and means one entry.
fn has_clear_aliases(entries: &[PackEntry<Thing>]) -> bool {
    let aliases: HashSet<_> = PackEntry::keys(Some(entries)).map(|key| &key.value).collect();
    aliases.len() == entries.len()
}

struct FileSide<'a> {
    entries: &'a [PackEntry<Thing>],
    file: &'static str,
    noun: &'static str,
}

/// Finds the entries whose partner does not name them back. A broken pair is seen from both sides;
/// `blamed` keeps it to one diagnostic.
fn mismatches(
    this_side: &FileSide,
    other: &FileSide,
    blamed: &mut HashSet<(&'static str, usize)>,
    faults: &mut Faults,
) {
    let pairs = |side: &'_ FileSide| -> Vec<_> {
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
    for (alias, partner) in pairs(this_side) {
        let Some(partner) = partner else { continue };
        if blamed.contains(&(this_side.file, alias.at.start)) {
            continue;
        }
        let named = by_alias.get(&partner.value);
        let claimant = by_partner.get(&alias.value);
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
        faults.add(|| {
            let message = format!(
                "the {} {} names the {} {}, {problem}",
                this_side.noun,
                quoted(&alias.value),
                other.noun,
                quoted(&partner.value)
            );
            Fault::new(message)
                .in_file(Some(this_side.file), Some(partner.at.clone()), "")
                .in_file(
                    Some(other.file),
                    there.map(|(key, _)| key.at.clone()),
                    there.map_or("", |(_, note)| note),
                )
                .with_help("an item and its target must name each other")
        });
    }
}
