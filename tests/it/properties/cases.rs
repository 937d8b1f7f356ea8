//! Random rooms, rules and guests.

use proptest::bool::weighted as chance;
use proptest::collection::{btree_map, btree_set, vec};
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::naive::{Case, Group, Guest, Keep, Kitchen, LAST_ARRIVAL, SECTIONS, Servers, TableRow};

/// Multiples of 5, so that ties are common.
fn minutes(range: std::ops::Range<i64>) -> impl Strategy<Value = i64> + Clone {
    (range.start / 5..range.end / 5).prop_map(|fives| 5 * fives)
}

prop_compose! {
    fn row_of_tables()(
        count in prop_oneof![30 => 1..4_usize, 1 => 62..67_usize], seats in 1..6_i64, min_party in weighted(0.25, 1..4_i64),
        join in weighted(0.6, (2..4_usize, 0..3_i64)), section in prop_oneof![4 => 0..2_usize, 1 => 0..SECTIONS.len()],
        blocked in weighted(0.15, (minutes(0..150), minutes(5..60))), walk_ins_only in weighted(0.2, 1..4_usize),
        max_party in weighted(0.15, 1..7_i64),
    ) -> TableRow {
        let blocked = blocked.map(|(start, length)| (start, start + length));
        let min_party = min_party.unwrap_or(1).min(seats);
        let max_party = max_party.map(|most| most.max(min_party));
        let walk_ins_only = walk_ins_only.unwrap_or(0).min(count);
        TableRow { count, seats, min_party, max_party, shared: false, join, section, blocked, walk_ins_only }
    }
}

prop_compose! {
    fn row_of_counters()(row in row_of_tables(), count in 1..3_usize, seats in prop_oneof![30 => 3..13_i64, 1 => 62..67_i64]) -> TableRow {
        TableRow { count, seats, shared: true, join: None, walk_ins_only: row.walk_ins_only.min(count), ..row }
    }
}

prop_compose! {
    pub(super) fn guest()(
        time in minutes(0..LAST_ARRIVAL), size in prop_oneof![3 => 1..5_i64, 1 => 1..10_i64], stay in minutes(0..100),
        patience in weighted(0.5, minutes(0..50)), section in weighted(0.2, 0..2_usize), booked: bool,
        late in minutes(-10..30), no_show in prop::bool::weighted(0.1), order: u8,
    ) -> Guest {
        Guest { time, size, stay, patience, section, booked, late, no_show, order }
    }
}

prop_compose! {
    fn kitchen()(minutes_a_cover in select(vec![1, 2, 3, 5]), max_delay in weighted(0.7, 0..15_i64)) -> Kitchen {
        Kitchen { minutes_a_cover, max_delay }
    }
}

prop_compose! {
    fn keep()(
        seats in 1..6_i64, last in 1..4_usize, smallest in 2..7_i64, until in weighted(0.5, minutes(30..220)),
        unless_waited in weighted(0.5, minutes(0..40)),
    ) -> Keep {
        Keep { seats, last, smallest, until, unless_waited }
    }
}

prop_compose! {
    /// The first of them may come after opening, and there may be a time with none.
    fn servers()(
        first in (weighted(0.2, minutes(0..30)), 1..4_usize), later in btree_map(minutes(30..200), 0..5_usize, 0..4),
        parties_each in 1..4_usize, gap in weighted(0.5, minutes(5..25)),
    ) -> Servers {
        let count = [(first.0.unwrap_or(0), first.1)].into_iter().chain(later).collect();
        Servers { count, parties_each, gap: gap.unwrap_or(0) }
    }
}

