//! Tables for the seated parties that name none, where the room must be known in full.

use std::cmp::Reverse;

use super::{PartyNow, Reader, Standing};
use crate::error::{Diagnostics, Result};
use crate::floor::{Classes, TableSet};
use crate::read::model::account::Reason;
use crate::time::Millis;

impl Reader<'_> {
    /// Those who are known to be here go first, and then the latest. Any slip is now a fault.
    pub(super) fn settle(
        &mut self,
        parties: &mut Vec<PartyNow>,
        free: &mut TableSet,
    ) -> Result<()> {
        let mut slips = Diagnostics::new(&self.account.name());
        for slip in self.slips.drain(..) {
            slips.push(slip);
        }
        slips.finish()?;

        let mut unnamed = Vec::from_iter(parties.iter_mut());
        unnamed.retain(|party| party.standing.is_at_a_table() && party.row.given.tables.is_empty());
        unnamed.sort_by_key(|party| {
            (
                party.standing == Standing::AsPlanned,
                Reverse(party.row.time),
            )
        });
        let floor = &self.service.floor;
        let mut classes = Classes::default();
        let mut faults = Diagnostics::new(&self.account.name());
        for PartyNow { row, standing, .. } in unnamed {
            let place = row.place();
            let class = classes.id(floor, &row.party, false);
            let problem = "this seated party names no table, and none that suits it is free";
            if let Some(setup) = classes[class].find(floor, free) {
                let label = floor.label(setup);
                self.account.warn(
                    place,
                    format!("this seated party names no table, so it is taken to be at {label}"),
                );
                free.set_all(floor, setup, false);
                row.given.tables = floor.members(setup).to_vec();
            } else if *standing == Standing::AsPlanned {
                *standing = Standing::Waiting;
                row.time = row.time.max(Millis::ZERO);
            } else if self.date.is_some() {
                self.account.warn(
                    place,
                    format!("{problem}, so this one is taken to have left"),
                );
                self.account.put_aside(place, Reason::Gone);
                *standing = Standing::Gone(None);
            } else {
                faults.push(self.account.fault_at(
                    place,
                    format!("{problem}; take out the party that has left"),
                ));
            }
        }
        parties.retain(|party| party.standing != Standing::Gone(None));
        faults.finish()
    }
}
