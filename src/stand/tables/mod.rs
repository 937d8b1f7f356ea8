//! Who has which table when. Nothing here is remembered from a question: it all follows from the steps taken.

mod timetable;

pub(crate) use timetable::OVERDUE;
pub(super) use timetable::Timetable;

use super::Reservation;
use crate::floor::{Floor, TableBits, TableIndex, WORD_BITS};
use crate::policy::PartyId;
use crate::scenario::{Keep, Service};
use crate::time::Millis;

/// The tables of a floor that fits sets of `W` words.
#[derive(Clone, Debug)]
pub(super) struct Tables<const W: usize> {
    pub(super) timetable: Timetable<W>,
    /// By table, whose bookings the timetable shows there. From the first step of the service the latest comes first,
    /// since they are taken up from the earliest. Until then they are in no order, so that a long book is quick to fill.
    promises: Vec<Vec<Promise>>,
    has_begun: bool,
    /// Kept empty for parties that have waited long.
    pub(super) held: TableBits<W>,
    /// Each keep rule, with its tables.
    pub(super) kept: Vec<(Keep, TableBits<W>)>,
}

/// A booking on a table. Fields are compared in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Promise {
    pub(super) start: Millis,
    pub(super) party: PartyId,
}

impl<const W: usize> Tables<W> {
    fn new(service: &Service, grain: Millis) -> Box<Self> {
        let mut tables = Self {
            timetable: Timetable::new(service, grain),
            promises: vec![Vec::new(); service.floor.tables.len()],
            has_begun: false,
            held: TableBits::EMPTY,
            kept: Vec::new(),
        };
        tables.learn_keep_rules(service);
        Box::new(tables)
    }

    pub(super) fn learn_keep_rules(&mut self, service: &Service) {
        let floor = &service.floor;
        self.kept.clear();
        for &rule in &service.rules.keep {
            let mut tables = TableBits::full(floor.tables.len());
            tables.retain(|table| rule.covers(floor.table(table)));
            self.kept.push((rule, tables));
        }
    }

    /// Leaves only the floor's blocks.
    pub(super) fn empty(&mut self, floor: &Floor) {
        self.timetable.empty(floor);
        self.promises.iter_mut().for_each(Vec::clear);
        self.has_begun = false;
        self.held = TableBits::EMPTY;
    }

    pub(super) fn begin_service(&mut self) {
        self.has_begun = true;
        for promises in &mut self.promises {
            promises.sort_unstable_by(|one, other| other.cmp(one));
        }
    }

    /// The tables must be clear for the whole of it.
    pub(super) fn book(&mut self, floor: &Floor, party: PartyId, booking: Reservation) {
        self.timetable
            .book(TableBits::of(floor, booking.setup), booking.span());
        let promise = Promise {
            start: booking.start,
            party,
        };
        for &table in floor.members(booking.setup) {
            let promises = &mut self.promises[usize::from(table)];
            promises.push(promise);
            let mut position = promises.len() - 1;
            while self.has_begun && position > 0 && promises[position - 1] < promise {
                promises.swap(position - 1, position);
                position -= 1;
            }
        }
    }

    pub(super) fn unbook(&mut self, floor: &Floor, party: PartyId, booking: Reservation) {
        self.timetable
            .unbook(TableBits::of(floor, booking.setup), booking.span());
        for &table in floor.members(booking.setup) {
            let promises = &mut self.promises[usize::from(table)];
            // It is nearly always the earliest.
            if promises
                .pop_if(|earliest| earliest.party == party)
                .is_none()
            {
                promises.retain(|promise| promise.party != party);
            }
        }
    }

    /// The bookings of a table, from the earliest.
    #[inline]
    pub(super) fn promises(&self, table: TableIndex) -> impl Iterator<Item = Promise> {
        self.promises[usize::from(table)].iter().rev().copied()
    }
}

/// The tables of any floor. The width of its sets is chosen once, so that in most rooms a set is one integer.
#[derive(Clone, Debug)]
pub(super) enum AnyTables {
    UpTo64(Box<Tables<1>>),
    UpTo128(Box<Tables<2>>),
    UpTo512(Box<Tables<8>>),
    UpTo1024(Box<Tables<16>>),
    UpTo4096(Box<Tables<64>>),
}

impl AnyTables {
    pub(super) fn new(service: &Service, grain: Millis) -> Self {
        match service.floor.tables.len().div_ceil(WORD_BITS) {
            0..=1 => Self::UpTo64(Tables::new(service, grain)),
            2 => Self::UpTo128(Tables::new(service, grain)),
            3..=8 => Self::UpTo512(Tables::new(service, grain)),
            9..=16 => Self::UpTo1024(Tables::new(service, grain)),
            _ => Self::UpTo4096(Tables::new(service, grain)),
        }
    }
}

/// `on_any!(&stand.tables, tables => work)` does the work on the [`Tables`] inside, whatever their width.
macro_rules! on_any {
    ($any:expr, $tables:ident => $work:expr) => {{
        use $crate::stand::tables::AnyTables;
        match $any {
            AnyTables::UpTo64($tables) => $work,
            AnyTables::UpTo128($tables) => $work,
            AnyTables::UpTo512($tables) => $work,
            AnyTables::UpTo1024($tables) => $work,
            AnyTables::UpTo4096($tables) => $work,
        }
    }};
}
pub(super) use on_any;
