//! The floor plan of each site, shaded by what a seat has earned.

use super::{Bands, figure};
use crate::error::Result;
use crate::floor::MOST_TABLES;
use crate::history::review::Review;
use crate::history::review::figures::tables::{RoomFigures, TableFigures};
use crate::history::review::show::words::or_unnamed;
use crate::numerals::number;
use crate::results::charts::floor_plan::{self, TableLook};
use crate::scenario::{FloorPlan, Scenario, Written};
use crate::show::chart::{Figure, Panel};
use crate::show::words::only_if;

const MOST_SITES: usize = 12;
/// A report folds the others away.
const SITES_ON_VIEW: usize = 3;

pub(super) fn earnings(review: &Review) -> Result<Option<Figure>> {
    let has_sales = review.sales().is_some();
    let rooms = review
        .figures
        .rooms
        .iter()
        .filter(|room| room.tables.len() <= MOST_TABLES);
    let mut panels = Vec::new();
    for room in rooms.take(MOST_SITES) {
        panels.push(panel(review, room)?.minor_if(panels.len() >= SITES_ON_VIEW));
    }
    let layout = only_if(
        review.are_seats_judged(),
        " The tables are set out by size, with their seats judged from the parties.",
    );
    let title = if has_sales {
        "Which tables earn"
    } else {
        "Which tables are used"
    };
    let subtitle = format!(
        "{}. Totals, so a table that is often shut has less.{layout}",
        review.title()
    );
    Ok(figure("floor-plan", title, subtitle, panels))
}

fn panel(review: &Review, room: &RoomFigures) -> Result<Panel> {
    let (plan, tables) = match &room.plan {
        Some(plan) => (
            plan.clone(),
            Vec::from_iter(&room.tables[..plan.tables.len()]),
        ),
        None => set_out(room)?,
    };
    let a_seat = |table: &TableFigures| table.takings() / f64::from(table.seats.unwrap_or(1));
    let most = tables.iter().map(|table| a_seat(table)).fold(0.0, f64::max);
    // A table has room for only a few figures.
    let (unit, in_unit) = match most {
        ..1e4 => (1.0, ""),
        ..1e7 => (1e3, " (thousands)"),
        _ => (1e6, " (millions)"),
    };
    let bands = Bands::up_to(most / unit);
    let mut looks = Vec::new();
    for table in tables {
        let value = a_seat(table) / unit;
        looks.push(TableLook {
            name: table.table.clone(),
            figure: number(value, 0),
            shade: Some(bands.shade_of(value)),
        });
    }
    let what = if review.sales().is_some() {
        "Revenue"
    } else {
        "Covers"
    };
    let mut label = format!("{what} a seat{in_unit}");
    if review.figures.sites.len() > 1 {
        label = format!(
            "{}: {}",
            or_unnamed(&review.figures.sites[room.site]),
            label.to_lowercase()
        );
    }
    Ok(floor_plan::panel(&plan, &label, &looks, &bands.names()))
}

/// A plan with a section for each area, and its tables in the plan's order. The scenario that lays them out knows
/// both only by number, since a till's names need not be valid in one.
fn set_out(room: &RoomFigures) -> Result<(FloorPlan, Vec<&TableFigures>)> {
    let mut areas = Vec::from_iter(&room.areas);
    areas.sort_by_key(|area| std::cmp::Reverse(area.len()));
    let (mut tables, mut rows, mut names) = (Vec::new(), Vec::new(), Vec::new());
    for area in areas {
        let mut own = Vec::from_iter(area.iter().map(|&table| &room.tables[table]));
        let section = own[0].section.clone().unwrap_or_default();
        names.push(match names.contains(&section) {
            true => format!("{} to {}", own[0].table, own[own.len() - 1].table),
            false => section,
        });
        own.sort_by_key(|table| table.seats);
        for alike in own.chunk_by(|one, next| one.seats == next.seats) {
            let ids =
                Vec::from_iter((1..=alike.len()).map(|number| (tables.len() + number).to_string()));
            let row = Written::table()
                .with("ids", Written::ids(&ids))
                .with_some("seats", alike[0].seats);
            rows.push(row.with("section", format!("s{}", names.len())));
            tables.extend(alike);
        }
    }
    let anyone = Written::table().with("size", 1).with("stay", 60);
    let hours = Written::table()
        .with("opens", "12:00")
        .with("last_arrival", "22:00");
    let document = Written::table()
        .with("version", 1)
        .with("service", hours)
        .with("tables", rows)
        .with("parties", vec![anyone]);
    let mut plan = Scenario::made("the floor plan", document)?.floor_plan();
    for (section, name) in plan.sections.iter_mut().zip(names) {
        section.name = name;
    }
    Ok((plan, tables))
}
