//! The studies of a restaurant's own exports: how they are read, and the scenario that they make.

pub(crate) mod fit;
pub(crate) mod inspect;
