//! Arrival streams that are hard on a seating program.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::dice::pick;
use crate::floor::Party;
use crate::guests::{Conduct, Given, Guest, Listed, Source, complete};
use crate::scenario::Service;
use crate::time::Millis;

/// Streams last no longer than this, so that they crowd even a scenario that runs for weeks.
const LONGEST: Millis = Millis::minutes(6 * 60);
const FEWEST_PARTIES: usize = 2;
const MOST_PARTIES: usize = 400;

pub(super) struct Pattern {
    pub(super) name: &'static str,
    parties_a_table: f64,
    /// The share of the service at which a party comes.
    when: fn(&mut ChaCha8Rng) -> f64,
    /// Every time is rounded down to a multiple of this.
    grid: Millis,
    only_large: bool,
}

const STEADY: Pattern = Pattern {
    name: "steady",
    parties_a_table: 3.0,
    when: |rng| rng.random(),
    grid: Millis::TICK,
    only_large: false,
};

pub(super) const PATTERNS: [Pattern; 6] = [
    STEADY,
    Pattern {
        name: "rush",
        when: |rng| 0.3 + 0.15 * (rng.random::<f64>() + rng.random::<f64>()),
        grid: Millis::MINUTE,
        ..STEADY
    },
    Pattern {
        name: "everyone at once",
        parties_a_table: 2.0,
        when: |_| 0.25,
        ..STEADY
    },
    Pattern {
        name: "all large parties",
        parties_a_table: 1.5,
        only_large: true,
        ..STEADY
    },
    Pattern {
        name: "heavy overload",
        parties_a_table: 12.0,
        ..STEADY
    },
    Pattern {
        name: "many ties",
        parties_a_table: 5.0,
        grid: Millis::minutes(15),
        ..STEADY
    },
];

/// The guests of one service, arriving in `pattern`.
pub(super) fn random(
    service: &Service,
    pattern: &Pattern,
    has_bookings: bool,
    rng: &mut ChaCha8Rng,
) -> Vec<Guest> {
    let sizes: Vec<u16> = (0..service.demand.profiles.len() as u16)
        .filter(|&size| service.profile(size).is_some())
        .collect();
    let count = pattern.draw_count(service, rng);
    let booked_share = if has_bookings { rng.random() } else { 0.0 };

    let mut listed = Vec::with_capacity(count);
    for line in 0..count {
        let time = pattern.draw_time(service, rng);
        let size = pattern.draw_size(service, &sizes, time, rng);
        let source = if rng.random_bool(booked_share) {
            Source::Request
        } else {
            Source::WalkIn
        };
        listed.push(Listed {
            origin: 0,
            line,
            time,
            party: Party::of(size),
            source,
            given: Given {
                order: Some(rng.random()),
                draws_section: true,
                draws_kind: true,
                ..Given::default()
            },
        });
    }

    let mut guests = Vec::new();
    complete(service, &listed, rng.random(), 0, &mut guests);
    for guest in &mut guests {
        pattern.round_to_grid(&mut guest.conduct);
    }
    guests
}

impl Pattern {
    fn draw_count(&self, service: &Service, rng: &mut ChaCha8Rng) -> usize {
        let usual = service.floor.tables.len() as f64 * self.parties_a_table;
        let drawn = (usual * rng.random_range(0.5..1.5)) as usize;
        (FEWEST_PARTIES + drawn).min(MOST_PARTIES)
    }

    /// `sizes` are all that the scenario has a stay for, smallest first.
    fn draw_size(
        &self,
        service: &Service,
        sizes: &[u16],
        time: Millis,
        rng: &mut ChaCha8Rng,
    ) -> u16 {
        let mix = service.demand.sizes_at(time);
        if self.only_large {
            let largest_two_thirds = &sizes[sizes.len() / 3..];
            pick(rng, largest_two_thirds)
        } else if mix.options().is_empty() {
            pick(rng, sizes)
        } else {
            mix.draw(rng)
        }
    }

    fn draw_time(&self, service: &Service, rng: &mut ChaCha8Rng) -> Millis {
        let length = service.hours.last_arrival.min(LONGEST);
        let share = (self.when)(rng);
        Millis((share * length.0 as f64) as i64).round_down(self.grid)
    }

    fn round_to_grid(&self, conduct: &mut Conduct) {
        for time in [&mut conduct.stay, &mut conduct.patience, &mut conduct.late] {
            if *time < Millis::NEVER {
                *time = time.round_down(self.grid);
            }
        }
    }
}
