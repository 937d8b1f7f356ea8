//! The options that say how often a study is run, and from which seed.

use clap::Args;
use serde::Deserialize;

use super::source::Context;
use crate::run::Options;

#[derive(Args, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub(crate) struct Seed {
    /// The same seed gives the same guests; by default 1
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Threads to use, by default all cores; the output does not depend on it
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
}

impl Seed {
    pub(crate) fn options(&self, context: &Context) -> Options {
        let options = context
            .options
            .clone()
            .seed(self.seed.unwrap_or(context.options.seed));
        match self.threads {
            Some(threads) => options.threads(Some(threads)),
            None => options,
        }
    }
}

#[derive(Args, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub(crate) struct Runs {
    /// Services to simulate, or weeks if there are shifts; by default 1000
    #[arg(long, value_name = "N")]
    runs: Option<u64>,
    #[command(flatten)]
    #[serde(flatten)]
    seed: Seed,
}

impl Runs {
    pub(crate) fn options(&self, context: &Context) -> Options {
        let options = self.seed.options(context);
        match self.runs {
            Some(runs) => options.runs(runs),
            None => options,
        }
    }
}
