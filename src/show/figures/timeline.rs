//! One service on the floor: a row for each table.

use std::collections::BTreeSet;

use crate::engine::{Log, Outcome, Record};
use crate::floor::{Floor, TableIndex};
use crate::scenario::Scenario;
use crate::show::chart::{
    Axis, BLUE, Figure, GREEN, GREY, INK, Mark, ORANGE, PALE, PINK, Panel, Point, Shape,
};
use crate::show::words::counted;
use crate::time::{Millis, Span};

/// Of a longer service, only this much from the first seating is drawn.
const LONGEST: Millis = Millis::minutes(36 * 60);
/// More tables than this do not fit a slide.
const MOST_ROWS: usize = 30;
const TALLEST: u32 = 2400;
/// Half the height of a bar, in rows.
const HALF: f64 = 0.4;

type Bar = ([Point; 2], String);

/// In order. On a large floor, only those with something to draw.
fn shown_tables(floor: &Floor, log: &Log) -> Vec<TableIndex> {
    let setups = log
        .records
        .iter()
        .map(|record| record.setup)
        .chain(floor.blocks().iter().map(|(table, _)| *table));
    let used = setups
        .flat_map(|setup| floor.members(setup))
        .copied()
        .chain(log.idles.iter().map(|idle| idle.table));
    let used: BTreeSet<TableIndex> = used.collect();
    let all = 0..floor.tables.len() as TableIndex;
    if all.len() > MOST_ROWS && !used.is_empty() {
        used.into_iter().collect()
    } else {
        all.collect()
    }
}

pub(super) fn figure(scenario: &Scenario, log: &Log, source: &str) -> Figure {
    let floor = &scenario.floor;
    let seated = log
        .records
        .iter()
        .filter(|record| record.outcome == Outcome::Seated);
    let last = seated
        .clone()
        .map(|record| record.left + scenario.service.reset)
        .max()
        .unwrap_or(scenario.service.hours.last_arrival);
    let first = seated
        .clone()
        .map(|record| record.waited.end)
        .min()
        .filter(|_| last > LONGEST)
        .unwrap_or_default();
    let window = Span::new(
        first,
        last.max(Millis::HOUR)
            .round_up(Millis::minutes(30))
            .min(first + LONGEST),
    );
    let shown = shown_tables(floor, log);
    let row_of = |table: TableIndex| {
        (shown.len() - 1 - shown.partition_point(|other| *other < table)) as f64
    };
    // A sliver is left after each bar, so that back-to-back parties stay apart.
    let sliver = (window.end - window.start).as_minutes() / 500.0;
    // Each table has its own bar, which reaches over to a neighbour that it is joined with.
    let bar = |table: TableIndex, span: Span, joined: &[TableIndex], text: String| {
        let span = span.common(window)?;
        let reach = |neighbour: Option<TableIndex>| {
            if neighbour.is_some_and(|neighbour| joined.contains(&neighbour)) {
                0.52
            } else {
                HALF
            }
        };
        let (start, end) = (span.start.as_minutes(), span.end.as_minutes());
        let (top, bottom) = (
            row_of(table) + reach(table.checked_sub(1)),
            row_of(table) - reach(Some(table + 1)),
        );
        Some(([(start, top), ((end - sliver).max(start), bottom)], text))
    };

    let [mut walk_ins, mut booked, mut joined, mut resets, mut ties]: [Vec<Bar>; 5] =
        Default::default();
    for record @ Record {
        party,
        booked_for,
        left,
        ..
    } in seated
    {
        let tables = floor.members(record.setup);
        let wait = record.wait().as_minutes();
        let text = if wait >= 0.5 {
            format!("{} ({wait:.0}′)", party.size)
        } else {
            party.size.to_string()
        };
        let bars = if tables.len() > 1 {
            &mut joined
        } else if booked_for.is_some() {
            &mut booked
        } else {
            &mut walk_ins
        };
        for (position, &table) in tables.iter().enumerate() {
            let label = if position == (tables.len() - 1) / 2 {
                text.clone()
            } else {
                String::new()
            };
            bars.extend(bar(table, record.stay(), tables, label));
            resets.extend(bar(
                table,
                Span::new(*left, *left + scenario.service.reset),
                tables,
                String::new(),
            ));
        }
        if let (&[top, .., bottom], Some(stay)) = (tables, record.stay().common(window))
            && usize::from(bottom - top) >= tables.len()
        {
            ties.push((
                [
                    (stay.start.as_minutes(), row_of(top)),
                    (stay.start.as_minutes() + sliver, row_of(bottom)),
                ],
                String::new(),
            ));
        }
    }
    let blocks = floor
        .blocks()
        .iter()
        .filter_map(|&(table, span)| bar(floor.first_member(table), span, &[], String::new()))
        .collect();
    let holds = log
        .idles
        .iter()
        .filter_map(|idle| bar(idle.table, idle.span, &[], String::new()))
        .collect();
    let layers = [
        ("Blocked", GREY, blocks),
        ("Walk-in", BLUE, walk_ins),
        ("Booked", GREEN, booked),
        ("Joined", ORANGE, joined),
        ("Reset", PALE, resets),
        ("Held", PINK, holds),
        ("", INK, ties),
    ];
    let mut marks: Vec<Mark> = layers
        .into_iter()
        .map(|(name, colour, bars)| Mark::new(name, colour, Shape::Boxes(bars)))
        .collect();
    marks.retain(|mark| !matches!(&mark.shape, Shape::Boxes(bars) if bars.is_empty()));

    let tables = Axis::names(
        "Table (seats)",
        shown
            .iter()
            .rev()
            .map(|&table| floor.table(table))
            .map(|table| format!("{} ({})", table.id, table.seats)),
    );
    let (rows, unused) = (shown.len(), floor.tables.len() - shown.len());
    let unused = if unused > 0 {
        format!(" Not drawn: {}.", counted(unused, "unused table"))
    } else {
        String::new()
    };
    let cut = if window.end < last {
        " Only 36 hours are drawn."
    } else {
        ""
    };
    let (time, is_empty) = (
        Axis::clock("Time", scenario.service.hours, window),
        marks.is_empty(),
    );
    let panel = Panel::new(
        (rows as u32 * 21).clamp((rows as u32 * 70).min(420), TALLEST),
        time,
        tables,
        marks,
    );
    Figure {
        name: "timeline",
        title: "One service, table by table".to_owned(),
        subtitle: format!(
            "{source}. A bar gives the party's size and, in brackets, the minutes that it waited.{unused}{cut}"
        ),
        panels: vec![if is_empty {
            panel.or_note(if log.records.is_empty() {
                "Nobody came"
            } else {
                "Nobody was seated"
            })
        } else {
            panel
        }],
    }
}
