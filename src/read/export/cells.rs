//! The cells that hold a size, a length of stay or some tables.

use super::stamp::Stamp;
use super::words::{among, month, plain};
use crate::error::{expected, quote};
use crate::floor::{Floor, LARGEST_PARTY, TableIndex};
use crate::read::numbers::{number, whole};
use crate::scenario::expand_ids;
use crate::time::{Millis, parse_clock};

/// `4`, `4 pers.`, or `4+1` for five.
pub(super) fn size(text: &str) -> Result<u16, String> {
    let digits = text.trim_end_matches(|c: char| !c.is_ascii_digit());
    let unit = plain(&text[digits.len()..]);
    let is_unit = text == digits
        || among("p pp pax pers person personen personnes personas people guest guests cover covers couverts", &unit);
    let sum =
        whole(digits).or_else(|| digits.split('+').try_fold(0, |sum: u64, part| sum.checked_add(whole(part.trim())?)));
    sum.filter(|sum| is_unit && *sum <= LARGEST_PARTY.into())
        .map(|sum| sum as u16)
        .ok_or_else(|| expected("one party size, up to 1,000", text))
}

/// `90`, `90 min`, `1:30`, `1h 30m`, `1,5 h`, or a spreadsheet's fraction of a day.
pub(super) fn stay(text: &str, in_hours: bool) -> Result<Millis, String> {
    const A_STAY: &str = "a length of stay such as 90 or 1:30";
    if text.contains(':') {
        return parse_clock(text)
            .or_else(|| Stamp::parse(text).filter(|stamp| stamp.day.is_none())?.clock)
            .ok_or_else(|| expected(A_STAY, text));
    }
    let (mut rest, mut minutes, mut unit_so_far) = (text, 0.0, if in_hours { 60.0 } else { 1.0 });
    while !rest.is_empty() {
        let (digits, after) =
            rest.split_at(rest.find(|c: char| !(c.is_ascii_digit() || c == '.' || c == ',')).unwrap_or(rest.len()));
        let (unit, later) = after.split_at(after.find(|c: char| c.is_ascii_digit()).unwrap_or(after.len()));
        let amount =
            number(digits, digits.chars().find(|c| !c.is_ascii_digit()), A_STAY).map_err(|_| expected(A_STAY, text))?;
        let unit = match plain(unit).as_str() {
            "" if amount < 1.0 && digits == text && !in_hours => 24.0 * 60.0,
            "" if after.trim().is_empty() => unit_so_far,
            unit if among("m min mins minute minutes minuten minutos", unit) => 1.0,
            unit if among("h hr hrs hour hours std stunde stunden heure heures hora horas", unit) => 60.0,
            _ => return Err(expected(A_STAY, text)),
        };
        (rest, minutes, unit_so_far) = (later, minutes + amount * unit, 1.0);
    }
    Millis::checked_minutes((minutes * 60.0).round() / 60.0).ok_or_else(|| expected(A_STAY, text))
}

/// The tables in floor order, or a name that is not on the floor.
pub(super) type Tables = Result<Vec<TableIndex>, String>;

/// `11`, `Table 11`, `Booth 1`, `71,72`, `12+13`, `A/B`, `21-23` or `['21', '22']`.
pub(super) fn tables(floor: &Floor, text: &str) -> Result<Tables, String> {
    let found = floor.find(text).map_or_else(|| several_tables(floor, text), |table| Ok(vec![table]));
    let mut words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let day_and_month = words.clone().count() == 2
        && words.clone().any(|word| word.parse::<u8>().is_ok())
        && words.any(|word| month(word).is_some());
    if found.is_err()
        && (day_and_month
            || (text.len() >= 8
                && !text.contains([',', '+'])
                && Stamp::parse(text).is_some_and(|stamp| stamp.day.is_some())))
    {
        return Err(format!(
            "the table {} looks like a date; a spreadsheet does that to 11/12, so type it again as 11+12",
            quote(text)
        ));
    }
    Ok(found)
}

fn several_tables(floor: &Floor, text: &str) -> Tables {
    let listed =
        [" and ", " und ", " et ", " y "].iter().fold(text.to_lowercase(), |text, word| text.replace(word, ","));
    let parts = listed
        .split([',', '+', '/', '&', ';', '|', '\n'])
        .map(|part| part.trim_matches(|c: char| c.is_whitespace() || "[](){}'\"".contains(c)));
    let mut tables = Vec::new();
    for part in parts.filter(|part| !part.is_empty()) {
        let all = |names: Vec<String>| names.iter().map(|name| one_table(floor, name)).collect::<Option<Vec<_>>>();
        let spaced =
            || part.split_whitespace().filter(|word| !among(TABLE_WORDS, &plain(word))).map(String::from).collect();
        let found = all(vec![part.to_owned()])
            .or_else(|| all(expand_ids(part).ok()?))
            .or_else(|| all(spaced()).filter(|found| !found.is_empty()));
        let as_written =
            text.to_ascii_lowercase().find(part).and_then(|start| text.get(start..start + part.len())).unwrap_or(part);
        tables.extend(found.ok_or_else(|| as_written.to_owned())?);
    }
    tables.sort_unstable();
    tables.dedup();
    Ok(tables)
}

const TABLE_WORDS: &str = "table tables tisch tische mesa mesas tbl t no nr";

/// An id, or a word and a number that fit exactly one table.
fn one_table(floor: &Floor, name: &str) -> Option<TableIndex> {
    floor.find(name).or_else(|| {
        let (word, number) = name.split_at(name.find(|c: char| c.is_ascii_digit()).or_else(|| name.rfind(' '))?);
        let (word, number) =
            (plain(word), whole(number).map_or_else(|| number.trim().to_owned(), |number| number.to_string()));
        let is_kind = |table: &TableIndex| plain(floor.kinds.word(Some(floor.table(*table).kind))) == word;
        let is_generic = word.is_empty() || among(TABLE_WORDS, &word);
        let by_number = floor.find(&number).filter(|table| is_generic || is_kind(table));
        let by_initial = word
            .chars()
            .next()
            .and_then(|initial| floor.find(&format!("{initial}{number}")))
            .filter(|table| is_generic || is_kind(table));
        by_number.xor(by_initial)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stays_in_many_spellings() {
        for text in ["90", "90 min", "1:30", "01:30:00", "1:30:00 AM", "1h30", "1h 30m", "1,5 h", "1.5 Std.", "0.0625"]
        {
            assert_eq!(stay(text, false), Ok(Millis::minutes(90)), "{text}");
        }
        assert!(["-5", "long", "60-90"].iter().all(|text| stay(text, false).is_err()));
    }
}
