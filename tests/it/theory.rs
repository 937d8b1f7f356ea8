//! Exact results of queueing theory, each with the scenario that should reproduce it. `plots/validation.rs` uses them too.

use std::collections::BTreeMap;

use maitre::{Estimate, Metric, Options, Report, Scenario};

/// Ten tables, eight parties an hour and a mean stay of an hour.
const TABLES: i32 = 10;
const LOAD: f64 = 8.0;

pub(crate) fn base(minutes: u32, settings: &[&str]) -> Scenario {
    let text = format!(
        "version = 1\ntables = [{{ ids = '1-10', seats = 2 }}]\nservice = {{ opens = '00:00', last_arrival = {minutes} }}\n\
         parties = [{{ size = 2, share = 1, stay = {{ dist = 'exponential', mean = 60 }} }}]\nwalk_ins = {{ per_hour = 8 }}"
    );
    Scenario::from_toml("theory", &text)
        .unwrap()
        .with(settings)
        .unwrap()
}

/// The unnormalised chance of `busy` tables in use, with nobody waiting.
fn weight(busy: i32) -> f64 {
    (1..=busy).map(|count| LOAD / f64::from(count)).product()
}

fn not_full() -> f64 {
    (0..TABLES).map(weight).sum()
}

fn erlang_b() -> f64 {
    weight(TABLES) / (not_full() + weight(TABLES))
}

fn erlang_c() -> f64 {
    let full = weight(TABLES) / (1.0 - LOAD / f64::from(TABLES));
    full / (not_full() + full)
}

/// `giving_up` is the rate an hour at which each waiting party leaves.
fn erlang_a(giving_up: f64) -> f64 {
    let (mut chance, mut total, mut leaving) = (weight(TABLES), not_full() + weight(TABLES), 0.0);
    for waiting in (1..500).map(f64::from) {
        chance *= LOAD / (f64::from(TABLES) + waiting * giving_up);
        total += chance;
        leaving += chance * waiting * giving_up;
    }
    leaving / total / LOAD
}

/// From the density of the wait that a party would be offered.
fn fixed_patience(hours: f64) -> f64 {
    let (entering, spare) = (LOAD * weight(TABLES - 1), f64::from(TABLES) - LOAD);
    let too_long = entering * (-spare * hours).exp() / f64::from(TABLES);
    too_long / (not_full() + entering * (1.0 - (-spare * hours).exp()) / spare + too_long)
}

/// Crommelin's series, in minutes.
fn fixed_stays() -> f64 {
    let term = |stays: i32| {
        let (mean, served) = (LOAD * f64::from(stays), TABLES * stays);
        let mut log_chance = -mean;
        let excess = (1..served + 400).map(|arrivals| {
            log_chance += (mean / f64::from(arrivals)).ln();
            f64::from((arrivals - served).max(0)) * log_chance.exp()
        });
        excess.sum::<f64>() / mean
    };
    60.0 * (1..150).map(term).sum::<f64>()
}

/// Two minutes a cover, with tables to spare.
const KITCHEN: [&str; 3] = [
    "tables=[{ ids = '1-60', seats = 6 }]",
    "parties=[{ size = 1, share = 2, stay = 30 }, { size = 2, share = 5, stay = 30 }, { size = 6, share = 3, stay = 30 }]",
    "kitchen.covers_per_hour=30",
];
const ORDERS_A_MINUTE: f64 = LOAD / 60.0;

/// Room for as many parties as the other results have tables.
const SERVERS: [&str; 2] = [
    "tables.0.ids=1-20",
    "servers={ count = 5, parties_each = 2 }",
];
const COUNTER: [&str; 3] = [
    "tables=[{ ids = ['Bar'], seats = 10, shared = true }]",
    "parties=[{ size = 1, share = 1, stay = { mean = 60, sd = 24 } }]",
    "walk_ins.patience=0",
];

/// The mean of a power of the minutes that an order takes.
fn order_moment(power: i32) -> f64 {
    let orders: [(f64, f64); 3] = [(0.2, 2.0), (0.5, 4.0), (0.3, 12.0)];
    orders
        .iter()
        .map(|(share, minutes)| share * minutes.powi(power))
        .sum()
}

