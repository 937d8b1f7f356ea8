//! The tables that go unused together, such as a side room or a terrace, and the services in which they were shut.
//!
//! An unused table is not thereby a shut one, or every quiet lunch would be full. A group counts as shut only where it
//! would have had parties, to judge by how full the main room was.

use super::usage::Taken;
use crate::stats::median;
use crate::time::Span;

/// A seating is classed by the tenths of the main room that were taken.
const LOADS: usize = 11;
/// An unused group was shut if it would have had so many parties in that service, or in a run of like ones.
const MISSED_IN_A_SERVICE: f64 = 5.0;
const MISSED_IN_A_RUN: f64 = 15.0;
/// A group has few parties if it would have had so many times as many.
const TIMES_FEWER: f64 = 3.0;

/// One party at one table.
#[derive(Clone, Copy)]
pub(crate) struct Sitting {
    pub(crate) table: usize,
    pub(crate) span: Span,
}

/// What one service did with the tables.
pub(crate) struct ServiceUse {
    /// Services are alike if they have the same.
    pub(crate) shift: usize,
    pub(crate) sittings: Vec<Sitting>,
    /// Those on which a function was rung up.
    pub(crate) function_tables: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GroupState {
    Open,
    Shut,
    /// A function had it.
    HiredOut,
}

#[derive(Clone, Debug)]
pub(crate) struct TableGroup {
    pub(crate) tables: Vec<usize>,
    /// In each service.
    pub(crate) states: Vec<GroupState>,
}

/// `sections` has the tables of each in the order of their numbers, and `services` are in time order. The group with
/// the most parties is the main room, which is always open.
pub(crate) fn table_groups(sections: &[Vec<usize>], services: &[ServiceUse]) -> Vec<TableGroup> {
    let table_count = sections.iter().flatten().max().map_or(0, |last| last + 1);
    let idleness = idleness_when_busy(table_count, services);
    let mut members = Vec::new();
    for section in sections {
        members.extend(split_by_idleness(section, &idleness));
    }
    let mut group_of = vec![None; table_count];
    for (group, tables) in members.iter().enumerate() {
        for &table in tables {
            group_of[table] = Some(group);
        }
    }
    let group_at = |table: usize| group_of.get(table).copied().flatten();

    let mut parties = vec![0_usize; members.len()];
    for sitting in services.iter().flat_map(|service| &service.sittings) {
        if let Some(group) = group_at(sitting.table) {
            parties[group] += 1;
        }
    }
    let Some(main) = (0..members.len()).max_by_key(|&group| parties[group]) else {
        return Vec::new();
    };
    let mut loads = Vec::new();
    for service in services {
        loads.push(loads_of(
            service,
            |table| group_at(table) == Some(main),
            members[main].len(),
        ));
    }

    let mut groups = Vec::new();
    for (group, tables) in members.into_iter().enumerate() {
        // One table that is left over from its section is no room of its own.
        let is_left_over = tables.len() == 1 && !sections.contains(&tables);
        let states = if group == main || is_left_over {
            vec![GroupState::Open; services.len()]
        } else {
            states_of(services, &loads, |table| group_at(table) == Some(group))
        };
        groups.push(TableGroup { tables, states });
    }
    groups
}

/// For each table, whether it went unused in each of the busier half of the services.
fn idleness_when_busy(table_count: usize, services: &[ServiceUse]) -> Vec<Vec<bool>> {
    let mut counts = Vec::from_iter(services.iter().map(|service| service.sittings.len()));
    let usual = median(&mut counts).unwrap_or(0);
    // A room that a function has taken makes a busy night look quieter.
    let is_busy = |service: &&ServiceUse| {
        let parties = service.sittings.len();
        parties >= usual || (!service.function_tables.is_empty() && 4 * parties >= 3 * usual)
    };
    let busy = Vec::from_iter(services.iter().filter(is_busy));
    let mut idleness = vec![vec![true; busy.len()]; table_count];
    for (position, service) in busy.iter().enumerate() {
        for sitting in service
            .sittings
            .iter()
            .filter(|sitting| sitting.table < table_count)
        {
            idleness[sitting.table][position] = false;
        }
    }
    idleness
}

/// Each set of tables that are idle together, and then the rest of the section.
fn split_by_idleness(section: &[usize], idleness: &[Vec<bool>]) -> Vec<Vec<usize>> {
    /// The tables of a room are numbered together, so a table is held against so many before it.
    const NEIGHBOURS: usize = 12;
    const FEWEST_TABLES: usize = 2;
    let mut labels = Vec::from_iter(0..section.len());
    for later in 0..section.len() {
        for earlier in later.saturating_sub(NEIGHBOURS)..later {
            let (kept, dropped) = (labels[earlier], labels[later]);
            if kept != dropped
                && are_idle_together(&idleness[section[earlier]], &idleness[section[later]])
            {
                for label in labels.iter_mut().filter(|label| **label == dropped) {
                    *label = kept;
                }
            }
        }
    }
    let mut sets = vec![Vec::new(); section.len()];
    for (&table, label) in section.iter().zip(labels) {
        sets[label].push(table);
    }
    let (mut groups, loners): (Vec<_>, Vec<_>) =
        sets.into_iter().partition(|set| set.len() >= FEWEST_TABLES);
    groups.push(loners.concat());
    groups.retain(|group| !group.is_empty());
    groups
}

/// Whether their correlation is high, and beyond chance.
fn are_idle_together(one: &[bool], other: &[bool]) -> bool {
    const HIGH: f64 = 0.6;
    const STANDARD_ERRORS: f64 = 3.5;
    const FEWEST_TOGETHER: f64 = 3.0;
    const FEWEST_FOR_A_PERFECT_MATCH: f64 = 9.0;
    let idle_in = |services: &[bool]| services.iter().filter(|&&is_idle| is_idle).count() as f64;
    let (all, first, second) = (one.len() as f64, idle_in(one), idle_in(other));
    let together = one.iter().zip(other).filter(|&(&a, &b)| a && b).count() as f64;
    let spread = (first * (all - first) * second * (all - second)).sqrt();
    let correlation = (all * together - first * second) / spread.max(1.0);
    let is_perfect = all >= FEWEST_FOR_A_PERFECT_MATCH && together == first && together == second;
    together >= FEWEST_TOGETHER
        && spread > 0.0
        && (is_perfect || correlation >= HIGH.max(STANDARD_ERRORS / all.sqrt()))
}

/// For each sitting, the tenths of the main room that were taken as it began.
fn loads_of(
    service: &ServiceUse,
    is_main: impl Fn(usize) -> bool,
    main_tables: usize,
) -> Vec<usize> {
    let mut starts = Vec::new();
    let mut ends = Vec::new();
    for sitting in service
        .sittings
        .iter()
        .filter(|sitting| is_main(sitting.table))
    {
        starts.push(sitting.span.start);
        ends.push(sitting.span.end + Taken::CLEARING);
    }
    starts.sort_unstable();
    ends.sort_unstable();
    let mut loads = Vec::new();
    for sitting in &service.sittings {
        let begun = starts.partition_point(|&start| start < sitting.span.start);
        let ended = ends.partition_point(|&end| end < sitting.span.start);
        loads.push(((begun - ended) * (LOADS - 1) / main_tables).min(LOADS - 1));
    }
    loads
}

/// The parties of a group in one service.
struct Turnout {
    seen: f64,
    /// Had it been open.
    expected: f64,
}

fn turnouts(
    services: &[ServiceUse],
    loads: &[Vec<usize>],
    is_own: &impl Fn(usize) -> bool,
) -> Vec<Turnout> {
    let mut own_by_load = [0.0; LOADS];
    let mut all_by_load = [0.0_f64; LOADS];
    for (service, loads) in services.iter().zip(loads) {
        if service.sittings.iter().any(|sitting| is_own(sitting.table)) {
            for (sitting, &load) in service.sittings.iter().zip(loads) {
                own_by_load[load] += f64::from(is_own(sitting.table));
                all_by_load[load] += 1.0;
            }
        }
    }
    let mut turnouts = Vec::new();
    for (service, loads) in services.iter().zip(loads) {
        let chances = loads
            .iter()
            .map(|&load| own_by_load[load] / all_by_load[load].max(1.0));
        turnouts.push(Turnout {
            seen: service
                .sittings
                .iter()
                .filter(|sitting| is_own(sitting.table))
                .count() as f64,
            expected: chances.sum(),
        });
    }
    turnouts
}

fn states_of(
    services: &[ServiceUse],
    loads: &[Vec<usize>],
    is_own: impl Fn(usize) -> bool,
) -> Vec<GroupState> {
    let turnouts = turnouts(services, loads, &is_own);
    let is_thin = |turnout: &Turnout| TIMES_FEWER * turnout.seen <= turnout.expected;
    let is_missed = |turnout: &Turnout| turnout.expected >= MISSED_IN_A_SERVICE && is_thin(turnout);
    // A room that is shut has no party at all. Tables that only take the overflow have a party or two about as often as
    // none, so one service without any shows nothing of them.
    let missed = turnouts.iter().filter(|turnout| is_missed(turnout));
    let (unused, thin): (Vec<&Turnout>, Vec<&Turnout>) =
        missed.partition(|turnout| turnout.seen == 0.0);
    let is_all_or_nothing = unused.len() > 2 * thin.len();

    let mut states = Vec::new();
    for (service, turnout) in services.iter().zip(&turnouts) {
        states.push(
            if is_thin(turnout) && service.function_tables.iter().any(|&table| is_own(table)) {
                GroupState::HiredOut
            } else if is_all_or_nothing && turnout.seen == 0.0 && is_missed(turnout) {
                GroupState::Shut
            } else {
                GroupState::Open
            },
        );
    }
    shut_long_idle_runs(&mut states, services, &turnouts);
    states
}

/// Too few parties are missed in a quiet service to tell, but not in many like ones on end.
fn shut_long_idle_runs(states: &mut [GroupState], services: &[ServiceUse], turnouts: &[Turnout]) {
    let mut by_shift = Vec::from_iter(0..services.len());
    by_shift.sort_by_key(|&service| services[service].shift);
    let is_unused = |service: usize| turnouts[service].seen == 0.0;
    let is_one_run = |&one: &usize, &next: &usize| {
        services[one].shift == services[next].shift && is_unused(one) && is_unused(next)
    };
    for run in by_shift.chunk_by(is_one_run).filter(|run| run.len() > 1) {
        if run
            .iter()
            .map(|&service| turnouts[service].expected)
            .sum::<f64>()
            >= MISSED_IN_A_RUN
        {
            for &service in run {
                if states[service] == GroupState::Open {
                    states[service] = GroupState::Shut;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::Millis;

    #[test]
    fn a_table_that_is_left_over_is_no_room_and_hides_none() {
        let span = Span::new(Millis::ZERO, Millis::HOUR);
        let night = |number: usize| {
            // Table 10 is always used, 11 to 16 on every second night, and 9 only now and then.
            let mut tables = Vec::from_iter((0..9).chain(0..9).chain([10]));
            tables.extend(if number.is_multiple_of(2) {
                11..17
            } else {
                0..6
            });
            tables.extend(number.is_multiple_of(15).then_some(9));
            ServiceUse {
                shift: 0,
                sittings: Vec::from_iter(tables.into_iter().map(|table| Sitting { table, span })),
                function_tables: Vec::new(),
            }
        };
        let sections = [Vec::from_iter(0..10), Vec::from_iter(10..17)];
        let mut groups = table_groups(&sections, &Vec::from_iter((0..60).map(night)));
        groups.retain(|group| group.states.contains(&GroupState::Shut));
        let shut = Vec::from_iter(groups.into_iter().map(|group| group.tables));
        assert_eq!(shut, [Vec::from_iter(11..17)]);
    }
}
