//! How time and memory grow with the work, as ratios within one run: `cargo bench --bench scaling`.

mod memory;

use std::time::Instant;

use maitre::{Input, Options, Reading, Report, Scenario, Services, Tuning};
use memory::peak_mebibytes;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Names the workbook that a child process is to read, so that its peak memory is its own.
const WORKBOOK: &str = "SCALING_WORKBOOK";

fn main() {
    if let Some(workbook) = std::env::var_os(WORKBOOK) {
        return read_workbook(workbook);
    }
    // First, since a peak never falls.
    memory();
    memory_of_a_shift();
    larger_floors();
    tonight_on_larger_floors();
    let (classic, friday) = (
        Scenario::classic(),
        Scenario::load("scenarios/friday.toml").unwrap(),
    );
    let replay = |list: &Input| {
        maitre::replay(&classic, list, &Reading::default(), &[])
            .unwrap()
            .text()
    };
    tenfold(
        "replay, spread out",
        50_000,
        |count| requests(count, count),
        replay,
    );
    tenfold(
        "replay, within two hours",
        50_000,
        |count| requests(count, 120),
        replay,
    );
    tenfold("replay, tables taken", 5_000, named_tables, |list| {
        maitre::replay(&patient_room(), list, &Reading::default(), &[])
            .unwrap()
            .text()
    });
    tenfold("--book, tables taken", 5_000, named_tables, |list| {
        let options = Options::default().runs(2);
        maitre::simulate_book(&patient_room(), list, &Reading::default(), &options)
            .unwrap()
            .text()
    });
    let crowded = |count| {
        classic
            .with([format!("walk_ins.per_hour={}", count / 3)])
            .unwrap()
    };
    tenfold("simulate, all waiting", 50_000, crowded, |scenario| {
        maitre::simulate(scenario, &Options::default().runs(1))
            .unwrap()
            .text()
    });
    let fit = |export: &Input| {
        maitre::fit(
            &friday,
            export,
            &Reading::default(),
            &Services::default(),
            &Options::default(),
        )
        .unwrap()
        .text()
    };
    tenfold("fit", 100_000, export, fit);
    let inspect = |files: &Vec<Input>| {
        maitre::inspect(files, &Reading::default(), None)
            .unwrap()
            .text()
    };
    tenfold("inspect, twelve files", 100_000, till_year, inspect);
    styled_cells();
}

/// The best of three at each size.
fn tenfold<T>(name: &str, small: u32, make: impl Fn(u32) -> T, work: impl Fn(&T) -> String) {
    let [quick, slow] = [small, 10 * small].map(|size| {
        let input = make(size);
        let seconds = |_| {
            let start = Instant::now();
            std::hint::black_box(work(&input));
            start.elapsed().as_secs_f64()
        };
        (0..3).map(seconds).fold(f64::MAX, f64::min)
    });
    println!(
        "{name:<26}{small:>7} in {quick:.3} s, ten times as many in {slow:.3} s: {:.1} times",
        slow / quick
    );
}

fn lines(header: &str, count: u32, mut line: impl FnMut(&mut ChaCha8Rng, u32) -> String) -> Input {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let text = header.to_owned()
        + &(0..count)
            .map(|number| line(&mut rng, number) + "\n")
            .collect::<String>();
    Input::read("generated", text.as_bytes()).unwrap()
}

/// In no order of time.
fn requests(count: u32, minutes: u32) -> Input {
    lines("", count, |rng, _| {
        let largest = [2, 4, 6, 14][rng.random_range(0..4)];
        let (section, kind) = (
            ["N", "S"][rng.random_range(0..2)],
            ["B", "T", "T", "T"][rng.random_range(0..4)],
        );
        format!(
            "{} {} {section} {kind}",
            rng.random_range(0..minutes),
            rng.random_range(1..=largest)
        )
    })
}

/// A room that seats everyone in the end, however long that takes.
fn patient_room() -> Scenario {
    let text = r#"version = 1
        service = { opens = "14:00", last_arrival = "22:00", last_seating = 10_000_000 }
        tables = [{ ids = "1-40", seats = 4 }]
        parties = [{ size = "1-4", share = 1, stay = { mean = 60, sd = 20 } }]"#;
    Scenario::from_toml("patient room", text).unwrap()
}

/// One evening's bookings, each on one of the 40 tables and with a stay of its own.
fn named_tables(count: u32) -> Input {
    lines(
        "Booking Id,Time,Guests,Table,Duration\n",
        count,
        |rng, row| {
            let [hour, minute, size, table, stay] =
                [14..22, 0..60, 1..5, 1..41, 60..120].map(|range| rng.random_range(range));
            format!("{row},{hour}:{minute:02},{size},{table},{stay}")
        },
    )
}

