//! The monitor that tallies records as the engine emits them.

use super::periods::Periods;
use super::run_tally::{RunTally, Totals};
use super::tally::Tally;
use crate::engine::{Cause, Idle, Monitor, Record};
use crate::floor::{Shut, TableIndex};
use crate::scenario::Service;
use crate::stand::Outcome;
use crate::stats::grown_to;

pub(crate) struct Recorder<'s> {
    service: &'s Service,
    /// Where sections have their own sheets, this has only those who were not seated.
    main: RunTally<'s>,
    /// By section. It is empty where there is but one, or only totals are wanted.
    sections: Vec<RunTally<'s>>,
    /// Whether more than totals are wanted.
    is_detailed: bool,
    runs: u64,
    shut_runs: Vec<u64>,
    held_up: [u128; Cause::ALL.len()],
}

impl<'s> Recorder<'s> {
    /// The fates of the first `followed` guests of each run are kept one by one.
    pub(crate) fn new(service: &'s Service, periods: Periods, followed: usize) -> Self {
        let run_tally = || RunTally::new(service, periods, followed);
        let is_detailed = periods.has_quotes();
        let last_section = service.floor.tables.iter().map(|table| table.section).max();
        let sections = match last_section {
            Some(last @ 1..) if is_detailed => (0..=last).map(|_| run_tally()).collect(),
            _ => Vec::new(),
        };
        Self {
            service,
            main: run_tally(),
            sections,
            is_detailed,
            runs: 0,
            shut_runs: Vec::new(),
            held_up: Default::default(),
        }
    }

    /// Notes which tables a run did not have on offer.
    pub(crate) fn count_shut(&mut self, shut: Shut) {
        if shut != Shut::NONE {
            for table in self.service.tables_shut_by(shut) {
                *grown_to(&mut self.shut_runs, table) += 1;
            }
        }
    }

    pub(crate) fn end_run(&mut self) {
        self.runs += 1;
    }

    /// The totals of all runs so far.
    pub(crate) fn totals(&self) -> Totals {
        let mut totals = Totals::default();
        for run_tally in self.sections.iter().chain([&self.main]) {
            run_tally.add_to(&mut totals);
        }
        totals
    }

    pub(crate) fn finish(self) -> Tally {
        let mut tally = self.main.finish();
        for run_tally in self.sections {
            let own = run_tally.finish();
            tally.add(&own);
            tally.sections.push(own.of_a_section());
        }
        tally.runs = self.runs;
        tally.shut_runs = self.shut_runs;
        tally.held_up = self.held_up;
        tally
    }

    /// A party at tables of two sections counts in that of its first.
    fn sheet_of(&mut self, table: TableIndex) -> &mut RunTally<'s> {
        let section = self.service.floor.table(table).section;
        let own = self.sections.get_mut(usize::from(section));
        own.unwrap_or(&mut self.main)
    }

    #[inline(never)]
    fn count_in_section(&mut self, record: Record) {
        let table = self.service.floor.first_member(record.setup);
        self.sheet_of(table).count_seated(&record);
    }
}

impl Monitor for Recorder<'_> {
    #[inline(always)]
    fn record(&mut self, record: Record) {
        if record.outcome != Outcome::Seated {
            self.main.count_unseated(&record);
        } else if self.sections.is_empty() {
            self.main.count_seated(&record);
        } else {
            self.count_in_section(record);
        }
    }

    #[inline]
    fn record_each(&mut self, records: impl Iterator<Item = Record>) {
        if !self.sections.is_empty() {
            for record in records {
                self.record(record);
            }
            return;
        }
        // With no call that takes a whole record, none has to be written out.
        for record in records {
            if record.outcome == Outcome::Seated {
                self.main.count_seated(&record);
            } else {
                self.main.count_unseated(&record);
            }
        }
    }

    fn idle(&mut self, idle: Idle) {
        self.sheet_of(idle.table).count_idle(idle);
    }

    fn wants_causes(&self) -> bool {
        self.is_detailed
    }

    fn held_up(&mut self, cause: Cause, party_millis: u128) {
        self.held_up[cause as usize] += party_millis;
    }
}
