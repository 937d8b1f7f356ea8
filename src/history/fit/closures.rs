//! The tables that a history shows to be shut on some nights, as each shift's `sometimes_closed`.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

use super::shifts::ShiftHistory;
use super::values::rounded;
use crate::error::Result;
use crate::floor::{Floor, MOST_CLOSURES, natural_order};
use crate::history::evidence::closures::{
    GroupState, ServiceUse, Sitting, TableGroup, table_groups,
};
use crate::history::evidence::functions;
use crate::history::evidence::nights::FEWEST_SERVICES;
use crate::history::evidence::visits::{LARGEST_ORDINARY, rough_stay};
use crate::read::{History, Spot, Visit};
use crate::scenario::{Written, noted};

const LEAST_SHARE: f64 = 0.04;

/// The orders that may be functions, taken before any is set aside.
pub(super) fn possible_functions(history: &History) -> Vec<Visit> {
    let may_be_one = |visit: &&Visit| {
        visit.size > LARGEST_ORDINARY || functions::is_called_so(&history.spots[visit.spot].section)
    };
    history.visits.iter().filter(may_be_one).cloned().collect()
}

/// Gives the floor of each shift its groups, unless the owner has written any.
pub(super) fn add_to(
    shifts: &mut [ShiftHistory],
    functions: &[Visit],
    spots: &[Spot],
) -> Result<()> {
    if shifts
        .iter()
        .any(|shift| !shift.service().floor.closures.is_empty())
    {
        return Ok(());
    }
    let tables = Tables::of(&shifts[0].service().floor, spots);
    let services = Vec::from_iter(services_of(shifts, functions, &tables).into_values());
    let groups = table_groups(&tables.sections, &services);
    let meals = Vec::from_iter(shifts.iter().map(ShiftHistory::meal));
    let tallies = Vec::from_iter(
        groups
            .iter()
            .map(|group| tally(group, &services, shifts.len())),
    );
    for (position, shift) in shifts.iter_mut().enumerate() {
        let floor = &shift.service().floor;
        let mut rows = Vec::new();
        for (group, tallies) in groups.iter().zip(&tallies) {
            let ids = Vec::from_iter(group.tables.iter().map(|&table| tables.ids[table].clone()));
            let is_open = |id: &String| {
                floor
                    .find_piece(id)
                    .is_some_and(|piece| !piece.first.is_closed)
            };
            let kin = tallies
                .iter()
                .zip(&meals)
                .filter(|&(_, &meal)| meal == meals[position]);
            let share =
                tallies[position].share_beside(&Vec::from_iter(kin.map(|(&tally, _)| tally)));
            if share >= LEAST_SHARE && ids.iter().any(is_open) {
                rows.push(
                    Written::table()
                        .with("tables", Written::ids(&ids))
                        .with("share", rounded(share, 2)),
                );
            }
        }
        rows.truncate(MOST_CLOSURES);
        if !rows.is_empty() {
            let note = format!(
                "measured: unused together, or taken by a function, in {} services",
                shift.services()
            );
            shift.floor = shift
                .floor
                .edited(|editor| editor.set("sometimes_closed", noted(rows, note)))?;
        }
    }
    Ok(())
}

/// A date, and the position of a shift.
type ServiceId = (Option<Date>, usize);

/// Tables that are taken out of the dining room's use together.
#[derive(Clone, Debug)]
pub(crate) struct SideRoom {
    pub(crate) ids: Vec<String>,
    pub(crate) taken: BTreeSet<ServiceId>,
}

/// A room is also left shut because a night is quiet, so where its functions are rung up only those count.
pub(super) fn side_rooms(
    shifts: &[ShiftHistory],
    functions: &[Visit],
    spots: &[Spot],
) -> Vec<SideRoom> {
    let tables = Tables::of(&shifts[0].service().floor, spots);
    let (ids, services): (Vec<_>, Vec<_>) =
        services_of(shifts, functions, &tables).into_iter().unzip();
    let mut rooms = Vec::new();
    for group in table_groups(&tables.sections, &services) {
        let when = |wanted: GroupState| {
            let states = ids.iter().zip(&group.states);
            BTreeSet::from_iter(
                states
                    .filter(|&(_, &state)| state == wanted)
                    .map(|(&id, _)| id),
            )
        };
        let mut taken = when(GroupState::HiredOut);
        if taken.len() < FEWEST_SERVICES {
            taken.extend(when(GroupState::Shut));
        }
        if !taken.is_empty() {
            let ids = Vec::from_iter(group.tables.iter().map(|&table| tables.ids[table].clone()));
            rooms.push(SideRoom { ids, taken });
        }
    }
    rooms
}

