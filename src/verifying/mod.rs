//! The studies that look for broken rules: in a user's book, and in maitre's own engine.

pub(crate) mod check;
pub(crate) mod stress;
