//! Parties that wait for as long as it takes, only to learn when their turn comes.

use crate::engine::{Idle, Monitor, Record, Room};
use crate::error::Result;
use crate::floor::Party;
use crate::guests::{Conduct, Guest, Source};
use crate::policy::PartyId;
use crate::stand::{Outcome, Presence, Stand};
use crate::time::Millis;

#[derive(Clone, Copy)]
pub(super) enum Asker {
    /// So many guests, who walk in now.
    Newcomer(u16),
    Waiting(PartyId),
}

struct Askers(Vec<PartyId>);

impl Monitor for Askers {
    fn record(&mut self, _: Record) {}

    fn idle(&mut self, _: Idle) {}

    fn is_only_asking(&self, party: PartyId) -> bool {
        self.0.contains(&party)
    }
}

/// When each would be seated, or [`Millis::NEVER`]. Play in the `room` has just begun.
pub(super) fn turns_of(
    askers: impl Iterator<Item = Asker>,
    mut room: Room<'_>,
) -> Result<Vec<Millis>> {
    let mut watch = Askers(Vec::new());
    for asker in askers {
        let party = match asker {
            Asker::Newcomer(size) => {
                room.add_to_the_list(newcomer(size, room.stand().time()), &mut watch)?
            }
            Asker::Waiting(party) => party,
        };
        room.make_patient(party);
        watch.0.push(party);
    }
    let parties = watch.0.clone();
    let anyone_asks = |stand: &Stand, _| {
        parties
            .iter()
            .any(|&party| stand.entry(party).presence.is_to_sit())
    };
    room.run_while(anyone_asks, &mut watch)?;
    let turn_of = |&party: &PartyId| match room.stand().entry(party) {
        entry if entry.presence == Presence::WentWithout(Outcome::Declined) => entry.finished,
        _ => Millis::NEVER,
    };
    Ok(parties.iter().map(turn_of).collect())
}

fn newcomer(size: u16, time: Millis) -> Guest {
    Guest {
        time,
        party: Party::of(size),
        source: Source::WalkIn,
        order: 0,
        conduct: Conduct::patient(Millis::ZERO),
    }
}
