//! Request lists (`TIME SIZE SECTION KIND`), and answers to them.

use super::input::{Input, content_lines, tidy};
use super::values::{number, party_size};
use crate::audit::Answer;
use crate::error::{Faults, Result, expected, quote, unknown};
use crate::floor::{Classes, Floor, Names, Party, Wish};
use crate::guests::Listed;
use crate::scenario::Scenario;
use crate::time::{Millis, parse_clock};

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
            [time, size, wishes @ ..] if wishes.len() <= 2 => (time, size, wishes),
            _ => {
                return Err(expected(
                    "TIME SIZE [SECTION [KIND]], such as \"60 5 N B\"",
                    text,
                ));
            }
        };
        let wish = |position: usize| wishes.get(position).map_or("", String::as_str);
        let (time, size) = (self.time(time, None)?, party_size(size)?);
        Ok(Listed::asking(
            line,
            time,
            self.party(size, wish(0), wish(1))?,
        ))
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
        self.require_profile(party).map(|()| party)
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
    let minutes = number(text, mark.or((!text.contains(',')).then_some('.')), what)?;
    Millis::checked_minutes(minutes).ok_or_else(|| expected("a time within 100 years", text))
}

/// Splits at spaces, or at the commas or semicolons that a spreadsheet put in. `7:30 pm` stays one field.
fn fields(text: &str) -> Vec<String> {
    let has_commas =
        text.matches(',').count() > 1 || text.contains(", ") || !text.contains(char::is_whitespace);
    let mut fields: Vec<String> = match [(';', text.contains(';')), (',', has_commas)]
        .into_iter()
        .find(|(_, separates)| *separates)
    {
        Some((separator, _)) => text
            .trim_end_matches(separator)
            .split(separator)
            .map(|field| field.trim().trim_matches('"').to_owned())
            .collect(),
        None => text
            .split_whitespace()
            .map(|field| field.trim_matches('"').to_owned())
            .collect(),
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
    matches!(&fields(text)[..], [time, size, wishes @ ..] if is_time(time) && party_size(size).is_ok() && wishes.len() <= 2)
}

/// A name, with `_` for its spaces if need be; an unambiguous first letter; or no preference.
fn name(names: &Names, what: &str, text: &str) -> Result<Option<u16>, String> {
    // Written files put an apostrophe before a name that a spreadsheet would take for a formula.
    let spellings = || {
        [
            text.to_owned(),
            text.replace('_', " "),
            text.trim_start_matches('\'').to_owned(),
        ]
    };
    if matches!(text, "" | "-") {
        return Ok(None);
    }
    if let Some(found) = names
        .find(text)
        .or_else(|| spellings().iter().find_map(|spelling| names.find(spelling)))
    {
        return Ok(Some(found));
    }
    let letter = text.to_lowercase();
    let starts_so =
        |word: &&String| text.chars().count() == 1 && word.to_lowercase().starts_with(&letter);
    match names.words().iter().filter(starts_so).collect::<Vec<_>>()[..] {
        [only] => Ok(names.find(only)),
        [first, second, ..] => Err(format!(
            "the {what} {} could be {} or {}; write it out",
            quote(text),
            quote(first),
            quote(second)
        )),
        [] if letter == "any" => Ok(None),
        [] => Err(unknown(what, text, names.words())),
    }
}

pub(super) fn read_requests(scenario: &Scenario, file: &str, text: &str) -> Result<Vec<Listed>> {
    let (mut reader, mut faults) = (RequestReader::new(scenario), Faults::new(file));
    let mut lines = content_lines(text).peekable();
    lines.next_if(
        |(_, text)| matches!(&fields(&text.to_lowercase())[..], [time, size, ..] if time == "time" && size == "size"),
    );
    let requests = lines
        .filter_map(|(line, text)| faults.check(line, reader.request(line, text)))
        .collect();
    faults.finish().map(|()| requests)
}

/// Lines as `replay` prints them: the tables and then the wait, or `Impossible`.
pub(crate) fn read_answers(floor: &Floor, input: &Input) -> Result<Vec<(usize, Answer)>> {
    let (text, mut faults) = (input.text()?, Faults::new(&input.name));
    let answers = content_lines(&text)
        .filter_map(|(line, text)| Some((line, faults.check(line, answer(floor, text))?)))
        .collect();
    faults.finish().map(|()| answers)
}

fn answer(floor: &Floor, text: &str) -> Result<Answer, String> {
    const FORM: &str = "table numbers and a wait of 0 or more, such as \"11 12 0\", or Impossible";
    if text.eq_ignore_ascii_case("impossible") {
        return Ok(Answer::Impossible);
    }
    let (ids, wait) = text
        .rsplit_once(char::is_whitespace)
        .ok_or_else(|| expected(FORM, text))?;
    let wait = number(wait, Some('.'), FORM)? * Millis::MINUTE.0 as f64;
    if !(0.0..Millis::HORIZON.0 as f64).contains(&wait) {
        return Err(expected(FORM, text));
    }
    let words: Vec<&str> = ids
        .split_whitespace()
        .flat_map(|word| {
            if floor.find(word).is_some() {
                vec![word]
            } else {
                word.split('+').collect()
            }
        })
        .collect();
    let (mut tables, mut rest) = (Vec::new(), &words[..]);
    while let [first, ..] = rest {
        // An id may have spaces in it, so the longest match wins.
        let found = (1..=rest.len().min(8))
            .rev()
            .find_map(|count| Some((count, floor.find(&rest[..count].join(" "))?)));
        let Some((count, table)) = found else {
            return Ok(Answer::UnknownTable((*first).to_owned()));
        };
        tables.push(table);
        rest = &rest[count..];
    }
    tables.sort_unstable();
    Ok(Answer::Seated(tables, Millis(wait.round() as i64)))
}
