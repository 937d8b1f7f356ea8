//! The service cut into columns of time, each with the tables that are booked then, and those that are not due back yet.
//!
//! Every booking and block starts on a multiple of the *grain*, and is marked up to the next multiple after its end. No
//! other could start in between, so that loses nothing, and a book on slots has just one column for each slot.

use crate::floor::{Floor, Setup, TableBits, TableIndex};
use crate::stand::Reservation;
use crate::time::{Millis, Span};

/// How much longer a party is expected to go on once it is past its time.
pub(crate) const OVERDUE: Millis = Millis::minutes(10);
/// Columns are kept in pages of at most this many, so that a cut in a long book moves little memory.
const PAGE: usize = 256;

/// It lasts until the next one begins. The first begins at opening, and the last has no end.
#[derive(Clone, Copy, Debug)]
struct Column<const W: usize> {
    from: Millis,
    /// Blocks too.
    booked: TableBits<W>,
    /// In use, and by planned stays due back after `from`. It is kept up only while that time is still to come.
    seated: TableBits<W>,
    /// Booked for `from`. They are counted only where there is pacing.
    covers: i32,
}

/// Where a column is kept. A cut may move it.
#[derive(Clone, Copy)]
struct Place {
    page: usize,
    index: usize,
}

#[derive(Clone, Debug)]
pub(in crate::stand) struct Timetable<const W: usize> {
    grain: Millis,
    /// 2^64 over the grain. Multiplying by it is quicker than dividing.
    per_grain: u64,
    pages: Vec<Vec<Column<W>>>,
    /// Where each page but the first begins.
    page_starts: Vec<Millis>,
    /// Where the last column begins.
    last_cut: Millis,
    /// Empty and reset.
    free: TableBits<W>,
    in_use: TableBits<W>,
    /// By table, while it is in use: when its party and reset are planned to be over.
    due_back: Vec<Millis>,
}

impl<const W: usize> Timetable<W> {
    /// Bookings are expected to start up to `last_start`.
    pub(super) fn new(floor: &Floor, grain: Millis, last_start: Millis) -> Self {
        let opening = Column {
            from: Millis::ZERO,
            booked: TableBits::EMPTY,
            seated: TableBits::EMPTY,
            covers: 0,
        };
        let mut timetable = Self {
            grain,
            per_grain: (u64::MAX / grain.0 as u64).saturating_add(1),
            pages: vec![vec![opening]],
            page_starts: Vec::new(),
            last_cut: Millis::ZERO,
            free: TableBits::EMPTY,
            in_use: TableBits::EMPTY,
            due_back: vec![Millis::ZERO; floor.tables.len()],
        };
        // With a column for every slot, any time is found by arithmetic.
        let slots = last_start.0 / grain.0;
        if slots < PAGE as i64 / 2 {
            for slot in 1..=slots {
                timetable.cut(Millis(slot * grain.0));
            }
        }
        timetable.start_over(floor);
        timetable
    }

    /// Leaves only the floor's blocks. One page keeps its cuts, since the next night will want much the same ones.
    pub(super) fn start_over(&mut self, floor: &Floor) {
        if self.pages.len() > 1 {
            self.pages.truncate(1);
            self.pages[0].truncate(1);
            self.page_starts.clear();
            self.last_cut = Millis::ZERO;
        }
        for column in &mut self.pages[0] {
            (column.booked, column.seated, column.covers) = (TableBits::EMPTY, TableBits::EMPTY, 0);
        }
        (self.free, self.in_use) = (TableBits::full(floor.tables.len()), TableBits::EMPTY);
        for &(setup, span) in floor.blocks() {
            self.book(TableBits::of(floor, setup), span);
        }
    }

    #[inline]
    pub(in crate::stand) fn free(&self) -> TableBits<W> {
        self.free
    }

