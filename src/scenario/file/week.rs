//! Checks a document with `[[shifts]]`, and builds each shift as a service of its own.

use std::sync::Arc;

use super::cursor::Checker;
use super::floor::Furnishing;
use super::node::Node;
use super::paths::look_up;
use super::shifts::{merged, read_rows};
use super::{closures, parts, service};
use crate::error::{Diagnostic, Diagnostics, Result};
use crate::floor::Floor;
use crate::scenario::shift::{SharedFault, Shift};
use crate::scenario::{Scenario, Service, ShiftHours};

pub(super) fn read(file: &str, document: Node, furnishing: Furnishing) -> Result<Scenario> {
    let checker = Checker::new(file, &document);
    let shifts = read_rows(checker.root());
    checker.finish()?;

    let mut services = Vec::new();
    let mut week = Vec::new();
    let mut faults = Vec::new();
    for (shift, row) in shifts.iter().zip(document.rows("shifts")) {
        match service::read(file, merged(&document, row), furnishing) {
            Ok(service) => {
                week.push(ShiftHours {
                    shift: shift.clone(),
                    hours: service.hours,
                });
                services.push(service);
            }
            Err(error) => faults.push((shift, error.faults().to_vec())),
        }
    }
    refuse(file, &document, faults, shifts.len())?;

    let week: Arc<[ShiftHours]> = week.into();
    for (service, shift) in services.iter_mut().zip(shifts) {
        service.shift = Some(shift);
        service.week = Arc::clone(&week);
    }
    let floor = common_floor(&document, &services[0]);
    Ok(Scenario::new(Arc::new(document), services, floor))
}

/// Gives the faults of all shifts as one error, if there are any.
fn refuse(
    file: &str,
    week: &Node,
    faults: Vec<(&Shift, Vec<Diagnostic>)>,
    all_shifts: usize,
) -> Result<()> {
    let mut listed = Diagnostics::new(file);
    for mut shared in SharedFault::gather(faults) {
        // A fault in one shift's own value gets the key by which a setting reaches that value.
        if let ([shift], Some(key)) = (&shared.shifts[..], &shared.fault.key) {
            let own = format!("shifts.{}.{key}", shift.name.to_lowercase());
            if look_up(week, &own).is_some() {
                shared.fault.key = Some(own);
            }
        }
        listed.push(shared.told(all_shifts));
    }
    listed.finish()
}

/// The floor of a shift, with only those tables closed that the whole `week` closes.
fn common_floor(week: &Node, shift: &Service) -> Floor {
    let mut floor = shift.floor.clone();
    for table in &mut floor.tables {
        table.is_closed = false;
    }
    let checker = Checker::new(&shift.file, week);
    if let Some(closed) = checker.root().get("closed") {
        parts::close(closed, &mut floor);
    }
    floor.closures = closures::read(checker.root(), &floor);
    floor
}
