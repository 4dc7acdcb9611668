//! Which scene may lead to which, before any condition is looked at.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::convert::twine::Error;
use crate::convert::twine::code::Term;
use crate::convert::twine::logic::cast::Cast;
use crate::convert::twine::logic::events::{Event, Unfolded, What};
use crate::convert::twine::logic::unfold::too_large;
use crate::convert::twine::logic::variables::Variables;
use crate::convert::twine::markup::pieces::Target;

/// Computed targets and back links may make this many links in all.
const MAX_WAYS: usize = 1_000_000;

pub(super) struct Ways<'a> {
    cast: &'a Cast<'a>,
    variables: &'a Variables<'a>,
    pub(super) targets: Vec<BTreeSet<usize>>,
    /// The scenes that lead to each scene.
    pub(super) sources: Vec<BTreeSet<usize>>,
    /// For a scene with a link that undoes: each scene without one that the reader may have come from.
    pub(super) undo_targets: HashMap<usize, BTreeSet<usize>>,
    /// Whether the passage itself has a link, or code that may be one.
    pub(super) has_own_way: Vec<bool>,
    /// Whether a header, a footer or a menu links to the scene.
    pub(super) is_framed: Vec<bool>,
    /// The scenes that each variable may name. `None` stands for any.
    named_by: HashMap<&'a str, Option<BTreeSet<usize>>>,
}

impl<'a> Ways<'a> {
    pub(super) fn new(
        cast: &'a Cast<'a>,
        variables: &'a Variables<'a>,
        scenes: &'a [Unfolded],
        first_values: impl Iterator<Item = (&'a str, &'a Term)>,
    ) -> Result<Self, Error> {
        let mut ways = Self {
            cast,
            variables,
            targets: vec![BTreeSet::new(); scenes.len()],
            sources: vec![BTreeSet::new(); scenes.len()],
            undo_targets: HashMap::new(),
            has_own_way: vec![false; scenes.len()],
            is_framed: vec![false; scenes.len()],
            named_by: HashMap::new(),
        };
        let assignments =
            scenes.iter().flat_map(|scene| &scene.events).flat_map(Event::assignments);
        for (name, value) in assignments
            .map(|assignment| (assignment.name.as_str(), &assignment.value))
            .chain(first_values)
        {
            let tag = value.as_text().and_then(|name| ways.tag_of(name));
            let named = ways.named_by.entry(name).or_insert(Some(BTreeSet::new()));
            match (value, named.as_mut()) {
                (Term::Previous | Term::Variable(_), _) => *named = None,
                (_, Some(named)) => named.extend(tag),
                _ => {}
            }
        }
        let mut ways_left = MAX_WAYS;
        let mut returning = Vec::new();
        for (tag, scene) in scenes.iter().enumerate() {
            for event in &scene.events {
                let is_way = event.target().is_some() || matches!(event.what, What::Unread(_));
                let is_never = |&(test, holds): &(usize, bool)| matches!(&scene.events[test].what, What::Test(Term::Truth(truth)) if *truth != holds);
                if !is_way || event.guard.iter().any(is_never) {
                    continue;
                }
                ways.has_own_way[tag] |= event.is_own;
                match event.target() {
                    Some(Target::Undo) if tag != 0 => {
                        ways.undo_targets.insert(tag, BTreeSet::new());
                    }
                    Some(Target::Undo) => {}
                    Some(Target::Passage(code)) if code.term == Term::Previous => {
                        returning.push(tag)
                    }
                    Some(Target::Passage(code)) => {
                        for target in ways.candidates(&code.term, &code.source) {
                            ways_left = ways_left
                                .checked_sub(usize::from(code.term.as_text().is_none()))
                                .ok_or_else(too_large)?;
                            ways.is_framed[target] |=
                                !event.is_own && matches!(event.what, What::Choice { .. });
                            ways.join(tag, target);
                        }
                    }
                    None => {}
                }
            }
        }
        ways.find_undo_targets(&mut ways_left)?;
        returning.dedup();
        for tag in returning {
            for source in ways.sources[tag].clone() {
                ways.join(tag, source);
            }
        }
        Ok(ways)
    }

    pub(super) fn tag_of(&self, name: &str) -> Option<usize> {
        self.variables.tags.get(&self.cast.index_of(name)?).copied()
    }

    /// Returns the scenes that a target may name.
    pub(super) fn candidates(&self, term: &Term, source: &str) -> BTreeSet<usize> {
        match term {
            Term::Text(name) => self.tag_of(name).into_iter().collect(),
            Term::Variable(name) => match self.named_by.get(name.as_str()) {
                Some(None) if self.variables.value(term).is_some() => {
                    (0..self.targets.len()).collect()
                }
                Some(Some(named)) => named.clone(),
                _ => BTreeSet::new(),
            },
            Term::Either(items) => {
                items.iter().filter_map(|item| self.tag_of(item.as_text()?)).collect()
            }
            _ => crate::convert::twine::code::strings_in(source)
                .iter()
                .filter_map(|name| self.tag_of(name))
                .collect(),
        }
    }

    /// Returns the scenes that links lead to from the start.
    pub(super) fn reached(&self) -> Vec<usize> {
        let mut reached = vec![0];
        let mut seen = HashSet::from([0]);
        let mut next = 0;
        while let Some(&tag) = reached.get(next) {
            reached.extend(self.targets[tag].iter().filter(|&&target| seen.insert(target)));
            next += 1;
        }
        reached
    }

    /// Returns whether the story could still be read if a scene had no links.
    pub(super) fn can_lose_its_links(&self, tag: usize) -> bool {
        let has_other_way_in =
            |&target: &usize| target == 0 || target == tag || self.sources[target].len() > 1;
        tag != 0 && self.targets[tag].iter().all(has_other_way_in)
    }

    fn join(&mut self, from: usize, to: usize) {
        self.targets[from].insert(to);
        self.sources[to].insert(from);
    }

    /// Undoing goes back past every scene that could undo in its turn.
    fn find_undo_targets(&mut self, ways_left: &mut usize) -> Result<(), Error> {
        for source in 0..self.targets.len() {
            if self.undo_targets.contains_key(&source) {
                continue;
            }
            let mut waiting = vec![source];
            while let Some(tag) = waiting.pop() {
                for target in &self.targets[tag] {
                    if let Some(known) = self.undo_targets.get_mut(target) {
                        *ways_left = ways_left.checked_sub(1).ok_or_else(too_large)?;
                        if known.insert(source) {
                            waiting.push(*target);
                        }
                    }
                }
            }
        }
        for (tag, targets) in self.undo_targets.clone() {
            for target in targets {
                self.join(tag, target);
            }
        }
        Ok(())
    }
}