    /// The tables that are booked or blocked at some time in `span`, which starts on the grain.
    #[inline]
    pub(in crate::stand) fn booked(&self, span: Span) -> TableBits<W> {
        let mut booked = TableBits::EMPTY;
        self.visit(span, |column| booked |= column.booked);
        booked
    }

    /// The same, as if the booking `own` were not there. `span` starts when that does.
    #[inline]
    pub(in crate::stand) fn booked_by_others(
        &self,
        floor: &Floor,
        own: Reservation,
        span: Span,
    ) -> TableBits<W> {
        let mut booked = self.booked(span);
        booked.set_all(floor, own.setup, false);
        let own_end = own.span().end;
        if span.end > own_end {
            booked |= self.booked_ahead(Span::new(own_end, span.end));
        }
        booked
    }

    /// Those that are booked or blocked where a column begins within `span`, which may start at any time.
    #[inline]
    pub(in crate::stand) fn booked_ahead(&self, span: Span) -> TableBits<W> {
        let mut booked = TableBits::EMPTY;
        self.visit(span, |column| {
            if column.from >= span.start {
                booked |= column.booked;
            }
        });
        booked
    }

    /// Shows `visit` the booked tables of each column that meets `span`, last first. If it answers that the search is
    /// over, returns the end of that column.
    pub(in crate::stand) fn look_back(
        &self,
        span: Span,
        mut visit: impl FnMut(TableBits<W>) -> bool,
    ) -> Option<Millis> {
        let last = self.locate(span.end - Millis::TICK);
        let next = self.pages[last.page]
            .get(last.index + 1)
            .map(|next| next.from);
        let mut end = next
            .or(self.page_starts.get(last.page).copied())
            .unwrap_or(Millis::NEVER);
        let earlier_pages = self.pages[..last.page].iter().flatten();
        for column in earlier_pages
            .chain(&self.pages[last.page][..=last.index])
            .rev()
        {
            if visit(column.booked) {
                return Some(end);
            }
            end = column.from;
            if end <= span.start {
                break;
            }
        }
        None
    }

    /// Those of `tables` that are expected to be free at `time`, at which some booking starts.
    #[inline]
    pub(in crate::stand) fn back_by(
        &self,
        tables: TableBits<W>,
        time: Millis,
        now: Millis,
    ) -> TableBits<W> {
        if time <= now {
            return tables & self.free;
        }
        let mut due = (tables & self.in_use) - self.column(self.locate(time)).seated;
        if time < now + OVERDUE {
            due.retain(|table| self.due_back[usize::from(table)] > now);
        }
        (tables & self.free) | due
    }

    /// By planned stays.
    #[inline]
    pub(in crate::stand) fn expected_free(&self, table: TableIndex, now: Millis) -> Millis {
        match self.due_back[usize::from(table)] {
            _ if self.free.contains(table) => now,
            due_back if due_back > now => due_back,
            _ => now + OVERDUE,
        }
    }

    /// The covers that are booked for just that time.
    #[inline]
    pub(in crate::stand) fn covers_at(&self, time: Millis) -> i32 {
        let column = self.column(self.locate(time));
        if column.from == time {
            column.covers
        } else {
            0
        }
    }

    pub(in crate::stand) fn count_covers(&mut self, time: Millis, more: i32) {
        let Place { page, index } = self.cut(time);
        self.pages[page][index].covers += more;
    }

    #[inline]
    pub(super) fn book(&mut self, tables: TableBits<W>, span: Span) {
        self.cut(span.end + self.grain - Millis::TICK);
        let first = self.cut(span.start);
        self.change(first, span.end, |column| column.booked |= tables);
    }

    #[inline]
    pub(super) fn unbook(&mut self, tables: TableBits<W>, span: Span) {
        self.change(self.locate(span.start), span.end, |column| {
            column.booked -= tables
        });
    }

