//! A scenario from a restaurant's history, and a trial of it against that history.

mod arrivals;
mod moments;
mod parties;

use std::collections::BTreeSet;

use jiff::civil::Weekday;
use moments::Moments;

use super::simulate::{Simulation, simulate};
use crate::error::{Fault, Remedy, Result, Setting, file_name};
use crate::guests::SourceKind;
use crate::history::{
    Account, History, LONGEST_STAY, Overview, Reason, SHORTEST_STAY, Status, Visit,
};
use crate::numerals::counted;
use crate::run::Options;
use crate::scenario::{Node, Scenario};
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
    /// The mean guests at tables in history, for each of the model's periods.
    pub(crate) guests_by_time: Vec<f64>,
}

impl Fit {
    /// The fitted scenario. Its [TOML](Scenario::to_toml) marks each value as measured or assumed.
    pub fn scenario(&self) -> &Scenario {
        &self.model.plan.scenario
    }
}

/// The floor with another opening time or last arrival. What was timed to the old hours goes.
pub(crate) fn with_window(
    floor: &Scenario,
    from: Option<&str>,
    to: Option<&str>,
) -> Result<Scenario> {
    if from.or(to).is_none() {
        return Ok(floor.clone());
    }
    let bare = floor.edited(|document| {
        document.entry("service").remove("last_seating");
        for (section, key) in [
            ("walk_ins", "per_hour"),
            ("bookings", "per_hour"),
            ("bookings", "pacing"),
        ] {
            if document
                .get(section)
                .and_then(|section| section.get(key))
                .is_some_and(Node::is_table)
            {
                document.entry(section).remove(key);
            }
        }
        Ok(())
    })?;
    let ends = [("opens", from), ("last_arrival", to)];
    bare.with(
        ends.into_iter()
            .filter_map(|(key, clock)| Some(format!("service.{key}={}", clock?))),
    )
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
    let services = demand
        .iter()
        .map(|visit| visit.date)
        .collect::<BTreeSet<_>>()
        .len();
    let stays: Moments = seated
        .iter()
        .filter_map(|visit| measured_stay(visit))
        .collect();
    let caveats = caveats(&account, &seated, stays, services, is_till);
    account
        .warnings
        .splice(..0, unlike_sections.into_iter().chain(caveats));

    let scenario = floor.edited(|document| {
        document.set("parties", parties::rows(floor, &demand));
        arrivals::write(document, floor, &demand, services, marks_no_shows);
        let name = account.name();
        let file = file_name(&name);
        let origin = format!("Fitted from {file}: {} seated parties in {}.", seated.len(), counted(services, "service"));
        *document = document.clone().noted(origin + "\nEach value is marked measured, with its count, or assumed. The tables and rules are the floor file's.");
        Ok(())
    })?;
    let model = simulate(&scenario, options)?;
    let periods: Vec<Span> = model
        .summary
        .by_time
        .iter()
        .chain(&model.summary.emptying)
        .map(|period| period.span)
        .collect();
    Ok(Fit {
        account: account.in_line_order(),
        overview,
        services,
        covers: seated.iter().map(|visit| u64::from(visit.size)).sum(),
        stay_mean: stays.mean(),
        guests_by_time: guests_by_time(&scenario, &seated, &periods, services),
        model,
    })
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

/// The parties that show demand in the chosen services. No-shows and walk-ins who left are among them, though they are
/// also set aside as parties that never sat.
fn sift(
    floor: &Scenario,
    visits: Vec<Visit>,
    days: &[Weekday],
    account: &mut Account,
) -> Vec<Visit> {
    let window = floor
        .service
        .hours
        .range(Span::new(Millis::ZERO, floor.service.hours.last_arrival));
    let mut demand = Vec::with_capacity(visits.len());
    let mut outside = 0;
    for visit in visits {
        if !days.is_empty()
            && !visit
                .date
                .is_some_and(|date| days.contains(&date.weekday()))
        {
            account.put_aside(visit.place, Reason::OtherWeekday);
        } else if !(Millis::ZERO..=floor.service.hours.last_arrival).contains(&visit.time) {
            outside += 1;
            account.put_aside(visit.place, Reason::OutsideHours(window.clone()));
        } else if let Some(absence) = visit.absence() {
            account.put_aside(visit.place, absence);
            if visit.status != Status::Cancelled || visit.source == Some(SourceKind::WalkIn) {
                demand.push(visit);
            }
        } else if let Some(stay) = visit.stay.filter(|stay| *stay < SHORTEST_STAY) {
            account.put_aside(visit.place, Reason::SecondOrder(stay));
        } else {
            demand.push(visit);
        }
    }
    if outside > 0 {
        let warning = account.fault(format!(
            "{} came outside {window}",
            counted(outside, "party")
        ));
        let earlier = Remedy::new("start the service earlier", Setting::From);
        account.warnings.push(
            warning
                .remedy(earlier)
                .remedy(Remedy::new("or end it later", Setting::To)),
        );
    }
    demand
}

/// In minutes.
fn measured_stay(visit: &Visit) -> Option<f64> {
    visit
        .stay
        .filter(|stay| {
            visit.status == Status::Live && (SHORTEST_STAY..=LONGEST_STAY).contains(stay)
        })
        .map(Millis::as_minutes)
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
        caveats.push(
            account.fault(
                "a till sees only the guests who got a table, so on full nights true demand is higher than this",
            ),
        );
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
            "{count} of over 6 hours, such as this, taken as never closed; the parties count, their stays do not"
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

/// A party whose stay is unknown is taken to stay as planned.
fn guests_by_time(
    scenario: &Scenario,
    seated: &[&Visit],
    periods: &[Span],
    services: usize,
) -> Vec<f64> {
    let mut guest_minutes = vec![0.0; periods.len()];
    for visit in seated {
        let start = visit.seated.unwrap_or(visit.time);
        let stay = Span::new(
            start,
            start
                + measured_stay(visit)
                    .map_or(scenario.planned_stay(visit.size), Millis::from_minutes),
        );
        let first = periods.partition_point(|period| period.end <= stay.start);
        for (total, common) in guest_minutes[first..].iter_mut().zip(
            periods[first..]
                .iter()
                .map_while(|period| period.common(stay)),
        ) {
            *total += f64::from(visit.size) * (common.end - common.start).as_minutes();
        }
    }
    guest_minutes
        .iter()
        .zip(periods)
        .map(|(total, period)| total / (period.end - period.start).as_minutes() / services as f64)
        .collect()
}

/// A number as a reader wants it.
fn rounded(number: f64, decimals: i32) -> Node {
    Node::number((number * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals))
}
