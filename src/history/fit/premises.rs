//! What a fit stands on: the tables, the rules and the hours of each shift, before any guest is known.

use super::choice::Choice;
use super::floor::{Reset, Survey, Usage, UsedTable};
use super::openings::{self, Opening};
use super::shifts::{DayPart, ShiftHistory};
use super::values::rounded;
use super::visits::is_seated;
use super::weekdays::Calendar;
use crate::error::{Remedy, Result, Setting, quote};
use crate::floor::MOST_TABLES;
use crate::numerals::counted;
use crate::read::{History, Reason, Spot, WHOLE_DAY};
use crate::scenario::{Editor, LONGEST_ID, Scenario, Service, Shift, Written, noted};
use crate::time::{Hours, Millis, short_day_name, time_of_day};

/// In minutes.
const ASSUMED_RESET: f64 = 5.0;
/// What messages call a scenario that has no file yet.
const FITTED: &str = "the fitted scenario";

/// What the user has given beside the history.
#[derive(Clone, Copy)]
pub(crate) enum Given<'a> {
    /// One service, whose hours the history was read by.
    Service(&'a Scenario),
    /// A floor to keep, with its own shifts if it has any.
    Week(&'a Scenario),
    Nothing,
}

impl<'a> Given<'a> {
    pub(super) fn floor(self) -> Option<&'a Scenario> {
        match self {
            Self::Service(floor) | Self::Week(floor) => Some(floor),
            Self::Nothing => None,
        }
    }
}

/// A service as the floor of a fit, with another opening time or last arrival if one is asked for. A shift leaves its
/// week behind.
pub(crate) fn as_floor(scenario: &Scenario, choice: &Choice) -> Result<Scenario> {
    let mut floor = scenario.apart_from_its_week();
    // Only the comments, which a shift leaves behind, tell that.
    if scenario.as_shift().is_some() && scenario.spend_is_assumed() {
        floor = floor.without_spend()?;
    }
    if choice.from.is_some() || choice.to.is_some() {
        floor = floor.with_hours(choice.from.as_deref(), choice.to.as_deref())?;
    }
    if let Some(shift) = scenario.as_shift() {
        floor.warn_of_edit(format!(
            "the fitted scenario is the shift {} alone, without the rest of the week or this file's comments",
            quote(&shift.name)
        ));
    }
    let [before, after] = [scenario, &floor].map(|scenario| {
        let hours = scenario.first_service().hours;
        hours.range(hours.arrivals())
    });
    if after != before {
        floor.warn_of_edit(format!(
            "the fitted file has arrivals {after}, in place of {before}"
        ));
    }
    Ok(floor)
}

/// A floor that was worked out from a history.
pub(super) struct Surveyed {
    pub(super) floor: Scenario,
    pub(super) assumes_joins: bool,
}

impl Surveyed {
    pub(super) fn of(history: &History, usage: &Usage<'_>, reset: Option<Reset>) -> Result<Self> {
        if let Some(why) = why_not_tables(usage) {
            let fault = history
                .account
                .fault(format!("{why}, so the floor cannot be worked out"))
                .remedy(Remedy::new(
                    "give a scenario that has the floor",
                    Setting::Scenario,
                ))
                .remedy(Remedy::new("or name the column", Setting::Column).value("tables=HEADER"));
            return Err(fault.into());
        }
        let mut survey = Survey::of(usage);
        let seated = history.visits.iter().filter(|visit| is_seated(visit));
        survey.join_for(seated.map(|visit| visit.size).max().unwrap_or(1));

        let name = match &history.overview.sites[..] {
            [site] => &site.name,
            _ => "My restaurant",
        };
        let largest_seen = history
            .visits
            .iter()
            .map(|visit| visit.size)
            .max()
            .unwrap_or(1);
        let parties = typical_parties(largest_seen.max(survey.largest_table()));
        let document = Written::table()
            .with("version", 1)
            .with("name", name)
            .with("service", service_with(reset))
            .with("tables", survey.table_rows())
            .with_some("combinations", survey.combination_rows())
            .with("parties", vec![parties]);
        Ok(Self {
            floor: Scenario::made(FITTED, document)?,
            assumes_joins: survey.assumes_joins(),
        })
    }
}

