//! Findings held against the tables that they are made from.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::compare::{Balance, compare};
use super::optimize::{MixAdvice, Search, optimize};
use super::sweep::{Drawback, Point, Reach, Sweep, SweepFinding, sweep};
use crate::measure::{Metric, Metrics, Verdict};
use crate::results::shifts::Miss;
use crate::run::Options;
use crate::scenario::Scenario;
use crate::simulation::{Health, Remark, simulate};

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        ..Config::default()
    }
}

fn runs(count: u64) -> Options {
    Options::default().runs(count).threads(Some(1))
}

prop_compose! {
    /// A small room, from quiet to overrun, with or without bookings, spend and patience.
    fn rooms()(
        twos in 1..5_u32,
        fours in 1..4_u32,
        walk_ins in prop_oneof![Just(0.0), 0.5..6.0],
        requests in prop_oneof![Just(0.0), 1.0..6.0, 1.0..6.0],
        pacing in 0..14_u32,
        spend in prop_oneof![Just(0), Just(30)],
        planned_stay in 40..110_u32,
        patience in prop_oneof![Just(""), Just(", patience = 15")],
    ) -> Scenario {
        let text = format!(
            "version = 1
             service = {{ opens = '18:00', last_arrival = '21:00' }}
             tables = [{{ ids = 'A1-A{twos}', seats = 2 }}, {{ ids = 'B1-B{fours}', seats = 4 }}]
             parties = [{{ size = '1-4', share = 1, stay = {{ mean = 70, sd = 25 }}, \
                           planned_stay = {planned_stay}, spend = {spend} }}]
             walk_ins = {{ per_hour = {walk_ins}{patience} }}
             bookings = {{ per_hour = {requests}, pacing = {pacing} }}"
        );
        Scenario::from_toml("room", &text).unwrap()
    }
}

prop_compose! {
    /// A week of two shifts with a kitchen and servers, from a profit to a loss.
    fn weeks()(
        lunch in 0.5..8.0,
        dinner in 2.0..12.0,
        weight in prop_oneof![Just(0.6), Just(5.0)],
        kitchen in 8..60_u32,
        servers in 1..5_u32,
        cost in prop_oneof![Just(0), Just(25), Just(400)],
    ) -> Scenario {
        let text = format!(
            "version = 1
             service = {{ opens = '18:00', last_arrival = '21:00' }}
             tables = [{{ ids = '1-8', seats = 4 }}]
             parties = [{{ size = '1-4', share = 1, stay = {{ mean = 60, sd = 20 }}, spend = 30 }}]
             walk_ins = {{ per_hour = {dinner}, patience = 20 }}
             kitchen = {{ covers_per_hour = {kitchen} }}
             servers = {{ count = {servers}, parties_each = 2, cost = {cost} }}
             money = {{ margin = 0.7 }}
             shifts = [{{ name = 'lunch', weight = {weight}, walk_ins = {{ per_hour = {lunch} }} }}, \
                       {{ name = 'dinner' }}]"
        );
        Scenario::from_toml("week", &text).unwrap()
    }
}

/// A key with some values, in any order.
fn axes() -> impl Strategy<Value = (&'static str, Vec<&'static str>)> {
    let choices = vec![
        ("demand", vec!["0.2", "0.6", "1.0", "1.4", "3"]),
        ("service.reset", vec!["0", "5", "10", "40"]),
        ("bookings.pacing", vec!["0", "4", "8", "30"]),
        ("service.last_arrival", vec!["19:00", "23:00", "00:30"]),
        (
            "seating.queue",
            vec!["first-fit", "first-come", "largest-first"],
        ),
    ];
    proptest::sample::select(choices)
        .prop_flat_map(|(key, values)| (Just(key), Just(values).prop_shuffle()))
}

/// The first two are always and never met, and the rest are met in places.
fn targets() -> impl Strategy<Value = Vec<&'static str>> {
    let all = vec![
        "covers>=0",
        "covers>=1000",
        "wait_mean<=5",
        "unserved_share<=30%",
        "covers>20",
    ];
    proptest::sample::subsequence(all, 0..=2)
}

