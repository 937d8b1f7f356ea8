//! What each table earned, and which tables were shut together.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{share_of, tidied};
use crate::history::evidence::closures::GroupState;
use crate::history::evidence::day_part::DayPart;
use crate::history::evidence::reset::Reset;
use crate::history::review::site::{Site, Table, TableKind};
use crate::scenario::FloorPlan;
use crate::stats::ratio;

/// A party on several tables counts at each, which share its guests and its bill. Functions do not count.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct TableFigures {
    pub(crate) table: String,
    pub(crate) section: Option<String>,
    pub(crate) seats: Option<u16>,
    pub(crate) parties: u64,
    pub(crate) covers: f64,
    /// With the orders at it that are no party.
    pub(crate) revenue: Option<f64>,
    /// The share of services in which it was open.
    pub(crate) open_share: Option<f64>,
    #[serde(skip)]
    pub(crate) kind: TableKind,
}

impl TableFigures {
    /// Its revenue, or its covers where there are no amounts.
    pub(crate) fn takings(&self) -> f64 {
        self.revenue.unwrap_or(self.covers)
    }

    /// Any other is only an id that nothing was rung up on in the chosen dates.
    pub(crate) fn is_worth_listing(&self) -> bool {
        self.kind != TableKind::Stray || self.parties > 0 || self.takings() != 0.0
    }

    pub(crate) fn revenue_a_seat(&self) -> Option<f64> {
        ratio(self.revenue?, self.seats?.into())
    }
}

/// Tables that go unused together, at the meal that has the most guests.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct ShutTables {
    pub(crate) tables: Vec<String>,
    /// Their section, if they are all of it.
    pub(crate) section: Option<String>,
    pub(crate) meal: DayPart,
    /// Of those services.
    pub(crate) share: f64,
    /// Of those services too: the ones in which a function was rung up there.
    pub(crate) function_share: f64,
    #[serde(skip)]
    pub(crate) is_for_dining: bool,
    /// Those of `tables` in the room.
    #[serde(skip)]
    positions: Vec<usize>,
}

/// Of a site whose parties name their tables.
#[derive(Clone, Debug)]
pub(crate) struct RoomFigures {
    pub(crate) site: usize,
    /// In the order of the room, in which those of the plan come first.
    pub(crate) tables: Vec<TableFigures>,
    /// The scenario's. Without one, the seats are judged.
    pub(crate) plan: Option<FloorPlan>,
    /// The positions of the tables of each section, and of each group that is often shut by itself.
    pub(crate) areas: Vec<Vec<usize>>,
    pub(crate) shut: Vec<ShutTables>,
    pub(crate) reset: Option<Reset>,
    /// In minutes.
    pub(crate) quick_turn: f64,
}

pub(super) fn of(sites: &[Site], has_sales: bool) -> Vec<RoomFigures> {
    let mut rooms = Vec::new();
    for (position, site) in sites
        .iter()
        .enumerate()
        .filter(|(_, site)| site.room.names_tables)
    {
        let shut = shut_tables(site);
        rooms.push(RoomFigures {
            site: position,
            tables: earnings(site, has_sales),
            plan: site.room.plan.clone(),
            areas: areas(site, &shut),
            shut,
            reset: site.room.reset,
            quick_turn: site.room.quick_turn.as_minutes(),
        });
    }
    rooms
}

fn areas(site: &Site, shut: &[ShutTables]) -> Vec<Vec<usize>> {
    let apart = BTreeSet::from_iter(shut.iter().flat_map(|group| &group.positions));
    let mut areas = site.room.sections();
    for section in &mut areas {
        section.retain(|table| !apart.contains(table));
    }
    areas.extend(shut.iter().map(|group| group.positions.clone()));
    for area in &mut areas {
        area.retain(|&table| site.room.tables[table].kind != TableKind::Stray);
    }
    areas.retain(|area| !area.is_empty());
    areas
}

fn earnings(site: &Site, has_sales: bool) -> Vec<TableFigures> {
    let mut all = Vec::new();
    for (position, table) in site.room.tables.iter().enumerate() {
        let is_known = table.kind != TableKind::Stray;
        all.push(TableFigures {
            table: table.id.clone(),
            section: Some(table.section.clone()).filter(|section| !section.is_empty()),
            seats: is_known.then_some(table.seats),
            parties: 0,
            covers: 0.0,
            revenue: has_sales.then_some(0.0),
            open_share: share_of(&site.services.past, |service| service.is_open[position])
                .filter(|_| is_known),
            kind: table.kind,
        });
    }
    let parties = site.parties.iter().map(|visit| (visit, true));
    for (visit, is_a_party) in
        parties.chain(site.further_orders_at_tables().map(|visit| (visit, false)))
    {
        let own = site.room.tables_of(visit);
        for &table in own {
            let figures = &mut all[table];
            let part = visit.spend.unwrap_or(0.0) / own.len() as f64;
            figures.revenue = figures.revenue.map(|sum| tidied(sum + part));
            if is_a_party {
                figures.parties += 1;
                figures.covers += f64::from(visit.size) / own.len() as f64;
            }
        }
    }
    all
}

fn shut_tables(site: &Site) -> Vec<ShutTables> {
    const WORTH_TELLING: f64 = 0.05;
    let past = &site.services.past;
    let mut covers: BTreeMap<DayPart, u64> = BTreeMap::new();
    for service in past {
        let guests = site.parties_of(service).map(|visit| u64::from(visit.size));
        *covers.entry(site.shift_of(service).part).or_default() += guests.sum::<u64>();
    }
    let Some((meal, _)) = covers.into_iter().max_by_key(|&(_, covers)| covers) else {
        return Vec::new();
    };
    let services = Vec::from_iter(
        (0..past.len()).filter(|&service| site.shift_of(&past[service]).part == meal),
    );
    let mut all = Vec::new();
    for group in &site.services.groups {
        let tables: Vec<&Table> = group
            .tables
            .iter()
            .map(|&table| &site.room.tables[table])
            .collect();
        let section = &tables[0].section;
        let in_section = site
            .room
            .tables
            .iter()
            .filter(|table| table.kind != TableKind::Stray && table.section == *section);
        let share_in = |states: &[GroupState]| {
            share_of(&services, |&service| {
                states.contains(&group.states[service])
            })
            .unwrap_or(0.0)
        };
        all.push(ShutTables {
            tables: tables.iter().map(|table| table.id.clone()).collect(),
            section: (in_section.count() == tables.len() && !section.is_empty())
                .then(|| section.clone()),
            meal,
            positions: group.tables.clone(),
            share: share_in(&[GroupState::Shut, GroupState::HiredOut]),
            function_share: share_in(&[GroupState::HiredOut]),
            is_for_dining: tables
                .iter()
                .any(|table| table.kind == TableKind::Dining && table.is_current()),
        });
    }
    all.retain(|group| group.share >= WORTH_TELLING);
    all
}
