//! The second step: which column is which field. Every column is read, or is judged to be safe to leave unread.

mod choose;
mod dating;
mod extras;
mod header;
mod patterns;
mod refusals;
mod repeats;
mod resemblance;
mod sample;
mod suits;
mod unread;
mod vocabulary;

pub(super) use choose::choose_columns;
pub(super) use dating::settle_dates;
pub(super) use extras::choose_extras;
pub(super) use header::Header;
pub(super) use unread::account_for_unread;
pub(super) use vocabulary::Concept;

use crate::error::{Diagnostic, Remedy, Result, Setting, quote, quote_all};
use crate::read::container::{MOST_COLUMNS, Row, Sheet};
use crate::read::model::Field;
use sample::CellSample;

/// A refusal lists this many headers.
const MOST_HEADERS: usize = 60;

#[derive(Debug)]
pub(super) struct Column<'a> {
    pub(super) header: Header,
    pub(super) sample: CellSample<'a>,
}

impl Column<'_> {
    /// The advice to read this column as `field`.
    pub(super) fn remedy(&self, action: impl Into<String>, field: Field) -> Remedy {
        Remedy::new(action, Setting::Column).value(self.naming(field))
    }

    /// Such as `size=Heads`.
    fn naming(&self, field: Field) -> String {
        format!("{}={}", field.name(), self.header.text)
    }

    /// Whether its header speaks of one of `fields`.
    pub(super) fn is_of(&self, fields: &[Field]) -> bool {
        fields
            .iter()
            .any(|field| self.header.rank_as(*field).is_some())
    }

    /// Whether its header or its values bear on which rows count, on which night, or at which table.
    pub(super) fn matters(&self) -> bool {
        let lesser = [Field::Id, Field::Check, Field::OrderType, Field::Quoted];
        let is_of_field = self.is_of(Field::ALL) && !self.is_of(&lesser);
        let has_dates = self.sample.has_dates() && self.sample.has_plain_stamps();
        is_of_field || has_dates || self.sample.has_kind(super::meanings::is_absence)
    }

    pub(super) fn quoted(&self) -> String {
        quote(&self.header.text)
    }
}

/// The columns of one sheet, and the fields that they are read as.
#[derive(Debug)]
pub(super) struct Columns<'a> {
    pub(super) sheet: &'a Sheet,
    /// By position.
    pub(super) all: Vec<Column<'a>>,
    /// The positions of each field. A size is the sum of its columns, and a flag is set if any of its columns is.
    read: Vec<Vec<usize>>,
    /// The fields that the user has named a column for, or has left unread.
    named: Vec<Field>,
    /// The fields of times whose own dates are not the visit's.
    dateless: Vec<Field>,
    /// Whether the sheet lists orders, and so only guests who were served.
    pub(super) is_till: bool,
    /// Whether it has a row for each dish.
    pub(super) has_items: bool,
}

impl<'a> Columns<'a> {
    /// Looks at every column, and reads none yet.
    pub(super) fn survey(sheet: &'a Sheet) -> Result<Self> {
        let Some(header) = sheet.header() else {
            let problem = "found no header row; the table needs one that names its columns, such as date,time,guests";
            return Err(sheet.fault(problem).into());
        };
        if !header.cell(MOST_COLUMNS).is_empty() {
            let problem = "the table has over 1,024 columns, which is the limit";
            return Err(sheet.fault_at(header.line, problem).into());
        }
        let mut all: Vec<Column<'a>> = Vec::new();
        for position in 0..header.filled().last().map_or(0, |(last, _)| last + 1) {
            all.push(Column {
                header: Header::new(&unique_name(header, position)),
                sample: CellSample::default(),
            });
        }
        let widths = sheet.widths();
        for row in sheet.body() {
            let is_decoration = row.looks_like_totals()
                || is_header_again(row, header)
                || row.texts().nth(1).is_none();
            if !is_decoration && widths.refuse_wide(row).is_ok() {
                for (position, column) in all.iter_mut().enumerate() {
                    column.sample.add(row, position);
                }
            }
        }
        Ok(Self {
            sheet,
            all,
            read: vec![Vec::new(); Field::ALL.len()],
            named: Vec::new(),
            dateless: Vec::new(),
            is_till: false,
            has_items: false,
        })
    }

    pub(super) fn positions(&self, field: Field) -> &[usize] {
        &self.read[field as usize]
    }

    fn set(&mut self, field: Field, positions: Vec<usize>) {
        self.read[field as usize] = positions;
    }

    pub(super) fn has(&self, field: Field) -> bool {
        !self.positions(field).is_empty()
    }

    /// That of the field's first column.
    pub(super) fn position(&self, field: Field) -> Option<usize> {
        self.positions(field).first().copied()
    }

