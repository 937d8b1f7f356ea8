//! Books that the scenario was not written for.

use maitre::front::{Context, Request};
use maitre::{Options, Reading, Report, Reseat, Reseating, Result, Scenario};

use super::{quote, reseat_at};
use crate::support::{Texts, added, assert_says, input, json, prose, replay, room, runs};

fn reseat(scenario: &Scenario, book: &str) -> Result<Reseat> {
    let (reading, options) = (Reading::default(), Options::default());
    maitre::reseat(
        scenario,
        &input(book),
        &reading,
        &Reseating::default(),
        &options,
    )
}

#[test]
fn a_size_with_no_row_stays_as_long_as_the_nearest() {
    let parties =
        "parties=[{ size = 2, share = 1, stay = 60 }, { size = 4, share = 1, stay = 80 }]";
    let floor = room("{ ids = '1', seats = 6 }", &[parties]);
    let plain = Reading::default();
    for book in [
        "19:00 5\n20:00 5\n",
        "time,size\n19:00,5\n20:00,5\n",
        "Date,Time,Guests\n2026-03-13,19:00,5\n2026-03-13,20:00,5\n",
    ] {
        let replayed = replay(&floor, book).unwrap();
        assert_eq!(replayed.assignments().last().unwrap().wait, Some(20.0));
        let simulated = maitre::simulate_book(&floor, &input(book), &plain, &runs(2)).unwrap();
        assert!(simulated.metrics()[maitre::Metric::WaitMean].value > Some(0.0));
        for warnings in [
            replayed.warnings().texts(),
            simulated.warnings().texts(),
            maitre::check(&floor, &input(book), None, &plain)
                .unwrap()
                .warnings()
                .texts(),
            reseat(&floor, book).unwrap().warnings().texts(),
            reseat_at(&floor, book, "18:30", &[])
                .unwrap()
                .warnings()
                .texts(),
        ] {
            let told = |warning: &&String| {
                warning.contains("5, so one is taken to stay as long as a party of 4")
            };
            assert_eq!(warnings.iter().filter(told).count(), 1, "{warnings:?}");
        }
    }
    let added = maitre::replay(&floor, &input("19:00 2"), &plain, &["21:00 6"]).unwrap();
    assert!(added.warnings().texts()[0].contains("no party of 6"));
}

#[test]
fn a_booking_on_a_table_that_the_floor_lacks_gets_another() {
    let floor = room("{ ids = '1', seats = 6 }", &[]);
    for book in [
        "Time,Guests,Table\n20:00,6,20\n",
        "time,size,tables\n20:00,6,20\n",
    ] {
        let replayed = replay(&floor, book).unwrap();
        assert_eq!(replayed.assignments().next().unwrap().tables, ["1"]);
        let reseated = reseat(&floor, book).unwrap();
        assert_eq!(reseated.assignments().next().unwrap().tables, ["1"]);
        assert!(reseated.all_fit());
        let quoted = quote(&floor, book, "19:30", &[]).unwrap();
        assert_eq!(super::wait_of(&quoted, 2), Some(120.0));
        let check = maitre::check(&floor, &input(book), None, &Reading::default()).unwrap();
        let problems = check
            .problems()
            .iter()
            .map(|problem| (problem.line, problem.rule));
        assert_eq!(Vec::from_iter(problems), [(2, "unknown-table")]);
    }
}

#[test]
fn only_a_request_list_has_the_built_in_floor() {
    let replay = |list| {
        let request = serde_json::json!({ "study": "replay", "requests": [{ "attached": 0 }] });
        let context = Context {
            attached: vec![input(list)],
            ..Context::default()
        };
        serde_json::from_value::<Request>(request)
            .unwrap()
            .run(&context)
    };
    assert!(replay("60 5 N B\n").is_ok());
    let Request::Replay(typed) = serde_json::from_str(r#"{ "study": "replay" }"#).unwrap() else {
        panic!("another study");
    };
    assert_eq!(
        typed
            .floor_for(&[], &Context::default())
            .unwrap()
            .tables()
            .len(),
        70
    );
    assert_says(
        replay("Date,Time,Guests\n2026-03-13,19:00,2\n"),
        &["--scenario"],
    );
    assert_says(replay("time,size\n19:00,2\n"), &["--scenario"]);
}

#[test]
fn a_book_that_is_too_large_is_told_the_limit_and_its_count() {
    let one = room("{ ids = '1', seats = 2 }", &[]);
    assert_says(
        reseat(&one, &"60 2\n".repeat(5001)),
        &["5,001 bookings", "limit is 5,000"],
    );
    let many = room("{ ids = '1-1000', seats = 2 }", &[]);
    assert_says(
        reseat(&many, &"60 2\n".repeat(600)),
        &["600,000 possible setups", "limit is 500,000"],
    );
}

