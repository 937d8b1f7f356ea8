//! Did it work? The weeks after a date beside as many before it, with an interval that the history itself gives.

mod noise;
mod weeks;

use jiff::civil::Date;
use serde::Serialize;

use super::figures::trend::WEEKS_A_YEAR;
use super::site::{DayTotal, Site};
use crate::show::json::as_text;
use crate::stats::{Estimate, ratio};
use noise::Series;
use weeks::Weeks;

/// So many weeks at most are compared on each side.
const MOST_WEEKS: usize = 8;
/// A history of fewer whole weeks does not show how far they differ by themselves.
pub(super) const FEWEST_WEEKS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    Covers,
    Revenue,
    StayMean,
}

impl Measure {
    /// A sum, and what it is divided by.
    fn of(self, day: &DayTotal) -> (f64, f64) {
        match self {
            Self::Covers => (day.covers as f64, 1.0),
            Self::Revenue if day.has_amounts() => (day.revenue, 1.0),
            Self::Revenue => (0.0, 0.0),
            Self::StayMean => (day.stay_minutes, day.stays as f64),
        }
    }
}

/// What shows how the same weeks would have gone with no change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Control {
    LastYear,
    OtherSites,
}

/// As shares of the figure before.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Effect {
    /// With the control's own change taken out. It has no interval if the history is too short.
    #[serde(flatten)]
    pub(super) estimate: Estimate,
    /// The plain difference.
    pub(super) raw: Option<f64>,
    /// That of the weeks' totals, with the days that only one side has.
    pub(super) of_totals: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Change {
    #[serde(serialize_with = "as_text")]
    pub(super) date: Date,
    /// On each side. It is 0 if the files have no whole week on one of them.
    pub(super) weeks: usize,
    pub(super) has_weeks_before: bool,
    /// Of the files, counted from the date.
    pub(super) whole_weeks: usize,
    /// How many more whole weeks it would take to tell.
    pub(super) weeks_needed: usize,
    /// The days on which a site was open in the weeks that are compared.
    pub(super) days_before: usize,
    pub(super) days_after: usize,
    pub(super) control: Option<Control>,
    pub(super) covers: Effect,
    pub(super) revenue: Effect,
    pub(super) stay_mean: Effect,
}

/// The weeks that are compared. A stretch in which the restaurant was shut, as for a refit, is passed over.
struct Comparison<'a> {
    date: Date,
    sites: &'a [Site],
    other_sites: &'a [Site],
    before: Vec<i64>,
    after: Vec<i64>,
}

impl Change {
    /// `other_sites` are taken not to have changed.
    pub(super) fn of(date: Date, sites: &[Site], other_sites: &[Site]) -> Self {
        let all = Weeks::of(sites, date, Measure::Covers);
        let mut before = Vec::from_iter(all.numbers().rev().filter(|&week| week < 0));
        let mut after = Vec::from_iter(all.numbers().filter(|&week| week >= 0));
        let has_weeks_before = !before.is_empty();
        let whole_weeks = before.len() + after.len();
        let until_the_first_after = all
            .numbers()
            .next_back()
            .map_or(0, |last| (-last).max(0) as usize);
        let weeks_needed = FEWEST_WEEKS
            .saturating_sub(whole_weeks)
            .max(until_the_first_after);
        let weeks = MOST_WEEKS.min(before.len()).min(after.len());
        before.truncate(weeks);
        after.truncate(weeks);

        let comparison = Comparison {
            date,
            sites,
            other_sites,
            before,
            after,
        };
        let control = comparison.best_control();
        let effect = |measure| comparison.effect(measure, control).unwrap_or_default();
        Self {
            date,
            weeks,
            has_weeks_before,
            whole_weeks,
            weeks_needed,
            days_before: all.open_days(&comparison.before),
            days_after: all.open_days(&comparison.after),
            control,
            covers: effect(Measure::Covers),
            revenue: effect(Measure::Revenue),
            stay_mean: effect(Measure::StayMean),
        }
    }

    /// Those that the files have.
    pub(super) fn effects(&self) -> Vec<(Measure, Effect)> {
        let mut all = vec![
            (Measure::Covers, self.covers),
            (Measure::Revenue, self.revenue),
            (Measure::StayMean, self.stay_mean),
        ];
        all.retain(|(_, effect)| effect.raw.is_some());
        all
    }
}

impl Comparison<'_> {
    /// Of two, the one that gives the narrower interval for the covers.
    fn best_control(&self) -> Option<Control> {
        let mut margins = Vec::new();
        for control in [Control::LastYear, Control::OtherSites] {
            let effect = self.effect(Measure::Covers, Some(control));
            margins.extend(effect.and_then(|effect| Some((control, effect.estimate.margin()?))));
        }
        margins
            .into_iter()
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(control, _)| control)
    }

    /// `None` if the files lack the figure, or the control lacks any of the weeks.
    fn effect(&self, measure: Measure, control: Option<Control>) -> Option<Effect> {
        let own = Weeks::of(self.sites, self.date, measure);
        let raw = own.step(&self.before, &self.after)?;
        let series = own.series();
        let (step, margin) = match control {
            None => (raw, self.margin(&series)),
            Some(Control::LastYear) => self.against(raw, &series, &own, WEEKS_A_YEAR)?,
            Some(Control::OtherSites) => self.against(
                raw,
                &series,
                &Weeks::of(self.other_sites, self.date, measure),
                0,
            )?,
        };
        Some(Effect {
            estimate: Estimate {
                value: Some(step.exp_m1()),
                low: margin.map(|margin| (step - margin).exp_m1()),
                high: margin.map(|margin| (step + margin).exp_m1()),
            },
            raw: Some(raw.exp_m1()),
            of_totals: ratio(own.total(&self.after), own.total(&self.before))
                .filter(|_| measure != Measure::StayMean)
                .map(|ratio| ratio - 1.0),
        })
    }

    fn margin(&self, series: &Series) -> Option<f64> {
        (series.len() >= FEWEST_WEEKS).then(|| noise::margin(series, &self.before, &self.after))?
    }

    /// The step less that of the `control` so many weeks `back`, and its margin.
    fn against(
        &self,
        raw: f64,
        series: &Series,
        control: &Weeks,
        back: i64,
    ) -> Option<(f64, Option<f64>)> {
        let earlier = |weeks: &[i64]| Vec::from_iter(weeks.iter().map(|week| week - back));
        let step = raw - control.step(&earlier(&self.before), &earlier(&self.after))?;
        let of_control = control.series();
        let mut gaps = Series::new();
        // A year after the change, last year has it too.
        for (&week, own) in series.iter().filter(|&(&week, _)| back == 0 || week < back) {
            gaps.extend(
                of_control
                    .get(&(week - back))
                    .map(|other| (week, own - other)),
            );
        }
        // With few weeks in common, the control is taken to vary as much again, and on its own.
        let as_if_apart = || Some(std::f64::consts::SQRT_2 * self.margin(series)?);
        Some((step, self.margin(&gaps).or_else(as_if_apart)))
    }
}
