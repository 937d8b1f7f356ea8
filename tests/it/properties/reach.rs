//! The random cases must reach each rule, or agreeing on them shows nothing.

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::cases::case;
use crate::naive::{CAUSES, Case, Servers};
use crate::support::seeded;

/// Of the first `TRIES` cases, `ENOUGH` must turn on each rule.
const TRIES: usize = 1500;
const ENOUGH: usize = 15;

/// A rule, and how to take it out of a case.
type Removal = (&'static str, fn(&mut Case));

fn with_servers(case: &mut Case, change: fn(&mut Servers)) {
    case.servers.iter_mut().for_each(change);
}

const REMOVALS: [Removal; 20] = [
    ("the kitchen", |case| case.kitchen = None),
    ("max_delay", |case| {
        case.kitchen
            .iter_mut()
            .for_each(|kitchen| kitchen.max_delay = None)
    }),
    ("parties_each", |case| {
        with_servers(case, |servers| servers.parties_each = 100)
    }),
    ("gap", |case| with_servers(case, |servers| servers.gap = 0)),
    ("going off duty", |case| {
        with_servers(case, |servers| {
            let first = servers.count[0].1;
            servers
                .count
                .retain(|&(_, count)| count == 0 || count >= first);
        })
    }),
    ("a count that ends at 0", |case| {
        with_servers(case, |servers| {
            servers.count.pop_if(|(_, count)| *count == 0);
        })
    }),
    ("shared", |case| {
        case.rows.iter_mut().for_each(|row| row.shared = false)
    }),
    ("max_party", |case| {
        case.rows.iter_mut().for_each(|row| row.max_party = None)
    }),
    ("a number of walk_ins_only", |case| {
        for row in case.rows.iter_mut().filter(|row| row.walk_ins_only > 0) {
            row.walk_ins_only = row.count;
        }
    }),
    ("fill", |case| case.fill.clear()),
    ("closed tables", |case| case.closed_ids.clear()),
    ("a closed section", |case| case.closed_section = None),
    ("a group that is shut", |case| case.sometimes_closed.clear()),
    ("a group that is open", |case| {
        for group in &mut case.sometimes_closed {
            group.is_shut = true;
        }
    }),
    ("keep rules", |case| case.keep.clear()),
    ("until", |case| {
        case.keep.iter_mut().for_each(|rule| rule.until = None)
    }),
    ("unless_waited", |case| {
        case.keep
            .iter_mut()
            .for_each(|rule| rule.unless_waited = None)
    }),
    ("sittings", |case| case.sittings.clear()),
    ("overbooking", |case| case.overbook = 0),
    ("the limit of overbooking", |case| case.overbook *= 100),
];

fn cases() -> impl Iterator<Item = Case> {
    let mut runner = TestRunner::new(seeded(1));
    let strategy = case();
    (0..TRIES).map(move |_| strategy.new_tree(&mut runner).unwrap().current())
}

#[test]
#[ignore = "slow"]
fn each_rule_decides_somebodys_fate_and_each_cause_makes_somebody_wait() {
    let mut decided = REMOVALS.map(|(rule, _)| (rule, 0));
    let mut caused = CAUSES.map(|cause| (cause, 0));
    for case in cases() {
        let night = case.simulate();
        for ((_, count), (_, remove)) in decided.iter_mut().zip(REMOVALS) {
            if *count < ENOUGH {
                let mut without = case.clone();
                remove(&mut without);
                *count += usize::from(without.simulate().fates != night.fates);
            }
        }
        for ((_, count), minutes) in caused.iter_mut().zip(night.waited_for) {
            *count += usize::from(minutes > 0);
        }
        if decided
            .iter()
            .chain(&caused)
            .all(|(_, count)| *count >= ENOUGH)
        {
            return;
        }
    }
    panic!("too few cases reach some of {decided:?} and {caused:?}");
}
