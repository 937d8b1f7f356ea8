//! What a user should know of a history before trusting its fit.

use super::choice::Choice;
use super::estimate::ShiftModel;
use super::prepare::Prepared;
use super::shifts::ShiftHistory;
use crate::error::{Diagnostic, Remedy, Setting, quote};
use crate::history::evidence::nights::FEWEST_SERVICES;
use crate::history::evidence::sections::OddSection;
use crate::history::evidence::visits::measured_stay;
use crate::numerals::counted;
use crate::read::{Account, History, LONGEST_STAY, Visit};

/// Each only once.
pub(super) fn all(
    prepared: &Prepared,
    estimates: &[ShiftModel],
    history: &History,
    choice: &Choice,
) -> Vec<Diagnostic> {
    let sections = prepared.room.odd_sections.iter();
    let mut all: Vec<Diagnostic> = sections
        .map(|section| of_section(section, history))
        .collect();
    all.extend(of_shifts(&prepared.shifts, &history.account));
    all.extend_from_slice(&history.account.warnings);
    for shift in &prepared.shifts {
        all.extend(shift.floor.warnings());
        if !shift.has_seated_anyone() {
            all.extend(of_unseen_shift(shift, choice));
        }
    }
    all.extend(
        estimates
            .iter()
            .filter_map(|estimate| estimate.warning.clone()),
    );
    let mut distinct = Vec::new();
    for warning in all {
        if !distinct.contains(&warning) {
            distinct.push(warning);
        }
    }
    distinct
}

fn of_section(section: &OddSection, history: &History) -> Diagnostic {
    let name = quote(&section.name);
    let why = section
        .why
        .explain(&format!("in {}", quote(&section.busiest)));
    let header = history
        .section_column
        .as_ref()
        .map_or("", |column| &column.header);
    let filter = |action: &str, value: &str| {
        Remedy::new(action, Setting::Where).value(format!("{header}={value}"))
    };
    if section.is_left_out {
        let parties = counted(section.parties, "party");
        let problem = format!("the section {name} is left out, with its {parties}, since {why}");
        history
            .account
            .fault(problem)
            .remedy(filter("fit it by itself", &section.name))
            .into_note()
    } else {
        let problem = format!("the section {name} should not be fitted with the rest, since {why}");
        history
            .account
            .fault(problem)
            .remedy(filter("keep to one, as", &section.busiest))
    }
}

fn of_shifts(shifts: &[ShiftHistory], account: &Account) -> Vec<Diagnostic> {
    let seated = || shifts.iter().flat_map(ShiftHistory::seated);
    let mut warnings = Vec::new();
    if seated().all(|visit| measured_stay(visit).is_none()) {
        warnings.push(account.fault("it has no stay lengths, so the stays are assumed, in the history's peak and curve as in the model's"));
    }
    let unclosed: Vec<&Visit> = seated()
        .filter(|visit| visit.stay > Some(LONGEST_STAY))
        .collect();
    if let Some(first) = unclosed.first() {
        let count = counted(unclosed.len(), "stay");
        let warning = format!(
            "{count} of over 6 hours, such as this, taken as never closed; \
             the parties count, their stays do not"
        );
        warnings.push(account.fault_at(first.place, warning));
    }
    let most = shifts.iter().map(ShiftHistory::services).max().unwrap_or(0);
    if most < FEWEST_SERVICES {
        let of_what = if shifts.len() > 1 { " of a shift" } else { "" };
        warnings.push(account.fault(format!(
            "{}{of_what} is little to go on; export several weeks if you can",
            counted(most, "service")
        )));
    }
    warnings
}

/// A shift of the owner's week that the history has no party for.
fn of_unseen_shift(shift: &ShiftHistory, choice: &Choice) -> Option<Diagnostic> {
    let own = shift.shift.as_ref()?;
    let name = quote(&own.name);
    let is_chosen = choice.days.is_empty() || choice.days.iter().any(|&day| own.is_on(day));
    let cause = if is_chosen {
        format!("nobody sat in the shift {name} in this history")
    } else {
        format!("the shift {name} is on none of the chosen days")
    };
    let problem = format!("{cause}, so its guests are kept as they were");
    Some(Diagnostic::in_scenario(shift.floor.file(), problem))
}
