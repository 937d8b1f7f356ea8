//! Records as CSV, with a row for each party.

use super::Record;
use crate::show::csv;

pub(crate) const COLUMNS: [&str; 18] = [
    "run",
    "party",
    "source",
    "size",
    "section",
    "kind",
    "booked_for",
    "arrived",
    "outcome",
    "wait",
    "seated",
    "left",
    "tables",
    "shift",
    "spend",
    "seated_section",
    "kitchen_delay",
    "server",
];

pub(crate) fn cells(record: &Record) -> [String; COLUMNS.len()] {
    [
        record.run.to_string(),
        record.party.to_string(),
        record.source.name().to_owned(),
        record.size.to_string(),
        csv::cell(record.section.as_ref()),
        csv::cell(record.kind.as_ref()),
        csv::minutes(record.booked_for),
        csv::minutes(record.arrived),
        record.outcome.name().to_owned(),
        csv::minutes(record.wait),
        csv::minutes(record.seated),
        csv::minutes(record.left),
        record.tables.join("+"),
        csv::cell(record.shift.as_ref()),
        csv::cell(record.spend),
        csv::cell(record.seated_section.as_ref()),
        csv::minutes(record.kitchen_delay),
        csv::cell(record.server),
    ]
}
