//! The tables that a cell names, in words and on a floor.

use std::ops::Range;

use crate::floor::{Floor, Piece, TableIndex};
use crate::read::values::{Stamp, among, month, plain, whole};
use crate::scenario::expand_ids;

const TABLE_WORDS: &str =
    "table tables tisch tische mesa mesas tavolo tavoli tafel tafels tbl no nr";
/// A longer range is taken for one name with a dash in it.
const LONGEST_RANGE: usize = 20;

/// Whether a spreadsheet has made a date of two tables, as it does of `11/12`.
pub(super) fn looks_like_date(text: &str) -> bool {
    let mut words = text
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    let is_day_and_month = words.clone().count() == 2
        && words.clone().any(|word| word.parse::<u8>().is_ok())
        && words.any(|word| month(word).is_some());
    let has_year = text
        .split(|c: char| !c.is_ascii_digit())
        .any(|run| run.len() == 4);
    let is_full_date = || text.len() >= 8 && has_year && Stamp::day_in(text).is_some();
    is_day_and_month || (!text.contains([',', '+']) && whole(text).is_none() && is_full_date())
}

/// The parts of `11`, `71,72`, `12+13`, `A/B`, `21 and 22` or `['21', '22']`.
fn parts(text: &str) -> Vec<String> {
    if text.contains("E+") && whole(text).is_some() {
        return vec![text.to_owned()];
    }
    let mut listed = text.to_owned();
    for word in ["and", "und", "et", "y", "e", "en"] {
        listed = listed
            .replace(&format!(" {word} "), ",")
            .replace(&format!(" {} ", word.to_uppercase()), ",");
    }
    let parts = listed.split([',', '+', '/', '&', ';', '|', '\n']);
    let bare =
        parts.map(|part| part.trim_matches(|c: char| c.is_whitespace() || "[](){}'\"".contains(c)));
    bare.filter(|part| !part.is_empty())
        .map(String::from)
        .collect()
}

/// `Table 11` and `11.0` are `11`, `21-23` and `21 22 23` are three names, and `Booth 1` is one.
fn names_in(part: &str) -> Vec<String> {
    let words: Vec<&str> = part.split_whitespace().collect();
    let first_kept = words
        .iter()
        .position(|word| !among(TABLE_WORDS, &plain(word)) && *word != "#")
        .unwrap_or(0);
    let name = words[first_kept..].join(" ");
    let without_zeros = |word: &str| match whole(word) {
        Some(number) if word.contains(['.', 'E']) => number.to_string(),
        _ => word.to_owned(),
    };
    if let Some(range) = expand_ids(&name)
        .ok()
        .filter(|ids| (2..=LONGEST_RANGE).contains(&ids.len()))
    {
        range
    } else if words[first_kept..]
        .iter()
        .all(|word| word.contains(|c: char| c.is_ascii_digit()))
    {
        words[first_kept..]
            .iter()
            .map(|word| without_zeros(word))
            .collect()
    } else {
        vec![name]
    }
}

/// The names in a cell, with no floor to go by.
pub(super) fn names(text: &str) -> Vec<String> {
    parts(text).iter().flat_map(|part| names_in(part)).collect()
}

/// Finds the tables of a cell on a floor.
pub(super) struct Finder<'a> {
    floor: &'a Floor,
    /// The floor's section that the row names, if it has one of that name.
    section: Option<u16>,
}

impl<'a> Finder<'a> {
    pub(super) fn new(floor: &'a Floor, section: &str) -> Self {
        Self {
            floor,
            section: floor.sections.find(section),
        }
    }

    /// `Err` has the name that the floor lacks.
    pub(super) fn tables(&self, text: &str) -> Result<Vec<TableIndex>, String> {
        if self.section.is_none()
            && let Some(tables) = self.joined_ids(text)
        {
            return Ok(tables);
        }
        if let Some(tables) = self.table_or_seats(text) {
            return Ok(tables.collect());
        }
        let mut tables = Vec::new();
        for part in parts(text) {
            let each = |names: Vec<String>| {
                names
                    .iter()
                    .map(|name| self.table_or_seats(name))
                    .collect::<Option<Vec<_>>>()
            };
            let found = each(vec![part.clone()])
                .or_else(|| each(names_in(&part)))
                .or_else(|| each(part.split_whitespace().map(String::from).collect()));
            tables.extend(found.ok_or(part)?.into_iter().flatten());
        }
        Ok(tables)
    }

