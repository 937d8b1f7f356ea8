//! Invented restaurants, each with its own floor, guests, limits and till.

use std::fmt;

use maitre::Scenario;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::till::{Mess, Till};

#[derive(Clone, Copy)]
struct Floor {
    name: &'static str,
    rows: &'static str,
    tables: u32,
    /// Whether most of its tables are far too large for its parties.
    has_too_few_small_tables: bool,
    side_rooms: &'static [&'static str],
}

const FLOORS: [Floor; 4] = [
    Floor {
        name: "mostly fours",
        rows: "{ ids = '1-4', seats = 2 }, { ids = '11-20', seats = 4 }, { ids = '21-22', seats = 6 }",
        tables: 16,
        has_too_few_small_tables: true,
        side_rooms: &[],
    },
    Floor {
        name: "large tables",
        rows: "{ ids = '1-3', seats = 2 }, { ids = '11-18', seats = 4 }, { ids = '21-25', seats = 6 }",
        tables: 16,
        has_too_few_small_tables: true,
        side_rooms: &[],
    },
    Floor {
        name: "joined tables",
        rows: "{ ids = '1-6', seats = 2 }, { ids = '11-19', seats = 4, join = { max = 2 } }, { ids = '21', seats = 6 }",
        tables: 16,
        has_too_few_small_tables: false,
        side_rooms: &[],
    },
    Floor {
        name: "a side room",
        rows: "{ ids = '1-5', seats = 2 }, { ids = '11-22', seats = 4 }, { ids = '25-27', seats = 6 }, { ids = '31-35', seats = 4 }",
        tables: 23,
        has_too_few_small_tables: false,
        side_rooms: &["31-35"],
    },
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Limit {
    Tables,
    Servers,
    Kitchen,
}

pub(crate) struct Restaurant {
    floor: Floor,
    limit: Limit,
    demand: f64,
    booked: f64,
    patience: f64,
    night_cv: f64,
    /// On all stays.
    stay_factor: f64,
    reset: u32,
    weeks: i64,
    /// Whether orders open late and are paid early, some are mistyped, and a party names only one of its tables.
    is_untidy: bool,
}

impl Restaurant {
    pub(crate) fn drawn(number: u64) -> Self {
        fn pick<T: Copy>(choices: &[T], rng: &mut ChaCha8Rng) -> T {
            *choices.choose(rng).unwrap()
        }
        let rng = &mut ChaCha8Rng::seed_from_u64(number);
        let limit = pick(
            &[
                Limit::Tables,
                Limit::Tables,
                Limit::Tables,
                Limit::Servers,
                Limit::Kitchen,
            ],
            rng,
        );
        let booked = pick(&[0.0, 0.0, 0.5, 0.85], rng);
        Self {
            floor: pick(&FLOORS, rng),
            limit,
            demand: pick(&[0.9, 1.0, 1.1, 1.25], rng),
            booked: if limit == Limit::Kitchen { 0.0 } else { booked },
            patience: pick(&[10.0, 15.0, 25.0, 35.0], rng),
            night_cv: pick(&[0.05, 0.12, 0.2], rng),
            weeks: pick(&[8, 12, 26], rng),
            is_untidy: pick(&[false, true], rng),
            stay_factor: pick(&[0.9, 0.95, 1.0, 1.08], rng),
            reset: pick(&[5, 8, 12], rng),
        }
    }

    pub(crate) fn is_plainly_limited_by_tables(&self) -> bool {
        self.limit == Limit::Tables && self.floor.has_too_few_small_tables && self.demand >= 1.0
    }

    pub(crate) fn till(&self, seed: u64) -> Till {
        let mess = Mess {
            slips: self.is_untidy,
            lags: self.is_untidy,
            names_one_table: self.is_untidy,
            side_rooms: self.floor.side_rooms,
            ..Mess::NONE
        };
        Till::of(&self.with_all_open(), self.weeks, mess, seed)
    }

    /// With its side rooms shut as often as the till's functions take them.
    pub(crate) fn as_it_is(&self) -> Scenario {
        let shut = |room| format!("sometimes_closed=[{{ tables = '{room}', share = 0.4 }}]");
        self.with_all_open()
            .with(self.floor.side_rooms.iter().map(shut))
            .unwrap()
    }

    fn with_all_open(&self) -> Scenario {
        let Self {
            floor,
            patience,
            night_cv,
            stay_factor,
            reset,
            ..
        } = *self;
        let scale = self.demand * f64::from(floor.tables) / 16.0;
        let mut text = format!(
            "version = 1
            tables = [{}]
            parties = [
              {{ size = 1, share = 5, stay = {{ mean = 50, sd = 15 }}, spend = 40 }},
              {{ size = 2, share = 50, stay = {{ mean = 70, sd = 20 }}, spend = 42 }},
              {{ size = '3-4', share = 36, stay = {{ mean = 80, sd = 22 }}, spend = 40 }},
              {{ size = '5-6', share = 9, stay = {{ mean = 95, sd = 25 }}, spend = 38 }},
            ]
            service = {{ opens = '17:00', last_arrival = '22:00', reset = {reset}, stay_factor = {stay_factor} }}
            walk_ins = {{ patience = {{ mean = {patience}, sd = {} }}, night_cv = {night_cv} }}
            bookings = {{ flexibility = 45, no_show = 0.05, patience = 40, late = {{ dist = 'normal', mean = 4, sd = 9 }} }}\n",
            floor.rows,
            patience / 2.0
        );
        text += &match self.limit {
            Limit::Tables => String::new(),
            Limit::Servers => format!(
                "servers = {{ count = {}, parties_each = 4 }}\n",
                floor.tables * 3 / 16
            ),
            Limit::Kitchen => format!(
                "kitchen = {{ covers_per_hour = {}, max_delay = 12 }}\n",
                floor.tables * 27 / 16
            ),
        };
        for (day, busyness) in [("thu", 0.85), ("fri", 1.0), ("sat", 1.1)] {
            let rates = |share: f64| {
                let [early, peak, late] =
                    [8.0, 15.0, 7.0].map(|rate| rate * share * busyness * scale);
                format!(
                    "{{ per_hour = {{ '17:00' = {early}, '18:30' = {peak}, '20:30' = {late} }} }}"
                )
            };
            text += &format!(
                "[[shifts]]\nname = '{day}-dinner'\ndays = ['{day}']\nwalk_ins = {}\nbookings = {}\n",
                rates(1.0 - self.booked),
                rates(self.booked)
            );
        }
        Scenario::from_toml("invented", &text).unwrap()
    }
}

impl fmt::Display for Restaurant {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            floor,
            limit,
            demand,
            booked,
            patience,
            weeks,
            ..
        } = self;
        let till = if self.is_untidy { "untidy" } else { "tidy" };
        write!(
            out,
            "{}, {limit:?}, demand {demand}, booked {booked}, patience {patience}, {weeks} {till} weeks",
            floor.name
        )
    }
}
