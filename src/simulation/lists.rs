//! Simulations of the parties that a file lists.

use super::Simulation;
use crate::error::Result;
use crate::read::{self, Input, Purpose, Reading};
use crate::run::{Options, Roster};
use crate::scenario::Scenario;

/// Runs exactly the parties of a guest file, once. The seed draws whatever the file leaves out, and shuts
/// the groups of `sometimes_closed` that it shuts in run 0.
///
/// Of a week, a [shift](Scenario::shift) must be picked first.
pub fn simulate_guests(
    scenario: &Scenario,
    guests: &Input,
    options: &Options,
) -> Result<Simulation> {
    let service = scenario.sole_service()?;
    let (guests, mut account) = read::read_guests(service, guests)?;
    let mut closures = service.floor.closures.iter();
    if closures.any(|closure| 0.0 < closure.share && closure.share < 1.0) {
        account.warnings.push(account.fault(
            "a guest file does not say which groups of sometimes_closed are shut, so they are as in run 0; \
             to choose, set each share to 0 or 1",
        ));
    }
    super::simulate_roster(
        &scenario.narrowed_to(service),
        Roster::Exactly(guests),
        account,
        options,
    )
}

/// Simulates many services around the actual bookings of one: a request list, a guest file or an export.
///
/// Given a week, this and the other calls that read an export take the shift that its days and times point to, or
/// else give an error that lists the shifts. Given a [shift](Scenario::shift), they set aside the rows of the others.
pub fn simulate_book(
    scenario: &Scenario,
    bookings: &Input,
    reading: &Reading,
    options: &Options,
) -> Result<Simulation> {
    let service = read::service_for(scenario, &[bookings], reading)?;
    let mut list = read::read_bookings(service, &[bookings], reading, Purpose::Tonight)?;
    let bookings = std::mem::take(list.only_service("a simulation around a book")?);
    super::simulate_roster(
        &scenario.narrowed_to(service),
        Roster::Booked(bookings),
        list.account,
        options,
    )
}
