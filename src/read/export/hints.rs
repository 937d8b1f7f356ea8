//! What the user says about an export.

use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::meanings::Meaning;
use crate::error::{Error, Result, Setting, expected, unknown};
use crate::guests::SourceKind;
use crate::read::container::with_plain_figures;
use crate::read::model::Field;
use crate::read::typed::read_date;
use crate::read::values::{DateOrder, plain};

/// How to read an export, where its own words do not say.
#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
#[cfg_attr(feature = "front", derive(clap::Args))]
#[cfg_attr(feature = "front", command(next_help_heading = "Reading an export"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
#[non_exhaustive]
pub struct Reading {
    /// Name a column, as size=Heads or size=Adults+Children; an empty header leaves the field unread
    ///
    /// The fields are date, time, size, status, tables, stay, seated, left, spend, source, site, id, section, cancelled,
    /// no_show, walk_in, name, note, check, voided, order_type, queue_end, server, created, quoted, wished_section,
    /// wished_kind and shut_tables.
    #[cfg_attr(feature = "front", arg(long = "column", value_name = "FIELD=HEADER"))]
    pub columns: Vec<String>,
    /// Say what a status means: live, cancelled, no-show, gave-up, waiting, seated, paid or finished
    #[cfg_attr(feature = "front", arg(long = "status", value_name = "WORD=MEANING"))]
    pub statuses: Vec<String>,
    /// Whether dates are day first or month first: dmy or mdy
    #[cfg_attr(feature = "front", arg(long, value_name = "ORDER"))]
    pub date_order: Option<String>,
    /// Read one site of several, by any telling part of its name
    #[cfg_attr(feature = "front", arg(long, value_name = "NAME"))]
    pub site: Option<String>,
    /// Read one service of several
    #[cfg_attr(feature = "front", arg(long, value_name = "YYYY-MM-DD"))]
    pub date: Option<String>,
    /// Keep the rows that have this value; repeat it for any of several
    #[cfg_attr(feature = "front", arg(long = "where", value_name = "HEADER=VALUE"))]
    pub filters: Vec<String>,
    /// Read this sheet of a workbook; by default, all visible sheets with the same header
    #[cfg_attr(feature = "front", arg(long = "sheet", value_name = "NAME"))]
    pub sheets: Vec<String>,
    /// How parties came, where the file does not say: booked or walk-in
    #[cfg_attr(feature = "front", arg(long, value_name = "SOURCE"))]
    pub source: Option<String>,
    /// The restaurant's zone, such as Europe/Paris, for times in UTC
    #[cfg_attr(feature = "front", arg(long, value_name = "ZONE"))]
    pub time_zone: Option<String>,
    /// The decimal mark of amounts such as 20.500: "," or "."
    #[cfg_attr(feature = "front", arg(long, value_name = "MARK"))]
    pub decimal: Option<String>,
    /// It changes nothing: a party that names a table which the floor lacks always gets another.
    #[cfg_attr(feature = "front", arg(skip))]
    #[serde(skip)]
    pub reassigns_unknown_tables: bool,
}

/// Stands for the status of a party that has none, and no time of seating either.
pub(super) const UNSEATED: &str = "unseated";

/// A field, and the header that the user gave for it.
pub(super) struct Naming {
    pub(super) field: Field,
    pub(super) header: String,
}

/// A header, and one value of it whose rows are kept.
pub(super) struct Wanted {
    pub(super) header: String,
    pub(super) value: String,
}

/// A [`Reading`], checked.
pub(crate) struct Hints {
    /// Whether the files are read for the tables that are in use, and not for a history.
    pub(super) is_of_a_room: bool,
    /// Whether the orders that are no party are read too, for their sales.
    pub(super) keeps_all_orders: bool,
    /// Later rows are dropped before any is judged by the others.
    pub(super) until: Option<Date>,
    pub(super) columns: Vec<Naming>,
    /// Each word in lower case, with its meaning.
    pub(super) statuses: Vec<(String, Meaning)>,
    pub(super) date_order: Option<DateOrder>,
    pub(super) site: Option<String>,
    pub(super) date: Option<Date>,
    pub(super) filters: Vec<Wanted>,
    pub(in crate::read) sheets: Vec<String>,
    pub(super) source: Option<SourceKind>,
    pub(super) time_zone: Option<TimeZone>,
    pub(super) decimal: Option<char>,
}

