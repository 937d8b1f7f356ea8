//! A scenario from a restaurant's history, and a trial of it against that history.

mod arrivals;
mod moments;
mod parties;
mod replaced;
mod trial;
mod values;
mod visits;

use std::collections::BTreeSet;

use jiff::civil::Weekday;

use self::arrivals::Arrivals;
use self::moments::Moments;
pub(crate) use self::replaced::Measurable;
pub(crate) use self::trial::{Mismatch, SideBySide, Trust};
use self::trial::{Occupancy, guests_by_time};
use self::visits::{measured_stay, sift};
use super::simulate::{Simulation, simulate};
use crate::error::{Fault, Result, file_name, quote};
use crate::history::{Account, History, LONGEST_STAY, Overview, Status, Visit};
use crate::measure::Metric;
use crate::numerals::counted;
use crate::run::Options;
use crate::scenario::Scenario;
use crate::time::{Millis, Span};

/// The result of [`fit`](crate::fit).
#[derive(Clone, Debug)]
pub struct Fit {
    pub(crate) account: Account,
    pub(crate) overview: Overview,
    pub(crate) services: usize,
    pub(crate) covers: u64,
    pub(crate) stay_mean: Option<f64>,
    /// The fitted scenario, simulated.
    pub(crate) model: Simulation,
    pub(crate) guests_by_time: Vec<Occupancy>,
    /// The floor file's values that gave way to the history's.
    pub(crate) replaced: Vec<Measurable>,
    /// Whether the model has the floor file's bookings, of which the history has none.
    pub(crate) has_unseen_bookings: bool,
}

impl Fit {
    /// The fitted scenario. Its [TOML](Scenario::to_toml) marks each value as measured or assumed.
    pub fn scenario(&self) -> &Scenario {
        &self.model.plan.scenario
    }

    pub(crate) fn covers_a_service(&self) -> SideBySide {
        SideBySide {
            history: self.covers as f64 / self.services as f64,
            model: self.model.metrics()[Metric::Covers].value.unwrap_or(0.0),
        }
    }

    /// The mean guests at tables in the fullest period, which may not be the same one on both sides.
    pub(crate) fn peak_guests(&self) -> SideBySide {
        let mut peak = SideBySide::default();
        for period in &self.guests_by_time {
            peak.history = peak.history.max(period.guests.history);
            peak.model = peak.model.max(period.guests.model);
        }
        peak
    }

    pub(crate) fn trust(&self) -> Trust {
        Trust::of(
            self.covers_a_service(),
            self.peak_guests(),
            &self.guests_by_time,
        )
    }
}

/// A service as the floor of a fit. A shift leaves its week behind.
pub(crate) fn as_floor(service: &Scenario) -> Scenario {
    let mut floor = service.apart_from_its_week();
    if let Some(shift) = service.as_shift() {
        let change = format!(
            "the fitted scenario is the shift {} alone, without the rest of the week or this file's comments",
            quote(&shift.name)
        );
        floor.take_notice(&[Fault::in_file(&service.file, change)]);
    }
    floor
}

/// The floor with another opening time or last arrival.
pub(crate) fn with_window(
    floor: &Scenario,
    from: Option<&str>,
    to: Option<&str>,
) -> Result<Scenario> {
    if from.is_none() && to.is_none() {
        return Ok(floor.clone());
    }
    let mut moved = floor.with_hours(from, to)?;
    let hours = |scenario: &Scenario| {
        let hours = scenario.service.hours;
        hours.range(Span::new(Millis::ZERO, hours.last_arrival))
    };
    if hours(&moved) != hours(floor) {
        let change = format!(
            "the fitted file has arrivals {}, in place of {}",
            hours(&moved),
            hours(floor)
        );
        moved.caution(Fault::in_file(&floor.file, change));
    }
    Ok(moved)
}

