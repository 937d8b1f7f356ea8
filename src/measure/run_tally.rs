//! Records counted into cells, by size, source and period.
//!
//! Each party touches only the cells of its own size and source. Whatever follows from the size, such as covers,
//! spend and seats in use, is worked out once at the end.

use super::cohort::Cohort;
use super::level::{ByLevel, Change, Level, RATE_SCALE};
use super::periods::Periods;
use super::shares::TableShares;
use super::tally::{Fate, Parties, Tally};
use crate::engine::{Idle, Record};
use crate::floor::{Setup, TableIndex};
use crate::guests::SourceKind;
use crate::scenario::Service;
use crate::stand::Outcome;
use crate::stats::{Histogram, grown_to};
use crate::time::{Millis, Span};

/// A booked party's wait beyond this is counted as a long one.
const LONG_WAIT: Millis = Millis::minutes(10);

/// The few sums on which single services are compared.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub(crate) seated: u128,
    pub(crate) lost: u128,
    pub(crate) declined: u128,
    pub(crate) covers: u128,
    /// In thousandths.
    pub(crate) spend: u128,
    /// Of the seated, in milliseconds.
    pub(crate) wait: u128,
}

impl Totals {
    /// What has been added since the totals were `earlier`.
    pub(crate) fn since(self, earlier: Self) -> Self {
        Self {
            seated: self.seated - earlier.seated,
            lost: self.lost - earlier.lost,
            declined: self.declined - earlier.declined,
            covers: self.covers - earlier.covers,
            spend: self.spend - earlier.spend,
            wait: self.wait - earlier.wait,
        }
    }
}

/// How often something happened, and the sum of the instants.
#[derive(Clone, Copy, Default)]
struct Instants {
    count: u64,
    sum: u128,
}

impl Instants {
    #[inline]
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
    /// Requests for a time in this period that the book had no room for.
    declined: u64,
    /// The rest is of those who began waiting in this period and were seated. Long waits are counted only of the booked.
    long_waits: u64,
    wait: u128,
    waits: Histogram,
}

impl Cell {
    /// Adds how its parties, each of `size` guests at one table, made the levels rise and fall.
    fn add_changes(&self, size: u16, changes: &mut ByLevel<Change>) {
        let guests = i128::from(size);
        changes[Level::Guests].add(self.sat.times(guests));
        changes[Level::Guests].add(self.left.times(-guests));
        changes[Level::Tables].add(self.sat.times(1));
        changes[Level::Tables].add(self.left.times(-1));
        changes[Level::Waiting].add(self.began_waiting.times(1));
        changes[Level::Waiting].add(self.sat.times(-1));
        changes[Level::Waiting].add(self.went_away.times(-1));
    }

    /// Its part of the sum of all waits: the ends that fall in its period, less the beginnings.
    fn waiting(&self) -> i128 {
        (self.sat.sum + self.went_away.sum) as i128 - self.began_waiting.sum as i128
    }

    /// Those who began waiting or were declined in this period. Each party would spend `spend`.
    fn into_parties(self, cohort: Cohort, spend: u64) -> Parties {
        let seated = self.waits.total();
        let lost = self.began_waiting.count - seated;
        let is_booked = cohort.source() == SourceKind::Booked;
        Parties {
            seated,
            lost,
            declined: self.declined,
            booked: if is_booked { seated + lost } else { 0 },
            booked_late: if is_booked { self.long_waits + lost } else { 0 },
            covers: seated * u64::from(cohort.size()),
            lost_spend: u128::from(lost + self.declined) * u128::from(spend),
            spend: u128::from(seated) * u128::from(spend),
            wait: self.wait,
            waits: self.waits,
        }
    }
}

/// What the parties of one size and source did.
#[derive(Default)]
struct CohortCells {
    /// Of one party, in thousandths.
    spend: u64,
    /// By period; empty until the first such party.
    cells: Vec<Cell>,
}

/// The periods in which a span starts and ends.
#[derive(Clone, Copy)]
struct Ends {
    first: usize,
    last: usize,
}

impl Ends {
    #[inline]
    fn of(span: Span, periods: &Periods) -> Self {
        Self {
            first: periods.index(span.start),
            last: periods.index(span.end),
        }
    }
}

pub(super) struct RunTally<'s> {
    service: &'s Service,
    periods: Periods,
    /// Whether a seated party needs more than its cells.
    has_extras: bool,
    shares: TableShares<'s>,
    /// At the position of each [`Cohort`].
    cohorts: Vec<CohortCells>,
    tally: Tally,
}

