//! The room at one moment: who sits where, who waits, who is to come, and which tables are being reset. Both a quote and
//! a re-seating start from it, so they agree on what is free.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::civil::Date;

use super::account::{Account, Reason};
use super::bookings::{
    BookingList, ListForm, UnknownTable, one_date, warn_of_sizes, warn_of_unknown_tables,
};
use super::standing::{EARLY, Standing};
use super::visits::{History, Remarks, Stage, Visit};
use crate::error::{Diagnostic, Diagnostics, Remedy, Result, Setting};
use crate::floor::{Floor, TableIndex, TableSet};
use crate::guests::{Attendee, Listed, Place, Presence, Source, SourceKind};
use crate::numerals::counted;
use crate::scenario::Service;
use crate::time::Millis;

#[derive(Clone, Debug)]
pub(crate) struct RoomNow {
    pub(crate) now: Millis,
    /// Dates show a system's export, in which a party that has gone may still be marked as seated.
    pub(crate) date: Option<Date>,
    pub(crate) form: ListForm,
    /// In the order of the file. No two of the seated have one table or seat, and some name none.
    pub(crate) attendees: Vec<Attendee>,
    /// Empty tables, and when each will be ready.
    pub(crate) resetting: Vec<(Vec<TableIndex>, Millis)>,
    /// Of those whom the file itself shows to be here.
    pub(crate) stages: BTreeMap<Place, Stage>,
    /// What a book can settle by its plan, and a list of who is here must not leave open.
    pub(crate) slips: Vec<Diagnostic>,
    pub(crate) remarks: Remarks,
    pub(crate) account: Account,
}

/// A row, timed from when it sat down if it has.
struct PartyNow {
    row: Listed,
    standing: Standing,
    /// As its status says.
    stage: Option<Stage>,
}

impl RoomNow {
    pub(crate) fn from_history(history: History, service: &Service, now: Millis) -> Result<Self> {
        let dates = history.visits.iter().map(|visit| visit.date);
        let date = one_date(dates, &history.account, "the room as it is now")?;
        let mut room = Self::empty(now, date, ListForm::Export, history.account);
        room.remarks = history.remarks;
        let hours = service.hours;
        let mut faults = Diagnostics::new(&room.account.name());
        let mut unknown_tables = Vec::new();
        let mut parties = Vec::new();
        for visit in &history.visits {
            let standing = Standing::of(visit, history.is_till, service, now);
            let party = PartyNow::of(visit, standing, history.is_till);
            if party.is_here() && party.row.time > now && visit.stage != Some(Stage::Arrived) {
                let [since, now_clock] = [party.row.time, now].map(|time| hours.clock(time));
                let clocks = format!("from {since}, and it is only {now_clock}");
                if party.row.time > now + EARLY {
                    let problem = format!("this party is here {clocks}");
                    faults.push(room.account.fault_at(visit.place, problem));
                } else {
                    let warning =
                        format!("this party is listed {clocks}; it is taken to have come early");
                    room.account.warn(visit.place, warning);
                }
            }
            if let Err(table) = &visit.tables
                && (party.is_here() || party.standing == Standing::Expected)
            {
                unknown_tables.extend(UnknownTable::of(visit));
                if matches!(party.standing, Standing::Seated | Standing::Leaving(_)) {
                    let problem = format!("the floor has no table {table}");
                    room.slips.push(room.account.fault_at(visit.place, problem));
                }
            }
            parties.push(party);
        }
        faults.finish()?;
        warn_of_unknown_tables(&mut room.account, &unknown_tables);
        // A failed export leaves such a file, and it would pass for an empty room.
        if room.account.rows == 0 {
            let warning = "it lists nobody, so the room is taken to be empty";
            room.account.warn_of_files(warning);
        }
        let mut room = room.filled(parties, service);
        let rows = room.attendees.iter().map(|party| &party.row);
        warn_of_sizes(&mut room.account, service, rows);
        Ok(room)
    }

    /// Of a list that has no statuses, and so goes by its plan.
    pub(crate) fn from_list(mut list: BookingList, service: &Service, now: Millis) -> Self {
        let mut parties = Vec::new();
        for row in list.services.remove(&None).unwrap_or_default() {
            let standing = if row.time <= now {
                Standing::AsPlanned
            } else {
                Standing::Expected
            };
            parties.push(PartyNow {
                row,
                standing,
                stage: None,
            });
        }
        Self::empty(now, None, list.form, list.account).filled(parties, service)
    }

