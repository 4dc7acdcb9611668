//! Builds the scene of one passage.
//!
//! A passage runs from top to bottom, but a scene is shown after its whole `set`. So a condition or
//! a value that a later step changes is first copied into a variable of its own.
//!
//! A passage with links that change it in place becomes two scenes. The first does what entering
//! does, and leads on to the second, which is shown, and is entered again with each click.

use std::collections::{HashMap, HashSet};

use super::description::Description;
use super::json::{Action, Jump, Scene, Steps, written};
use super::{Builder, endings};
use crate::convert::twine::code::Term;
use crate::convert::twine::logic::events::{Event, What};
use crate::convert::twine::logic::formula::Formula;
use crate::convert::twine::logic::unfold::CONTENTS_OF;
use crate::convert::twine::logic::variables::{Record, default_of};
use crate::convert::twine::markup::pieces::Target;
use crate::convert::twine::{Error, Format};
use crate::story::logic::expression::Operator;
use crate::story::logic::variables::{Type, is_in_name};

/// This stands in the text for a value that cannot be known.
const UNKNOWN_VALUE: &str = "…";

struct Draft<'a, 'b> {
    builder: &'b mut Builder<'a>,
    tag: usize,
    is_ending: bool,
    /// The tag of the second scene, if there is one.
    shown_tag: Option<usize>,
    /// For each variable, the last event that sets it. A click counts as later than all.
    last_set: HashMap<&'a str, usize>,
    tests: HashMap<usize, Formula>,
    /// How many copies have been made of each formula.
    copies: HashMap<String, usize>,
    entry: Scene,
    /// What the clicks set, and where they lead.
    clicks: Scene,
    description: Description,
    /// Each action, with its condition.
    actions: Vec<(Formula, Action)>,
    /// True where the reader stays although some jump may have been taken.
    stays: Formula,
    /// True where the text has said that the story is over.
    is_over: Formula,
    has_own_action: Formula,
}

impl<'a> Builder<'a> {
    pub(super) fn scene(&mut self, tag: usize, is_ending: bool) -> Result<Scene, Error> {
        let unfolded = &self.story.scenes[tag];
        let name = &self.cast.passages[unfolded.passage].name;
        let mut last_set = HashMap::new();
        for (index, event) in unfolded.events.iter().enumerate() {
            if let What::Set(assignments) = &event.what {
                // What a hook shows follows each click at once, so that is never copied.
                for assignment in
                    assignments.iter().filter(|set| !set.name.starts_with(CONTENTS_OF))
                {
                    let list = assignment.name.split(".#").next().unwrap_or_default();
                    for name in [assignment.name.as_str(), list] {
                        let last = last_set.entry(name).or_insert(index);
                        *last = if event.click == 0 { index.max(*last) } else { usize::MAX };
                    }
                }
            }
        }
        let has_clicks = !is_ending
            && unfolded.events.iter().any(|event| matches!(event.what, What::Click { .. }));
        let entry = Scene {
            tag,
            scene_id: name.clone(),
            title: self.as_text(name),
            set: self.first_steps(tag),
            ..Scene::default()
        };
        let mut draft = Draft {
            tag,
            is_ending,
            shown_tag: has_clicks.then(|| self.new_tag()),
            last_set,
            tests: HashMap::new(),
            copies: HashMap::new(),
            entry,
            clicks: Scene::default(),
            description: Description::default(),
            actions: Vec::new(),
            stays: Formula::truth(true),
            is_over: Formula::truth(false),
            has_own_action: Formula::truth(false),
            builder: self,
        };
        for (index, event) in unfolded.events.iter().enumerate() {
            draft.add(index, event)?;
        }
        draft.finish()
    }

    /// Returns the steps that keep what the story format would know by itself.
    fn first_steps(&self, tag: usize) -> Steps {
        let mut steps = Steps::default();
        let variables = self.variables;
        let most_visits = variables.records.borrow().get(&Record::Visits(tag)).copied();
        if let Some(most) = most_visits {
            let visits = variables.record(Record::Visits(tag), 0);
            let more = visits.clone().join(Operator::Add, Formula::number(1));
            steps.add(
                &visits.clone().join(Operator::Less, Formula::number(most)),
                vec![(visits.text, more)],
            );
        }
        if variables.records.borrow().contains_key(&Record::Previous) {
            let present = variables.named("%present passage", Type::Text);
            let previous = variables.record(Record::Previous, 0);
            // SugarCube's `previous()` is never the present passage.
            let mut has_moved = Formula::truth(true);
            if self.cast.syntax.format != Format::Harlowe && self.ways.sources[tag].contains(&tag) {
                has_moved = present.clone().equals(self.names[tag].clone()).negated();
            }
            steps.add(&has_moved, vec![(previous.text, present.clone())]);
            steps.set(present, self.names[tag].clone());
        }
        let is_undo_target =
            self.ways.targets[tag].iter().any(|target| self.ways.undo_targets.contains_key(target));
        if self.keeps_undo_target && is_undo_target && !self.ways.undo_targets.contains_key(&tag) {
            steps.set(self.undo_target(), Formula::number(tag as i32));
        }
        steps
    }

