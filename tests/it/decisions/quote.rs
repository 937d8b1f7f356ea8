//! `quote` against exact waits, and against simulated evenings.

use maitre::{Quote, Reading, Report, Scenario, generate_guests};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::fitting::rooms::{as_one_service, assert_within, busy};
use crate::support::{
    Row, Texts, assert_says, example, input, number, play, records, room, rows, runs,
};

/// In minutes. A room file has whole seconds.
const ROUNDING: f64 = 0.1;
const HEADER: &str = "time,size,status,tables\n";

fn quote(scenario: &Scenario, parties: &str, now: &str, count: u64) -> maitre::Result<Quote> {
    maitre::quote(
        scenario,
        &input(parties),
        &Reading::default(),
        now,
        &[],
        &runs(count),
    )
}

/// Pairs alone, and none walks in.
fn pairs(tables: u32, stay: &str) -> Scenario {
    let parties = format!("parties=[{{ size = 2, share = 1, stay = {stay} }}]");
    room(&format!("{{ ids = '1-{tables}', seats = 2 }}"), &[&parties])
}

/// The mean, the median and the 80th percentile of a wait, from its density up to any factor.
fn exact(density: impl Fn(f64) -> f64) -> [f64; 3] {
    let points: Vec<f64> = (0..200_000)
        .map(|step| (f64::from(step) + 0.5) / 100.0)
        .collect();
    let total: f64 = points.iter().map(|&wait| density(wait)).sum();
    let mean = points.iter().map(|&wait| wait * density(wait)).sum::<f64>() / total;
    let within = |share: f64| {
        let mut sum = 0.0;
        *points
            .iter()
            .find(|&&wait| {
                sum += density(wait);
                sum >= share * total
            })
            .unwrap()
    };
    [mean, within(0.5), within(0.8)]
}

fn assert_waits(wait: maitre::Wait, exact: [f64; 3]) {
    for (found, exact) in [wait.mean, wait.p50, wait.p80].into_iter().zip(exact) {
        assert_within(0.02, found.unwrap(), exact);
    }
}

#[test]
fn exponential_stays_give_an_erlang_wait() {
    // Two rows that are alike are two parties.
    let parties = format!(
        "{HEADER}18:00,2,seated,1\n19:00,2,seated,2\n19:35,2,seated,3\n19:30,2,waiting,\n19:30,2,waiting,\n"
    );
    let answer = quote(
        &pairs(3, "{ dist = 'exponential', mean = 60 }"),
        &parties,
        "19:40",
        40_000,
    )
    .unwrap();
    let erlang = |ahead: i32| exact(|wait| wait.powi(ahead) * (-wait * 3.0 / 60.0).exp());
    assert_waits(answer.waiting()[0].wait, erlang(0));
    assert_waits(answer.waiting()[1].wait, erlang(1));
    assert_waits(answer.quotes()[0].wait, erlang(2));
}

#[test]
fn fixed_stays_give_the_very_minute() {
    let floor = pairs(2, "90").with(["service.reset=5"]).unwrap();
    let parties = format!("{HEADER}18:30,2,seated,1\n19:00,2,seated,2\n19:30,2,waiting,\n");
    let answer = quote(&floor, &parties, "19:40", 10).unwrap();
    assert_eq!(answer.waiting()[0].wait.p80, Some(25.0));
    assert_eq!(answer.quotes()[0].wait.mean, Some(55.0));
    assert_eq!(
        quote(&floor, HEADER, "19:40", 10).unwrap().quotes()[0]
            .wait
            .p80,
        Some(0.0)
    );
}

#[test]
fn an_overdue_party_does_not_leave_at_once() {
    let answer = quote(
        &pairs(1, "{ mean = 60, sd = 20 }"),
        &format!("{HEADER}18:00,2,seated,1\n"),
        "19:40",
        40_000,
    )
    .unwrap();
    let variance = (1.0_f64 + 1.0 / 9.0).ln();
    let location = 60.0_f64.ln() - variance / 2.0;
    let lognormal = |stay: f64| (-(stay.ln() - location).powi(2) / (2.0 * variance)).exp() / stay;
    assert_waits(
        answer.quotes()[0].wait,
        exact(|wait| lognormal(100.0 + wait)),
    );
}

fn clock(minutes: f64) -> String {
    let seconds = (minutes * 60.0) as u32;
    format!(
        "{}:{:02}:{:02}",
        17 + seconds / 3600,
        seconds / 60 % 60,
        seconds % 60
    )
}

