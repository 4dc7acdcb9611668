//! Decides which of a story's variables can be followed, and gives them types and names.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::cast::{Cast, Warnings};
use super::events::{Event, What};
use super::formula::Formula;
use super::unfold::UnfoldedStory;
use crate::convert::twine::Format;
use crate::convert::twine::code::{Assignment, Term};
use crate::fault::MAX_PER_RULE;
use crate::story::logic::grammar::KEYWORDS;
use crate::story::logic::variables::{Type, Value, is_in_name};
use crate::story::reading::compile::nearest_name;
use crate::text::quoted;

/// If doubt is still spreading from one variable to the next after this many rounds, none is followed.
const MAX_ROUNDS: usize = 24;

/// What the story format knows by itself, and a story has to keep in a variable.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Record {
    /// Whether this variable has been set.
    IsSet(String),
    /// How often the scene with this tag has been entered.
    Visits(usize),
    Previous,
}

pub(crate) struct Variables<'a> {
    pub(super) cast: &'a Cast<'a>,
    /// The tag of each passage that is a scene.
    pub(crate) tags: HashMap<usize, usize>,
    /// The type of each variable that is followed.
    pub(super) types: BTreeMap<String, Type>,
    /// The variables whose values cannot be known.
    pub(crate) unknown: BTreeSet<String>,
    /// The variables that something sets.
    pub(super) assigned: BTreeSet<String>,
    /// The variables that have a value before anything reads them.
    pub(super) always_set: HashSet<String>,
    /// What the translations so far need, and for a count how high it must go.
    pub(crate) records: RefCell<BTreeMap<Record, i32>>,
    names: RefCell<Names>,
}

#[derive(Default)]
struct Names {
    given: HashMap<String, String>,
    first_values: BTreeMap<String, Value>,
    /// How many names have been made from each stem.
    uses: HashMap<String, usize>,
}

impl<'a> Variables<'a> {
    pub(crate) fn new(cast: &'a Cast<'a>, story: &UnfoldedStory, warnings: &mut Warnings) -> Self {
        let events = || story.scenes.iter().flat_map(|scene| &scene.events);
        let assignments =
            Vec::from_iter(story.first_values.iter().chain(events().flat_map(Event::assignments)));
        let mut variables = Self {
            cast,
            tags: story.scenes.iter().map(|scene| scene.passage).zip(0..).collect(),
            types: BTreeMap::new(),
            unknown: BTreeSet::new(),
            assigned: assignments.iter().map(|assignment| assignment.name.clone()).collect(),
            always_set: always_set(story, &assignments),
            records: RefCell::default(),
            names: RefCell::default(),
        };
        variables.find_types(&assignments);
        let mut read = BTreeMap::new();
        for event in events() {
            for name in event.terms().into_iter().flat_map(Term::variables) {
                read.entry(name).or_insert(event.place);
            }
        }
        let mut never_set = Vec::new();
        for name in variables.assigned.iter().map(String::as_str).chain(read.keys().copied()) {
            let root = name.split('.').next().unwrap_or(name);
            let is_set = variables.assigned.contains(name);
            let is_changed = story.changed.contains(root)
                || story.changed.contains(name)
                || story.may_change_any && !name.starts_with('%');
            let is_part_of_value =
                name.match_indices('.').any(|(dot, _)| variables.assigned.contains(&name[..dot]));
            if is_changed || is_part_of_value || !is_set && story.may_set_any {
                variables.unknown.insert(name.to_owned());
            } else if !is_set
                && name.starts_with('$')
                && name == root
                && variables.parts_of(&format!("{name}.")).next().is_none()
            {
                never_set.push(name);
            }
        }
        for (index, name) in never_set.iter().enumerate() {
            let known = variables
                .assigned
                .iter()
                .map(String::as_str)
                .filter(|other| other.starts_with('$'));
            let is_near = |other: &&str| {
                strsim::osa_distance(
                    &format!("{other:.40}").to_lowercase(),
                    &format!("{name:.40}").to_lowercase(),
                ) <= 2
            };
            let nearest =
                if index < MAX_PER_RULE { nearest_name(name, known).filter(is_near) } else { None };
            let hint = nearest
                .map(|other| format!("; did you mean {}?", quoted(other)))
                .unwrap_or_default();
            warnings.add(read[name], format!("reads {}, which is never set{hint}", quoted(name)));
        }
        variables.type_unset_variables(
            &Vec::from_iter(never_set.into_iter().map(str::to_owned)),
            events(),
        );
        variables.spread_doubt(story);
        variables.declare(story);
        variables
    }

    /// Returns the assigned variables whose names start like this.
    pub(super) fn parts_of<'b>(&'b self, prefix: &'b str) -> impl Iterator<Item = &'b String> {
        self.assigned.range(prefix.to_owned()..).take_while(move |name| name.starts_with(prefix))
    }

    /// Returns our variable for a key, and declares it with the default of its type if it is new.
    pub(crate) fn named(&self, key: &str, kind: Type) -> Formula {
        let mut names = self.names.borrow_mut();
        if let Some(name) = names.given.get(key) {
            return Formula::name(name, kind);
        }
        let words = Vec::from_iter(key.split(|c| !is_in_name(c)).filter(|word| !word.is_empty()));
        let mut stem = format!("{:.48}", words.join("_"));
        if KEYWORDS.contains(&stem.as_str())
            || !stem.starts_with(|first: char| !first.is_ascii_digit())
        {
            stem.insert(0, '_');
        }
        let mut name = stem.clone();
        while names.first_values.contains_key(&name) {
            let uses = names.uses.entry(stem.clone()).or_insert(1);
            *uses += 1;
            name = format!("{stem}_{uses}");
        }
        names.given.insert(key.to_owned(), name.clone());
        names.first_values.insert(name.clone(), default_of(kind));
        Formula::name(name, kind)
    }