#[test]
fn a_booking_goes_before_a_walk_in_at_the_door() {
    let book = "time,size,status,source,tables\n19:00,2,booked,booked,1\n19:00,4,waiting,walk-in,";
    let answer = reseat(&room("{ ids = '1', seats = 4 }", &[]), book).unwrap();
    let seated = answer.assignments().filter(|row| !row.tables.is_empty());
    assert_eq!(Vec::from_iter(seated.map(|row| row.size)), [2]);
}

#[test]
fn no_caller_is_told_that_a_seated_party_could_move() {
    let floor = room("{ ids = '1', seats = 2 }, { ids = '2', seats = 4 }", &[]);
    let could_move = |status: &str| {
        let book = input(format!("time,size,status,tables\n19:00,2,{status},2"));
        let replayed = maitre::replay(&floor, &book, &Reading::default(), &["19:30 4"]);
        added(&replayed.unwrap())[0].contains("changes tables")
    };
    assert!(could_move("booked") && !could_move("seated"));
}

#[test]
fn a_replay_s_records_tell_walk_ins_from_bookings() {
    let book = "time,size,status,source\n19:00,2,seated,booked\n19:05,2,seated,walk-in";
    let replayed = replay(&room("{ ids = '1-2', seats = 2 }", &[]), book).unwrap();
    let sources = replayed
        .records()
        .map(|record| record.unwrap().source.name());
    assert_eq!(Vec::from_iter(sources), ["booked", "walk-in"]);
}

#[test]
fn a_note_that_starts_like_a_formula_reads_back_as_it_was() {
    let floor = room("{ ids = '1', seats = 2 }", &[]);
    let book = "time,size,tables,name,note,original line\n19:00,2,1,A,- no nuts,2";
    let saved = reseat(&floor, book).unwrap().book_csv();
    let again = reseat(&floor, &saved).unwrap().text();
    assert!(
        again.contains(" - no nuts") && !again.contains("'-"),
        "{again}"
    );
}

#[test]
fn a_closed_range_may_skip_numbers_but_not_run_past_the_last_table() {
    let floor = room("{ ids = ['1', '2', '4', '9'], seats = 2 }", &[]);
    let tables = floor.with_closed(["1-4"]).unwrap().tables();
    let closed = Vec::from_iter(tables.iter().map(|table| table.closed));
    assert_eq!(closed, [true, true, true, false]);
    assert_says(floor.with_closed(["1-40"]), &["--close", "\"3\""]);
}

#[test]
fn a_quote_that_runs_past_the_last_arrival_says_so() {
    let floor = room("{ ids = '1', seats = 2 }", &["service.last_arrival=21:00"]);
    let told = |since: &str, now| {
        let parties = format!("time,size,status,tables\n{since},2,seated,1");
        prose(&quote(&floor, &parties, now, &[]).unwrap()).contains("after the last arrival")
    };
    assert!(told("20:30", "20:45") && !told("18:30", "18:45"));
}

#[test]
fn a_saved_book_keeps_its_notes_and_serves_a_later_quote() {
    let floor = room("{ ids = '1-2', seats = 2 }", &[]);
    let book = "time,size,tables,name,note,original line,status\n\
                18:00,2,1,A,nut allergy,2,confirmed\n19:00,2,2,B,,3,seated";
    for book in [book, &book.replace("seated", "confirmed")] {
        let saved = reseat(&floor, book).unwrap().book_csv();
        assert!(saved.contains("A,nut allergy"), "{saved}");
        assert!(quote(&floor, &saved, "19:45", &[]).is_ok());
    }
}

#[test]
fn a_saved_book_keeps_each_wish_through_a_later_reseating() {
    let floor = room(
        "{ ids = '1', seats = 2, section = 'hall' }, { ids = '2', seats = 4, section = 'patio', kind = 'booth' }",
        &[],
    );
    for (request, can_move) in [
        ("19:00 2 patio", false),
        ("19:00 2 - booth", false),
        ("time,size,tables\n19:00,2,2", true),
    ] {
        let saved = reseat(&floor, request).unwrap().book_csv();
        let later = reseat_at(&floor, &saved, "18:00", &["19:00 4"]).unwrap();
        let status = if can_move { "optimal" } else { "impossible" };
        assert_eq!(json(&later)["status"], status, "{saved}");
    }
}

#[test]
fn a_wish_that_the_floor_cannot_meet_is_named() {
    let floor = room("{ ids = '1', seats = 2, section = 'patio' }", &[]);
    let warned = |wish: &str| {
        let answer = reseat(
            &floor,
            &format!("time,size,tables,wished section\n19:00,2,1,{wish}"),
        );
        answer.unwrap().warnings().texts().concat()
    };
    assert!(warned("pattio").contains("no section \"pattio\"") && warned("Patio").is_empty());
}