    /// Doubles the braces that would print a variable.
    fn as_text(&self, words: &str) -> String {
        let mut text = String::new();
        for (index, after) in words.split('{').enumerate() {
            let name = &after[..after.find(|c| !is_in_name(c)).unwrap_or(after.len())];
            if index == 0 {
                text += after;
            } else if after[name.len()..].starts_with('}') && self.variables.is_declared(name) {
                text.extend(["{{", name, "}", &after[name.len()..]]);
            } else {
                text.extend(["{", after]);
            }
        }
        text
    }
}

impl Draft<'_, '_> {
    fn add(&mut self, index: usize, event: &Event) -> Result<(), Error> {
        let variables = self.builder.variables;
        if let What::Test(term) = &event.what {
            let mut condition = variables.condition(term);
            if condition.has_maybe {
                self.builder.maybes.insert(event.place);
            }
            if self.is_changed_later(term, index) && condition.constant.is_none() {
                condition = if condition.has_maybe {
                    Formula::maybe()
                } else {
                    self.copy(condition, event)
                };
            }
            self.tests.insert(index, condition);
            return Ok(());
        }
        let mut guard = Formula::truth(true);
        for (test, holds) in &event.guard {
            let test = self.tests[test].clone();
            guard = guard.and(if *holds { test } else { test.negated() });
        }
        self.builder.spend(guard.text.len())?;
        // Text and links last once a click has shown them. All else happens at the click.
        let is_shown = self.is_opened(event.click).and(guard.clone());
        let happens = self.is_clicked(event.click).and(guard);
        if event.is_own && endings::says_the_end(event) && !is_shown.is(true) {
            self.is_over = self.is_over.clone().or(is_shown.clone());
        }
        match &event.what {
            // A link that is never open stays, for the linter to name.
            What::Choice { label, assignments, target, origin }
                if !self.is_ending && (event.is_own || !is_shown.is(false)) =>
            {
                let mut set = Steps::default();
                for assignment in assignments {
                    set.add(
                        &Formula::truth(true),
                        variables.assign(assignment).unwrap_or_default(),
                    );
                }
                let prompt = self.prompt(label, index, event);
                self.add_link(
                    is_shown,
                    Action { prompt, result: 0, condition: None, set, origin: *origin },
                    target,
                    event,
                )?;
            }
            _ if is_shown.is(false) => {}
            What::Words(words) => {
                let words = self.builder.as_text(words);
                self.description.add_words(written(&is_shown), &words);
            }
            What::LinkWords(term) => {
                let words = self.printed(term, index, event);
                self.description.add_link_words(written(&is_shown), &words);
            }
            What::Print(term) => self.add_print(term, is_shown, index, event),
            What::Break => self.description.add_break(written(&is_shown)),
            What::Gap => self.description.add_gap(),
            What::Set(assignments) if !happens.has_maybe => {
                for assignment in assignments {
                    self.builder.spend(happens.text.len())?;
                    self.scene_of(event)
                        .set
                        .add(&happens, variables.assign(assignment).unwrap_or_default());
                }
            }
            _ if self.is_ending => {}
            What::Click { label, number, repeats, origin } => {
                let opened = self.is_opened(*number);
                self.entry.set.set(opened.clone(), Formula::truth(false));
                let mut set = Steps::default();
                set.set(self.clicked(), Formula::number(*number as i32));
                set.set(opened.clone(), Formula::truth(true));
                let prompt = self.prompt(label, index, event).trim().to_owned();
                let prompt = if prompt.is_empty() { "Continue".into() } else { prompt };
                let action = Action {
                    prompt,
                    result: self.shown_tag.unwrap_or(self.tag),
                    condition: None,
                    set,
                    origin: *origin,
                };
                self.add_action(
                    if *repeats { is_shown } else { is_shown.and(opened.negated()) },
                    action,
                    event,
                )?;
            }
            What::Jump(target) => self.add_jump(happens, target, index, event)?,
            What::Unread(source) => self.note_unread(source),
            _ => {}
        }
        Ok(())
    }

