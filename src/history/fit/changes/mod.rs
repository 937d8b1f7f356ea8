//! What changed in the course of a history, so that the model is of the restaurant as it is now.
//!
//! A test on every second week cannot see a change. So the dates before the latest change of the [`tables`], the
//! [`hours`] or the [`level`] of demand are left out, and earlier bills are brought to the latest [`prices`].

mod hours;
mod level;
mod presence;
mod prices;
mod series;
mod tables;
mod weights;

pub(super) use hours::HoursChange;
pub(super) use level::LevelChange;
pub(super) use prices::PriceChange;
pub(super) use tables::FloorChange;
pub(super) use weights::of_a_shift;

use jiff::ToSpan;
use jiff::civil::Date;

use super::shifts::ShiftHistory;
use super::values::rounded;
use crate::error::Result;
use crate::guests::SourceKind;
use crate::history::evidence::nights::{FEWEST_SERVICES, open_dates, parties_a_night};
use crate::history::evidence::visits::days_between;
use crate::read::{History, Reason, Visit};
use crate::scenario::{Scenario, Service, Shift};
use crate::show::words::percent;

/// A history of so many days, which is about nine months, has seasons.
const A_YEAR_OF_SEASONS: i64 = 266;
/// Of a history that is longer than the first, the second is used. It is whole weeks.
const OVER_A_YEAR: i64 = 378;
const A_YEAR: i64 = 364;

#[derive(Clone, Debug)]
pub(super) enum Change {
    /// The last year of several begins on this date.
    LastYear(Date),
    Floor(FloorChange),
    Hours(HoursChange),
    Level(LevelChange),
    Prices(PriceChange),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Changes {
    /// Those that the model follows.
    pub(super) followed: Vec<Change>,
    /// The first date that is fitted, if they moved it.
    pub(super) since: Option<Date>,
    pub(super) doubts: Vec<String>,
}

impl Changes {
    /// Leaves `history` as the restaurant is now. If the user `gave_a_start`, several years stay several.
    pub(super) fn follow(history: &mut History, gave_a_start: bool) -> Self {
        let mut changes = Self::default();
        let dates = dates_of(&history.visits);
        let Some((&first, &last)) = dates.first().zip(dates.last()) else {
            return changes;
        };
        let days = days_between(first, last) + 1;
        if days > OVER_A_YEAR && !gave_a_start {
            let since = last.saturating_sub((A_YEAR - 1).days());
            changes.start_at(since, history);
            changes.followed.push(Change::LastYear(since));
        }
        let year_round = parties_a_night(&history.visits).mean();
        let mut is_cut_short = false;
        while let Some(change) = tables::clearest_change(history) {
            if !changes.cut(change.date, "floor", history) {
                break;
            }
            changes.followed.push(Change::Floor(change));
            is_cut_short = true;
        }
        while let Some(change) = hours::clearest_change(&history.visits) {
            if !changes.cut(change.date, "hours", history) {
                break;
            }
            changes.followed.push(Change::Hours(change));
            is_cut_short = true;
        }
        let prices = prices::bring_up_to_date(&mut history.visits);
        if days < A_YEAR_OF_SEASONS {
            if let Some(change) = level::change(&history.visits) {
                changes.start_at(change.since, history);
                changes.followed.push(Change::Level(change));
            }
        } else if is_cut_short {
            changes.doubts.extend(one_season(history, year_round));
        }
        let matter = prices
            .into_iter()
            .filter(|change| Some(change.date) > changes.since);
        changes.followed.extend(matter.map(Change::Prices));
        changes
    }

    /// Starts at `date`, unless too few services would be left. Then it is a doubt.
    fn cut(&mut self, date: Date, what: &str, history: &mut History) -> bool {
        let dates = dates_of(&history.visits);
        if dates.iter().filter(|&&other| other >= date).count() < FEWEST_SERVICES {
            self.doubts.push(format!(
                "The {what} changed on {date}, and too few services have followed to fit those alone. \
                 The model has the old and the new at once, so fit again in a few weeks."
            ));
            return false;
        }
        self.start_at(date, history);
        true
    }

    fn start_at(&mut self, since: Date, history: &mut History) {
        history.sift(|visit| (visit.date < Some(since)).then_some(Reason::BeforeAChange));
        self.since = Some(since);
    }

    /// What brings the demand of the fitted dates to the latest level, if they are not at it.
    pub(super) fn demand_factor(&self) -> Option<f64> {
        self.followed.iter().find_map(|change| match change {
            Change::Level(level) => level.factor,
            _ => None,
        })
    }

    /// `fitted`, with the demand of the latest weeks in the shifts that were `seen`.
    pub(super) fn at_the_latest_level(
        &self,
        fitted: Scenario,
        seen: &[ShiftHistory],
    ) -> Result<Scenario> {
        let Some(factor) = self.demand_factor() else {
            return Ok(fitted);
        };
        let name = |shift: &Option<Shift>| shift.as_ref().map(|shift| shift.name.clone());
        let history_of = |service: &Service| {
            seen.iter()
                .find(|seen| name(&seen.shift) == name(&service.shift))
        };
        let scaled =
            |service: &Service, rate: f64| history_of(service).map(|_| rounded(rate * factor, 2));
        // A list of walk-ins says nothing of a floor file's bookings.
        let has_bookings = |shift: &ShiftHistory| {
            shift
                .visits
                .iter()
                .any(|visit| visit.source != Some(SourceKind::WalkIn))
        };
        let of_bookings = |service: &Service, rate: f64| {
            scaled(service, rate).filter(|_| history_of(service).is_some_and(has_bookings))
        };
        fitted
            .with_each("walk_ins.per_hour", None, scaled)?
            .with_each("bookings.per_hour", None, of_bookings)
    }
}

/// What is left of a year after a change may be its high season or its low one.
fn one_season(history: &History, year_round: Option<f64>) -> Option<String> {
    const HALF_A_YEAR: i64 = 182;
    const FAR: f64 = 0.15;
    let dates = dates_of(&history.visits);
    let (&first, &last) = dates.first().zip(dates.last())?;
    let gap = parties_a_night(&history.visits).mean()? / year_round? - 1.0;
    (days_between(first, last) < HALF_A_YEAR && gap.abs() > FAR).then(|| {
        format!(
            "The days from {first} had {} {} parties than those of the whole year. \
             That may be the season and not the change, and then the model is of that season only.",
            percent(gap.abs()),
            if gap > 0.0 { "more" } else { "fewer" }
        )
    })
}

/// Those on which the room was open, in order.
fn dates_of<'a>(visits: impl IntoIterator<Item = &'a Visit>) -> Vec<Date> {
    open_dates(visits).into_iter().flatten().collect()
}

/// December has hours, menus and crowds of its own, and they do not last.
fn is_festive(date: Date) -> bool {
    date.month() == 12 || (date.month(), date.day()) == (1, 1)
}
