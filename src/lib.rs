//! x
#![allow(dead_code, unused_imports)]
mod audit;
mod book;
mod engine;
mod error;
mod floor;
mod guests;
mod history;
mod measure;
mod scenario;
mod select;
mod stats;
mod study;
mod time;
pub use error::{Error, Result};
pub use measure::{Metric, Metrics};
pub use scenario::Scenario;
pub use scenario::Starter;
pub use stats::Estimate;
pub use study::*;
