//! maitre's own tables of parties, put as an export would have them. Their times are minutes after opening.

use super::grid::{CellKind, Grid, Row};
use super::sheet::{IsKnown, Sheet};
use crate::floor::Names;
use crate::time::Millis;

/// The columns by which each kind is known. No export has them all.
const RECORDS: &str = "run source size booked_for arrived outcome seated left tables";
const ASSIGNMENTS: &str = "line date time size tables start wait";
const AS_EXPORT: [&str; 7] = [
    "run",
    "source",
    "size",
    "time (minutes)",
    "status",
    "stay (minutes)",
    "tables",
];

#[derive(Clone, Copy)]
enum Kind {
    Records,
    /// The CSV of `replay`.
    Assignments,
}

pub(crate) struct OwnTable<'a> {
    sheet: &'a Sheet,
    header: Row<'a>,
    kind: Kind,
}

impl<'a> OwnTable<'a> {
    /// `None` for any other sheet.
    pub(crate) fn of(sheet: &'a Sheet) -> Option<Self> {
        let header = sheet.header()?;
        let has_all = |names: &str| {
            names
                .split(' ')
                .all(|name| header.texts().any(|text| text == name))
        };
        let kind = if has_all(RECORDS) {
            Kind::Records
        } else if has_all(ASSIGNMENTS) {
            Kind::Assignments
        } else {
            return None;
        };
        Some(Self {
            sheet,
            header,
            kind,
        })
    }

    /// It is empty if there is no such column.
    fn cell(&self, row: Row<'a>, name: &str) -> &'a str {
        let column = self.header.filled().find(|(_, text)| *text == name);
        column.map_or("", |(position, _)| row.as_written(position))
    }

    /// The run of each row. Dates are numbered from 0, as in the records of `replay`. Each shift of a week
    /// is a run of its own, such as `0/lunch`.
    fn runs(&self) -> Vec<String> {
        let mut dates = Names::default();
        let mut runs = Vec::new();
        for row in self.sheet.body() {
            runs.push(match self.kind {
                Kind::Records => match self.cell(row, "shift") {
                    "" => self.cell(row, "run").to_owned(),
                    shift => format!("{}/{shift}", self.cell(row, "run")),
                },
                Kind::Assignments => dates.intern(self.cell(row, "date")).to_string(),
            });
        }
        runs
    }

    /// The first run, if there are others.
    pub(crate) fn first_of_several_runs(&self) -> Option<String> {
        let mut runs = self.runs().into_iter();
        let first = runs.next()?;
        runs.any(|run| run != first).then_some(first)
    }

    pub(crate) fn as_export(&self, is_known: IsKnown<'_>) -> Sheet {
        let mut grid = Grid::default();
        push_row(&mut grid, self.header.line, AS_EXPORT);
        for (row, run) in self.sheet.body().zip(self.runs()) {
            let cell = |name| self.cell(row, name);
            // A party that sat is listed from when it sat down, since that is when it had its tables.
            let mut times = ["seated", "start", "booked_for", "arrived", "time"]
                .into_iter()
                .map(cell);
            let time = times.find(|time| !time.is_empty()).unwrap_or_default();
            let status = match cell("outcome") {
                "list-full" | "no-table" | "closed" => "gave-up",
                other => other,
            };
            let stay = stay(cell("seated"), cell("left"))
                .map(|stay| stay.to_string())
                .unwrap_or_default();
            let cells = [
                &run,
                cell("source"),
                cell("size"),
                time,
                status,
                &stay,
                cell("tables"),
            ];
            push_row(&mut grid, row.line, cells);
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
