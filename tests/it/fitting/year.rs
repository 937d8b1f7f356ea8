//! Invented months of untidy orders, in overlapping files.

use std::fs;
use std::sync::LazyLock;

use jiff::civil::date;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::rooms::{busy, large};
use super::till::{Mess, Order, Till};
use crate::cli::{maitre, workspace};

static YEAR: LazyLock<Till> = LazyLock::new(|| Till::of(&large(), 51, Mess::ALL, 11));

fn folder_of(till: &Till) -> TempDir {
    let folder = workspace();
    for (name, text) in till.files() {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// Runs a command on all the files of the year, and gives its JSON and its warnings.
fn run(folder: &TempDir, arguments: &str) -> (Value, String) {
    let names = Vec::from_iter(YEAR.files().into_keys()).join(" ");
    let output = maitre(folder, &format!("{arguments} {names} --format json"))
        .output()
        .unwrap();
    let [printed, warnings] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{warnings}");
    for name in ["Private", "Staff"] {
        assert!(!printed.contains(name) && !warnings.contains(name));
    }
    assert!(warnings.lines().count() <= 3, "{warnings}");
    (serde_json::from_str(&printed).unwrap(), warnings)
}

fn sizes(parties: &Value) -> Vec<u32> {
    let parties = parties.as_array().unwrap().iter();
    let mut sizes: Vec<u32> = parties
        .map(|party| party["size"].as_u64().unwrap() as u32)
        .collect();
    sizes.sort_unstable();
    sizes
}

fn true_sizes<'a>(orders: impl IntoIterator<Item = &'a Order>) -> Vec<u32> {
    let parties = orders.into_iter().filter(|order| order.is_true);
    let mut sizes: Vec<u32> = parties.map(|order| order.guests).collect();
    sizes.sort_unstable();
    sizes
}

#[test]
#[ignore = "slow"]
fn a_year_in_twelve_overlapping_files_is_counted_right_with_one_filter() {
    let folder = folder_of(&YEAR);
    let dining_room = "--where 'Revenue Center=Dining Room'";
    let diners = true_sizes(YEAR.orders.values().flatten());
    let (reading, _) = run(&folder, &format!("inspect {dining_room}"));
    assert_eq!(sizes(&reading["parties"]), diners);
    let set_aside = reading["set_aside"].as_array().unwrap().iter();
    let mistyped = set_aside.filter(|row| row["reason"].as_str().unwrap().starts_with("mistyped"));
    let is_mistyped = |order: &&Order| order.guests > 100;
    assert_eq!(
        mistyped.count(),
        YEAR.orders.values().flatten().filter(is_mistyped).count()
    );

    fs::write(folder.path().join("floor.toml"), large().to_toml()).unwrap();
    // This night is in two of the files.
    let (replay, _) = run(
        &folder,
        &format!("replay {dining_room} --scenario floor.toml --date 2025-03-30 --plots charts"),
    );
    let that_night = YEAR.orders[&date(2025, 3, 30)].iter();
    // A slip of the finger may name a table that the floor lacks.
    assert_eq!(
        sizes(&replay["assignments"]),
        true_sizes(that_night.filter(|order| order.table.len() < 3))
    );
    assert!(folder.path().join("charts/timeline.png").is_file());
}

#[test]
#[ignore = "slow"]
fn a_year_of_orders_alone_gives_a_model_that_holds_on_unseen_weeks() {
    assert!(YEAR.orders.values().flatten().count() > 70_000);
    let folder = folder_of(&YEAR);
    if let Some(kept) = std::env::var_os("KEEP_ORDERS_IN") {
        for (name, text) in YEAR.files() {
            fs::write(std::path::Path::new(&kept).join(name), text).unwrap();
        }
    }
    let (fit, warnings) = run(&folder, "fit --out mine.toml");
    assert_eq!(fit["verdict"], "agrees", "{}", fit["doubts"]);
    assert_eq!(
        fit["sections_left_out"],
        json!(["Bar", "Pavement", "Banquet"])
    );
    assert!(
        warnings.contains("--where \"Revenue Center=Bar\""),
        "{warnings}"
    );
    // One day was closed.
    assert_eq!(fit["services"], 51 * 7 - 1);
    assert!(fit["hardly_used"].as_array().unwrap().len() > 10);

    let shifts = fit["shifts"].as_array().unwrap();
    let mean = |place: &str| {
        let errors = shifts
            .iter()
            .map(|shift| shift.pointer(place).unwrap().as_f64().unwrap().abs());
        errors.sum::<f64>() / shifts.len() as f64
    };
    assert_eq!(shifts.len(), 7);
    let most_errors = [
        ("/curve/error", 0.03),
        ("/held_out/curve/error", 0.06),
        ("/peak_guests/error", 0.02),
    ];
    for (place, most) in most_errors {
        println!("{place}: {:.3}", mean(place));
        assert!(mean(place) < most);
    }

    let text = fs::read_to_string(folder.path().join("mine.toml")).unwrap();
    assert!(text.contains("bookings are an assumed share"), "{text}");
    let beside_the_book = text.lines().filter(|line| !line.contains("bookings"));
    assert!(beside_the_book.count() < 250, "{text}");
    let described = |scenario: &maitre::Scenario| {
        let tables = scenario.tables().into_iter();
        Vec::from_iter(tables.map(|table| (table.id, table.seats, table.min_party)))
    };
    let fitted = maitre::Scenario::from_toml("mine", &text).unwrap();
    assert_eq!(described(&fitted), described(&large()));
    let factor = |time: &str| {
        fitted
            .shift("sat-dinner")
            .unwrap()
            .get("service.stay_factor")
            .unwrap()[time]
            .as_f64()
    };
    assert!(
        factor("19:00") > factor("17:00") && factor("17:00") > factor("22:00"),
        "{text}"
    );
}

/// If they differ, the message says where the right ones are.
#[test]
fn the_example_orders_are_those_of_the_invented_till() {
    let truth = busy().with([
        "tables.0.count=3",
        "tables.1.count=10",
        "shifts=[{ name = 'midweek', days = ['wed', 'thu'], walk_ins = { per_hour = { '17:00' = 6, '18:30' = 12, '20:30' = 5 } } }, \
                 { name = 'weekend', days = ['fri', 'sat'] }]",
    ]);
    let mess = Mess {
        bar_tabs: 4,
        stools: 5,
        side_rooms: &["17-20"],
        seasons: [0.8, 0.95, 1.1, 1.1, 1.1, 1.1, 1.1, 1.1, 1.1, 1.1, 1.1, 1.1],
        other_rooms: false,
        lags: false,
        ..Mess::ALL
    };
    let right = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    let files = Till::of(&truth.unwrap(), 12, mess, 1).files();
    for (name, text) in &files {
        fs::write(right.join(name), text).unwrap();
    }
    for (name, text) in files {
        let shipped = fs::read_to_string(format!("scenarios/{name}")).unwrap_or_default();
        assert!(shipped == text, "copy the orders from {}", right.display());
    }
}
