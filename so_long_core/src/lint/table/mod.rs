//! What a rule is made of. The rules themselves are in `rules`.

pub(super) mod entry;
pub(super) mod level;
mod rule;
