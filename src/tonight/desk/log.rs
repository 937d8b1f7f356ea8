//! The record of a service, which `review` and `fit` read as an export. It has no names.

use super::{Desk, source_of};
use crate::policy::PartyId;
use crate::show::csv::{self, CsvTable};
use crate::stand::{Entry, Outcome, Presence};
use crate::time::Millis;

const COLUMNS: [&str; 12] = [
    "business date",
    "party id",
    "time",
    "size",
    "source",
    "status",
    "arrived",
    "quoted wait",
    "seated",
    "queue end",
    "left",
    "tables",
];

impl Desk<'_> {
    /// As if the service were closed now. What the host has not seen is left empty.
    pub fn log_csv(&self) -> String {
        let rows = self
            .parties()
            .map(|(party, entry)| self.log_row(party, entry).to_vec());
        CsvTable::new(COLUMNS, rows).text()
    }

    fn log_row(&self, party: PartyId, entry: &Entry) -> [String; COLUMNS.len()] {
        let clock = |time: Millis| csv::cell((time < Millis::NEVER).then(|| self.clock(time)));
        let (status, gave_up, left) = match entry.presence {
            Presence::Left | Presence::Cleared => ("finished", Millis::NEVER, entry.finished),
            Presence::Seated | Presence::Paid => ("seated", Millis::NEVER, Millis::NEVER),
            Presence::Cancelled => ("cancelled", Millis::NEVER, Millis::NEVER),
            Presence::Expected if !self.is_overdue(entry) => {
                ("booked", Millis::NEVER, Millis::NEVER)
            }
            Presence::Expected | Presence::WentWithout(Outcome::NoShow) => {
                ("no-show", Millis::NEVER, Millis::NEVER)
            }
            _ => ("gave up", entry.finished, Millis::NEVER),
        };
        let date = &self.journal.date;
        let began = self.journal.opening.last().map_or(0.0, |tap| tap.minute);
        [
            date.clone(),
            // Each service of a day begins its numbers anew.
            format!(
                "{date} {} {}",
                self.clock(Millis::from_minutes(began)),
                party + 1
            )
            .replace(['-', ':'], "")
            .replace(' ', "-"),
            clock(entry.booked_for().unwrap_or(entry.arrived)),
            entry.party.size.to_string(),
            source_of(entry),
            status.to_owned(),
            clock(entry.arrived),
            csv::cell(self.quoted.get(&party)),
            clock(entry.sat),
            clock(entry.sat.min(gave_up)),
            clock(left),
            if entry.sat < Millis::NEVER {
                self.label(entry.tables)
            } else {
                String::new()
            },
        ]
    }
}
