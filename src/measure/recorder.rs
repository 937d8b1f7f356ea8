//! The monitor that tallies records as the engine emits them.

use super::periods::Periods;
use super::tally::{Level, Parties, QUOTE_GROUPS, RATE_SCALE, Tally};
use crate::engine::{Idle, Monitor, Outcome, Record};
use crate::floor::TableIndex;
use crate::scenario::Scenario;
use crate::stats::grown_to;
use crate::time::{Millis, Span};

/// A booked party's wait beyond this is counted as a long one.
const LONG_WAIT: Millis = Millis::minutes(10);

pub(crate) struct Recorder<'s> {
    scenario: &'s Scenario,
    periods: Periods,
    has_blocks: bool,
    tally: Tally,
}

impl<'s> Recorder<'s> {
    /// The fates of the first `followed` guests of each run are kept one by one.
    pub(crate) fn new(scenario: &'s Scenario, periods: Periods, followed: usize) -> Self {
        let mut tally = Tally::default();
        tally.by_period.resize_with(periods.count, Default::default);
        tally.changes.resize_with(periods.last + 1, Default::default);
        tally.fates.resize_with(followed, Default::default);
        Self { scenario, periods, has_blocks: scenario.floor.blocks().next().is_some(), tally }
    }

    pub(crate) fn end_run(&mut self) -> &Tally {
        self.tally.runs += 1;
        &self.tally
    }

    pub(crate) fn finish(self) -> Tally {
        self.tally
    }

    #[inline(always)]
    fn raise(&mut self, level: Level, span: Span, by: i64) {
        self.tally.changes[self.periods.index(span.start)][level as usize].note(span.start, by);
        self.tally.changes[self.periods.index(span.end)][level as usize].note(span.end, -by);
    }

    /// Blocked time is left out of use as well as of capacity, so that no share passes 100%.
    #[cold]
    fn lower_in_blocks(&mut self, level: Level, table: TableIndex, span: Span, by: i64) {
        for overrun in self.scenario.floor.table(table).blocked.iter().filter_map(|block| block.common(span)) {
            self.raise(level, overrun, -by);
        }
    }

    #[cold]
    fn leave_out_blocked_time(&mut self, record: &Record) {
        let (floor, mut unplaced) = (&self.scenario.floor, record.party.size);
        for &table in floor.members(record.setup) {
            let guests = unplaced.min(floor.table(table).seats);
            unplaced -= guests;
            self.lower_in_blocks(Level::Tables, table, record.stay(), 1);
            self.lower_in_blocks(Level::Guests, table, record.stay(), guests.into());
        }
    }

    #[inline(always)]
    fn count_seated(&mut self, record: &Record, spend: u64) {
        let stay = record.stay();
        self.raise(Level::Guests, stay, record.party.size.into());
        self.raise(Level::Tables, stay, record.setup.count().into());
        if spend > 0 {
            let spending = Span::needed(stay.start, stay.end - stay.start);
            let rate = spend as i64 as f64 * RATE_SCALE / (spending.end - spending.start).0 as f64;
            self.raise(Level::SpendRate, spending, (rate + 0.5) as i64);
        }
        if self.has_blocks {
            self.leave_out_blocked_time(record);
        }
    }
}

impl Monitor for Recorder<'_> {
    #[inline(always)]
    fn record(&mut self, record: &Record) {
        self.tally.outcomes[record.outcome as usize] += 1;
        if !record.outcome.arrived() {
            return;
        }
        let (size, wait, seated) = (record.party.size, record.wait(), record.outcome == Outcome::Seated);
        let spend = self.scenario.profile(size).map_or(0, |profile| profile.spend);
        let count = |parties: &mut Parties| {
            if seated {
                parties.seated += 1;
                parties.covers += u64::from(size);
                parties.spend += u128::from(spend);
                parties.wait += u128::from(wait.0 as u64);
                parties.waits.count(wait);
            } else {
                parties.lost += 1;
            }
        };
        count(grown_to(&mut self.tally.by_size, usize::from(size) * 2 + usize::from(record.booked_for.is_some())));
        count(&mut self.tally.by_period[self.periods.index(record.waited.start).min(self.periods.count - 1)]);
        self.raise(Level::Waiting, record.waited, 1);
        if seated {
            self.count_seated(record, spend);
        }
        if record.booked_for.is_none() {
            if record.outcome != Outcome::NoTable {
                let column = grown_to(&mut self.tally.quotes, self.periods.quote_column(record.arrived));
                column[usize::from((size - 1) / 2).min(QUOTE_GROUPS.len() - 1)].count(wait, seated);
            }
        } else if let Some(fate) = self.tally.fates.get_mut(record.guest as usize) {
            fate.arrived += 1;
            fate.waited += u64::from(wait > Millis::ZERO || !seated);
            fate.waited_long += u64::from(wait > LONG_WAIT || !seated);
            fate.lost += u64::from(!seated);
            fate.wait += u128::from(wait.0 as u64);
        }
    }

    fn idle(&mut self, idle: Idle) {
        self.raise(Level::Held, idle.span, 1);
        self.lower_in_blocks(Level::Held, idle.table, idle.span, 1);
    }
}
