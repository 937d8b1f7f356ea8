//! The studies of a restaurant's own exports: how they are read, what happened, and the scenario that they make.

mod evidence;
pub(crate) mod fit;
pub(crate) mod forecast;
pub(crate) mod inspect;
pub(crate) mod review;
