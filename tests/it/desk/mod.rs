//! The app's live service: what it offers a host, its quotes and its log.

mod log;
mod taps;

use maitre::front::{Choice, Desk, Focus, Journal, Opening, Tap, View};
use maitre::{Input, Options};

use crate::support::input;

const ROOM: &str = r#"
version = 1
service = { opens = "19:00", last_arrival = "00:30", reset = 5 }
tables = [
  { ids = "1-3", seats = 2, join = { max = 2 } },
  { ids = "11-12", seats = 4 },
  { ids = ["20"], seats = 6, min_party = 4 },
]
parties = [{ size = "1-6", share = 1, stay = { mean = 70, sd = 15 }, planned_stay = 80 }]
walk_ins = { per_hour = 4, patience = 25 }
"#;

#[derive(Clone)]
struct Host {
    journal: Journal,
    minute: f64,
}

impl Host {
    fn opening(scenario: &str, book: Option<Input>, opening: &Opening, minute: f64) -> Self {
        let empty = Journal {
            scenario: scenario.to_owned(),
            date: "2026-03-13".to_owned(),
            ..Journal::default()
        };
        let journal = empty.open(book.as_ref(), opening, minute).unwrap().journal;
        Self { journal, minute }
    }

    fn of(scenario: &str, book: Option<Input>, minute: f64) -> Self {
        Self::opening(scenario, book, &Opening::default(), minute)
    }

    fn with_book(rows: &str) -> Self {
        let mut opening = Opening::default();
        opening.reading.columns = vec!["name=name".to_owned(), "note=note".to_owned()];
        Self::opening(
            ROOM,
            Some(input(format!("time,size,tables,name,note\n{rows}"))),
            &opening,
            -10.0,
        )
    }

    fn desk(&self) -> Desk<'_> {
        Desk::at(&self.journal, self.minute).unwrap()
    }

    fn view(&self, focus: Option<Focus>) -> View {
        self.desk().view(focus.as_ref(), &[])
    }

    fn take(&mut self, choice: &Choice) {
        self.journal.taps.push(Tap {
            minute: self.minute,
            commands: choice.commands.clone(),
            quoted: None,
        });
        if let Err(error) = Desk::at(&self.journal, self.minute) {
            panic!("{choice:?} was offered and refused: {error}");
        }
    }

    fn tap(&mut self, focus: Focus, title: &str) {
        let buttons = self.view(Some(focus)).choices.unwrap().buttons;
        let found = buttons.iter().find(|choice| choice.title == title);
        self.take(found.unwrap_or_else(|| panic!("no {title} among {buttons:?}")));
    }
}

fn walk_in(size: u16) -> Focus {
    Focus::WalkIn { size }
}

fn table(id: &str) -> Focus {
    Focus::Table { id: id.to_owned() }
}

#[test]
fn only_a_party_that_would_overtake_is_told_so() {
    let room = format!("{ROOM}seating = {{ queue = 'first-come' }}");
    let is_told = |size_ahead: u16| {
        let mut host = Host::of(&room, None, 0.0);
        for (size, id) in [
            (6, "20"),
            (4, "11"),
            (4, "12"),
            (2, "1"),
            (2, "2"),
            (2, "3"),
        ] {
            host.tap(walk_in(size), &format!("Seat at {id}"));
        }
        host.tap(walk_in(size_ahead), "Add to the list");
        host.tap(walk_in(2), "Add to the list");
        host.tap(table("3"), "Left, needs clearing");
        host.tap(table("3"), "Table is ready");
        let facts = host
            .view(Some(Focus::Party { party: 8 }))
            .choices
            .unwrap()
            .facts;
        facts.concat().contains("overtake")
    };
    assert!(is_told(4) && !is_told(6));
}

