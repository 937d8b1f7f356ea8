//! The one reader for tables of bookings and orders. It keeps three rules: every column is accounted for, rows are
//! grouped into parties, and the reading can be shown.
//!
//! Its steps are the [container](super::container), the [`columns`], the [`rows`] and the [`parties`]. Times stay as
//! the calendar has them, and only the last step, [`service`], may use a scenario.

mod columns;
mod date_order;
mod hints;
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
mod zones;

pub(super) use hints::Hints;
pub use hints::Reading;
pub(crate) use hints::{read_date, read_days};
pub(super) use meanings::{is_booked, is_walk_in};

use super::container::{self, Contents, OwnTable, Sheet};
use super::input::Input;
use super::model::{Account, Field, History, Inspection, Reason};
use super::values::unanimous;
use crate::error::{Diagnostics, Remedy, Result, Setting, quote, unknown};
use crate::numerals::counted;
use crate::scenario::{Scenario, Service};
use columns::{Columns, Suspect};
use oddities::Oddities;
use rows::{Entry, Filter, Settled};

/// The parties of some files, with their times as the calendar has them.
struct Export<'a> {
    sheets: &'a [Columns<'a>],
    parties: Vec<Entry<'a>>,
    account: Account,
    hints: &'a Hints,
}

pub(crate) fn inspect(
    inputs: &[&Input],
    reading: &Reading,
    scenario: Option<&Scenario>,
) -> Result<Inspection> {
    let hints = Hints::new(reading)?;
    read(&open(inputs, &hints)?, &hints, |export| {
        let service = match scenario {
            Some(week) if week.services().len() > 1 => Some(export.shift_in(week)?),
            _ => scenario.map(Scenario::first_service),
        };
        export.inspection(service.map(|service| service.hours))
    })
}

pub(crate) fn headers(inputs: &[&Input], reading: &Reading) -> Result<Vec<String>> {
    let mut headers = Vec::new();
    for sheet in &open(inputs, &Hints::new(reading)?)?.sheets {
        for column in &Columns::survey(sheet)?.all {
            if !headers.contains(&column.header.text) {
                headers.push(column.header.text.clone());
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

/// With no service, times count from the start of a [whole day](crate::read::model::WHOLE_DAY).
pub(crate) fn read_history(
    service: Option<&Service>,
    inputs: &[&Input],
    reading: &Reading,
) -> Result<History> {
    let hints = Hints::new(reading)?;
    history_in(service, &open(inputs, &hints)?, &hints)
}

pub(super) fn open(inputs: &[&Input], hints: &Hints) -> Result<Contents> {
    let is_known = |cell: &str| hints.is_known(cell);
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

    let mut sheets = choose_columns(&contents.sheets, hints, &mut account)?;
    let date_orders = date_order::date_orders(&sheets, hints)?;
    for (columns, &order) in sheets.iter_mut().zip(&date_orders) {
        swapped_dates::refuse_swapped_dates(columns)?;
        account
            .warnings
            .extend(columns::settle_dates(columns, order)?);
    }
    let site = rows::choose_site(&sheets, hints, &account)?;
    let filters: Vec<Filter> = sheets
        .iter()
        .map(|columns| Filter::new(columns, hints, site.as_deref()))
        .collect::<Result<_>>()?;
    rows::check_values(&sheets, hints, &mut account)?;
    account_for_unread(&sheets, &filters, &mut account)?;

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

    zones::refuse_other_clocks(&sheets, &entries, hints.time_zone.as_ref())?;
    if entries.iter().any(|entry| entry.spend > Some(0.0)) {
        oddities.refuse_open_amounts(&account)?;
    }
    parties::make_parties(&mut entries, &sheets, hints, &mut account, &mut oddities)?;
    if entries.is_empty() {
        refuse_unreadable(&account)?;
    }
    oddities.report(&mut account);
    finish(Export {
        sheets: &sheets,
        parties: entries,
        account,
        hints,
    })
}

fn choose_columns<'a>(
    sheets: &'a [Sheet],
    hints: &Hints,
    account: &mut Account,
) -> Result<Vec<Columns<'a>>> {
    let mut surveyed: Vec<Columns<'a>> =
        sheets.iter().map(Columns::survey).collect::<Result<_>>()?;
    for naming in &hints.columns {
        if surveyed
            .iter()
            .all(|columns| naming.positions(columns).is_none())
        {
            let headers = surveyed[0].all.iter().map(|column| &column.header.text);
            let problem = format!(
                "the {} cannot be read from an {}",
                naming.field.name(),
                unknown("header", &naming.header, headers)
            );
            return Err(surveyed[0].fault(problem).into());
        }
    }
    // An id that is spoiled in one file would not match its fellow in another.
    let spoiled: Vec<String> = surveyed.iter().flat_map(Columns::spoiled_ids).collect();
    for columns in &mut surveyed {
        columns::choose(columns, hints, &spoiled)?;
        if hints.sheets.is_empty() {
            refuse_sheet_of_absences(columns, sheets)?;
        }
    }
    if let Some(header) = spoiled
        .first()
        .filter(|_| surveyed.iter().any(|columns| !columns.has(Field::Id)))
    {
        let problem = format!(
            "a spreadsheet has rounded the long ids under {}, so they were not read; \
             use the export as it came",
            quote(header)
        );
        account.warnings.push(account.fault(problem));
    }
    Ok(surveyed)
}

/// A sheet named "Cancelled" may have nothing else to say that its parties are.
fn refuse_sheet_of_absences(columns: &Columns<'_>, sheets: &[Sheet]) -> Result<()> {
    let Some(name) = &columns.sheet.origin.sheet else {
        return Ok(());
    };
    let singular = name.trim_end_matches(['s', 'S']);
    if !meanings::is_absence(singular)
        || columns.has(Field::Status)
        || columns.has(Field::Cancelled)
    {
        return Ok(());
    }
    let other = sheets
        .iter()
        .filter_map(|sheet| sheet.origin.sheet.as_ref())
        .find(|other| *other != name);
    let remedy =
        Remedy::new("name each sheet to read, as", Setting::Sheet).value(other.unwrap_or(name));
    Err(columns
        .sheet
        .fault("its name says that its parties did not sit, and no column does")
        .remedy(remedy)
        .into())
}

/// One warning names the unread columns that may matter, however many files have them.
fn account_for_unread(
    sheets: &[Columns<'_>],
    filters: &[Filter],
    account: &mut Account,
) -> Result<()> {
    let mut suspects: Vec<Suspect> = Vec::new();
    for (columns, filter) in sheets.iter().zip(filters) {
        for suspect in columns::judge_unread(columns, &filter.positions())? {
            if suspects.iter().all(|known| known.header != suspect.header) {
                suspects.push(suspect);
            }
        }
    }
    if !suspects.is_empty() {
        let mut warning = account.fault(format!(
            "{} that may matter went unread",
            counted(suspects.len(), "column")
        ));
        warning.remedies = suspects.into_iter().map(|suspect| suspect.remedy).collect();
        account.warnings.push(warning);
    }
    Ok(())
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
