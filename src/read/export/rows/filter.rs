//! The rows that the user asked for, by their values and their site.

use std::collections::{BTreeMap, BTreeSet};

use crate::error::{Diagnostic, Remedy, Result, Setting, quote, quote_all, unknown};
use crate::read::container::Row;
use crate::read::export::columns::Columns;
use crate::read::export::hints::{Hints, Wanted};
use crate::read::model::{Account, Field, Reason};
use crate::read::values::whole;

/// A message lists this many values.
const MOST_VALUES: usize = 20;

/// The choice of rows of one sheet.
pub(crate) struct Filter {
    /// By position: the values of which a row must have one.
    values: BTreeMap<usize, Vec<String>>,
    site: Option<String>,
}

impl Filter {
    /// `site` is as [`choose_site`] gives it.
    pub(in crate::read::export) fn new(
        columns: &Columns<'_>,
        hints: &Hints,
        site: Option<&str>,
    ) -> Result<Self> {
        let mut values: BTreeMap<usize, Vec<String>> = BTreeMap::new();
        for wanted in &hints.filters {
            let Some(position) = columns.find(&wanted.header) else {
                let problem = format!(
                    "cannot pick rows by an {}",
                    unknown("header", &wanted.header, columns.headers())
                );
                return Err(columns.fault(problem).into());
            };
            values
                .entry(position)
                .or_default()
                .push(wanted.value.clone());
        }
        Ok(Self {
            values,
            site: site.map(String::from),
        })
    }

    pub(in crate::read::export) fn positions(&self) -> Vec<usize> {
        self.values.keys().copied().collect()
    }

    /// Why a row is not wanted, if it is not.
    pub(super) fn rejects(&self, columns: &Columns<'_>, row: Row<'_>) -> Option<Reason> {
        let site = columns.cell(row, Field::Site);
        if self
            .site
            .as_ref()
            .is_some_and(|wanted| !is_same_value(site, wanted))
        {
            return Some(Reason::OtherSite(site.to_owned()));
        }
        let matches = |(&position, values): (&usize, &Vec<String>)| {
            values
                .iter()
                .any(|value| is_same_value(row.cell(position), value))
        };
        (!self.values.iter().all(matches)).then_some(Reason::Filtered)
    }
}

/// In any case, and `3` is `3.0`.
fn is_same_value(cell: &str, value: &str) -> bool {
    cell.chars()
        .flat_map(char::to_lowercase)
        .eq(value.chars().flat_map(char::to_lowercase))
        || whole(cell).is_some_and(|number| whole(value) == Some(number))
}

/// The one site whose name has the user's words in it.
pub(crate) fn choose_site(
    sheets: &[Columns<'_>],
    hints: &Hints,
    account: &Account,
) -> Result<Option<String>> {
    let Some(wanted) = &hints.site else {
        return Ok(None);
    };
    let mut sites: BTreeMap<String, &str> = BTreeMap::new();
    for columns in sheets {
        let Some(position) = columns.position(Field::Site) else {
            let remedy = Remedy::new("name it", Setting::Column).value("site=HEADER");
            return Err(columns
                .refusal("a site was asked for, but no column names one")
                .remedy(remedy)
                .into());
        };
        sites.extend(
            values_at(columns, position)
                .into_iter()
                .map(|site| (site.to_lowercase(), site)),
        );
    }
    let part = wanted.trim().to_lowercase();
    let is_exact = sites.contains_key(&part);
    let mut matching = sites.iter().filter(|(site, _)| {
        if is_exact {
            **site == part
        } else {
            site.contains(&part)
        }
    });
    match (matching.next(), matching.next()) {
        (Some((_, only)), None) => Ok(Some((*only).to_owned())),
        _ => {
            let problem = format!(
                "the site {} must match exactly one of {}",
                quote(wanted),
                quote_all(sites.values(), MOST_VALUES)
            );
            Err(account.fault(problem).into())
        }
    }
}

fn values_at<'a>(columns: &Columns<'a>, position: usize) -> BTreeSet<&'a str> {
    let widths = columns.sheet.widths();
    let rows = columns
        .sheet
        .body()
        .filter(|row| !row.looks_like_totals() && widths.refuse_wide(*row).is_ok());
    let mut values: BTreeSet<&str> = rows.map(|row| row.cell(position)).collect();
    values.retain(|value| !value.is_empty() && *value != columns.all[position].header.text);
    values
}

/// A value that no row has is probably mistyped. That is an error if it leaves no rows, and else a warning.
pub(crate) fn check_values(
    sheets: &[Columns<'_>],
    hints: &Hints,
    account: &mut Account,
) -> Result<()> {
    let is_met = |wanted: &Wanted| {
        sheets.iter().any(|columns| {
            let position = columns.find(&wanted.header);
            position.is_some_and(|position| {
                columns
                    .sheet
                    .body()
                    .any(|row| is_same_value(row.cell(position), &wanted.value))
            })
        })
    };
    for wanted in hints.filters.iter().filter(|wanted| !is_met(wanted)) {
        let fault = unmet(sheets, wanted, account);
        let mut fellows = hints
            .filters
            .iter()
            .filter(|other| other.header.eq_ignore_ascii_case(&wanted.header));
        if !fellows.any(is_met) {
            return Err(fault.into());
        }
        account.warnings.push(fault);
    }
    Ok(())
}

/// It lists the column's values only where they are known to be no one's name.
fn unmet(sheets: &[Columns<'_>], wanted: &Wanted, account: &Account) -> Diagnostic {
    let mut values = BTreeSet::new();
    for columns in sheets {
        let Some(position) = columns.find(&wanted.header) else {
            continue;
        };
        if matches!(
            columns.field_at(position),
            Some(Field::Section | Field::Site | Field::Status | Field::OrderType)
        ) {
            values.extend(values_at(columns, position));
        }
    }
    let mut problem = format!(
        "no row has {} under {}",
        quote(&wanted.value),
        quote(&wanted.header)
    );
    if !values.is_empty() {
        problem += &format!(", which holds {}", quote_all(values, MOST_VALUES));
    }
    account.fault(problem)
}
