//! The rows of a list beside a stand's book: the house rules on their times, and the tables that they name or are given.

mod house_rules;
mod promised;
mod suitability;

pub(crate) use house_rules::{Allowance, Breach, HouseRules};
pub(crate) use promised::{book_as_promised, give_tables, named_first, named_tables};
pub(crate) use suitability::{closure, is_as_named, misfit};
