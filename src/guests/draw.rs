//! Random guests. They depend on the seed, the run's number and the demand, never on the floor or the rules.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_distr::{Exp1, Gamma};

use super::{Conduct, Guest, Source};
use crate::floor::{Party, Wish};
use crate::scenario::{Scenario, Schedule};
use crate::time::Millis;

/// Each run has a stream for each purpose, so that changing one leaves the others alone.
#[derive(Clone, Copy)]
pub(super) enum Stream {
    WalkIns,
    Requests,
    Night,
    /// What a list leaves unsaid.
    Listed,
}

impl Stream {
    pub(super) fn open(self, seed: u64, run: u64) -> ChaCha8Rng {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(run << 2 | self as u64);
        rng
    }
}

/// Appends the run's walk-ins in time order.
pub(crate) fn draw_walk_ins(scenario: &Scenario, seed: u64, run: u64, guests: &mut Vec<Guest>) {
    poisson(
        scenario,
        &scenario.demand.walk_ins.per_hour,
        Stream::WalkIns,
        seed,
        run,
        |rng, time| {
            let party = draw_party(scenario, rng);
            guests.push(Guest {
                time,
                party,
                source: Source::WalkIn,
                order: 0,
                conduct: draw_conduct(scenario, party.size, false, rng),
            });
        },
    );
}

/// Appends the run's requests in time order, each with its random place in the order of booking.
pub(crate) fn draw_requests(scenario: &Scenario, seed: u64, run: u64, guests: &mut Vec<Guest>) {
    let first = guests.len();
    poisson(
        scenario,
        &scenario.demand.requests.per_hour,
        Stream::Requests,
        seed,
        run,
        |rng, time| {
            let (time, party) = (
                time.round_down(scenario.rules.booking.slot),
                draw_party(scenario, rng),
            );
            let conduct = draw_conduct(scenario, party.size, true, rng);
            // An inside-out shuffle: the newcomer takes a random place, and its holder goes last.
            let count = (guests.len() - first) as u32;
            guests.push(Guest {
                time,
                party,
                source: Source::Request,
                order: count + 1,
                conduct,
            });
            let other = first + rng.random_range(0..=count) as usize;
            guests[first + count as usize].order =
                std::mem::replace(&mut guests[other].order, count + 1);
        },
    );
}

/// Calls `arrive` at each point of a Poisson process with the given rates.
#[inline(always)]
fn poisson(
    scenario: &Scenario,
    per_hour: &Schedule,
    stream: Stream,
    seed: u64,
    run: u64,
    mut arrive: impl FnMut(&mut ChaCha8Rng, Millis),
) {
    let mut stretches = per_hour
        .stretches(scenario.service.hours.last_arrival)
        .peekable();
    if stretches.peek().is_none() {
        return;
    }
    let (night, mut rng) = (
        night_factor(scenario.demand.walk_ins.night_cv, seed, run),
        stream.open(seed, run),
    );
    for (span, rate) in stretches {
        let mean_gap = Millis::HOUR.0 as f64 / (rate * night);
        // Gaps have no memory, so each stretch may start afresh. Its end is cut so that no time rounds up to it.
        let (mut time, end) = (span.start.0 as f64, span.end.0 as f64 - 0.5);
        loop {
            time += mean_gap * rng.sample::<f64, _>(Exp1);
            if time.is_nan() || time >= end {
                break;
            }
            arrive(&mut rng, Millis::nearest(time));
        }
    }
}

fn night_factor(cv: f64, seed: u64, run: u64) -> f64 {
    match Gamma::new(cv.powi(-2), cv * cv) {
        Ok(gamma) if cv > 1e-6 => Stream::Night.open(seed, run).sample(gamma),
        _ => 1.0,
    }
}

#[inline(always)]
fn draw_party(scenario: &Scenario, rng: &mut ChaCha8Rng) -> Party {
    Party {
        size: scenario.demand.sizes.draw(rng),
        wish: draw_wish(scenario, rng),
    }
}

#[inline(always)]
pub(super) fn draw_wish(scenario: &Scenario, rng: &mut ChaCha8Rng) -> Wish {
    #[inline(never)]
    fn draw(scenario: &Scenario, rng: &mut ChaCha8Rng) -> Wish {
        Wish {
            section: scenario.demand.sections.draw(rng),
            kind: scenario.demand.kinds.draw(rng),
        }
    }
    if scenario.demand.sections.options().is_empty() & scenario.demand.kinds.options().is_empty() {
        Wish::default()
    } else {
        draw(scenario, rng)
    }
}

#[inline(always)]
pub(super) fn draw_conduct(
    scenario: &Scenario,
    size: u16,
    booked: bool,
    rng: &mut ChaCha8Rng,
) -> Conduct {
    let rules = &scenario.demand.requests;
    let patience = if booked {
        &rules.patience
    } else {
        &scenario.demand.walk_ins.patience
    };
    Conduct {
        stay: match scenario.profile(size) {
            Some(profile) => profile.stay.draw_length(rng) + profile.extra_stay,
            None => Millis::ZERO,
        }
        .min(Millis::LONGEST),
        patience: if let Some(patience) = patience {
            patience.draw_length(rng)
        } else {
            Millis::NEVER
        },
        late: if booked {
            Millis::from_minutes(rules.late.draw(rng))
        } else {
            Millis::ZERO
        },
        no_show: booked && rng.random::<f64>() < rules.no_show,
    }
}
