//! Verdicts count declined bookings, and sentences follow from the figures.

use maitre::{Metric, Metrics, Report, Scenario, Search};

use crate::support::{Texts, example, json, number, prose, records, room, rows, runs};

fn value(metrics: &Metrics, metric: Metric) -> f64 {
    metrics[metric].value.unwrap()
}

#[track_caller]
fn assert_tells(result: &impl Report, phrases: &[&str]) {
    let text = prose(result);
    for phrase in phrases {
        assert!(text.contains(phrase), "{phrase:?} is not in: {text}");
    }
}

fn sweep(scenario: &Scenario, vary: &str, targets: &[&str]) -> maitre::Sweep {
    maitre::sweep(scenario, &[vary], targets, &runs(300)).unwrap()
}

fn search(by: Option<Metric>, sizes: &[u16], targets: &[&str]) -> Search {
    let mut search = Search::default();
    search.by = by;
    search.sizes = sizes.to_vec();
    search.targets = targets.iter().map(|target| target.to_string()).collect();
    search.budget = Some(3000);
    search
}

#[test]
fn the_metrics_of_the_unserved_follow_from_the_records() {
    let busy = example("bistro").with_demand(1.5).unwrap();
    let simulation = maitre::simulate(&busy, &runs(50)).unwrap();
    let [
        mut asked,
        mut declined,
        mut unserved,
        mut spend,
        mut booked,
        mut late,
    ] = [0.0; 6];
    for row in records(&simulation) {
        let outcome = row["outcome"].as_str();
        if outcome == "no-show" {
            continue;
        }
        asked += 1.0;
        if outcome != "seated" {
            let size = number(&row, "size");
            unserved += 1.0;
            spend += size * [62.0, 58.0, 55.0, 55.0][(size as usize - 1) / 2];
        }
        if outcome == "declined" {
            declined += 1.0;
        } else if row["source"] == "booked" {
            booked += 1.0;
            late += f64::from(outcome != "seated" || number(&row, "wait") > 10.0);
        }
    }
    assert!(declined > 0.0 && unserved > declined && late > 0.0);
    let metrics = simulation.metrics();
    assert_eq!(value(metrics, Metric::Declined), declined / 50.0);
    assert_eq!(value(metrics, Metric::UnservedShare), unserved / asked);
    assert_eq!(value(metrics, Metric::LostRevenue), spend / 50.0);
    assert_eq!(value(metrics, Metric::LateShare), late / booked);

    let document = json(&simulation);
    let sum = |parts: Vec<&serde_json::Value>| -> f64 {
        parts
            .iter()
            .map(|part| part["declined"]["value"].as_f64().unwrap())
            .sum()
    };
    let by_size = sum(document["by_size"].as_object().unwrap().values().collect());
    let periods = document["by_time"].as_array().unwrap();
    let by_time = sum(periods.iter().map(|period| &period["metrics"]).collect());
    assert!((by_size - declined / 50.0).abs() < 1e-9 && (by_time - by_size).abs() < 1e-9);
}

#[test]
fn no_mix_wins_by_declining_bookings() {
    let booked = example("bistro").with(["walk_ins.per_hour=0"]).unwrap();
    for sizes in [&[][..], &[2]] {
        let aim = search(Some(Metric::WaitMean), sizes, &[]);
        let found = maitre::optimize(&booked, &aim, &runs(1)).unwrap();
        assert!(value(found.gain(), Metric::Covers) >= 0.0);
    }
    let allowed = search(Some(Metric::WaitMean), &[2], &["covers>=10"]);
    let found = maitre::optimize(&booked, &allowed, &runs(1)).unwrap();
    assert!(value(found.gain(), Metric::Covers) < 0.0);
    assert_tells(&found, &["covers fall by"]);
}

#[test]
fn a_smaller_room_is_not_said_to_win_on_waits() {
    let mut aim = search(Some(Metric::WaitMean), &[2, 4], &[]);
    aim.seats = Some(12);
    let found = maitre::optimize(&example("bistro"), &aim, &runs(1)).unwrap();
    assert!(found.candidates().iter().all(|mix| !mix.meets_target));
    assert_tells(&found, &["No mix was found that serves as many"]);
}

