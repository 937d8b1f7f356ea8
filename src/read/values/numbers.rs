//! Numbers as people write them: `7,5`, `1.012,40`, `$1,180.00`.

use super::words::{among, plain};
use crate::error::expected;
use crate::floor::LARGEST_PARTY;

const LARGEST_SUM: f64 = 1e12;
/// A spreadsheet keeps no more digits than this of a number.
const EXACT_BELOW: f64 = 1e15;

/// A number from a workbook or from JSON as text that reads back in one way only.
pub(crate) fn spelled(number: f64) -> String {
    if number.abs() >= EXACT_BELOW {
        return format!("{number:E}").replace('E', "E+");
    }
    let text = number.to_string();
    let looks_grouped = text
        .split_once('.')
        .is_some_and(|(_, fraction)| fraction.len() == 3);
    if looks_grouped { text + "0" } else { text }
}

/// The decimal mark that `text` must be using, if it can only be read one way.
fn mark_in(text: &str) -> Option<char> {
    let position = text.rfind(['.', ','])?;
    let before = &text[..position];
    let mark = char::from(text.as_bytes()[position]);
    if before.contains(mark) {
        return Some(if mark == '.' { ',' } else { '.' });
    }
    let digits_after = text[position + 1..]
        .bytes()
        .take_while(u8::is_ascii_digit)
        .count();
    let leading = before.trim_start_matches(|c: char| !c.is_ascii_digit());
    let could_group =
        digits_after == 3 && (1..=3).contains(&leading.len()) && !leading.starts_with('0');
    if could_group { None } else { Some(mark) }
}

/// The decimal mark of a column, if all of its telling cells agree. A currency such as `Rs.` tells nothing.
pub(crate) fn column_mark<'a>(cells: impl Iterator<Item = &'a str>) -> Option<char> {
    unanimous(cells.filter_map(|cell| mark_in(digits_of(cell))))
}

/// The one thing that all `votes` say, if there are any and they agree.
pub(crate) fn unanimous<T: PartialEq>(mut votes: impl Iterator<Item = T>) -> Option<T> {
    let first = votes.next()?;
    votes.all(|vote| vote == first).then_some(first)
}

/// Reads a number. `column_mark` settles one such as `1,234`; without it, that is an error.
pub(crate) fn number(text: &str, column_mark: Option<char>, what: &str) -> Result<f64, String> {
    let compact = text.replace([' ', '\'', '’'], "").replace('−', "-");
    let mark = mark_in(&compact).or(column_mark);
    if mark.is_none()
        && compact.contains(['.', ','])
        && !compact.contains(|c: char| c.is_ascii_alphabetic())
    {
        let complaint = expected(what, text);
        return Err(format!(
            "{complaint}, which could be thousands or decimals; write it with two decimals or none"
        ));
    }
    let (whole, fraction) = compact
        .split_once(mark.unwrap_or('.'))
        .unwrap_or((&compact, ""));
    let is_grouped_in_threes = whole
        .split(['.', ','])
        .skip(1)
        .all(|group| group.len() == 3)
        && text.split(' ').skip(1).all(|group| group.len() >= 3);
    let mut digits = whole.replace(['.', ','], "");
    if !fraction.is_empty() {
        digits = format!("{digits}.{fraction}");
    }
    match digits.parse::<f64>() {
        Ok(number) if number.is_finite() && is_grouped_in_threes => Ok(number),
        _ => Err(expected(what, text)),
    }
}

/// A sum without the currency and the sign around it. A mark right before the digits stays, as in `$.50`.
fn digits_of(text: &str) -> &str {
    let Some(first) = text.find(|c: char| c.is_ascii_digit()) else {
        return "";
    };
    let end = text.trim_end_matches(|c: char| !c.is_ascii_digit()).len();
    let before = &text[..first];
    let has_leading_mark = before.ends_with(['.', ',']) && !before.contains(char::is_alphabetic);
    &text[first - usize::from(has_leading_mark)..end]
}