/// `days` picks the services; none means all.
pub(crate) fn fit(
    floor: &Scenario,
    history: History,
    days: &[Weekday],
    options: &Options,
) -> Result<Fit> {
    let History {
        mut account,
        overview,
        visits,
        is_till,
        marks_no_shows,
        unlike_sections,
        undated_sheets,
    } = history;
    if let Some(fault) = undated_sheets {
        return Err(fault.into());
    }
    let demand = sift(floor, visits, days, &mut account);
    let seated: Vec<&Visit> = demand
        .iter()
        .filter(|visit| visit.status == Status::Live)
        .collect();
    if seated.is_empty() {
        return Err(nobody_seated(&account.in_line_order()).into());
    }
    let dates: BTreeSet<_> = demand.iter().map(|visit| visit.date).collect();
    let services = dates.len();
    let stays: Moments = seated
        .iter()
        .filter_map(|visit| measured_stay(visit))
        .collect();
    let mut warnings = Vec::from_iter(unlike_sections);
    warnings.extend(caveats(&account, &seated, stays, services, is_till));
    if stays.count > 0 {
        warnings.extend(counted_twice(floor));
    }
    warnings.append(&mut account.warnings);
    account.warnings = warnings;

    let heading = format!(
        "Fitted from {}: {} seated parties in {}.\n\
         Each value is marked measured, with its count, or assumed. \
         The tables and rules are the floor file's.",
        file_name(&account.name()),
        seated.len(),
        counted(services, "service")
    );
    let arrivals = Arrivals::of(floor, &demand, services, marks_no_shows);
    let scenario = floor.edited(|document| {
        document.set("parties", parties::rows(floor, &demand));
        arrivals.write(document);
        *document = document.clone().noted(heading);
        Ok(())
    })?;
    account.warnings.extend(floor.cautions());
    account.warnings.extend(arrivals.warning());
    account.warnings.extend(scenario.loss_of_layout());
    let model = simulate(&scenario, options)?;
    Ok(Fit {
        account: account.in_line_order(),
        overview,
        services,
        covers: seated.iter().map(|visit| u64::from(visit.size)).sum(),
        stay_mean: stays.mean(),
        guests_by_time: guests_by_time(&model, &seated, services),
        replaced: replaced::between(floor, &scenario),
        has_unseen_bookings: arrivals.keeps_unseen_bookings(),
        model,
    })
}

/// What the floor file adds to stays, though measured ones have it in them.
fn counted_twice(floor: &Scenario) -> Vec<Fault> {
    let mut doubts = Vec::new();
    if floor.kitchen.is_some() {
        doubts.push(
            "the measured stays already include waits for the kitchen, and [kitchen] is kept \
             and adds its delay to them; shorten the stays by the mean kitchen delay",
        );
    }
    if floor.demand.stay_factor.is_some() {
        doubts.push(
            "the measured stays are means over the whole service, and stay_factor is kept \
             and multiplies them; see that it averages 1",
        );
    }
    let in_floor = |doubt| Fault::in_file(&floor.file, doubt);
    doubts.into_iter().map(in_floor).collect()
}

fn nobody_seated(account: &Account) -> Fault {
    const REASONS_SHOWN: usize = 5;
    let mut problem = format!(
        "none of its {} is a seated party in the chosen services",
        counted(account.rows, "row")
    );
    for row in account.set_aside.iter().take(REASONS_SHOWN) {
        problem += &format!(
            "\n  {}: {}",
            account.locate(row.place),
            account.explain(&row.reason)
        );
    }
    account.fault(problem)
}

fn caveats(
    account: &Account,
    seated: &[&Visit],
    stays: Moments,
    services: usize,
    is_till: bool,
) -> Vec<Fault> {
    let mut caveats = Vec::new();
    if is_till {
        caveats.push(account.fault(
            "a till sees only the guests who got a table, \
             so on full nights true demand is higher than this",
        ));
    }
    if stays.count == 0 {
        caveats.push(account.fault("it has no stay lengths, so the stays are assumed"));
    }
    let unclosed: Vec<&&Visit> = seated
        .iter()
        .filter(|visit| visit.stay > Some(LONGEST_STAY))
        .collect();
    if let Some(first) = unclosed.first() {
        let count = counted(unclosed.len(), "stay");
        let caveat = format!(
            "{count} of over 6 hours, such as this, taken as never closed; \
             the parties count, their stays do not"
        );
        caveats.push(account.fault_at(first.place, caveat));
    }
    if services < arrivals::FEWEST_SERVICES {
        caveats.push(account.fault(format!(
            "{} is little to go on; export several weeks if you can",
            counted(services, "service")
        )));
    }
    caveats
}