    fn empty(now: Millis, date: Option<Date>, form: ListForm, account: Account) -> Self {
        Self {
            now,
            date,
            form,
            attendees: Vec::new(),
            resetting: Vec::new(),
            stages: BTreeMap::new(),
            slips: Vec::new(),
            remarks: Remarks::new(),
            account,
        }
    }

    fn filled(mut self, mut parties: Vec<PartyNow>, service: &Service) -> Self {
        self.follow_the_plan(&mut parties, service);
        self.warn_of_unmarked(&parties, service);
        let mut free = TableSet::full(service.floor.tables.len());
        self.seat(&mut parties, &service.floor, &mut free);
        self.reset(&parties, service, &mut free);
        for party in parties {
            self.admit(party);
        }
        self.account = self.account.in_line_order();
        self
    }

    /// A party that goes by the plan has gone once its stay is over, or the next party at its table is due.
    fn follow_the_plan(&mut self, parties: &mut [PartyNow], service: &Service) {
        let mut latest_at: BTreeMap<TableIndex, (Millis, usize)> = BTreeMap::new();
        for PartyNow { row, standing, .. } in parties.iter() {
            let is_due = !matches!(standing, Standing::Waiting | Standing::Aside(_));
            for &table in &row.given.tables {
                // Many parties may name one shared table.
                if is_due && row.time <= self.now && !service.floor.table(table).is_seat() {
                    let latest = latest_at.entry(table).or_insert((row.time, row.line));
                    *latest = (row.time, row.line).max(*latest);
                }
            }
        }
        for party in parties {
            if party.standing != Standing::AsPlanned {
                continue;
            }
            let row = &party.row;
            let end = row.time + row.planned_stay(service);
            let tables = row.given.tables.iter();
            let latest = tables.filter_map(|table| latest_at.get(table)).max();
            if let Some((_, line)) = latest.filter(|(time, _)| *time > row.time) {
                if end > self.now {
                    let warning = format!(
                        "line {line} has its table now, so this party is taken to have left"
                    );
                    self.account.warn(row.place(), warning);
                }
                party.standing = Standing::Gone(None);
            } else if end <= self.now {
                if party.stage.is_none() {
                    self.slips.push(self.still_here_or_not(row.place()));
                }
                party.standing = Standing::Gone(Some(end));
            }
        }
    }

    fn still_here_or_not(&self, place: Place) -> Diagnostic {
        let problem = "nothing says whether this party is still here after its planned stay; \
                       give it the status seated or finished";
        let column = Remedy::new("or name a column of statuses", Setting::Column);
        self.account
            .fault_at(place, problem)
            .remedy(column.value("status=HEADER"))
    }

    /// The host may have forgotten to mark them, so their tables are not given away.
    fn warn_of_unmarked(&mut self, parties: &[PartyNow], service: &Service) {
        let mut unmarked = parties
            .iter()
            .filter(|party| party.standing == Standing::AsPlanned && party.stage.is_some());
        let Some(PartyNow { row, .. }) = unmarked.next() else {
            return;
        };
        let others = match unmarked.count() {
            0 => String::new(),
            count => format!(" (as in {})", counted(count, "later row")),
        };
        let warning = format!(
            "the booking of {} is not marked as here{others}, and is taken to have sat down on time; \
             if it is likely a no-show, mark it so to free its tables",
            service.hours.clock(row.time)
        );
        self.account.warn(row.place(), warning);
    }

    /// Of two parties that are marked as at one table, the earlier has gone.
    fn seat(&mut self, parties: &mut [PartyNow], floor: &Floor, free: &mut TableSet) {
        let mut seated: Vec<&mut PartyNow> = parties.iter_mut().collect();
        seated.retain(|party| party.standing.is_at_a_table() && !party.row.given.tables.is_empty());
        seated.sort_by_key(|PartyNow { row, standing, .. }| {
            let anywhere = floor.anywhere_at(&row.given.tables, row.party.size);
            let is_unmarked = *standing == Standing::AsPlanned;
            (anywhere.is_some(), is_unmarked, Reverse(row.time))
        });
        for PartyNow { row, standing, .. } in seated {
            if let Some(tables) = take(floor, free, row) {
                row.given.tables = tables;
            } else if *standing == Standing::AsPlanned {
                *standing = Standing::Waiting;
            } else {
                let label = floor.names(&row.given.tables).join("+");
                let problem = format!("another party is seated at {label}");
                if self.date.is_none() && *standing == Standing::Seated {
                    let slip = format!("{problem}; take out the party that has left");
                    self.slips.push(self.account.fault_at(row.place(), slip));
                }
                let warning = format!("{problem}, so this one is taken to have left");
                self.account.warn(row.place(), warning);
                *standing = Standing::Gone(None);
            }
        }
    }

