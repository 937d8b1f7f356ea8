//! The times that a request tries, and overbooking when it finds no tables at any.

use crate::floor::{Class, ClassId, Setup};
use crate::scenario::Service;
use crate::stand::tables::{Timetable, on_any};
use crate::stand::{Reservation, Stand};
use crate::time::{Millis, Span};

impl Stand {
    /// The nearest slot or sitting that pacing and the tables allow, the earlier on a tie, or else an overbooking.
    /// `None` declines the request.
    #[inline]
    pub(crate) fn answer_request(
        &self,
        size: u16,
        class: ClassId,
        wanted_slot: Millis,
    ) -> Option<Reservation> {
        let service = self.service();
        let class = self.class(class);
        let found = on_any!(&self.tables, tables => {
            let timetable = &tables.timetable;
            if service.bookings.times.is_empty() {
                first_of(timetable, service, size, class, slots_near(service, wanted_slot))
            } else {
                first_of(timetable, service, size, class, sittings_near(service, wanted_slot).into_iter())
            }
        })?;
        let may_overbook = || {
            self.overbooked + u32::from(size) <= service.bookings.overbook && class.is_seatable()
        };
        (found.has_tables() || may_overbook()).then_some(found)
    }
}

/// If no time has tables, it is the first that the pacing allows, with none.
#[inline]
fn first_of<const W: usize>(
    timetable: &Timetable<W>,
    service: &Service,
    size: u16,
    class: &Class,
    times: impl Iterator<Item = Millis>,
) -> Option<Reservation> {
    let length = service.planned_use(size);
    let mut without_tables = None;
    for start in times {
        if let Some(pacing) = &service.bookings.pacing
            && f64::from(timetable.covers_at(start) + i32::from(size)) > pacing.at(start)
        {
            continue;
        }
        let clear = class.reach.narrowed() - timetable.booked(Span::needed(start, length));
        if let Some(setup) = class.find(&service.floor, &clear) {
            return Some(Reservation {
                start,
                length,
                setup,
            });
        }
        without_tables.get_or_insert(start);
    }
    Some(Reservation {
        start: without_tables?,
        length,
        setup: Setup::NONE,
    })
}

/// The latest time that can be booked.
fn latest(service: &Service) -> Millis {
    service.hours.last_arrival.min(service.closes())
}

#[inline]
fn slots_near(service: &Service, wanted_slot: Millis) -> impl Iterator<Item = Millis> + use<> {
    let rules = &service.bookings;
    let slot = rules.slot.0;
    let open = Millis::ZERO..=latest(service);
    let furthest = rules.flexibility.unwrap_or_default().0 / slot;
    // The turns 0, 1, 2, 3, 4 shift it by 0, -1, 1, -2, 2 slots.
    let shift = |turn: i64| {
        if turn % 2 == 0 {
            turn / 2
        } else {
            -(turn + 1) / 2
        }
    };
    let slots = (0..2 * furthest + 1).map(move |turn| wanted_slot + Millis(shift(turn) * slot));
    slots.filter(move |slot| open.contains(slot))
}

fn sittings_near(service: &Service, wanted_slot: Millis) -> Vec<Millis> {
    let rules = &service.bookings;
    let distance = |time: Millis| Millis((time.0 - wanted_slot.0).abs());
    let mut sittings = rules.times.clone();
    sittings.retain(|&sitting| sitting <= latest(service));
    sittings.sort_by_key(|&sitting| distance(sitting));
    if let Some(flexibility) = rules.flexibility {
        sittings.retain(|sitting| distance(sitting.round_down(rules.slot)) <= flexibility);
    } else {
        sittings.truncate(1);
    }
    sittings
}
