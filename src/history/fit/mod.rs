//! A scenario from a restaurant's history, and a test of it against that history.
//!
//! [`prepare`] finds the floor and the shifts. [`estimate`] finds the [`guests`] of each, with the demand that is
//! [`hidden`]. [`score`] sets the model beside the history, and [`verdict`] weighs that with its known [`doubts`].
//! [`explain`] adds any other of the [`limits`], and the [`rivals`] are the other models that fit as well.

mod bars;
mod bunching;
mod changes;
mod choice;
mod closures;
mod doubts;
mod echo;
mod estimate;
mod explain;
mod fitting;
mod floor;
mod frame;
mod groundwork;
mod guests;
mod hidden;
mod limits;
mod premises;
mod prepare;
mod replaced;
#[cfg(feature = "front")]
pub(crate) mod request;
mod rivals;
mod sales;
mod score;
mod shifts;
mod show;
mod surveyed;
mod takings;
mod values;
mod verdict;
mod warnings;
mod weekdays;

pub use choice::Services;
pub use fitting::fit;
pub(super) use groundwork::Groundwork;
pub(crate) use limits::Limit;
pub(crate) use rivals::{Guess, Rivals};
pub(super) use shifts::ShiftHistory;
#[cfg(feature = "svg")]
pub(crate) use show::charts::history_and_model;
pub(crate) use verdict::Trust;

use std::sync::Arc;

use super::evidence::nights::FarOut;
use crate::measure::{Metric, Metrics};
use crate::read::{Account, Overview};
use crate::scenario::{Scenario, Shift};
use crate::simulation::Simulation;
use crate::time::Hours;
use changes::Changes;
use hidden::Hidden;
use limits::Ceiling;
use prepare::RoomFindings;
use replaced::Measurable;
use rivals::Basis;
use sales::SalesShare;
use score::{Score, SideBySide};
use takings::TableTakings;

/// The result of [`fit`](crate::fit).
#[derive(Clone, Debug)]
pub struct Fit {
    pub(crate) account: Account,
    overview: Overview,
    /// The fitted scenario, simulated.
    model: Simulation,
    /// Those that the history has parties for. There is at least one.
    shifts: Vec<FittedShift>,
    room: RoomFindings,
    changes: Changes,
    sales: Option<SalesShare>,
    doubts: Vec<String>,
    /// Whether the one doubt is that the history has few services.
    is_only_short: bool,
    weeks: usize,
    held_out_weeks: usize,
    stay_mean: Option<f64>,
    /// The floor file's values that gave way to the history's.
    replaced: Vec<Measurable>,
    /// Where the history levels off while tables stand free.
    ceiling: Option<Ceiling>,
    takings: Option<TableTakings>,
    basis: Arc<Basis>,
}

/// One shift, or the one service that was fitted.
#[derive(Clone, Debug)]
struct FittedShift {
    shift: Option<Shift>,
    hours: Hours,
    /// Those that show demand, in all its services.
    parties: usize,
    seated: usize,
    covers: u64,
    hidden: Hidden,
    far_out: Vec<FarOut>,
    /// Of the model.
    metrics: Metrics,
    fitted: Score,
    held_out: Option<Score>,
    /// Whether the model has the floor file's bookings, of which the history has none.
    has_unseen_bookings: bool,
}

impl Fit {
    /// The fitted scenario. Its [TOML](Scenario::to_toml) marks each value as measured or assumed.
    pub fn scenario(&self) -> &Scenario {
        &self.model.plan.scenario
    }

    /// The parties that were added for those who found no table, as a share of those that the history shows.
    pub fn hidden_demand(&self) -> f64 {
        let parties = |shift: &FittedShift| shift.parties as f64;
        let added = self
            .shifts
            .iter()
            .map(|shift| shift.hidden.share() * parties(shift));
        added.sum::<f64>() / self.shifts.iter().map(parties).sum::<f64>()
    }

    /// The share of the site's sales on the fitted dates that the model has, or of its covers if there are no amounts.
    pub(crate) fn sales_share(&self) -> Option<f64> {
        self.sales.map(|sales| sales.share)
    }

    /// The covers of each table in the history, or else its revenue, if that has them.
    pub(crate) fn takings_by_table(&self, metric: Metric) -> Option<&[f64]> {
        let takings = self.takings.as_ref()?;
        let own = if metric == Metric::Covers {
            &takings.covers
        } else {
            &takings.revenue
        };
        own.iter().any(|&figure| figure > 0.0).then_some(own)
    }

    /// Whether the history shows the parties that got no table.
    pub(crate) fn lists_leavers(&self) -> bool {
        self.shifts
            .iter()
            .all(|shift| shift.hidden == Hidden::Listed)
    }

    fn services(&self) -> usize {
        self.shifts.iter().map(|shift| shift.fitted.services).sum()
    }

    fn covers(&self) -> u64 {
        self.shifts.iter().map(|shift| shift.covers).sum()
    }

    fn covers_a_service(&self) -> SideBySide {
        let modelled =
            |shift: &FittedShift| shift.fitted.covers.sides.model * shift.fitted.services as f64;
        SideBySide {
            history: self.covers() as f64 / self.services() as f64,
            model: self.shifts.iter().map(modelled).sum::<f64>() / self.services() as f64,
        }
    }

    /// The shift whose room gets fullest in the history.
    fn fullest_shift(&self) -> &FittedShift {
        let peak = |shift: &FittedShift| shift.fitted.peak.sides.history;
        let fuller = |one, other| if peak(other) > peak(one) { other } else { one };
        self.shifts.iter().fold(&self.shifts[0], fuller)
    }
}

impl FittedShift {
    /// Empty for the one service of a scenario that has no shifts.
    fn name(&self) -> &str {
        self.shift.as_ref().map_or("", |shift| &shift.name)
    }
}