/// The cost of a party on ten floors like the benchmarks' 40 tables, with ten times the demand.
fn larger_floors() {
    let cases = [
        ("holds", "room40", "seating.hold_after=10"),
        ("pooled bookings", "room40-booked", "bookings.assign=pooled"),
        ("locked bookings", "room40-booked", "bookings.assign=locked"),
    ];
    for (name, file, setting) in cases {
        let small = Scenario::load(format!("benches/{file}.toml"))
            .unwrap()
            .with([setting])
            .unwrap();
        a_party_on_both(name, &small, &ten_floors(&small));
    }
    let [small, large] = [1, 10].map(|times| {
        let rows = [(20, 2), (15, 4), (5, 6)].map(|(count, seats)| {
            let first = 1000 * seats;
            format!(
                "{{ ids = '{first}-{}', seats = {seats}, join = {{ max = 3 }} }}",
                first + count * times - 1
            )
        });
        let settings = [
            format!("tables=[{}]", rows.join(",")),
            format!("walk_ins.per_hour={}", 36 * times),
            "seating.hold_after=10".to_owned(),
        ];
        Scenario::load("benches/room40.toml")
            .unwrap()
            .with(settings)
            .unwrap()
    });
    a_party_on_both("holds, in three long rows", &small, &large);
}

