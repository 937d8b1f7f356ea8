//! What the user says about an export, and the columns that follow from that and its header.

use jiff::civil::{Date, Weekday};

use super::stamp::DateOrder;
use super::words::{FIELDS, Field, OPENED, among, plain};
use crate::error::{Error, Result, expected, quote, unknown};
use crate::history::Status;
use crate::read::grid::Row;
use crate::scenario::split_setting;

/// The fields before this position can be named with `--column`.
const NAMED_FIELDS: usize = 11;

/// How to read an export, where its own words do not say.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reading {
    /// Such as `size=Heads`. The fields are date, time, size, status, tables, stay, seated, left, spend, source and
    /// site. An empty header leaves a field unread.
    pub columns: Vec<String>,
    /// Such as `Pencilled=live`. The meanings are live, cancelled and no-show.
    pub statuses: Vec<String>,
    /// `dmy` or `mdy`.
    pub date_order: Option<String>,
    /// One site of several, by any telling part of its name.
    pub site: Option<String>,
    /// One service of several, such as `2026-03-13`.
    pub date: Option<String>,
}

/// A [`Reading`], checked.
pub(in crate::read) struct Hints {
    columns: Vec<(Field, String)>,
    pub(super) statuses: Vec<(String, Status)>,
    pub(super) date_order: Option<DateOrder>,
    pub(super) site: Option<String>,
    pub(super) date: Option<Date>,
}

fn choose<T: Copy>(flag: &str, what: &str, word: &str, options: &[(&str, T)]) -> Result<T> {
    let found = options.iter().find(|(name, _)| plain(name) == plain(word)).map(|(_, option)| *option);
    found.ok_or_else(|| Error::in_file(flag, unknown(what, word, options.iter().map(|(name, _)| name))))
}

impl Reading {
    pub(in crate::read) fn hints(&self) -> Result<Hints> {
        let fields = FIELDS.map(|(field, name, _)| (name, field));
        let column = |setting: &String| {
            let (field, header) = split_setting(setting, "--column size=Heads")?;
            Ok((choose("--column", "field", field, &fields[..NAMED_FIELDS])?, header.to_owned()))
        };
        let meanings = [("live", Status::Live), ("cancelled", Status::Cancelled), ("no-show", Status::NoShow)];
        let status = |setting: &String| {
            let (word, meaning) = split_setting(setting, "--status Pencilled=live")?;
            Ok((word.to_lowercase(), choose("--status", "meaning", meaning, &meanings)?))
        };
        let orders = [("dmy", DateOrder::DayFirst), ("mdy", DateOrder::MonthFirst)];
        let date = |text: &String| {
            text.trim().parse().map_err(|_| Error::in_file("--date", expected("a date such as 2026-03-13", text)))
        };
        Ok(Hints {
            columns: self.columns.iter().map(column).collect::<Result<_>>()?,
            statuses: self.statuses.iter().map(status).collect::<Result<_>>()?,
            date_order: self
                .date_order
                .as_ref()
                .map(|word| choose("--date-order", "order", word, &orders))
                .transpose()?,
            site: self.site.clone(),
            date: self.date.as_ref().map(date).transpose()?,
        })
    }
}

/// Reads days such as `fri` or `Saturday`.
pub(crate) fn read_days(days: &[String]) -> Result<Vec<Weekday>> {
    const NAMES: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
    let read = |day: &str| {
        let found = NAMES
            .iter()
            .zip(Weekday::Monday.cycle_forward())
            .find(|(name, _)| plain(day).len() >= 2 && name.starts_with(&plain(day)));
        found.map(|(_, weekday)| weekday).ok_or_else(|| Error::in_file("--days", expected("days such as fri,sat", day)))
    };
    days.iter().flat_map(|days| days.split(',')).map(read).collect()
}

/// A header without its unit, as in `Duration (min)` or `Umsatz EUR`.
fn bare(header: &str) -> String {
    let name = header.split(['(', '[']).next().unwrap_or(header).trim();
    let unit =
        name.rsplit_once([' ', '_']).filter(|(_, unit)| among("eur usd gbp chf min mins minutes hours", &plain(unit)));
    plain(unit.map_or(name, |(name, _)| name))
}

