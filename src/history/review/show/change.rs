//! Whether a change worked, in words.

use super::words::{long_date, signed, up_or_down};
use crate::history::review::change::{Change, Control, Effect, FEWEST_WEEKS, Measure};
use crate::numerals::counted;
use crate::show::page::TextTable;
use crate::show::words::{capitalised, listed, only_if, percent};

pub(super) fn label(measure: Measure) -> &'static str {
    match measure {
        Measure::Covers => "covers",
        Measure::Revenue => "sales",
        Measure::StayMean => "the mean stay",
    }
}

fn range(effect: Effect) -> Option<String> {
    Some(format!(
        "{} to {}",
        signed(effect.estimate.low?),
        signed(effect.estimate.high?)
    ))
}

/// What is set beside what.
pub(super) fn compared(change: &Change) -> String {
    let text = match change.weeks {
        1 => "The week after is set beside the one before, weekday by weekday".to_owned(),
        weeks => {
            format!("The {weeks} weeks after are set beside the {weeks} before, weekday by weekday")
        }
    };
    text + match change.control {
        None => ".",
        Some(Control::LastYear) => ", less what the same weeks did a year earlier.",
        Some(Control::OtherSites) => {
            ", less what the other sites did, which are taken not to have changed."
        }
    }
}

pub(super) fn sentences(change: &Change) -> Vec<String> {
    let date = long_date(change.date);
    if !change.has_weeks_before {
        return vec![
            format!(
                "The change of {date} cannot be judged: the files have no whole week before it."
            ),
            "Export some earlier weeks too.".to_owned(),
        ];
    }
    if change.weeks_needed > 0 {
        let why = match change.weeks {
            0 => "The files have no whole week after it.".to_owned(),
            _ => format!(
                "It takes {FEWEST_WEEKS} whole weeks to see how far weeks differ when nothing has changed. The files have {}, counting weeks that begin on that weekday.",
                change.whole_weeks
            ),
        };
        let more = counted(change.weeks_needed, "more week");
        return vec![
            format!("It is too soon to judge the change of {date}: that takes {more}."),
            why,
        ];
    }
    let mut clear = Vec::new();
    let mut unclear = Vec::new();
    for (measure, effect) in change.effects() {
        let Some((value, range)) = effect.estimate.value.zip(range(effect)) else {
            continue;
        };
        if effect.estimate.is_clear() {
            let way = if value > 0.0 { "rose" } else { "fell" };
            clear.push(format!(
                "{} {way} by {} ({range})",
                label(measure),
                percent(value.abs())
            ));
        } else {
            unclear.push(format!(
                "{} {} ({range})",
                label(measure),
                up_or_down(value)
            ));
        }
    }
    let has_other_days = change.days_before.abs_diff(change.days_after) * 10 > change.days_before;
    let scope = only_if(
        has_other_days,
        ", on the days that were open both before and after",
    );
    let mut sentences = vec![match &clear[..] {
        [] => format!("Nothing clearly changed from {date}{scope}."),
        _ => format!("From {date}, {}{scope}.", listed(&clear)),
    }];
    sentences.extend(has_other_days.then(|| with_all_days(change)));
    if !unclear.is_empty() {
        sentences.push(format!(
            "The usual ups and downs could explain what was measured: {}.",
            listed(&unclear)
        ));
    }
    sentences.push(compared(change));
    if change.control.is_none() && !clear.is_empty() {
        sentences.push("Anything else that began then, such as a season unlike any in the files, would show in the same way.".to_owned());
    }
    sentences
}

fn with_all_days(change: &Change) -> String {
    let mut totals = Vec::new();
    for (measure, effect) in change.effects() {
        totals.extend(
            effect
                .of_totals
                .map(|share| format!("{} were {}", label(measure), up_or_down(share))),
        );
    }
    format!(
        "You were open on {} against {}, and over all of them {}.",
        counted(change.days_after, "day"),
        change.days_before,
        listed(&totals)
    )
}

pub(super) fn table(change: &Change) -> TextTable {
    let mut rows = Vec::new();
    for (measure, effect) in change.effects() {
        let verdict = match range(effect) {
            None => "too soon to tell",
            Some(_) if effect.estimate.is_clear() => "a clear change",
            Some(_) => "no clear change",
        };
        let mut row = vec![
            capitalised(label(measure)),
            effect.raw.map(signed).unwrap_or_default(),
        ];
        row.extend(
            change
                .control
                .map(|_| effect.estimate.value.map(signed).unwrap_or_default()),
        );
        row.extend([range(effect).unwrap_or_default(), verdict.to_owned()]);
        rows.push(row);
    }
    let mut header = vec!["After against before", "Difference"];
    header.extend(change.control.map(|control| match control {
        Control::LastYear => "Less last year's",
        Control::OtherSites => "Less other sites'",
    }));
    header.extend(["95% interval", ""]);
    TextTable::new("Did it work?", header, rows).with_words_under(&[""])
}
