//! The monitor that tallies records as the engine emits them.
//!
//! Each party touches only the cells of its own size and source. Whatever follows from the size, such as covers,
//! spend and seats in use, is worked out once at the end.

use super::periods::Periods;
use super::tally::{Change, Level, Parties, RATE_SCALE, Tally};
use crate::engine::{Idle, Monitor, Outcome, Record};
use crate::floor::{Setup, TableIndex};
use crate::scenario::Scenario;
use crate::stats::{Histogram, grown_to};
use crate::time::{Millis, Span};

/// A booked party's wait beyond this is counted as a long one.
const LONG_WAIT: Millis = Millis::minutes(10);

/// How often something happened, and the sum of the instants.
#[derive(Clone, Copy, Default)]
struct Instants {
    count: u64,
    sum: u128,
}

impl Instants {
    #[inline(always)]
    fn note(&mut self, at: Millis) {
        self.count += 1;
        self.sum += u128::from(at.0 as u64);
    }

    /// As a level's change, where each makes it rise by `rise`.
    fn times(self, rise: i128) -> Change {
        Change {
            rise: rise * i128::from(self.count),
            moment: rise * self.sum as i128,
        }
    }
}

/// What the parties of one size and source did in one period.
#[derive(Clone, Default)]
struct Cell {
    began_waiting: Instants,
    sat: Instants,
    left: Instants,
    went_away: Instants,
    /// The rest is of those who began waiting in this period and were seated.
    wait: u128,
    waits: Histogram,
}

#[derive(Default)]
struct Group {
    spend: u64,
    /// By period; empty until the first such party.
    cells: Vec<Cell>,
}

pub(crate) struct Recorder<'s> {
    scenario: &'s Scenario,
    periods: Periods,
    /// Whether a seated party needs more than its cells.
    has_blocks_or_fates: bool,
    /// Indexed like [`Tally::by_size`].
    groups: Vec<Group>,
    tally: Tally,
}

impl<'s> Recorder<'s> {
    /// The fates of the first `followed` guests of each run are kept one by one.
    pub(crate) fn new(scenario: &'s Scenario, periods: Periods, followed: usize) -> Self {
        let mut tally = Tally::default();
        tally.by_period.resize_with(periods.count, Default::default);
        tally
            .changes
            .resize_with(periods.last + 1, Default::default);
        tally.fates.resize_with(followed, Default::default);
        let has_blocks_or_fates = followed > 0 || !scenario.floor.blocks().is_empty();
        Self {
            scenario,
            periods,
            has_blocks_or_fates,
            groups: Vec::new(),
            tally,
        }
    }

    pub(crate) fn end_run(&mut self) {
        self.tally.runs += 1;
    }

    /// Seated, lost, covers, spend and wait so far. The change over one run is that run's score.
    pub(crate) fn totals(&self) -> [u128; 5] {
        let mut totals = [0; 5];
        for (position, group) in self.groups.iter().enumerate() {
            for Cell {
                sat,
                went_away,
                wait,
                ..
            } in &group.cells
            {
                let seated = u128::from(sat.count);
                let own = [
                    seated,
                    went_away.count.into(),
                    seated * (position / 2) as u128,
                    seated * u128::from(group.spend),
                    *wait,
                ];
                totals
                    .iter_mut()
                    .zip(own)
                    .for_each(|(total, own)| *total += own);
            }
        }
        totals
    }

    pub(crate) fn finish(self) -> Tally {
        let Self {
            periods,
            groups,
            mut tally,
            ..
        } = self;
        for (position, group) in groups.into_iter().enumerate() {
            let (size, is_walk_in) = (position / 2, position % 2 == 0);
            for (period, cell) in group.cells.into_iter().enumerate() {
                let changes = &mut tally.changes[period];
                for (level, each) in [(Level::Guests, size as i128), (Level::Tables, 1)] {
                    changes[level as usize].add(cell.sat.times(each));
                    changes[level as usize].add(cell.left.times(-each));
                }
                for change in [
                    cell.began_waiting.times(1),
                    cell.sat.times(-1),
                    cell.went_away.times(-1),
                ] {
                    changes[Level::Waiting as usize].add(change);
                }
                if cell.began_waiting.count == 0 {
                    continue;
                }
                if is_walk_in && periods.has_quotes() {
                    tally
                        .quote(periods.quote_column(periods.span(period).start), size)
                        .count_seated(&cell.waits);
                }
                let seated = cell.waits.total();
                let (lost, covers, spend) = (
                    cell.began_waiting.count - seated,
                    seated * size as u64,
                    u128::from(seated) * u128::from(group.spend),
                );
                let parties = Parties {
                    seated,
                    lost,
                    covers,
                    spend,
                    wait: cell.wait,
                    waits: cell.waits,
                };
                tally.outcomes[Outcome::Seated as usize] += seated;
                tally.by_period[period.min(periods.count - 1)].add(&parties);
                grown_to(&mut tally.by_size, position).add(&parties);
            }
        }
        tally
    }

