//! Arrival streams that are hard on a seating program.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::floors::pick;
use crate::floor::{Party, Wish};
use crate::guests::{Given, Guest, Listed, Source, complete};
use crate::scenario::Scenario;
use crate::time::Millis;

/// Streams last no longer than this, so that they crowd even a scenario that runs for weeks.
const LONGEST: Millis = Millis::minutes(6 * 60);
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

pub(super) fn random(
    scenario: &Scenario,
    pattern: &Pattern,
    has_bookings: bool,
    rng: &mut ChaCha8Rng,
) -> Vec<Guest> {
    let sizes: Vec<u16> = (0..scenario.demand.profiles.len() as u16)
        .filter(|&size| scenario.profile(size).is_some())
        .collect();
    let count = (scenario.floor.tables.len() as f64
        * pattern.parties_a_table
        * rng.random_range(0.5..1.5)) as usize
        + 2;
    let (length, booked_share) = (
        scenario.service.hours.last_arrival.min(LONGEST),
        if has_bookings { rng.random() } else { 0.0 },
    );
    let party = |line| {
        let size = match scenario.demand.sizes.options() {
            _ if pattern.only_large => pick(rng, &sizes[sizes.len() / 3..]),
            [] => pick(rng, &sizes),
            _ => scenario.demand.sizes.draw(rng),
        };
        Listed {
            origin: 0,
            line,
            time: Millis(((pattern.when)(rng) * length.0 as f64) as i64).round_down(pattern.grid),
            party: Party {
                size,
                wish: Wish::default(),
            },
            source: if rng.random_bool(booked_share) {
                Source::Request
            } else {
                Source::WalkIn
            },
            given: Given {
                order: Some(rng.random()),
                draws_section: true,
                draws_kind: true,
                ..Given::default()
            },
        }
    };
    let (listed, mut guests): (Vec<Listed>, _) = (
        (0..count.min(MOST_PARTIES)).map(party).collect(),
        Vec::new(),
    );
    complete(scenario, &listed, rng.random(), 0, &mut guests);
    for Guest { conduct, .. } in &mut guests {
        for time in [&mut conduct.stay, &mut conduct.patience, &mut conduct.late]
            .into_iter()
            .filter(|time| **time < Millis::NEVER)
        {
            *time = time.round_down(pattern.grid);
        }
    }
    guests
}