    pub(crate) fn is_declared(&self, name: &str) -> bool {
        self.names.borrow().first_values.contains_key(name)
    }

    pub(crate) fn first_values(&self) -> BTreeMap<String, Value> {
        self.names.borrow().first_values.clone()
    }

    /// A variable has the type of the first value that shows one.
    fn find_types(&mut self, assignments: &[&Assignment]) {
        for _ in 0..MAX_ROUNDS {
            let known = self.types.len();
            for Assignment { name, value } in assignments {
                if !self.types.contains_key(name)
                    && let Some(kind) = self.evident_type(value)
                {
                    self.types.insert(name.clone(), kind);
                }
            }
            if self.types.len() == known {
                break;
            }
        }
    }

    fn evident_type(&self, term: &Term) -> Option<Type> {
        match term {
            Term::Number(_) | Term::Visits(_) => Some(Type::Number),
            Term::Text(_) | Term::Previous => Some(Type::Text),
            Term::Truth(_) | Term::Not(_) | Term::Contains(..) | Term::IsSet(_) => {
                Some(Type::Truth)
            }
            Term::Binary(operator, ..) => Some(operator.gives()),
            Term::Variable(name) => self.types.get(name).copied(),
            _ => None,
        }
    }

    /// A variable that is never set has the type of what it is compared with.
    fn type_unset_variables<'b>(
        &mut self,
        names: &[String],
        events: impl Iterator<Item = &'b Event>,
    ) {
        let mut untyped: BTreeSet<&String> = names.iter().collect();
        for term in events.flat_map(Event::terms) {
            term.walk(&mut |term| {
                let Term::Binary(operator, left, right) = term else { return };
                for (side, other) in [(left, right), (right, left)] {
                    if let Term::Variable(name) = &**side
                        && let Some(kind) = operator.takes().or_else(|| self.evident_type(other))
                        && untyped.remove(name)
                    {
                        self.types.insert(name.clone(), kind);
                    }
                }
            });
        }
        for name in untyped {
            self.types.insert(
                name.clone(),
                if self.cast.syntax.format == Format::Harlowe { Type::Number } else { Type::Truth },
            );
        }
    }

    /// A variable is unknown too if it gets an unknown value, or is set behind an unknown condition.
    fn spread_doubt(&mut self, story: &UnfoldedStory) {
        for _ in 0..MAX_ROUNDS {
            let records = self.records.borrow().clone();
            let mut doubted = Vec::from_iter(
                story.first_values.iter().filter(|assignment| self.assign(assignment).is_none()),
            );
            for scene in &story.scenes {
                let mut tests = HashMap::new();
                for (index, event) in scene.events.iter().enumerate() {
                    if let What::Test(term) = &event.what {
                        tests.insert(index, self.condition(term));
                        continue;
                    }
                    for term in event.terms() {
                        self.value(term);
                    }
                    let is_never = event.guard.iter().any(|(test, holds)| tests[test].is(!holds));
                    let is_unsure = matches!(event.what, What::Set(_))
                        && event.guard.iter().any(|(test, _)| tests[test].has_maybe);
                    if !is_never {
                        doubted.extend(
                            event.assignments().iter().filter(|assignment| {
                                is_unsure || self.assign(assignment).is_none()
                            }),
                        );
                    }
                }
            }
            let known = self.unknown.len();
            self.unknown.extend(doubted.into_iter().map(|assignment| assignment.name.clone()));
            if self.unknown.len() == known && *self.records.borrow() == records {
                return;
            }
            if self.unknown.len() != known {
                self.records.take();
            }
        }
        self.unknown.extend(self.types.keys().cloned());
    }

    /// Names the story's own variables first, so that they keep their names.
    fn declare(&mut self, story: &UnfoldedStory) {
        self.names.take();
        self.types.retain(|name, _| !self.unknown.contains(name));
        for (name, &kind) in &self.types {
            self.named(name, kind);
        }
        for assignment in &story.first_values {
            for (name, formula) in self.assign(assignment).unwrap_or_default() {
                if let Some(value) = formula.constant {
                    self.names.borrow_mut().first_values.insert(name, value);
                }
            }
        }
    }
}

pub(crate) fn default_of(kind: Type) -> Value {
    match kind {
        Type::Truth => Value::Truth(false),
        Type::Number => Value::Number(0),
        Type::Text => Value::Text(String::new()),
    }
}

/// Returns the variables that the start sets before anything reads them, and that are never unset.
fn always_set(story: &UnfoldedStory, assignments: &[&Assignment]) -> HashSet<String> {
    let mut set: HashSet<String> =
        story.first_values.iter().map(|assignment| assignment.name.clone()).collect();
    let mut read = HashSet::new();
    for event in &story.scenes[0].events {
        let What::Set(assignments) = &event.what else {
            read.extend(event.terms().into_iter().flat_map(Term::variables));
            continue;
        };
        for assignment in assignments {
            read.extend(assignment.value.variables());
            if event.guard.is_empty()
                && event.click == 0
                && !read.contains(assignment.name.as_str())
            {
                set.insert(assignment.name.clone());
            }
        }
    }
    for assignment in assignments.iter().filter(|assignment| assignment.value == Term::Undefined) {
        set.remove(&assignment.name);
    }
    set
}
