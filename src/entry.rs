//! The entry points that start from a file: each reads its input and hands it to a study.
//!
//! All but a fit need one service. Of a week, that is the shift which an export's days and times point to.

use std::path::Path;
use std::time::Duration;

use crate::error::{Error, Fault, Result, Setting, expected};
use crate::floor::Classes;
use crate::history::{Form, Inspection, Purpose, borrowed_stay};
use crate::read::{self, Input, Reading, RequestReader};
use crate::run::{Options, Roster};
use crate::scenario::Scenario;
use crate::select::olympiad::{self, Teams};
use crate::select::team::{self, LineUps};
use crate::show::answer_line;
use crate::study::fit::{Choice, Given};
use crate::study::reseat::{Terms, Underway};
use crate::study::{
    self, Assignment, Check, Desk, Doubter, Fit, Quote, Replay, Reseat, Simulation, Waiting,
};
use crate::time::{A_TYPED_TIME, Hours, TypedTime, time_of_day};

/// The `HH:MM` of a typed time such as `8`, `22.30`, `2230` or `7pm`. A number is never minutes.
///
/// With both hours it is the reading that suits that service, with only `opens` it is the end of the service, and
/// with no `opens` it is an opening time.
#[doc(hidden)]
pub fn typed_clock(text: &str, opens: Option<&str>, last_arrival: Option<&str>) -> Result<String> {
    let read =
        |text| TypedTime::parse(text).ok_or_else(|| Error::new(expected(A_TYPED_TIME, text)));
    let time = read(text)?;
    let clock = match (
        opens.map(read).transpose()?,
        last_arrival.map(read).transpose()?,
    ) {
        (Some(opens), Some(last_arrival)) => {
            let hours = Hours::typed(opens, last_arrival);
            hours.opens + time.in_service(hours)
        }
        (Some(opens), None) => time.as_end(Some(opens.as_opening(Some(time), None))),
        (None, last_arrival) => time.as_opening(last_arrival, None),
    };
    Ok(time_of_day(clock))
}

impl Scenario {
    /// The minutes after opening of a time such as `19:40` or `7:40 pm`, as [`quote`] reads its `now`.
    ///
    /// ```
    /// let friday = maitre::Scenario::load("scenarios/friday.toml")?;
    /// assert_eq!(friday.minutes_at("7:40 pm")?, 160.0);
    /// assert_eq!(friday.clock(160.0), "19:40");
    /// # Ok::<(), maitre::Error>(())
    /// ```
    pub fn minutes_at(&self, time: &str) -> Result<f64> {
        Ok(read::read_now(self.service.hours, time)?.as_minutes())
    }

    /// Reads a scenario file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::read(&Input::open(path)?)
    }

    /// Reads a scenario in any encoding that an editor may have saved.
    pub fn read(input: &Input) -> Result<Self> {
        Self::from_toml(&input.name, &input.text()?)
    }

    /// The same of a [site](Self::site_from_toml), which may have no tables yet.
    pub fn read_site(input: &Input) -> Result<Self> {
        Self::site_from_toml(&input.name, &input.text()?)
    }
}

/// Runs exactly the parties of a guest file, once. The seed draws whatever the file leaves out.
///
/// Of a week, a [shift](Scenario::shift) must be picked first.
pub fn simulate_guests(
    scenario: &Scenario,
    guests: &Input,
    options: &Options,
) -> Result<Simulation> {
    scenario.need_tables()?;
    let scenario = scenario.one_service()?;
    let (guests, account) = read::read_guests(scenario, guests)?;
    study::simulate_roster(scenario, Roster::Exactly(guests), account, options)
}

/// Simulates many services around the actual bookings of one: a request list, a guest file or an export.
///
/// Given a week, this and the other calls that read an export take the shift that its days and times point to, or
/// else give an error that lists the shifts. Given a [shift](Scenario::shift), they set aside the rows of the others.
pub fn simulate_book(
    scenario: &Scenario,
    bookings: &Input,
    reading: &Reading,
    options: &Options,
) -> Result<Simulation> {
    scenario.need_tables()?;
    let scenario = read::service_for(scenario, &[bookings], reading)?;
    let mut list = read::read_bookings(scenario, &[bookings], reading, Purpose::Tonight)?;
    let bookings = std::mem::take(list.only_service("a simulation around a book")?);
    study::simulate_roster(scenario, Roster::Booked(bookings), list.account, options)
}