    /// The field's first column.
    pub(super) fn get(&self, field: Field) -> Option<&Column<'a>> {
        self.position(field).map(|position| &self.all[position])
    }

    /// Empty if the field has no column.
    pub(super) fn cell<'r>(&self, row: Row<'r>, field: Field) -> &'r str {
        self.position(field)
            .map_or("", |position| row.cell(position))
    }

    pub(super) fn field_at(&self, position: usize) -> Option<Field> {
        Field::ALL
            .iter()
            .copied()
            .find(|&field| self.positions(field).contains(&position))
    }

    /// The columns that no field reads, each after its position.
    pub(super) fn unread(&self) -> impl Iterator<Item = (usize, &Column<'a>)> {
        self.all
            .iter()
            .enumerate()
            .filter(|(position, _)| self.field_at(*position).is_none())
    }

    /// The position of the header that a user means by `name`.
    pub(super) fn find(&self, name: &str) -> Option<usize> {
        let headers = || self.all.iter().map(|column| &column.header);
        let exact = headers().position(|header| header.text.to_lowercase() == name.to_lowercase());
        exact.or_else(|| headers().position(|header| header.is_like(name)))
    }

    /// The headers of the ids whose digits are lost.
    pub(super) fn spoiled_ids(&self) -> Vec<String> {
        let ids = self.all.iter().filter(|column| column.is_of(&[Field::Id]));
        ids.filter(|column| column.sample.has_spoiled_ids())
            .map(|column| column.header.text.clone())
            .collect()
    }

    pub(super) fn is_named(&self, field: Field) -> bool {
        self.named.contains(&field)
    }

    pub(super) fn is_dateless(&self, field: Field) -> bool {
        self.dateless.contains(&field)
    }

    /// Whether the header of the field has any of `concepts`.
    pub(super) fn speaks_of(&self, field: Field, concepts: &[Concept]) -> bool {
        self.get(field)
            .is_some_and(|column| column.header.has_any(concepts))
    }

    /// The columns that are read as dates and times of the visit.
    pub(super) fn timed(&self) -> impl Iterator<Item = (Field, &Column<'a>)> {
        const TIMED: [Field; 5] = [
            Field::Date,
            Field::Time,
            Field::Seated,
            Field::Left,
            Field::QueueEnd,
        ];
        TIMED
            .into_iter()
            .filter_map(|field| Some((field, self.get(field)?)))
    }

    /// Whether the ids tie together all the checks of a party, by their header or by the user's word.
    pub(super) fn has_order_ids(&self) -> bool {
        self.is_named(Field::Id) || self.speaks_of(Field::Id, &[Concept::Order])
    }

    /// Whether the user has asked for each row to be a party.
    pub(super) fn keeps_rows_apart(&self) -> bool {
        self.is_named(Field::Id) && !self.has(Field::Id)
    }

    /// Whether any row gives the field.
    pub(super) fn has_values(&self, field: Field) -> bool {
        self.get(field)
            .is_some_and(|column| !column.sample.is_empty())
    }

    /// Whether the field's column has times of day.
    fn has_clocks(&self, field: Field) -> bool {
        self.get(field)
            .is_some_and(|column| column.sample.has_clocks())
    }

    pub(super) fn headers(&self) -> impl Iterator<Item = &String> {
        self.all.iter().map(|column| &column.header.text)
    }

    /// Whether stays end when a till closed the order, which may be hours after the party left.
    pub(super) fn ends_at_closing(&self) -> bool {
        self.is_till && self.speaks_of(Field::Left, &[Concept::Closed])
    }

    /// The fields that can give a party's time, from the best.
    pub(super) fn start_fields(&self) -> Vec<Field> {
        let mut fields = vec![Field::Time, Field::Date, Field::Seated];
        fields.retain(|&field| self.has(field) && (field != Field::Date || self.has_clocks(field)));
        fields
    }

    fn lists_orders(&self) -> bool {
        let orders = [Concept::Order, Concept::Check, Concept::Bill];
        let has_order_ids = self.speaks_of(Field::Id, &orders)
            && self.speaks_of(Field::Id, &[Concept::Id, Concept::Number]);
        let has_order_times = self
            .start_fields()
            .iter()
            .any(|&field| self.speaks_of(field, &orders));
        self.speaks_of(Field::Seated, &[Concept::Opened, Concept::Created])
            || ((has_order_times || (has_order_ids && self.has(Field::Spend)))
                && !self.speak_of_reservations())
    }

    fn lists_items(&self) -> bool {
        let is_of_items =
            |header: &Header| header.has(Concept::Item) && !header.has(Concept::Count);
        self.is_till
            && self
                .all
                .iter()
                .any(|column| is_of_items(&column.header) && !column.sample.is_empty())
    }

    pub(super) fn speak_of_reservations(&self) -> bool {
        self.all
            .iter()
            .any(|column| column.header.speaks_of_reservations())
    }

    /// Whether the sheet is a log of the queue at the door.
    pub(super) fn is_queue(&self) -> bool {
        self.speaks_of(Field::Time, &[Concept::Queue, Concept::Wait]) || self.has(Field::QueueEnd)
    }

    /// A fault of the header row.
    pub(super) fn fault(&self, message: impl std::fmt::Display) -> Diagnostic {
        let line = self.sheet.header().map_or(1, |header| header.line);
        self.sheet.fault_at(line, message)
    }

    /// A reason not to read the sheet, with all of its headers for the user to choose from.
    pub(super) fn refusal(&self, problem: impl std::fmt::Display) -> Diagnostic {
        let headers = quote_all(self.headers(), MOST_HEADERS);
        self.fault(format!("{problem}. The headers are {headers}"))
    }
}

/// A header's cell, numbered if it is empty or an earlier one has its text.
fn unique_name(header: Row<'_>, position: usize) -> String {
    let text = header.cell(position);
    if text.is_empty() {
        return format!("column {}", position + 1);
    }
    let name = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let namesakes =
        (0..position).filter(|&earlier| header.cell(earlier).eq_ignore_ascii_case(text));
    match namesakes.count() {
        0 => name,
        count => format!("{name} ({})", count + 1),
    }
}

/// As where pages or files were pasted together.
pub(super) fn is_header_again(row: Row<'_>, header: Row<'_>) -> bool {
    row.texts().take(3).eq(header.texts().take(3))
}
