//! Whether the files' times are on the restaurant's clock, or can be put onto it.

use jiff::civil::date;
use jiff::tz::TimeZone;

use super::columns::Columns;
use super::rows::Entry;
use crate::error::{Remedy, Result, Setting, quote};
use crate::read::values::{Stamp, Zone};
use crate::time::Millis;

/// Whether a header or a time names a zone. If one does, the times that name none are on the restaurant's clock.
pub(super) fn are_named(sheets: &[Columns<'_>]) -> bool {
    sheets.iter().any(|columns| {
        columns.timed().any(|(_, column)| {
            let mut stamps = column.sample.stamps();
            column.header.is_utc || stamps.any(|stamp| stamp.zone != Zone::Unsaid)
        })
    })
}

/// `zone` is the restaurant's, if the user gave it.
pub(super) fn refuse_other_clocks(
    sheets: &[Columns<'_>],
    entries: &[Entry<'_>],
    zone: Option<&TimeZone>,
) -> Result<()> {
    match zone {
        Some(zone) => sheets
            .iter()
            .try_for_each(|columns| refuse_other_names(columns, zone)),
        None => require_one_local_offset(entries),
    }
}

/// One restaurant's offsets from UTC differ by no more than its summer time.
fn require_one_local_offset(entries: &[Entry<'_>]) -> Result<()> {
    let mut first = None;
    for entry in entries {
        let Some(offset) = entry.start.offset else {
            continue;
        };
        let problem = if offset == Millis::ZERO {
            "the time is in UTC, which may not be the restaurant's clock"
        } else if (offset - *first.get_or_insert(offset)).0.abs() > Millis::HOUR.0 {
            "the time is in another zone than the first"
        } else {
            continue;
        };
        let remedy =
            Remedy::new("give the restaurant's zone, as", Setting::TimeZone).value("Europe/Paris");
        return Err(entry.fault(problem).remedy(remedy).into());
    }
    Ok(())
}

/// A name such as CST stands for several zones, and some programs write EST all year, so no time is moved by its name.
fn refuse_other_names(columns: &Columns<'_>, zone: &TimeZone) -> Result<()> {
    let is_named = |stamp: Stamp| stamp.zone == Zone::Named;
    let own_names = names_of(zone);
    for (field, column) in columns.timed() {
        if !column.sample.stamps().any(is_named) {
            continue;
        }
        for row in columns.sheet.body() {
            let cell = columns.cell(row, field);
            let mut words = cell.split(|c: char| !c.is_alphabetic() && !"/_".contains(c));
            let is_own = |word: &str| own_names.iter().any(|own| own.eq_ignore_ascii_case(word));
            if Stamp::parse(cell).is_some_and(is_named) && !words.any(is_own) {
                let problem = format!(
                    "{} is not in the zone {}, and a zone's name does not say for sure how far off it is; \
                     export the times on the restaurant's clock or in UTC",
                    quote(cell),
                    zone.iana_name().unwrap_or_default()
                );
                let remedy = Remedy::new("or name the zone that they are in", Setting::TimeZone);
                let fault = columns.sheet.fault_at(row.line, problem);
                return Err(fault.remedy(remedy).into());
            }
        }
    }
    Ok(())
}

/// Such as America/New_York, EST, EDT and ET.
fn names_of(zone: &TimeZone) -> Vec<String> {
    let mut names = Vec::from_iter(zone.iana_name().map(String::from));
    for season in [date(2026, 1, 1), date(2026, 7, 1)] {
        if let Ok(instant) = zone.to_timestamp(season.into()) {
            let name = zone.to_offset_info(instant).abbreviation().to_owned();
            names.push(name.replace("ST", "T"));
            names.push(name);
        }
    }
    names
}
