//! Random guests. They depend on the seed, the run's number and the demand, never on the floor or the rules.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rand_distr::{Exp1, Gamma};

use super::stream::Stream;
use super::{Conduct, Guest, Source};
use crate::floor::{Party, Wish};
use crate::scenario::{Schedule, Service, Weighted};
use crate::time::Millis;

/// Nights that vary by no more than this are taken to be all alike.
const NEGLIGIBLE_CV: f64 = 1e-6;

/// Appends the run's walk-ins in time order.
pub(crate) fn draw_walk_ins(service: &Service, seed: u64, run: u64, guests: &mut Vec<Guest>) {
    let per_hour = &service.walk_ins.per_hour;
    let first = guests.len();
    // Each arm is compiled apart, so that one mix of sizes for the whole service costs no search.
    if service.demand.later_sizes.is_empty() {
        let sizes = &service.demand.sizes;
        let arrive =
            |rng: &mut ChaCha8Rng, time| guests.push(draw_walk_in(service, sizes, time, rng));
        poisson(service, per_hour, Stream::WalkIns, seed, run, arrive);
    } else {
        let arrive = |rng: &mut ChaCha8Rng, time| {
            let sizes = service.demand.sizes_at(time);
            guests.push(draw_walk_in(service, sizes, time, rng));
        };
        poisson(service, per_hour, Stream::WalkIns, seed, run, arrive);
    }
    scale_stays(service, &mut guests[first..]);
}

/// Appends the run's requests in time order, each with its random place in the order of booking.
pub(crate) fn draw_requests(service: &Service, seed: u64, run: u64, guests: &mut Vec<Guest>) {
    let per_hour = &service.bookings.per_hour;
    let first = guests.len();
    let arrive = |rng: &mut ChaCha8Rng, time: Millis| {
        let party = draw_party(service, service.demand.sizes_at(time), rng);
        let conduct = draw_conduct(service, party.size, true, rng);
        let newcomer = guests.len();
        let earlier_requests = (newcomer - first) as u32;
        let last_place = earlier_requests + 1;
        guests.push(Guest {
            time: time.round_down(service.bookings.slot),
            party,
            source: Source::Request,
            order: last_place,
            conduct,
        });
        // An inside-out shuffle: the newcomer takes a random place, and its holder goes last.
        let holder = first + rng.random_range(0..=earlier_requests) as usize;
        guests[newcomer].order = guests[holder].order;
        guests[holder].order = last_place;
    };
    poisson(service, per_hour, Stream::Requests, seed, run, arrive);
    scale_stays(service, &mut guests[first..]);
}

fn scale_stays(service: &Service, guests: &mut [Guest]) {
    if service.timing.stay_factor.is_some() {
        for guest in guests {
            guest.conduct.stay = service.stay_at(guest.time, guest.conduct.stay);
        }
    }
}

/// Calls `arrive` at each point of a Poisson process with the given rates.
#[inline]
fn poisson(
    service: &Service,
    per_hour: &Schedule,
    stream: Stream,
    seed: u64,
    run: u64,
    mut arrive: impl FnMut(&mut ChaCha8Rng, Millis),
) {
    let mut stretches = per_hour.stretches(service.hours.last_arrival).peekable();
    if stretches.peek().is_none() {
        return;
    }
    let night = night_factor(service.walk_ins.night_cv, seed, run);
    let mut rng = stream.open(seed, run);
    for (span, rate) in stretches {
        let mean_gap = Millis::HOUR.0 as f64 / (rate * night);
        // Gaps have no memory, so each stretch may start afresh.
        let mut time = span.start.0 as f64;
        // Half a millisecond short, so that no time rounds up to the end.
        let end = span.end.0 as f64 - 0.5;
        loop {
            time += mean_gap * rng.sample::<f64, _>(Exp1);
            if time.is_nan() || time >= end {
                break;
            }
            arrive(&mut rng, Millis::nearest(time));
        }
    }
}

/// What this run's rates are multiplied by: a gamma variate with mean 1 and this coefficient of variation.
fn night_factor(cv: f64, seed: u64, run: u64) -> f64 {
    let shape = cv.powi(-2);
    let scale = cv * cv;
    match Gamma::new(shape, scale) {
        Ok(gamma) if cv > NEGLIGIBLE_CV => Stream::Night.open(seed, run).sample(gamma),
        _ => 1.0,
    }
}

#[inline(always)]
fn draw_walk_in(
    service: &Service,
    sizes: &Weighted<u16>,
    time: Millis,
    rng: &mut ChaCha8Rng,
) -> Guest {
    let party = draw_party(service, sizes, rng);
    Guest {
        time,
        party,
        source: Source::WalkIn,
        order: 0,
        conduct: draw_conduct(service, party.size, false, rng),
    }
}

#[inline]
fn draw_party(service: &Service, sizes: &Weighted<u16>, rng: &mut ChaCha8Rng) -> Party {
    Party {
        size: sizes.draw(rng),
        wish: draw_wish(service, rng),
    }
}

#[inline]
pub(super) fn draw_wish(service: &Service, rng: &mut ChaCha8Rng) -> Wish {
    #[inline(never)]
    fn draw(service: &Service, rng: &mut ChaCha8Rng) -> Wish {
        Wish {
            section: service.demand.sections.draw(rng),
            kind: service.demand.kinds.draw(rng),
        }
    }
    let no_sections = service.demand.sections.options().is_empty();
    let no_kinds = service.demand.kinds.options().is_empty();
    // `&` makes one branch where `&&` would make two.
    if no_sections & no_kinds {
        Wish::default()
    } else {
        draw(service, rng)
    }
}

#[inline(always)]
pub(super) fn draw_conduct(
    service: &Service,
    size: u16,
    booked: bool,
    rng: &mut ChaCha8Rng,
) -> Conduct {
    let requests = &service.bookings;
    let patience = if booked {
        &requests.patience
    } else {
        &service.walk_ins.patience
    };
    // The order of these draws decides what a seed gives.
    let stay = match service.profile(size) {
        Some(profile) => profile.stay.draw_length(rng) + profile.extra_stay,
        None => Millis::ZERO,
    };
    let patience = match patience {
        Some(patience) => patience.draw_length(rng),
        None => Millis::NEVER,
    };
    let late = if booked {
        Millis::from_minutes(requests.late.draw(rng))
    } else {
        Millis::ZERO
    };
    let no_show = booked && rng.random::<f64>() < requests.no_show;
    Conduct {
        stay: stay.min(Millis::LONGEST),
        patience,
        late,
        no_show,
    }
}