/// Order numbers, read as tables, would make a floor of thousands.
fn why_not_tables(usage: &Usage<'_>) -> Option<&'static str> {
    const MOST_IN_A_QUIET_ROOM: usize = 200;
    const FEWEST_USES: usize = 3;
    let ids = usage.tables.len();
    let uses: usize = usage.tables.iter().map(|table| table.uses.len()).sum();
    if ids == 0 {
        return Some("it names no tables");
    }
    let are_too_many =
        ids > MOST_TABLES || (ids > MOST_IN_A_QUIET_ROOM && uses < FEWEST_USES * ids);
    let is_too_long = |table: &UsedTable<'_>| table.id.len() > LONGEST_ID;
    (are_too_many || usage.tables.iter().any(is_too_long))
        .then_some("what it has under tables does not look like the ids of tables")
}

/// Each shift will have its own hours.
fn service_with(reset: Option<Reset>) -> Written {
    let reset = match reset {
        Some(reset) => {
            let gaps = counted(reset.gaps, "gap");
            let note =
                format!("measured: a quick turn, among {gaps} at a table while the room was full");
            noted(reset.minutes, note)
        }
        None => noted(
            ASSUMED_RESET,
            "assumed: the history has too few gaps in a full room",
        ),
    };
    Written::table()
        .with("opens", WHOLE_DAY.clock(Millis::ZERO))
        .with("last_arrival", WHOLE_DAY.clock(Millis::ZERO))
        .with("reset", reset)
}

/// For a history that has no stays.
fn typical_parties(largest: u16) -> Written {
    Written::table()
        .with("size", format!("1-{largest}"))
        .with("stay", noted(Written::lognormal(50.0, 20.0), "assumed"))
        .with("stay_per_guest", noted(5, "assumed"))
}

/// The shifts of a week that the user has written, with no visits yet.
pub(super) fn shifts_of(week: &Scenario, choice: &Choice) -> Result<Vec<ShiftHistory>> {
    if choice.from.is_some() || choice.to.is_some() {
        return Err(week.ask_for_a_shift("other hours can be fitted only for one shift"));
    }
    let without_visits = |service: &Service| ShiftHistory {
        shift: service.shift.clone(),
        floor: week.narrowed_to(service).apart_from_its_week(),
        visits: Vec::new(),
    };
    Ok(week.services().iter().map(without_visits).collect())
}

/// The shifts that a history shows, on `floor` and with no visits yet.
pub(super) fn shifts_in(
    history: &mut History,
    calendar: &Calendar,
    floor: &Scenario,
    choice: &Choice,
) -> Result<Vec<ShiftHistory>> {
    let window = choice.window()?;
    let outside = Reason::OutsideHours(format!(
        "{}-{}",
        time_of_day(WHOLE_DAY.opens + window.start),
        time_of_day(WHOLE_DAY.opens + window.end)
    ));
    history.sift(|visit| {
        (!(window.start..=window.end).contains(&visit.time)).then(|| outside.clone())
    });

    let mut shifts: Vec<ShiftHistory> = Vec::new();
    for opening in openings::find(&history.visits, calendar) {
        let span = opening.span.common(window).unwrap_or(opening.span);
        let [opens, last_arrival] =
            [span.start, span.end].map(|time| time_of_day(WHOLE_DAY.opens + time));
        let floor = floor.with_hours(Some(&opens), Some(&last_arrival))?;
        let floor = floor.edited(|editor| {
            editor.set("service.opens", noted(opens, "measured: the first orders"));
            let last_arrival = noted(last_arrival, "measured: the last orders");
            editor.set("service.last_arrival", last_arrival);
        })?;
        let mut shift = shift_of(opening, floor.first_service().hours);
        let namesakes = shifts.iter().filter_map(|other| other.shift.as_ref());
        match namesakes
            .filter(|other| other.name.starts_with(&shift.name))
            .count()
        {
            0 => {}
            earlier => shift.name += &format!("-{}", earlier + 1),
        }
        shifts.push(ShiftHistory {
            shift: Some(shift),
            floor,
            visits: Vec::new(),
        });
    }
    Ok(shifts)
}

/// A shift is on the day of the calendar on which it opens.
fn shift_of(opening: Opening, hours: Hours) -> Shift {
    let is_after_midnight = WHOLE_DAY.opens + opening.span.start >= Millis::DAY;
    let day = opening
        .day
        .map(|day| if is_after_midnight { day.next() } else { day });
    Shift {
        name: DayPart::of(hours).shift_name(opening.day),
        days: day
            .into_iter()
            .map(|day| short_day_name(day).to_owned())
            .collect(),
        weight: opening.weight,
    }
}

/// The row of `[[shifts]]` for a shift that was found. It closes the sections in which nobody sat then.
pub(super) fn row_of(
    history: &mut ShiftHistory,
    spots: &[Spot],
    may_close: bool,
) -> Result<Written> {
    let mut row = Written::table();
    if let Some(Shift { name, days, weight }) = history.shift.clone() {
        let share = noted(
            rounded(weight, 2),
            "measured: the share of weeks that have it",
        );
        row = row
            .with("name", name)
            .with_some("days", (!days.is_empty()).then_some(days))
            .with_some("weight", (weight < 1.0).then_some(share));
    }
    let idle = idle_sections(history, spots);
    if may_close && !idle.is_empty() {
        let close = |editor: &mut Editor<'_>| editor.set("closed", idle.clone());
        history.floor = history.floor.edited(close)?;
        let note = "measured: hardly anyone sat there in this shift";
        row = row.with("closed", noted(idle, note));
    }
    Ok(row)
}

fn idle_sections(history: &ShiftHistory, spots: &[Spot]) -> Vec<String> {
    /// A section is idle if it has less than one in so many parties.
    const ONE_IN: usize = 200;
    let floor = &history.floor.floor;
    let mut by_section = vec![0; floor.sections.words().len()];
    for visit in history.seated() {
        // An order may be rung up under another name than that of its table's section.
        let spot = &spots[visit.spot];
        let of_its_table = || Some(floor.find_piece(spot.tables.first()?)?.first.section);
        if let Some(section) = floor.sections.find(&spot.section).or_else(of_its_table) {
            by_section[usize::from(section)] += 1;
        }
    }
    let all: usize = by_section.iter().sum();
    let mut idle = Vec::new();
    for (name, parties) in floor.sections.words().iter().zip(by_section) {
        if (parties + 1) * ONE_IN <= all {
            idle.push(name.clone());
        }
    }
    idle
}
