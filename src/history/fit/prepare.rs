//! From a history to its shifts, each with a floor to stand on and the parties that count.

use jiff::civil::Date;

use super::changes::Changes;
use super::choice::Choice;
use super::floor::AssumedJoin;
use super::premises::{self, GivenFloor};
use super::shifts::{self, ShiftHistory};
use super::surveyed::{self, Surveyed};
use super::weekdays;
use super::{bars, doubts};
use crate::error::{Diagnostic, Remedy, Result, Setting};
use crate::history::evidence::calendar::Calendar;
use crate::history::evidence::functions;
use crate::history::evidence::reset::Reset;
use crate::history::evidence::sections::{self, OddSection};
use crate::history::evidence::to_come::last_past_date;
use crate::history::evidence::usage::Usage;
use crate::history::evidence::visits::{is_seated, measured_stay, settle, spend_a_guest};
use crate::numerals::counted;
use crate::read::{Account, History, Reason};
use crate::scenario::{Scenario, Written};

/// What was learnt of the room.
#[derive(Clone, Debug)]
pub(super) struct RoomFindings {
    /// Whether the floor is the history's, and not a file's.
    pub(super) is_surveyed: bool,
    pub(super) assumed_joins: Vec<AssumedJoin>,
    /// Whether the floor file's spend was only assumed, and the history has none in its place.
    pub(super) drops_spend: bool,
    /// Whether a floor file of one service became a week, unasked.
    pub(super) splits_by_weekday: bool,
    /// The ids that a surveyed floor leaves out.
    pub(super) hardly_used: Vec<String>,
    /// As measured, whatever a floor file says.
    pub(super) reset: Option<Reset>,
    pub(super) odd_sections: Vec<OddSection>,
    /// The ids of a bar that has no section of its own.
    pub(super) stools_left_out: Vec<String>,
}

#[derive(Clone)]
pub(super) struct Prepared {
    /// The whole file that the shifts go into.
    pub(super) floor: Scenario,
    pub(super) shifts: Vec<ShiftHistory>,
    /// For `[[shifts]]`, if they were found in the history.
    pub(super) rows: Vec<Written>,
    pub(super) room: RoomFindings,
    pub(super) changes: Changes,
    /// Of all weekdays.
    pub(super) calendar: Calendar,
    pub(super) doubts: Vec<String>,
    /// Whether the one doubt is that the history has few services.
    pub(super) is_only_short: bool,
}