    fn reset(&mut self, parties: &[PartyNow], service: &Service, free: &mut TableSet) {
        let mut vacated = Vec::new();
        for PartyNow { row, standing, .. } in parties {
            if let Standing::Gone(Some(left)) = *standing {
                vacated.push((left + service.timing.reset, row));
            }
        }
        vacated.retain(|&(ready, _)| ready > self.now);
        vacated.sort_by_key(|&(ready, _)| Reverse(ready));
        for (ready, row) in vacated {
            let mut tables = row.given.tables.clone();
            tables.retain(|&table| free.contains(table));
            tables.truncate(needed(&service.floor, &row.given.tables, row.party.size));
            free.retain(|table| !tables.contains(&table));
            if !tables.is_empty() {
                self.resetting.push((tables, ready));
            }
        }
    }

    fn admit(&mut self, party: PartyNow) {
        let PartyNow {
            mut row, standing, ..
        } = party;
        let seated = Presence::Seated {
            kitchen_delay: Millis::ZERO,
        };
        let (presence, stage) = match standing {
            Standing::Aside(reason) => return self.account.put_aside(row.place(), reason),
            Standing::Gone(_) => return self.account.put_aside(row.place(), Reason::Gone),
            Standing::Expected if row.time.max(self.now) < Millis::ZERO => {
                return self.account.put_aside(row.place(), Reason::BeforeOpening);
            }
            Standing::Seated => (seated, Some(Stage::Seated)),
            Standing::Leaving(leaves) => (Presence::Leaving(leaves), Some(Stage::Paid)),
            Standing::AsPlanned => (seated, None),
            Standing::Waiting if row.is_booked() => (Presence::Waiting, Some(Stage::Arrived)),
            Standing::Waiting => (Presence::Waiting, Some(Stage::Waiting)),
            Standing::Expected => (Presence::Expected, None),
        };
        // Only a booking that has yet to sit has a time still to come.
        if standing.is_at_a_table() || (presence == Presence::Waiting && !row.is_booked()) {
            row.time = row.time.min(self.now);
        }
        if !standing.is_at_a_table() {
            row.time = row.time.max(Millis::ZERO);
        }
        self.stages.extend(stage.map(|stage| (row.place(), stage)));
        self.attendees.push(Attendee { row, presence });
    }
}

impl PartyNow {
    fn of(visit: &Visit, standing: Standing, is_till: bool) -> Self {
        let has_sat = standing.is_at_a_table() || matches!(standing, Standing::Gone(_));
        let mut row = visit.asking(visit.seated.filter(|_| has_sat).unwrap_or(visit.time));
        let has_walked_in = match visit.source {
            Some(source) => source == SourceKind::WalkIn,
            None if standing == Standing::Waiting => visit.stage != Some(Stage::Arrived),
            None => is_till,
        };
        if has_walked_in {
            row.source = Source::WalkIn;
        }
        row.given.tables = visit.tables.clone().unwrap_or_default();
        row.given.due = (row.time != visit.time).then_some(visit.time);
        row.given.planned_stay = visit
            .stay
            .filter(|&stay| visit.seated.is_none() && stay > Millis::ZERO);
        Self {
            row,
            standing,
            stage: visit.stage,
        }
    }

    fn is_here(&self) -> bool {
        self.standing.is_at_a_table() || self.standing == Standing::Waiting
    }
}

/// The `named` tables, or enough seats of a shared one for a party of `size`. `None` if they are not free.
pub(crate) fn free_among(
    floor: &Floor,
    free: &TableSet,
    named: &[TableIndex],
    size: u16,
) -> Option<Vec<TableIndex>> {
    let mut tables = named.to_vec();
    tables.retain(|&table| free.contains(table));
    Some(tables.get(..needed(floor, named, size))?.to_vec())
}

/// How many of the `named` tables a party takes: all, or of a shared table its own seats.
fn needed(floor: &Floor, named: &[TableIndex], size: u16) -> usize {
    match floor.anywhere_at(named, size) {
        Some(_) => size.into(),
        None => named.len(),
    }
}

fn take(floor: &Floor, free: &mut TableSet, row: &Listed) -> Option<Vec<TableIndex>> {
    let tables = free_among(floor, free, &row.given.tables, row.party.size)?;
    free.retain(|table| !tables.contains(&table));
    Some(tables)
}
