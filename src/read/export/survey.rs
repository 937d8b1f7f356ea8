//! What only a whole column can settle: the order of dates, the meaning of statuses, and the site.

use std::collections::{BTreeMap, BTreeSet};

use super::hints::{Columns, Hints};
use super::stamp::{DateOrder, Stamp};
use super::words::{self, Field, plain};
use crate::error::{Error, Faults, Result, quote};
use crate::history::Status;
use crate::read::grid::Row;
use crate::read::numbers::column_mark;
use crate::time::Millis;

const STAMPS: [Field; 5] = [Field::Date, Field::Time, Field::Seated, Field::Left, Field::Cancelled];

pub(super) struct Survey<'a> {
    pub(super) date_order: DateOrder,
    /// Whether the date column holds times too. A spreadsheet writes a bare date as midnight.
    pub(super) dates_have_times: bool,
    pub(super) all_in_utc: bool,
    pub(super) money_mark: Option<char>,
    pub(super) statuses: BTreeMap<&'a str, Status>,
    pub(super) site: Option<String>,
}

/// `rows` are those that may be parties.
pub(super) fn survey<'a>(
    file: &str,
    rows: impl Iterator<Item = Row<'a>> + Clone,
    columns: &Columns,
    hints: &Hints,
) -> Result<Survey<'a>> {
    let column =
        |field| rows.clone().map(move |row| (row.line, columns.cell(row, field))).filter(|(_, cell)| !cell.is_empty());
    let (mut dates_have_times, mut offsets) = (false, BTreeSet::new());
    // The first cell that can only be day first, that can only be month first, and that could be either.
    let mut examples: [Option<(usize, &str)>; 3] = [None; 3];
    for (field, (line, cell)) in STAMPS.into_iter().flat_map(|field| column(field).map(move |cell| (field, cell))) {
        let Some(stamp) = Stamp::parse(cell) else { continue };
        dates_have_times |= field == Field::Date && stamp.clock > Some(Millis::ZERO);
        offsets.extend(stamp.offset);
        let kind =
            match [DateOrder::DayFirst, DateOrder::MonthFirst].map(|order| stamp.day.and_then(|day| day.read(order))) {
                [Some(_), None] => 0,
                [None, Some(_)] => 1,
                [day_first, month_first] if day_first != month_first => 2,
                _ => continue,
            };
        examples[kind].get_or_insert((line, cell));
    }
    Ok(Survey {
        date_order: hints.date_order.map_or_else(|| date_order(file, examples), Ok)?,
        dates_have_times,
        all_in_utc: offsets.into_iter().eq([Millis::ZERO]),
        money_mark: column_mark(column(Field::Spend).map(|(_, cell)| cell)),
        statuses: statuses(file, column(Field::Status), hints)?,
        site: site(file, column(Field::Site).map(|(_, cell)| cell), hints.site.as_deref())?,
    })
}

fn date_order(file: &str, examples: [Option<(usize, &str)>; 3]) -> Result<DateOrder> {
    const FIX: &str = "say which with --date-order dmy or --date-order mdy";
    match examples {
        [Some((first, day_first)), Some((line, month_first)), _] => Err(Error::at(
            file,
            line,
            format!(
                "{} is month first, but {} on line {first} is day first; {FIX}",
                quote(month_first),
                quote(day_first)
            ),
        )),
        [None, None, Some((line, either))] => {
            Err(Error::at(file, line, format!("the date {} could be day first or month first; {FIX}", quote(either))))
        }
        [_, Some(_), _] => Ok(DateOrder::MonthFirst),
        _ => Ok(DateOrder::DayFirst),
    }
}

fn statuses<'a>(
    file: &str,
    cells: impl Iterator<Item = (usize, &'a str)>,
    hints: &Hints,
) -> Result<BTreeMap<&'a str, Status>> {
    let (mut meanings, mut faults) = (BTreeMap::new(), Faults::new(file));
    for (line, cell) in cells {
        meanings.entry(cell).or_insert_with(|| {
            let (lower, word) = (cell.to_lowercase(), plain(cell));
            let given =
                hints.statuses.iter().rfind(|(given, _)| *given == lower || (!word.is_empty() && plain(given) == word));
            let meaning = given.map(|(_, meaning)| *meaning).or_else(|| words::status(&word));
            let flag = quote(&format!("{cell}=live"));
            let unknown = || {
                format!(
                    "unknown status {}; say what it means with --status {flag} (or =cancelled, =no-show)",
                    quote(cell)
                )
            };
            faults.check(line, meaning.ok_or_else(unknown)).unwrap_or(Status::Live)
        });
    }
    faults.finish().map(|()| meanings)
}

/// The chosen site in lower case, where rows must be filtered.
fn site<'a>(file: &str, cells: impl Iterator<Item = &'a str>, wanted: Option<&str>) -> Result<Option<String>> {
    let sites: BTreeMap<String, &str> =
        cells.collect::<BTreeSet<_>>().into_iter().map(|site| (site.to_lowercase(), site)).collect();
    let listed = || sites.values().take(20).map(|site| quote(site)).collect::<Vec<_>>().join(", ");
    let Some(wanted) = wanted else {
        return if sites.len() < 2 {
            Ok(None)
        } else {
            Err(Error::in_file(file, format!("it covers {} sites: {}; choose one with --site", sites.len(), listed())))
        };
    };
    let part = wanted.trim().to_lowercase();
    let matching: Vec<&String> = sites
        .keys()
        .filter(|site| if sites.contains_key(&part) { **site == part } else { site.contains(&part) })
        .collect();
    match matching[..] {
        [only] => Ok(Some(only.clone())),
        _ if sites.is_empty() => {
            Err(Error::in_file(file, "--site was given, but no column names a site; name it with --column site=HEADER"))
        }
        _ => Err(Error::in_file(file, format!("--site {} must match exactly one of {}", quote(wanted), listed()))),
    }
}
