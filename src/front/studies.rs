//! The list of studies, by their jobs, as `maitre --help` has them.

use crate::error::Result;
use crate::save::FileKind;
use crate::study::{Abilities, Context, Study, StudyResult};
use crate::{contests, history, planning, simulation, tonight, verifying};

macro_rules! studies {
    ($($job:literal: $($name:ident($request:ty)),+;)*) => {
        /// Any study with its options. Each variant's help is the comment of its struct.
        #[derive(clap::Subcommand, serde::Deserialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        #[serde(tag = "study", rename_all = "lowercase")]
        #[allow(missing_docs)]
        pub enum Request {
            $($($name($request),)+)*
        }

        impl Request {
            /// Those of each study, in order.
            pub(super) const ALL_ABILITIES: &[Abilities] = &[$($(<$request>::ABILITIES,)+)*];

            /// Each job, with the names of its studies.
            pub const JOBS: &[(&str, &[&str])] = &[$(($job, &[$(stringify!($name)),+]),)*];

            /// Reads the request's files, and does its study.
            pub fn run(&self, context: &Context) -> Result<Box<dyn StudyResult>> {
                match self {
                    $($(Self::$name(request) => request.run(context),)+)*
                }
            }

            /// What may be offered beside its own options.
            pub fn abilities(&self) -> Abilities {
                match self {
                    $($(Self::$name(_) => <$request>::ABILITIES,)+)*
                }
            }

            /// What `--out` writes.
            pub fn kind_of_out(&self) -> FileKind {
                match self {
                    $($(Self::$name(request) => request.kind_of_out(),)+)*
                }
            }
        }
    };
}

studies! {
    "Learn from your exports":
        Review(history::review::request::ReviewRequest),
        Advise(planning::advise::request::AdviseRequest),
        Forecast(history::forecast::request::ForecastRequest),
        Inspect(history::inspect::request::InspectRequest),
        Fit(history::fit::request::FitRequest);
    "Plan with a scenario":
        Init(planning::init::request::InitRequest),
        Simulate(simulation::request::SimulateRequest),
        Compare(planning::compare::request::CompareRequest),
        Sweep(planning::sweep::request::SweepRequest),
        Optimize(planning::optimize::request::OptimizeRequest),
        Tune(planning::tune::request::TuneRequest);
    "Run tonight's service":
        Replay(tonight::replay::request::ReplayRequest),
        Check(verifying::check::request::CheckRequest),
        Reseat(tonight::reseat::request::ReseatRequest),
        Quote(tonight::quote::request::QuoteRequest);
    "Test the engine":
        Generate(simulation::generate::request::GenerateRequest),
        Stress(verifying::stress::request::StressRequest);
    "Solve the contest problems":
        Team(contests::request::TeamRequest),
        Olympiad(contests::request::OlympiadRequest);
}
