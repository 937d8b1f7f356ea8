//! The parties of a service that is under way. What is left of each stay, patience and lateness is drawn given the time
//! that has passed.

use rand_chacha::ChaCha8Rng;

use super::draw::draw_conduct;
use super::stream::Stream;
use super::{Conduct, Guest, Listed, Source};
use crate::scenario::{Distribution, Service};
use crate::time::Millis;

/// How much longer a party goes on that has outlasted all that its distribution allows.
pub(crate) const OVERDUE: Millis = Millis::minutes(10);
/// A booked party that is later than so many draws will not come.
const MOST_TRIES: usize = 200;

/// Where a listed party is now. Its time is when that began, or for a booked one its booking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Presence {
    /// Its order waited so long for the kitchen.
    Seated {
        kitchen_delay: Millis,
    },
    /// It sits, has paid, and leaves then.
    Leaving(Millis),
    Waiting,
    /// It booked, and has not come yet.
    Expected,
}

#[derive(Clone, Debug)]
pub(crate) struct Attendee {
    pub(crate) row: Listed,
    pub(crate) presence: Presence,
}

impl Attendee {
    pub(crate) fn is_seated(&self) -> bool {
        matches!(
            self.presence,
            Presence::Seated { .. } | Presence::Leaving(_)
        )
    }

    /// Whether the book is keeping tables for it.
    pub(crate) fn is_in_the_book(&self) -> bool {
        self.row.is_booked() && !self.is_seated()
    }

    fn conduct(&self, service: &Service, now: Millis, rng: &mut ChaCha8Rng) -> Conduct {
        let Listed { time, party, .. } = self.row;
        let passed = now - time;
        let size = service.nearest_size(party.size);
        let is_booked = self.is_in_the_book();
        let mut conduct = draw_conduct(service, size, is_booked, rng);
        conduct.stay = service.stay_at(time.max(Millis::ZERO), conduct.stay);
        match self.presence {
            Presence::Seated { kitchen_delay } => {
                conduct.stay =
                    kitchen_delay + stay_beyond(service, size, time, passed - kitchen_delay, rng);
            }
            Presence::Leaving(leaves) => conduct.stay = leaves - time,
            Presence::Waiting => {
                let patience = if is_booked {
                    &service.bookings.patience
                } else {
                    &service.walk_ins.patience
                };
                if let Some(patience) = patience {
                    conduct.patience = length_beyond(patience, passed, rng);
                }
                conduct.late = Millis::ZERO;
                conduct.no_show = false;
            }
            // Where the model has all come on time, a minute's delay would prove a no-show.
            Presence::Expected
                if service.bookings.late == Distribution::ZERO && passed <= OVERDUE =>
            {
                conduct.late = conduct.late.max(passed);
            }
            Presence::Expected => {
                let would_be_here =
                    |conduct: &Conduct| !conduct.no_show && conduct.late.max(Millis::ZERO) < passed;
                for _ in 0..MOST_TRIES {
                    if !would_be_here(&conduct) {
                        break;
                    }
                    let again = draw_conduct(service, size, true, rng);
                    conduct.late = again.late;
                    conduct.no_show = again.no_show;
                }
                conduct.no_show |= would_be_here(&conduct);
            }
        }
        conduct
    }
}

fn length_beyond(distribution: &Distribution, least: Millis, rng: &mut ChaCha8Rng) -> Millis {
    match distribution.draw_beyond(least.as_minutes(), rng) {
        Some(minutes) => Millis::from_minutes(minutes).max(Millis::ZERO),
        None => least + OVERDUE,
    }
}

/// The whole stay of a party that sat at `time`, given that it lasts at least so long.
fn stay_beyond(
    service: &Service,
    size: u16,
    time: Millis,
    least: Millis,
    rng: &mut ChaCha8Rng,
) -> Millis {
    let Some(profile) = service.profile(size) else {
        return least + OVERDUE;
    };
    let factor = service.timing.stay_factor.as_ref();
    let factor = factor.map_or(1.0, |factor| factor.at(time.max(Millis::ZERO)));
    let least_drawn = Millis::from_minutes(least.as_minutes() / factor) - profile.extra_stay;
    let drawn = length_beyond(&profile.stay, least_drawn, rng) + profile.extra_stay;
    Millis::from_minutes(drawn.as_minutes() * factor)
}

/// Appends the `attendees` as guests of one run.
pub(crate) fn draw_present(
    service: &Service,
    attendees: &[Attendee],
    now: Millis,
    seed: u64,
    run: u64,
    guests: &mut Vec<Guest>,
) {
    let mut rng = Stream::Present.open(seed, run);
    for attendee in attendees {
        guests.push(Guest {
            time: attendee.row.time,
            party: attendee.row.party,
            source: if attendee.is_in_the_book() {
                Source::Booked
            } else {
                Source::WalkIn
            },
            order: 0,
            conduct: attendee.conduct(service, now, &mut rng),
        });
    }
}
