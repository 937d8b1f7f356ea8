//! `stress`, as a front end asks for it.

use std::path::{Path, PathBuf};

use clap::Args;
use serde::Deserialize;

use super::{Failure, Stress, stress};
use crate::error::Result;
use crate::run::Options;
use crate::save::{FileKind, Outputs};
use crate::simulation::guest_file;
use crate::study::{Abilities, Changes, Context, Form, Seed, Source, Study, StudyResult};

/// Audit the engine and the book on awkward random arrivals
#[derive(Args, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct StressRequest {
    /// The floor and rules to test; by default a random floor for each case
    scenario: Option<Source>,
    /// How many arrival streams to audit; by default 1000
    #[arg(long, value_name = "N")]
    cases: Option<u64>,
    /// Where to save the scenario and guests of a violation; by default stress-failure
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace files that maitre did not write, or that have changed since
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    #[serde(flatten)]
    changes: Changes,
    #[command(flatten)]
    #[serde(flatten)]
    seed: Seed,
}

impl Study for StressRequest {
    const ABILITIES: Abilities = Abilities::PLAIN;

    fn run(&self, context: &Context) -> Result<Box<dyn StudyResult>> {
        self.refuse_files_in_the_way()?;
        let scenario = self
            .changes
            .load_if_given(self.scenario.as_ref(), context)?;
        let cases = self.cases.unwrap_or(Options::DEFAULT_RUNS);
        let result = stress(scenario.as_ref(), &self.seed.options(context).runs(cases))?;
        // A violation is reported even if it cannot be saved.
        let save = |failure| {
            self.save(failure, context)
                .unwrap_or_else(|error| format!("not saved: {error}"))
        };
        let saved = result.failure.as_ref().map(save);
        Ok(Box::new(SavedStress { result, saved }))
    }
}

impl StressRequest {
    /// Of a violation's scenario and guests.
    fn paths(&self) -> [PathBuf; 2] {
        let folder = self.out.as_deref().unwrap_or(Path::new("stress-failure"));
        ["scenario.toml", "guests.csv"].map(|name| folder.join(name))
    }

    /// The scenario is not spared yet, so that a saved case can be tried again where it lies.
    fn refuse_files_in_the_way(&self) -> Result<()> {
        let mut outputs = Outputs::sparing([]).force(self.force);
        for (kind, path) in [FileKind::Scenario, FileKind::Guests]
            .into_iter()
            .zip(self.paths())
        {
            if path.exists() {
                outputs.file_of(kind, path)?;
            }
        }
        Ok(())
    }

    /// Returns the command that repeats it. The files are claimed only now, since a run that passes needs no folder.
    fn save(&self, failure: &Failure, context: &Context) -> Result<String> {
        let [scenario, guests] = self.paths();
        let inputs = self.scenario.iter().filter_map(Source::path);
        let inputs = inputs.chain(context.attached_paths.iter().map(PathBuf::as_path));
        let mut outputs = Outputs::sparing(inputs)
            .force(self.force)
            .with_nameless_drafts();
        let scenario_file = outputs.file_of(FileKind::Scenario, &scenario)?;
        let guests_file = outputs.file_of(FileKind::Guests, &guests)?;
        scenario_file.write(failure.scenario.to_toml())?;
        guests_file.write(guest_file(&failure.scenario.floor, &failure.guests))?;
        Ok(format!(
            "saved: maitre simulate {} --guests {} --records records.csv",
            scenario.display(),
            guests.display()
        ))
    }
}

struct SavedStress {
    result: Stress,
    saved: Option<String>,
}

impl StudyResult for SavedStress {
    fn form(&self) -> Form<'_> {
        Form::Report(&self.result)
    }

    fn is_a_pass(&self) -> Option<bool> {
        Some(self.result.passed())
    }

    fn asides(&self) -> Vec<String> {
        Vec::from_iter(self.saved.clone())
    }
}
