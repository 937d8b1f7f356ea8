//! The house rules that are one step away from some others.

use std::collections::BTreeMap;

use super::adjustment::{Adjustment, TURN_STEP, keep_rules};
use super::lever::Lever;
use crate::floor::Choice;
use crate::policy::QUEUES;
use crate::scenario::{Keep, Service};
use crate::time::Millis;

const QUARTER: Millis = Millis::minutes(15);
/// In tables.
const COUNTS: [usize; 9] = [1, 2, 3, 4, 6, 8, 12, 16, 24];
/// How many quarters of an hour before the last arrival a keep rule may end.
const QUARTERS_BEFORE_THE_END: [i64; 8] = [0, 1, 2, 3, 4, 6, 8, 10];
/// In minutes.
const KEEP_WAITS: [i64; 3] = [5, 10, 20];
const HOLD_WAITS: [i64; 4] = [0, 10, 20, 30];
/// In steps of five minutes.
const TURN_STEPS: [i64; 8] = [-6, -3, -2, -1, 1, 2, 3, 6];
/// As multiples of the covers a slot that would just keep every seat taken.
const PACINGS: [f64; 7] = [0.75, 1.0, 1.3, 1.7, 2.2, 3.0, 4.0];
/// As shares of the seats.
const OVERBOOKINGS: [f64; 5] = [0.0, 0.03, 0.06, 0.12, 0.2];

/// Why changing a kind of rule could do nothing for a service, if that is so.
pub(super) fn why_idle(lever: Lever, service: &Service) -> Option<&'static str> {
    let has_walk_ins = service.expected_walk_ins() > 0.0;
    let never_give_up =
        service.bookings.patience.is_none() && service.timing.last_seating.is_none();
    match lever {
        Lever::Queue if service.rules.queue.has_custom_policy() => {
            Some("a policy seats the parties")
        }
        Lever::Queue | Lever::Holds if !walk_ins_wait(service) && !service.takes_bookings() => {
            Some("nobody waits")
        }
        Lever::Keep | Lever::WalkInTables if !has_walk_ins => Some("nobody walks in"),
        _ if lever.is_of_the_book() && !service.takes_bookings() => Some("nobody books"),
        Lever::Overbook if never_give_up => Some("booked parties never give up"),
        _ => None,
    }
}

fn walk_ins_wait(service: &Service) -> bool {
    let patience = service.walk_ins.patience.as_ref();
    patience.is_none_or(|patience| patience.mean() > 0.0)
}

/// Each is the whole list of adjustments to `today`, with one of those `made` so far changed, dropped or added.
pub(super) fn near(today: &Service, levers: &[Lever], made: &[Adjustment]) -> Vec<Vec<Adjustment>> {
    let with = |made: &[Adjustment], new: Adjustment| {
        let mut all = made.to_vec();
        all.retain(|&old| !new.replaces(old));
        all.push(new);
        all
    };
    let mut all = Vec::new();
    for &lever in levers {
        all.extend(
            settings(lever, today, made)
                .into_iter()
                .map(|new| with(made, new)),
        );
    }
    for (position, &adjustment) in made.iter().enumerate() {
        let mut without = made.to_vec();
        without.remove(position);
        if let Adjustment::Keep(rule) = adjustment {
            for smallest in [rule.smallest - 1, rule.smallest + 1] {
                if (2..=rule.seats).contains(&smallest) {
                    all.push(with(&without, Adjustment::Keep(Keep { smallest, ..rule })));
                }
            }
        }
        all.push(without);
    }
    all
}

/// The values of one lever, other than today's and those that have been `made`.
fn settings(lever: Lever, today: &Service, made: &[Adjustment]) -> Vec<Adjustment> {
    let rules = &today.rules;
    let mut settings: Vec<Adjustment> = match lever {
        Lever::Queue => QUEUES
            .iter()
            .map(|queue| Adjustment::Queue(queue.word))
            .collect(),
        Lever::Choice => Choice::ALL.map(Adjustment::Choice).to_vec(),
        Lever::Keep => keep_settings(today, made),
        Lever::Holds => or_none(HOLD_WAITS.map(Millis::minutes))
            .map(Adjustment::HoldAfter)
            .collect(),
        Lever::Pacing => or_none(pacings(today)).map(Adjustment::Pacing).collect(),
        Lever::TurnTimes => TURN_STEPS
            .map(|steps| Adjustment::TurnTimes(Millis(steps * TURN_STEP.0)))
            .to_vec(),
        Lever::WalkInTables => walk_in_settings(today),
        Lever::Overbook => {
            let covers = |share: f64| (share * open_seats(today)).round() as u32;
            OVERBOOKINGS
                .map(|share| Adjustment::Overbook(covers(share)))
                .to_vec()
        }
    };
    let is_todays = |setting: Adjustment| match setting {
        Adjustment::Queue(word) => word == rules.queue.word,
        Adjustment::Choice(choice) => choice == today.floor.choice,
        Adjustment::Keep(rule) => rules.keep.contains(&rule),
        Adjustment::HoldAfter(wait) => wait == rules.hold_after,
        Adjustment::Pacing(None) => today.bookings.pacing.is_none(),
        Adjustment::Overbook(covers) => covers == today.bookings.overbook,
        _ => false,
    };
    settings.dedup();
    settings.retain(|&setting| !is_todays(setting) && !made.contains(&setting));
    settings
}

