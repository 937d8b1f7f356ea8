//! What of today's floor is lost in a mix. Each warning speaks of the mix as it is `called`, such as `the best mix`.

use super::layout::MixFloors;
use crate::error::{Diagnostic, Remedy, Setting, quote};
use crate::floor::{Classes, Party};
use crate::scenario::{Scenario, Service};

pub(super) fn losses(
    layout: &MixFloors<'_>,
    today: &Scenario,
    mix: &Scenario,
    called: &str,
) -> Vec<Diagnostic> {
    let mut losses = layout.warnings_for(mix, called);
    losses.extend(reopened_seats(today, mix, called));
    losses.extend(left_standing(mix, called, |size| can_sit(today, size)));
    losses
}

fn can_sit(scenario: &Scenario, size: u16) -> bool {
    let party = Party::of(size);
    scenario
        .services()
        .iter()
        .any(|service| Classes::default().can_seat(&service.floor, party))
}

/// A mix may win by having no table at all for some sizes that `should_sit`.
pub(super) fn left_standing(
    winner: &Scenario,
    called: &str,
    should_sit: impl Fn(u16) -> bool,
) -> Option<Diagnostic> {
    let rows = winner.services().iter().flat_map(Service::party_rows);
    let sizes = rows.flat_map(|row| row.sizes);
    let smallest = sizes
        .filter(|&size| !can_sit(winner, size) && should_sit(size))
        .min()?;
    let fault = Diagnostic::new(format!("{called} can never seat a party of {smallest}"));
    Some(
        fault
            .remedy(Remedy::new("let tables join", Setting::Join))
            .remedy(Remedy::new("or offer a larger size", Setting::Sizes)),
    )
}

/// Tables seldom fill a section exactly, so a mix may owe some of its gain to seats that have left a closed one.
fn reopened_seats(today: &Scenario, winner: &Scenario, called: &str) -> Option<Diagnostic> {
    let closed_seats = |service: &Service| -> u32 {
        let closed = service.floor.pieces().filter(|piece| piece.first.is_closed);
        closed.map(|piece| u32::from(piece.seats)).sum()
    };
    let mut services = today.services().iter().zip(winner.services());
    let (before, after) =
        services.find(|(before, after)| closed_seats(after) < closed_seats(before))?;
    Some(Diagnostic::new(format!(
        "the shift {} closes {} of {called}'s seats and {} of today's, \
         so some of the gain may come from having more seats open",
        quote(&before.shift.as_ref()?.name),
        closed_seats(after),
        closed_seats(before)
    )))
}