#[test]
fn refusing_every_booking_is_worse() {
    let bistro = example("bistro");
    let closed = bistro.with(["bookings.pacing=0", "name=Shut"]).unwrap();
    let comparison = maitre::compare(&bistro, &[closed], &runs(200)).unwrap();
    assert_tells(
        &comparison,
        &["Shut does worse than Small bistro", "Bookings declined"],
    );
    assert!(
        !prose(&comparison).contains("better"),
        "{}",
        comparison.text()
    );
    assert_eq!(
        json(&comparison)["alternatives"][0]["wins"]["unserved_share"]["worse"],
        1.0
    );
}

#[test]
fn a_target_met_by_declining_bookings_shows_its_price() {
    let swept = sweep(
        &example("bistro"),
        "bookings.pacing=2,8,12,20",
        &["lost_share<=10%"],
    );
    assert_tells(
        &swept,
        &[
            "Lost Declined Not served",
            "has a price. Revenue is",
            "bookings are declined",
        ],
    );
}

#[test]
fn a_shorter_planned_stay_shows_the_booked_who_wait() {
    let swept = sweep(&example("bistro"), "parties.1.planned_stay=60,115", &[]);
    assert_tells(
        &swept,
        &[
            "the best is a planned stay of 60 min for parties of 3-4",
            "The share of booked parties kept waiting over 10 min is",
        ],
    );
}

#[test]
fn a_target_is_met_up_to_the_same_value_in_any_order() {
    for values in ["1.0,0.6,1.6,1.4", "1.6,1.4,1.0,0.6", "0.6,1.0,1.4,1.6"] {
        let swept = sweep(
            &example("friday"),
            &format!("demand={values}"),
            &["wait_p90<=20"],
        );
        assert_tells(
            &swept,
            &["is met up to 1.0 times today's demand, and missed at 1.4."],
        );
    }
}

#[test]
fn a_sweep_over_words_names_the_best_and_the_worst() {
    let swept = sweep(
        &example("friday"),
        "seating.queue=largest-first,first-come,first-fit,blended",
        &[],
    );
    let mut points: Vec<_> = swept.points().collect();
    points.sort_by(|a, b| {
        value(&a.metrics, Metric::Revenue).total_cmp(&value(&b.metrics, Metric::Revenue))
    });
    let best = format!("the best is the {} queue", points[3].set[0].1);
    assert_tells(&swept, &[&best, "the worst is the first-come queue"]);
}

#[test]
fn a_target_is_quoted_as_it_was_given() {
    let swept = sweep(
        &example("friday"),
        "demand=0.1",
        &["lost_share<=0.04%", "wait_mean<2.25"],
    );
    assert_tells(&swept, &["at most 0.04%", "under 2.25 min"]);
}

#[test]
fn turning_everyone_away_meets_no_target_on_waits() {
    let booked = example("bistro").with(["walk_ins.per_hour=0"]).unwrap();
    let swept = sweep(&booked, "bookings.pacing=0,12", &["wait_mean<=30"]);
    let met: Vec<_> = swept.points().map(|point| point.meets_target).collect();
    assert_eq!(met, [Some(false), Some(true)]);
}

#[test]
fn a_sweeps_target_is_its_last_column() {
    let swept = sweep(&example("friday"), "demand=0.1", &["covers>=1"]);
    assert!(swept.csv().contains("_high,meets_target\n"));
    assert_eq!(rows(&swept.csv())[0]["meets_target"], "true");
}

#[test]
fn what_cannot_be_met_has_no_price() {
    let aim = search(None, &[2, 4], &["covers>=1000"]);
    let found = maitre::optimize(&example("friday"), &aim, &runs(1)).unwrap();
    assert_tells(
        &found,
        &["No mix was found that meets the target (covers at least 1,000)"],
    );
    assert!(!prose(&found).contains("price"));
}

