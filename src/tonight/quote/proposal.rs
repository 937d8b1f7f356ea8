//! Tables that a waiting party could be given now.

use crate::error::{Error, Result, Setting};
use crate::floor::{Setup, TableIndex};
use crate::policy::PartyId;
use crate::read::{RoomFile, free_among};
use crate::stand::Step;

#[derive(Clone, Copy, Debug)]
pub(super) struct Proposal {
    pub(super) party: PartyId,
    pub(super) setup: Setup,
}

impl Proposal {
    /// The party on `line` at some tables, which must be free.
    pub(super) fn of(room: &mut RoomFile, line: usize, named: &[TableIndex]) -> Result<Self> {
        let fault = |problem: String| Error::in_setting(Setting::Try, problem);
        let stand = &room.stand;
        let mut parties = room.rows.iter().zip(0..);
        let Some((row, party)) = parties
            .find(|&(row, party)| row.line == line && stand.entry(party).presence.is_at_the_door())
        else {
            return Err(fault(format!(
                "line {line} has no party that is waiting; mark a booked one as arrived"
            )));
        };
        let floor = stand.floor();
        let label = floor.names(named).join("+");
        let free = stand.free_tables();
        let tables = free_among(floor, &free, named, row.party.size)
            .filter(|tables| floor.first_closed(tables).is_none());
        let tables = tables.ok_or_else(|| fault(format!("{label} is not free now")))?;
        let seats = floor.seats_at(&tables);
        if seats < row.party.size.into() {
            let warning = format!(
                "{label} has only {seats} seats for this party of {}",
                row.party.size
            );
            room.account.warn(row.place(), warning);
        }
        Ok(Self {
            party,
            setup: room.stand.setup_of(&tables),
        })
    }

    pub(super) fn taken_up(self) -> Step {
        Step::Seat(self.party, self.setup)
    }

    /// The party may have any tables but those.
    pub(super) fn passed_over(self) -> Step {
        Step::Bar(self.party, self.setup)
    }
}
