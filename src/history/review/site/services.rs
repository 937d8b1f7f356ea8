//! The regular shifts of a site, each date on which one was open, and the tables that it then had.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::{Date, Weekday};

use super::room::{Room, TableKind};
use crate::history::evidence::calendar::{Calendar, weekdays};
use crate::history::evidence::closures::{
    GroupState, ServiceUse, Sitting, TableGroup, table_groups,
};
use crate::history::evidence::dates::DateRange;
use crate::history::evidence::day_part::DayPart;
use crate::history::evidence::nights::open_dates;
use crate::history::evidence::openings::{self, STRAY};
use crate::history::evidence::visits::rough_stay;
use crate::read::{Visit, WHOLE_DAY};
use crate::scenario::Scenario;
use crate::time::{Hours, Millis, Span};

/// One part of one weekday.
#[derive(Clone, Debug)]
pub(crate) struct RegularShift {
    pub(crate) day: Weekday,
    pub(crate) part: DayPart,
    /// Of arrivals, within a whole day.
    pub(crate) span: Span,
    /// The tables that the scenario has out of use in it.
    closed: Vec<usize>,
}

pub(crate) struct PastService {
    pub(crate) date: Date,
    pub(crate) shift: usize,
    /// Positions among the site's parties.
    pub(super) parties: Vec<usize>,
    /// For each table of the room.
    pub(crate) is_open: Vec<bool>,
}

pub(crate) struct Services {
    pub(crate) shifts: Vec<RegularShift>,
    /// In time order.
    pub(crate) past: Vec<PastService>,
    pub(crate) groups: Vec<TableGroup>,
}

impl RegularShift {
    fn new(day: Weekday, span: Span, closed: Vec<usize>) -> Self {
        let hours = Hours {
            opens: WHOLE_DAY.opens + span.start,
            last_arrival: span.length(),
        };
        Self {
            day,
            part: DayPart::of(hours),
            span,
            closed,
        }
    }

    fn distance(&self, time: Millis) -> Millis {
        (self.span.start - time)
            .max(time - self.span.end)
            .max(Millis::ZERO)
    }
}

