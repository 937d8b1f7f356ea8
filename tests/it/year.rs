//! An invented year of till orders in twelve overlapping files, with bar tabs, split checks and mistyped counts.

use std::collections::BTreeMap;
use std::fs;

use jiff::ToSpan;
use jiff::civil::{Date, DateTime, date};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use crate::cli::{maitre, workspace};

const HEADER: &str = "Location,Order Id,Order #,Opened,# of Guests,Tab Names,Table,Revenue Center,Dining Options,Amount,Voided,Paid,Closed\n";
const TABLES: u32 = 12;

#[derive(Clone)]
struct Order {
    opened: DateTime,
    minutes: i64,
    guests: u32,
    table: String,
    centre: &'static str,
    option: &'static str,
    /// One for each check.
    amounts: Vec<u32>,
    is_void: bool,
}

#[derive(Default)]
struct Year {
    /// The rows of each day.
    rows: BTreeMap<Date, String>,
    /// The true size of each party of the dining room, by day.
    diners: BTreeMap<Date, Vec<u32>>,
    mistyped: usize,
}

impl Year {
    fn invent() -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(11);
        let mut year = Self::default();
        for day in date(2025, 1, 1).series(1.day()).take(365) {
            let mut orders = year.dinners(day, &mut rng);
            for _ in 0..rng.random_range(8..20) {
                let opened = day.at(17, 0, 0, 0) + rng.random_range(0..480).minutes();
                let guests = u32::from(rng.random_bool(0.6));
                let tab = Order {
                    opened,
                    minutes: rng.random_range(2..25),
                    guests,
                    table: "B1".to_owned(),
                    centre: "Bar",
                    ..orders[0].clone()
                };
                orders.push(tab);
            }
            orders.push(Order {
                table: String::new(),
                option: "Take Out",
                ..orders[1].clone()
            });
            orders.push(Order {
                is_void: true,
                ..orders[2].clone()
            });
            orders.sort_by_key(|order| order.opened);
            year.rows.insert(
                day,
                orders
                    .iter()
                    .zip(1..)
                    .map(|(order, number)| rows_of(order, day, number))
                    .collect(),
            );
        }
        year
    }

    fn dinners(&mut self, day: Date, rng: &mut ChaCha8Rng) -> Vec<Order> {
        let mut orders = Vec::new();
        for table in 1..=TABLES {
            let mut opened = day.at(17, 0, 0, 0) + rng.random_range(0..90).minutes();
            while opened < day.at(23, 0, 0, 0) {
                // Now and then a large party sits on several tables, and is rung up on one.
                let size = if rng.random_bool(0.005) {
                    12
                } else {
                    rng.random_range(1..=if table <= 6 { 2 } else { 4 })
                };
                let bill = size * rng.random_range(25..60);
                let is_mistyped = size < 12 && rng.random_bool(0.003);
                if is_mistyped {
                    self.mistyped += 1;
                } else {
                    self.diners.entry(day).or_default().push(size);
                }
                let minutes = rng.random_range(50..120);
                orders.push(Order {
                    opened,
                    minutes,
                    guests: if is_mistyped { 100 + size } else { size },
                    table: table.to_string(),
                    centre: "Dining Room",
                    option: "Dine In",
                    amounts: if size > 2 && rng.random_bool(0.2) {
                        vec![bill / 3, bill - bill / 3]
                    } else {
                        vec![bill]
                    },
                    is_void: false,
                });
                let gap = if rng.random_bool(0.04) {
                    -8
                } else {
                    rng.random_range(5..60)
                };
                opened += (minutes + gap).minutes();
            }
        }
        orders
    }

    /// Each month's file begins three days early.
    fn file(&self, month: i8) -> String {
        let first = date(2025, month, 1);
        let days = self.rows.range(first - 3.days()..=first.last_of_month());
        HEADER.to_owned() + &days.map(|(_, rows)| rows.as_str()).collect::<String>()
    }
}

fn rows_of(order: &Order, day: Date, number: u32) -> String {
    let Order {
        guests,
        table,
        centre,
        option,
        is_void,
        ..
    } = order;
    let [opened, paid, closed] = [
        order.opened,
        order.opened + order.minutes.minutes(),
        day.at(4, 0, 0, 0) + 1.day(),
    ]
    .map(|moment| moment.strftime("%-m/%-d/%y %-I:%M %p"));
    let id = format!("9000000000{:03}{number:03}1", day.day_of_year());
    let row = |amount: &u32| {
        format!(
            "Invented,{id},{number},{opened},{guests},Private tab,{table},{centre},{option},{amount}.00,{is_void},{paid},{closed}\n"
        )
    };
    order.amounts.iter().map(row).collect()
}

#[test]
fn a_year_in_twelve_overlapping_files_is_counted_right_with_one_filter() {
    let year = Year::invent();
    let folder = workspace();
    let mut names = String::new();
    for month in 1..=12 {
        fs::write(
            folder.path().join(format!("{month:02}.csv")),
            year.file(month),
        )
        .unwrap();
        names += &format!(" {month:02}.csv");
    }
    let run = |arguments: &str| {
        let output = maitre(
            &folder,
            &format!("{arguments}{names} --where 'Revenue Center=Dining Room' --format json"),
        )
        .output()
        .unwrap();
        let printed = String::from_utf8([output.stdout.clone(), output.stderr].concat()).unwrap();
        assert!(
            output.status.success() && !printed.contains("Private"),
            "{printed}"
        );
        serde_json::from_slice::<Value>(&output.stdout).unwrap()
    };
    let sizes = |parties: &Value| {
        let mut sizes: Vec<u32> = parties
            .as_array()
            .unwrap()
            .iter()
            .map(|party| party["size"].as_u64().unwrap() as u32)
            .collect();
        sizes.sort_unstable();
        sizes
    };
    let mut diners: Vec<u32> = year.diners.values().flatten().copied().collect();
    diners.sort_unstable();

    let reading = run("inspect");
    assert_eq!(sizes(&reading["parties"]), diners);
    let reasons = reading["set_aside"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row["reason"].as_str().unwrap());
    assert_eq!(
        reasons
            .filter(|reason| reason.starts_with("mistyped"))
            .count(),
        year.mistyped
    );

    let floor = "version = 1\nservice = { opens = '17:00', last_arrival = '23:00' }\nparties = [{ size = '1-12', stay = 80 }]\n\
                 tables = [{ ids = '1-6', seats = 2 }, { ids = '7-12', seats = 4, join = { max = 3 } }]";
    fs::write(folder.path().join("floor.toml"), floor).unwrap();
    let fit = run("fit --scenario floor.toml --out fitted.toml --runs 20");
    assert_eq!(
        [&fit["services"], &fit["used"], &fit["covers"]],
        [365, diners.len(), diners.iter().sum::<u32>() as usize]
    );

    // This night is in two of the files.
    let replay = run("replay --scenario fitted.toml --date 2025-03-30 --plots charts");
    let mut that_night = year.diners[&date(2025, 3, 30)].clone();
    that_night.sort_unstable();
    assert_eq!(sizes(&replay["assignments"]), that_night);
    assert!(folder.path().join("charts/timeline.png").is_file());
}
