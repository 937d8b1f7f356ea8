//! Request lists (`TIME SIZE SECTION KIND`).

use super::input::{content_lines, tidy};
use super::values::{number, party_size};
use crate::error::{Faults, Result, expected, quote, unknown};
use crate::floor::{Classes, Names, Party, Wish};
use crate::guests::Listed;
use crate::scenario::Scenario;
use crate::time::{Millis, parse_clock};

/// A section and a kind.
const MOST_WISHES: usize = 2;

/// Reads the parts of a request against one scenario.
pub(crate) struct RequestReader<'s> {
    pub(super) scenario: &'s Scenario,
    classes: Classes,
}

impl<'s> RequestReader<'s> {
    pub(crate) fn new(scenario: &'s Scenario) -> Self {
        Self {
            scenario,
            classes: Classes::default(),
        }
    }

    /// A line as typed. `None` if it is blank or a comment.
    pub(crate) fn typed(&mut self, line: usize, text: &str) -> Option<Result<Listed, String>> {
        content_lines(&tidy(text))
            .next()
            .map(|(_, text)| self.request(line, text))
    }

    pub(super) fn request(&mut self, line: usize, text: &str) -> Result<Listed, String> {
        let fields = fields(text);
        let (time, size, wishes) = match &fields[..] {
            [time, size, wishes @ ..] if wishes.len() <= MOST_WISHES => (time, size, wishes),
            _ => {
                let form = "TIME SIZE [SECTION [KIND]], such as \"60 5 N B\"";
                return Err(expected(form, text));
            }
        };
        let section = wishes.first().map_or("", String::as_str);
        let kind = wishes.get(1).map_or("", String::as_str);
        let time = self.time(time, None)?;
        let party = self.party(party_size(size)?, section, kind)?;
        Ok(Listed::asking(line, time, party))
    }

    /// A clock time, or minutes after opening.
    pub(super) fn time(&self, text: &str, mark: Option<char>) -> Result<Millis, String> {
        let hours = self.scenario.service.hours;
        let time = match parse_clock(text) {
            Some(clock) => hours.since_opening(clock),
            None => minutes(
                text,
                mark,
                "minutes after opening or a clock time such as 19:30",
            )?,
        };
        if time < Millis::ZERO {
            Err(format!(
                "{} is before opening at {}",
                quote(text),
                hours.clock(Millis::ZERO)
            ))
        } else {
            Ok(time)
        }
    }

    pub(super) fn party(&mut self, size: u16, section: &str, kind: &str) -> Result<Party, String> {
        let floor = &self.scenario.floor;
        let party = Party {
            size,
            wish: Wish {
                section: name(&floor.sections, "section", section)?,
                kind: name(&floor.kinds, "kind", kind)?,
            },
        };
        self.require_profile(party)?;
        Ok(party)
    }

    pub(super) fn require_profile(&mut self, party: Party) -> Result<(), String> {
        if self.scenario.profile(party.size).is_none()
            && self.classes.can_seat(&self.scenario.floor, party)
        {
            return Err(format!(
                "a party of {} could be seated, but {} has no [[parties]] row for that size",
                party.size, self.scenario.file
            ));
        }
        Ok(())
    }
}

/// Minutes within the limit. Three decimals after a point are decimals unless the column says otherwise, since
/// that is how maitre writes them.
pub(super) fn minutes(text: &str, mark: Option<char>, what: &str) -> Result<Millis, String> {
    let mark = match mark {
        None if !text.contains(',') => Some('.'),
        mark => mark,
    };
    let minutes = number(text, mark, what)?;
    Millis::checked_minutes(minutes).ok_or_else(|| expected("a time within 100 years", text))
}

/// The comma or semicolon that a spreadsheet put between fields. One comma among spaces is a decimal mark.
fn separator(text: &str) -> Option<char> {
    if text.contains(';') {
        return Some(';');
    }
    let has_commas =
        text.matches(',').count() > 1 || text.contains(", ") || !text.contains(char::is_whitespace);
    has_commas.then_some(',')
}

/// Splits at the line's separator, or else at spaces. `7:30 pm` stays one field.
fn fields(text: &str) -> Vec<String> {
    let unquoted = |field: &str| field.trim().trim_matches('"').to_owned();
    let mut fields: Vec<String> = match separator(text) {
        Some(separator) => {
            let text = text.trim_end_matches(separator);
            text.split(separator).map(unquoted).collect()
        }
        None => text.split_whitespace().map(unquoted).collect(),
    };
    if let [time, suffix, ..] = &fields[..]
        && suffix.starts_with(char::is_alphabetic)
        && parse_clock(&format!("{time} {suffix}")).is_some()
    {
        fields[0] = format!("{time} {suffix}");
        fields.remove(1);
    }
    fields
}

/// Whether a line opens like a request, whatever follows.
pub(super) fn looks_like_request(text: &str) -> bool {
    let is_time = |text: &str| parse_clock(text).is_some() || minutes(text, None, "").is_ok();
    let [time, size, wishes @ ..] = &fields(text)[..] else {
        return false;
    };
    is_time(time) && party_size(size).is_ok() && wishes.len() <= MOST_WISHES
}

fn is_header(text: &str) -> bool {
    let [time, size, ..] = &fields(&text.to_lowercase())[..] else {
        return false;
    };
    time == "time" && size == "size"
}

/// A name, with `_` for its spaces if need be; an unambiguous first letter; or no preference.
fn name(names: &Names, what: &str, text: &str) -> Result<Option<u16>, String> {
    if matches!(text, "" | "-") {
        return Ok(None);
    }
    let found = names
        .find(text)
        .or_else(|| names.find(&text.replace('_', " ")))
        // Written files put an apostrophe before a name that a spreadsheet would take for a formula.
        .or_else(|| names.find(text.trim_start_matches('\'')));
    if found.is_some() {
        return Ok(found);
    }
    let lowercase = text.to_lowercase();
    let is_letter = text.chars().count() == 1;
    let starts_so = |word: &&String| is_letter && word.to_lowercase().starts_with(&lowercase);
    let candidates: Vec<&String> = names.words().iter().filter(starts_so).collect();
    match candidates[..] {
        [only] => Ok(names.find(only)),
        [first, second, ..] => Err(format!(
            "the {what} {} could be {} or {}; write it out",
            quote(text),
            quote(first),
            quote(second)
        )),
        [] if lowercase == "any" => Ok(None),
        [] => Err(unknown(what, text, names.words())),
    }
}

pub(super) fn read_requests(scenario: &Scenario, file: &str, text: &str) -> Result<Vec<Listed>> {
    let mut reader = RequestReader::new(scenario);
    let mut faults = Faults::new(file);
    let mut lines = content_lines(text).peekable();
    lines.next_if(|(_, text)| is_header(text));
    let mut requests = Vec::new();
    for (line, text) in lines {
        requests.extend(faults.check(line, reader.request(line, text)));
    }
    faults.finish()?;
    Ok(requests)
}
