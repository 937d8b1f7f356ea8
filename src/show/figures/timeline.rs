//! One service on the floor: a row for each table.

use crate::engine::{Log, Outcome, Record};
use crate::floor::TableIndex;
use crate::scenario::Scenario;
use crate::show::chart::{Axis, BLUE, Figure, GREEN, GREY, INK, Mark, ORANGE, PALE, PINK, Panel, Point, Shape};
use crate::time::{Millis, Span};

/// Of a longer service, only this much from the first seating is drawn.
const LONGEST: Millis = Millis::minutes(36 * 60);
const TALLEST: u32 = 2400;
/// Half the height of a bar, in rows.
const HALF: f64 = 0.4;

type Bar = ([Point; 2], String);

pub(super) fn figure(scenario: &Scenario, log: &Log, source: &str) -> Figure {
    let (floor, rows) = (&scenario.floor, scenario.floor.tables.len());
    let seated = log.records.iter().filter(|record| record.outcome == Outcome::Seated);
    let last = seated.clone().map(|record| record.left + scenario.reset).max().unwrap_or(scenario.hours.last_arrival);
    let first = seated.clone().map(|record| record.waited.end).min().filter(|_| last > LONGEST).unwrap_or_default();
    let window = Span::new(first, last.max(Millis::HOUR).round_up(Millis::minutes(30)).min(first + LONGEST));
    let row_of = |table: TableIndex| (rows - 1 - usize::from(table)) as f64;
    // A sliver is left after each bar, so that back-to-back parties stay apart.
    let sliver = (window.end - window.start).as_minutes() / 500.0;
    let bar = |table: TableIndex, span: Span, joined: &[TableIndex], text: String| {
        let span = span.common(window)?;
        let reach = |neighbour: Option<TableIndex>| {
            if neighbour.is_some_and(|neighbour| joined.contains(&neighbour)) { 0.52 } else { HALF }
        };
        let (start, end) = (span.start.as_minutes(), span.end.as_minutes());
        Some((
            [
                (start, row_of(table) + reach(table.checked_sub(1))),
                ((end - sliver).max(start), row_of(table) - reach(Some(table + 1))),
            ],
            text,
        ))
    };

    let [mut walk_ins, mut booked, mut joined, mut resets, mut ties]: [Vec<Bar>; 5] = Default::default();
    for record @ Record { party, booked_for, left, .. } in seated {
        let tables = floor.members(record.setup);
        let wait = record.wait().as_minutes();
        let text = if wait >= 0.5 { format!("{} ({wait:.0}′)", party.size) } else { party.size.to_string() };
        let bars = if tables.len() > 1 {
            &mut joined
        } else if booked_for.is_some() {
            &mut booked
        } else {
            &mut walk_ins
        };
        for (position, &table) in tables.iter().enumerate() {
            bars.extend(bar(
                table,
                record.stay(),
                tables,
                if position == (tables.len() - 1) / 2 { text.clone() } else { String::new() },
            ));
            resets.extend(bar(table, Span::new(*left, *left + scenario.reset), tables, String::new()));
        }
        if let (&[top, .., bottom], Some(stay)) = (tables, record.stay().common(window))
            && usize::from(bottom - top) >= tables.len()
        {
            ties.push((
                [(stay.start.as_minutes(), row_of(top)), (stay.start.as_minutes() + sliver, row_of(bottom))],
                String::new(),
            ));
        }
    }
    let blocks = floor
        .blocks()
        .iter()
        .filter_map(|&(table, span)| bar(floor.first_member(table), span, &[], String::new()))
        .collect();
    let holds = log.idles.iter().filter_map(|idle| bar(idle.table, idle.span, &[], String::new())).collect();
    let layers = [
        ("Blocked", GREY, blocks),
        ("Walk-in", BLUE, walk_ins),
        ("Booked", GREEN, booked),
        ("Joined", ORANGE, joined),
        ("Reset", PALE, resets),
        ("Held", PINK, holds),
        ("", INK, ties),
    ];
    let mut marks: Vec<Mark> =
        layers.into_iter().map(|(name, colour, bars)| Mark::new(name, colour, Shape::Boxes(bars))).collect();
    marks.retain(|mark| !matches!(&mark.shape, Shape::Boxes(bars) if bars.is_empty()));

    let tables =
        Axis::names("Table (seats)", floor.tables.iter().rev().map(|table| format!("{} ({})", table.id, table.seats)));
    let cut = if window.end < last { " Only 36 hours are drawn." } else { "" };
    let (time, is_empty) = (Axis::clock("Time", scenario.hours, window), marks.is_empty());
    let panel = Panel::new((rows as u32 * 21).clamp((rows as u32 * 70).min(420), TALLEST), time, tables, marks);
    Figure {
        name: "timeline",
        title: "One service, table by table".to_owned(),
        subtitle: format!("{source}. A bar gives the party's size and, in brackets, the minutes that it waited.{cut}"),
        panels: vec![if is_empty {
            panel.or_note(if log.records.is_empty() { "Nobody came" } else { "Nobody was seated" })
        } else {
            panel
        }],
    }
}