    /// The position of a party's group, which is made ready first.
    #[inline(always)]
    fn group_of(&mut self, record: &Record) -> usize {
        let position =
            usize::from(record.party.size) * 2 + usize::from(record.booked_for.is_some());
        if self
            .groups
            .get(position)
            .is_none_or(|group| group.cells.is_empty())
        {
            self.open_group(position);
        }
        position
    }

    #[cold]
    fn open_group(&mut self, position: usize) {
        let spend = self
            .scenario
            .profile((position / 2) as u16)
            .map_or(0, |profile| profile.spend);
        *grown_to(&mut self.groups, position) = Group {
            spend,
            cells: vec![Cell::default(); self.periods.last + 1],
        };
    }

    fn raise(&mut self, level: Level, span: Span, by: i64) {
        self.raise_between(
            level,
            span,
            [span.start, span.end].map(|time| self.periods.index(time)),
            by,
        );
    }

    #[inline(always)]
    fn raise_between(&mut self, level: Level, span: Span, [first, last]: [usize; 2], by: i64) {
        self.tally.changes[first][level as usize].note(span.start, by);
        self.tally.changes[last][level as usize].note(span.end, -by);
    }

    #[inline(always)]
    fn count_seated(&mut self, record: &Record) {
        let (stay, position) = (record.stay(), self.group_of(record));
        let (began, sat, left) = (
            self.periods.index(record.waited.start),
            self.periods.index(stay.start),
            self.periods.index(stay.end),
        );
        let Group { spend, cells } = &mut self.groups[position];
        let (spend, cells) = (*spend, &mut cells[..]);
        let cell = &mut cells[began];
        cell.began_waiting.note(record.waited.start);
        cell.wait += u128::from(record.wait().0 as u64);
        cell.waits.count(record.wait());
        cells[sat].sat.note(stay.start);
        cells[left].left.note(stay.end);
        if record.setup.count() > 1 {
            self.raise_between(
                Level::Tables,
                stay,
                [sat, left],
                i64::from(record.setup.count()) - 1,
            );
        }
        if spend > 0 {
            let spending = Span::needed(stay.start, stay.end - stay.start);
            let rate = spend as i64 as f64 * RATE_SCALE / (spending.end - spending.start).0 as f64;
            self.raise_between(Level::SpendRate, spending, [sat, left], (rate + 0.5) as i64);
        }
        if self.has_blocks_or_fates {
            self.leave_out_blocked_time(record.party.size, record.setup, stay);
            self.follow(record.guest, record.wait(), record.outcome);
        }
    }

    #[inline(always)]
    fn count_unseated(&mut self, record: &Record) {
        self.tally.outcomes[record.outcome as usize] += 1;
        if record.outcome.arrived() {
            let position = self.group_of(record);
            let [began, ended] =
                [record.waited.start, record.waited.end].map(|time| self.periods.index(time));
            let cells = &mut self.groups[position].cells;
            cells[began].began_waiting.note(record.waited.start);
            cells[ended].went_away.note(record.waited.end);
            if record.outcome != Outcome::NoTable
                && record.booked_for.is_none()
                && self.periods.has_quotes()
            {
                self.tally
                    .quote(
                        self.periods.quote_column(record.waited.start),
                        record.party.size.into(),
                    )
                    .count_leaver(record.wait());
            }
            self.follow(record.guest, record.wait(), record.outcome);
        }
    }

    #[inline]
    fn follow(&mut self, guest: u32, wait: Millis, outcome: Outcome) {
        let is_lost = outcome != Outcome::Seated;
        if let Some(fate) = self.tally.fates.get_mut(guest as usize) {
            fate.arrived += 1;
            fate.waited += u64::from(wait > Millis::ZERO || is_lost);
            fate.waited_long += u64::from(wait > LONG_WAIT || is_lost);
            fate.lost += u64::from(is_lost);
            fate.wait += u128::from(wait.0 as u64);
        }
    }

    /// Blocked time is left out of use as well as of capacity, so that no share passes 100%.
    #[inline(never)]
    fn leave_out_blocked_time(&mut self, mut unplaced: u16, setup: Setup, stay: Span) {
        let floor = &self.scenario.floor;
        for &table in floor.members(setup) {
            let guests = unplaced.min(floor.table(table).seats);
            unplaced -= guests;
            self.lower_in_blocks(Level::Tables, table, stay, 1);
            self.lower_in_blocks(Level::Guests, table, stay, guests.into());
        }
    }

    fn lower_in_blocks(&mut self, level: Level, table: TableIndex, span: Span, by: i64) {
        for overrun in self
            .scenario
            .floor
            .table(table)
            .blocked
            .iter()
            .filter_map(|block| block.common(span))
        {
            self.raise(level, overrun, -by);
        }
    }
}

impl Monitor for Recorder<'_> {
    #[inline(always)]
    fn record(&mut self, record: Record) {
        if record.outcome == Outcome::Seated {
            self.count_seated(&record)
        } else {
            self.count_unseated(&record)
        }
    }

    fn idle(&mut self, idle: Idle) {
        self.raise(Level::Held, idle.span, 1);
        self.lower_in_blocks(Level::Held, idle.table, idle.span, 1);
    }
}
