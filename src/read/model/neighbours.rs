//! Services whose parties could meet, as on a floor that is open around the clock.

use jiff::civil::Date;

use super::bookings::BookingList;
use crate::scenario::Service;
use crate::time::Millis;

/// Another date of a list, as one of its services sees it.
#[derive(Clone, Copy)]
pub(crate) struct Neighbour {
    /// Its position among the list's services.
    pub(crate) service: usize,
    /// When it opens, which is negative for an earlier date.
    pub(crate) opens: Millis,
}

impl BookingList {
    /// The latest after its opening that a service may still have a table in use.
    pub(crate) fn reach(&self, service: &Service) -> Millis {
        let closing = service
            .hours
            .last_arrival
            .max(service.timing.last_seating.unwrap_or_default());
        let parties = self.services.values().flatten();
        let ends = parties.map(|party| party.time.max(closing) + party.planned_use(service));
        ends.max().unwrap_or_default()
    }

    /// The neighbours of each service.
    pub(crate) fn neighbours(&self, service: &Service) -> Vec<Vec<Neighbour>> {
        let reach = self.reach(service);
        let dates: Vec<Option<Date>> = self.services.keys().copied().collect();
        let mut neighbours = vec![Vec::new(); dates.len()];
        for (earlier, &first) in dates.iter().enumerate() {
            for (later, &second) in dates.iter().enumerate().skip(earlier + 1) {
                let Some(gap) = gap(first, second).filter(|&gap| gap < reach) else {
                    break;
                };
                neighbours[earlier].push(Neighbour {
                    service: later,
                    opens: gap,
                });
                neighbours[later].push(Neighbour {
                    service: earlier,
                    opens: Millis::ZERO - gap,
                });
            }
        }
        neighbours
    }
}

fn gap(first: Option<Date>, second: Option<Date>) -> Option<Millis> {
    Some(Millis(second?.duration_since(first?).as_secs() * 1000))
}
