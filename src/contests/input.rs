//! The input of `team` and `olympiad`.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::olympiad::{OLYMPIADS, Olympiad, Participant, Round, WantedTeam};
use super::team::{Formation, Player, Role, Squad};
use crate::error::{Diagnostics, Error, Result, expected, printable, unknown};
use crate::read::{Input, content_lines};

const DASHES: [char; 4] = ['-', '–', '—', '−'];
/// A player's years follow a number, a name of one word or more, and a role.
const FIELDS_BEFORE_YEARS: usize = 3;
const ANY_WHOLE: RangeInclusive<u64> = 0..=u64::MAX;

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';'))
        .filter(|word| !word.is_empty())
}

fn whole_in(text: &str, range: RangeInclusive<u64>, what: &str) -> Result<u64, String> {
    match text.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(expected(what, text)),
    }
}

/// Each squad is lines of players and then a formation. A line with only `0` may end the input.
pub(super) fn read_squads(input: &Input) -> Result<Vec<Squad>> {
    let text = input.text()?;
    let mut faults = Diagnostics::new(&input.name);
    let mut squads = Vec::new();
    let mut players: Vec<Player> = Vec::new();
    let mut unfinished_at = None;
    let mut lines = content_lines(&text);
    for (line, text) in lines.by_ref() {
        if words(text).eq(["0"]) {
            break;
        }
        let text = with_plain_dashes(text);
        let fields: Vec<&str> = words(&text).collect();
        if let [only] = fields[..] {
            let players = std::mem::take(&mut players);
            if let Some(formation) = faults.check(line, formation(only)) {
                squads.push(Squad { players, formation });
            }
            unfinished_at = None;
            continue;
        }
        unfinished_at = Some(line);
        let Some(player) = faults.check(line, player(&fields)) else {
            continue;
        };
        if players.iter().any(|other| other.number == player.number) {
            faults.at(line, format!("the number {} is used twice", player.number));
        } else {
            players.push(player);
        }
    }
    if let Some(line) = unfinished_at {
        let problem = "expected a formation such as 4-4-2 after this last player";
        faults.at(line, problem);
    }
    if let Some((line, text)) = lines.next() {
        faults.at(line, expected("nothing after the final 0", text));
    }
    faults.finish()?;
    Ok(squads)
}

/// Spaces around a dash are no separator, so they go.
fn with_plain_dashes(text: &str) -> String {
    let parts: Vec<&str> = text.split(DASHES).map(str::trim).collect();
    parts.join("-")
}

fn formation(text: &str) -> Result<Formation, String> {
    let counts: Vec<_> = text.split('-').map(str::parse::<usize>).collect();
    if let [
        Ok(defenders @ 1..=10),
        Ok(midfielders @ 1..=10),
        Ok(strikers @ 1..=10),
    ] = counts[..]
        && defenders + midfielders + strikers == 10
    {
        return Ok(Formation {
            defenders,
            midfielders,
            strikers,
        });
    }
    let wanted = "a formation of three positive numbers that sum to 10, such as 4-4-2";
    Err(expected(wanted, text))
}

fn player(fields: &[&str]) -> Result<Player, String> {
    let is_years = |&position: &usize| fields[position].starts_with(|c: char| c.is_ascii_digit());
    let first_years = (FIELDS_BEFORE_YEARS..fields.len()).find(is_years);
    let parts = first_years.map(|position| fields.split_at(position));
    let Some(([number, name @ .., letter], years)) = parts else {
        return Err(expected(
            "NUMBER NAME ROLE YEAR-YEAR ...",
            &fields.join(" "),
        ));
    };
    Ok(Player {
        number: whole_in(number, 1..=99, "a number from 1 to 99")? as u8,
        name: printable(&name.join(" ")),
        role: role(letter)?,
        years: years_played(years)?,
    })
}

fn role(letter: &str) -> Result<Role, String> {
    let mut roles = Role::ALL.into_iter();
    let found = roles.find(|role| role.letter().eq_ignore_ascii_case(letter));
    found.ok_or_else(|| expected("a role of G, D, M or S", letter))
}

fn years_played(fields: &[&str]) -> Result<u32, String> {
    const WANTED: &str = "years from earlier to later, such as 2001-2004";
    let mut spells = Vec::new();
    for text in fields {
        spells.push(spell(text).ok_or_else(|| expected(WANTED, text))?);
    }
    spells.sort_by_key(|spell| *spell.start());
    for (earlier, later) in spells.iter().zip(spells.iter().skip(1)) {
        if later.start() <= earlier.end() {
            return Err(format!("the year {} is in two ranges", later.start()));
        }
    }
    Ok(spells.iter().map(|spell| spell.len() as u32).sum())
}

