//! The kitchen and the servers, worked out each time from the list of all seatings so far.

use super::Case;

pub(super) struct Seating {
    pub(super) sat: i64,
    pub(super) leaves: i64,
    pub(super) size: i64,
    pub(super) server: Option<usize>,
}

impl Case {
    /// How long an order placed `now` waits.
    pub(super) fn kitchen_delay(&self, seatings: &[Seating], now: i64) -> i64 {
        let Some(kitchen) = &self.kitchen else {
            return 0;
        };
        let mut done = 0;
        for seating in seatings {
            done = done.max(seating.sat) + seating.size * kitchen.minutes_a_cover;
        }
        (done - now).max(0)
    }

    pub(super) fn kitchen_is_behind(&self, seatings: &[Seating], now: i64) -> bool {
        let limit = self.kitchen.as_ref().and_then(|kitchen| kitchen.max_delay);
        limit.is_some_and(|limit| self.kitchen_delay(seatings, now) > limit)
    }

    /// The server, from 1, that a party would get `now`.
    pub(super) fn server(&self, seatings: &[Seating], now: i64) -> Option<usize> {
        let servers = self.servers.as_ref()?;
        let (_, on_duty) = servers.count.iter().rfind(|(from, _)| *from <= now)?;
        let of = |server| {
            seatings
                .iter()
                .filter(move |seating| seating.server == Some(server))
        };
        let still_with = |server| of(server).filter(|seating| seating.leaves > now);
        (1..=*on_duty)
            .filter(|&server| still_with(server).count() < servers.parties_each)
            .filter(|&server| of(server).all(|seating| now - seating.sat >= servers.gap))
            .min_by_key(|&server| still_with(server).map(|seating| seating.size).sum::<i64>())
    }

    pub(super) fn lacks_a_server(&self, seatings: &[Seating], now: i64) -> bool {
        self.servers.is_some() && self.server(seatings, now).is_none()
    }
}