impl<'s> RunTally<'s> {
    /// The fates of the first `followed` guests of each run are kept one by one.
    pub(super) fn new(service: &'s Service, periods: Periods, followed: usize) -> Self {
        let tally = Tally {
            by_period: vec![Parties::default(); periods.count],
            changes: vec![ByLevel::default(); periods.last + 1],
            fates: vec![Fate::default(); followed],
            ..Tally::default()
        };
        let has_crew = service.kitchen.is_some() || service.servers.is_some();
        let floor = &service.floor;
        let is_plain_floor = floor.blocks().is_empty() && floor.shared.is_empty();
        let has_extras = followed > 0 || has_crew || !is_plain_floor;
        Self {
            service,
            periods,
            has_extras,
            shares: TableShares::new(floor),
            cohorts: Vec::new(),
            tally,
        }
    }

    /// Adds all its runs so far.
    pub(super) fn add_to(&self, totals: &mut Totals) {
        for (cohort, CohortCells { spend, cells }) in Cohort::all().zip(&self.cohorts) {
            for cell in cells {
                let seated = u128::from(cell.sat.count);
                totals.seated += seated;
                totals.lost += u128::from(cell.went_away.count);
                totals.declined += u128::from(cell.declined);
                totals.covers += seated * u128::from(cohort.size());
                totals.spend += seated * u128::from(*spend);
                totals.wait += cell.wait;
            }
        }
    }

    pub(super) fn finish(mut self) -> Tally {
        let cohorts = std::mem::take(&mut self.cohorts);
        for (cohort, CohortCells { spend, cells }) in Cohort::all().zip(cohorts) {
            for (period, cell) in cells.into_iter().enumerate() {
                self.tally.waiting += cell.waiting();
                cell.add_changes(cohort.size(), &mut self.tally.changes[period]);
                if cell.began_waiting.count + cell.declined > 0 {
                    self.add_parties(cohort, period, &cell.into_parties(cohort, spend));
                }
            }
        }
        self.tally
    }

    /// Tallies the parties of a cohort who began waiting in `period`.
    fn add_parties(&mut self, cohort: Cohort, period: usize, parties: &Parties) {
        let Self { periods, tally, .. } = self;
        if cohort.source() == SourceKind::WalkIn && periods.has_quotes() {
            let column = periods.quote_column(periods.start(period));
            let waits = tally.quote(column, cohort.size());
            waits.count_seated(&parties.waits);
        }
        tally.outcomes[Outcome::Seated as usize] += parties.seated;
        tally.by_period[period.min(periods.count - 1)].add(parties);
        grown_to(&mut tally.by_cohort, cohort.position()).add(parties);
    }

    /// A party's cohort, whose cells are made first if need be.
    #[inline]
    fn cohort_of(&mut self, record: &Record) -> Cohort {
        let source = match record.booked_for {
            None => SourceKind::WalkIn,
            Some(_) => SourceKind::Booked,
        };
        let cohort = Cohort::new(record.party.size, source);
        let known = self.cohorts.get(cohort.position());
        if known.is_none_or(|known| known.cells.is_empty()) {
            self.make_cells(cohort);
        }
        cohort
    }

    #[cold]
    fn make_cells(&mut self, cohort: Cohort) {
        let profile = self
            .service
            .profile(self.service.nearest_size(cohort.size()));
        *grown_to(&mut self.cohorts, cohort.position()) = CohortCells {
            spend: profile.map_or(0, |profile| profile.spend),
            cells: vec![Cell::default(); self.periods.last + 1],
        };
    }

    /// Makes a level higher by `by` during `span`.
    fn raise(&mut self, level: Level, span: Span, by: i64) {
        self.raise_between(level, span, Ends::of(span, &self.periods), by);
    }

    /// The same, where the span's periods are known already.
    #[inline]
    fn raise_between(&mut self, level: Level, span: Span, ends: Ends, by: i64) {
        self.tally.changes[ends.first][level].note(span.start, by);
        self.tally.changes[ends.last][level].note(span.end, -by);
    }

