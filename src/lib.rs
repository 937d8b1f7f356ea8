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
    not(all(feature = "charts", feature = "xlsx")),
    allow(dead_code, unused_imports)
)]

mod audit;
mod book;
mod engine;
mod entry;
mod error;
mod floor;
mod guests;
mod history;
mod measure;
mod numerals;
mod policy;
mod read;
mod run;
mod save;
mod scenario;
mod select;
mod show;
mod stats;
mod study;
mod time;

pub use engine::{EventKind, Outcome};
pub use entry::{
    Reception, Reseating, Services, check, check_files, fit, fit_files, fit_restaurant, headers,
    inspect, need_request_list, olympiad, quote, replay, replay_files, reseat, simulate_book,
    simulate_guests, team, typed_clock,
};
pub use error::{Error, Fault, Remedy, Result, Setting, Spelling};
pub use guests::SourceKind;
pub use history::{
    ColumnReading, Field, Group, InspectedParty, Inspection, Overview, SetAsideRow, Status,
};
pub use measure::{Metric, Metrics};
pub use policy::{Policy, RoomView, Seating, TableView, WaitingParty};
pub use read::{Input, Reading};
pub use run::{Cluster, Job, JobTally, Options, Progress, RunCount, VERSION};
#[cfg(feature = "svg")]
pub use save::{ChartFolder, ChartSet};
pub use save::{FileKind, OutputFile, Outputs};
pub use scenario::{
    Arrivals, FloorEdit, FloorPlan, FloorTable, Footprint, Link, PlacedTable, Scenario,
    SectionArea, Shift, Starter, TableShape,
};
pub use select::{LineUps, Teams};
pub use show::{Action, Page, Report, RuleChange, generate_guests, generate_requests};
#[cfg(feature = "svg")]
pub use show::{Chart, Illustrated, Outline};
pub use stats::Estimate;
pub use study::{
    Advice, Alternative, Assignment, Candidate, Case, Check, Comparison, Evening, Event, Fit,
    Lever, Move, Offer, Optimization, Present, Problem, Proof, Quote, QuotedParty, Record, Replay,
    Reseat, Search, ShiftFigures, ShiftMix, Simulation, Stress, Sweep, SweepPoint, TriedSeating,
    Tuned, Tuning, Wait, WinShares, advise, advise_on_fit, compare, optimize, rank_runs, simulate,
    stress, sweep, tune,
};
