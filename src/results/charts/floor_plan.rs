//! The room from above, with each table shaded by its use or by what it earns.

use crate::scenario::{FloorPlan, Footprint, PlacedTable, TableShape};
use crate::show::chart::{Arrangement, Figure, GREY, Mark, PALE, Panel, SHADES, Shape, Tile};

/// The metres above a section that its name takes.
const NAME_HEIGHT: f64 = 0.5;
/// A small room is drawn no larger than this, in pixels a metre.
const LARGEST_SCALE: f64 = 105.0;
/// In pixels.
const WIDTH: f64 = 1090.0;
const TALLEST: f64 = 1500.0;

/// For the tables that are in use for less than each percentage of the time.
const USE_BANDS: [(f64, &str); SHADES.len()] = [
    (20.0, "Under 20%"),
    (40.0, "20 to 39%"),
    (60.0, "40 to 59%"),
    (80.0, "60 to 79%"),
    (f64::INFINITY, "80% or more"),
];

/// How one table of a plan is drawn.
pub(crate) struct TableLook {
    pub(crate) name: String,
    pub(crate) figure: String,
    /// A position in [`SHADES`], or `None` for a table that is closed.
    pub(crate) shade: Option<usize>,
}

pub(crate) fn figure(plan: &FloorPlan, shares: &[Option<f64>], source: &str) -> Figure {
    let mut looks = Vec::new();
    for (placed, share) in plan.tables.iter().zip(shares) {
        let percent = share.map(|share| (100.0 * share).round());
        looks.push(TableLook {
            name: placed.table.id.clone(),
            figure: percent.map_or("shut".to_owned(), |percent| format!("{percent}%")),
            shade: percent.map(|percent| USE_BANDS.partition_point(|&(below, _)| below <= percent)),
        });
    }
    let bands = USE_BANDS.map(|(_, name)| name.to_owned());
    Figure {
        name: "floor-plan",
        title: "How much each table is used".to_owned(),
        subtitle: format!(
            "{source}. Each figure is how much of the time, up to the last arrival, the table has guests."
        ),
        arrangement: Arrangement::Stacked,
        panels: vec![panel(plan, "In use", &looks, &bands)],
    }
}

/// `bands` has what the legend calls each shade.
pub(crate) fn panel(plan: &FloorPlan, label: &str, looks: &[TableLook], bands: &[String]) -> Panel {
    let mut marks = vec![links(plan)];
    marks.extend(sections(plan));
    let with = |shade: Option<usize>| {
        let own = plan
            .tables
            .iter()
            .zip(looks)
            .filter(move |(_, look)| look.shade == shade);
        own.map(|(placed, look)| table(placed, look))
    };
    for (shade, (name, colour)) in bands.iter().zip(SHADES).enumerate() {
        marks.push(Mark::tiles(name, colour, with(Some(shade))));
    }
    marks.push(Mark::tiles("Closed", PALE, with(None)));
    let room = Footprint::around(plan.sections.iter().map(|section| section.footprint))
        .unwrap_or_default();
    let scale = (WIDTH / room.width).min(LARGEST_SCALE);
    let height = (scale * (room.depth + NAME_HEIGHT)).min(TALLEST);
    Panel::map(height as u32, label, marks)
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

fn table(placed: &PlacedTable, look: &TableLook) -> Tile {
    let TableLook {
        name: id, figure, ..
    } = look;
    let tile = tile(placed.footprint)
        .saying(format!("{id}\n{figure}"))
        .saying(format!("{id}: {figure}"))
        .saying(id.clone())
        .saying(figure.clone());
    match placed.shape {
        TableShape::Round => tile.round(),
        TableShape::Square => tile,
    }
}
