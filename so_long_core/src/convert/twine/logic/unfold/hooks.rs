//! Hooks whose contents are replaced, and parts that one of their own links draws again.

use std::collections::HashSet;
use std::ops::Range;

use super::{Context, Walk};
use crate::convert::twine::Error;
use crate::convert::twine::code::{Assignment, Term};
use crate::convert::twine::logic::events::What;
use crate::story::logic::expression::Operator;

/// Before a hook's name, this is the variable that says which of its contents the hook shows.
pub(crate) const CONTENTS_OF: &str = "%contents of ";

impl Walk<'_> {
    /// Makes what follows the contents of a hook, in place of all that it has held before.
    pub(super) fn fill_hook(
        &mut self,
        name: &str,
        context: &mut Context,
        line: usize,
    ) -> Result<(), Error> {
        if !self.cast.can_lose_links(name) {
            return Ok(());
        }
        self.fillings += 1;
        let (name, value) = (format!("{CONTENTS_OF}{name}"), Term::Number(self.fillings));
        let is_there = Term::binary(Operator::Equal, Term::Variable(name.clone()), value.clone());
        self.add(What::Set(vec![Assignment { name, value }]), context, line)?;
        let test = self.test(&is_there, context, line)?;
        context.lasts_while.push((test, true));
        Ok(())
    }

    /// Walks through a part that may be included from anywhere, even from inside itself.
    pub(super) fn enter(&mut self, pieces: Range<usize>, context: &Context) -> Result<(), Error> {
        let start = (context.passage, pieces.start);
        if let Some(part) = self.entered.iter().position(|&entered| entered == start) {
            return self.add(What::Redraw(part), context, 0);
        }
        let first = self.events.len();
        self.entered.push(start);
        self.pieces(pieces, context)?;
        self.entered.pop();
        self.follow_redraws(first, context)
    }

    /// Lets the clicks of the part that has just ended draw it again, as in a menu. Its links then come
    /// back. Its code would also run again, so nothing is claimed where that could make a difference.
    fn follow_redraws(&mut self, first: usize, context: &Context) -> Result<(), Error> {
        let part = self.entered.len();
        let mut redraws = 0;
        for event in &mut self.events[first..] {
            if matches!(event.what, What::Redraw(drawn) if drawn == part) {
                if event.click == context.click {
                    event.what = What::Gap;
                } else {
                    redraws += 1;
                }
            }
        }
        if redraws == 0 {
            return Ok(());
        }
        let mut first_contents = Vec::new();
        for &(test, _) in &context.lasts_while {
            // `fill_hook` has put the assignment just before its test.
            first_contents.extend_from_slice(self.events[test - 1].assignments());
        }
        let mut set_by_clicks = HashSet::new();
        for event in &self.events[first..] {
            for assignment in event.assignments() {
                let is_drawn = event.click == context.click && event.target().is_none();
                match (assignment.name.starts_with(CONTENTS_OF), is_drawn) {
                    (true, true) => first_contents.push(assignment.clone()),
                    (true, false) => {}
                    (false, true) => self.story.changed.extend([assignment.name.clone()]),
                    (false, false) => set_by_clicks.extend([assignment.name.clone()]),
                }
            }
        }
        self.spend(redraws * first_contents.len())?;
        for event in &mut self.events[first..] {
            match &mut event.what {
                What::Redraw(drawn) if *drawn == part => {
                    event.what = What::Set(first_contents.clone());
                }
                What::Click { repeats, .. } => *repeats = true,
                What::Test(term)
                    if event.click == context.click
                        && term.variables().iter().any(|&name| set_by_clicks.contains(name)) =>
                {
                    *term = Term::Unread;
                }
                _ => {}
            }
        }
        Ok(())
    }
}
