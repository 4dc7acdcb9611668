//! Where a link leads, if its target is computed or lies in the past.

use super::Builder;
use crate::convert::twine::code::Term;
use crate::convert::twine::logic::events::{Place, What};
use crate::convert::twine::logic::formula::Formula;
use crate::convert::twine::logic::variables::Record;
use crate::convert::twine::markup::pieces::Target;
use crate::story::logic::variables::Type;
use crate::text::quoted;

#[derive(Default)]
pub(super) struct Destinations {
    /// Each tag, with the condition under which the link leads there.
    pub(super) tags: Vec<(Formula, usize)>,
    /// The link's code, if it may lead somewhere else too.
    pub(super) unread: Option<String>,
}

impl Builder<'_> {
    pub(super) fn destinations(
        &mut self,
        from: usize,
        target: &Target,
        place: Place,
    ) -> Destinations {
        let code = match target {
            Target::Undo => {
                return Destinations { tags: self.undo_destinations(from), unread: None };
            }
            Target::Passage(code) => code,
        };
        if let Term::Text(name) = &code.term {
            let tag =
                self.ways.tag_of(name).unwrap_or_else(|| self.missing_tag(name.trim(), place));
            return Destinations { tags: vec![(Formula::truth(true), tag)], unread: None };
        }
        let is_previous = code.term == Term::Previous;
        let candidates = if is_previous {
            self.ways.sources[from].clone()
        } else {
            self.ways.candidates(&code.term, &code.source)
        };
        if is_previous && !self.variables.records.borrow().contains_key(&Record::Previous) {
            return Destinations {
                tags: candidates.into_iter().map(|tag| (Formula::truth(true), tag)).collect(),
                unread: None,
            };
        }
        let value = self.variables.value(&code.term).filter(|value| value.kind == Type::Text);
        let leads_to = |tag: usize| {
            value.clone().map_or_else(Formula::maybe, |value| value.equals(self.names[tag].clone()))
        };
        let is_known = value.is_some()
            || matches!(&code.term, Term::Either(items) if items.iter().all(|item| item.as_text().is_some()));
        Destinations {
            unread: if is_known && !candidates.is_empty() {
                None
            } else {
                Some(code.source.clone())
            },
            tags: candidates.into_iter().map(|tag| (leads_to(tag), tag)).collect(),
        }
    }

    /// Returns the variable that has the tag of the last scene without a link that undoes.
    pub(super) fn undo_target(&self) -> Formula {
        self.variables.named("%undo leads to", Type::Number)
    }

    /// Undoing also puts values back, which an action cannot do. Where that matters, it is a `maybe`.
    fn undo_destinations(&self, from: usize) -> Vec<(Formula, usize)> {
        let sets_values = |tag: usize| {
            let mut events = self.story.scenes[tag].events.iter();
            events.any(|event| {
                event.is_own
                    && matches!(event.what, What::Set(_))
                    && event
                        .assignments()
                        .iter()
                        .any(|assignment| tag == from || !assignment.value.variables().is_empty())
            })
        };
        let Some(targets) = self.ways.undo_targets.get(&from) else { return Vec::new() };
        let is_undone_here = sets_values(from);
        let mut destinations = Vec::new();
        for &tag in targets {
            let mut condition = Formula::truth(true);
            if targets.len() > 1 {
                condition = self.undo_target().equals(Formula::number(tag as i32));
            }
            if is_undone_here || sets_values(tag) {
                condition = condition.and(Formula::maybe());
            }
            destinations.push((condition, tag));
        }
        destinations
    }

    fn missing_tag(&mut self, name: &str, place: Place) -> usize {
        if !self.missing.contains_key(name) {
            let tag = self.new_tag();
            self.missing.insert(name.to_owned(), tag);
        }
        let tag = self.missing[name];
        self.warnings.add(
            place,
            format!("links to {}, which is no passage; that is tag {tag}", quoted(name)),
        );
        tag
    }
}
