//! Variables, conditions, and the search through every state of a story. Knows nothing of JSON.

mod counters;
pub(crate) mod expression;
pub(crate) mod grammar;
mod liveness;
pub(crate) mod plot;
pub(crate) mod proof;
pub(crate) mod routes;
pub(crate) mod states;
pub(crate) mod variables;