/// Books a request list, a guest file or an export in order, and then the requests in `add`, such as `19:30 6`.
pub fn replay(
    scenario: &Scenario,
    list: &Input,
    reading: &Reading,
    add: &[&str],
) -> Result<Replay> {
    replay_files(scenario, [list], reading, add)
}

/// As [`replay`], of several exports. A row that more than one of them has counts once.
pub fn replay_files<'a>(
    scenario: &Scenario,
    exports: impl IntoIterator<Item = &'a Input>,
    reading: &Reading,
    add: &[&str],
) -> Result<Replay> {
    scenario.need_tables()?;
    let exports = Vec::from_iter(exports);
    let scenario = read::service_for(scenario, &exports, reading)?;
    let mut list = read::read_bookings(scenario, &exports, reading, Purpose::Replay)?;
    let added = read::read_added(scenario, &mut list, add)?;
    let mut replay = study::replay(scenario, list, added)?;
    study::reseat::point_to_reseating(&mut replay)?;
    Ok(replay)
}

/// Refuses lists for which the [classic floor](Scenario::classic) cannot stand in for a missing scenario.
#[doc(hidden)]
pub fn need_request_list(lists: &[Input], reading: &Reading) -> Result<()> {
    read::need_request_list(&Vec::from_iter(lists), reading)
}

/// What [`reseat`] is to add to a book, and what it must leave alone.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reseating {
    /// Further requests, such as `19:30 9`.
    pub add: Vec<String>,
    /// The lines of bookings that stay where they are, such as `3,7-9`.
    pub pin: Vec<String>,
    /// A time such as `19:10`. All that have begun by then stay where they are.
    pub now: Option<String>,
    /// The seconds that the solver may take: by default 10.
    pub time_limit: Option<f64>,
}

impl Reseating {
    /// The time that tells which shift is meant: that of the first request, or else `now`.
    fn moment(&self) -> Option<String> {
        let first = self.add.first();
        first
            .and_then(|request| read::time_asked(request))
            .or_else(|| self.now.clone())
    }

    fn time_limit(&self) -> Result<Duration> {
        const DEFAULT_SECONDS: f64 = 10.0;
        let seconds = self.time_limit.unwrap_or(DEFAULT_SECONDS);
        Duration::try_from_secs_f64(seconds).map_err(|_| {
            Error::in_setting(
                Setting::TimeLimit,
                expected("seconds, 0 or more", &seconds.to_string()),
            )
        })
    }
}

/// Finds tables for one service's book and the added requests, with the fewest moves. Times stay as promised.
///
/// Of `options`, only the progress counts, by which it can be cancelled.
pub fn reseat(
    scenario: &Scenario,
    book: &Input,
    reading: &Reading,
    reseating: &Reseating,
    options: &Options,
) -> Result<Reseat> {
    scenario.need_tables()?;
    let scenario = read::service_at(scenario, &[book], reading, reseating.moment().as_deref())?;
    let hours = scenario.service.hours;
    let (mut list, underway) = match &reseating.now {
        Some(now) => {
            let room = read::read_book_at(scenario, book, reading, read::read_now(hours, now)?)?;
            Underway::of_room(room, scenario)
        }
        None => {
            let mut list = read::read_bookings(scenario, &[book], reading, Purpose::Check)?;
            let underway = Underway::by_statuses(&mut list, scenario);
            (list, underway)
        }
    };
    list.only_service("a re-seating")?;
    let terms = Terms {
        pinned: read::read_pins(&reseating.pin, &list)?,
        underway,
        time_limit: reseating.time_limit()?,
    };
    let add: Vec<&str> = reseating.add.iter().map(String::as_str).collect();
    let added = read::read_added(scenario, &mut list, &add)?;
    if let Some(past) = added
        .iter()
        .find(|request| Some(request.time) < terms.underway.now)
    {
        let problem = format!("{} has passed", hours.clock(past.time));
        return Err(Error::in_setting(Setting::Add, problem));
    }
    study::reseat::reseat(scenario, list, added, terms, options)
}

