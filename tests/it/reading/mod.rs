//! The three rules of reading, on invented files of other shapes and languages than those of `tests/files`.

mod columns;
mod layouts;
mod parties;

use maitre::Report;
use maitre::{Input, Inspection, Reading};
use rust_xlsxwriter::Workbook;
use serde_json::Value;

use crate::cases::are_parties;
use crate::support::{Texts, json};

/// The reading that some flags ask for.
pub(crate) fn reading(flags: &str) -> Reading {
    let mut reading = Reading::default();
    for pair in shlex::split(flags).unwrap().chunks(2) {
        let value = pair[1].clone();
        match pair[0].as_str() {
            "--column" => reading.columns.push(value),
            "--status" => reading.statuses.push(value),
            "--where" => reading.filters.push(value),
            "--sheet" => reading.sheets.push(value),
            "--site" => reading.site = Some(value),
            "--source" => reading.source = Some(value),
            "--time-zone" => reading.time_zone = Some(value),
            "--decimal" => reading.decimal = Some(value),
            "--date-order" => reading.date_order = Some(value),
            other => panic!("no such flag: {other}"),
        }
    }
    reading
}

pub(crate) fn files<B: AsRef<[u8]>>(contents: &[B]) -> Vec<Input> {
    contents
        .iter()
        .zip(1..)
        .map(|(content, number)| Input::read(&format!("file{number}"), content.as_ref()).unwrap())
        .collect()
}

pub(crate) fn inspect<B: AsRef<[u8]>>(contents: &[B], flags: &str) -> maitre::Result<Inspection> {
    maitre::inspect(&files(contents), &reading(flags), None)
}

#[track_caller]
pub(crate) fn assert_reads<B: AsRef<[u8]>>(contents: &[B], flags: &str, right: Value) -> String {
    let inspection = inspect(contents, flags).unwrap_or_else(|error| panic!("{error}"));
    assert!(
        are_parties(&json(&inspection)["parties"], right.as_array().unwrap()),
        "{}{:?}",
        inspection.csv(),
        inspection.warnings().texts()
    );
    assert_eq!(
        inspection.rows(),
        inspection.parties().len() + inspection.set_aside().len()
    );
    inspection.warnings().texts().join("\n")
}

pub(crate) fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for (name, text) in sheets {
        let sheet = workbook.add_worksheet().set_name(*name).unwrap();
        for (line, row) in text.lines().zip(0..) {
            sheet.write_row(row, 0, line.split(',')).unwrap();
        }
    }
    workbook.save_to_buffer().unwrap()
}
