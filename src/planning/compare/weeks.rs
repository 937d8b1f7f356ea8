//! Whether two scenarios are weeks of the same shifts.

use super::demand;
use crate::error::{Diagnostic, quote};
use crate::scenario::{Scenario, Service};

/// A scenario, and what the comparison calls it.
#[derive(Clone, Copy)]
pub(super) struct Named<'a> {
    pub(super) name: &'a str,
    pub(super) scenario: &'a Scenario,
}

/// A warning, if the two do not meet the same guests equally often.
pub(super) fn unlike(a: Named<'_>, b: Named<'_>) -> Option<Diagnostic> {
    let problem = match (a.scenario.is_week(), b.scenario.is_week()) {
        (true, true) => unlike_weeks(a, b)?,
        (true, false) => week_and_service(a, b),
        (false, true) => week_and_service(b, a),
        (false, false) => {
            let part = service_difference(a.scenario.first_service(), b.scenario.first_service())?;
            unlike_demand(a, b, part)
        }
    };
    Some(Diagnostic::new(problem))
}

fn service_difference(a: &Service, b: &Service) -> Option<&'static str> {
    let by_shift = (a.own_seed(0) != b.own_seed(0)).then_some("each shift draws its own");
    demand::first_difference(a, b).or(by_shift)
}

fn unlike_demand(a: Named<'_>, b: Named<'_>, part: &str) -> String {
    format!(
        "the demand differs between {} and {} ({part}), so they do not meet the same guests",
        a.name, b.name
    )
}

fn week_and_service(week: Named<'_>, service: Named<'_>) -> String {
    format!(
        "{} is a week and {} is a single service, \
         so their counts and money are not of the same length of time",
        week.name, service.name
    )
}

fn unlike_weeks(a: Named<'_>, b: Named<'_>) -> Option<String> {
    if let Some(difference) = unmatched_shift(a, b).or_else(|| unmatched_shift(b, a)) {
        return Some(format!("the weeks differ: {difference}"));
    }
    for own in a.scenario.services() {
        let shift = own.shift.as_ref()?;
        if let Some(part) = demand::first_difference(own, b.scenario.service_called(&shift.name)?) {
            let part = format!("{part}, in the shift {}", quote(&shift.name));
            return Some(unlike_demand(a, b, &part));
        }
    }
    None
}

/// The first shift of `a` that `b` lacks or weighs otherwise, in words.
fn unmatched_shift(a: Named<'_>, b: Named<'_>) -> Option<String> {
    for shift in a.scenario.shifts() {
        let name = quote(&shift.name);
        match b
            .scenario
            .shifts()
            .find(|other| other.is_called(&shift.name))
        {
            None => return Some(format!("{} has no shift {name}", b.name)),
            Some(other) if other.weight != shift.weight => {
                return Some(format!(
                    "the shift {name} has a weight of {} in {} and of {} in {}",
                    shift.weight, a.name, other.weight, b.name
                ));
            }
            Some(_) => {}
        }
    }
    None
}
