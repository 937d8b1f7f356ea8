//! A history for a forecast: all its dates, in the shifts that it has now. It need name no tables.

use std::collections::{BTreeMap, BTreeSet};

use super::Fit;
use super::choice::Services;
use super::closures::{self, SideRoom};
use super::fitting::{Evidence, fit_history};
use super::premises::Brief;
use super::shifts::{self, ShiftHistory};
use crate::error::Result;
use crate::guests::Place;
use crate::history::evidence::nights::open_dates;
use crate::history::evidence::openings::STRAY;
use crate::history::evidence::visits::{LARGEST_AT_TABLES, shows_demand};
use crate::read::{self, Account, History, Input, Reading, Reason, Status, Visit};
use crate::run::Options;
use crate::scenario::{Scenario, expand_ids};
use crate::time::Millis;

#[derive(Clone)]
pub(crate) struct Groundwork {
    brief: Brief,
    /// It has only the dates since the restaurant last changed.
    evidence: Evidence,
    /// With the floor as it was given or surveyed, and no servers but a floor file's.
    pub(crate) shifts: Vec<ShiftHistory>,
    pub(crate) side_rooms: Vec<SideRoom>,
    /// The bookings of days that had not come when the history was exported.
    pub(crate) to_come: Vec<Visit>,
    /// Those of all dates.
    pub(crate) cancelled: Vec<Visit>,
    pub(crate) account: Account,
}

impl Groundwork {
    pub(crate) fn read(
        floor: Option<&Scenario>,
        exports: &[&Input],
        reading: &Reading,
        services: &Services,
    ) -> Result<Self> {
        let mut brief = Brief::of(floor, services)?;
        brief.choice.needs_tables = false;
        let history =
            read::read_history(brief.service(), exports, reading, brief.choice.dates.until)?;
        let functions = closures::possible_functions(&history);
        let visits = history.visits.clone();
        let evidence = Evidence::of(brief.given(), history, &brief.choice)?;

        let mut work = Self {
            shifts: evidence.prepared.shifts.clone(),
            side_rooms: Vec::new(),
            to_come: Vec::new(),
            cancelled: visits
                .iter()
                .filter(|visit| visit.status == Status::Cancelled)
                .cloned()
                .collect(),
            account: evidence.history.account.clone(),
            brief,
            evidence,
        };
        work.take_back(visits);
        work.side_rooms = closures::side_rooms(&work.shifts, &functions, &work.history().spots);
        Ok(work)
    }

    /// Of all the `visits`, those that a fit sets aside only for their dates.
    fn take_back(&mut self, visits: Vec<Visit>) {
        let set_aside = std::mem::take(&mut self.account.set_aside);
        let reasons = BTreeMap::from_iter(set_aside.iter().map(|row| (row.place, &row.reason)));
        let mut earlier = vec![Vec::new(); self.shifts.len()];
        for visit in visits.into_iter().filter(shows_demand) {
            match reasons.get(&visit.place) {
                Some(Reason::StillToCome) => self.to_come.push(visit),
                Some(Reason::BeforeAChange) => {
                    if let Some((shift, taken)) = self.place(&visit) {
                        earlier[shift].push(taken);
                    }
                }
                _ => {}
            }
        }
        let mut used: BTreeSet<Place> = self.to_come.iter().map(|visit| visit.place).collect();
        for (shift, mut visits) in self.shifts.iter_mut().zip(earlier) {
            let open = open_dates(&visits);
            visits.retain(|visit| open.contains(&visit.date));
            used.extend(visits.iter().map(|visit| visit.place));
            shift.visits.append(&mut visits);
        }
        self.account.set_aside = set_aside;
        self.account
            .set_aside
            .retain(|row| !used.contains(&row.place));
        self.account.set_aside.sort_by_key(|row| row.place);
    }

    pub(crate) fn history(&self) -> &History {
        &self.evidence.history
    }

    /// The tables and rules. It is a site if the history names no tables.
    pub(crate) fn floor(&self) -> &Scenario {
        &self.evidence.prepared.floor
    }

    /// The sections and the stools that it does not count.
    pub(crate) fn left_out(&self) -> Vec<String> {
        let room = &self.evidence.prepared.room;
        let sections = room
            .odd_sections
            .iter()
            .filter(|section| section.is_left_out);
        let names = sections.map(|section| section.name.clone());
        names.chain(room.stools_left_out.iter().cloned()).collect()
    }

    /// Another file, read by the same hours, without the parties of what is [left out](Self::left_out).
    pub(crate) fn read_beside(&self, input: &Input, reading: &Reading) -> Result<History> {
        let mut history = read::read_history(self.brief.service(), &[input], reading, None)?;
        let mut names = self.left_out();
        names.extend(
            self.left_out()
                .iter()
                .flat_map(|name| expand_ids(name).unwrap_or_default()),
        );
        let is_left_out = |name: &String| names.iter().any(|own| own.eq_ignore_ascii_case(name));
        history.visits.retain(|visit| {
            let spot = &history.spots[visit.spot];
            !is_left_out(&spot.section) && !spot.tables.iter().any(is_left_out)
        });
        Ok(history)
    }

    /// As [`place`](Self::place), but a booking at an unusual hour joins the nearest service of its day.
    pub(crate) fn place_a_booking(&self, visit: &Visit) -> Option<(usize, Visit)> {
        const STEP: Millis = Millis::minutes(30);
        let shifts = (0..=16)
            .flat_map(|steps| [-steps, steps])
            .map(|steps| Millis(steps * STEP.0));
        let mut times = shifts
            .map(|by| visit.time + by)
            .filter(|&time| time >= Millis::ZERO.min(visit.time) && time < Millis::DAY);
        times.find_map(|time| {
            self.place(&Visit {
                time,
                ..visit.clone()
            })
        })
    }

    /// The position of the shift that a party of such a file belongs to, and the party as that shift has it. A function
    /// belongs to none.
    pub(crate) fn place(&self, visit: &Visit) -> Option<(usize, Visit)> {
        let is_a_function = visit.size > LARGEST_AT_TABLES && !self.floor().is_site();
        if is_a_function || self.brief.choice.against_weekday(visit).is_some() {
            return None;
        }
        if !self.brief.is_one_service {
            return shifts::nearest(visit, &self.shifts);
        }
        let is_open = |own: &ShiftHistory| {
            let is_on = own
                .shift
                .as_ref()
                .zip(visit.date)
                .is_none_or(|(shift, date)| shift.is_on(date.weekday()));
            is_on && own.hours().distance(visit.time) <= STRAY
        };
        Some((self.shifts.iter().position(is_open)?, visit.clone()))
    }

    /// There must be tables.
    pub(crate) fn fit(&self, options: &Options) -> Result<Fit> {
        let brief = &self.brief;
        fit_history(brief.given(), self.evidence.clone(), &brief.choice, options)?
            .with_doubts_written()
    }
}
