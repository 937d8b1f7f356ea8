//! Mangled files and times give a result or an error, and never a panic. `FUZZ_SECONDS` makes each test go on for so long.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use maitre::front::{Desk, Journal, Opening, typed_clock};
use maitre::{Input, Period, Reading, Report, Scenario};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const CASES: u64 = 300;
#[rustfmt::skip]
const AWKWARD: [&str; 36] = [
    ",", ";", "\t", "\"", "\n", "\r", " ", ":", "-", "+", ".", "/", "#", "0", "-1", "99999999999999999999", "1e308", "NaN",
    "24:00", "00:00", "12 am", "pm", "9999-12-31", "0000-01-01", "2026-02-30", "Z", "+14:00", "é", "１", "\u{202e}", "\0",
    "65535", "1-4096", "seated", "{", "]",
];

const LOG: &str = "business date,party id,time,size,source,status,arrived,quoted wait,seated,queue end,left,tables
2026-03-13,a1,19:00,2,booked,finished,19:05,,19:06,19:06,20:30,1
2026-03-13,a2,19:10,4,walk-in,finished,19:10,15,19:22,19:22,00:50,11+12
2026-03-13,a3,19:10,4,walk-in,gave up,19:10,25,,19:31,,
2026-03-13,a4,20:00,6,booked,no-show,,,,,,
2026-03-14,a5,20:10,2,walk-in,seated,20:10,0,20:10,20:10,,2
";

fn mangled(sample: &str, rng: &mut ChaCha8Rng) -> Vec<u8> {
    let mut bytes = sample.as_bytes().to_vec();
    for _ in 0..rng.random_range(1..5) {
        let start = rng.random_range(0..=bytes.len());
        let cell_end = bytes[start..]
            .iter()
            .position(|byte| b", \n".contains(byte));
        let end = (start
            + if rng.random() {
                cell_end.unwrap_or(0)
            } else {
                rng.random_range(0..3)
            })
        .min(bytes.len());
        let new = match rng.random_range(0..6) {
            0 => vec![rng.random()],
            1 => bytes[rng.random_range(0..=start)..start].to_vec(),
            _ => AWKWARD.choose(rng).unwrap().as_bytes().to_vec(),
        };
        bytes.splice(start..end, new);
    }
    bytes
}

/// `read` says whether the bytes were taken. Some must be, and some not, or the mangling tests little.
fn fuzz(samples: &[String], read: impl Fn(&[u8]) -> bool) {
    let seconds = std::env::var("FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let (end, mut counts) = (Instant::now() + Duration::from_secs(seconds), [0; 2]);
    for seed in (0..).take_while(|&seed| seed < CASES || Instant::now() < end) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let bytes = mangled(samples.choose(rng).unwrap(), rng);
        let outcome = catch_unwind(AssertUnwindSafe(|| read(&bytes)));
        counts[usize::from(
            outcome
                .unwrap_or_else(|_| panic!("seed {seed}: {:?}", String::from_utf8_lossy(&bytes))),
        )] += 1;
    }
    println!("{} refused and {} taken", counts[0], counts[1]);
    assert!(counts[0] > 0 && counts[1] > 0);
}

fn first_lines(name: &str) -> String {
    let text = std::fs::read_to_string(format!("scenarios/{name}")).unwrap();
    Vec::from_iter(text.lines().take(12)).join("\n")
}

fn is_reviewed(bytes: &[u8]) -> bool {
    let reading = Reading::default();
    let Ok(file) = Input::read("file.csv", bytes) else {
        return false;
    };
    _ = maitre::inspect([&file], &reading, None).map(|result| result.text());
    maitre::review([&file], &reading, None, &Period::default())
        .map(|result| result.text())
        .is_ok()
}

#[test]
fn request_lists() {
    let floor = Scenario::load("scenarios/classic.toml").unwrap();
    fuzz(
        &[
            first_lines("sample.txt"),
            "7:30 pm 4 N B\n19.45 2 - T # late\n".to_owned(),
        ],
        |bytes| {
            let list = Input::read("list.txt", bytes);
            list.and_then(|list| maitre::replay(&floor, &list, &Reading::default(), &[]))
                .map(|result| result.text())
                .is_ok()
        },
    );
}

#[test]
fn times() {
    fuzz(
        &["19:30", "7.30 pm", "2230", "19h30", "noon"].map(str::to_owned),
        |bytes| {
            typed_clock(
                &String::from_utf8_lossy(bytes),
                Some("17:00"),
                Some("01:00"),
            )
            .is_ok()
        },
    );
}

#[test]
fn exports() {
    fuzz(
        &["orders-2025-01.csv", "history.csv", "tonight.csv"].map(first_lines),
        is_reviewed,
    );
}

#[test]
fn the_stand_s_logs_and_books() {
    let scenario = std::fs::read_to_string("scenarios/bistro.toml").unwrap();
    let empty = Journal {
        scenario,
        date: "2026-03-13".to_owned(),
        ..Journal::default()
    };
    fuzz(
        &[
            LOG.to_owned(),
            first_lines("room.csv"),
            first_lines("book.csv"),
        ],
        |bytes| {
            let opening = Opening {
                is_rehearsal: bytes.len() % 2 == 0,
                ..Opening::default()
            };
            if let Ok(opened) = Input::read("book.csv", bytes)
                .and_then(|book| empty.clone().open(Some(&book), &opening, 130.0))
            {
                Desk::at(&opened.journal, 130.0).unwrap().view(None, &[]);
            }
            is_reviewed(bytes)
        },
    );
}