    fn add_print(&mut self, term: &Term, is_shown: Formula, index: usize, event: &Event) {
        let Some(items) = (if let Term::Variable(list) = term {
            self.builder.variables.items(list)
        } else {
            None
        }) else {
            let words = self.printed(term, index, event);
            self.description.add_words(written(&is_shown), &words);
            return;
        };
        let mut has_earlier = Formula::truth(false);
        for (item, is_there) in items {
            let follows = is_shown.clone().and(is_there.clone()).and(has_earlier.clone());
            if !follows.is(false) {
                self.description.add_words(written(&follows), ", ");
            }
            let words = self.builder.as_text(&self.builder.cast.syntax.plain(&item));
            self.description.add_words(written(&is_shown.clone().and(is_there.clone())), &words);
            has_earlier = has_earlier.or(is_there);
        }
    }

    /// Adds one action for each scene that a link may lead to.
    fn add_link(
        &mut self,
        condition: Formula,
        action: Action,
        target: &Target,
        event: &Event,
    ) -> Result<(), Error> {
        let destinations = self.builder.destinations(self.tag, target, event.place);
        if let Some(source) = &destinations.unread {
            self.note_unread(source);
        }
        let is_ambiguous = destinations.tags.len() > 1
            && destinations.tags.iter().all(|(leads_there, _)| *leads_there == Formula::maybe());
        for (leads_there, result) in destinations.tags {
            let passage = self
                .builder
                .story
                .scenes
                .get(result)
                .map(|scene| &self.builder.cast.passages[scene.passage]);
            let name = passage.map_or(event.target_name().unwrap_or("?"), |passage| &passage.name);
            let name = self.builder.as_text(&format!("{name:.200}"));
            let prompt = match action.prompt.trim() {
                "" if name.trim().is_empty() => "Continue".into(),
                "" => name,
                words if is_ambiguous => format!("{words:.200} ({name})"),
                words => words.into(),
            };
            self.add_action(
                condition.clone().and(leads_there),
                Action { prompt, result, ..action.clone() },
                event,
            )?;
        }
        Ok(())
    }

    fn add_action(
        &mut self,
        condition: Formula,
        action: Action,
        event: &Event,
    ) -> Result<(), Error> {
        self.builder.spend(condition.text.len() + action.prompt.len() + 32)?;
        if event.is_own {
            let so_far = std::mem::replace(&mut self.has_own_action, Formula::truth(false));
            self.has_own_action = so_far.or(condition.clone());
        }
        self.actions.push((condition, action));
        Ok(())
    }

