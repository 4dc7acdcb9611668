//! An inventory: a list of strings becomes one true-or-false variable for each string.

use std::collections::{BTreeMap, BTreeSet};

use super::events::What;
use super::unfold::UnfoldedStory;
use crate::convert::twine::code::{Assignment, Term};
use crate::story::logic::expression::Operator;

/// A list with more different items is not followed.
const MOST_ITEMS: usize = 64;

/// Returns the start of the name of each variable that stands for an item of a list.
pub(super) fn item_prefix(list: &str) -> String {
    format!("{list}.#")
}

pub(super) fn spread(story: &mut UnfoldedStory) {
    let mut all = vec![&mut story.first_values];
    for event in story.scenes.iter_mut().flat_map(|scene| &mut scene.events) {
        if let What::Set(assignments) | What::Choice { assignments, .. } = &mut event.what {
            all.push(assignments);
        }
    }
    let mut lists: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for assignment in all.iter().flat_map(|assignments| assignments.iter()) {
        if let Some((_, items)) = change_of(assignment) {
            lists
                .entry(assignment.name.clone())
                .or_default()
                .extend(items.into_iter().map(str::to_owned));
        }
    }
    lists.retain(|_, items| (1..=MOST_ITEMS).contains(&items.len()));
    for assignments in all {
        for assignment in std::mem::take(assignments) {
            let Some((known, (operator, items))) =
                lists.get(&assignment.name).zip(change_of(&assignment))
            else {
                assignments.push(assignment);
                continue;
            };
            for item in known {
                let is_named = items.contains(&item.as_str());
                if is_named || operator.is_none() {
                    let name = item_prefix(&assignment.name) + item;
                    assignments.push(Assignment {
                        name,
                        value: Term::Truth(is_named && operator != Some(Operator::Subtract)),
                    });
                }
            }
        }
    }
}

/// Returns the strings that an assignment adds or takes away, or with no operator sets the list to.
fn change_of(assignment: &Assignment) -> Option<(Option<Operator>, Vec<&str>)> {
    let (operator, list) = match &assignment.value {
        Term::Binary(operator @ (Operator::Add | Operator::Subtract), left, right) if matches!(&**left, Term::Variable(name) if *name == assignment.name) => {
            (Some(*operator), &**right)
        }
        other => (None, other),
    };
    let Term::List(items) = list else { return None };
    let short = |text: &&str| text.len() <= 60;
    Some((operator, items.iter().map(|item| item.as_text().filter(short)).collect::<Option<_>>()?))
}
