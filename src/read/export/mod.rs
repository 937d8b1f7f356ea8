//! The one reader for tables of bookings and orders. It keeps three rules: every column is accounted for, rows are
//! grouped into parties, and the reading can be shown.
//!
//! Its steps are the [container](super::container), the [`columns`], the [`rows`] and the [`parties`]. Times stay as
//! the calendar has them, and only the last step, [`service`], may use a scenario.

mod columns;
mod date_order;
mod hints;
mod ledger;
mod meanings;
mod oddities;
mod order_types;
mod overview;
mod parties;
mod placer;
mod rows;
mod service;
mod shifts;
mod spots;
mod start;
mod swapped_dates;
mod tables;
mod vendors;
mod visits;
mod zones;

pub(super) use hints::Hints;
pub use hints::Reading;
pub(super) use meanings::{is_booked, is_walk_in};

use jiff::civil::Date;

use super::container::{self, Contents, OwnTable, Sheet};
use super::input::Input;
use super::model::{Account, Field, History, Inspection, Ledger, Reason};
use super::values::unanimous;
use crate::error::{Diagnostics, Remedy, Result, Setting};
use crate::scenario::{Scenario, Service};
use columns::{Columns, Header};
use hints::Naming;
use oddities::Oddities;
use rows::{Entry, Filter, Settled};

/// The parties of some files, with their times as the calendar has them.
struct Export<'a> {
    sheets: &'a [Columns<'a>],
    parties: Vec<Entry<'a>>,
    /// Those that are no party, if the hints ask for them.
    other_orders: Vec<(Entry<'a>, Reason)>,
    account: Account,
    hints: &'a Hints,
}

/// Shows how exports are read: which column is what, the parties, and the rows that were set aside.
///
/// A `scenario`'s hours settle on which service a time falls. Without one, a service day begins at 04:00.
pub fn inspect<'a>(
    exports: impl IntoIterator<Item = &'a Input>,
    reading: &Reading,
    scenario: Option<&Scenario>,
) -> Result<Inspection> {
    let hints = Hints::new(reading)?;
    let contents = open(&Vec::from_iter(exports), &hints)?;
    read(&contents, &hints, |export| {
        let service = match scenario {
            Some(week) if week.services().len() > 1 => Some(export.shift_in(week)?),
            _ => scenario.map(Scenario::first_service),
        };
        export.inspection(service.map(|service| service.hours))
    })
}

/// The headers of some exports, even if [`inspect`] cannot tell what they mean. One that several have is listed once.
pub fn headers<'a>(
    exports: impl IntoIterator<Item = &'a Input>,
    reading: &Reading,
) -> Result<Vec<String>> {
    let mut headers = Vec::new();
    for sheet in &open(&Vec::from_iter(exports), &Hints::new(reading)?)?.sheets {
        for header in Columns::survey(sheet)?.headers() {
            if !headers.contains(header) {
                headers.push(header.clone());
            }
        }
    }
    Ok(headers)
}

/// The shift of `week` that the parties belong to.
pub(super) fn shift_in<'s>(
    week: &'s Scenario,
    contents: &Contents,
    hints: &Hints,
    clock: Option<&str>,
) -> Result<&'s Service> {
    read(contents, hints, |export| {
        match clock.and_then(|clock| export.shift_at(week, clock)) {
            Some(shift) => Ok(shift),
            None => export.shift_in(week),
        }
    })
}

/// With no service, times count from the start of a [whole day](crate::read::model::WHOLE_DAY). The days after `until`
/// play no part in the reading of the others.
pub(crate) fn read_history(
    service: Option<&Service>,
    inputs: &[&Input],
    reading: &Reading,
    until: Option<Date>,
) -> Result<History> {
    let hints = Hints {
        until,
        ..Hints::new(reading)?
    };
    history_in(service, &open(inputs, &hints)?, &hints)
}

/// Every order of every site. A `scenario` places the parties on its floor, and its hours settle times with no am or pm.
pub(crate) fn read_ledger(
    scenario: Option<&Scenario>,
    inputs: &[&Input],
    reading: &Reading,
) -> Result<Ledger> {
    let hints = Hints {
        keeps_all_orders: true,
        ..Hints::new(reading)?
    };
    read(&open(inputs, &hints)?, &hints, |export| {
        export.ledger(scenario)
    })
}

/// Whether a cell is the name of a column that can be read.
pub(super) fn is_known(cell: &str, hints: &Hints) -> bool {
    let header = Header::new(cell);
    let is_named = |naming: &Naming| {
        header.is_like(&naming.header) || naming.header.split('+').any(|part| header.is_like(part))
    };
    header.is_known() || hints.columns.iter().any(is_named)
}