/// How often a group was shut in one shift.
#[derive(Clone, Copy, Default)]
struct Tally {
    services: f64,
    shut: f64,
}

fn tally(group: &TableGroup, services: &[ServiceUse], shifts: usize) -> Vec<Tally> {
    let mut tallies = vec![Tally::default(); shifts];
    for (service, &state) in services.iter().zip(&group.states) {
        tallies[service.shift].services += 1.0;
        tallies[service.shift].shut += f64::from(state != GroupState::Open);
    }
    tallies
}

impl Tally {
    /// That of all its `kin`, with as much of its own difference as chance does not explain.
    fn share_beside(self, kin: &[Self]) -> f64 {
        let sum = |part: &dyn Fn(&Self) -> f64| kin.iter().map(part).sum::<f64>();
        let common = sum(&|tally| tally.shut) / sum(&|tally| tally.services).max(1.0);
        let variance = common * (1.0 - common);
        if variance == 0.0 || self.services == 0.0 {
            return common;
        }
        let chi_square = sum(&|tally| {
            (tally.shut - common * tally.services).powi(2) / (variance * tally.services.max(1.0))
        });
        let weight = (1.0 - kin.len() as f64 / chi_square).max(0.0);
        common + weight * (self.shut / self.services - common)
    }
}

/// The tables of a floor that history's parties sit at, in the order of their numbers.
struct Tables {
    ids: Vec<String>,
    sections: Vec<Vec<usize>>,
    /// The tables of each spot.
    at_spot: Vec<Vec<usize>>,
}

impl Tables {
    fn of(floor: &Floor, spots: &[Spot]) -> Self {
        let pieces = Vec::from_iter(floor.pieces().filter(|piece| !piece.is_shared()));
        let unordered = Vec::from_iter(pieces.iter().map(|piece| piece.id.to_owned()));
        let mut ids = Vec::new();
        let mut sections: BTreeMap<u16, Vec<usize>> = BTreeMap::new();
        for position in natural_order(&unordered) {
            sections
                .entry(pieces[position].first.section)
                .or_default()
                .push(ids.len());
            ids.push(unordered[position].clone());
        }
        let by_id = BTreeMap::from_iter(ids.iter().map(String::as_str).zip(0..));
        let position_of = |id: &String| by_id.get(floor.find_piece(id)?.id).copied();
        let at_spot = spots
            .iter()
            .map(|spot| spot.tables.iter().filter_map(position_of).collect())
            .collect();
        Self {
            ids,
            sections: sections.into_values().collect(),
            at_spot,
        }
    }
}

fn services_of(
    shifts: &[ShiftHistory],
    functions: &[Visit],
    tables: &Tables,
) -> BTreeMap<ServiceId, ServiceUse> {
    let mut services = BTreeMap::new();
    for (position, shift) in shifts.iter().enumerate() {
        for visit in shift.seated() {
            let service = services
                .entry((visit.date, position))
                .or_insert(ServiceUse {
                    shift: position,
                    sittings: Vec::new(),
                    function_tables: Vec::new(),
                });
            let span = rough_stay(visit);
            service.sittings.extend(
                tables.at_spot[visit.spot]
                    .iter()
                    .map(|&table| Sitting { table, span }),
            );
        }
    }
    for function in functions {
        let offers = shifts.iter().enumerate().filter_map(|(position, shift)| {
            let taken = if shift.shift.is_some() {
                shift.take(function)?
            } else {
                function.clone()
            };
            Some((
                shift.hours().distance(rough_stay(&taken).end),
                taken.date,
                position,
            ))
        });
        // Its bill is often opened well before its guests come, so it goes by its end.
        if let Some((_, date, position)) = offers.min()
            && let Some(service) = services.get_mut(&(date, position))
        {
            service
                .function_tables
                .extend(&tables.at_spot[function.spot]);
        }
    }
    services
}
