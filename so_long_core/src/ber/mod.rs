//! Finds the rows of tiles in a document, however untidy it is.
//!
//! The rules then check the rows as if blank lines, padding and titles had been fixed,
//! so that one cause gives one diagnostic.

mod block;
mod candidate;
mod cells;
mod grammar;
mod layout;
mod row;

pub use cells::Cell;
pub(crate) use cells::Reading;
pub(crate) use layout::{Gap, Layout, Side};
pub(crate) use row::Row;