#[test]
fn a_queue_that_never_settles_is_said_to_in_every_study() {
    let tables = "{ ids = '1-3', seats = 20 }";
    let at_rate = |rate: &str| {
        room(
            tables,
            &[
                "service.last_arrival=20000",
                &format!("walk_ins.per_hour={rate}"),
            ],
        )
    };
    let (calm, overrun) = (at_rate("1.6"), at_rate("2.5"));
    let options = runs(20);
    assert_tells(
        &maitre::simulate(&overrun, &options).unwrap(),
        &["The queue never settles"],
    );
    assert!(!prose(&maitre::simulate(&calm, &options).unwrap()).contains("settles"));

    let count = |warnings: Vec<String>| {
        warnings
            .iter()
            .filter(|text| text.contains("never settles"))
            .count()
    };
    let swept = maitre::sweep(&calm, &["demand=1,1.6"], &[], &options).unwrap();
    assert!(swept.warnings().texts()[0].contains("never settles with 1.6 times today's demand:"));
    let comparison = maitre::compare(&calm, std::slice::from_ref(&overrun), &options).unwrap();
    assert_eq!(count(comparison.warnings().texts()), 1);
    let mut aim = search(Some(Metric::WaitMean), &[20], &[]);
    aim.budget = Some(100);
    assert_eq!(
        count(
            maitre::optimize(&overrun, &aim, &options)
                .unwrap()
                .warnings()
                .texts()
        ),
        1
    );

    let cut_short = example("friday")
        .with(["service.last_arrival=19:30"])
        .unwrap();
    assert!(!prose(&maitre::simulate(&cut_short, &runs(5)).unwrap()).contains("settles"));
    for name in ["friday", "bistro", "chain", "late-bar"] {
        let busy = example(name).with_demand(2.0).unwrap();
        assert!(
            !prose(&maitre::simulate(&busy, &options).unwrap()).contains("settles"),
            "{name}"
        );
    }
}

#[test]
fn a_service_is_told_by_when_it_hurts_whom_and_at_what_cost() {
    let friday = maitre::simulate(&example("friday"), &runs(1000)).unwrap();
    assert_tells(
        &friday,
        &[
            "An average service has 171 covers, and 8.6% of parties go without a table.",
            "Waits are longest for parties that come at about 19:45",
            "Parties of 7 and 8 fare worst",
            "would have spent",
            "A party is sent away at closing about once in 42 services.",
        ],
    );
}

#[test]
fn a_bound_on_the_lost_allows_no_more_declines() {
    let booked = example("bistro").with(["walk_ins.per_hour=0"]).unwrap();
    let aim = search(Some(Metric::WaitMean), &[], &["lost_share<=5%"]);
    let found = maitre::optimize(&booked, &aim, &runs(1)).unwrap();
    assert!(value(found.gain(), Metric::Declined) <= 0.0);
}

#[test]
fn a_mix_that_is_not_advised_is_saved_with_a_warning() {
    let busier = example("bistro").with_demand(1.1).unwrap();
    let found = maitre::optimize(&busier, &search(None, &[8], &[]), &runs(1)).unwrap();
    let warnings: Vec<String> = found
        .winner_warnings()
        .iter()
        .map(ToString::to_string)
        .collect();
    assert_eq!(
        warnings[0],
        "the mix that is saved, 5x8, does worse than today's floor"
    );
    assert!(warnings[1].contains("settings and demand of this search"));
}

#[test]
fn the_nearest_mix_to_a_target_shows_what_it_costs() {
    let aim = search(None, &[8], &["covers>=1000"]);
    let found = maitre::optimize(&example("bistro"), &aim, &runs(1)).unwrap();
    assert_tells(&found, &["with this mix revenue falls by"]);
}

#[test]
fn more_demand_is_not_the_best_choice() {
    let vary = ["demand=0.6,1,1.6", "service.reset=10,5"];
    let swept = maitre::sweep(&example("friday"), &vary, &[], &runs(100)).unwrap();
    assert_tells(
        &swept,
        &[
            "With 1 times today's demand, the best by revenue is 5 min",
            "the worst is 10 min",
        ],
    );
}

#[test]
fn a_last_rush_is_no_queue_that_never_settles() {
    let rush = ["walk_ins.per_hour={ '18:00' = 1, '01:30' = 40 }"];
    let quiet = room("{ ids = '1-10', seats = 20 }", &rush);
    assert!(!prose(&maitre::simulate(&quiet, &runs(50)).unwrap()).contains("settles"));
}