    #[inline]
    pub(in crate::stand) fn occupy(
        &mut self,
        floor: &Floor,
        setup: Setup,
        now: Millis,
        due_back: Millis,
    ) {
        let tables = TableBits::of(floor, setup);
        self.free -= tables;
        self.in_use |= tables;
        for &table in floor.members(setup) {
            self.due_back[usize::from(table)] = due_back;
        }
        if now < self.last_cut {
            self.change(self.locate(now), due_back, |column| column.seated |= tables);
        }
    }

    /// Returns the tables.
    #[inline]
    pub(super) fn vacate(&mut self, floor: &Floor, setup: Setup, now: Millis) -> TableBits<W> {
        let tables = TableBits::of(floor, setup);
        self.free |= tables;
        self.in_use -= tables;
        if now < self.last_cut {
            let due_back = self.due_back[usize::from(floor.first_member(setup))];
            self.change(self.locate(now), due_back, |column| column.seated -= tables);
        }
        tables
    }

    #[inline]
    fn column(&self, place: Place) -> &Column<W> {
        &self.pages[place.page][place.index]
    }

    /// The column that holds `time`, or the first for a time before opening.
    #[inline(always)]
    fn locate(&self, time: Millis) -> Place {
        let index =
            ((u128::from(time.0 as u64) * u128::from(self.per_grain)) >> u64::BITS) as usize;
        match self.pages[0].get(index) {
            Some(guess) if self.is_within_a_grain(guess, time) => Place { page: 0, index },
            _ => self.search_for(time),
        }
    }

    #[inline]
    fn is_within_a_grain(&self, column: &Column<W>, time: Millis) -> bool {
        ((time - column.from).0 as u64) < self.grain.0 as u64
    }

    #[cold]
    fn search_for(&self, time: Millis) -> Place {
        let page = self.page_starts.partition_point(|&turn| turn <= time);
        let begun = self.pages[page].partition_point(|column| column.from <= time);
        Place {
            page,
            index: begun.saturating_sub(1),
        }
    }

    /// Makes a column begin at the last multiple of the grain up to `time`, and locates it.
    #[inline(always)]
    fn cut(&mut self, time: Millis) -> Place {
        let place = self.locate(time);
        if self.is_within_a_grain(self.column(place), time) {
            place
        } else {
            self.split(place, time.round_down(self.grain))
        }
    }

    #[cold]
    fn split(&mut self, place: Place, from: Millis) -> Place {
        let mut seated = self.in_use;
        seated.retain(|table| self.due_back[usize::from(table)] > from);
        let later = Column {
            from,
            seated,
            covers: 0,
            booked: self.column(place).booked,
        };
        self.last_cut = self.last_cut.max(from);
        let page = &mut self.pages[place.page];
        page.insert(place.index + 1, later);
        if page.len() > PAGE {
            let later_half = page.split_off(PAGE / 2);
            page.shrink_to_fit();
            self.page_starts.insert(place.page, later_half[0].from);
            self.pages.insert(place.page + 1, later_half);
        }
        self.search_for(from)
    }

    /// Each column that meets `span`.
    #[inline(always)]
    fn visit(&self, span: Span, mut visit: impl FnMut(&Column<W>)) {
        let Place { mut page, index } = self.locate(span.start);
        let mut columns = &self.pages[page][index..];
        loop {
            for column in columns {
                if column.from >= span.end {
                    return;
                }
                visit(column);
            }
            page += 1;
            let Some(next) = self.pages.get(page) else {
                return;
            };
            columns = next;
        }
    }

    /// Each column from the `first` that begins before `end`.
    #[inline(always)]
    fn change(&mut self, first: Place, end: Millis, mut change: impl FnMut(&mut Column<W>)) {
        let mut page = first.page;
        let mut columns = &mut self.pages[page][first.index..];
        loop {
            for column in columns {
                if column.from >= end {
                    return;
                }
                change(column);
            }
            page += 1;
            let Some(next) = self.pages.get_mut(page) else {
                return;
            };
            columns = next;
        }
    }
}
