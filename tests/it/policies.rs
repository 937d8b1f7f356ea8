//! Seating rules that are plugged in, and a room that is paused, copied and resumed.

use std::sync::Mutex;

use maitre::{
    Evening, EventKind, Options, Outcome, Policy, Present, Record, Result, RoomView, Scenario,
    Seating, simulate, stress,
};

use crate::support::Texts;

pub(crate) struct Rule<F>(pub(crate) F);

impl<F: Fn(&RoomView<'_>) -> Result<Option<Seating>> + Send + Sync> Policy for Rule<F> {
    fn choose(&self, room: &RoomView<'_>) -> Result<Option<Seating>> {
        (self.0)(room)
    }
}

pub(crate) fn first_fit(room: &RoomView<'_>) -> Result<Option<Seating>> {
    Ok(room
        .waiting()
        .find_map(|party| party.options().first().copied()))
}

pub(crate) fn largest_first(room: &RoomView<'_>) -> Result<Option<Seating>> {
    let can_sit = room
        .waiting()
        .rev()
        .filter(|party| !party.options().is_empty());
    Ok(can_sit
        .max_by_key(|party| party.size())
        .map(|party| party.options()[0]))
}

/// Walk-ins alone, walk-ins with holds, and pooled and locked bookings, all busy.
fn busy_rooms() -> Vec<Scenario> {
    let busy = |name: &str, settings: &[&str]| {
        let scenario = Scenario::load(format!("scenarios/{name}.toml")).unwrap();
        scenario.with(settings).unwrap().with_demand(1.5).unwrap()
    };
    vec![
        busy("friday", &[]),
        busy("friday", &["seating.hold_after=10"]),
        busy(
            "bistro",
            &["bookings.assign=pooled", "seating.hold_after=20"],
        ),
        busy("bistro", &["bookings.assign=locked"]),
    ]
}

fn records(scenario: &Scenario, runs: u64) -> Vec<Record> {
    let result = simulate(scenario, &Options::default().runs(runs)).unwrap();
    result.records().collect::<Result<_>>().unwrap()
}

#[test]
fn the_built_in_rules_can_be_written_as_policies() {
    for room in busy_rooms() {
        let largest = room.with(["seating.queue=largest-first"]).unwrap();
        assert_ne!(records(&room, 20), records(&largest, 20));
        assert_eq!(
            records(&room.with_policy(Rule(first_fit)), 20),
            records(&room, 20)
        );
        assert_eq!(
            records(&largest.with_policy(Rule(largest_first)), 20),
            records(&largest, 20)
        );
    }
}

#[test]
fn a_policy_outlasts_changes_to_its_scenario() {
    let room = &busy_rooms()[0];
    let changed = room
        .with_policy(Rule(largest_first))
        .with(["service.reset=7"])
        .unwrap();
    let built_in = room
        .with(["service.reset=7", "seating.queue=largest-first"])
        .unwrap();
    assert_eq!(records(&changed, 5), records(&built_in, 5));
}

#[test]
fn any_option_is_sound_by_the_auditor() {
    let perverse =
        |room: &RoomView<'_>| Ok(room.waiting().rev().find_map(|party| party.options().pop()));
    for room in busy_rooms() {
        assert!(
            stress(
                Some(&room.with_policy(Rule(perverse))),
                &Options::default().runs(30)
            )
            .unwrap()
            .passed()
        );
    }
}

#[test]
fn an_answer_from_an_earlier_view_is_refused() {
    let first_answer = Mutex::new(None);
    let stale = move |room: &RoomView<'_>| {
        Ok(*first_answer.lock().unwrap().get_or_insert(first_fit(room)?))
    };
    let error = simulate(
        &busy_rooms()[0].with_policy(Rule(stale)),
        &Options::default().runs(1),
    )
    .unwrap_err();
    assert!(
        error.to_string().contains("not among the options"),
        "{error}"
    );
}

