//! `tune` against the best possible host, whom dynamic programming finds where nobody waits.

use maitre::{Lever, Metric, Options, Scenario, Tuning, tune};

use crate::support::{assert_says, example, prose};

const SEATS: [usize; 3] = [2, 4, 6];
const MINUTES: f64 = 240.0;
const SPEND: f64 = 10.0;

struct Room {
    tables: [usize; 3],
    per_hour: f64,
    /// Of the sizes 1 to 6, in percent.
    shares: [f64; 6],
    stay: f64,
}

impl Room {
    fn scenario(&self) -> Scenario {
        let mut text = format!(
            "version = 1\nservice = {{ opens = '18:00', last_arrival = '22:00' }}\n\
             walk_ins = {{ per_hour = {}, patience = 0 }}\n",
            self.per_hour
        );
        for (count, seats) in self.tables.iter().zip(SEATS) {
            text += &format!(
                "[[tables]]\nids = '{seats}01-{}'\nseats = {seats}\n",
                100 * seats + count
            );
        }
        for (share, size) in self.shares.iter().zip(1..) {
            let stay = format!("{{ dist = 'exponential', mean = {} }}", self.stay);
            text += &format!(
                "[[parties]]\nsize = {size}\nshare = {share}\nstay = {stay}\nspend = {SPEND}\n"
            );
        }
        Scenario::from_toml("room", &text).unwrap()
    }

    /// The revenue of a service, worked backwards from closing over the tables in use of each size.
    fn revenue(&self, is_best_host: bool) -> f64 {
        const STEP: f64 = 0.02;
        let strides = [
            1,
            self.tables[0] + 1,
            (self.tables[0] + 1) * (self.tables[1] + 1),
        ];
        let mut value = vec![0.0; strides[2] * (self.tables[2] + 1)];
        for _ in 0..(MINUTES / STEP) as u32 {
            let later = value.clone();
            for (state, value) in value.iter_mut().enumerate() {
                let in_use = |kind: usize| state / strides[kind] % (self.tables[kind] + 1);
                for kind in (0..3).filter(|&kind| in_use(kind) > 0) {
                    *value += STEP * in_use(kind) as f64 / self.stay
                        * (later[state - strides[kind]] - later[state]);
                }
                for (share, size) in self.shares.iter().zip(1..) {
                    let free = (0..3)
                        .filter(|&kind| SEATS[kind] >= size && in_use(kind) < self.tables[kind]);
                    let mut gains = free.map(|kind| {
                        SPEND * size as f64 + later[state + strides[kind]] - later[state]
                    });
                    let gain = if is_best_host {
                        gains.fold(0.0, f64::max)
                    } else {
                        gains.next().unwrap_or(0.0)
                    };
                    *value += STEP * self.per_hour / 60.0 * share / 100.0 * gain;
                }
            }
        }
        value[0]
    }
}

const USUAL: [f64; 6] = [8.0, 47.0, 14.0, 17.0, 8.0, 6.0];
const ROOMS: [Room; 4] = [
    Room {
        tables: [4, 8, 3],
        per_hour: 30.0,
        shares: USUAL,
        stay: 60.0,
    },
    Room {
        tables: [6, 6, 2],
        per_hour: 24.0,
        shares: USUAL,
        stay: 75.0,
    },
    Room {
        tables: [2, 10, 4],
        per_hour: 26.0,
        shares: [5.0, 40.0, 15.0, 20.0, 10.0, 10.0],
        stay: 70.0,
    },
    Room {
        tables: [3, 5, 2],
        per_hour: 20.0,
        shares: [15.0, 45.0, 12.0, 16.0, 6.0, 6.0],
        stay: 50.0,
    },
];

#[test]
#[ignore = "slow"]
fn it_earns_most_of_the_best_hosts_gain() {
    assert_eq!(
        [false, true].map(|is_best| ROOMS[0].revenue(is_best).round()),
        [1734.0, 1979.0]
    );
    let mut total = 0.0;
    for room in &ROOMS {
        let tuned = tune(&room.scenario(), &Tuning::default(), &Options::default()).unwrap();
        let share = tuned.gain()[Metric::Revenue].value.unwrap()
            / (room.revenue(true) - room.revenue(false));
        println!("{:.0}% of the best host's gain", 100.0 * share);
        assert!((0.6..1.03).contains(&share));
        assert!(
            tuned
                .changes()
                .iter()
                .all(|change| change.lever == Lever::Keep)
        );
        total += share;
    }
    assert!(total / 4.0 >= 0.75);
}

