//! What holds of `reseat` in any book and any room.

use maitre::{Assignment, Options, Reading, Reseating, Scenario};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{added_tables, quote, wait_of};
use crate::support::{input, replay, room};

fn clock(minutes: i32) -> String {
    format!(
        "{:02}:{:02}",
        (18 + minutes.div_euclid(60)) % 24,
        minutes.rem_euclid(60)
    )
}

fn covers_on_time(parties: impl Iterator<Item = Assignment>) -> u32 {
    let on_time = parties.filter(|party| party.wait == Some(0.0));
    on_time.map(|party| u32::from(party.size)).sum()
}

fn reseated_covers(scenario: &Scenario, book: &str, seconds: f64) -> u32 {
    let mut reseating = Reseating::default();
    reseating.time_limit = Some(seconds);
    let (reading, options) = (Reading::default(), Options::default());
    let answer = maitre::reseat(scenario, &input(book), &reading, &reseating, &options);
    covers_on_time(answer.unwrap().assignments())
}

#[test]
fn reseating_seats_no_fewer_covers_than_the_book_whatever_its_time() {
    let dice = &mut ChaCha8Rng::seed_from_u64(24);
    for _ in 0..50 {
        let [twos, fours] = [dice.random_range(2..8), dice.random_range(2..6)];
        let tables = format!(
            "{{ ids = '1-{twos}', seats = 2, join = {{ max = {} }} }},
             {{ ids = '11-1{fours}', seats = 4, join = {{ max = 2 }} }},
             {{ ids = '20', seats = 6, blocked = [[60, 120]] }}, {{ ids = ['Bar'], seats = 5, shared = true }}",
            dice.random_range(2..=3)
        );
        let closed = dice.random_bool(0.3).then_some("11");
        let floor = room(&tables, &["service.reset=5"])
            .with_closed(closed)
            .unwrap();
        let mut book = "Time,Guests,Table\n".to_owned();
        for _ in 0..dice.random_range(5..45) {
            let named = ["1", "1+2", "11", "12", "20", "Bar", "99"]
                .choose(dice)
                .unwrap();
            let table = if dice.random_bool(0.25) { named } else { "" };
            let time = clock(15 * dice.random_range(0..20));
            book += &format!("{time},{},{table}\n", dice.random_range(1..=8));
        }
        let own = covers_on_time(replay(&floor, &book).unwrap().assignments());
        for seconds in [0.0, 1e-6, 0.005] {
            assert!(
                reseated_covers(&floor, &book, seconds) >= own,
                "{tables}\n{book}"
            );
        }
    }
}

#[test]
fn a_full_book_that_was_taken_in_order_needs_no_search() {
    let floor = room(
        "{ ids = '1-20', seats = 2, join = { max = 3 } }, { ids = '101-120', seats = 4, join = { max = 3 } }",
        &["parties.0.stay_per_guest=7"],
    );
    let dice = &mut ChaCha8Rng::seed_from_u64(40);
    let mut requests = String::new();
    for _ in 0..150 {
        requests += &format!(
            "{} {}\n",
            15 * dice.random_range(0..20),
            dice.random_range(1..=8)
        );
    }
    let (mut book, mut covers) = (String::new(), 0);
    for request in requests.lines() {
        let longer = format!("{book}{request}\n");
        let last = replay(&floor, &longer)
            .unwrap()
            .assignments()
            .last()
            .unwrap();
        if last.wait == Some(0.0) {
            (book, covers) = (longer, covers + u32::from(last.size));
        }
    }
    assert_eq!(reseated_covers(&floor, &book, 0.0), covers);
}

/// Each table suits only the size that is its id, so what a size is told is the state of that table.
#[test]
fn a_quote_and_a_reseating_agree_on_when_each_table_is_free() {
    let tables =
        (1..=5).map(|size| format!("{{ ids = '{size}', seats = {size}, min_party = {size} }}"));
    let floor = room(&Vec::from_iter(tables).join(", "), &["service.reset=7"]);
    let dice = &mut ChaCha8Rng::seed_from_u64(24);
    let (mut free, mut taken) = (0, 0);
    for _ in 0..60 {
        let now = dice.random_range(20..300);
        let mut book = "Date,Time,Guests,Table,Status,Left\n".to_owned();
        let mut is_awaited = [false; 6];
        for (size, is_awaited) in is_awaited.iter_mut().enumerate().skip(1) {
            let mut add_row = |time: i32, status: &str, left: Option<i32>| {
                let left = left.map(clock).unwrap_or_default();
                book += &format!("2026-03-13,{},{size},{size},{status},{left}\n", clock(time));
            };
            for _ in 0..dice.random_range(0..=2) {
                let since = (now - dice.random_range(16..130)).max(-10);
                let statuses = [
                    "seated",
                    "paid",
                    "mains",
                    "finished",
                    "booked",
                    "cancelled",
                    "no-show",
                ];
                let status = *statuses.choose(dice).unwrap();
                let left = (status == "finished").then(|| now - dice.random_range(0..15));
                add_row(since, status, left);
            }
            *is_awaited = dice.random_bool(0.3);
            if *is_awaited {
                match *["booked", "waiting", "arrived", "waitlist"]
                    .choose(dice)
                    .unwrap()
                {
                    "booked" => add_row(now + dice.random_range(-10..120), "booked", None),
                    status => add_row(now - dice.random_range(0..15), status, None),
                }
            }
        }
        let quoted = quote(&floor, &book, &clock(now), &[]).unwrap();
        for size in 1..=5 {
            let fits_after = |wait: i32| {
                let request = format!("{} {size}", clock(now + wait));
                !added_tables(&floor, &book, &clock(now), &request).is_empty()
            };
            let wait = wait_of(&quoted, size).unwrap() as i32;
            let case = format!("table {size} at {}, quoted {wait}\n{book}", clock(now));
            assert_eq!(fits_after(0), wait == 0, "{case}");
            let has_one_party = book.matches(&format!(",{size},{size},")).count() == 1;
            if wait > 0 && has_one_party && !is_awaited[usize::from(size)] {
                assert!(fits_after(wait) && !fits_after(wait - 1), "{case}");
            }
            *(if wait == 0 { &mut free } else { &mut taken }) += 1;
        }
    }
    assert!(free > 50 && taken > 50);
}
