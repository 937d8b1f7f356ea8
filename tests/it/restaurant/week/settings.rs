//! What a file or a setting may say of a shift.

use std::collections::BTreeSet;

use maitre::{Report, Scenario, simulate, sweep};

use super::{BASE, SHIFTS, week, with_shifts};
use crate::support::{Texts, assert_says, records, runs};

#[test]
fn settings_edit_the_file_and_never_do_nothing_in_silence() {
    let rates = |week: &Scenario| {
        let week = Scenario::from_toml("saved", &week.to_toml()).unwrap();
        ["lunch", "dinner"].map(|name| week.shift(name).unwrap().get("walk_ins.per_hour").unwrap())
    };
    let base = week().with(["walk_ins.per_hour=3"]).unwrap();
    assert_eq!(rates(&base), [16, 3]);
    let doubled = base.with_demand(2.0).unwrap();
    assert_eq!(rates(&doubled), [32, 6]);
    assert!(doubled.warnings().texts()[0].contains("leaves the shift \"lunch\" unchanged"));

    let own = week().with(["shifts.dinner.walk_ins.per_hour=5"]).unwrap();
    assert_eq!(rates(&own), [16, 5]);
    let everywhere = own.with(["walk_ins.per_hour=3"]).unwrap();
    assert_eq!(rates(&everywhere), [3, 3]);
    assert!(everywhere.warnings().texts().is_empty());
    let picked = week().shift("lunch").unwrap();
    assert_eq!(
        rates(&picked.with(["walk_ins.per_hour=3"]).unwrap()),
        [3, 8]
    );

    let piece = week()
        .with(["shifts.dinner.parties.0.stay.mean=99"])
        .unwrap();
    assert_eq!(
        piece.get("shifts.dinner.parties.0.stay.sd"),
        Some(15.into())
    );
    assert_eq!(piece.get("parties.0.stay.mean"), Some(60.into()));

    let swept = sweep(&week(), &["walk_ins.per_hour=2,9"], &[], &runs(4)).unwrap();
    assert!(swept.warnings().texts()[0].contains("\"lunch\""));
    let points: Vec<_> = swept.points().collect();
    assert_eq!(points[0].shifts[0], points[1].shifts[0]);
    assert_ne!(points[0].shifts[1], points[1].shifts[1]);
}

#[test]
fn a_shift_that_makes_no_sense_is_refused_with_its_line() {
    for (key, problem) in [
        ("tables = []", "cannot give tables"),
        ("combinations = []", "cannot give combinations"),
        ("version = 1", "cannot give version"),
        ("shifts = []", "cannot give shifts"),
        ("days = ['funday']", "\"funday\""),
        ("days = ['fri', 'Friday']", "twice"),
        ("weight = 0", "above 0"),
        ("weight = 1001", "1,000"),
        ("money = { currency = '$' }", "one currency"),
        ("kitchn = {}", "kitchen"),
        (
            "service = { reset = -1 }",
            "in the shift \"b\", expected minutes",
        ),
    ] {
        let text = format!("[[shifts]]\nname = 'a'\n[[shifts]]\nname = 'b'\n{key}");
        assert_says(with_shifts(&text), &["line 11", problem]);
    }
    let twins = with_shifts("[[shifts]]\nname = 'a'\n[[shifts]]\nname = 'A'");
    assert_says(twins, &["line 10", "two shifts"]);
    assert_says(
        with_shifts("[[shifts]]\nweight = 1"),
        &["line 7", "\"name\""],
    );
    assert_says(with_shifts("shifts = []"), &["line 7"]);

    let text = format!("{BASE}{SHIFTS}");
    let own = Scenario::from_toml("week", &text.replace("per_hour = 16", "per_hour = -1"));
    let key = own.unwrap_err().faults()[0].key.clone();
    assert_eq!(key.unwrap(), "shifts.lunch.walk_ins.per_hour");
    let no_parties = text.replacen("parties = ", "# ", 1);
    assert_says(
        Scenario::from_toml("week", &no_parties),
        &["line 14", "\"dinner\"", "\"parties\""],
    );
    let of_the_base = Scenario::from_toml("week", &text.replace("reset = 5", "reset = -5"));
    let error = of_the_base.unwrap_err();
    assert!(
        matches!(error.faults(), [only] if only.line == Some(4) && !only.message.contains("shift"))
    );
}

#[test]
fn empty_and_overlapping_shifts_are_warned_of() {
    let warnings = |setting: &str| week().with([setting]).unwrap().warnings().texts().concat();
    let inherited = warnings("shifts.lunch.walk_ins.per_hour={ '18:00' = 9 }");
    assert!(inherited.contains("nobody arrives in the shift \"lunch\""));
    assert!(warnings("shifts.lunch.service.last_arrival=19:00").contains("overlap on Friday"));
}

#[test]
fn a_shift_closes_tables_beside_those_that_the_week_does() {
    let week = week().with(["shifts.lunch.closed=['patio']"]).unwrap();
    let result = simulate(&week.with_closed(["1-2,8"]).unwrap(), &runs(5)).unwrap();
    let tables_of = |shift: &str| {
        let rows = records(&result).into_iter();
        let own = rows.filter(|row| row["shift"] == shift && row["outcome"] == "seated");
        Vec::from_iter(BTreeSet::from_iter(own.map(|row| row["tables"].clone())))
    };
    assert_eq!(tables_of("lunch"), ["3", "4"]);
    assert_eq!(tables_of("dinner"), ["3", "4", "5", "6", "7"]);
    assert!(week.tables().iter().all(|table| !table.closed));
    assert_says(week.with_closed(["roof"]), &["--close", "roof"]);
    assert_says(week.with_closed(["main"]), &["\"lunch\"", "every table"]);
}

#[test]
fn no_setting_of_a_picked_shift_is_lost_in_silence() {
    let weekend = Scenario::load("scenarios/week.toml")
        .unwrap()
        .shift("weekend")
        .unwrap();
    let both = weekend
        .with(["shifts.weekend.servers.count=7", "servers.count=2"])
        .unwrap();
    assert_eq!(
        both.get("shifts.weekend.servers.count")
            .or(both.get("servers.count")),
        Some(7.into())
    );
    let elsewhere = weekend.with(["shifts.lunch.servers.count=2"]).unwrap();
    assert!(
        elsewhere.warnings().texts()[0]
            .contains("has no effect, since only the shift \"weekend\" is run")
    );
    let endless = weekend
        .with(["bookings={ per_hour = 9, overbook = 8 }"])
        .unwrap();
    let overbooked = crate::support::room("{ ids = '1', seats = 4 }", &["bookings.overbook=8"]);
    assert!(overbooked.warnings().texts()[0].contains("flatters overbooking"));
    assert!(
        endless.warnings().texts().is_empty(),
        "it inherits a patience"
    );
}
