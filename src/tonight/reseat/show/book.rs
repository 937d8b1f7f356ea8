//! The new book, as a file that the other commands read.

use crate::error::Diagnostic;
use crate::guests::SourceKind;
use crate::numerals::counted;
use crate::read::Stage;
use crate::show::csv;
use crate::show::csv::CsvTable;
use crate::show::words::{faulty_rows, listed};
use crate::tonight::placing::Placed;
use crate::tonight::reseat::Reseat;

const COLUMNS: [&str; 13] = [
    "business date",
    "time",
    "size",
    "tables",
    "stay (minutes)",
    "source",
    "wished section",
    "wished kind",
    "name",
    "note",
    "original line",
    "status",
    "shut tables",
];
/// These are written even if they are empty.
const ALWAYS: [&str; 3] = ["time", "size", "tables"];

type Row = [String; COLUMNS.len()];

impl Reseat {
    /// The parties that have tables, by time, as CSV.
    pub fn book_csv(&self) -> String {
        let mut seated = self.by_time();
        seated.retain(|placed| placed.reservation.has_tables());
        let rows: Vec<Row> = seated
            .into_iter()
            .map(|placed| self.cells(placed))
            .collect();
        let is_used = |&column: &usize| {
            ALWAYS.contains(&COLUMNS[column]) || rows.iter().any(|row| !row[column].is_empty())
        };
        let used: Vec<usize> = (0..COLUMNS.len()).filter(is_used).collect();
        let header = used.iter().map(|&column| COLUMNS[column]);
        let cells = |row: &Row| used.iter().map(|&column| row[column].clone()).collect();
        CsvTable::new(header, rows.iter().map(cells)).text()
    }

    /// Says what [that file](Self::book_csv) leaves out, if anything.
    pub fn book_warning(&self) -> Option<Diagnostic> {
        let booked = self.unseated().filter(|placed| !placed.is_added()).count();
        let faulty = self.book.account.faulty_rows();
        let mut missing = Vec::new();
        if booked > 0 {
            missing.push(format!("{} with no table", counted(booked, "booking")));
        }
        if faulty > 0 {
            missing.push(faulty_rows(faulty));
        }
        (!missing.is_empty())
            .then(|| Diagnostic::new(format!("the new book leaves out {}", listed(&missing))))
    }

    fn cells(&self, placed: &Placed) -> Row {
        let service = &self.book.service;
        let floor = &service.floor;
        let request = &placed.request;
        let remark = self.remark_on(placed).cloned().unwrap_or_default();
        let source = SourceKind::of(request.is_booked());
        // A later re-seating must know who is still at a table.
        let status = match self.stages.get(&request.place()) {
            Some(Stage::Seated) => "seated",
            Some(Stage::Paid) => "paid",
            Some(Stage::Arrived) => "arrived",
            Some(Stage::Waiting) => "waiting",
            Some(Stage::Finished) => "finished",
            // Beside other rows' statuses, an empty one would leave it open whether the party is here.
            _ if !self.stages.is_empty() && request.is_booked() => "booked",
            _ => "",
        };
        let wish = request.party.wish;
        [
            csv::cell(self.book.services[0].0),
            service.hours.exact_clock(request.time),
            request.party.size.to_string(),
            floor.label(placed.reservation.setup),
            csv::cell(request.given.planned_stay),
            source.name().to_owned(),
            floor.sections.word(wish.section).to_owned(),
            floor.kinds.word(wish.kind).to_owned(),
            remark.name,
            remark.note,
            csv::cell((!placed.is_added()).then_some(request.line)),
            status.to_owned(),
            floor.names(&self.shut_tables).join("+"),
        ]
    }
}