    /// The floor's very ids with `+` between them, as maitre writes them, whatever else they hold.
    fn joined_ids(&self, text: &str) -> Option<Vec<TableIndex>> {
        // A cell that would pass for a formula is written after an apostrophe.
        let unescaped = text.strip_prefix('\'');
        self.ids_in(text).or_else(|| self.ids_in(unescaped?))
    }

    /// An id may have a `+` in it, so the longest match wins.
    fn ids_in(&self, text: &str) -> Option<Vec<TableIndex>> {
        const MOST_PLUSES_IN_ID: usize = 8;
        let mut tables = Vec::new();
        let mut rest = text;
        loop {
            if let Some(last) = self.floor.find_named(rest) {
                tables.extend(last);
                return Some(tables);
            }
            let pluses = rest.match_indices('+').take(MOST_PLUSES_IN_ID + 1);
            let (end, table) = pluses
                .filter_map(|(end, _)| Some((end, self.floor.find_named(&rest[..end])?)))
                .last()?;
            tables.extend(table);
            rest = &rest[end + 1..];
        }
    }

    /// Seats are `Bar:3-5`, or `Bar 3-5` if no table is called so. A shared table alone stands for all its seats.
    fn table_or_seats(&self, name: &str) -> Option<Range<TableIndex>> {
        if let Some(piece) = self.table(name) {
            return Some(piece.tables);
        }
        self.floor.find_named(name).or_else(|| {
            let (id, seats) = name.rsplit_once(' ')?;
            self.floor.find_piece(id).filter(Piece::is_shared)?;
            self.floor.find_named(&format!("{id}:{seats}"))
        })
    }

    /// Table 1 of the terrace is the terrace's `1`, `T1` or `Terrace 1` before it is any other `1`.
    fn table(&self, name: &str) -> Option<Piece<'_>> {
        let anywhere = self
            .floor
            .find_piece(name)
            .or_else(|| self.by_word_and_number(name));
        let Some(section) = self.section else {
            return anywhere;
        };
        let is_in_section = |piece: &Piece<'_>| piece.first.section == section;
        let has_name_after_letters = |piece: &Piece<'_>| {
            piece
                .id
                .trim_start_matches(|c: char| !c.is_ascii_digit())
                .eq_ignore_ascii_case(name)
        };
        let mut namesakes = self
            .floor
            .pieces()
            .filter(is_in_section)
            .filter(has_name_after_letters);
        anywhere
            .clone()
            .filter(is_in_section)
            .or_else(|| namesakes.next().filter(|_| namesakes.next().is_none()))
            .or(anywhere)
    }

    /// `Table 11`, or `Booth 1` for B1, where just one table fits.
    fn by_word_and_number(&self, name: &str) -> Option<Piece<'_>> {
        let floor = self.floor;
        let (word, number) = name.split_at(
            name.find(|c: char| c.is_ascii_digit())
                .or_else(|| name.rfind(' '))?,
        );
        let word = plain(word);
        let number =
            whole(number).map_or_else(|| number.trim().to_owned(), |number| number.to_string());
        let is_generic = word.is_empty() || word == "t" || among(TABLE_WORDS, &word);
        let is_meant = |piece: &Piece<'_>| {
            is_generic || plain(floor.kinds.word(Some(piece.first.kind))) == word
        };
        let by_number = floor.find_piece(&number).filter(is_meant);
        let by_initial = word
            .chars()
            .next()
            .and_then(|initial| floor.find_piece(&format!("{initial}{number}")))
            .filter(is_meant);
        by_number.xor(by_initial)
    }
}
