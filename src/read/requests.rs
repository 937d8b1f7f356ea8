//! Request lists (`TIME SIZE SECTION KIND`).

use super::input::{content_lines, tidy};
use super::model::ListForm;
use super::quoting::{self, find_written, masked, unquoted};
use super::values::{number, party_size};
use crate::error::{Diagnostics, Result, expected, quote, unknown};
use crate::floor::{Names, Party, Wish};
use crate::guests::Listed;
use crate::scenario::Service;
use crate::time::{A_TYPED_TIME, Millis, TypedTime, parse_clock};

/// A section and a kind.
const MOST_WISHES: usize = 2;

/// Reads the parts of a request against one scenario.
pub(crate) struct RequestReader<'s> {
    pub(super) service: &'s Service,
}

impl<'s> RequestReader<'s> {
    pub(crate) fn new(service: &'s Service) -> Self {
        Self { service }
    }

    /// A line as typed. `None` if it is blank or a comment.
    pub(crate) fn typed(&self, line: usize, text: &str) -> Option<Result<Listed, String>> {
        content_lines(&tidy(text))
            .next()
            .map(|(_, text)| self.request(line, text))
    }

    /// A request that is added to a list of some `form`.
    pub(super) fn added(&self, text: &str, form: ListForm) -> Result<Listed, String> {
        let hours = self.service.hours;
        self.request_timed_by(0, tidy(text).trim(), |text| {
            let clock = TypedTime::parse(text).map(|time| time.in_service(hours));
            if form != ListForm::Requests {
                let time = clock.ok_or_else(|| expected(A_TYPED_TIME, text))?;
                return self.once_open(time, text);
            }
            // As in the list a number is minutes, unless it is plainly off the clock, as `1930` and `19.30` are.
            let listed = self.time(text, None)?;
            let is_written_as_clock = (text.contains('.') && listed >= Millis::MINUTE)
                || (text.len() == "0030".len() && text.starts_with('0') && !text.contains('.'));
            match clock {
                Some(time)
                    if is_written_as_clock || hours.distance(time) < hours.distance(listed) =>
                {
                    self.once_open(time, text)
                }
                _ => Ok(listed),
            }
        })
    }

    fn request(&self, line: usize, text: &str) -> Result<Listed, String> {
        self.request_timed_by(line, text, |time| self.time(time, None))
    }

    fn request_timed_by(
        &self,
        line: usize,
        text: &str,
        read_time: impl FnOnce(&str) -> Result<Millis, String>,
    ) -> Result<Listed, String> {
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
        let time = read_time(time)?;
        let party = self.party(party_size(size)?, section, kind)?;
        Ok(Listed::asking(line, time, party))
    }

    /// A clock time, or minutes after opening.
    pub(super) fn time(&self, text: &str, mark: Option<char>) -> Result<Millis, String> {
        let hours = self.service.hours;
        let is_a_number = text.parse::<f64>().is_ok();
        let time = match (!is_a_number).then(|| TypedTime::parse(text)).flatten() {
            Some(time) => time.in_service(hours),
            None => minutes(
                text,
                mark,
                "minutes after opening or a clock time such as 19:30",
            )?,
        };
        self.once_open(time, text)
    }

    fn once_open(&self, time: Millis, text: &str) -> Result<Millis, String> {
        let hours = self.service.hours;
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

    pub(super) fn party(&self, size: u16, section: &str, kind: &str) -> Result<Party, String> {
        let floor = &self.service.floor;
        Ok(Party {
            size,
            wish: Wish {
                section: name(&floor.sections, "section", section)?,
                kind: name(&floor.kinds, "kind", kind)?,
            },
        })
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
    let parts = match separator(&masked(text)) {
        Some(separator) => quoting::split(text.trim_end_matches(separator), |c| c == separator),
        None => {
            let mut words = quoting::split(text, char::is_whitespace);
            words.retain(|word| !word.is_empty());
            words
        }
    };
    let bare = |part: &str| unquoted(part).unwrap_or_else(|| part.trim_matches('"').to_owned());
    let mut fields: Vec<String> = parts.into_iter().map(|part| bare(part.trim())).collect();
    if let [time, suffix, ..] = &fields[..]
        && suffix.starts_with(char::is_alphabetic)
        && TypedTime::parse(&format!("{time} {suffix}")).is_some()
    {
        fields[0] = format!("{time} {suffix}");
        fields.remove(1);
    }
    fields
}

/// The time of a request such as `7:30 pm 4`, as it is written.
pub(crate) fn time_asked(request: &str) -> Option<String> {
    fields(tidy(request).trim()).into_iter().next()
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
    let found = find_written(names, text).or_else(|| find_written(names, &text.replace('_', " ")));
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

pub(super) fn read_requests(service: &Service, file: &str, text: &str) -> Result<Vec<Listed>> {
    let reader = RequestReader::new(service);
    let mut faults = Diagnostics::new(file);
    let mut lines = content_lines(text).peekable();
    lines.next_if(|(_, text)| is_header(text));
    let mut requests = Vec::new();
    for (line, text) in lines {
        requests.extend(faults.check(line, reader.request(line, text)));
    }
    faults.finish()?;
    Ok(requests)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_asked_is_found_whatever_separates_the_fields() {
        for request in [
            "19:30 4",
            "19:30,4",
            "19:30, 4",
            "19:30;4",
            "7:30 pm 4",
            "7:30 pm, 4",
        ] {
            let time = time_asked(request).and_then(|time| parse_clock(&time));
            assert_eq!(time, Some(Millis::minutes(19 * 60 + 30)), "{request}");
        }
    }
}
