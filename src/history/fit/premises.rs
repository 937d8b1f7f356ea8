//! What each shift stands on, before any guest is known: its hours, and the part of the floor that is open.

use super::choice::{Choice, Services};
use super::shifts::ShiftHistory;
use super::values::rounded;
use crate::error::{Result, quote};
use crate::history::evidence::calendar::Calendar;
use crate::history::evidence::day_part::DayPart;
use crate::history::evidence::openings::{self, Opening};
use crate::read::{History, Reason, Spot, WHOLE_DAY};
use crate::scenario::{Editor, Scenario, Service, Shift, Written, noted};
use crate::time::{Hours, Millis, short_day_name, time_of_day};

/// What the user has given beside the history.
#[derive(Clone, Copy)]
pub(super) enum GivenFloor<'a> {
    /// One service, whose hours the history was read by.
    Service(&'a Scenario),
    /// A floor to keep, with its own shifts if it has any.
    Week(&'a Scenario),
    Nothing,
}

impl<'a> GivenFloor<'a> {
    pub(super) fn floor(self) -> Option<&'a Scenario> {
        match self {
            Self::Service(floor) | Self::Week(floor) => Some(floor),
            Self::Nothing => None,
        }
    }
}

/// All that the user has given beside the history, checked.
#[derive(Clone)]
pub(super) struct Brief {
    floor: Option<Scenario>,
    pub(super) is_one_service: bool,
    pub(super) choice: Choice,
}

impl Brief {
    pub(super) fn of(floor: Option<&Scenario>, services: &Services) -> Result<Self> {
        if let Some(floor) = floor {
            floor.need_tables()?;
        }
        let alone = floor.filter(|floor| !floor.is_week() && !services.week);
        let usual = alone.map(|floor| floor.first_service().hours);
        let choice = Choice::of(services, usual, floor.and_then(Scenario::as_shift))?;
        let alone = alone.map(|floor| as_floor(floor, &choice)).transpose()?;
        Ok(Self {
            is_one_service: alone.is_some(),
            floor: alone.or_else(|| floor.cloned()),
            choice,
        })
    }

    pub(super) fn given(&self) -> GivenFloor<'_> {
        match &self.floor {
            Some(service) if self.is_one_service => GivenFloor::Service(service),
            Some(week) => GivenFloor::Week(week),
            None => GivenFloor::Nothing,
        }
    }

    /// The one by whose hours the history is read.
    pub(super) fn service(&self) -> Option<&Service> {
        let alone = self.floor.as_ref().filter(|_| self.is_one_service);
        alone.map(Scenario::first_service)
    }
}

/// A service as the floor of a fit, with another opening time or last arrival if one is asked for. A shift leaves its
/// week behind.
fn as_floor(scenario: &Scenario, choice: &Choice) -> Result<Scenario> {
    let mut floor = scenario.as_own_scenario();
    // Only the comments, which a shift leaves behind, tell that.
    if scenario.as_shift().is_some() && scenario.spend_is_assumed() {
        floor = floor.without_spend()?;
    }
    if choice.from.is_some() || choice.to.is_some() {
        let [from, to] = [choice.from, choice.to].map(|clock| clock.map(time_of_day));
        floor = floor.with_hours(from.as_deref(), to.as_deref())?;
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

/// The shifts of a week that the user has written, with no visits yet.
pub(super) fn shifts_of(week: &Scenario, choice: &Choice) -> Result<Vec<ShiftHistory>> {
    if choice.from.is_some() || choice.to.is_some() {
        return Err(week.ask_for_a_shift("other hours can be fitted only for one shift"));
    }
    let without_visits = |service: &Service| ShiftHistory {
        shift: service.shift.clone(),
        floor: week.narrowed_to(service).as_own_scenario(),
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
