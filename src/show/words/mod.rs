//! Numbers, lists, tables and metrics in a manager's words.

mod metrics;

pub(crate) use metrics::{
    aims, amount, amount_among, bare, change, effort_unit, figure, glossary, interval, is_money,
    met_or_missed, per_run, phrase, run_of, scaled, verdict,
};

use std::borrow::Cow;
use std::fmt::Display;

use jiff::civil::Date;
use textwrap::WordSplitter;

use crate::floor::Mix;
use crate::numerals::{counted, number};
use crate::scenario::follows;
use crate::time::Millis;

/// A number with its currency, such as `-€40` or `CHF 6,060`.
pub(crate) fn with_currency(currency: Option<&str>, number: &str) -> String {
    let Some(currency) = currency else {
        return number.to_owned();
    };
    let digits = number.trim_start_matches(['+', '-']);
    let sign = &number[..number.len() - digits.len()];
    let is_a_word = currency.ends_with(|last: char| last.is_alphanumeric() || last == '.');
    let gap = if is_a_word { " " } else { "" };
    format!("{sign}{currency}{gap}{digits}")
}

/// A share as a whole percentage.
pub(crate) fn percent(share: f64) -> String {
    format!("{}%", number(100.0 * share, 0))
}

/// Empty for what is undefined.
pub(crate) fn whole_minutes(minutes: Option<f64>) -> String {
    match minutes {
        Some(minutes) => format!("{} min", number(minutes, 0)),
        None => String::new(),
    }
}

/// Counts and seats, such as `6x2 4x4`.
pub(crate) fn mix_label(mix: &Mix) -> String {
    let mut parts = Vec::new();
    for (seats, &count) in mix {
        if count > 0 {
            parts.push(format!("{count}x{seats}"));
        }
    }
    parts.join(" ")
}

/// With a capital, to begin a sentence.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// Nothing, unless it `is_so`.
pub(crate) fn only_if(is_so: bool, words: impl Into<String>) -> String {
    if is_so { words.into() } else { String::new() }
}

/// `a, b and c`.
pub(crate) fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// Breaks text at spaces into lines of at most `width` columns. A longer word gets a line to itself.
pub(crate) fn wrap(text: &str, width: usize) -> Vec<Cow<'_, str>> {
    let options = textwrap::Options::new(width)
        .break_words(false)
        .word_splitter(WordSplitter::NoHyphenation);
    let mut lines = textwrap::wrap(text.trim(), options);
    // An empty text takes no line.
    lines.retain(|line| !line.is_empty());
    lines
}

/// A small number as a word.
pub(crate) fn spelled(count: usize) -> String {
    const WORDS: [&str; 13] = [
        "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
        "eleven", "twelve",
    ];
    match WORDS.get(count) {
        Some(&word) => word.to_owned(),
        None => number(count as f64, 0),
    }
}

/// Such as `two six-tops`.
pub(crate) fn tops(count: usize, seats: u16) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {}-top{plural}", spelled(count), spelled(seats.into()))
}

pub(crate) fn in_minutes(length: Millis) -> String {
    match length {
        Millis::MINUTE => "1 minute".to_owned(),
        _ => format!("{length} minutes"),
    }
}

/// Each run of three or more in which one `follows` another becomes its ends, with a `joint` between them.
fn in_runs<T: Display>(items: &[T], follows: impl Fn(&T, &T) -> bool, joint: &str) -> Vec<String> {
    let mut parts = Vec::new();
    for run in items.chunk_by(follows) {
        match run {
            [first, _, .., last] => parts.push(format!("{first}{joint}{last}")),
            _ => parts.extend(run.iter().map(T::to_string)),
        }
    }
    parts
}

/// Such as `1, 2 and 7 to 10`, of sizes in rising order.
pub(crate) fn sizes_in_words(sizes: &[u16]) -> String {
    listed(&in_runs(sizes, |size, next| size + 1 == *next, " to "))
}

/// Such as `4, 11 to 18 and B1`.
pub(crate) fn all_ids(ids: &[String]) -> String {
    listed(&in_runs(ids, |id, next| follows(id, next), " to "))
}

/// With up to so many decimals, and none that is not needed.
pub(crate) fn trimmed(value: f64, most_decimals: usize) -> String {
    let digits = number(value, most_decimals);
    if !digits.contains('.') {
        return digits;
    }
    digits
        .trim_end_matches('0')
        .trim_end_matches('.')
        .to_owned()
}

/// Such as `table 7` or `tables 7 and 8`.
pub(crate) fn tables_named(ids: &[String]) -> String {
    let noun = if ids.len() == 1 { "table" } else { "tables" };
    format!("{noun} {}", listed(ids))
}

/// Such as `13 March 2026`.
pub(crate) fn long_date(date: Date) -> String {
    date.strftime("%-d %B %Y").to_string()
}

/// Such as `300-302 and 304`.
pub(crate) fn ids(ids: &[String]) -> String {
    const MOST_LISTED: usize = 6;
    let mut runs = in_runs(ids, |id, next| follows(id, next), "-");
    if runs.len() > MOST_LISTED {
        runs.truncate(MOST_LISTED - 1);
        runs.push("others".to_owned());
    }
    listed(&runs)
}

/// Such as `2 rows that could not be used`.
pub(crate) fn faulty_rows(count: usize) -> String {
    format!("{} that could not be used", counted(count, "row"))
}

/// A count as the subject of a verb, such as `none is`, `1 is` or `3 are`.
pub(crate) fn so_many(count: usize, singular: &str, plural: &str) -> String {
    match count {
        0 => format!("none {singular}"),
        1 => format!("1 {singular}"),
        _ => format!("{} {plural}", number(count as f64, 0)),
    }
}
