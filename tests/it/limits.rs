//! Input beyond a limit of the manual's table is refused, with a message that gives the limit.

use maitre::{Options, Reading, Reseating, Search};

use crate::support::{assert_says, example, input, room, runs};

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    format!("[{}]", (0..count).map(item).collect::<Vec<_>>().join(","))
}

/// `setting` spells a value of a given size.
#[track_caller]
fn assert_limit(limit: usize, worded: &str, setting: impl Fn(usize) -> String) {
    let scenario = room("{ ids = '1', seats = 4 }", &[]);
    scenario.with([setting(limit)]).unwrap();
    assert_says(scenario.with([setting(limit + 1)]), &[worded]);
}

#[test]
fn a_scenario_may_reach_each_limit_and_not_pass_it() {
    assert_limit(4096, "4,096", |count| {
        format!("tables=[{{ids='1-{count}',seats=2}}]")
    });
    assert_limit(1000, "to 1000", |seats| {
        format!("tables=[{{ids='1',seats={seats}}}]")
    });
    assert_limit(200, "200 bytes", |length| {
        format!("tables=[{{ids=['{}'],seats=2}}]", "a".repeat(length))
    });
    assert_limit(1000, "1,000 pairs", |count| {
        let blocks = list(count, |_| "['18:00','19:00']".to_owned());
        format!("tables=[{{ids='1',seats=2,blocked={blocks}}}]")
    });
    assert_limit(1000, "1,000 rows", |count| {
        format!(
            "shifts={}",
            list(count, |n| format!("{{name='s{n}',weight=1}}"))
        )
    });
    assert_limit(1000, "1,000", |weight| {
        format!("shifts=[{{name='s',weight={weight}}}]")
    });
    assert_limit(100, "100 rows", |count| {
        format!(
            "seating.keep={}",
            list(count, |_| "{seats=4,last=1,for=3}".to_owned())
        )
    });
    assert_limit(1000, "to 1000", |count| {
        format!("servers={{count={count},parties_each=4}}")
    });
    assert_limit(1_000_000, "to 1000000", |count| {
        format!("servers={{count=1,parties_each={count}}}")
    });
    assert_limit(1000, "1,000 times", |count| {
        format!("bookings.times={}", list(count, |n| format!("{n}e-1")))
    });
    assert_limit(1_000_000, "to 1000000", |covers| {
        format!("bookings.overbook={covers}")
    });
    assert_limit(1_000_000_000_000, "a trillion", |share| {
        format!("parties=[{{size=2,share={share},stay=60}}]")
    });
    assert_limit(8, "8 characters", |length| {
        format!("money.currency={}", "c".repeat(length))
    });
}

#[test]
fn a_study_names_the_limit_that_it_was_asked_to_pass() {
    let bistro = example("bistro");
    assert_says(
        maitre::simulate(&bistro, &runs(1_000_000_000_001)),
        &["a trillion"],
    );
    assert_says(
        maitre::simulate(&bistro, &runs(1).threads(Some(1025))),
        &["1024"],
    );
    assert_says(
        maitre::sweep(&bistro, &["demand=1:100001:1"], &[], &runs(1)),
        &["100,000"],
    );
    let mut search = Search::default();
    search.sizes = (1..=33).collect();
    assert_says(
        maitre::optimize(&bistro, &search, &runs(1)),
        &["32 table sizes"],
    );
    let seated = input(include_str!("../../scenarios/room.csv"));
    let quote = maitre::quote(
        &bistro,
        &seated,
        &Reading::default(),
        "19:40",
        &[],
        &runs(1_000_001),
    );
    assert_says(quote, &["a million"]);
}

#[test]
fn reseat_names_the_limit_that_a_book_passes() {
    let reseat = |tables: &str, bookings: usize| {
        let book = input(format!("time,size\n{}", "19:00,2\n".repeat(bookings)));
        let floor = room(&format!("{{ ids = '{tables}', seats = 2 }}"), &[]);
        maitre::reseat(
            &floor,
            &book,
            &Reading::default(),
            &Reseating::default(),
            &Options::default(),
        )
    };
    assert_says(reseat("1", 5001), &["5,001", "5,000"]);
    assert_says(reseat("1-1000", 501), &["500,000"]);
}

#[test]
fn a_json_file_with_too_many_keys_names_the_limit() {
    let objects = list(1025, |n| format!(r#"{{"time":"19:00","size":2,"k{n}":1}}"#));
    assert_says(
        maitre::inspect([&input(objects)], &Reading::default(), None),
        &["1,024"],
    );
}
