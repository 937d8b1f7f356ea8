//! What the book could promise. It never moves an earlier booking to make room.

mod requests;
mod stretches;

pub(crate) use stretches::Stretches;

use super::tables::{Timetable, on_any};
use super::{Reservation, Stand};
use crate::floor::{Class, Floor, Setup, TableIndex};
use crate::time::{Millis, Span};

impl Stand {
    /// The preferred setup that no booking or block has during a stay, whoever sits there.
    pub(crate) fn unbooked_setup(&self, class: &Class, stay: Reservation) -> Option<Setup> {
        self.unbooked_among(class, stay, |_| true)
    }

    /// The same, of the tables that are expected `now` to be free by its start.
    pub(crate) fn vacant_setup(
        &self,
        class: &Class,
        stay: Reservation,
        now: Millis,
    ) -> Option<Setup> {
        self.unbooked_among(class, stay, |table| {
            self.expected_free(table, now) <= stay.start.max(now)
        })
    }

    fn unbooked_among(
        &self,
        class: &Class,
        stay: Reservation,
        will_do: impl Fn(TableIndex) -> bool,
    ) -> Option<Setup> {
        on_any!(&self.tables, tables => {
            let mut clear = class.reach.narrowed() - tables.timetable.booked(Span::needed(stay.start, stay.length));
            clear.retain(&will_do);
            class.find(self.floor(), &clear)
        })
    }

    /// The earliest stay of `length`, from `from` on, for which a setup of `class` is clear. `None` if it has no setup.
    ///
    /// `full` has the starts that are known to fail, and learns those that fail now.
    pub(crate) fn earliest(
        &self,
        class: &Class,
        from: Millis,
        length: Millis,
        full: &mut Stretches,
    ) -> Option<Reservation> {
        on_any!(&self.tables, tables => earliest(&tables.timetable, self.floor(), class, from, length, full))
    }
}

/// It looks at each candidate stay from its end backwards. Once no setup is left, every start up to the end of that
/// column must fail too, so the search leaps there.
fn earliest<const W: usize>(
    timetable: &Timetable<W>,
    floor: &Floor,
    class: &Class,
    from: Millis,
    length: Millis,
    full: &mut Stretches,
) -> Option<Reservation> {
    let mut start = from;
    while class.is_seatable() {
        start = full.skip(start);
        let mut clear = class.reach.narrowed::<W>();
        let taken_until = timetable.look_back(Span::needed(start, length), |booked| {
            let loses_tables = !(clear & booked).is_empty();
            clear -= booked;
            loses_tables && class.find(floor, &clear).is_none()
        });
        if let Some(end) = taken_until {
            start = end;
            continue;
        }
        if start > from {
            full.insert(Span::new(from, start));
        }
        return class.find(floor, &clear).map(|setup| Reservation {
            start,
            length,
            setup,
        });
    }
    None
}
