//! A text grid with its undo and redo stacks. Every change goes through here.

use std::sync::Arc;

use so_long_core::Document;
use so_long_core::project::Change;

use super::patch::Patch;
use crate::error::Failure;
use crate::model::{Area, TextGrid};

/// What one press of Undo takes back.
struct Step {
    /// The revision that it first led to, which names the state after it.
    state: u64,
    patches: Vec<Arc<Patch>>,
    /// Changes to the rules, and those that take them back. Such a step leaves the text and its state alone.
    rules: [Vec<Change>; 2],
}

pub(crate) struct History {
    grid: TextGrid,
    done: Vec<Step>,
    undone: Vec<Step>,
    /// The step in the making. A preview is applied like any change, and rolled back.
    open: Vec<Arc<Patch>>,
    saved: Option<u64>,
    revision: u64,
    /// The patches that have been applied since the journal was last taken.
    pub(crate) journal: Vec<Arc<Patch>>,
    changed: Vec<Area>,
}

impl History {
    pub(crate) fn new(grid: TextGrid) -> Self {
        Self {
            grid,
            done: Vec::new(),
            undone: Vec::new(),
            open: Vec::new(),
            saved: Some(0),
            revision: 0,
            journal: Vec::new(),
            changed: Vec::new(),
        }
    }

    pub(crate) fn grid(&self) -> &TextGrid {
        &self.grid
    }

    /// Returns a number that grows with every change, and with undo too.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn is_modified(&self) -> bool {
        !self.open.is_empty() || self.saved != Some(self.state())
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Takes the last step back. If it changed the rules, returns the changes that the caller must make.
    pub(crate) fn undo(&mut self) -> Vec<Change> {
        self.commit();
        let Some(step) = self.done.pop() else { return Vec::new() };
        self.take_back(&step.patches);
        let [_, backwards] = step.rules.clone();
        self.undone.push(step);
        backwards
    }

    /// Makes the last undone step again, and returns its changes to the rules as [`Self::undo`] does.
    pub(crate) fn redo(&mut self) -> Vec<Change> {
        self.commit();
        let Some(step) = self.undone.pop() else { return Vec::new() };
        for patch in &step.patches {
            self.perform(patch.clone());
        }
        let [forwards, _] = step.rules.clone();
        self.done.push(step);
        forwards
    }

    /// Adds a step for changes that have been made to the rules.
    pub(crate) fn note_rules(&mut self, forwards: Vec<Change>, backwards: Vec<Change>) {
        self.commit();
        self.undone.clear();
        self.done.push(Step {
            state: self.state(),
            patches: Vec::new(),
            rules: [forwards, backwards],
        });
    }

    /// Replaces the text by another document, as one step of undo.
    pub(crate) fn replace(&mut self, document: &Document) -> Result<(), Failure> {
        TextGrid::admit(document)?;
        self.commit();
        self.apply(|grid| Patch::between(grid.document(), document));
        self.commit();
        Ok(())
    }

    pub(crate) fn take_changed(&mut self) -> Vec<Area> {
        std::mem::take(&mut self.changed)
    }

    /// Applies a change, and adds it to the open step.
    pub(crate) fn apply(&mut self, change: impl FnOnce(&TextGrid) -> Patch) {
        let patch = Arc::new(change(&self.grid));
        if !patch.is_empty() {
            self.perform(patch.clone());
            self.open.push(patch);
        }
    }

    pub(crate) fn commit(&mut self) {
        if !self.open.is_empty() {
            self.undone.clear();
            self.done.push(Step {
                state: self.revision,
                patches: std::mem::take(&mut self.open),
                rules: Default::default(),
            });
        }
    }

    pub(crate) fn roll_back(&mut self) {
        let open = std::mem::take(&mut self.open);
        self.take_back(&open);
    }

    /// Returns a number that names the text after the last whole step.
    pub(crate) fn state(&self) -> u64 {
        self.done.last().map_or(0, |step| step.state)
    }

    /// Records whether the file on disk now holds this text.
    pub(crate) fn set_saved(&mut self, is_saved: bool) {
        self.commit();
        self.saved = is_saved.then(|| self.state());
    }

    /// Drops all steps, and takes the text as saved.
    pub(crate) fn forget(&mut self) {
        self.commit();
        self.done.clear();
        self.undone.clear();
        self.set_saved(true);
    }

    fn take_back(&mut self, patches: &[Arc<Patch>]) {
        for patch in patches.iter().rev() {
            self.perform(Arc::new(patch.reversed()));
        }
    }

    fn perform(&mut self, patch: Arc<Patch>) {
        self.changed.extend(self.grid.apply(&patch));
        self.journal.push(patch);
        self.revision += 1;
    }
}