fn a_party_on_both(name: &str, small: &Scenario, large: &Scenario) {
    let mut best = [f64::MAX; 2];
    for _ in 0..7 {
        // So many runs have as many parties.
        for (best, (scenario, runs)) in best.iter_mut().zip([(&small, 3200), (&large, 320)]) {
            let start = Instant::now();
            maitre::simulate(scenario, &Options::default().runs(runs).threads(Some(1))).unwrap();
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    println!(
        "{name:<26}a party at 400 tables costs {:.1} times one at 40",
        best[1] / best[0]
    );
}

/// A quote and a search of rules, on 60 tables and on 600.
fn tonight_on_larger_floors() {
    let room = |times: u32| {
        let text = format!(
            "version = 1
            tables = [{{ ids = '1-{}', seats = 2, join = {{ max = 2 }} }}, {{ ids = '1001-{}', seats = 4, join = {{ max = 2 }} }}]
            parties = [{{ size = '1-2', share = 55, stay = {{ mean = 70, sd = 20 }}, planned_stay = 85 }},
                       {{ size = '3-6', share = 45, stay = {{ mean = 85, sd = 22 }}, planned_stay = 100 }}]
            service = {{ opens = '17:00', last_arrival = '22:00', reset = 5 }}
            walk_ins = {{ per_hour = {}, patience = {{ mean = 25, sd = 10 }} }}",
            24 * times,
            1000 + 36 * times,
            45 * times
        );
        Scenario::from_toml("room", &text).unwrap()
    };
    // Each table has a party and a later booking, and a few parties wait.
    let tonight = |times: u32| {
        let now = lines("time,size,status,tables\n", 60 * times, |rng, number| {
            let (size, table) = if number < 24 * times {
                (2, number + 1)
            } else {
                (4, 1001 + number - 24 * times)
            };
            let sat = 15 * rng.random_range(0..7);
            let due = sat + 15 * rng.random_range(8..12);
            let waits = if number % 20 == 0 {
                "\n95,4,waiting,"
            } else {
                ""
            };
            format!("{sat},{size},seated,{table}\n{due},{size},booked,{table}{waits}")
        });
        (room(times), now)
    };
    let options = Options::default().threads(Some(1));
    tenfold(
        "quote, in tables",
        60,
        |tables| tonight(tables / 60),
        |(room, now)| {
            maitre::quote(room, now, &Reading::default(), "18:40", &[], &options)
                .unwrap()
                .text()
        },
    );
    let mut tuning = Tuning::default();
    tuning.budget = Some(2000);
    tenfold(
        "tune, in tables",
        60,
        |tables| room(tables / 60),
        |room| maitre::tune(room, &tuning, &options).unwrap().text(),
    );
}

fn ten_floors(scenario: &Scenario) -> Scenario {
    let rows = scenario.get("tables").unwrap();
    let mut all = Vec::new();
    for floor in 0..10 {
        for row in rows.as_array().unwrap() {
            let (first, last) = row["ids"].as_str().unwrap().split_once('-').unwrap();
            let [first, last] = [first, last].map(|id| id.parse::<u32>().unwrap() + 40 * floor);
            let mut row = row.clone();
            row["ids"] = format!("{first}-{last}").into();
            all.push(row);
        }
    }
    let larger = scenario.with_value(&["tables"], &all.into()).unwrap();
    larger.with_demand(10.0).unwrap()
}

/// Sixty parties a night.
fn export(count: u32) -> Input {
    lines(
        "Visit Date,Visit Time,Guest Name,Size,Status,Table,Duration,Spend\n",
        count,
        |rng, row| {
            let date = jiff::civil::date(1980, 1, 1) + jiff::Span::new().days(row / 60);
            let [hour, minute, size, stay] =
                [17..22, 0..60, 1..7, 40..120].map(|range| rng.random_range(range));
            format!(
                "{date},{hour}:{minute:02},Invented Guest,{size},Done,11,{stay},{}.50",
                30 * size
            )
        },
    )
}

/// Twelve files that each repeat a tenth of the one before, with 200 orders a night and every fifth of them split.
fn till_year(count: u32) -> Vec<Input> {
    let file = |month: u32| {
        let first = month * (count / 12) * 9 / 10;
        lines(
            "Order Id,Opened,# of Guests,Table,Revenue Center,Amount,Paid\n",
            count / 12,
            |_, row| {
                let order = (first + row) * 5 / 6;
                let opened = jiff::civil::date(2001, 1, 1).at(17, 0, 0, 0)
                    + jiff::Span::new().days(order / 200).minutes(order % 200);
                let paid = opened + jiff::Span::new().minutes(40 + order % 60);
                let [opened, paid] =
                    [opened, paid].map(|moment| moment.strftime("%-m/%-d/%y %-I:%M %p"));
                format!(
                    "{},{opened},{},{},Dining Room,{}.50,{paid}",
                    order + 1,
                    1 + order % 6,
                    order % 56,
                    30 + (first + row) % 90
                )
            },
        )
    };
    (0..12).map(file).collect()
}

/// A workbook of 300,000 rows, with and without an empty styled cell far to the right in each.
fn styled_cells() {
    let folder = tempfile::tempdir().unwrap();
    for (name, has_far_cells) in [("a workbook", false), ("with far empty cells", true)] {
        let mut workbook = rust_xlsxwriter::Workbook::new();
        let sheet = workbook
            .add_worksheet()
            .write_row(0, 0, ["Date", "Time", "Guests", "Table"])
            .unwrap();
        let style = rust_xlsxwriter::Format::new().set_bold();
        for row in 1..=300_000 {
            sheet
                .write_row(
                    row,
                    0,
                    [
                        f64::from(40_000 + row / 100),
                        0.75,
                        f64::from(1 + row % 5),
                        f64::from(row % 20),
                    ],
                )
                .unwrap();
            if has_far_cells {
                sheet.write_blank(row, 500, &style).unwrap();
            }
        }
        let path = folder.path().join("book.xlsx");
        workbook.save(&path).unwrap();
        let child = std::process::Command::new(std::env::current_exe().unwrap())
            .env(WORKBOOK, path)
            .output()
            .unwrap();
        print!("{name:<26}{}", String::from_utf8_lossy(&child.stdout));
    }
}

fn read_workbook(path: std::ffi::OsString) {
    let start = Instant::now();
    let rows = maitre::inspect([&Input::open(path).unwrap()], &Reading::default(), None)
        .unwrap()
        .rows();
    println!(
        "{rows:>7} in {:.3} s and {:.0} MiB",
        start.elapsed().as_secs_f64(),
        peak_mebibytes().unwrap_or(f64::NAN)
    );
}

fn memory() {
    let scenario = Scenario::load("scenarios/friday.toml").unwrap();
    let peak_after = |runs| {
        maitre::simulate(&scenario, &Options::default().runs(runs)).unwrap();
        peak_mebibytes()
    };
    match peak_after(10_000).and_then(|few| Some((few, peak_after(10_000_000)?))) {
        Some((few, many)) => {
            println!(
                "peak memory: {few:.1} MiB for 10,000 runs, {many:.1} MiB for 10 million: {:.2} times",
                many / few
            )
        }
        None => println!("peak memory is measured on Linux only"),
    }
}

/// How the peak rises from a week of 10 shifts to one of 100, in a room of ten tables.
fn memory_of_a_shift() {
    let peak_after = |shifts: u32| {
        let rows = Vec::from_iter((0..shifts).map(|shift| format!("{{ name = 'shift-{shift}' }}")));
        let settings = [
            "tables=[{ ids = '1-6', seats = 4, join = { max = 3 } }, { ids = '7-10', seats = 2 }]"
                .to_owned(),
            "walk_ins.per_hour=9".to_owned(),
            format!("shifts=[{}]", rows.join(",")),
        ];
        let week = Scenario::load("benches/room40.toml")
            .unwrap()
            .with(settings)
            .unwrap();
        maitre::simulate(&week, &Options::default()).unwrap();
        peak_mebibytes()
    };
    if let Some((few, many)) = peak_after(10).zip(peak_after(100)) {
        println!(
            "a shift of a ten-table room adds {:.2} MiB",
            (many - few) / 90.0
        );
    }
}