impl Services {
    pub(super) fn of<'a>(
        parties: &[Visit],
        functions: impl Iterator<Item = &'a Visit>,
        room: &Room,
        scenario: Option<&Scenario>,
    ) -> Self {
        let mut services = Self {
            shifts: scenario.map_or_else(|| shifts_in(parties), shifts_of),
            past: Vec::new(),
            groups: Vec::new(),
        };
        services.name_whole_days();
        services.past = services.share_out(parties);
        let uses = services.uses(parties, functions, room);
        services.groups = table_groups(&room.sections(), &uses);
        services.open_tables(&uses, room);
        services
    }

    /// The site has dropped so many of its parties from before the `dates`.
    pub(super) fn keep(&mut self, dates: DateRange, dropped_before: usize) {
        for group in &mut self.groups {
            let mut past = self.past.iter();
            group
                .states
                .retain(|_| dates.contains(past.next().map(|service| service.date)));
        }
        self.past
            .retain(|service| dates.contains(Some(service.date)));
        for party in self
            .past
            .iter_mut()
            .flat_map(|service| &mut service.parties)
        {
            *party -= dropped_before;
        }
    }

    /// The position of the shift of `day` that is nearest to a time.
    pub(crate) fn nearest_shift(&self, day: Weekday, time: Millis) -> Option<usize> {
        let own = (0..self.shifts.len()).filter(|&shift| self.shifts[shift].day == day);
        own.min_by_key(|&shift| self.shifts[shift].distance(time))
    }

    /// Where some days are open all day and none has two shifts, a short Sunday is a day like the others.
    fn name_whole_days(&mut self) {
        let days = BTreeSet::from_iter(
            self.shifts
                .iter()
                .map(|shift| shift.day.to_monday_zero_offset()),
        );
        if days.len() == self.shifts.len()
            && self
                .shifts
                .iter()
                .any(|shift| shift.part == DayPart::AllDay)
        {
            for shift in &mut self.shifts {
                shift.part = DayPart::AllDay;
            }
        }
    }

    /// A shift was not open on a date on which it had hardly a party.
    fn share_out(&self, parties: &[Visit]) -> Vec<PastService> {
        let mut by_shift = vec![Vec::new(); self.shifts.len()];
        for (position, visit) in parties.iter().enumerate() {
            let shift = visit
                .date
                .and_then(|date| self.nearest_shift(date.weekday(), visit.time));
            if let Some(shift) =
                shift.filter(|&shift| self.shifts[shift].distance(visit.time) <= STRAY)
            {
                by_shift[shift].push(position);
            }
        }
        let mut past = Vec::new();
        for (shift, own) in by_shift.iter().enumerate() {
            let open = open_dates(own.iter().map(|&position| &parties[position]));
            for of_a_date in own.chunk_by(|&one, &next| parties[one].date == parties[next].date) {
                let date = parties[of_a_date[0]].date;
                if let Some(date) = date.filter(|_| open.contains(&date)) {
                    past.push(PastService {
                        date,
                        shift,
                        parties: of_a_date.to_vec(),
                        is_open: Vec::new(),
                    });
                }
            }
        }
        past.sort_by_key(|service| (service.date, self.shifts[service.shift].span.start));
        past
    }

    fn uses<'a>(
        &self,
        parties: &[Visit],
        functions: impl Iterator<Item = &'a Visit>,
        room: &Room,
    ) -> Vec<ServiceUse> {
        let mut function_tables: BTreeMap<(Date, usize), Vec<usize>> = BTreeMap::new();
        for function in functions {
            // Its bill is often opened well before its guests come.
            let stay = rough_stay(function);
            let middle = Millis(stay.start.0.midpoint(stay.end.0));
            if let Some(date) = function.date
                && let Some(shift) = self.nearest_shift(date.weekday(), middle)
            {
                function_tables
                    .entry((date, shift))
                    .or_default()
                    .extend(room.tables_of(function));
            }
        }
        let mut uses = Vec::new();
        for service in &self.past {
            let mut sittings = Vec::new();
            for visit in service.parties.iter().map(|&position| &parties[position]) {
                let span = rough_stay(visit);
                sittings.extend(
                    room.tables_of(visit)
                        .iter()
                        .map(|&table| Sitting { table, span }),
                );
            }
            uses.push(ServiceUse {
                shift: service.shift,
                sittings,
                function_tables: function_tables
                    .remove(&(service.date, service.shift))
                    .unwrap_or_default(),
            });
        }
        uses
    }

    /// A table at which a party sat was open, whatever else is known.
    fn open_tables(&mut self, uses: &[ServiceUse], room: &Room) {
        for (position, service) in self.past.iter_mut().enumerate() {
            let mut is_open = Vec::from_iter(
                room.tables
                    .iter()
                    .map(|table| table.lifetime.contains(Some(service.date))),
            );
            let shut = self
                .groups
                .iter()
                .filter(|group| group.states[position] != GroupState::Open);
            for &table in shut
                .flat_map(|group| &group.tables)
                .chain(&self.shifts[service.shift].closed)
            {
                is_open[table] = false;
            }
            for sitting in &uses[position].sittings {
                is_open[sitting.table] = true;
            }
            for (is_open, table) in is_open.iter_mut().zip(&room.tables) {
                *is_open &= table.kind != TableKind::Stray;
            }
            service.is_open = is_open;
        }
    }
}

fn shifts_in(parties: &[Visit]) -> Vec<RegularShift> {
    let mut shifts = Vec::new();
    for opening in openings::find(parties, &Calendar::of(parties)) {
        shifts.extend(
            opening
                .day
                .map(|day| RegularShift::new(day, opening.span, Vec::new())),
        );
    }
    shifts
}

/// A shift that names its days goes before one that names none.
fn shifts_of(scenario: &Scenario) -> Vec<RegularShift> {
    let mut services = Vec::from_iter(scenario.services());
    services.sort_by_key(|service| {
        service
            .shift
            .as_ref()
            .is_none_or(|shift| shift.days.is_empty())
    });
    let mut shifts = Vec::new();
    for service in services {
        let start = WHOLE_DAY.since_opening(service.hours.opens);
        let span = Span::new(start, start + service.hours.last_arrival);
        let pieces = service.floor.pieces().enumerate();
        let closed = Vec::from_iter(
            pieces
                .filter(|(_, piece)| piece.first.is_closed)
                .map(|(table, _)| table),
        );
        for day in weekdays() {
            if service
                .shift
                .as_ref()
                .is_none_or(|shift| shift.days.is_empty() || shift.is_on(day))
            {
                let is_after_midnight = service.hours.opens < WHOLE_DAY.opens;
                let day = if is_after_midnight {
                    day.previous()
                } else {
                    day
                };
                shifts.push(RegularShift::new(day, span, closed.clone()));
            }
        }
    }
    shifts
}
