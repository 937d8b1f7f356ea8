//! The marks that are put into text as it is saved. Every reader of the format takes the text as before.

use csv::{ReaderBuilder, StringRecord, WriterBuilder};

use crate::show::in_memory;

const SCENARIO_SEAL: &str = "maitre replaces this file only while it is unchanged: checksum";
pub(super) const CHECKSUM_COLUMN: &str = "maitre checksum";
/// Twice as many as a time ever needs, and more than anyone types.
const PADDED_DECIMALS: usize = 12;

/// FNV-1a, which must stay the same in every release.
fn checksum(text: &str) -> String {
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for byte in text.bytes() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    }
    format!("{hash:016x}")
}

pub(super) fn is_scenario_seal(line: &str) -> bool {
    line.trim_start_matches(['#', ' '])
        .starts_with(SCENARIO_SEAL)
}

/// With a checksum as its last line, in place of any that it has from the file that it was made from.
pub(super) fn sealed_scenario(text: &str) -> String {
    let own: Vec<&str> = text
        .lines()
        .filter(|line| !is_scenario_seal(line))
        .collect();
    let own = own.join("\n");
    let body = own.trim_end();
    format!("{body}\n\n# {SCENARIO_SEAL} {}\n", checksum(body))
}

/// With an empty last column that has a checksum in its header, in place of any that it has. A reader would have to
/// wonder what a filled cell means.
pub(super) fn sealed_book(text: &str) -> String {
    let text = text.replace("\r\n", "\n");
    let reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut rows: Vec<StringRecord> = reader.into_records().flatten().collect();
    let mut header = rows.first().into_iter().flatten();
    if let Some(column) = header.position(|name| name.starts_with(CHECKSUM_COLUMN)) {
        for row in &mut rows {
            row.truncate(column);
        }
    }
    let name = format!("{CHECKSUM_COLUMN} {}", checksum(&as_csv(&rows)));
    let mut cells = [name.as_str()].into_iter();
    for row in &mut rows {
        row.push_field(cells.next().unwrap_or_default());
    }
    as_csv(&rows)
}

fn as_csv(rows: &[StringRecord]) -> String {
    in_memory(|out| {
        let mut writer = WriterBuilder::new().flexible(true).from_writer(out);
        for row in rows {
            writer.write_record(row)?;
        }
        writer.flush()
    })
}

/// People write guest files and request lists too, with the same header or none, so the mark is in how a time is spelled.
pub(super) fn with_padded_time(text: &str, header_lines: usize) -> String {
    let header = text.split_inclusive('\n').take(header_lines);
    let (header, rows) = text.split_at(header.map(str::len).sum());
    let Some(end) = rows.find([',', ' ']) else {
        return text.to_owned();
    };
    let (time, rest) = rows.split_at(end);
    if time.parse::<f64>().is_err() {
        return text.to_owned();
    }
    let (whole, decimals) = time.split_once('.').unwrap_or((time, ""));
    format!("{header}{whole}.{decimals:0<PADDED_DECIMALS$}{rest}")
}

pub(super) fn has_padded_time(row: &str) -> bool {
    let time = row.split([',', ' ']).next().unwrap_or_default();
    let decimals = time.split_once('.').map_or("", |(_, decimals)| decimals);
    let padding = "0".repeat(PADDED_DECIMALS / 2);
    time.parse::<f64>().is_ok() && decimals.len() == PADDED_DECIMALS && decimals.ends_with(&padding)
}