#[test]
fn a_booking_keeps_its_wish_at_the_stand() {
    let room = ROOM.replace("seats = 4 }", "seats = 4, section = 'patio' }");
    let host = Host::of(&room, Some(input("30 2 patio")), -10.0);
    let opening = serde_json::to_string(&host.journal.opening).unwrap();
    assert!(opening.contains(r#""section":"patio""#), "{opening}");
    // Its quotes and re-seatings go by this file.
    let saved = host.desk().room_csv();
    assert!(saved.contains(",patio,"), "{saved}");
}

#[test]
fn a_free_table_goes_to_whom_it_suits_and_it_says_why() {
    let mut host = Host::of(ROOM, None, 0.0);
    for (size, id) in [
        (6, "20"),
        (4, "11"),
        (4, "12"),
        (2, "1"),
        (2, "2"),
        (2, "3"),
    ] {
        host.tap(walk_in(size), &format!("Seat at {id}"));
    }
    for size in [4, 2] {
        host.minute += 5.0;
        host.tap(walk_in(size), "Add to the list");
    }
    host.tap(table("3"), "Left, needs clearing");
    assert!(host.view(None).next.is_none());
    host.tap(table("3"), "Table is ready");
    let next = host.view(None).next.unwrap();
    assert_eq!(next.title, "Seat Walk-in #8 (2 guests) at 3");
    assert_eq!(
        next.details,
        ["Walk-in #7 (4 guests) is first in line, but no free table suits them."]
    );
    assert_eq!(host.view(Some(walk_in(2))).choices.unwrap().table_now, None);
}

#[test]
fn a_size_that_no_table_seats_says_what_would_and_can_be_seated_by_hand() {
    let mut host = Host::of(ROOM, None, 0.0);
    let choices = host.view(Some(walk_in(9))).choices.unwrap();
    assert!(
        choices.facts[0].contains("Seat them as 5 + 4"),
        "{choices:?}"
    );
    let picked = ["11".to_owned(), "12".to_owned()];
    let by_hand = host
        .desk()
        .view(Some(&walk_in(9)), &picked)
        .choices
        .unwrap()
        .buttons
        .remove(0);
    assert_eq!(by_hand.details, ["That is only 8 seats for 9."]);
    host.take(&by_hand);
    assert_eq!(host.view(None).seated[0].tables, "11+12");
}

#[test]
fn a_caller_gets_yes_or_moves_or_the_nearest_times() {
    let mut host = Host::with_book("20:00,4,20,Lee,nut allergy\n");
    let call = |host: &Host, size| host.desk().call(size, 60.0, &Options::default()).unwrap();
    assert_eq!(call(&host, 2).answer, "Yes.");
    let six = call(&host, 6);
    assert_eq!(six.answer, "Yes, with 1 move.");
    assert_eq!(
        six.buttons[0].details,
        ["Lee (4 at 20:00) moves from 20 to 11."]
    );
    host.take(&six.buttons[0]);
    assert_eq!(host.view(None).to_come.len(), 2);
    let another = call(&host, 6);
    assert!(another.answer.starts_with("Not at 20:00"), "{another:?}");
    assert_eq!(
        Vec::from_iter(another.buttons.iter().map(|choice| &choice.title)),
        ["Book 6 at 21:30, table 20"]
    );
    assert!(
        host.desk()
            .sheet(&Options::default())
            .unwrap()
            .book_csv()
            .contains("Lee,nut allergy")
    );
    host.minute = 70.0;
    assert!(
        host.desk()
            .call(2, 60.0, &Options::default())
            .unwrap_err()
            .to_string()
            .contains("has passed")
    );
}

#[test]
fn a_broken_table_moves_its_bookings_even_in_a_chain() {
    let mut host =
        Host::with_book("20:00,4,11,Lee,\n20:00,2,12,Ash,\n20:00,6,20,Oak,\n20:00,2,2,Elm,\n");
    host.tap(table("11"), "Close table 11");
    assert_eq!(host.view(None).troubled, 1);
    let moves = host.desk().reseating(&Options::default()).unwrap();
    assert_eq!(moves.answer, "Every booking has a table after 2 moves.");
    host.take(&moves.buttons[0]);
    assert_eq!(host.view(None).troubled, 0);
    host.journal.taps.clear();
    assert_eq!(host.view(None).to_come[0].tables, "11");
}

#[test]
fn a_late_booking_stands_out_and_an_early_one_keeps_off_another_s_table() {
    let mut host = Host::with_book("19:30,6,20,Oak,\n21:00,6,20,Ash,\n");
    host.minute = 20.0;
    assert!(
        host.view(Some(Focus::Party { party: 2 }))
            .choices
            .unwrap()
            .places
            .is_empty()
    );
    host.minute = 80.0;
    assert_eq!(
        Vec::from_iter(host.view(None).to_come.iter().map(|party| party.is_late)),
        [true, false]
    );
    host.tap(Focus::Party { party: 1 }, "No-show");
    host.tap(Focus::Party { party: 2 }, "Seat at 20");
}

#[test]
fn a_room_s_file_opens_with_everyone_where_they_are() {
    let bistro = std::fs::read_to_string("scenarios/bistro.toml").unwrap();
    let room = std::fs::read_to_string("scenarios/room.csv").unwrap();
    let view = Host::of(&bistro, Some(input(room)), 130.0).view(None);
    assert_eq!(
        [view.seated.len(), view.waiting.len(), view.to_come.len()],
        [12, 2, 4]
    );
    assert_eq!(view.waiting[0].minutes, 12.0);
}

#[test]
fn a_late_start_seats_nobody_but_a_rehearsal_does() {
    let book = || {
        Some(input(
            "time,size\n19:00,6\n19:10,4\n21:00,6\n21:00,4\n21:00,4\n",
        ))
    };
    let counts = |view: View| [view.seated.len(), view.to_come.len(), view.waiting.len()];
    let rehearsal = Opening {
        is_rehearsal: true,
        ..Opening::default()
    };
    assert_eq!(
        counts(Host::opening(ROOM, book(), &rehearsal, 30.0).view(None)),
        [2, 3, 0]
    );
    assert_eq!(counts(Host::of(ROOM, book(), 110.0).view(None)), [0, 5, 0]);
}

#[test]
fn of_a_book_of_several_dates_it_takes_the_day_s() {
    let book =
        input("Date,Time,Guests\n2026-03-13,20:00,2\n2026-03-14,20:00,4\n2026-03-14,21:00,4\n");
    assert_eq!(
        Host::of(ROOM, Some(book), -10.0).view(None).to_come.len(),
        1
    );
}

#[test]
fn a_booking_can_grow_be_put_off_and_come_after_all() {
    let mut host = Host::with_book("19:30,2,1,Oak,\n");
    let oak = || Focus::Party { party: 1 };
    for title in ["One guest more", "15 minutes later"] {
        let amendments = host.view(Some(oak())).choices.unwrap().amendments;
        host.take(
            amendments
                .iter()
                .find(|choice| choice.title == title)
                .unwrap(),
        );
    }
    let row = host.view(None).to_come.remove(0);
    assert_eq!(
        (row.size, &*row.tables, row.booked_for.as_deref()),
        (3, "11", Some("19:45"))
    );
    host.minute = 80.0;
    assert!(
        host.desk()
            .sheet(&Options::default())
            .unwrap()
            .book_csv()
            .contains("booked for 19:45")
    );
    host.tap(oak(), "No-show");
    host.tap(oak(), "Coming after all");
    host.tap(oak(), "Seat at 11");
    assert!(!host.desk().log_csv().contains("no-show"));
}

#[test]
fn a_re_seating_never_strands_a_booking_for_another() {
    let mut host =
        Host::with_book("20:00,3,11,Lee,\n20:00,3,12,Ash,\n20:00,6,20,Oak,\n20:00,3,1+2,Elm,\n");
    host.tap(table("20"), "Close table 20");
    host.tap(table("11"), "Close table 11");
    assert!(
        host.desk()
            .reseating(&Options::default())
            .unwrap()
            .buttons
            .is_empty()
    );
}

#[test]
fn a_service_that_was_left_open_takes_no_more_parties() {
    let mut host = Host::of(ROOM, None, 0.0);
    host.minute = 24.0 * 60.0;
    let view = host.view(Some(walk_in(2)));
    assert!(view.is_over && view.choices.is_none() && view.slots.is_empty());
}

#[test]
fn a_journal_as_the_app_first_stored_it_still_opens() {
    let tap = |minute: i32, commands: serde_json::Value| serde_json::json!({ "minute": minute, "commands": commands, "quoted": null });
    let stored = serde_json::json!({
        "scenario": ROOM, "shift": null, "date": "2026-03-13", "guests": { "1": { "name": "Oak", "note": "" } },
        "opening": [tap(-5, serde_json::json!([{ "command": "expect", "size": 2, "at": 30, "stay": 80 }]))],
        "taps": [tap(9, serde_json::json!([
            { "command": "rebook", "party": 1, "at": 45 }, { "command": "promise", "party": 1, "tables": ["1"] },
            { "command": "walk-in", "size": 4, "section": null, "kind": null }, { "command": "resize", "party": 2, "size": 5 },
            { "command": "squeeze", "party": 2, "tables": ["11"] }, { "command": "close", "table": "20" },
        ]))],
    });
    let view = Host {
        journal: serde_json::from_value(stored).unwrap(),
        minute: 10.0,
    }
    .view(None);
    assert_eq!(
        [
            &view.to_come[0].name,
            &view.to_come[0].tables,
            &view.seated[0].tables
        ],
        ["Oak", "1", "11"]
    );
}

#[test]
fn a_booking_for_before_opening_is_named() {
    let empty = Journal {
        scenario: ROOM.to_owned(),
        date: "2026-03-13".to_owned(),
        ..Journal::default()
    };
    let book = input("Date,Time,Guests\n2026-03-13,18:00,2\n2026-03-13,20:00,4\n");
    let warnings = empty
        .open(Some(&book), &Opening::default(), 5.0)
        .unwrap()
        .warnings;
    assert!(
        warnings[0]
            .to_string()
            .contains("line 2: this booking is for before opening"),
        "{warnings:?}"
    );
}

#[test]
fn a_party_at_a_closed_table_is_no_booking_without_one() {
    let mut host = Host::with_book("20:00,4,12,Lee,\n");
    host.minute = 0.0;
    host.tap(walk_in(4), "Seat at 11");
    host.tap(table("11"), "Close table 11");
    let answer = host.desk().reseating(&Options::default()).unwrap().answer;
    assert_eq!(answer, "Every booking has a table, and nobody need move.");
}