    #[inline(always)]
    pub(super) fn count_seated(&mut self, record: &Record) {
        let stay = record.stay();
        let cohort = self.cohort_of(record);
        let began = self.periods.index(record.waited.start);
        let stay_ends = Ends::of(stay, &self.periods);

        let own = &mut self.cohorts[cohort.position()];
        let spend = own.spend;
        let cells = own.cells.as_mut_slice();
        let cell = &mut cells[began];
        cell.began_waiting.note(record.waited.start);
        cell.wait += u128::from(record.wait().0 as u64);
        cell.waits.count(record.wait());
        if record.booked_for.is_some() && record.wait() > LONG_WAIT {
            cell.long_waits += 1;
        }
        cells[stay_ends.first].sat.note(stay.start);
        cells[stay_ends.last].left.note(stay.end);

        // The cells account for a party's first table.
        if record.setup.count() > 1 {
            let further_tables = i64::from(record.setup.count()) - 1;
            self.raise_between(Level::Tables, stay, stay_ends, further_tables);
        }
        if spend > 0 {
            let spending = Span::needed(stay.start, stay.end - stay.start);
            let rate = spend_rate(spend, spending);
            self.raise_between(Level::SpendRate, spending, stay_ends, rate);
        }
        if self.has_extras {
            if !self.service.floor.shared.is_empty() {
                self.count_shares(record.setup, stay);
            }
            if self.service.floor.has_blocks_after(stay.start) {
                self.leave_out_blocked_time(record.party.size, record.setup, stay);
            }
            self.follow(record.guest, record.wait(), record.outcome);
            if let Some(kitchen) = self.service.kitchen {
                let work = kitchen.work(record.party.size);
                self.count_order(work, stay.start, record.kitchen_delay);
            }
            if let Some(server) = record.server {
                self.count_serving(server, stay);
            }
        }
    }

    #[inline(always)]
    pub(super) fn count_unseated(&mut self, record: &Record) {
        self.tally.outcomes[record.outcome as usize] += 1;
        if !record.outcome.arrived() {
            if record.outcome == Outcome::Declined {
                let cohort = self.cohort_of(record);
                let period = self.periods.index(record.waited.start);
                self.cohorts[cohort.position()].cells[period].declined += 1;
            }
            return;
        }
        let cohort = self.cohort_of(record);
        let waited = record.waited;
        let wait_ends = Ends::of(waited, &self.periods);
        let cells = &mut self.cohorts[cohort.position()].cells;
        cells[wait_ends.first].began_waiting.note(waited.start);
        cells[wait_ends.last].went_away.note(waited.end);

        let needed_quote = record.outcome != Outcome::NoTable && record.booked_for.is_none();
        if needed_quote && self.periods.has_quotes() {
            let column = self.periods.quote_column(waited.start);
            let waits = self.tally.quote(column, record.party.size);
            waits.count_leaver(record.wait());
        }
        self.follow(record.guest, record.wait(), record.outcome);
    }

    pub(super) fn count_idle(&mut self, idle: Idle) {
        let share = self.shares.of(idle.table);
        self.raise(Level::Held, idle.span, share);
        self.lower_in_blocks(Level::Held, idle.table, idle.span, share);
    }

    /// Each table of the setup has been counted as 1, and this makes that up to its share.
    #[inline(never)]
    fn count_shares(&mut self, setup: Setup, stay: Span) {
        let tables = self.service.floor.members(setup).iter();
        let rest = tables.map(|&table| self.shares.of(table) - 1).sum();
        self.raise(Level::Tables, stay, rest);
    }

    #[inline(never)]
    fn count_order(&mut self, work: Millis, sat: Millis, delay: Millis) {
        let period = self.periods.index(sat).min(self.periods.count - 1);
        let orders = grown_to(&mut self.tally.orders, period);
        orders.delay += u128::from(delay.0 as u64);
        orders.delays.count(delay);
        let start = sat + delay;
        self.raise(Level::Cooking, Span::new(start, start + work), 1);
    }

    /// What a server does after going off duty is left out, so that no share passes 100%.
    #[inline(never)]
    fn count_serving(&mut self, server: u16, stay: Span) {
        let Some(servers) = &self.service.servers else {
            return;
        };
        for (stretch, on_duty) in servers.count.stretches(stay.end) {
            if f64::from(server) < on_duty
                && let Some(served) = stretch.common(stay)
            {
                self.raise(Level::Served, served, 1);
            }
        }
    }

    /// Notes a guest's fate, if it is one of those followed.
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
        let floor = &self.service.floor;
        for &table in floor.members(setup) {
            let guests = unplaced.min(floor.table(table).seats);
            unplaced -= guests;
            if floor.table(table).blocked.is_empty() {
                continue;
            }
            self.lower_in_blocks(Level::Tables, table, stay, self.shares.of(table));
            self.lower_in_blocks(Level::Guests, table, stay, guests.into());
        }
    }

    fn lower_in_blocks(&mut self, level: Level, table: TableIndex, span: Span, by: i64) {
        let blocks = &self.service.floor.table(table).blocked;
        for overrun in blocks.iter().filter_map(|block| block.common(span)) {
            self.raise(level, overrun, -by);
        }
    }
}

/// `spend` spread evenly over `span`, to the nearest unit of [`Level::SpendRate`].
#[inline]
fn spend_rate(spend: u64, span: Span) -> i64 {
    // A signed integer becomes a float in one instruction, and adding a half is cheaper than `round`.
    let rate = spend as i64 as f64 * RATE_SCALE / span.length().0 as f64;
    (rate + 0.5) as i64
}