/// The waits to quote at the time `now`, such as `19:40`, from a list of who is seated, waiting and booked.
///
/// Each of `tries`, such as `7=11+12`, sets seating the party on that line at those tables beside leaving them to others.
pub fn quote(
    scenario: &Scenario,
    room: &Input,
    reading: &Reading,
    now: &str,
    tries: &[&str],
    options: &Options,
) -> Result<Quote> {
    scenario.need_tables()?;
    let scenario = read::service_at(scenario, &[room], reading, Some(now))?;
    let now = read::read_now(scenario.service.hours, now)?;
    let room = read::read_room(scenario, room, reading, now)?;
    let tries = tries
        .iter()
        .map(|text| read::read_try(&scenario.floor, text));
    study::quote(scenario, room, &tries.collect::<Result<Vec<_>>>()?, options)
}

/// Tests a list of bookings against all of the scenario's rules, or else audits someone's `answers` to a request list.
pub fn check(
    scenario: &Scenario,
    list: &Input,
    answers: Option<&Input>,
    reading: &Reading,
) -> Result<Check> {
    check_files(scenario, [list], answers, reading)
}

/// As [`check`], of several exports. A row that more than one of them has counts once.
pub fn check_files<'a>(
    scenario: &Scenario,
    exports: impl IntoIterator<Item = &'a Input>,
    answers: Option<&Input>,
    reading: &Reading,
) -> Result<Check> {
    scenario.need_tables()?;
    let exports = Vec::from_iter(exports);
    let scenario = read::service_for(scenario, &exports, reading)?;
    let list = read::read_bookings(scenario, &exports, reading, Purpose::Check)?;
    let Some(file) = answers else {
        return study::check_list(scenario, list);
    };
    let answers = read::read_answers(&scenario.floor, file)?;
    study::check_answers(scenario, list, &file.name, &answers)
}

/// Shows how exports are read: which column is what, the parties, and the rows that were set aside.
///
/// A `scenario`'s hours settle on which service a time falls. Without one, a service day begins at 04:00.
pub fn inspect<'a>(
    exports: impl IntoIterator<Item = &'a Input>,
    reading: &Reading,
    scenario: Option<&Scenario>,
) -> Result<Inspection> {
    read::inspect(&Vec::from_iter(exports), reading, scenario)
}

/// The headers of some exports, even if [`inspect`] cannot tell what they mean. One that several have is listed once.
pub fn headers<'a>(
    exports: impl IntoIterator<Item = &'a Input>,
    reading: &Reading,
) -> Result<Vec<String>> {
    read::headers(&Vec::from_iter(exports), reading)
}

/// Which services of a history to [`fit`]. The default is every day, within the floor's hours.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
#[non_exhaustive]
pub struct Services {
    /// Such as `fri` and `sat`.
    pub days: Vec<String>,
    /// A clock time in place of the floor's opening. Of a week, no shift opens earlier.
    pub from: Option<String>,
    /// A clock time in place of the floor's last arrival. Of a week, no shift has a later one.
    pub to: Option<String>,
    /// The first date, such as `2026-03-01`.
    pub since: Option<String>,
    /// The last date.
    pub until: Option<String>,
    /// Whether to find a week of shifts in the history, in place of the floor's one service.
    pub week: bool,
}

impl Services {
    /// `usual` are the hours of the floor, if it is of one service.
    fn choice(&self, usual: Option<Hours>) -> Result<Choice> {
        let typed = |setting, text: &Option<String>| {
            let time = text.as_ref().map(|text| read::read_time(setting, text));
            time.transpose()
        };
        let to = typed(Setting::To, &self.to)?;
        let from = typed(Setting::From, &self.from)?.map(|from| from.as_opening(to, usual));
        let to = to.map(|to| to.as_end(from.or(usual.map(|hours| hours.opens))));
        Ok(Choice {
            days: read::read_days(&self.days)?,
            is_of_a_shift: false,
            since: read::read_date(Setting::Since, self.since.as_deref())?,
            until: read::read_date(Setting::Until, self.until.as_deref())?,
            from: from.map(time_of_day),
            to: to.map(time_of_day),
        })
    }
}

/// Makes a scenario from the tables and rules of `floor` and the demand in an export, and tests it against that history.
///
/// Of a week it fits every shift. Of a [shift](Scenario::shift) that was picked, by default on that shift's days, the
/// result is that service alone.
pub fn fit(
    floor: &Scenario,
    export: &Input,
    reading: &Reading,
    services: &Services,
    options: &Options,
) -> Result<Fit> {
    fit_files(floor, [export], reading, services, options)
}