/// The room is judged by all weekdays and hours, whichever of them are fitted.
pub(super) fn prepare(
    given: GivenFloor<'_>,
    history: &mut History,
    choice: &Choice,
) -> Result<Prepared> {
    choice.check_dates(history)?;
    if !history.has_clock && !matches!(given, GivenFloor::Service(_)) {
        let fault = history
            .account
            .fault("its times are not by the clock, so no shifts can be told from them");
        return Err(fault
            .remedy(Remedy::new("give one service", Setting::Scenario))
            .into());
    }
    set_aside_the_days_to_come(history);
    history.sift(|visit| choice.against_date(visit));
    put_names_on_one_line(history);
    let mut odd_sections = sections::sift(history, given.floor().map(|given| &*given.floor));
    functions::set_aside(history, given.floor().map(|given| &*given.floor));
    if given.floor().is_some() {
        choice.joins.refuse_beside_a_floor_file()?;
    }
    let bars = bars::leave_out(history, given.floor().map(|given| &*given.floor));
    odd_sections.extend(bars.sections);
    require_a_seated_party(history)?;
    let changes = Changes::follow(history, choice.dates.since.is_some());

    let usage = Usage::of(&history.visits, &history.spots);
    let mut doubts = doubts::pooling(&odd_sections, history, &usage);
    let seats_as_guests = doubts::seats_as_guests(&usage);
    let has_bills = history
        .visits
        .iter()
        .any(|visit| spend_a_guest(visit) > Some(0.0));
    let mut room = RoomFindings {
        drops_spend: !has_bills && given.floor().is_some_and(Scenario::spend_is_assumed),
        is_surveyed: false,
        assumed_joins: Vec::new(),
        splits_by_weekday: false,
        hardly_used: Vec::new(),
        reset: Reset::of(&usage.tables),
        odd_sections,
        stools_left_out: bars.stools,
    };
    let mut other_floor = None;
    let floor = if let Some(floor) = given.floor() {
        other_floor = doubts::other_floor(&usage, &floor.floor);
        if room.drops_spend {
            floor.without_spend()?
        } else {
            floor.clone()
        }
    } else if !choice.needs_tables && surveyed::why_not_tables(&usage).is_some() {
        surveyed::bare_site(history)?
    } else {
        let surveyed = Surveyed::of(history, &usage, room.reset, &choice.joins)?;
        room.is_surveyed = true;
        room.assumed_joins = surveyed.assumed_joins;
        room.hardly_used = usage.hardly_used;
        functions::set_aside_beyond(history, &surveyed.floor.floor);
        surveyed.floor
    };

    let calendar = Calendar::of(&history.visits);
    history.sift(|visit| choice.against_weekday(visit));
    let mut rows = Vec::new();
    let mut shifts;
    if let GivenFloor::Service(_) = given {
        let service = shifts::as_one_service(history, &floor, choice);
        if choice.leaves_the_days_open()
            && service.visits.iter().all(|visit| visit.date.is_some())
            && weekdays::clearly_differ(&service)
        {
            shifts = weekdays::as_shifts(&service, &calendar);
            for shift in &mut shifts {
                rows.push(premises::row_of(shift, &history.spots, false)?);
            }
            room.splits_by_weekday = true;
        } else {
            shifts = vec![service];
        }
    } else if floor.is_week() {
        shifts = premises::shifts_of(&floor, choice)?;
        shifts::share_out(history, &mut shifts);
    } else {
        shifts = premises::shifts_in(history, &calendar, &floor, choice)?;
        shifts::share_out(history, &mut shifts);
        shifts.retain(ShiftHistory::has_seated_anyone);
        for shift in &mut shifts {
            rows.push(premises::row_of(shift, &history.spots, room.is_surveyed)?);
        }
    }
    if !shifts.iter().any(ShiftHistory::has_seated_anyone) {
        return Err(nobody_seated(&history.account).into());
    }
    // Only the first is told: tabs show where a bar is pooled, and its stools would count as tables.
    if doubts.is_empty() {
        doubts.extend(doubts::pooled_tabs(&shifts).or(other_floor));
    }
    doubts.extend_from_slice(&changes.doubts);
    let seated = || shifts.iter().flat_map(ShiftHistory::seated);
    if room.is_surveyed && seated().all(|visit| measured_stay(visit).is_none()) {
        doubts.push(doubts::NO_STAYS.to_owned());
    }
    doubts.extend(seats_as_guests.or_else(|| doubts::uncounted_guests(&shifts)));
    doubts.extend(doubts::sizes_that_cannot_sit(&shifts));
    let few_services = doubts::few_services(&shifts);
    let is_only_short = doubts.is_empty() && few_services.is_some();
    doubts.extend(few_services);
    Ok(Prepared {
        floor,
        shifts,
        rows,
        room,
        changes,
        calendar,
        doubts,
        is_only_short,
    })
}

/// They have only the bookings made so far. A book that has nothing else is fitted as it is.
fn set_aside_the_days_to_come(history: &mut History) {
    let has_come = |last: &Date| {
        2 * history
            .visits
            .iter()
            .filter(|visit| visit.date <= Some(*last))
            .count()
            > history.visits.len()
    };
    if let Some(last) = last_past_date(&history.visits)
        .filter(has_come)
        .filter(|_| !history.is_till)
    {
        history.sift(|visit| (visit.date > Some(last)).then_some(Reason::StillToCome));
    }
}

fn require_a_seated_party(history: &mut History) -> Result<()> {
    if history.visits.iter().any(is_seated) {
        return Ok(());
    }
    settle(&mut history.visits, &mut history.account);
    Err(nobody_seated(&history.account).into())
}

fn nobody_seated(account: &Account) -> Diagnostic {
    const REASONS_SHOWN: usize = 5;
    let account = account.clone().in_line_order();
    let mut problem = format!(
        "none of its {} is a seated party in the chosen services",
        counted(account.rows, "row")
    );
    for row in account.set_aside.iter().take(REASONS_SHOWN) {
        problem += &format!(
            "\n  {}: {}",
            account.locate(row.place),
            account.explain(&row.reason)
        );
    }
    account.fault(problem)
}

/// A cell may hold a line break, and a word of a scenario may not.
fn put_names_on_one_line(history: &mut History) {
    for spot in &mut history.spots {
        for name in spot.tables.iter_mut().chain([&mut spot.section]) {
            let lines = name.split(char::is_control).map(str::trim);
            *name = Vec::from_iter(lines.filter(|line| !line.is_empty())).join(" ");
        }
    }
}
