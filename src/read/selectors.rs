//! The input of `team` and `olympiad`.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::input::{Input, content_lines};
use crate::error::{Error, Faults, Result, expected, printable, unknown};
use crate::select::olympiad::{OLYMPIADS, Participant, Teams};
use crate::select::team::{LineUps, Player, Role, arrange};

const DASHES: [char; 4] = ['-', '–', '—', '−'];

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';'))
        .filter(|word| !word.is_empty())
}

fn whole_in(text: &str, range: RangeInclusive<u64>, what: &str) -> Result<u64, String> {
    text.parse()
        .ok()
        .filter(|number| range.contains(number))
        .ok_or_else(|| expected(what, text))
}

pub(crate) fn read_team(input: &Input) -> Result<LineUps> {
    let (text, mut faults) = (input.text()?, Faults::new(&input.name));
    let (mut line_ups, mut squad, mut unfinished) = (Vec::new(), Vec::<Player>::new(), None);
    let mut lines = content_lines(&text);
    for (line, text) in lines
        .by_ref()
        .take_while(|(_, text)| !words(text).eq(["0"]))
    {
        // Spaces around a dash are no separator.
        let text = text
            .split(DASHES)
            .map(str::trim)
            .collect::<Vec<_>>()
            .join("-");
        let fields: Vec<&str> = words(&text).collect();
        if let [formation_text] = fields[..] {
            line_ups.extend(
                faults
                    .check(line, formation(formation_text))
                    .map(|formation| arrange(squad.clone(), formation)),
            );
            (squad, unfinished) = (Vec::new(), None);
            continue;
        }
        unfinished = Some(line);
        match faults.check(line, player(&fields)) {
            Some(player) if squad.iter().any(|other| other.number == player.number) => {
                faults.at(line, format!("the number {} is used twice", player.number))
            }
            player => squad.extend(player),
        }
    }
    unfinished.into_iter().for_each(|line| {
        faults.at(
            line,
            "expected a formation such as 4-4-2 after this last player",
        )
    });
    lines
        .take(1)
        .for_each(|(line, text)| faults.at(line, expected("nothing after the final 0", text)));
    faults.finish().map(|()| LineUps(line_ups))
}

fn formation(text: &str) -> Result<[usize; 3], String> {
    let counts = text
        .split('-')
        .map(|count| count.parse().ok().filter(|count| (1..=10).contains(count)))
        .collect::<Option<Vec<usize>>>();
    let counts = counts
        .filter(|counts| counts.iter().sum::<usize>() == 10)
        .and_then(|counts| counts.try_into().ok());
    counts.ok_or_else(|| {
        expected(
            "a formation of three positive numbers that sum to 10, such as 4-4-2",
            text,
        )
    })
}

fn player(fields: &[&str]) -> Result<Player, String> {
    let first_range = fields
        .iter()
        .skip(3)
        .position(|field| field.starts_with(|c: char| c.is_ascii_digit()))
        .map(|position| position + 3);
    let first_range =
        first_range.ok_or_else(|| expected("NUMBER NAME ROLE YEAR-YEAR ...", &fields.join(" ")))?;
    let (number, letter) = (
        whole_in(fields[0], 1..=99, "a number from 1 to 99")? as u8,
        fields[first_range - 1],
    );
    let role = Role::ALL
        .into_iter()
        .find(|role| role.letter().eq_ignore_ascii_case(letter))
        .ok_or_else(|| expected("a role of G, D, M or S", letter))?;
    let mut ranges = Vec::new();
    for text in &fields[first_range..] {
        let ends = text.split_once('-').and_then(|(first, last)| {
            Some((first.parse::<u16>().ok()?, last.parse::<u16>().ok()?))
        });
        ranges.push(
            ends.filter(|(first, last)| first <= last)
                .ok_or_else(|| expected("years from earlier to later, such as 2001-2004", text))?,
        );
    }
    ranges.sort_unstable();
    if let Some(pair) = ranges.windows(2).find(|pair| pair[0].1 >= pair[1].0) {
        return Err(format!("the year {} is in two ranges", pair[1].0));
    }
    let years = ranges
        .iter()
        .map(|(first, last)| u32::from(last - first) + 1)
        .sum();
    Ok(Player {
        number,
        name: printable(&fields[1..first_range - 1].join(" ")),
        role,
        years,
    })
}