/// As [`fit`], of several exports. A row that more than one of them has counts once.
pub fn fit_files<'a>(
    floor: &Scenario,
    exports: impl IntoIterator<Item = &'a Input>,
    reading: &Reading,
    services: &Services,
    options: &Options,
) -> Result<Fit> {
    floor.need_tables()?;
    let exports = Vec::from_iter(exports);
    let is_one_service = !floor.is_week() && !services.week;
    let mut choice = services.choice(is_one_service.then_some(floor.service.hours))?;
    if let Some(shift) = floor.as_shift() {
        if services.week {
            let problem = "a week cannot be fitted to one shift; leave out the one or the other";
            return Err(Error::in_setting(Setting::Week, problem));
        }
        choice.is_of_a_shift = true;
        if choice.days.is_empty() {
            choice.days = read::read_days(&shift.days)?;
        }
    }
    if !is_one_service {
        let history = read::read_history(None, &exports, reading)?;
        return study::fit::fit(Given::Week(floor), history, &choice, options)?
            .with_doubts_written();
    }
    let floor = study::fit::as_floor(floor, &choice)?;
    let history = read::read_history(Some(&floor), &exports, reading)?;
    study::fit::fit(Given::Service(&floor), history, &choice, options)?.with_doubts_written()
}

/// As [`fit_files`], with no floor: the tables, the reset and a week of shifts all come from exports that name tables.
pub fn fit_restaurant<'a>(
    exports: impl IntoIterator<Item = &'a Input>,
    reading: &Reading,
    services: &Services,
    options: &Options,
) -> Result<Fit> {
    let choice = services.choice(None)?;
    let history = read::read_history(None, &Vec::from_iter(exports), reading)?;
    study::fit::fit(Given::Nothing, history, &choice, options)?.with_doubts_written()
}

/// Picks a football line-up for each case of the input.
pub fn team(squads: &Input) -> Result<LineUps> {
    Ok(team::line_ups(read::read_squads(squads)?))
}

/// Picks a team for each olympiad that the input asks for.
pub fn olympiad(results: &Input) -> Result<Teams> {
    olympiad::teams(&read::read_round(results)?)
}

/// The book of [`replay`], answering requests one at a time.
pub struct Reception<'s> {
    reader: RequestReader<'s>,
    desk: Desk<'s>,
    doubter: Doubter<'s>,
    cautions: Vec<Fault>,
    /// Why it can answer nothing.
    refusal: Option<Error>,
}

impl<'s> Reception<'s> {
    /// An empty book. It is for [one service](Scenario::one_service): given a week of several shifts, it answers
    /// every request with the error that lists them.
    pub fn new(scenario: &'s Scenario) -> Self {
        let refusal = scenario.need_tables().and(scenario.one_service()).err();
        let scenario = &scenario.services()[0];
        Self {
            refusal,
            reader: RequestReader::new(scenario),
            desk: Desk::new(scenario, Form::Requests, Waiting::Allowed),
            doubter: Doubter::new(scenario),
            cautions: Vec::new(),
        }
    }

    /// Books a request and returns its line of `replay`'s output, or `None` for a blank line or a comment.
    /// After an error the book is as it was.
    pub fn book(&mut self, request: &str) -> Result<Option<String>> {
        if let Some(refusal) = &self.refusal {
            return Err(refusal.clone());
        }
        self.cautions.clear();
        let Some(typed) = self.reader.typed(1, request) else {
            return Ok(None);
        };
        let request = typed.map_err(Error::new)?;
        let caution = borrowed_stay(self.desk.scenario, &mut Classes::default(), &request);
        let placed = self.desk.take(request)?;
        self.cautions.extend(caution.map(Fault::new));
        self.cautions
            .extend(self.doubter.doubt(&placed).map(Fault::new));
        let floor = &self.desk.scenario.floor;
        Ok(Some(answer_line(floor, &Assignment::new(floor, &placed))))
    }

    /// What the last answer does not tell: that it is outside the hours, or over the pacing. A request list is
    /// booked whatever those rules say.
    pub fn cautions(&self) -> &[Fault] {
        &self.cautions
    }
}