pub(super) fn open(inputs: &[&Input], hints: &Hints) -> Result<Contents> {
    let is_known = |cell: &str| is_known(cell, hints);
    let mut contents = container::open(inputs, &hints.sheets, &is_known)?;
    for sheet in &mut contents.sheets {
        let Some(own) = OwnTable::of(sheet) else {
            continue;
        };
        if let Some(first) = own.first_of_several_runs()
            && hints.filters.is_empty()
        {
            let remedy = Remedy::new("choose one", Setting::Where).value(format!("run={first}"));
            let fault = sheet.fault("it holds several runs, and each is a service of its own");
            return Err(fault.remedy(remedy).into());
        }
        *sheet = own.as_export(&is_known);
    }
    Ok(contents)
}

pub(super) fn history_in(
    service: Option<&Service>,
    contents: &Contents,
    hints: &Hints,
) -> Result<History> {
    read(contents, hints, |export| export.history(service))
}

/// Whether a sheet that could be a guest file has other columns that only this reader can follow. If it `is_sure` to
/// be one, only dates, statuses and tables outweigh what it would lose.
pub(super) fn says_more(
    sheet: &Sheet,
    is_guest_column: impl Fn(&str) -> bool,
    is_sure: bool,
) -> bool {
    let Ok(columns) = Columns::survey(sheet) else {
        return false;
    };
    let mut others = columns
        .all
        .iter()
        .filter(|column| !is_guest_column(&column.header.text));
    others.any(|column| {
        if is_sure {
            column.is_of(&[Field::Date, Field::Status, Field::Tables])
        } else {
            column.matters()
        }
    })
}

/// Takes every step but the last, which is `finish`.
fn read<T>(
    contents: &Contents,
    hints: &Hints,
    finish: impl FnOnce(Export<'_>) -> Result<T>,
) -> Result<T> {
    let origins = contents
        .sheets
        .iter()
        .map(|sheet| sheet.origin.clone())
        .collect();
    let mut account = Account {
        origins,
        warnings: contents.warnings.clone(),
        ..Account::default()
    };

    let mut sheets = columns::choose_columns(&contents.sheets, hints, &mut account)?;
    let date_orders = date_order::date_orders(&sheets, hints)?;
    for (columns, &order) in sheets.iter_mut().zip(&date_orders) {
        swapped_dates::refuse_swapped_dates(columns)?;
        account
            .warnings
            .extend(columns::settle_dates(columns, order)?);
        columns::choose_extras(columns, order);
    }
    let site = rows::choose_site(&sheets, hints, &account)?;
    let filters: Vec<Filter> = sheets
        .iter()
        .map(|columns| Filter::new(columns, hints, site.as_deref()))
        .collect::<Result<_>>()?;
    rows::check_values(&sheets, hints, &mut account)?;
    let filtered: Vec<Vec<usize>> = filters.iter().map(Filter::positions).collect();
    columns::account_for_unread(&sheets, &filtered, &mut account)?;

    let marks: Vec<Option<char>> = sheets.iter().map(rows::decimal_mark).collect();
    let common_mark = unanimous(marks.iter().flatten().copied());
    let files_name_zones = zones::are_named(&sheets);
    let mut entries = Vec::new();
    let mut oddities = Oddities::default();
    for (origin, (columns, filter)) in sheets.iter().zip(filters).enumerate() {
        let decimal_mark = hints.decimal.or(marks[origin]).or(common_mark);
        let settled = Settled {
            origin,
            columns,
            filter,
            date_order: date_orders[origin],
            decimal_mark,
            files_name_zones,
        };
        rows::read_rows(&settled, hints, &mut entries, &mut account, &mut oddities)?;
    }

    let is_later =
        |entry: &mut Entry<'_>| hints.until.is_some() && entry.start.service_day() > hints.until;
    for entry in entries.extract_if(.., is_later) {
        account.put_aside(entry.place, Reason::OtherDate);
    }
    zones::refuse_other_clocks(&sheets, &entries, hints.time_zone.as_ref())?;
    if entries.iter().any(|entry| entry.spend > Some(0.0)) {
        oddities.refuse_open_amounts(&account)?;
    }
    let other_orders =
        parties::make_parties(&mut entries, &sheets, hints, &mut account, &mut oddities)?;
    if entries.is_empty() {
        refuse_unreadable(&account)?;
    }
    oddities.report(&mut account);
    finish(Export {
        sheets: &sheets,
        parties: entries,
        other_orders,
        account,
        hints,
    })
}

/// Files with no party and some unreadable rows were misread, and are no quiet night.
fn refuse_unreadable(account: &Account) -> Result<()> {
    let mut faults = Diagnostics::new(&account.name());
    for row in &account.set_aside {
        if let Reason::Unreadable(problem) = &row.reason {
            faults.push(account.fault_at(row.place, problem));
        }
    }
    faults.finish()
}
