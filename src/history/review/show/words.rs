//! Dates, hours, meals and amounts in an owner's words.

use jiff::civil::Weekday;

use crate::error::quote;
use crate::history::evidence::day_part::DayPart;
use crate::history::review::figures::sizes::SizeClass;
use crate::history::review::figures::tables::ShutTables;
use crate::history::review::figures::week_hour::clock_hour;
use crate::numerals::{counted, number};
use crate::show::words::{capitalised, listed, percent, whole_minutes};
pub(super) use crate::show::words::{ids, long_date};
use crate::time::day_name;

/// Only a small one has its pennies.
pub(super) fn amount(amount: f64) -> String {
    let has_pennies = amount != 0.0 && amount.abs() < 100.0;
    number(amount, if has_pennies { 2 } else { 0 })
}

pub(super) fn minutes(minutes: f64) -> String {
    whole_minutes(Some(minutes))
}

pub(super) fn in_minutes(minutes: f64) -> String {
    counted(minutes.round() as u64, "minute")
}

/// A share that is neither nothing nor all is not rounded to either.
pub(super) fn share(share: f64) -> String {
    match share {
        0.0 | 1.0 => percent(share),
        0.0..0.005 => "under 1%".to_owned(),
        0.995..1.0 => "over 99%".to_owned(),
        _ => percent(share),
    }
}

/// Such as `+4%`.
pub(super) fn signed(share: f64) -> String {
    match percent(share) {
        text if text.starts_with('-') || text == "0%" => text,
        text => format!("+{text}"),
    }
}

/// Such as `Fridays`, for a day from 0 for Monday.
pub(super) fn days_called(day: i8) -> String {
    capitalised(day_name(Weekday::Monday.wrapping_add(day))) + "s"
}

/// Such as `19:00`, for an hour of the service day.
pub(super) fn o_clock(hour: usize) -> String {
    format!("{:02}:00", clock_hour(hour))
}

/// Such as `from 12:00 to 14:00 and from 19:00 to 20:00`, for hours in rising order.
pub(super) fn hours(hours: &[usize]) -> String {
    let mut stretches = Vec::new();
    for run in hours.chunk_by(|hour, next| hour + 1 == *next) {
        stretches.push(format!(
            "from {} to {}",
            o_clock(run[0]),
            o_clock(run[run.len() - 1] + 1)
        ));
    }
    listed(&stretches)
}

/// Such as `lunches`.
pub(super) fn meals(meal: DayPart) -> &'static str {
    match meal {
        DayPart::Breakfast => "breakfasts",
        DayPart::Lunch => "lunches",
        DayPart::Dinner => "dinners",
        DayPart::Late => "late services",
        DayPart::AllDay => "whole days",
    }
}

/// Such as `at 60% of dinners`.
pub(super) fn how_often(part: f64, meal: DayPart) -> String {
    match meal {
        DayPart::AllDay => format!("on {} of days", share(part)),
        _ => format!("at {} of {}", share(part), meals(meal)),
    }
}

/// Such as `3 or 4`.
pub(super) fn sizes(class: &SizeClass) -> String {
    match class.to {
        Some(to) => format!("{} or {to}", class.from),
        None => format!("{} or more", class.from),
    }
}

/// A site's name or a section's, in a table.
pub(super) fn or_unnamed(name: &str) -> String {
    if name.is_empty() { "(not named)" } else { name }.to_owned()
}

/// Such as `tables 300-302 and 304`, or their section.
pub(super) fn group(group: &ShutTables) -> String {
    match &group.section {
        Some(section) => format!("the tables of {}", quote(section)),
        None => format!("tables {}", ids(&group.tables)),
    }
}

/// Such as `up 4%`.
pub(super) fn up_or_down(share: f64) -> String {
    match percent(share.abs()) {
        size if size == "0%" => "level".to_owned(),
        size if share > 0.0 => format!("up {size}"),
        size => format!("down {size}"),
    }
}