fn or_none<T>(values: impl IntoIterator<Item = T>) -> impl Iterator<Item = Option<T>> {
    values.into_iter().map(Some).chain([None])
}

/// Up to and including `all`.
fn counts_up_to(all: usize) -> impl Iterator<Item = usize> {
    COUNTS
        .into_iter()
        .filter(move |&count| count < all)
        .chain([all])
}

fn open_seats(today: &Service) -> f64 {
    let open = today.floor.tables.iter().filter(|table| !table.is_closed);
    open.map(|table| f64::from(table.seats)).sum()
}

/// That of the commonest size of party.
fn usual_use(today: &Service) -> Millis {
    let sizes = today.demand.sizes_at(today.hours.middle());
    let share = |size: u16| sizes.share_of(|&other| other == size);
    let commonest = sizes
        .options()
        .iter()
        .max_by(|a, b| share(**a).total_cmp(&share(**b)));
    today
        .planned_use(commonest.copied().unwrap_or(0))
        .max(QUARTER)
}

fn pacings(today: &Service) -> Vec<u32> {
    let rules = &today.bookings;
    let between = if rules.times.is_empty() {
        rules.slot
    } else {
        usual_use(today)
    };
    let steady = open_seats(today) * between.as_minutes() / usual_use(today).as_minutes();
    let even = |times: f64| ((times * steady).round() as u32).next_multiple_of(2).max(2);
    PACINGS.map(even).to_vec()
}

fn walk_in_settings(today: &Service) -> Vec<Adjustment> {
    let floor = &today.floor;
    let mut settings = Vec::new();
    for (row, tables) in floor.rows.iter().enumerate() {
        let all = floor.pieces_in(tables).count();
        let kept = floor
            .pieces_in(tables)
            .filter(|piece| piece.first.walk_ins_only)
            .count();
        for count in counts_up_to(all).chain([0]).filter(|&count| count != kept) {
            settings.push(Adjustment::WalkInTables { row, count });
        }
    }
    settings
}

/// New rules, and each rule in force with one of its terms changed.
fn keep_settings(today: &Service, made: &[Adjustment]) -> Vec<Adjustment> {
    let in_force = keep_rules(today, made);
    let mut rules = Vec::new();
    for first in first_rules(today) {
        let same = in_force.iter().find(|rule| rule.is_like(first));
        let terms = same.copied().unwrap_or(first);
        rules.extend(counts_up_to(first.last.into()).map(|last| Keep {
            last: last as u16,
            ..terms
        }));
    }
    for &rule in &in_force {
        let ends = QUARTERS_BEFORE_THE_END
            .into_iter()
            .filter_map(|quarters| end_of(today, quarters));
        rules.extend(ends.map(|until| Keep { until, ..rule }));
        if walk_ins_wait(today) {
            let waits = or_none(KEEP_WAITS.map(Millis::minutes));
            rules.extend(waits.map(|unless_waited| Keep {
                unless_waited,
                ..rule
            }));
        }
    }
    let dropped = today.rules.keep.iter().copied().map(Adjustment::KeepNoMore);
    rules
        .into_iter()
        .map(Adjustment::Keep)
        .chain(dropped)
        .collect()
}

/// So many quarters of an hour before the last arrival, if that is after opening.
fn end_of(today: &Service, quarters: i64) -> Option<Millis> {
    let end = today.hours.last_arrival - Millis(quarters * QUARTER.0);
    (end > Millis::ZERO).then_some(end)
}

/// A rule that keeps all tables of a size, for each size of party that it could keep from them.
fn first_rules(today: &Service) -> Vec<Keep> {
    const LARGEST_KEPT_OUT: u16 = 8;
    let hours = today.hours;
    // Later than this, a larger party would hardly come before a smaller one had left.
    let until = end_of(today, usual_use(today).0 / 2 / QUARTER.0).unwrap_or(hours.last_arrival);
    let mut by_seats: BTreeMap<u16, Vec<u16>> = BTreeMap::new();
    for table in today
        .floor
        .tables
        .iter()
        .filter(|table| !table.is_seat() && !table.is_closed)
    {
        by_seats
            .entry(table.seats)
            .or_default()
            .push(table.min_party);
    }
    let mut rules = Vec::new();
    for (seats, least_parties) in by_seats {
        let can_take = |size: u16| least_parties.iter().any(|&least| least <= size);
        for &size in today.demand.sizes_at(hours.middle()).options() {
            if size < seats && size <= LARGEST_KEPT_OUT && can_take(size) {
                rules.push(Keep {
                    seats,
                    last: least_parties.len() as u16,
                    smallest: size + 1,
                    until,
                    unless_waited: None,
                });
            }
        }
    }
    rules
}