fn within(budget: u64, only: &str) -> Tuning {
    let mut tuning = Tuning::default();
    tuning.budget = Some(budget);
    tuning
        .only
        .extend((!only.is_empty()).then(|| only.to_owned()));
    tuning
}

#[test]
fn a_quiet_room_is_left_alone() {
    for name in ["friday", "bistro"] {
        let quiet = example(name).with_demand(0.15).unwrap();
        let tuned = tune(
            &quiet,
            &within(20_000, "queue,choice,keep,holds,overbook"),
            &Options::default(),
        )
        .unwrap();
        assert!(
            prose(&tuned).contains("Change nothing"),
            "{}",
            prose(&tuned)
        );
        assert_eq!(tuned.winner().to_toml(), quiet.to_toml());
    }
    let quiet = Room {
        per_hour: 4.0,
        ..ROOMS[0]
    }
    .scenario();
    assert!(
        tune(&quiet, &Tuning::default(), &Options::default())
            .unwrap()
            .changes()
            .is_empty()
    );
}

#[test]
fn short_turns_do_not_win_at_the_cost_of_booked_parties() {
    let tuned = tune(
        &example("bistro"),
        &within(20_000, "turn-times,overbook"),
        &Options::default(),
    )
    .unwrap();
    assert!(tuned.gain()[Metric::LateShare].low < Some(0.002));
    assert_says(
        tune(
            &example("bistro"),
            &within(1000, "turns"),
            &Options::default(),
        ),
        &["--only", "turn-times"],
    );
}

#[test]
fn the_rules_of_a_week_are_written_to_their_shifts_and_read_back() {
    let shifts = "shifts=[{ name = 'quiet', walk_ins = { per_hour = 3 } }, { name = 'busy' }]";
    let week = ROOMS[0].scenario().with([shifts]).unwrap();
    let tuned = tune(&week, &within(10_000, "keep"), &Options::default()).unwrap();
    assert!(
        tuned
            .changes()
            .iter()
            .all(|change| change.shift.as_deref() == Some("busy"))
    );
    let read_back = Scenario::from_toml("tuned", &tuned.winner().to_toml()).unwrap();
    let again = maitre::compare(&week, &[read_back], &Options::default()).unwrap();
    let again = &again.alternatives()[0];
    assert!(again.difference[Metric::Revenue].low > Some(150.0));
    assert_eq!(
        again.case.shifts[0].difference.as_ref().unwrap()[Metric::Revenue].value,
        Some(0.0)
    );
}

#[test]
fn a_rule_that_takes_the_place_of_todays_says_so() {
    let strict = ROOMS[0]
        .scenario()
        .with(["seating.keep=[{ seats = 4, last = 8, for = 3 }]"])
        .unwrap();
    let tuned = tune(&strict, &within(20_000, "keep"), &Options::default()).unwrap();
    assert!(
        prose(&tuned).contains("this rule: Keep all four-tops for three or more."),
        "{}",
        prose(&tuned)
    );
}

#[test]
fn turn_times_give_the_stay_and_the_whole_block() {
    let settings = [
        "parties=[{ size = '1-4', share = 1, stay = 60, planned_stay = 150, spend = 30 }]",
        "service.reset=15",
        "walk_ins.per_hour=0",
        "bookings.per_hour=30",
        "bookings.late=0",
    ];
    let bistro = example("bistro").with(settings).unwrap();
    let mut tuning = Tuning::default();
    (tuning.only, tuning.budget) = (vec!["turn-times".to_owned()], Some(4000));
    let tuned = tune(&bistro, &tuning, &Options::default()).unwrap();
    let stay = tuned.winner().get("parties.0.planned_stay").unwrap();
    let sentence = &tuned.changes()[0].sentence;
    assert!(sentence.contains(&format!("a stay of {stay} minutes")));
    let block = stay.as_f64().unwrap() + 15.0;
    assert!(sentence.contains(&format!("({block} with the reset)")));
}
