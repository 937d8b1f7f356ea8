//! The parties that a stand knows, as guests. What is left of each stay, patience and lateness is drawn given the time
//! that has passed.

use rand_chacha::ChaCha8Rng;

use super::draw::draw_conduct;
use super::stream::Stream;
use super::{Conduct, Guest, Source};
use crate::scenario::{Distribution, Service};
use crate::stand::{Entry, OVERDUE, Presence, Stand};
use crate::time::Millis;

/// A booked party that is later than so many draws will not come.
const MOST_TRIES: usize = 200;

/// Appends a guest of one run for each party.
pub(crate) fn draw_present(stand: &Stand, seed: u64, run: u64, guests: &mut Vec<Guest>) {
    let mut rng = Stream::Present.open(seed, run);
    for entry in stand.entries() {
        let time = entry.booked_for().unwrap_or(entry.arrived);
        guests.push(Guest {
            time,
            party: entry.party,
            source: if entry.is_booked() {
                Source::Booked
            } else {
                Source::WalkIn
            },
            order: 0,
            conduct: conduct_of(entry, time, stand, &mut rng),
        });
    }
}

/// The party booked for `time`, or walked in then.
fn conduct_of(entry: &Entry, time: Millis, stand: &Stand, rng: &mut ChaCha8Rng) -> Conduct {
    let (service, now) = (stand.service(), stand.time());
    let size = service.nearest_size(entry.party.size);
    let served = entry.sat + entry.kitchen_delay;
    match entry.presence {
        Presence::Seated => {
            return Conduct::patient(stay_beyond(service, size, time, now - served, rng));
        }
        Presence::Paid => return Conduct::patient(entry.finished + OVERDUE - served),
        presence if !presence.is_to_sit() => return Conduct::patient(Millis::ZERO),
        _ => {}
    }
    let mut conduct = draw_conduct(service, size, entry.is_booked(), rng);
    conduct.stay = service.stay_at(time.max(Millis::ZERO), conduct.stay);
    if entry.presence == Presence::Expected {
        draw_lateness(&mut conduct, service, size, now - time, rng);
        return conduct;
    }
    let patience = if entry.is_booked() {
        &service.bookings.patience
    } else {
        &service.walk_ins.patience
    };
    if let Some(patience) = patience {
        conduct.patience = length_beyond(patience, now - entry.waits_from(), rng);
    }
    Conduct {
        late: Millis::ZERO,
        no_show: false,
        ..conduct
    }
}

/// Of a party that has not come, though its time `passed` so long ago.
fn draw_lateness(
    conduct: &mut Conduct,
    service: &Service,
    size: u16,
    passed: Millis,
    rng: &mut ChaCha8Rng,
) {
    // Where the model has all come on time, a minute's delay would prove a no-show.
    if service.bookings.late == Distribution::ZERO && passed <= OVERDUE {
        conduct.late = conduct.late.max(passed);
        return;
    }
    let would_be_here =
        |conduct: &Conduct| !conduct.no_show && conduct.late.max(Millis::ZERO) < passed;
    for _ in 0..MOST_TRIES {
        if !would_be_here(conduct) {
            return;
        }
        let again = draw_conduct(service, size, true, rng);
        (conduct.late, conduct.no_show) = (again.late, again.no_show);
    }
    conduct.no_show |= would_be_here(conduct);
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