    /// A jump that may or may not be taken is left to the reader, as an action.
    fn add_jump(
        &mut self,
        happens: Formula,
        target: &Target,
        index: usize,
        event: &Event,
    ) -> Result<(), Error> {
        let destinations = self.builder.destinations(self.tag, target, event.place);
        let is_sure = !happens.has_maybe
            && !self.stays.has_maybe
            && destinations.tags.iter().all(|(leads_there, _)| !leads_there.has_maybe);
        if is_sure && destinations.unread.is_none() {
            for (leads_there, result) in destinations.tags {
                let condition = happens.clone().and(leads_there);
                self.builder.spend(condition.text.len() + 32)?;
                self.scene_of(event).leads_on.push(Jump { condition: written(&condition), result });
            }
            return Ok(());
        }
        let first = self.actions.len();
        let action = Action {
            prompt: "Continue".into(),
            result: 0,
            condition: None,
            set: Steps::default(),
            origin: (event.place.passage, usize::MAX / 2 + index),
        };
        self.add_link(self.stays.clone().and(happens.clone()), action, target, event)?;
        for (condition, action) in self.actions.drain(first..) {
            self.clicks.actions.push(Action { condition: written(&condition), ..action });
        }
        if destinations.unread.is_none() {
            self.stays = self.stays.clone().and(happens.negated());
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Scene, Error> {
        let mut actions = std::mem::take(&mut self.clicks.actions);
        let mut seen = HashSet::new();
        for (condition, action) in std::mem::take(&mut self.actions) {
            self.builder.spend(self.stays.text.len())?;
            let condition = written(&condition.and(self.stays.clone()));
            // The same link twice, as a picture and as words, is one choice.
            if !action.set.is_empty()
                || seen.insert((action.prompt.clone(), action.result, condition.clone()))
            {
                actions.push(Action { condition, ..action });
            }
        }
        // After a jump that is always taken, the links of the passage are never shown.
        if self.stays.is(false) && actions.len() > 1 {
            actions.retain(|action| action.condition.as_deref() != Some("false"));
        }
        let description = std::mem::take(&mut self.description).finish();
        let title = self.entry.title.clone();
        let is_over = self.is_over.clone().and(self.has_own_action.clone().negated());
        let mut last_jump = None;
        if !self.is_ending
            && !is_over.is(false)
            && !is_over.has_maybe
            && self.entry.unread_code.is_none()
        {
            let result = self.builder.new_tag();
            let scene_id = format!("{} (the end)", self.entry.scene_id);
            self.builder.extra.push(Scene {
                tag: result,
                scene_id,
                title: title.clone(),
                description: description.clone(),
                game_over: true,
                ..Scene::default()
            });
            last_jump = Some(Jump { condition: written(&is_over), result });
        }
        let Some(tag) = self.shown_tag else {
            self.entry.leads_on.extend(last_jump);
            return Ok(Scene { description, actions, game_over: self.is_ending, ..self.entry });
        };
        self.clicks.leads_on.extend(last_jump);
        let mut reset = Steps::default();
        reset.set(self.clicked(), Formula::number(0));
        self.entry.set.append(reset);
        self.entry.leads_on.push(Jump { condition: None, result: tag });
        let scene_id = format!("{} (shown)", self.entry.scene_id);
        let unread_code = self.entry.unread_code.take();
        self.builder.extra.push(Scene {
            tag,
            scene_id,
            title,
            description,
            unread_code,
            actions,
            ..self.clicks
        });
        Ok(Scene { description: "".into(), ..self.entry })
    }

    fn note_unread(&mut self, source: &str) {
        let one_line = Vec::from_iter(source.split_whitespace()).join(" ");
        self.entry.unread_code.get_or_insert(format!("{one_line:.120}"));
    }

    fn prompt(&mut self, label: &[Term], index: usize, event: &Event) -> String {
        let words = String::from_iter(label.iter().map(|term| self.printed(term, index, event)));
        Vec::from_iter(words.split([' ', '\t', '\n']).filter(|word| !word.is_empty())).join(" ")
    }

    /// Returns the text that shows a term.
    fn printed(&mut self, term: &Term, index: usize, event: &Event) -> String {
        if let Term::Text(words) = term {
            return self.builder.as_text(words);
        }
        let Some(mut value) = self.builder.variables.value(term) else {
            return UNKNOWN_VALUE.into();
        };
        if let Some(constant) = &value.constant {
            return self.builder.as_text(&constant.printed());
        }
        if !value.text.chars().all(is_in_name) || self.is_changed_later(term, index) {
            value = self.copy(value, event);
        }
        format!("{{{}}}", value.text)
    }

    fn is_changed_later(&self, term: &Term, index: usize) -> bool {
        let is_set_later = |name: &str| self.last_set.get(name).is_some_and(|&last| last > index);
        term.variables().into_iter().any(|name| {
            is_set_later(name) || name.strip_suffix(".length").is_some_and(is_set_later)
        })
    }

    /// Copies a value into a variable at this point of the passage, and returns that variable.
    fn copy(&mut self, value: Formula, event: &Event) -> Formula {
        let key = format!("%was {:.40}", value.text);
        let count = self.copies.entry(key.clone()).or_default();
        *count += 1;
        // Marks that no name can hold keep the keys apart, and stay out of the name.
        let marks = match value.kind {
            Type::Truth => "?",
            Type::Number => "#",
            Type::Text => "'",
        };
        let number = if *count > 1 { count.to_string() } else { String::new() };
        let copy = self.builder.variables.named(&format!("{key}{marks}{number}"), value.kind);
        let when = self.is_clicked(event.click);
        if !when.is(true) {
            self.entry.set.set(copy.clone(), Formula::value(default_of(value.kind)));
        }
        self.scene_of(event).set.add(&when, vec![(copy.text.clone(), value)]);
        copy
    }

    fn scene_of(&mut self, event: &Event) -> &mut Scene {
        if event.click == 0 || self.shown_tag.is_none() {
            &mut self.entry
        } else {
            &mut self.clicks
        }
    }

    fn clicked(&self) -> Formula {
        self.builder.variables.named("%last click", Type::Number)
    }

    /// An ending has no actions, so there every click counts as made.
    fn is_clicked(&self, click: usize) -> Formula {
        if click == 0 || self.is_ending {
            Formula::truth(true)
        } else {
            self.clicked().equals(Formula::number(click as i32))
        }
    }

    fn is_opened(&self, click: usize) -> Formula {
        if click == 0 || self.is_ending {
            Formula::truth(true)
        } else {
            self.builder.variables.named(&format!("%clicked {click}"), Type::Truth)
        }
    }
}
