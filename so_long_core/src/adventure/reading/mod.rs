//! A pack as it is written, valid or not. The `adventure/` rules judge it, and `Pack` is built from it.

#[cfg(feature = "adventure")]
mod reader;
pub(crate) mod supply;
pub(crate) mod written;
