//! A discrete-event simulator for restaurant seating.
//!
//! A [`Scenario`] describes a room and its demand. A study such as [`simulate`], [`compare`], [`sweep`] or
//! [`optimize`] runs it, and its result is a [`Report`]. The same seed gives the same result on any number of threads.
//!
//! ```
//! use maitre::{Metric, Options, Report, Scenario};
//!
//! let today = Scenario::load("scenarios/friday.toml")?;
//! let busier = today.with_demand(1.3)?;
//! let result = maitre::simulate(&busier, &Options::default().runs(200))?;
//! assert!(result.metrics()[Metric::WaitMean].value > Some(0.0));
//! println!("{}", result.text());
//! # Ok::<(), maitre::Error>(())
//! ```
//!
//! Results are also values that serialise: a party's [`Record`], a replay's [`Assignment`], a check's [`Problem`], a
//! [`SweepPoint`], a search's [`Candidate`] and a comparison's [`Alternative`]. See the `examples` folder.
//!
//! The features `svg`, `charts` (which adds PNG), `xlsx` and `cli` are on by default. Without them the crate needs
//! neither plotters nor clap. The feature `typescript` lets `ts-rs` declare the types that the browser app uses.

// Some figures are read only by the charts, and some limits only by the workbook reader.
#![cfg_attr(
    not(all(feature = "charts", feature = "front", feature = "xlsx")),
    allow(dead_code, unused_imports)
)]

mod audit;
mod book;
mod contests;
mod engine;
mod error;
mod floor;
#[doc(hidden)]
pub mod front;
mod guests;
mod history;
mod measure;
mod numerals;
mod planning;
mod policy;
mod read;
mod results;
mod run;
#[cfg(feature = "front")]
mod save;
mod scenario;
mod show;
mod simulation;
mod stand;
mod stats;
#[cfg(feature = "front")]
mod study;
mod time;
mod tonight;
mod verifying;

pub use contests::{LineUps, Teams, olympiad, team};
pub use engine::EventKind;
pub use error::{Code, Diagnostic, Error, Fault, Remedy, Result, Setting, Severity, Spelling};
pub use guests::SourceKind;
pub use history::fit::{Fit, Services, fit};
pub use history::forecast::{Covers, Forecast, ForecastDay, Forecasting, forecast};
pub use history::inspect::inspect;
pub use history::review::{Period, Review, review};
pub use measure::{Metric, Metrics};
pub use planning::advise::{Action, Advice, Gain, Question, Reply, advise, advise_on_fit};
pub use planning::compare::{Alternative, Case, Comparison, WinShares, compare};
pub use planning::init::Starter;
pub use planning::optimize::{Candidate, Optimization, Search, ShiftMix, optimize};
pub use planning::sweep::{Sweep, SweepPoint, sweep};
pub use planning::tune::{Lever, RuleChange, Tuned, Tuning, tune};
pub use policy::{Policy, RoomView, Seating, TableView, WaitingParty};
pub use read::{
    ColumnReading, Field, Group, Input, InspectedParty, Inspection, Overview, Reading, SetAsideRow,
    Status,
};
pub use results::records::Record;
pub use results::shifts::ShiftFigures;
pub use run::{Cluster, Job, JobTally, Options, Progress, RunCount, VERSION};
pub use scenario::{
    Arrivals, FloorEdit, FloorPlan, FloorTable, Footprint, Link, PlacedTable, Scenario,
    SectionArea, Shift, TableShape,
};
pub use show::Report;
#[cfg(feature = "svg")]
pub use show::{Chart, Illustrated, Outline};
pub use simulation::{
    Evening, Event, Present, Simulation, generate_guests, generate_requests, rank_runs, simulate,
    simulate_book, simulate_guests,
};
pub use stand::{Command, Logged, Outcome, PartyAtStand, Presence, Stand};
pub use stats::Estimate;
pub use tonight::quote::{Quote, QuotedParty, TriedSeating, Wait, quote};
pub use tonight::replay::{Assignment, Reception, Replay, replay};
pub use tonight::reseat::{Move, Offer, Proof, Reseat, Reseating, reseat};
pub use verifying::check::{Check, Problem, check};
pub use verifying::stress::{Stress, stress};

/// Runs the examples of the manual's page on Rust.
#[cfg(all(doctest, feature = "charts"))]
#[doc = include_str!("../docs/rust.md")]
struct Manual;