impl Hints {
    pub(in crate::read) fn new(reading: &Reading) -> Result<Self> {
        let mut columns = Vec::new();
        for text in &reading.columns {
            let (field, header) = split(Setting::Column, text, "size=Heads")?;
            let fields = Field::ALL.iter().map(|field| (field.name(), *field));
            columns.push(Naming {
                field: one_of(Setting::Column, "field", field, fields)?,
                header: header.to_owned(),
            });
        }
        let mut statuses = Vec::new();
        for text in &reading.statuses {
            let (word, meaning) = split(Setting::Status, text, "Pencilled=live")?;
            statuses.push((
                word.to_lowercase(),
                one_of(Setting::Status, "meaning", meaning, Meaning::NAMED)?,
            ));
        }
        let mut filters = Vec::new();
        for text in &reading.filters {
            let (header, value) = split(Setting::Where, text, "\"Revenue Center=Dining Room\"")?;
            filters.push(Wanted {
                header: header.to_owned(),
                value: with_plain_figures(value).into_owned(),
            });
        }
        Ok(Self {
            is_of_a_room: false,
            keeps_all_orders: false,
            until: None,
            columns,
            statuses,
            filters,
            date_order: reading.date_order.as_deref().map(date_order).transpose()?,
            site: reading.site.clone(),
            date: read_date(Setting::Date, reading.date.as_deref())?,
            sheets: reading.sheets.clone(),
            source: reading.source.as_deref().map(source).transpose()?,
            time_zone: reading.time_zone.as_deref().map(time_zone).transpose()?,
            decimal: reading.decimal.as_deref().map(decimal).transpose()?,
        })
    }

    pub(in crate::read) fn of_a_room(reading: &Reading) -> Result<Self> {
        Ok(Self {
            is_of_a_room: true,
            ..Self::new(reading)?
        })
    }

    /// What became of the parties that have no status and no time of seating, if the user said.
    pub(super) fn unseated(&self) -> Option<Meaning> {
        let (_, meaning) = self.statuses.iter().rfind(|(word, _)| word == UNSEATED)?;
        Some(*meaning)
    }

    /// Whether any of them can only be followed by reading a table as an export.
    pub(in crate::read) fn need_export(&self) -> bool {
        !self.columns.is_empty()
            || !self.filters.is_empty()
            || self.source.is_some()
            || self.time_zone.is_some()
    }
}

fn split<'a>(setting: Setting, text: &'a str, example: &str) -> Result<(&'a str, &'a str)> {
    match text.split_once('=') {
        Some((name, value)) if !name.trim().is_empty() => Ok((name.trim(), value.trim())),
        _ => Err(Error::expected(
            setting,
            &format!("a setting such as {example}"),
            text,
        )),
    }
}

fn one_of<T>(
    setting: Setting,
    what: &str,
    word: &str,
    options: impl IntoIterator<Item = (&'static str, T)> + Clone,
) -> Result<T> {
    match options
        .clone()
        .into_iter()
        .find(|(name, _)| plain(name) == plain(word))
    {
        Some((_, option)) => Ok(option),
        None => Err(Error::in_setting(
            setting,
            unknown(what, word, options.into_iter().map(|(name, _)| name)),
        )),
    }
}

fn date_order(word: &str) -> Result<DateOrder> {
    one_of(
        Setting::DateOrder,
        "order",
        word,
        [("dmy", DateOrder::DayFirst), ("mdy", DateOrder::MonthFirst)],
    )
}

fn source(word: &str) -> Result<SourceKind> {
    one_of(
        Setting::Source,
        "source",
        word,
        [SourceKind::Booked, SourceKind::WalkIn].map(|kind| (kind.name(), kind)),
    )
}

fn time_zone(name: &str) -> Result<TimeZone> {
    let complaint = || expected("a zone such as Europe/Paris or America/New_York", name);
    TimeZone::get(name.trim()).map_err(|_| Error::in_setting(Setting::TimeZone, complaint()))
}

fn decimal(mark: &str) -> Result<char> {
    match mark.trim() {
        "," => Ok(','),
        "." => Ok('.'),
        _ => Err(Error::expected(Setting::Decimal, r#""," or ".""#, mark)),
    }
}
