//! What to do about the shifts that are seldom full.

use super::shifts::shifts_in_words;
use crate::planning::advise::Advice;
use crate::planning::advise::quiet::{SELDOM, SlackHours, SpareTables};
use crate::show::page::{Card, Entry};
use crate::show::words::{all_ids, percent, spelled};

/// The JSON has them all.
const MOST_STRETCHES: usize = 5;

impl Advice {
    pub(super) fn quiet_card(&self) -> Card {
        let tables = self.quiet.tables.iter();
        let mut entries = Vec::from_iter(tables.map(|spare| self.spare_entry(spare)));
        entries.extend(self.hours_entry());
        Card::new("When the room is seldom full", entries)
    }

    fn spare_entry(&self, spare: &SpareTables) -> Entry {
        let count = spare.tables.len();
        let when = shifts_in_words(&self.scenario, &spare.shifts)
            .map_or(String::new(), |shifts| format!(" for {shifts}"));
        Entry {
            sentence: format!(
                "Leave {count} of the {} tables unlaid{when}: {}.",
                spare.out_of,
                all_ids(&spare.tables)
            ),
            detail: format!(
                "In at least {} services in {SELDOM}, the other tables are enough.",
                SELDOM - 1
            ),
        }
    }

    fn hours_entry(&self) -> Option<Entry> {
        let all = &self.quiet.hours;
        let longest = all.iter().take(MOST_STRETCHES);
        let mut sentences = Vec::from_iter(longest.map(|hours| self.slack_sentence(hours)));
        match all.len() - sentences.len() {
            0 => {}
            1 => sentences.push("One more stretch is as quiet.".to_owned()),
            more => sentences.push(format!("There are {} more such stretches.", spelled(more))),
        }
        sentences.push("These are the model's figures, and not a till's.".to_owned());
        (!all.is_empty()).then(|| Entry {
            sentence: "Weigh the hours that hardly earn against what it costs to staff them."
                .to_owned(),
            detail: sentences.join(" "),
        })
    }

    fn slack_sentence(&self, hours: &SlackHours) -> String {
        let shift = hours.shift.as_ref().filter(|_| self.scenario.is_week());
        let opening = shift.map_or("Parties".to_owned(), |shift| format!("At {shift}, parties"));
        format!(
            "{opening} seated from {} to {} bring {} a service, which is {} of its total.",
            hours.from,
            hours.to,
            self.takings_in_words(hours.earns),
            percent(hours.share)
        )
    }
}
