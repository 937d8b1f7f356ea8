//! A scenario from a restaurant's history, and a trial of it against that history.

mod arrivals;
mod moments;
mod parties;

use std::collections::BTreeSet;

use jiff::civil::Weekday;
use moments::Moments;

use super::options::Options;
use super::simulate::{Simulation, simulate};
use crate::count::counted;
use crate::error::{Error, Result, file_name};
use crate::history::{Account, History, LONGEST_STAY, SHORTEST_STAY, Status, Visit};
use crate::scenario::{Node, Scenario};
use crate::time::{Millis, Span};

/// The result of [`fit`](crate::fit).
#[derive(Clone, Debug)]
pub struct Fit {
    pub(crate) account: Account,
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
pub(crate) fn with_window(floor: &Scenario, from: Option<&str>, to: Option<&str>) -> Result<Scenario> {
    if from.or(to).is_none() {
        return Ok(floor.clone());
    }
    let bare = floor.edited(|document| {
        document.entry("service").remove("last_seating");
        for (section, key) in [("walk_ins", "per_hour"), ("bookings", "per_hour"), ("bookings", "pacing")] {
            if document.get(section).and_then(|section| section.get(key)).is_some_and(Node::is_table) {
                document.entry(section).remove(key);
            }
        }
        Ok(())
    })?;
    let ends = [("opens", from), ("last_arrival", to)];
    bare.with(ends.into_iter().filter_map(|(key, clock)| Some(format!("service.{key}={}", clock?))))
}

/// `days` picks the services; none means all.
pub(crate) fn fit(floor: &Scenario, history: History, days: &[Weekday], options: &Options) -> Result<Fit> {
    let History { mut account, visits, is_till, has_status } = history;
    let demand = sift(floor, visits, days, &mut account);
    let seated: Vec<&Visit> = demand.iter().filter(|visit| visit.status == Status::Live).collect();
    if seated.is_empty() {
        let mut account = account.in_line_order();
        account.set_aside.truncate(5);
        let reasons =
            account.set_aside.iter().map(|row| format!("\n  line {}: {}", row.line, row.reason)).collect::<String>();
        return Err(Error::in_file(
            &account.file,
            format!("none of its {} rows is a seated party in the chosen services{reasons}", account.rows),
        ));
    }
    let services = demand.iter().map(|visit| visit.date).collect::<BTreeSet<_>>().len();
    let stays: Moments = seated.iter().filter_map(|visit| measured_stay(visit)).collect();
    account.warnings.extend(caveats(&account.file, &seated, stays, services, is_till));

    let scenario = floor.edited(|document| {
        document.set("parties", parties::rows(floor, &demand));
        arrivals::write(document, floor, &demand, services, has_status);
        let file = file_name(&account.file);
        let origin = format!("Fitted from {file}: {} seated parties in {}.", seated.len(), counted(services, "service"));
        *document = document.clone().noted(origin + "\nEach value is marked measured, with its count, or assumed. The tables and rules are the floor file's.");
        Ok(())
    })?;
    let model = simulate(&scenario, options)?;
    let periods: Vec<Span> =
        model.summary.by_time.iter().chain(&model.summary.emptying).map(|period| period.span).collect();
    Ok(Fit {
        account: account.in_line_order(),
        services,
        covers: seated.iter().map(|visit| u64::from(visit.size)).sum(),
        stay_mean: stays.mean(),
        guests_by_time: guests_by_time(&scenario, &seated, &periods, services),
        model,
    })
}

/// The rows that show demand in the chosen services. No-shows and walk-ins who left are among them, though they are
/// also set aside as parties that never sat.
fn sift(floor: &Scenario, mut visits: Vec<Visit>, days: &[Weekday], account: &mut Account) -> Vec<Visit> {
    let window = floor.hours.range(Span::new(Millis::ZERO, floor.hours.last_arrival));
    let mut outside = 0;
    visits.retain(|visit| {
        let (reason, shows_demand) =
            if !days.is_empty() && !visit.date.is_some_and(|date| days.contains(&date.weekday())) {
                (Some("not on one of the chosen days".to_owned()), false)
            } else if !(Millis::ZERO..=floor.hours.last_arrival).contains(&visit.time) {
                outside += 1;
                (Some(format!("outside {window}")), false)
            } else if let Some(reason) = visit.absence() {
                (Some(reason), visit.status == Status::NoShow || visit.walk_in == Some(true))
            } else {
                (visit.second_order(), visit.second_order().is_none())
            };
        reason.into_iter().for_each(|reason| account.put_aside(visit.line, reason, None));
        shows_demand
    });
    if outside > 0 {
        account.warnings.push(format!(
            "{}: {} outside {window}; --from and --to choose other hours",
            account.file,
            counted(outside, "row")
        ));
    }
    visits
}

/// In minutes.
fn measured_stay(visit: &Visit) -> Option<f64> {
    visit
        .stay
        .filter(|stay| visit.status == Status::Live && (SHORTEST_STAY..=LONGEST_STAY).contains(stay))
        .map(Millis::as_minutes)
}

fn caveats(file: &str, seated: &[&Visit], stays: Moments, services: usize, is_till: bool) -> Vec<String> {
    let unclosed: Vec<usize> =
        seated.iter().filter(|visit| visit.stay > Some(LONGEST_STAY)).map(|visit| visit.line).collect();
    let caveats = [
        is_till.then(|| "a till sees only the guests who got a table, so on full nights true demand is higher than this".to_owned()),
        (stays.count == 0).then(|| "it has no stay lengths, so the stays are assumed".to_owned()),
        unclosed.first().map(|line| {
            format!("{} over 6 hours, taken as never closed, the first on line {line}; the parties count, their stays do not", counted(unclosed.len(), "stay"))
        }),
        (services < arrivals::FEWEST_SERVICES).then(|| format!("{} is little to go on; export several weeks if you can", counted(services, "service"))),
    ];
    caveats.into_iter().flatten().map(|caveat| format!("{file}: {caveat}")).collect()
}

/// A party whose stay is unknown is taken to stay as planned.
fn guests_by_time(scenario: &Scenario, seated: &[&Visit], periods: &[Span], services: usize) -> Vec<f64> {
    let mut guest_minutes = vec![0.0; periods.len()];
    for visit in seated {
        let start = visit.seated.unwrap_or(visit.time);
        let stay = Span::new(
            start,
            start + measured_stay(visit).map_or(scenario.planned_stay(visit.size), Millis::from_minutes),
        );
        let first = periods.partition_point(|period| period.end <= stay.start);
        for (total, common) in
            guest_minutes[first..].iter_mut().zip(periods[first..].iter().map_while(|period| period.common(stay)))
        {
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
