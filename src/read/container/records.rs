//! maitre's own records, put as an export would have them.

use super::grid::{CellKind, Grid, Row};
use super::sheet::{IsKnown, Sheet};
use crate::time::Millis;

/// The columns that are needed. No export has them all.
const NEEDED: [&str; 9] = [
    "run",
    "source",
    "size",
    "booked_for",
    "arrived",
    "outcome",
    "seated",
    "left",
    "tables",
];
const AS_EXPORT: [&str; 7] = [
    "run",
    "source",
    "size",
    "time",
    "status",
    "stay (minutes)",
    "tables",
];

/// The records of one or more runs.
pub(crate) struct Records<'a> {
    sheet: &'a Sheet,
    header: Row<'a>,
    /// Of each of [`NEEDED`].
    positions: Vec<usize>,
}

impl<'a> Records<'a> {
    /// `None` for any other sheet.
    pub(crate) fn of(sheet: &'a Sheet) -> Option<Self> {
        let header = sheet.header()?;
        let mut positions = Vec::new();
        for needed in NEEDED {
            let (position, _) = header.filled().find(|(_, name)| *name == needed)?;
            positions.push(position);
        }
        Some(Self {
            sheet,
            header,
            positions,
        })
    }

    fn cells(&self, row: Row<'a>) -> [&'a str; NEEDED.len()] {
        std::array::from_fn(|column| row.as_written(self.positions[column]))
    }

    pub(crate) fn has_several_runs(&self) -> bool {
        let mut runs = self.sheet.body().map(|row| row.cell(self.positions[0]));
        let first = runs.next();
        runs.any(|run| Some(run) != first)
    }

    /// A party that sat is listed from when it sat down, since that is when it had its tables.
    pub(crate) fn as_export(&self, is_known: IsKnown<'_>) -> Sheet {
        let mut grid = Grid::default();
        push_row(&mut grid, self.header.line, AS_EXPORT);
        for row in self.sheet.body() {
            let [
                run,
                source,
                size,
                booked_for,
                arrived,
                outcome,
                seated,
                left,
                tables,
            ] = self.cells(row);
            let mut times = [seated, booked_for, arrived].into_iter();
            let time = times.find(|time| !time.is_empty()).unwrap_or_default();
            let status = match outcome {
                "list-full" | "no-table" | "closed" => "gave-up",
                other => other,
            };
            let stay = stay(seated, left)
                .map(|stay| stay.to_string())
                .unwrap_or_default();
            push_row(
                &mut grid,
                row.line,
                [run, source, size, time, status, &stay, tables],
            );
        }
        Sheet {
            input: self.sheet.input,
            ..Sheet::new(self.sheet.origin.clone(), self.sheet.format, grid, is_known)
        }
    }
}

/// Exports are read to the second, and a stay that was rounded up would run into the next.
fn stay(seated: &str, left: &str) -> Option<Millis> {
    const SECOND: Millis = Millis(1000);
    let time = |text: &str| Millis::checked_minutes(text.parse().ok()?);
    Some((time(left)? - time(seated)?).round_down(SECOND))
}

fn push_row(grid: &mut Grid, line: usize, cells: [&str; AS_EXPORT.len()]) {
    for (column, cell) in cells.into_iter().enumerate() {
        if !cell.is_empty() {
            grid.push_as(column, cell, CellKind::Text);
        }
    }
    grid.end_row(line, cells.len());
}
