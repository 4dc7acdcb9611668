//! Goes through a passage as its story format would, into every branch, include and widget.

mod hooks;

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

pub(crate) use self::hooks::CONTENTS_OF;
use super::cast::{Cast, Role, Warnings, role_of};
use super::events::{Answer, Event, Place, Unfolded, What};
use super::scripts::{self, Scripts};
use crate::convert::twine::code::{self, Assignment, LARGEST_TERM, Term};
use crate::convert::twine::markup::pieces::{Block, Click, Code, Kind, Target};
use crate::convert::twine::{Error, Format};
use crate::json::MAX_BYTES;
use crate::story::logic::expression::Operator;
use crate::text::quoted;

/// Blocks, includes and widgets may be inside each other this deep.
const MAX_DEPTH: usize = 128;
/// An event costs as much of the size limit as this many bytes of text.
const EVENT_BYTES: usize = 16;

/// The variable that is true once the start-up passages have run.
pub(crate) const HAS_STARTED: &str = "%has_started";

/// The scenes of a story, with the start first, and what unread code may change.
pub(crate) struct UnfoldedStory {
    pub(crate) scenes: Vec<Unfolded>,
    /// The variables that unread code names.
    pub(super) changed: HashSet<String>,
    /// Code of which nothing is known has run at the start, so it may have set any variable.
    pub(super) may_set_any: bool,
    /// Code of which nothing is known runs later, so it may change any variable.
    pub(super) may_change_any: bool,
    /// The values that the start-up passages begin by setting.
    pub(crate) first_values: Vec<Assignment>,
}

pub(crate) fn too_large() -> Error {
    Error::TooLarge(format!(
        "with all that it includes, the story is larger than {} MiB",
        MAX_BYTES >> 20
    ))
}

pub(crate) fn unfold(
    cast: &Cast,
    start: Option<&str>,
    warnings: &mut Warnings,
) -> Result<UnfoldedStory, Error> {
    let start = cast.find_start(start, warnings)?;
    let story = UnfoldedStory {
        scenes: Vec::new(),
        changed: HashSet::new(),
        may_set_any: false,
        may_change_any: false,
        first_values: Vec::new(),
    };
    let mut walk = Walk {
        cast,
        warnings,
        scripts: Scripts::default(),
        story,
        scene: start,
        events: Vec::new(),
        clicks: 0,
        fillings: 0,
        jumps: Vec::new(),
        entered: Vec::new(),
        bytes_left: 2 * MAX_BYTES,
    };
    for passage in cast.passages.iter().filter(|passage| role_of(passage).0 == Role::Script) {
        walk.scripts.add(&passage.text);
        walk.story.changed.extend(code::variables_in(&passage.text));
    }
    let mut waiting =
        Vec::from_iter((0..cast.passages.len()).filter(|&index| cast.is_scene_by_itself(index)));
    waiting.push(start);
    let mut scenes = BTreeMap::new();
    while let Some(passage) = waiting.pop() {
        if let std::collections::btree_map::Entry::Vacant(entry) =
            scenes.entry((passage != start, passage))
        {
            let events = walk.scene(passage, passage == start)?;
            waiting.extend(events.iter().filter_map(|event| cast.index_of(event.target_name()?)));
            entry.insert(Unfolded { passage, events });
        }
    }
    for (index, passage) in cast.passages.iter().enumerate() {
        if cast.is_ordinary(index)
            && !passage.is_written()
            && index != start
            && !scenes.contains_key(&(true, index))
        {
            walk.warnings.add(
                cast.header_of(index),
                "is not written yet, and no link leads to it, so it is no scene",
            );
        }
    }
    walk.story.scenes.extend(scenes.into_values());
    walk.note_ways_in_scripts();
    super::lists::spread(&mut walk.story);
    Ok(walk.story)
}