/// What a host would know of the others, as `party` comes in.
fn room_seen_by(party: &Row, evening: &[Row]) -> String {
    let now = number(party, "arrived");
    let mut file = "time,size,status,tables,stay\n".to_owned();
    for other in evening
        .iter()
        .filter(|other| number(other, "arrived") < now)
    {
        let (came, size, tables) = (number(other, "arrived"), &other["size"], &other["tables"]);
        let sat = came + number(other, "wait");
        if sat > now {
            file += &format!("{},{size},waiting,,\n", clock(came));
        } else if other["outcome"] == "seated" && number(other, "left") > now {
            file += &format!("{},{size},seated,{tables},\n", clock(sat));
        } else if other["outcome"] == "seated" {
            file += &format!(
                "{},{size},finished,{tables},{:.2}\n",
                clock(sat),
                number(other, "left") - sat - 0.02
            );
        }
    }
    file
}

#[test]
#[ignore = "slow"]
fn eight_in_ten_quotes_hold_at_random_moments() {
    let truth = as_one_service(&busy());
    let dice = &mut ChaCha8Rng::seed_from_u64(3);
    let (mut quoted, mut held) = (0, 0);
    for run in 0..1000 {
        let mut guests = rows(&generate_guests(&truth, 7, run).unwrap());
        let chosen = dice.random_range(0..guests.len());
        guests[chosen].insert("patience".to_owned(), String::new());
        let lines: Vec<String> = guests
            .iter()
            .map(|guest| {
                ["time", "size", "stay", "patience"]
                    .map(|column| guest[column].as_str())
                    .join(",")
            })
            .collect();
        let evening = records(&play(
            &truth,
            &format!("time,size,stay,patience\n{}\n", lines.join("\n")),
        ));
        let party = &evening[chosen];
        let answer = quote(
            &truth,
            &room_seen_by(party, &evening),
            &clock(number(party, "arrived")),
            100,
        )
        .unwrap();
        let own = answer
            .quotes()
            .iter()
            .find(|own| f64::from(own.size) == number(party, "size"));
        // A wait that is known to the minute, for a table that is free or being reset, holds every time.
        if let maitre::Wait {
            p50: Some(median),
            p80: Some(promise),
            ..
        } = own.unwrap().wait
            && promise > median + ROUNDING
        {
            quoted += 1;
            held += u32::from(number(party, "wait") <= promise + ROUNDING);
        }
    }
    println!("{held} of {quoted} quotes held");
    assert!(quoted > 400 && (f64::from(held) / f64::from(quoted) - 0.8).abs() < 0.04);
}

#[test]
fn a_pair_at_the_only_large_table_costs_the_six_who_wait() {
    let floor = room(
        "{ ids = '1', seats = 2 }, { ids = '2', seats = 6 }",
        &[
            "parties.0.spend=10",
            "service.last_seating='20:30'",
            "service.last_arrival='20:30'",
        ],
    );
    let parties = format!("{HEADER}18:30,2,seated,1\n19:30,2,waiting,\n19:35,6,waiting,\n");
    let answer = maitre::quote(
        &floor,
        &input(parties),
        &Reading::default(),
        "19:40",
        &["3=2"],
        &runs(10),
    )
    .unwrap();
    assert_eq!(
        answer.tries()[0].difference[maitre::Metric::Revenue].value,
        Some(-60.0)
    );
}

#[test]
fn a_room_that_cannot_be_is_refused() {
    let floor = pairs(2, "90");
    let refusal = |parties: &str| quote(&floor, &format!("{HEADER}{parties}"), "19:40", 10);
    assert_says(
        refusal("18:30,2,seated,1\n19:00,2,seated,1\n"),
        &["line 2", "another party is seated at 1"],
    );
    assert_says(refusal("18:30,2,seated,9\n"), &["line 2", "no table"]);
    assert_says(
        refusal("21:30,2,seated,1\n"),
        &["line 2", "it is only 19:40"],
    );
}

#[test]
fn what_a_host_may_have_forgotten_is_told() {
    let floor = pairs(1, "90");
    assert!(
        quote(&floor, HEADER, "19:40", 10)
            .unwrap()
            .warnings()
            .texts()[0]
            .contains("lists nobody")
    );
    let late = quote(&floor, &format!("{HEADER}19:00,2,booked,1\n"), "19:40", 10).unwrap();
    assert!(late.warnings().texts()[0].contains("likely a no-show"));
    let just_due = quote(&floor, &format!("{HEADER}19:39,2,booked,1\n"), "19:40", 10).unwrap();
    assert_eq!(just_due.quotes()[0].wait.p80, Some(90.0));
    let queue = quote(
        &floor,
        &format!("{HEADER}19:50,2,seated,1\n19:30,2,waitlist,\n"),
        "19:40",
        10,
    )
    .unwrap();
    assert_eq!(queue.waiting().len(), 1);
    assert!(queue.warnings().texts()[0].contains("come early"));
}

#[test]
fn the_time_now_picks_the_shift() {
    let parties = "date,time,size,status,tables\n2026-03-13,12:30,2,finished,1\n";
    let answer = quote(&example("week"), parties, "19:40", 10).unwrap();
    assert!(
        answer.text().lines().next().unwrap().contains("weekend"),
        "{}",
        answer.text()
    );
}