fn fields_of(header: &str) -> impl Iterator<Item = Field> {
    let header = bare(header);
    FIELDS.iter().filter(move |(.., tiers)| tiers.iter().any(|words| among(words, &header))).map(|(field, ..)| *field)
}

fn same_header(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase() || (!plain(a).is_empty() && plain(a) == plain(b))
}

/// Where each field is in a row.
pub(super) struct Columns {
    positions: [Option<usize>; FIELDS.len()],
    pub(super) is_till: bool,
    pub(super) stay_in_hours: bool,
}

impl Columns {
    pub(super) fn has(&self, field: Field) -> bool {
        self.positions[field as usize].is_some()
    }

    pub(super) fn cell<'a>(&self, row: Row<'a>, field: Field) -> &'a str {
        row.cell(self.positions[field as usize])
    }
}

impl Hints {
    pub(in crate::read) fn header_score(&self, row: Row<'_>) -> usize {
        let is_known = |cell: &&str| {
            fields_of(cell).next().is_some() || self.columns.iter().any(|(_, header)| same_header(header, cell))
        };
        row.cells().filter(|cell| !cell.is_empty()).filter(is_known).count()
    }

    /// Whether a table says more than a guest file can.
    pub(in crate::read) fn needs_export_reader(&self, header: Row<'_>) -> bool {
        let is_guest_column = |cell: &str| crate::read::GUEST_COLUMNS.contains(&plain(cell).as_str());
        !self.columns.is_empty()
            || header.cells().any(|cell| !is_guest_column(cell) && fields_of(cell).next().is_some())
    }

    pub(super) fn columns(&self, header: Row<'_>) -> Result<Columns, String> {
        let headers: Vec<&str> = header.cells().collect();
        let is_named = |position: &usize| self.columns.iter().any(|(_, name)| same_header(name, headers[*position]));
        let mut positions = [None; FIELDS.len()];
        for (field, name, tiers) in FIELDS {
            let matching = |test: &dyn Fn(&str) -> bool| {
                (0..headers.len()).filter(|&position| test(headers[position])).collect::<Vec<_>>()
            };
            let found = match self.columns.iter().rfind(|(named, _)| *named == field) {
                Some((_, wanted)) if wanted.is_empty() => Vec::new(),
                Some((_, wanted)) => Some(matching(&|header| same_header(header, wanted)))
                    .filter(|found| !found.is_empty())
                    .ok_or_else(|| format!("--column {name}: {}", unknown("header", wanted, &headers)))?,
                None => {
                    let in_tier = |words: &&str| {
                        matching(&|header| among(words, &bare(header)))
                            .into_iter()
                            .filter(|found| !is_named(found))
                            .collect()
                    };
                    tiers.iter().map(in_tier).find(|found: &Vec<usize>| !found.is_empty()).unwrap_or_default()
                }
            };
            if let [first, second, ..] = found[..] {
                let (first, second) = (quote(headers[first]), quote(headers[second]));
                return Err(format!(
                    "both {first} and {second} could be the {name}; choose with --column {name}=HEADER"
                ));
            }
            positions[field as usize] = found.first().copied();
        }
        let name_of = |field: Field| header.cell(positions[field as usize]);
        let stay_unit = name_of(Field::Stay)
            .split(|c: char| !c.is_alphabetic())
            .any(|word| among("h hours hrs std stunden heures horas", &plain(word)));
        let columns =
            Columns { positions, is_till: among(OPENED, &bare(name_of(Field::Seated))), stay_in_hours: stay_unit };
        let (has_time, has_span) = (
            [Field::Date, Field::Time, Field::Seated].map(|field| columns.has(field)),
            columns.has(Field::Left) || columns.has(Field::Stay),
        );
        match (columns.has(Field::Size), has_time.contains(&true)) {
            (true, true) => Ok(columns),
            (true, false) => Err("no column gives the time; name it with --column time=HEADER".to_owned()),
            (false, _) => Err(format!(
                "the file has {}no guest count, so it cannot say who sat or for how long; export bookings or orders with the number of guests, \
                 or name that column with --column size=HEADER",
                if has_time.contains(&true) && !has_span { "one timestamp a row and " } else { "" }
            )),
        }
    }
}