/// Where the walk is, and what holds there.
#[derive(Clone)]
struct Context {
    passage: usize,
    guard: Vec<Answer>,
    /// What is shown here stays only while these hold: no hook around it has been replaced.
    lasts_while: Vec<Answer>,
    click: usize,
    role: Role,
    shows_text: bool,
    shows_links: bool,
    /// Whether this runs after some time, and if so whether again and again.
    later: Option<bool>,
    /// The arguments of the widget that this is in.
    arguments: std::rc::Rc<[Term]>,
    depth: usize,
}

struct Walk<'a> {
    cast: &'a Cast<'a>,
    warnings: &'a mut Warnings,
    scripts: Scripts<'a>,
    story: UnfoldedStory,
    scene: usize,
    events: Vec<Event>,
    clicks: usize,
    /// How often a hook that can lose links has been given contents.
    fillings: i32,
    /// The jumps so far, under the present click. In Harlowe, nothing runs after one.
    jumps: Vec<usize>,
    /// Each passage, widget or hook that the walk is inside, by its passage and its first piece.
    entered: Vec<(usize, usize)>,
    bytes_left: usize,
}

impl Walk<'_> {
    fn scene(&mut self, scene: usize, is_start: bool) -> Result<Vec<Event>, Error> {
        self.scene = scene;
        self.clicks = 0;
        self.fillings = 0;
        self.jumps.clear();
        let mut context = Context {
            passage: scene,
            guard: Vec::new(),
            lasts_while: Vec::new(),
            click: 0,
            role: Role::Scene,
            shows_text: true,
            shows_links: true,
            later: None,
            arguments: [].into(),
            depth: 0,
        };
        if is_start {
            self.start_up(&context)?;
        }
        self.frames(Role::Header, &context)?;
        self.passage(scene, &mut context)?;
        self.frames(Role::Footer, &context)?;
        self.frames(Role::Sidebar, &context)?;
        Ok(std::mem::take(&mut self.events))
    }

    /// Runs the start-up passages at the first visit. What they set to a plain value before they do
    /// anything else becomes a first value.
    fn start_up(&mut self, outer: &Context) -> Result<(), Error> {
        let mut context = outer.clone();
        let is_first = self.test(&Term::Variable(HAS_STARTED.into()).negated(), &context, 0)?;
        context.guard.push((is_first, true));
        self.frames(Role::Startup, &context)?;
        let mut used = HashSet::new();
        let mut has_more = false;
        for event in &mut self.events[1..] {
            let is_sure = event.guard.len() == 1 && event.click == 0;
            let mut kept = Vec::new();
            if let What::Set(assignments) = &mut event.what {
                for assignment in std::mem::take(assignments) {
                    let root = assignment.name.split('.').next().unwrap_or_default();
                    if is_sure
                        && is_constant(&assignment.value)
                        && !used.contains(root)
                        && !used.contains(&assignment.name)
                    {
                        self.story.first_values.push(assignment);
                    } else {
                        used.extend(assignment.value.variables().into_iter().map(str::to_owned));
                        used.insert(assignment.name.clone());
                        kept.push(assignment);
                    }
                }
                has_more |= !kept.is_empty();
                *assignments = kept;
            } else {
                used.extend(
                    event.terms().iter().flat_map(|term| term.variables()).map(str::to_owned),
                );
                has_more |= match &event.what {
                    What::Words(words) => !words.trim().is_empty(),
                    other => !matches!(other, What::Gap | What::Break),
                };
            }
        }
        if !has_more {
            self.events.clear();
            return Ok(());
        }
        let started = |value| Assignment { name: HAS_STARTED.into(), value: Term::Truth(value) };
        self.story.first_values.push(started(false));
        self.add(What::Set(vec![started(true)]), outer, 0)
    }

    fn frames(&mut self, wanted: Role, outer: &Context) -> Result<(), Error> {
        for &(passage, role, is_shown) in &self.cast.frames {
            if role == wanted && passage != self.scene {
                let shows_links = is_shown || role == Role::Sidebar;
                let mut context =
                    Context { role, shows_text: is_shown, shows_links, ..outer.clone() };
                self.add_text(What::Break, &context, 0)?;
                self.passage(passage, &mut context)?;
                self.add_text(What::Break, &context, 0)?;
            }
        }
        Ok(())
    }

    fn passage(&mut self, passage: usize, context: &mut Context) -> Result<(), Error> {
        context.passage = passage;
        self.enter(0..self.cast.bodies[passage].pieces.len(), context)
    }

    fn pieces(&mut self, pieces: Range<usize>, outer: &Context) -> Result<(), Error> {
        if outer.depth > MAX_DEPTH {
            let name = quoted(&self.cast.passages[outer.passage].name);
            return Err(Error::TooLarge(format!(
                "the passage {name} is nested deeper than {MAX_DEPTH}"
            )));
        }
        let context = Context { depth: outer.depth + 1, ..outer.clone() };
        // The answers that let an `else` run.
        let mut failed = Vec::new();
        let mut index = pieces.start;
        while index < pieces.end {
            let piece = &self.cast.bodies[context.passage].pieces[index];
            self.spend(1 + context.guard.len() + context.lasts_while.len())?;
            index += 1;
            if let Kind::Block { block, length } = &piece.kind {
                self.block(block, index..index + length, &mut failed, &context, piece.line)?;
                index += length;
            } else {
                self.piece(&piece.kind, &context, piece.line)?;
            }
        }
        Ok(())
    }

    fn block(
        &mut self,
        block: &Block,
        inside: Range<usize>,
        failed: &mut Vec<Answer>,
        outer: &Context,
        line: usize,
    ) -> Result<(), Error> {
        let mut context = outer.clone();
        match block {
            Block::If(term) | Block::ElseIf(term) => {
                if matches!(block, Block::If(_)) {
                    failed.clear();
                }
                let test = self.test(term, outer, line)?;
                context.guard.extend(failed.iter().chain([&(test, true)]));
                failed.push((test, false));
            }
            Block::Click(click) => return self.click(click, inside, outer, line),
            Block::Later { repeats } => context.later = Some(*repeats),
            Block::Elsewhere { replaces } => {
                context.shows_text |= context.role == Role::Scene;
                context.lasts_while.clear();
                // Only a click is sure to come after the hook is drawn. Before a delay is over, the
                // reader can still use the old links.
                if outer.click != 0 && outer.later.is_none() {
                    for name in replaces {
                        self.fill_hook(name, &mut context, line)?;
                    }
                }
                self.add_text(What::Words(" ".into()), &context, line)?;
            }
            Block::Silent => {
                context.shows_text = false;
                context.shows_links = false;
            }
            Block::Widget(_) | Block::Hook { is_hidden: true, .. } => {
                return self.add_text(What::Gap, outer, line);
            }
            Block::Hook { name, .. } => self.fill_hook(name, &mut context, line)?,
            Block::Plain => {}
        }
        self.pieces(inside, &context)
    }

    fn piece(&mut self, kind: &Kind, context: &Context, line: usize) -> Result<(), Error> {
        match kind {
            Kind::Words(words) => self.add_text(What::Words(words.clone()), context, line),
            Kind::Break => self.add_text(What::Break, context, line),
            Kind::Gap | Kind::Block { .. } => self.add_text(What::Gap, context, line),
            Kind::Print(term) => {
                self.add_text(What::Print(self.resolve(term, context)), context, line)
            }
            Kind::Set(assignments) => self.set(assignments, context, line),
            Kind::Jump(target) => self.jump(target, context, line),
            Kind::Include(code) => self.include(code, context, line),
            Kind::Show(name) => {
                let mut context = Context { lasts_while: Vec::new(), ..context.clone() };
                self.fill_hook(name, &mut context, line)?;
                for (passage, inside) in self.hooks_named(name, &context) {
                    self.enter(inside, &Context { passage, ..context.clone() })?;
                }
                Ok(())
            }
            Kind::Call { name, arguments, source } => {
                self.call(name, arguments, source, context, line)
            }
            Kind::Script(source) => {
                self.spend(source.len())?;
                self.story.changed.extend(code::variables_in(source));
                if self.scripts.code_leads_on(source) {
                    self.add_unread(source, context, line)?;
                } else if scripts::restarts(source) {
                    self.add(What::Restart, context, line)?;
                }
                Ok(())
            }
            Kind::Restart => self.add(What::Restart, context, line),
        }
    }

    fn set(
        &mut self,
        assignments: &[Assignment],
        outer: &Context,
        line: usize,
    ) -> Result<(), Error> {
        let mut context = outer.clone();
        if self.cast.syntax.format == Format::Harlowe {
            for &jump in &self.jumps {
                // The jump has not been taken if one of its answers was the other one.
                let mut answers =
                    self.events[jump].guard.iter().filter(|answer| !outer.guard.contains(answer));
                match (answers.next(), answers.next()) {
                    (None, _) => return Ok(()),
                    (Some(&(test, holds)), None) => context.guard.push((test, !holds)),
                    _ if self.events[jump]
                        .guard
                        .iter()
                        .any(|&(test, holds)| outer.guard.contains(&(test, !holds))) => {}
                    _ => self
                        .story
                        .changed
                        .extend(assignments.iter().map(|assignment| assignment.name.clone())),
                }
            }
            self.spend(self.jumps.len() * (1 + outer.guard.len()))?;
        }
        let resolve = |assignment: &Assignment| Assignment {
            name: assignment.name.clone(),
            value: if outer.later == Some(true) {
                Term::Unread
            } else {
                self.resolve(&assignment.value, outer)
            },
        };
        self.add(What::Set(assignments.iter().map(resolve).collect()), &context, line)
    }

    fn jump(&mut self, target: &Target, context: &Context, line: usize) -> Result<(), Error> {
        let target = self.resolve_target(target, context);
        if context.role == Role::Startup && !context.shows_links {
            return Ok(());
        }
        if context.later.is_some() || matches!(target, Target::Undo) && context.click == 0 {
            // The reader needs time to read what comes before it.
            let label = vec![Term::Text("Continue".into())];
            let origin = (context.passage, usize::MAX - line);
            return self.add(
                What::Choice { label, assignments: Vec::new(), target, origin },
                context,
                line,
            );
        }
        if !matches!(&target, Target::Passage(code) if code.term == Term::Unread) {
            self.jumps.push(self.events.len());
        }
        self.add(What::Jump(target), context, line)
    }

    /// A click becomes a choice if it only sets values and leaves. If it only shows more text, that
    /// text is shown at once.
    fn click(
        &mut self,
        click: &Click,
        inside: Range<usize>,
        outer: &Context,
        line: usize,
    ) -> Result<(), Error> {
        if !outer.shows_links {
            return Ok(());
        }
        let label = self.label(click, outer)?;
        if click.is_in_text {
            for term in &label {
                self.add_text(What::LinkWords(term.clone()), outer, line)?;
            }
        }
        self.clicks += 1;
        let number = self.clicks;
        let origin = (outer.passage, inside.start);
        let head = self.events.len();
        self.add(
            What::Click { label: label.clone(), number, repeats: click.repeats, origin },
            outer,
            line,
        )?;
        let shows_text = outer.shows_text && !click.is_silent;
        let context =
            Context { guard: Vec::new(), click: number, later: None, shows_text, ..outer.clone() };
        let outer_jumps = std::mem::take(&mut self.jumps);
        self.add_text(What::Words(" ".into()), &context, line)?;
        self.pieces(inside, &context)?;
        if let Some(target) = &click.target {
            self.jump(target, &context, line)?;
        }
        self.jumps = outer_jumps;
        let is_effect = |event: &&Event| {
            matches!(
                event.what,
                What::Set(_) | What::Choice { .. } | What::Click { .. } | What::Jump(_)
            )
        };
        let effects = Vec::from_iter(self.events[head + 1..].iter().filter(is_effect));
        let is_plain = |event: &&Event| {
            event.guard.is_empty() && matches!(event.what, What::Set(_) | What::Jump(_))
        };
        if effects.is_empty() {
            self.events[head].what = What::Gap;
            for event in &mut self.events[head + 1..] {
                event.click = outer.click;
                event.guard.splice(..0, outer.guard.iter().copied());
            }
            self.spend((self.events.len() - head) * outer.guard.len())?;
        } else if effects.iter().all(is_plain)
            && let Some(target) = effects.iter().find_map(|event| event.target())
        {
            let assignments =
                effects.iter().flat_map(|event| event.assignments()).cloned().collect();
            let choice = What::Choice { label, assignments, target: target.clone(), origin };
            let unread =
                self.events.drain(head + 1..).find(|event| matches!(event.what, What::Unread(_)));
            self.events[head].what = choice;
            self.events.extend(unread.map(|event| Event {
                click: outer.click,
                guard: outer.guard.clone(),
                ..event
            }));
        }
        Ok(())
    }

    /// Returns the words of a click. Where it names a hook, they are that hook's.
    fn label(&mut self, click: &Click, context: &Context) -> Result<Vec<Term>, Error> {
        const MOST_PIECES: usize = 20;
        let [Term::Hook(name)] = click.label.as_slice() else {
            return Ok(click.label.iter().map(|term| self.resolve(term, context)).collect());
        };
        let mut label = Vec::new();
        for (passage, inside) in self.hooks_named(name, context).into_iter().take(1) {
            for piece in self.cast.bodies[passage].pieces[inside].iter().take(MOST_PIECES) {
                if let Kind::Words(words) = &piece.kind {
                    label.push(Term::Text(words.clone()));
                }
            }
        }
        self.spend(MOST_PIECES)?;
        Ok(label)
    }

    fn hooks_named(&self, name: &str, context: &Context) -> Vec<(usize, Range<usize>)> {
        let mut passages = vec![context.passage, self.scene];
        passages.dedup();
        let mut hooks = Vec::new();
        for passage in passages {
            for &index in self.cast.hooks.get(&(passage, name.to_owned())).into_iter().flatten() {
                hooks.push((passage, self.inside_of(passage, index)));
            }
        }
        hooks
    }

    fn inside_of(&self, passage: usize, block: usize) -> Range<usize> {
        let Kind::Block { length, .. } = self.cast.bodies[passage].pieces[block].kind else {
            return 0..0;
        };
        block + 1..block + 1 + length
    }

    fn include(&mut self, code: &Code, context: &Context, line: usize) -> Result<(), Error> {
        let Term::Text(name) = self.resolve(&code.term, context) else {
            self.story.may_change_any = true;
            return self.add_unread(&code.source, context, line);
        };
        let Some(passage) = self.cast.index_of(&name) else {
            let place = Place { passage: context.passage, line };
            self.warnings.add(place, format!("includes {}, which is no passage", quoted(&name)));
            return Ok(());
        };
        self.passage(passage, &mut context.clone())
    }

    fn call(
        &mut self,
        name: &str,
        arguments: &[Term],
        source: &str,
        outer: &Context,
        line: usize,
    ) -> Result<(), Error> {
        self.spend(source.len())?;
        if let Some(&(passage, block)) = self.cast.widgets.get(name) {
            let arguments = arguments.iter().map(|term| self.resolve(term, outer)).collect();
            return self.enter(
                self.inside_of(passage, block),
                &Context { passage, arguments, ..outer.clone() },
            );
        }
        self.story.changed.extend(code::variables_in(source));
        let leads_on = self.scripts.macro_leads_on(name);
        if leads_on.is_none() {
            self.story.may_set_any = true;
            self.story.may_change_any |= outer.role != Role::Startup;
        }
        if leads_on != Some(false) && outer.role != Role::Startup {
            self.add_unread(source, outer, line)?;
        }
        Ok(())
    }

    /// A script that runs by itself may lead to each passage that it names, at any time.
    fn note_ways_in_scripts(&mut self) {
        let scenes = &mut self.story.scenes;
        let linked: HashSet<usize> = scenes
            .iter()
            .flat_map(|scene| &scene.events)
            .filter_map(|event| self.cast.index_of(event.target_name()?))
            .collect();
        let unlinked: HashSet<usize> = scenes[1..]
            .iter()
            .map(|scene| scene.passage)
            .filter(|passage| !linked.contains(passage))
            .collect();
        for (index, passage) in self.cast.passages.iter().enumerate() {
            let is_unlinked = |name: &&str| {
                self.cast.index_of(name).is_some_and(|passage| unlinked.contains(&passage))
            };
            if role_of(passage).0 == Role::Script
                && scripts::leads_on(&passage.text)
                && let Some(name) = passage.text.split(['"', '\'']).find(is_unlinked)
            {
                let what = What::Unread(format!("a script that names \"{name:.60}\""));
                scenes[0].events.push(Event {
                    what,
                    guard: Vec::new(),
                    click: 0,
                    place: self.cast.header_of(index),
                    is_own: false,
                });
            }
        }
    }

    /// Puts in what is known here: the passage's name and tags, and a widget's arguments.
    fn resolve(&self, term: &Term, context: &Context) -> Term {
        let scene = &self.cast.passages[self.scene];
        let resolved = term.rewritten(&|term| match term {
            Term::Here => Term::Text(scene.name.clone()),
            Term::Contains(list, item) => match (*list, *item) {
                (Term::Tags, Term::Text(tag)) => Term::Truth(scene.has_tag(&[&tag])),
                // The history has every visit but the present one.
                (Term::History, Term::Text(name)) => {
                    let earlier = Term::Number(i32::from(name == scene.name));
                    let visits = Term::Visits(Box::new(Term::Text(name)));
                    Term::binary(Operator::Greater, visits, earlier)
                }
                (list, item) => list.contains(item),
            },
            Term::Variable(name) => match name[1..].strip_prefix("args.") {
                Some("length") => Term::Number(context.arguments.len() as i32),
                Some(index) => match index.parse::<usize>() {
                    Ok(index) => context.arguments.get(index).cloned().unwrap_or(Term::Undefined),
                    Err(_) => Term::Unread,
                },
                None => Term::Variable(name),
            },
            other => other,
        });
        let (parts, bytes) = resolved.size();
        if parts > LARGEST_TERM || bytes > MAX_BYTES / LARGEST_TERM {
            Term::Unread
        } else {
            resolved
        }
    }

    fn resolve_target(&self, target: &Target, context: &Context) -> Target {
        match target {
            Target::Passage(code) if code.term.as_text().is_none() => {
                Target::new(self.resolve(&code.term, context), &code.source)
            }
            other => other.clone(),
        }
    }

    fn test(&mut self, term: &Term, context: &Context, line: usize) -> Result<usize, Error> {
        self.add(What::Test(self.resolve(term, context)), context, line)?;
        Ok(self.events.len() - 1)
    }

    fn add_unread(&mut self, source: &str, context: &Context, line: usize) -> Result<(), Error> {
        if context.role == Role::Startup && !context.shows_links {
            return Ok(());
        }
        self.add(What::Unread(format!("{source:.300}")), context, line)
    }

    fn add_text(&mut self, what: What, context: &Context, line: usize) -> Result<(), Error> {
        if context.shows_text { self.add(what, context, line) } else { Ok(()) }
    }

    fn add(&mut self, what: What, context: &Context, line: usize) -> Result<(), Error> {
        let mut guard = context.guard.clone();
        if what.is_visible() {
            guard.extend(&context.lasts_while);
        }
        let event = Event {
            what,
            guard,
            click: context.click,
            place: Place { passage: context.passage, line },
            is_own: context.role == Role::Scene,
        };
        let mut bytes = EVENT_BYTES * (1 + event.guard.len());
        for (parts, text) in event.terms().into_iter().map(Term::size) {
            bytes += EVENT_BYTES * parts + text;
        }
        if let What::Words(words) | What::Unread(words) = &event.what {
            bytes += words.len();
        }
        self.events.push(event);
        self.spend(bytes)
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Error> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or_else(too_large)?;
        Ok(())
    }
}

fn is_constant(term: &Term) -> bool {
    match term {
        Term::List(items) => items.iter().all(|item| item.as_text().is_some()),
        other => matches!(other, Term::Number(_) | Term::Text(_) | Term::Truth(_)),
    }
}