/// A sum with or without its currency. Brackets mean minus.
pub(crate) fn money(text: &str, column_mark: Option<char>) -> Option<f64> {
    // Such as a spreadsheet's #DIV/0!.
    if text.contains(['#', '%']) {
        return None;
    }
    // A dash among the digits belongs to an exponent, and one after the mark, as in `74,-`, says "no cents".
    let digits = digits_of(text);
    let around_digits = text
        .replace(",-", "")
        .replace(".-", "")
        .replacen(digits, "", 1);
    let is_negative = text.starts_with('(') || around_digits.contains(['-', '−']);
    let sum = number(digits, column_mark, "")
        .ok()
        .filter(|sum| sum.abs() <= LARGEST_SUM)?;
    Some(if is_negative { -sum } else { sum })
}

/// A count such as `4`, or `4.0` or `4E+00` as a spreadsheet may save it.
pub(crate) fn whole(text: &str) -> Option<u64> {
    if text.contains("E+") || text.contains("e+") {
        let count: f64 = text.replace(',', ".").parse().ok()?;
        return ((0.0..1e9).contains(&count) && count.fract() == 0.0).then_some(count as u64);
    }
    match text.split_once(['.', ',']) {
        Some((digits, "0" | "00")) => digits.parse().ok(),
        _ => text.parse().ok(),
    }
}

pub(crate) fn party_size(text: &str) -> Result<u16, String> {
    match whole(text) {
        Some(size) if (1..=LARGEST_PARTY.into()).contains(&size) => Ok(size as u16),
        _ => Err(expected("a party size from 1 to 1,000", text)),
    }
}

/// The guests of an export's row: `4`, `4 pers.`, `4+1` for five, or `0`.
pub(crate) fn guest_count(text: &str) -> Option<u16> {
    const NOUNS: &str = "p pp pax pers person persons personen personnes personas persone pessoas people guest guests \
                         cover covers couverts coperti gasten gaste";
    let digits = text.trim_end_matches(|c: char| !c.is_ascii_digit());
    if digits != text && !among(NOUNS, &plain(&text[digits.len()..])) {
        return None;
    }
    let add_part = |sum: u64, part: &str| sum.checked_add(whole(part.trim())?);
    let count = whole(digits).or_else(|| digits.split('+').try_fold(0, add_part))?;
    (count <= u64::from(LARGEST_PARTY)).then_some(count as u16)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_as_spreadsheets_save_them() {
        assert_eq!(
            ["14", "14,0", "1.4E+01", "1.45E+01", "1.400"].map(whole),
            [Some(14), Some(14), Some(14), None, None]
        );
    }

    #[test]
    fn money_in_any_spelling() {
        let spellings = [
            ("1.012,40", 1012.4),
            ("$1,180.00", 1180.0),
            ("74,50 €", 74.5),
            ("-$18.00", -18.0),
            ("(18.00)", -18.0),
            ("18.00-", -18.0),
            ("$.50", 0.5),
            ("1 012,40", 1012.4),
            ("CHF 1'012.40", 1012.4),
            ("74,-", 74.0),
            ("1,234,567", 1234567.0),
            ("Rs. 450", 450.0),
            ("1e-07", 1e-7),
            ("-5E-02", -0.05),
        ];
        for (text, sum) in spellings {
            assert_eq!(money(text, None), Some(sum), "{text}");
        }
        assert!(
            ["1.234", "1,234", "free", "1,2,3", "12 3", "#DIV/0!"]
                .iter()
                .all(|text| money(text, None).is_none())
        );
        assert_eq!(
            money("1.234", column_mark(["74,50", "1.234"].into_iter())),
            Some(1234.0)
        );
        assert_eq!(column_mark(["Bs. 450", "Bs. 1.234"].into_iter()), None);
    }
}
