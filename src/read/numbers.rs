//! Numbers as people write them: `7,5`, `1.012,40`, `$1,180.00`.

use crate::error::expected;
use crate::floor::LARGEST_PARTY;

/// The decimal mark that `text` must be using, if it can only be read one way.
fn mark_in(text: &str) -> Option<char> {
    let position = text.rfind(['.', ','])?;
    let (before, mark) = (&text[..position], char::from(text.as_bytes()[position]));
    let digits_after = text[position + 1..].bytes().take_while(u8::is_ascii_digit).count();
    let leading = before.trim_start_matches(|c: char| !c.is_ascii_digit());
    if before.contains(mark) {
        return Some(if mark == '.' { ',' } else { '.' });
    }
    (digits_after != 3 || !(1..=3).contains(&leading.len()) || leading.starts_with('0')).then_some(mark)
}

/// The decimal mark of a column, if all of its telling cells agree.
pub(super) fn column_mark<'a>(cells: impl Iterator<Item = &'a str>) -> Option<char> {
    let mut marks = cells.filter_map(mark_in);
    marks.next().filter(|first| marks.all(|mark| mark == *first))
}

/// Reads a number. `column_mark` settles one such as `1,234`; without it, that is an error.
pub(super) fn number(text: &str, column_mark: Option<char>, what: &str) -> Result<f64, String> {
    let compact = text.replace([' ', '\'', '’'], "").replace('−', "-");
    let mark = match mark_in(&compact).or(column_mark) {
        None if compact.contains(['.', ',']) && compact.bytes().all(|byte| !byte.is_ascii_alphabetic()) => {
            return Err(format!(
                "{}, which could be thousands or decimals; write it with two decimals or none",
                expected(what, text)
            ));
        }
        mark => mark.unwrap_or('.'),
    };
    let (whole, fraction) = compact.split_once(mark).unwrap_or((&compact, ""));
    let mut groups = whole.split(['.', ',']);
    let is_grouped_in_threes =
        groups.clone().skip(1).all(|group| group.len() == 3) && text.split(' ').skip(1).all(|group| group.len() >= 3);
    let plain = groups.by_ref().collect::<String>() + if fraction.is_empty() { "" } else { "." } + fraction;
    plain
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite() && is_grouped_in_threes)
        .ok_or_else(|| expected(what, text))
}

/// A sum with or without its currency. Brackets mean minus.
pub(super) fn money(text: &str, column_mark: Option<char>) -> Result<f64, String> {
    let digits = text.trim_matches(|c: char| !c.is_ascii_digit());
    let digits = text
        .find(digits)
        .filter(|&start| {
            start > 0 && text[..start].ends_with(['.', ',']) && !text[..start].contains(char::is_alphabetic)
        })
        .map_or(digits, |start| &text[start - 1..start + digits.len()]);
    let sign =
        if text.starts_with('(') || text.trim_end_matches(['-', ',', '.']).contains(['-', '−']) { -1.0 } else { 1.0 };
    let sum = number(if digits.is_empty() { text } else { digits }, column_mark, "a sum of money")?;
    if sum.abs() <= 1e12 { Ok(sign * sum) } else { Err(expected("a sum of money up to 10^12", text)) }
}

/// A count such as `4`, or `4.0` or `4E+00` as a spreadsheet may save it.
pub(super) fn whole(text: &str) -> Option<u64> {
    if text.contains("E+") || text.contains("e+") {
        return text
            .replace(',', ".")
            .parse::<f64>()
            .ok()
            .filter(|count| (0.0..1e9).contains(count) && count.fract() == 0.0)
            .map(|count| count as u64);
    }
    let digits = text
        .split_once(['.', ','])
        .filter(|(_, zeros)| matches!(*zeros, "0" | "00"))
        .map_or(text, |(digits, _)| digits);
    digits.parse().ok()
}

pub(super) fn party_size(text: &str) -> Result<u16, String> {
    let size = whole(text).filter(|size| (1..=LARGEST_PARTY.into()).contains(size));
    size.map(|size| size as u16).ok_or_else(|| expected("a party size from 1 to 1,000", text))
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
            ("$.50", 0.5),
        ];
        for (text, sum) in spellings.into_iter().chain([
            ("1 012,40", 1012.4),
            ("CHF 1'012.40", 1012.4),
            ("74,-", 74.0),
            ("1,234,567", 1234567.0),
        ]) {
            assert_eq!(money(text, None), Ok(sum), "{text}");
        }
        assert!(["1.234", "1,234", "free", "1,2,3", "12 3"].iter().all(|text| money(text, None).is_err()));
        assert_eq!(money("1.234", column_mark(["74,50", "1.234"].into_iter())), Ok(1234.0));
    }
}
