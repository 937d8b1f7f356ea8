//! Checks a document with `[[shifts]]`, and builds each shift as a service of its own.

use std::sync::Arc;

use jiff::civil::Weekday;

use super::cursor::Checker;
use super::node::Node;
use super::service;
use super::shifts::{merged, read_rows};
use crate::error::{Diagnostic, Diagnostics, Result, quote};
use crate::scenario::Scenario;
use crate::scenario::edit::look_up;
use crate::scenario::shift::{self, Shift};
use crate::scenario::week::Role;
use crate::time::{Millis, Span};

pub(crate) fn read(file: &str, document: Node) -> Result<Scenario> {
    let document = Arc::new(document);
    let checker = Checker::new(file, &document);
    let shifts = read_rows(checker.root());
    checker.finish()?;

    let rows = document.rows("shifts");
    let mut services = Vec::new();
    let mut faults = Gathered::default();
    let mut warnings = Gathered::default();
    for (shift, row) in shifts.iter().zip(rows) {
        match service::read(file, merged(&document, row)) {
            Ok(mut service) => {
                warnings.add(shift, &service.warnings);
                service.role = Role::Shift {
                    shift: shift.clone(),
                    week: Arc::clone(&document),
                };
                services.push(service);
            }
            Err(error) => faults.add(shift, error.faults()),
        }
    }
    let mut listed = Diagnostics::new(file);
    faults.mend_keys(&document);
    for fault in faults.told(shifts.len()) {
        listed.push(fault);
    }
    listed.finish()?;

    let mut week = stand_in(&document, &rows[0], &services[0])?;
    week.document = Arc::clone(&document);
    week.warnings.clear();
    let mut warnings = warnings.told(shifts.len());
    warnings.extend(services.iter().filter_map(nobody_arrives));
    warnings.extend(overlaps(&services));
    for warning in warnings {
        week.warn(warning);
    }
    week.role = Role::Week(Arc::new(services));
    Ok(week)
}

/// The first shift, but on the floor that the week has in common.
fn stand_in(week: &Node, first_row: &Node, first: &Scenario) -> Result<Scenario> {
    if first_row.get("closed").is_none() {
        return Ok(first.clone());
    }
    let mut row = first_row.clone();
    row.remove("closed");
    service::read(&first.file, merged(week, &row))
}

/// The faults of all shifts, each only once.
#[derive(Default)]
struct Gathered<'a>(Vec<Shared<'a>>);

struct Shared<'a> {
    fault: Diagnostic,
    shifts: Vec<&'a Shift>,
}

impl<'a> Gathered<'a> {
    fn add(&mut self, shift: &'a Shift, faults: &[Diagnostic]) {
        for fault in faults {
            match self.0.iter_mut().find(|known| known.fault == *fault) {
                Some(known) if known.shifts.contains(&shift) => {}
                Some(known) => known.shifts.push(shift),
                None => self.0.push(Shared {
                    fault: fault.clone(),
                    shifts: vec![shift],
                }),
            }
        }
    }

    /// A fault in one shift's own value gets the key by which a setting reaches that value.
    fn mend_keys(&mut self, week: &Node) {
        for Shared { fault, shifts } in &mut self.0 {
            if let ([shift], Some(key)) = (&shifts[..], &fault.key) {
                let own = format!("shifts.{}.{key}", shift.name.to_lowercase());
                if look_up(week, &own).is_some() {
                    fault.key = Some(own);
                }
            }
        }
    }

    /// Each names its shifts, unless it is in all of them.
    fn told(self, all_shifts: usize) -> Vec<Diagnostic> {
        let mut told = Vec::new();
        for Shared { mut fault, shifts } in self.0 {
            if shifts.len() < all_shifts {
                let place = shift::named(shifts.iter().map(|shift| &shift.name));
                fault.message = format!("in {place}, {}", fault.message);
            }
            told.push(fault);
        }
        told
    }
}

fn nobody_arrives(service: &Scenario) -> Option<Diagnostic> {
    let shift = service.as_shift()?;
    let hours = service.hours;
    (service.expected_parties() == 0.0).then(|| {
        let problem = format!(
            "nobody arrives in the shift {}; give its walk_ins or bookings a per_hour for {}",
            quote(&shift.name),
            hours.range(Span::new(Millis::ZERO, hours.last_arrival))
        );
        Diagnostic::in_scenario(&service.file, problem)
    })
}

/// Only a warning, since two shifts may be the dry and the wet nights of one service.
fn overlaps(services: &[Scenario]) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (position, first) in services.iter().enumerate() {
        for second in &services[position + 1..] {
            warnings.extend(overlap(first, second));
        }
    }
    warnings
}

fn overlap(first: &Scenario, second: &Scenario) -> Option<Diagnostic> {
    let by_the_clock = |service: &Scenario| {
        let hours = service.hours;
        Span::new(hours.opens, hours.opens + hours.last_arrival)
    };
    let shifts = [first.as_shift()?, second.as_shift()?];
    if !by_the_clock(first).overlaps(by_the_clock(second)) {
        return None;
    }
    let mut days = Weekday::Monday.cycle_forward().take(7);
    let day = days.find(|&day| shifts.iter().all(|shift| shift.is_on(day)))?;
    let problem = format!(
        "{} overlap on {day:?}, and each is simulated with the room to itself",
        shift::named(shifts.map(|shift| &shift.name))
    );
    Some(Diagnostic::in_scenario(&first.file, problem))
}
