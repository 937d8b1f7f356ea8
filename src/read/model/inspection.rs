//! How some exports were read, as values that a front end can show and a user can correct.

use serde::Serialize;

use super::account::Account;
use super::field::Field;
use crate::guests::SourceKind;

/// What became of a party.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// It sat, or is expected to.
    Live,
    /// It was called off, or never held a table.
    Cancelled,
    /// It booked and did not come.
    NoShow,
    /// It came, waited and left without a table.
    GaveUp,
}

impl Status {
    pub(crate) const ALL: [Self; 4] = [Self::Live, Self::Cancelled, Self::NoShow, Self::GaveUp];

    /// Such as `no-show`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Live => "live",
            Self::Cancelled => "cancelled",
            Self::NoShow => "no-show",
            Self::GaveUp => "gave-up",
        }
    }
}

/// A column of the files, and what it was read as.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ColumnReading {
    /// As the file has it. A blank one is `column 3`, and a repeated one `Table (2)`.
    pub header: String,
    /// `None` if it was not read.
    pub field: Option<Field>,
}

/// The parties of one date, site or section.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Group {
    /// The date as `2026-03-13`, or the site or section as the file has it.
    pub name: String,
    /// Of any status.
    pub parties: usize,
    /// The guests of the live ones.
    pub covers: u64,
    /// In minutes, over the live parties whose stay is known.
    pub stay_median: Option<f64>,
}

/// The reading in short.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Overview {
    /// Every column, in the order of the files. A header that several files have is listed once.
    pub columns: Vec<ColumnReading>,
    /// The services, from the earliest.
    pub dates: Vec<Group>,
    /// From the busiest.
    pub sites: Vec<Group>,
    /// From the busiest.
    pub sections: Vec<Group>,
}

/// One party, which may have several rows. What the files do not say is `None`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct InspectedParty {
    /// The file of its first row.
    pub file: String,
    /// The line of its first row.
    pub line: usize,
    /// Of its service, as `2026-03-13`.
    pub date: Option<String>,
    /// As `19:30`.
    pub time: Option<String>,
    /// The number of guests.
    pub size: u16,
    /// What became of it.
    pub status: Status,
    /// Whether it booked or walked in.
    pub source: Option<SourceKind>,
    /// Its room or revenue centre.
    pub section: Option<String>,
    /// Its tables as the file names them.
    pub tables: Vec<String>,
    /// In minutes.
    pub stay: Option<f64>,
    /// The whole bill.
    pub spend: Option<f64>,
    /// Its restaurant, of several.
    pub site: Option<String>,
    /// The sheet of its first row, in a workbook that has several.
    pub sheet: Option<String>,
    /// Only if [`Field::Name`] was asked for.
    pub name: Option<String>,
    /// Only if [`Field::Note`] was asked for.
    pub note: Option<String>,
}

/// A row that is no party of its own, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SetAsideRow {
    /// The name of its file.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// In words.
    pub reason: String,
    /// In a workbook that has several.
    pub sheet: Option<String>,
}

/// The result of [`inspect`](crate::inspect). Every row is the first of a party, or is set aside.
#[derive(Clone, Debug)]
pub struct Inspection {
    pub(crate) account: Account,
    pub(crate) overview: Overview,
    pub(crate) parties: Vec<InspectedParty>,
}

impl Inspection {
    /// The rows below the headers.
    pub fn rows(&self) -> usize {
        self.account.rows
    }

    /// The columns, dates, sites and sections.
    pub fn overview(&self) -> &Overview {
        &self.overview
    }

    /// In the order of their first rows.
    pub fn parties(&self) -> &[InspectedParty] {
        &self.parties
    }

    /// In the order of the files.
    pub fn set_aside(&self) -> Vec<SetAsideRow> {
        let mut rows = Vec::with_capacity(self.account.set_aside.len());
        for row in &self.account.set_aside {
            let origin = self.account.origins[row.place.origin].clone();
            let reason = self.account.explain(&row.reason);
            rows.push(SetAsideRow {
                file: origin.file,
                line: row.place.line,
                reason,
                sheet: origin.sheet,
            });
        }
        rows
    }
}