/// Pollaczek-Khinchine, in minutes.
fn kitchen_delay() -> f64 {
    ORDERS_A_MINUTE * order_moment(2) / (2.0 * (1.0 - ORDERS_A_MINUTE * order_moment(1)))
}

/// The shares of pairs and of fours that a row of four two-tops loses. A state lists the bit sets of its parties.
fn joining() -> [f64; 2] {
    const ARRIVALS: [(f64, &[u8]); 2] = [(1.5, &[1, 2, 4, 8]), (1.0, &[3, 6, 12])];
    let place = |state: &[u8], setups: &[u8]| {
        setups
            .iter()
            .copied()
            .find(|setup| state.iter().all(|party| party & setup == 0))
    };
    let mut chances = BTreeMap::from([(Vec::new(), 1.0)]);
    for _ in 0..2000 {
        let mut next = chances.clone();
        for (state, chance) in &chances {
            let arrivals = ARRIVALS.iter().filter_map(|(rate, setups)| {
                Some((*rate, [&state[..], &[place(state, setups)?]].concat()))
            });
            let departures = state.iter().map(|leaver| {
                (
                    1.0,
                    state
                        .iter()
                        .copied()
                        .filter(|party| party != leaver)
                        .collect(),
                )
            });
            for (rate, mut after) in arrivals.chain(departures) {
                after.sort_unstable();
                *next.entry(after).or_default() += chance * rate / 10.0;
                *next.entry(state.clone()).or_default() -= chance * rate / 10.0;
            }
        }
        chances = next;
    }
    assert_eq!(chances.len(), 29);
    ARRIVALS.map(|(_, setups)| {
        chances
            .iter()
            .filter(|(state, _)| place(state, setups).is_none())
            .map(|(_, chance)| chance)
            .sum()
    })
}

/// The mean busy tables at `minute` in a room that never fills: 10, 30 and then 20 parties an hour, lognormal stays.
pub(crate) fn never_full(minute: f64) -> f64 {
    let came_by = |time: f64| {
        [(0.0, 10.0), (60.0, 20.0), (120.0, -10.0)]
            .iter()
            .map(|(from, step)| (time - from).max(0.0) * step / 60.0)
            .sum::<f64>()
    };
    let variance = (24.0_f64 / 60.0).powi(2).ln_1p();
    let busy_given = |z: f64| {
        came_by(minute) - came_by(minute - 60.0 * (variance.sqrt() * z - variance / 2.0).exp())
    };
    (-4000..4000)
        .map(|step| f64::from(step) / 500.0)
        .map(|z| busy_given(z) * (-z * z / 2.0).exp() / std::f64::consts::TAU.sqrt() / 500.0)
        .sum()
}

