//! The room from above, with each table shaded by its use.

use plotters::style::RGBColor;

use crate::scenario::{FloorPlan, Footprint, PlacedTable, TableShape};
use crate::show::chart::{Arrangement, Figure, GREY, Mark, PALE, Panel, Shape, Tile};

/// The metres above a section that its name takes.
const NAME_HEIGHT: f64 = 0.5;
/// A small room is drawn no larger than this, in pixels a metre.
const LARGEST_SCALE: f64 = 105.0;
/// In pixels.
const WIDTH: f64 = 1090.0;
const TALLEST: f64 = 1500.0;

/// For the tables that are in use for less than each percentage of the time.
/// One hue from light to dark, so that the order also shows in grey.
const SHADES: [(f64, &str, RGBColor); 5] = [
    (20.0, "Under 20%", RGBColor(226, 238, 247)),
    (40.0, "20 to 39%", RGBColor(181, 213, 236)),
    (60.0, "40 to 59%", RGBColor(120, 178, 219)),
    (80.0, "60 to 79%", RGBColor(0, 114, 178)),
    (f64::INFINITY, "80% or more", RGBColor(0, 62, 105)),
];

pub(crate) fn figure(plan: &FloorPlan, shares: &[Option<f64>], source: &str) -> Figure {
    let mut marks = vec![links(plan)];
    marks.extend(sections(plan));
    marks.extend(tables(plan, shares));
    let room = Footprint::around(plan.sections.iter().map(|section| section.footprint))
        .unwrap_or_default();
    let scale = (WIDTH / room.width).min(LARGEST_SCALE);
    let height = (scale * (room.depth + NAME_HEIGHT)).min(TALLEST);
    Figure {
        name: "floor-plan",
        title: "How much each table is used".to_owned(),
        subtitle: format!(
            "{source}. Each figure is how much of the time, up to the last arrival, the table has guests."
        ),
        arrangement: Arrangement::Stacked,
        panels: vec![Panel::map(height as u32, "In use", marks)],
    }
}

/// A chart's `y` runs up, and a floor's runs down.
fn tile(footprint: Footprint) -> Tile {
    Tile::between(
        (footprint.left(), -footprint.top()),
        (footprint.right(), -footprint.bottom()),
    )
}

fn links(plan: &FloorPlan) -> Mark {
    let middle = |id: &String| {
        let placed = plan.tables.iter().find(|placed| placed.table.id == *id)?;
        Some((placed.footprint.x, -placed.footprint.y))
    };
    let paths = plan
        .links
        .iter()
        .map(|link| link.tables.iter().filter_map(middle).collect());
    Mark::new("Can be joined", GREY, Shape::Paths(paths.collect()))
}

/// A room of one section needs no name.
fn sections(plan: &FloorPlan) -> Vec<Mark> {
    let areas = plan.sections.iter().map(|section| tile(section.footprint));
    let mut marks = vec![Mark::new("", PALE, Shape::Outlines(areas.collect()))];
    if plan.sections.len() > 1 {
        let mut names = Vec::new();
        for section in &plan.sections {
            let area = section.footprint;
            let above = Footprint {
                y: area.top() - NAME_HEIGHT / 2.0,
                depth: NAME_HEIGHT,
                ..area
            };
            names.push(tile(above).saying(section.name.clone()));
        }
        marks.push(Mark::new("", GREY, Shape::Captions(names)));
    }
    marks
}

fn tables(plan: &FloorPlan, shares: &[Option<f64>]) -> Vec<Mark> {
    let mut shaded = vec![Vec::new(); SHADES.len()];
    let mut closed = Vec::new();
    for (placed, share) in plan.tables.iter().zip(shares) {
        let Some(share) = share else {
            closed.push(table(placed, "shut"));
            continue;
        };
        let percent = (100.0 * share).round();
        let position = SHADES.partition_point(|&(below, ..)| below <= percent);
        shaded[position].push(table(placed, &format!("{percent}%")));
    }
    let mut marks = Vec::new();
    for ((_, name, colour), tiles) in SHADES.into_iter().zip(shaded) {
        marks.push(Mark::tiles(name, colour, tiles));
    }
    marks.push(Mark::tiles("Closed", PALE, closed));
    marks
}

fn table(placed: &PlacedTable, used: &str) -> Tile {
    let id = &placed.table.id;
    let tile = tile(placed.footprint)
        .saying(format!("{id}\n{used}"))
        .saying(format!("{id}: {used}"))
        .saying(id.clone())
        .saying(used.to_owned());
    match placed.shape {
        TableShape::Round => tile.round(),
        TableShape::Square => tile,
    }
}
