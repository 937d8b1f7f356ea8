//! The list of studies, in the order of `maitre --help`.

use crate::error::Result;
use crate::save::FileKind;
use crate::study::{Abilities, Context, Study, StudyResult};
use crate::{contests, history, planning, simulation, tonight, verifying};

macro_rules! studies {
    ($($name:ident($request:ty),)*) => {
        /// Any study with its options. Each variant's help is the comment of its struct.
        #[derive(clap::Subcommand, serde::Deserialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        #[serde(tag = "study", rename_all = "lowercase")]
        #[allow(missing_docs)]
        pub enum Request {
            $($name($request),)*
        }

        impl Request {
            /// Those of each study, in order.
            pub(super) const ALL_ABILITIES: &[Abilities] = &[$(<$request>::ABILITIES,)*];

            /// Reads the request's files, and does its study.
            pub fn run(&self, context: &Context) -> Result<Box<dyn StudyResult>> {
                match self {
                    $(Self::$name(request) => request.run(context),)*
                }
            }

            /// What may be offered beside its own options.
            pub fn abilities(&self) -> Abilities {
                match self {
                    $(Self::$name(_) => <$request>::ABILITIES,)*
                }
            }

            /// What `--out` writes.
            pub fn kind_of_out(&self) -> FileKind {
                match self {
                    $(Self::$name(request) => request.kind_of_out(),)*
                }
            }
        }
    };
}

studies! {
    Init(planning::init::request::InitRequest),
    Inspect(history::inspect::request::InspectRequest),
    Review(history::review::request::ReviewRequest),
    Fit(history::fit::request::FitRequest),
    Advise(planning::advise::request::AdviseRequest),
    Forecast(history::forecast::request::ForecastRequest),
    Simulate(simulation::request::SimulateRequest),
    Compare(planning::compare::request::CompareRequest),
    Sweep(planning::sweep::request::SweepRequest),
    Optimize(planning::optimize::request::OptimizeRequest),
    Tune(planning::tune::request::TuneRequest),
    Quote(tonight::quote::request::QuoteRequest),
    Reseat(tonight::reseat::request::ReseatRequest),
    Replay(tonight::replay::request::ReplayRequest),
    Check(verifying::check::request::CheckRequest),
    Generate(simulation::generate::request::GenerateRequest),
    Stress(verifying::stress::request::StressRequest),
    Team(contests::request::TeamRequest),
    Olympiad(contests::request::OlympiadRequest),
}