/// Each result's name, exact value and estimate. `effort` scales the runs.
pub(crate) fn results(effort: u64) -> Vec<(&'static str, f64, [f64; 3])> {
    let run = |scenario: &Scenario, runs: u64| {
        maitre::simulate(scenario, &Options::default().runs(runs * effort)).unwrap()
    };
    let parts =
        |estimate: Estimate| [estimate.value, estimate.low, estimate.high].map(Option::unwrap);
    let steady =
        |settings: &[&str], metric| parts(run(&base(400_000, settings), 32).metrics()[metric]);
    let found = |json: &str, pointer: &str, scale: f64| {
        let json: serde_json::Value = serde_json::from_str(json).unwrap();
        ["value", "low", "high"]
            .map(|key| scale * json.pointer(pointer).unwrap()[key].as_f64().unwrap())
    };
    let lognormal = "parties.0.stay={ mean = 60, sd = 24 }";
    let one_table = base(
        4_000_000,
        &["tables.0.ids=1", "walk_ins.per_hour=0.8", lognormal],
    );
    let mixed = "parties=[{ size = 2, share = 3, stay = { dist = 'exponential', mean = 60 } }, { size = 4, share = 2, stay = { dist = 'exponential', mean = 60 } }]";
    let row = [
        "tables=[{ ids = '1-4', seats = 2, join = { max = 2 } }]",
        mixed,
        "walk_ins={ per_hour = 2.5, patience = 0 }",
        "seating.choice=lowest-number",
    ];
    let row = run(&base(1_000_000, &row), 32).json();
    let rush = run(
        &base(
            180,
            &[
                "tables.0.ids=1-100",
                lognormal,
                "walk_ins.per_hour={ 0 = 10, 60 = 30, 120 = 20 }",
            ],
        ),
        10_000,
    )
    .json();
    let quarter = |name, last: u32| {
        let exact = (0..150)
            .map(|tenth| never_full(f64::from(last) - (f64::from(tenth) + 0.5) / 10.0))
            .sum::<f64>()
            / 150.0;
        (
            name,
            exact,
            found(
                &rush,
                &format!("/by_time/{}/metrics/table_occupancy", last / 15 - 1),
                100.0,
            ),
        )
    };
    let simopt = |name, counts: [u32; 4], revenue| {
        let settings = counts
            .iter()
            .enumerate()
            .map(|(row, count)| format!("tables.{row}.count={count}"));
        (
            name,
            revenue,
            parts(
                run(
                    &Scenario::load("benches/simopt.toml")
                        .unwrap()
                        .with(settings)
                        .unwrap(),
                    20_000,
                )
                .metrics()[Metric::Revenue],
            ),
        )
    };
    let kitchen = run(&base(200_000, &KITCHEN), 32);
    let servers = run(&base(200_000, &SERVERS), 32);
    let counter = run(&base(100_000, &COUNTER), 32);
    vec![
        (
            "Erlang B, lost share",
            erlang_b(),
            steady(&["walk_ins.patience=0", lognormal], Metric::LostShare),
        ),
        (
            "Erlang C, waited share",
            erlang_c(),
            steady(&[], Metric::WaitedShare),
        ),
        (
            "Erlang C, mean wait",
            60.0 * erlang_c() / (f64::from(TABLES) - LOAD),
            steady(&[], Metric::WaitMean),
        ),
        (
            "Erlang A, lost share",
            erlang_a(3.0),
            steady(
                &["walk_ins.patience={ dist = 'exponential', mean = 20 }"],
                Metric::LostShare,
            ),
        ),
        (
            "M/M/c+D, lost share",
            fixed_patience(1.0 / 3.0),
            steady(&["walk_ins.patience=20"], Metric::LostShare),
        ),
        (
            "M/D/c, mean wait",
            fixed_stays(),
            steady(&["parties.0.stay=60"], Metric::WaitMean),
        ),
        (
            "Pollaczek-Khinchine, mean wait",
            0.8 / 60.0 * (60.0 * 60.0 + 24.0 * 24.0) / (2.0 * 0.2),
            parts(run(&one_table, 32).metrics()[Metric::WaitMean]),
        ),
        (
            "Joining, pairs lost",
            joining()[0],
            found(&row, "/by_size/2/lost_share", 1.0),
        ),
        (
            "Joining, fours lost",
            joining()[1],
            found(&row, "/by_size/4/lost_share", 1.0),
        ),
        quarter("Never full, busy tables at 45-60", 60),
        quarter("Never full, busy tables at 105-120", 120),
        quarter("Never full, busy tables at 165-180", 180),
        simopt("SimOpt 5, 5, 3, 4, revenue", [5, 5, 3, 4], 4944.70),
        simopt("SimOpt 4, 4, 4, 4, revenue", [4, 4, 4, 4], 4931.31),
        simopt("SimOpt 10, 5, 4, 2, revenue", [10, 5, 4, 2], 4665.62),
        (
            "Kitchen, mean delay",
            kitchen_delay(),
            parts(kitchen.metrics()[Metric::KitchenDelayMean]),
        ),
        (
            "Kitchen, use",
            order_moment(1) * ORDERS_A_MINUTE,
            parts(kitchen.metrics()[Metric::KitchenUse]),
        ),
        (
            "Servers, waited share",
            erlang_c(),
            parts(servers.metrics()[Metric::WaitedShare]),
        ),
        (
            "Servers, mean wait",
            60.0 * erlang_c() / (f64::from(TABLES) - LOAD),
            parts(servers.metrics()[Metric::WaitMean]),
        ),
        (
            "Servers, use",
            LOAD / f64::from(TABLES),
            parts(servers.metrics()[Metric::ServerUse]),
        ),
        (
            "Counter, lost share",
            erlang_b(),
            parts(counter.metrics()[Metric::LostShare]),
        ),
    ]
}
