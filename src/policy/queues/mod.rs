//! The built-in policies, which a scenario names as its `queue`. Each is a file, and a line of [`QUEUES`].
//!
//! The auditor and the naive simulator keep their own version of each, and their tests fail until they have one.

mod blended;
mod first_come;
mod first_fit;
mod largest_first;

use std::fmt::Debug;
use std::sync::Arc;

use super::turn::QueueRule;
use crate::time::Millis;

/// The first is the default.
pub(crate) const QUEUES: &[Queue] = &[
    first_fit::QUEUE,
    first_come::QUEUE,
    largest_first::QUEUE,
    blended::QUEUE,
];

/// How a scenario names a rule and sets it up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Queue {
    pub(crate) word: &'static str,
    /// Its own keys under `[seating]`, each with its default.
    pub(crate) durations: &'static [(&'static str, Millis)],
    /// From the values of those keys, in their order.
    pub(crate) build: fn(&[Millis]) -> Arc<dyn QueueRule>,
}
