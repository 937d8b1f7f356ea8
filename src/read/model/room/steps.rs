//! The steps by which a host would have come to the room that a file shows.

use super::{PartyNow, Standing};
use crate::policy::PartyId;
use crate::scenario::Service;
use crate::stand::{BEFOREHAND, OVERDUE, Stand, Step};
use crate::time::Millis;

/// No two of the `parties` are at one table. Their positions are their ids.
pub(super) fn stand_of(parties: &[PartyNow], service: &Service, now: Millis) -> Stand {
    let booked = parties.iter().filter(|party| party.is_booked_to_sit());
    let mut stand = Stand::for_starts(service, booked.map(|party| party.row.time));
    let mut steps = Vec::new();
    for (party, id) in parties.iter().zip(0..) {
        steps.extend(steps_of(party, id, &mut stand));
    }
    steps.sort_by_key(|&(time, _)| time.min(now));
    for (time, step) in steps {
        stand.take(time.min(now), step);
    }
    stand.take(now, Step::Wait);
    stand
}

impl PartyNow {
    fn is_booked_to_sit(&self) -> bool {
        self.standing == Standing::Expected
            || (self.standing == Standing::Waiting && self.row.is_booked())
    }
}

fn steps_of(party: &PartyNow, id: PartyId, stand: &mut Stand) -> Vec<(Millis, Step)> {
    let (row, service) = (&party.row, stand.service());
    match party.standing {
        Standing::Expected => vec![(BEFOREHAND, row.booking(id, service))],
        Standing::Waiting if row.is_booked() => {
            vec![
                (BEFOREHAND, row.booking(id, service)),
                (row.time, Step::Arrive(id)),
            ]
        }
        Standing::Waiting => vec![(row.time, stand.walking_in(id, row.party))],
        // Once a party has sat, it no longer matters whether it had booked.
        _ => {
            let sat = party.left().map_or(row.time, |left| left.min(row.time));
            // The host knows when the tables of one that has left will be ready.
            let length = party.left().map_or(row.planned_use(service), |left| {
                left + service.timing.reset - sat
            });
            let mut steps = vec![(sat, Step::WalkIn(id, row.party, length))];
            steps.push((sat, Step::Seat(id, stand.setup_of(&row.given.tables))));
            if let Standing::Leaving(leaves) = party.standing {
                steps.push(((leaves - OVERDUE).max(sat), Step::Pay(id)));
            }
            steps.extend(party.left().map(|left| (left, Step::Leave(id))));
            steps
        }
    }
}