fn spell(text: &str) -> Option<RangeInclusive<u16>> {
    let (first, last) = text.split_once('-')?;
    let years = first.parse().ok()?..=last.parse().ok()?;
    (!years.is_empty()).then_some(years)
}

struct Line<'a> {
    number: usize,
    words: Vec<&'a str>,
}

impl Line<'_> {
    /// The count of olympiads may have their names on its line.
    fn is_participant(&self) -> bool {
        let second = self.words.get(1);
        second.is_some_and(|word| Olympiad::named(word).is_none())
    }
}

/// A count and that many lines of participants, then a count and that many names of olympiads.
pub(super) fn read_round(input: &Input) -> Result<Round> {
    let text = input.text()?;
    let mut faults = Diagnostics::new(&input.name);
    let lines: Vec<Line<'_>> = content_lines(&text)
        .map(|(number, text)| Line {
            number,
            words: words(text).collect(),
        })
        .collect();
    let Some((count, rest)) = lines.split_first() else {
        let problem = "expected the number of participants, found nothing";
        return Err(Error::at(&input.name, 1, problem));
    };
    let listed = rest.iter().take_while(|line| line.is_participant()).count();
    let (listed, rest) = rest.split_at(listed);
    let count_text = count.words.join(" ");
    check_count(
        count.number,
        &count_text,
        listed.len(),
        "participants",
        &mut faults,
    );
    let participants = read_participants(listed, &mut faults);
    let next_line = listed.last().unwrap_or(count).number + 1;
    let wanted = read_wanted(rest, next_line, &mut faults);
    faults.finish()?;
    Ok(Round {
        file: input.name.clone(),
        participants,
        wanted,
    })
}

/// Checks that `text` is the number of `things` that were `found` after it.
fn check_count(line: usize, text: &str, found: usize, things: &str, faults: &mut Diagnostics) {
    let declared = whole_in(text, ANY_WHOLE, &format!("the number of {things}"));
    if let Some(declared) = faults.check(line, declared)
        && declared != found as u64
    {
        let problem = format!("expected {declared} {things} as this line says, found {found}");
        faults.at(line, problem);
    }
}

fn read_participants(lines: &[Line<'_>], faults: &mut Diagnostics) -> Vec<Participant> {
    let mut participants = Vec::new();
    let mut ids = HashSet::new();
    for line in lines {
        let Some(one) = faults.check(line.number, participant(&line.words)) else {
            continue;
        };
        if ids.insert(one.id) {
            participants.push(one);
        } else {
            faults.at(line.number, format!("the id {} is used twice", one.id));
        }
    }
    participants
}

/// A missing count is a fault of `next_line`.
fn read_wanted(lines: &[Line<'_>], next_line: usize, faults: &mut Diagnostics) -> Vec<WantedTeam> {
    let mut words = lines
        .iter()
        .flat_map(|line| line.words.iter().map(|&word| (line.number, word)));
    let (count_line, count) = words.next().unwrap_or((next_line, ""));
    check_count(
        count_line,
        count,
        words.clone().count(),
        "olympiads",
        faults,
    );
    let known = OLYMPIADS.map(|olympiad| olympiad.name);
    let mut wanted = Vec::new();
    for (line, name) in words {
        match Olympiad::named(name) {
            Some(olympiad) => wanted.push(WantedTeam { olympiad, line }),
            None => faults.at(line, unknown("olympiad", name, known)),
        }
    }
    wanted
}

fn participant(fields: &[&str]) -> Result<Participant, String> {
    let [id, gender, grade, age, score] = fields else {
        return Err(expected("ID GENDER GRADE AGE SCORE", &fields.join(" ")));
    };
    let is_female = match gender.to_ascii_lowercase().as_str() {
        "female" => true,
        "male" => false,
        _ => return Err(expected("male or female", gender)),
    };
    Ok(Participant {
        id: whole_in(id, ANY_WHOLE, "an id of digits")?,
        is_female,
        grade: whole_in(grade, 1..=11, "a grade from 1 to 11")?,
        age: whole_in(age, 1..=99, "an age in years")?,
        score: whole_in(score, ANY_WHOLE, "a whole score of 0 or more")?,
    })
}