#[test]
fn those_whom_a_policy_never_seats_are_counted_as_lost() {
    let room = Scenario::from_toml("room", TWO_TABLES)
        .unwrap()
        .with(["walk_ins.per_hour=5"])
        .unwrap()
        .with_policy(Rule(|_: &RoomView<'_>| Ok(None)));
    assert!(
        stress(Some(&room), &Options::default().runs(10))
            .unwrap()
            .passed()
    );
    let records = records(&room, 3);
    assert!(
        !records.is_empty()
            && records
                .iter()
                .all(|record| record.outcome == Outcome::Closed)
    );
}

#[test]
fn pausing_and_copying_an_evening_change_nothing() {
    for room in busy_rooms() {
        let mut whole = Evening::open(&room, Options::DEFAULT_SEED, 0);
        let mut stepped = whole.clone();
        whole.finish().unwrap();
        assert_eq!(whole.records(), records(&room, 1));
        for minute in (0..400).step_by(7).map(f64::from) {
            stepped.run_until(minute).unwrap();
            assert!(
                stepped
                    .events()
                    .eq(whole.events().filter(|event| event.at <= minute))
            );
            stepped = stepped.clone();
        }
        stepped.finish().unwrap();
        assert_eq!(stepped.records(), whole.records());
    }
}

const TWO_TABLES: &str = r#"
version = 1
service = { opens = "18:00", last_arrival = "22:00", reset = 5 }
parties = [{ size = "1-4", share = 1, stay = 60 }]
tables = [{ ids = "1-2", seats = 2, join = { max = 2 } }]
"#;

#[test]
fn an_evening_resumes_with_parties_seated_and_waiting() {
    let room = Scenario::from_toml("room", TWO_TABLES).unwrap();
    let present = [
        Present::waiting(2, 55.0, 30.0),
        Present::seated(4, 10.0, 70.0, &["2", "1"]),
        Present::waiting(4, 50.0, 20.0),
    ];
    let mut evening = Evening::resume(&room, 1, 0, 60.0, &present).unwrap();
    evening.finish().unwrap();
    let waits: Vec<_> = evening.records().iter().map(|record| record.wait).collect();
    assert_eq!(waits, [Some(55.0), Some(0.0), Some(35.0)]);
    let cleared = evening
        .events()
        .filter(|event| event.kind == EventKind::Cleared);
    assert_eq!(
        cleared.map(|event| event.at).collect::<Vec<_>>(),
        [85.0, 110.0, 145.0]
    );
}

#[test]
fn a_resumed_evening_has_only_the_later_guests() {
    let room = &busy_rooms()[2];
    let mut evening = Evening::resume(room, Options::DEFAULT_SEED, 0, 120.0, &[]).unwrap();
    evening.finish().unwrap();
    let due = |record: &Record| (record.booked_for.or(record.arrived).unwrap(), record.size);
    let later: Vec<_> = records(room, 1)
        .iter()
        .map(due)
        .filter(|(time, _)| *time >= 120.0)
        .collect();
    assert!(later.len() > 10);
    assert_eq!(evening.records().iter().map(due).collect::<Vec<_>>(), later);
}

#[test]
fn parties_that_cannot_be_present_are_refused() {
    let room = Scenario::from_toml("room", TWO_TABLES).unwrap();
    let at_table_1 = Present::seated(2, 0.0, 60.0, &["1"]);
    for (party, cause) in [
        (at_table_1.clone(), "given twice"),
        (Present::seated(2, 0.0, 60.0, &["9"]), "no table"),
        (Present::seated(2, 0.0, 60.0, &[""; 0]), "is not a table"),
        (Present::waiting(9, 0.0, 60.0), "no parties of 9"),
        (
            Present::waiting(2, 31.0, 60.0),
            "between minute 0 and minute 30",
        ),
        (Present::waiting(2, 0.0, f64::NAN), "not a length of stay"),
    ] {
        let error = Evening::resume(&room, 1, 0, 30.0, &[at_table_1.clone(), party])
            .unwrap_err()
            .to_string();
        assert!(
            error.contains("present party 2: ") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn those_who_already_wait_do_not_find_the_list_full() {
    let room = Scenario::from_toml("room", TWO_TABLES)
        .unwrap()
        .with(["walk_ins.max_waiting=1"])
        .unwrap();
    let mut present = vec![Present::waiting(2, 5.0, 30.0); 3];
    present.push(Present::seated(4, 0.0, 70.0, &["1", "2"]));
    let mut evening = Evening::resume(&room, 1, 0, 60.0, &present).unwrap();
    evening.finish().unwrap();
    assert_eq!(
        evening
            .records()
            .iter()
            .map(|record| record.outcome)
            .collect::<Vec<_>>(),
        [Outcome::Seated; 4]
    );
}

#[test]
fn an_evening_goes_no_further_after_an_error() {
    let has_failed = Mutex::new(false);
    let fails_once = move |room: &RoomView<'_>| match std::mem::replace(
        &mut *has_failed.lock().unwrap(),
        true,
    ) {
        false => room
            .waiting()
            .next()
            .unwrap()
            .option_at(&["nowhere"])
            .map(Some),
        true => first_fit(room),
    };
    let room = busy_rooms()[0].with_policy(Rule(fails_once));
    let mut evening = Evening::open(&room, 1, 0);
    let error = evening.finish().unwrap_err();
    assert_eq!(evening.finish(), Err(error));
}

#[test]
fn what_a_policy_overrides_and_a_file_cannot_hold_is_said() {
    let room = busy_rooms()[0].with_policy(Rule(first_fit));
    assert_eq!(room.warnings().texts(), [""; 0]);
    let varied = room.with(["seating.queue=blended"]).unwrap();
    assert!(varied.warnings().texts()[0].contains("\"blended\" has no effect"));
    assert!(
        room.to_toml()
            .starts_with("# This was run under a custom policy")
    );
}

#[test]
fn records_that_would_contradict_the_figures_end_in_an_error() {
    static HAS_CHANGED_ITS_MIND: Mutex<bool> = Mutex::new(false);
    let fickle = |room: &RoomView<'_>| {
        if *HAS_CHANGED_ITS_MIND.lock().unwrap() {
            largest_first(room)
        } else {
            first_fit(room)
        }
    };
    let result = simulate(
        &busy_rooms()[0].with_policy(Rule(fickle)),
        &Options::default().runs(3),
    )
    .unwrap();
    assert!(result.records().all(|record| record.is_ok()));
    *HAS_CHANGED_ITS_MIND.lock().unwrap() = true;
    let error = result.records().last().unwrap().unwrap_err();
    assert!(error.to_string().contains("answered differently"));
}

#[test]
fn a_key_of_another_queue_is_warned_of() {
    let room = busy_rooms()[0].with(["seating.blend_after=5"]).unwrap();
    assert!(
        room.warnings().texts()[0].contains("blend_after has no effect unless queue = \"blended\"")
    );
    assert_eq!(
        room.with(["seating.queue=blended"])
            .unwrap()
            .warnings()
            .texts(),
        [""; 0]
    );
}
