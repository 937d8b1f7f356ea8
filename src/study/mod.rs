//! What a study declares, so that the command line, Python and the app can all offer it without knowing it.
//!
//! A study's `request.rs` has one struct of its options. That gives its flags, its Python arguments and its TypeScript
//! type, and the struct's comments are their help.

mod changes;
mod result;
mod runs;
mod source;

pub(crate) use changes::{Changes, ChangesAndDemand};
pub use result::{Form, StudyResult};
pub(crate) use runs::{Runs, Seed};
pub use source::{Context, Source, WithPolicy};

use crate::error::Result;
use crate::save::FileKind;

pub(crate) trait Study {
    const ABILITIES: Abilities;

    fn run(&self, context: &Context) -> Result<Box<dyn StudyResult>>;

    /// What its [`Out`] holds.
    fn kind_of_out(&self) -> FileKind {
        FileKind::Scenario
    }
}

/// What a front end may offer beside a study's own options.
#[derive(Clone, Copy)]
pub struct Abilities {
    /// Whether its result has JSON and CSV.
    pub has_formats: bool,
    /// Whether its runs can be done on a [`Cluster`](crate::Cluster).
    pub can_spread: bool,
    /// Whether it heeds a [`Policy`](crate::Policy) of the user's own.
    pub takes_a_policy: bool,
    pub(crate) has_records: bool,
    /// The names that its charts may have, in which `*` stands for anything. A study with charts also has a report.
    pub(crate) charts: &'static [&'static str],
    pub(crate) out: Option<Out>,
}

impl Abilities {
    /// Text, JSON and CSV, and no files.
    pub(crate) const PLAIN: Self = Self {
        has_formats: true,
        can_spread: false,
        takes_a_policy: false,
        has_records: false,
        charts: &[],
        out: None,
    };
}

/// The flag `--out`, which writes an answer's [product](StudyResult::product).
#[derive(Clone, Copy)]
pub(crate) struct Out {
    pub(crate) file: &'static str,
    pub(crate) help: &'static str,
    /// On the command line, where the product would otherwise be lost.
    pub(crate) is_required: bool,
}

impl Out {
    pub(crate) const fn to(file: &'static str, help: &'static str) -> Self {
        Self {
            file,
            help,
            is_required: false,
        }
    }
}
