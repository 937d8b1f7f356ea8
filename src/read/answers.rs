//! Answers to a request list, as `replay` prints them: the tables and then the wait, or `Impossible`.

use std::ops::Range;

use super::input::{Input, content_lines, tidy};
use super::quoting::{self, quoted, unquoted};
use super::values::number;
use crate::error::{Diagnostics, Result, expected};
use crate::floor::{Floor, TableIndex};
use crate::time::Millis;

#[derive(Clone, Debug)]
pub(crate) enum Answer {
    Impossible,
    /// Tables in floor order, and the wait.
    Seated(Vec<TableIndex>, Millis),
    UnknownTable(String),
}

const FORM: &str = "table numbers and a wait of 0 or more, such as \"11 12 0\", or Impossible";
const MOST_WORDS_IN_ID: usize = 8;

/// Each answer, with its line.
pub(crate) fn read_answers(floor: &Floor, input: &Input) -> Result<Vec<(usize, Answer)>> {
    let text = input.text()?;
    let mut faults = Diagnostics::new(&input.name);
    let mut answers = Vec::new();
    for (line, text) in (1..).zip(text.lines()) {
        // An id may hold what would otherwise begin a comment.
        if let Ok(seated @ Answer::Seated(..)) = answer(floor, text.trim()) {
            answers.push((line, seated));
        } else if let Some((_, text)) = content_lines(text).next()
            && let Some(answer) = faults.check(line, answer(floor, text))
        {
            answers.push((line, answer));
        }
    }
    faults.finish()?;
    Ok(answers)
}

fn answer(floor: &Floor, text: &str) -> Result<Answer, String> {
    if text.eq_ignore_ascii_case("impossible") {
        return Ok(Answer::Impossible);
    }
    let Some((ids, wait)) = text.rsplit_once(char::is_whitespace) else {
        return Err(expected(FORM, text));
    };
    let wait = number(wait, Some('.'), FORM)? * Millis::MINUTE.0 as f64;
    if !(0.0..Millis::HORIZON.0 as f64).contains(&wait) {
        return Err(expected(FORM, text));
    }
    Ok(match tables_in(floor, ids) {
        Ok(tables) => Answer::Seated(tables, Millis(wait.round() as i64)),
        Err(unknown) => Answer::UnknownTable(unknown),
    })
}

/// The tables of an answer: as they are, or each in quotes if they would not read back so.
pub(crate) fn written_tables(floor: &Floor, ids: &[String]) -> String {
    let plain = ids.join(" ");
    let mut tables: Vec<TableIndex> = ids
        .iter()
        .filter_map(|id| floor.find_named(id))
        .flatten()
        .collect();
    tables.sort_unstable();
    if tables_in(floor, &tidy(&plain)) == Ok(tables) {
        return plain;
    }
    let each: Vec<String> = ids.iter().map(|id| quoted(id)).collect();
    each.join(" ")
}

/// In floor order. `Err` has the id that the floor lacks.
fn tables_in(floor: &Floor, ids: &str) -> Result<Vec<TableIndex>, String> {
    let mut tables = match quoted_tables(floor, ids) {
        Some(tables) => tables,
        None => plain_tables(floor, ids)?,
    };
    tables.sort_unstable();
    Ok(tables)
}

/// `None` unless every id is in quotes, and on the floor.
fn quoted_tables(floor: &Floor, ids: &str) -> Option<Vec<TableIndex>> {
    let mut tables = Vec::new();
    for field in quoting::split(ids, char::is_whitespace) {
        if !field.is_empty() {
            tables.extend(floor.find_named(&unquoted(field)?)?);
        }
    }
    Some(tables)
}

fn plain_tables(floor: &Floor, ids: &str) -> Result<Vec<TableIndex>, String> {
    let words = id_words(floor, ids);
    let mut tables = Vec::new();
    let mut rest = &words[..];
    while let [first, ..] = rest {
        let (table, after) = leading_table(floor, rest).ok_or(*first)?;
        tables.extend(table);
        rest = after;
    }
    Ok(tables)
}

/// Splits at spaces, and at a `+` that is no part of an id.
fn id_words<'a>(floor: &Floor, ids: &'a str) -> Vec<&'a str> {
    let mut words = Vec::new();
    for word in ids.split_whitespace() {
        if floor.find_named(word).is_some() {
            words.push(word);
        } else {
            words.extend(word.split('+'));
        }
    }
    words
}

/// The table or seats that `words` begin with, and the words after it. An id may have spaces in it, so the longest match wins.
fn leading_table<'a>(
    floor: &Floor,
    words: &'a [&'a str],
) -> Option<(Range<TableIndex>, &'a [&'a str])> {
    let most = words.len().min(MOST_WORDS_IN_ID);
    (1..=most).rev().find_map(|count| {
        let (id, after) = words.split_at(count);
        Some((floor.find_named(&id.join(" "))?, after))
    })
}
