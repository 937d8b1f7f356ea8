//! Two small deterministic selectors, which have nothing to do with seating.

pub(crate) mod olympiad;
pub(crate) mod team;

pub use olympiad::Teams;
pub use team::LineUps;