prop_compose! {
    /// A room with none of the keys that name a table or a section.
    fn bare_case()(rows in vec(prop_oneof![6 => row_of_tables(), 1 => row_of_counters()], 1..5))(
        ids in Just((1..=rows.iter().map(|row| row.count).sum::<usize>()).collect::<Vec<_>>()).prop_shuffle(), rows in Just(rows),
        (shuffled, best_fit, blend_after) in (any::<bool>(), any::<bool>(), minutes(0..40)),
        queue in select(vec!["first-fit", "first-come", "largest-first", "blended"]),
        (reset, last_seating) in (minutes(0..15), weighted(0.3, minutes(120..240))),
        (max_waiting, hold_after, keep) in (weighted(0.3, 0..4_usize), weighted(0.3, minutes(0..30)), weighted(0.4, vec(keep(), 1..5))),
        (flexibility, pacing, grace, pooled) in (weighted(0.75, minutes(0..50)), weighted(0.3, 2..12_i64), minutes(0..20), any::<bool>()),
        (sittings, overbook) in (weighted(0.25, btree_set(minutes(0..LAST_ARRIVAL + 5), 1..5)), weighted(0.3, 1..15_i64)),
        (kitchen, servers) in (weighted(0.3, kitchen()), weighted(0.3, servers())),
        (mut guests, has_bookings) in (vec(guest(), 0..30), chance(0.6)),
    ) -> Case {
        let ids = if shuffled { ids } else { (1..=ids.len()).collect() };
        guests.iter_mut().for_each(|guest| guest.booked &= has_bookings);
        let mut case = Case {
            rows, ids, best_fit, queue, blend_after, reset, last_seating, max_waiting, hold_after, flexibility, pacing, grace, pooled,
            kitchen, servers, guests, overbook: overbook.unwrap_or(0), keep: keep.unwrap_or_default(),
            combination: None, closed_ids: Vec::new(), closed_section: None, sometimes_closed: Vec::new(),
            fill: Vec::new(), sittings: Vec::new(),
        };
        let closes = case.closes().unwrap_or(LAST_ARRIVAL);
        case.sittings.extend(sittings.into_iter().flatten().filter(|&time| time <= closes));
        case
    }
}

prop_compose! {
    pub(super) fn case()(
        mut case in bare_case(), combination in weighted(0.45, (any::<[Index; 2]>(), 5..10_i64, 1..6_i64)),
        closed in weighted(0.25, any::<[Index; 2]>()), closed_section in weighted(0.15, any::<Index>()),
        groups in weighted(0.25, vec((vec(any::<Index>(), 0..3), weighted(0.3, any::<Index>()), chance(0.6)), 1..4)),
        fill in weighted(0.35, (Just(vec![0, 1, 2]).prop_shuffle(), 1..4_usize)),
    ) -> Case {
        let rows = case.rows.iter().flat_map(|row| std::iter::repeat_n(row, row.count));
        let tables: Vec<(usize, &TableRow)> = case.ids.iter().copied().zip(rows).collect();
        case.combination = combination.and_then(|(picks, seats, least)| {
            let [a, b] = picks.map(|pick| pick.get(&tables));
            (a.0 != b.0 && !a.1.shared && !b.1.shared).then_some(([a.0, b.0], seats, least))
        });
        // The first table stays open, since a floor needs one.
        let (first_id, first_row) = tables[0];
        case.closed_ids = closed.iter().flatten().map(|pick| pick.get(&tables).0).filter(|&id| id != first_id).collect();
        case.closed_ids.dedup();
        case.closed_section = closed_section.map(|pick| pick.get(&tables).1.section).filter(|&section| section != first_row.section);
        for (picks, section, is_shut) in groups.unwrap_or_default() {
            let ids = picks.iter().map(|pick| pick.get(&tables).0).filter(|&id| id != first_id).collect();
            let section = section.map(|pick| pick.get(&tables).1.section).filter(|&section| section != first_row.section);
            case.sometimes_closed.push(Group { ids, section, is_shut });
        }
        if let Some((sections, count)) = fill {
            case.fill = sections.into_iter().filter(|&section| case.rows.iter().any(|row| row.section == section)).take(count).collect();
        }
        case
    }
}