pub(crate) fn read_olympiad(input: &Input) -> Result<Teams> {
    let (file, text, mut faults) = (&input.name, input.text()?, Faults::new(&input.name));
    let mut lines = content_lines(&text)
        .map(|(line, text)| (line, words(text).collect::<Vec<_>>()))
        .peekable();
    let (first_line, first) = lines.next().ok_or_else(|| {
        Error::at(
            file,
            1,
            "expected the number of participants, found nothing",
        )
    })?;
    let declared = faults.check(
        first_line,
        whole_in(&first.join(" "), 0..=u64::MAX, "the number of participants"),
    );

    let (mut participants, mut ids, mut listed, mut last_line) =
        (Vec::new(), HashSet::new(), 0, first_line);
    let is_participant = |fields: &[&str]| {
        fields.len() > 1
            && !OLYMPIADS
                .iter()
                .any(|olympiad| olympiad.name.eq_ignore_ascii_case(fields[1]))
    };
    while let Some((line, fields)) = lines.next_if(|(_, fields)| is_participant(fields)) {
        (listed, last_line) = (listed + 1, line);
        match faults.check(line, participant(&fields)) {
            Some(one) if !ids.insert(one.id) => {
                faults.at(line, format!("the id {} is used twice", one.id))
            }
            one => participants.extend(one),
        }
    }
    if let Some(declared) = declared.filter(|declared| *declared != listed) {
        faults.at(
            first_line,
            format!("expected {declared} participants as this line says, found {listed}"),
        );
    }

    let all_read = participants.len() as u64 == listed;
    let mut rest =
        lines.flat_map(|(line, fields)| fields.into_iter().map(move |word| (line, word)));
    let (count_line, count) = rest.next().unwrap_or((last_line + 1, ""));
    let (declared, names) = (
        faults.check(
            count_line,
            whole_in(count, 0..=u64::MAX, "the number of olympiads"),
        ),
        rest.collect::<Vec<_>>(),
    );
    if let Some(declared) = declared.filter(|declared| *declared != names.len() as u64) {
        faults.at(
            count_line,
            format!(
                "expected {declared} olympiads as this line says, found {}",
                names.len()
            ),
        );
    }
    let (selections, mut teams) = (
        OLYMPIADS.map(|olympiad| olympiad.select(&participants)),
        Vec::new(),
    );
    for (line, name) in names {
        match OLYMPIADS
            .iter()
            .position(|olympiad| olympiad.name.eq_ignore_ascii_case(name))
        {
            Some(position) if all_read => {
                teams.extend(faults.check(line, selections[position].clone()))
            }
            Some(_) => {}
            None => faults.at(
                line,
                unknown("olympiad", name, OLYMPIADS.map(|olympiad| olympiad.name)),
            ),
        }
    }
    faults.finish().map(|()| Teams(teams))
}

fn participant(fields: &[&str]) -> Result<Participant, String> {
    let [id, gender, grade, age, score] = fields else {
        return Err(expected("ID GENDER GRADE AGE SCORE", &fields.join(" ")));
    };
    let is_female = ["male", "female"]
        .iter()
        .position(|word| word.eq_ignore_ascii_case(gender))
        .ok_or_else(|| expected("male or female", gender))?
        == 1;
    Ok(Participant {
        id: whole_in(id, 0..=u64::MAX, "an id of digits")?,
        is_female,
        grade: whole_in(grade, 1..=11, "a grade from 1 to 11")?,
        age: whole_in(age, 1..=99, "an age in years")?,
        score: whole_in(score, 0..=u64::MAX, "a whole score of 0 or more")?,
    })
}
