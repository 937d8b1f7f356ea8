//! Comparing words whatever their case, accents and punctuation, and the few that any file may hold.

use unicode_normalization::UnicodeNormalization;

/// Lower case, without accents, punctuation or spaces.
pub(crate) fn plain(text: &str) -> String {
    // Decomposing parts a letter from its accents, which are then dropped like punctuation.
    let letters = text.chars().flat_map(char::to_lowercase).nfd();
    let is_kept = |letter: &char| letter.is_alphanumeric() && !matches!(letter, 'º' | 'ª');
    letters
        .filter(is_kept)
        .collect::<String>()
        .replace('ß', "ss")
}

/// Whether `word` is among the space-separated `words`.
pub(crate) fn among(words: &str, word: &str) -> bool {
    // Splitting a `str` searches afresh for each space, which is slow for such short words.
    let mut known = words.as_bytes().split(|byte| *byte == b' ');
    known.any(|known| known == word.as_bytes())
}

/// The start of `text` whose every character `belongs`, and the rest.
pub(super) fn split_while(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !belongs(c)).unwrap_or(text.len()))
}

const YES: &str =
    "true t yes y 1 x ja j wahr waar oui o vrai si s sim vero verdadero verdadeiro checked";
const NO: &str = "false f no n 0 nein nee falsch onwaar non nao faux falso unchecked";

/// An empty cell is no.
pub(crate) fn yes_or_no(text: &str) -> Option<bool> {
    match text {
        "1.0" | "1,0" | "1.00" | "1,00" | "✓" | "✔" | "☑" => return Some(true),
        "" | "0.0" | "0,0" | "0.00" | "0,00" | "☐" => return Some(false),
        _ => {}
    }
    let word = plain(text);
    if among(YES, &word) {
        Some(true)
    } else {
        among(NO, &word).then_some(false)
    }
}

const MONTHS: [&str; 12] = [
    "january januar januari janner janvier enero gennaio janeiro",
    "february februar februari fevrier febrero febbraio fevereiro",
    "march marz mrz maerz mars marzo maart mrt marco",
    "april avril abril aprile",
    "may mai mayo maggio mei maio",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august augustus aout agosto",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",
];

/// The month, from 1, whose name `text` is or begins.
pub(crate) fn month(text: &str) -> Option<i16> {
    if text.len() < 3 {
        return None;
    }
    let word = plain(text);
    let is_meant =
        |names: &&str| word.len() >= 3 && names.split(' ').any(|name| name.starts_with(&word));
    MONTHS
        .iter()
        .position(is_meant)
        .map(|position| position as i16 + 1)
}
