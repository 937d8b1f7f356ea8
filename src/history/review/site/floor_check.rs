//! Whether a scenario is of the room that the files tell of.

use std::collections::BTreeSet;

use super::{Site, TableKind};
use crate::error::{Diagnostic, Result, quote};
use crate::read::Account;

impl Site {
    /// It is an error if the scenario lacks the tables or the hours of most parties, and a warning if most of its own
    /// tables stay empty.
    pub(in crate::history::review) fn check_floor(
        &self,
        account: &Account,
    ) -> Result<Option<Diagnostic>> {
        let tables = &self.room.tables;
        let strangers = Vec::from_iter(self.parties.iter().filter(|party| {
            let own = self.room.tables_of(party);
            !own.is_empty()
                && own
                    .iter()
                    .all(|&table| tables[table].kind == TableKind::Stray)
        }));
        if 2 * strangers.len() > self.parties.len() {
            let id = quote(&tables[self.room.tables_of(strangers[0])[0]].id);
            let problem = format!(
                "most of its parties sit at tables that the scenario lacks, such as {id}; \
                 give the scenario's tables these ids, or leave the scenario out"
            );
            return Err(account.fault(problem).into());
        }
        let in_shifts: usize = self
            .services
            .past
            .iter()
            .map(|service| service.parties.len())
            .sum();
        if 2 * in_shifts < self.parties.len() {
            let problem = "most of its parties come outside the scenario's hours; give the scenario all your shifts, or leave it out";
            return Err(account.fault(problem).into());
        }
        let used = BTreeSet::from_iter(
            self.parties
                .iter()
                .flat_map(|party| self.room.tables_of(party)),
        );
        let own = self.room.sections().concat();
        let unused = own.iter().filter(|table| !used.contains(table)).count();
        Ok((self.room.names_tables && 2 * unused > own.len()).then(|| {
            Diagnostic::new(format!(
                "{unused} of the scenario's {} tables never have a party in these files, and count as open and empty",
                own.len()
            ))
        }))
    }
}
