//! A book whose service has begun: who has gone, and who is at a table and cannot be moved.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::guests::{Listed, OVERDUE, Place};
use crate::history::{Account, Reason, Stage};
use crate::scenario::Scenario;
use crate::time::Millis;

pub(super) struct Underway<'a> {
    pub(super) scenario: &'a Scenario,
    pub(super) now: Option<Millis>,
    /// As far as the file's statuses tell them.
    pub(super) stages: &'a BTreeMap<Place, Stage>,
    pub(super) account: &'a mut Account,
}

impl Underway<'_> {
    /// Sets aside those who have gone, and returns the lines of those who must stay where they are.
    pub(super) fn settle(&mut self, rows: &mut Vec<Listed>) -> BTreeSet<usize> {
        let mut gone: BTreeSet<usize> = rows
            .iter()
            .filter(|row| self.has_gone(row))
            .map(|row| row.line)
            .collect();
        let mut begun: Vec<&Listed> = rows
            .iter()
            .filter(|row| self.has_begun(row) && !gone.contains(&row.line))
            .collect();
        begun.sort_by_key(|row| Reverse((self.is_seated(row), row.time)));
        let mut staying: Vec<&Listed> = Vec::new();
        for row in begun {
            match staying.iter().find(|other| self.share_a_table(row, other)) {
                None => staying.push(row),
                Some(later) if later.time > row.time => {
                    self.account.warn(
                        row.place(),
                        format!(
                            "line {} has its table now, so this party is taken to have left",
                            later.line
                        ),
                    );
                    gone.insert(row.line);
                }
                // Its table is still in use, so it has not sat down yet, and may be given another.
                Some(_) => {}
            }
        }
        let staying = staying.iter().map(|row| row.line).collect();
        for row in rows.extract_if(.., |row| gone.contains(&row.line)) {
            self.account.put_aside(row.place(), Reason::Gone);
        }
        for row in rows {
            self.allow_for_lingering(row);
        }
        staying
    }

    fn is_seated(&self, row: &Listed) -> bool {
        self.stages.get(&row.place()) == Some(&Stage::Seated)
    }

    fn has_begun(&self, row: &Listed) -> bool {
        !row.given.tables.is_empty() && (self.is_seated(row) || Some(row.time) <= self.now)
    }

    fn has_gone(&self, row: &Listed) -> bool {
        let Some(now) = self.now.filter(|&now| row.time <= now) else {
            return false;
        };
        match self.stages.get(&row.place()) {
            Some(Stage::Finished) => true,
            Some(Stage::Seated | Stage::Waiting | Stage::Arrived) => false,
            Some(Stage::Expected) | None => row.time + row.planned_use(self.scenario) <= now,
        }
    }

    /// Many parties may name one shared table.
    fn share_a_table(&self, row: &Listed, other: &Listed) -> bool {
        let is_whole = |table| !self.scenario.floor.table(table).is_seat();
        let mut tables = row.given.tables.iter();
        tables.any(|table| is_whole(*table) && other.given.tables.contains(table))
    }

    fn allow_for_lingering(&mut self, row: &mut Listed) {
        let Some(now) = self.now.filter(|_| self.is_seated(row)) else {
            return;
        };
        if row.time + row.planned_stay(self.scenario) <= now {
            row.given.planned_stay = Some(now + OVERDUE - row.time);
            row.given.stay = row.given.planned_stay;
            self.account.warn(row.place(), format!("this party is still seated after its planned stay, and is taken to leave in {OVERDUE} minutes"));
        }
    }
}
