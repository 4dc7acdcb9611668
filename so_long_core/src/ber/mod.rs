//! Finds the rows of tiles in a document, however untidy it is.
//!
//! The rules then check the rows as if blank lines, padding and titles had been fixed,
//! so that one cause gives one diagnostic.

mod block;
mod cells;
mod layout;
mod rewrite;
mod row;
mod shape;

pub(crate) use cells::{Cell, Reading};
pub(crate) use layout::{Gap, Layout, Side};
pub(crate) use rewrite::Rewrite;
pub(crate) use row::Row;