fn swept(room: &Scenario, key: &str, values: &[&str], targets: &[&str]) -> Sweep {
    let vary = format!("{key}={}", values.join(","));
    sweep(room, &[&vary], targets, &runs(12)).unwrap()
}

/// Where a point lies along a key that has an order.
fn rank(sweep: &Sweep, point: &Point) -> f64 {
    match sweep.axes[0].values[point.at[0]].as_str() {
        "19:00" => 1.0,
        "23:00" => 2.0,
        "00:30" => 3.0,
        number => number.parse().unwrap(),
    }
}

/// A search refuses these as objectives in a room that has no kitchen or servers.
fn is_of_the_crew(metric: Metric) -> bool {
    metric.name().starts_with("kitchen") || metric == Metric::ServerUse
}

fn cost(metrics: &Metrics, by: Metric) -> f64 {
    let sign = if by.less_is_better() { 1.0 } else { -1.0 };
    sign * metrics.or_zero(by)
}

fn assert_reach_is_true(sweep: &Sweep, reach: &Reach<'_>) {
    for point in &sweep.points {
        let is_said_to_meet = match reach {
            Reach::Nowhere { .. } => false,
            Reach::Everywhere => true,
            Reach::UpTo { met, .. } => rank(sweep, point) <= rank(sweep, met),
            Reach::From { met, .. } => rank(sweep, point) >= rank(sweep, met),
            Reach::InPlaces { met } => met.iter().any(|met| met.at == point.at),
        };
        assert_eq!(point.meets_target, is_said_to_meet, "{reach:?}");
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_sweeps_finding_is_true_of_every_point(room in rooms(), (key, values) in axes(), targets in targets()) {
        let sweep = swept(&room, key, &values, &targets);
        match sweep.finding() {
            SweepFinding::Target(reach) => assert_reach_is_true(&sweep, &reach),
            SweepFinding::Demand { least, most } => {
                prop_assert_eq!((rank(&sweep, least), rank(&sweep, most)), (0.2, 3.0));
            }
            SweepFinding::Ranked { by, best, worst } => {
                prop_assert_ne!(key, "demand");
                let range = cost(&best.metrics, by)..=cost(&worst.metrics, by);
                prop_assert!(range.start() < range.end());
                for metrics in sweep.metrics().filter(|metrics| metrics[by].value.is_some()) {
                    prop_assert!(range.contains(&cost(metrics, by)));
                }
            }
            SweepFinding::Alike => prop_assert!(targets.is_empty() && key != "demand"),
            SweepFinding::Single(_) => prop_assert!(false, "several values were given"),
        }
        for drawback in sweep.drawbacks() {
            if let Drawback::Price { metric, chosen, other, .. } = drawback {
                prop_assert!(chosen.meets_target);
                prop_assert!(cost(&other.metrics, metric) < cost(&chosen.metrics, metric));
            }
        }
    }

    #[test]
    fn a_sweep_chooses_the_same_in_any_order(room in rooms(), (key, values) in axes(), targets in targets()) {
        let backwards: Vec<&str> = values.iter().rev().copied().collect();
        let [one, other] = [&values, &backwards].map(|values| swept(&room, key, values, &targets));
        let kind = |sweep: &Sweep| std::mem::discriminant(&sweep.finding()) == std::mem::discriminant(&one.finding());
        prop_assert!(kind(&other));
        let earns = |sweep: &Sweep| sweep.chosen().map(|point| point.metrics.or_zero(sweep.yardstick()));
        prop_assert_eq!(earns(&one), earns(&other));
    }

    #[test]
    fn an_alternative_that_serves_fewer_is_never_better(one in rooms(), other in rooms()) {
        let comparison = compare(&one, &[other], &runs(12)).unwrap();
        let difference = &comparison.alternatives[0].difference;
        let (gains, costs) = match comparison.balance_of(&comparison.alternatives[0]) {
            Balance::Better { gains } => (gains, Vec::new()),
            Balance::Worse { costs } => (Vec::new(), costs),
            Balance::TradeOff { gains, costs } => (gains, costs),
            Balance::Level | Balance::Untested => (Vec::new(), Vec::new()),
        };
        prop_assert!(gains.iter().all(|&metric| cost(difference, metric) < 0.0));
        for metric in [Metric::Covers, Metric::Revenue, Metric::UnservedShare, Metric::LateShare] {
            let is_worse = difference[metric].is_clear() && cost(difference, metric) > 0.0;
            prop_assert_eq!(costs.contains(&metric), is_worse);
        }
    }

    #[test]
    fn a_services_findings_are_true_of_its_tables(room in rooms()) {
        let simulation = simulate(&room, &runs(30)).unwrap();
        let summary = &simulation.summary;
        let figure = |metric| summary.metrics.or_zero(metric);
        match Health::of(summary) {
            Health::NobodyComes => prop_assert_eq!(figure(Metric::Arrived) + figure(Metric::Declined), 0.0),
            Health::NobodyIsSeated => prop_assert_eq!(figure(Metric::UnservedShare), 1.0),
            Health::NeverSettles(queue) => prop_assert!(queue.parties > summary.by_time[0].waiting),
            Health::AllSitAtOnce => prop_assert_eq!(figure(Metric::WaitMean) + figure(Metric::UnservedShare), 0.0),
            Health::AllAreServed => prop_assert_eq!(figure(Metric::UnservedShare), 0.0),
            Health::SomeGoWithout => prop_assert!(figure(Metric::UnservedShare) > 0.0),
        }
        for remark in Remark::all_of(summary, simulation.runs) {
            match remark {
                Remark::WorstTime { period, by } => prop_assert!(period.metrics.or_zero(by) > figure(by)),
                Remark::HardHit { share, .. } => prop_assert!(share > figure(Metric::UnservedShare)),
                Remark::RevenueIsLost => prop_assert!(figure(Metric::UnservedShare) > 0.0),
                Remark::BookedAreKept => prop_assert!(summary.metrics.has_bookings()),
                Remark::WhyTheyWait(causes) => {
                    let total: f64 = causes.iter().map(|part| part.share).sum();
                    prop_assert!((0.98..1.0001).contains(&total));
                    prop_assert!(causes.is_sorted_by(|a, b| a.share >= b.share));
                }
                Remark::KitchenIsBehind { .. } => prop_assert!(figure(Metric::KitchenDelayP90) >= 5.0),
            }
        }
    }

    #[test]
    fn no_winner_serves_fewer_than_today_unless_a_target_allows_it(
        room in rooms(),
        by in proptest::sample::select(Metric::all().filter(|metric| !is_of_the_crew(*metric)).collect::<Vec<_>>()),
        sizes in prop_oneof![Just(vec![]), Just(vec![2]), Just(vec![2, 4, 6])],
        targets in targets(),
    ) {
        let search = Search {
            by: Some(by),
            sizes,
            targets: targets.iter().map(|&target| target.to_owned()).collect(),
            budget: Some(240),
            ..Search::default()
        };
        let found = optimize(&room, &search, &runs(1)).unwrap();
        let best = &found.best[0];
        let covers_gained = best.difference.or_zero(Metric::Covers);
        let is_allowed = targets.iter().any(|target| !target.starts_with("wait"));
        let counts_takings = matches!(by.name(), "covers" | "revenue" | "revpash" | "lost_revenue" | "profit");
        if !is_allowed && !counts_takings {
            prop_assert!(covers_gained >= 0.0, "{covers_gained} by {by:?}");
        }

        let loss = cost(&best.difference, by);
        let (mix_meets, today_meets) = (best.meets_target, found.current.meets_target);
        let is_true = match found.advice() {
            MixAdvice::Change | MixAdvice::ShorterForFewer => mix_meets && loss < 0.0,
            MixAdvice::ChangeToMeetTarget => mix_meets && !today_meets,
            MixAdvice::TargetHasAPrice => mix_meets && !today_meets && loss > 0.0,
            MixAdvice::TodayIsBest => today_meets && loss == 0.0,
            MixAdvice::NoClearGain => today_meets && !best.difference[by].is_clear(),
            MixAdvice::TodayIsBetter => today_meets && loss > 0.0,
            MixAdvice::TargetIsMissed | MixAdvice::ServesFewer => found.best.iter().all(|mix| !mix.meets_target),
        };
        prop_assert!(is_true, "{:?}", found.advice());
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_worst_shift_loses_the_most_in_a_week(week in weeks()) {
        let simulation = simulate(&week, &runs(12)).unwrap();
        let worst = simulation.worst_shift();
        let lost = simulation.metrics().or_zero(Metric::LostRevenue);
        prop_assert!(worst.is_some() || lost == 0.0);
        if let Some(worst) = worst {
            prop_assert!((0.499..1.001).contains(&worst.share));
            for shift in simulation.shifts() {
                let own = shift.weight * shift.metrics.or_zero(Metric::LostRevenue);
                prop_assert!(own <= worst.share * lost + 0.01);
            }
        }
    }

    #[test]
    fn a_sweep_with_costs_goes_by_profit(week in weeks()) {
        let sweep = swept(&week, "servers.count", &["3", "1", "4", "2"], &[]);
        let profit = |metrics: &Metrics| metrics.or_zero(Metric::Profit);
        prop_assert_eq!(sweep.yardstick(), Metric::Profit);
        if let SweepFinding::Ranked { by: Metric::Profit, best, .. } = sweep.finding() {
            prop_assert!(sweep.metrics().all(|other| profit(other) <= profit(&best.metrics)));
            prop_assert_eq!(sweep.steps().len(), 3);
            for own in sweep.own_bests(best) {
                for shift in own.shifts {
                    prop_assert!(profit(&own.point.shifts[shift].metrics) > profit(&best.shifts[shift].metrics));
                }
            }
        }
        for step in sweep.steps() {
            prop_assert_eq!(rank(&sweep, step.to), rank(&sweep, step.from) + 1.0);
        }
    }

    #[test]
    fn a_shift_that_misses_a_target_of_the_week_is_named(week in weeks()) {
        let sweep = swept(&week, "servers.count", &["1", "4"], &["kitchen_delay_p90<=10"]);
        for point in sweep.points.iter().filter(|point| point.meets_target) {
            let misses = Miss::all_of(&sweep.targets, &point.metrics, &point.shifts);
            for shift in &point.shifts {
                let is_named = misses.iter().any(|miss| miss.shifts.contains(&shift));
                prop_assert_eq!(is_named, shift.metrics.or_zero(Metric::KitchenDelayP90) > 10.0);
            }
        }
    }

    #[test]
    fn less_profit_or_a_long_kitchen_delay_is_a_cost(one in weeks(), other in weeks()) {
        let comparison = compare(&one, &[other], &runs(12)).unwrap();
        let other = &comparison.alternatives[0];
        let costs = match comparison.balance_of(other) {
            Balance::Worse { costs } | Balance::TradeOff { costs, .. } => costs,
            Balance::Better { .. } | Balance::Level | Balance::Untested => Vec::new(),
        };
        let verdict = |metric| Verdict::of(metric, other.difference[metric]);
        let delay = Metric::KitchenDelayP90;
        prop_assert_eq!(costs.contains(&Metric::Profit), verdict(Metric::Profit) == Verdict::Worse);
        prop_assert_eq!(
            costs.contains(&delay),
            verdict(delay) == Verdict::Worse && other.case.metrics.or_zero(delay) >= 5.0
        );
        if let Some(dissent) = comparison.dissent(other) {
            for (shifts, own) in [(dissent.better, Verdict::Better), (dissent.worse, Verdict::Worse)] {
                for shift in shifts {
                    let difference = shift.difference.as_ref().unwrap();
                    prop_assert_eq!(Verdict::of(dissent.by, difference[dissent.by]), own);
                    prop_assert_ne!(verdict(dissent.by), own);
                }
            }
        }
    }
}
