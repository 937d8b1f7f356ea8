//! The reading in short: its columns, and its parties counted by date, site and section.

use std::collections::BTreeMap;

use super::columns::Columns;
use super::rows::Entry;
use crate::error::{Diagnostic, Remedy, Setting, quote, quote_all};
use crate::numerals::number;
use crate::read::model::{Account, ColumnReading, Field, Group, Status};
use crate::stats::median;
use crate::time::Millis;

/// Sections whose usual stays differ by this factor should not be fitted as one.
const UNLIKE_STAYS: f64 = 1.5;
/// A section with fewer parties than this says nothing of its stays.
const FEWEST_PARTIES: usize = 5;
const MOST_SITES: usize = 20;

pub(super) fn column_readings(sheets: &[Columns<'_>]) -> Vec<ColumnReading> {
    let mut readings = Vec::new();
    for columns in sheets {
        for (position, column) in columns.all.iter().enumerate() {
            let reading = ColumnReading {
                header: column.header.text.clone(),
                field: columns.field_at(position),
            };
            if !readings.contains(&reading) {
                readings.push(reading);
            }
        }
    }
    readings
}

#[derive(Default)]
struct GroupTally {
    name: String,
    parties: usize,
    covers: u64,
    stays: Vec<Millis>,
}

impl GroupTally {
    fn into_group(mut self) -> Group {
        Group {
            name: self.name,
            parties: self.parties,
            covers: self.covers,
            stay_median: median(&mut self.stays).map(Millis::as_minutes),
        }
    }
}

/// Counts parties under names. Names that differ only in case are one.
#[derive(Default)]
pub(super) struct Groups(BTreeMap<String, GroupTally>);

impl Groups {
    /// From the busiest.
    pub(super) fn by_field(parties: &[Entry<'_>], field: Field) -> Vec<Group> {
        let mut groups = Self::default();
        for party in parties {
            groups.add(party.text(field), party);
        }
        let mut groups = groups.in_name_order();
        groups.sort_by_key(|group| std::cmp::Reverse(group.parties));
        groups
    }

    pub(super) fn add(&mut self, name: &str, party: &Entry<'_>) {
        if name.is_empty() {
            return;
        }
        let tally = self
            .0
            .entry(name.to_lowercase())
            .or_insert_with(|| GroupTally {
                name: name.to_owned(),
                ..GroupTally::default()
            });
        tally.parties += 1;
        if party.status == Status::Live {
            tally.covers += u64::from(party.size.unwrap_or(0));
            tally.stays.extend(party.stay);
        }
    }

    pub(super) fn in_name_order(self) -> Vec<Group> {
        self.0.into_values().map(GroupTally::into_group).collect()
    }
}

/// The parties of several restaurants make no one service.
pub(super) fn several_sites(sites: &[Group], account: &Account) -> Option<Diagnostic> {
    let [busiest, _, ..] = sites else { return None };
    let names = quote_all(sites.iter().map(|site| &site.name), MOST_SITES);
    let remedy = Remedy::new("choose one, as", Setting::Site).value(&busiest.name);
    Some(
        account
            .fault(format!("it covers {} sites: {names}", sites.len()))
            .remedy(remedy),
    )
}

/// A bar tab and a dinner must not be pooled.
pub(super) fn unlike_sections(
    sections: &[Group],
    sheets: &[Columns<'_>],
    account: &Account,
) -> Option<Diagnostic> {
    let mut timed = sections
        .iter()
        .filter(|section| section.parties >= FEWEST_PARTIES && section.stay_median.is_some());
    let guest_minutes =
        |section: &Group| section.covers as f64 * section.stay_median.unwrap_or(0.0);
    let by_guest_minutes = |a: &&Group, b: &&Group| guest_minutes(b).total_cmp(&guest_minutes(a));
    let busiest = timed.clone().min_by(by_guest_minutes)?;
    let usual = busiest.stay_median?;
    let is_unlike = |stay: f64| stay.max(usual) >= UNLIKE_STAYS * stay.min(usual);
    let other = timed.find(|section| section.stay_median.is_some_and(is_unlike))?;
    let problem = format!(
        "parties stay {} minutes in {} and {} in {}, so the two should not be fitted as one",
        number(usual, 0),
        quote(&busiest.name),
        number(other.stay_median?, 0),
        quote(&other.name)
    );
    let header = &sheets
        .iter()
        .find_map(|columns| columns.get(Field::Section))?
        .header
        .text;
    let remedy =
        Remedy::new("keep to one, as", Setting::Where).value(format!("{header}={}", busiest.name));
    Some(account.fault(problem).remedy(remedy).into_note())
}
