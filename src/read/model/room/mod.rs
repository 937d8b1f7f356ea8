//! A file read as the room at one moment: who sits where, who waits, who is to come, and which tables are being reset.
//! It becomes a [`Stand`], from which both a quote and a re-seating start.

mod standing;
mod steps;
mod unnamed;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::civil::Date;

use super::account::{Account, Reason};
use super::bookings::{
    BookingList, ListForm, UnknownTable, one_date, warn_of_sizes, warn_of_unknown_tables,
};
use super::served::{set_other_rooms_aside, set_shut_rooms_aside, spread_large_parties};
use super::visits::{History, Remarks, Stage, Visit};
use crate::error::{Diagnostic, Diagnostics, Remedy, Result, Setting};
use crate::floor::{Floor, TableIndex, TableSet};
use crate::guests::{Listed, Place, Source, SourceKind};
use crate::numerals::counted;
use crate::scenario::Service;
use crate::stand::{Presence, Stand};
use crate::time::{Millis, Span};
use standing::{EARLY, Standing};

/// A stand, with what else its file says.
#[derive(Clone, Debug)]
pub(crate) struct RoomFile {
    /// Its bookings have not been given their tables.
    pub(crate) stand: Stand,
    /// The row of each of its parties: in the order of the file, and then those whose tables are being reset.
    pub(crate) rows: Vec<Listed>,
    pub(crate) date: Option<Date>,
    pub(crate) form: ListForm,
    /// Of those whom the file itself shows to be here.
    pub(crate) stages: BTreeMap<Place, Stage>,
    pub(crate) remarks: Remarks,
    pub(crate) account: Account,
}

/// What becomes of a seated party that names no table, and of other things that a file leaves open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OpenPoints {
    /// A book can settle them by its plan.
    Left,
    /// A list of who is here must not leave them open.
    Settled,
}

struct Reader<'a> {
    service: &'a Service,
    now: Millis,
    /// Dates show a system's export, in which a party that has gone may still be marked as seated.
    date: Option<Date>,
    /// The faults of a file whose open points must be settled.
    slips: Vec<Diagnostic>,
    account: Account,
}

/// A row, timed from when it sat down if it has.
#[derive(Clone)]
struct PartyNow {
    row: Listed,
    standing: Standing,
    /// As its status says.
    stage: Option<Stage>,
}

impl RoomFile {
    pub(crate) fn from_history(
        mut history: History,
        service: &Service,
        now: Millis,
        points: OpenPoints,
    ) -> Result<Self> {
        let mut service = service;
        if history.is_till {
            set_other_rooms_aside(&mut history);
            let shut = set_shut_rooms_aside(&mut history, service, Span::new(now, now));
            service = service.with_shut(shut);
            spread_large_parties(&mut history, service, now);
        } else {
            service = service.with_shut(history.shut);
        }
        let dates = history.visits.iter().map(|visit| visit.date);
        let date = one_date(dates, &history.account, "the room as it is now")?;
        let mut room = Reader::new(service, now, date, history.account);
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
        let mut room = room.read(parties, ListForm::Export, points)?;
        room.remarks = history.remarks;
        let here = room.rows.iter().zip(room.stand.entries());
        let here = here.filter(|(_, entry)| entry.presence != Presence::Left);
        warn_of_sizes(&mut room.account, service, here.map(|(row, _)| row));
        Ok(room)
    }

    /// Of a list that has no statuses, and so goes by its plan.
    pub(crate) fn from_list(mut list: BookingList, service: &Service, now: Millis) -> Result<Self> {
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
        Reader::new(service, now, None, list.account).read(parties, list.form, OpenPoints::Left)
    }
}

impl<'a> Reader<'a> {
    fn new(service: &'a Service, now: Millis, date: Option<Date>, account: Account) -> Self {
        Self {
            service,
            now,
            date,
            slips: Vec::new(),
            account,
        }
    }

    fn read(
        mut self,
        mut parties: Vec<PartyNow>,
        form: ListForm,
        points: OpenPoints,
    ) -> Result<RoomFile> {
        let service = self.service;
        self.follow_the_plan(&mut parties, service);
        self.warn_of_unmarked(&parties, service);
        let mut free = TableSet::full(service.floor.tables.len());
        self.seat(&mut parties, &service.floor, &mut free);
        let gone = Vec::from_iter(
            parties
                .iter()
                .filter(|party| self.is_being_reset(party))
                .cloned(),
        );
        parties.retain_mut(|party| self.admit(party));
        if points == OpenPoints::Settled {
            self.settle(&mut parties, &mut free)?;
        }
        let stages = parties
            .iter()
            .filter_map(|party| Some((party.row.place(), party.shown_stage()?)))
            .collect();
        parties.extend(with_tables_to_reset(gone, &service.floor, free));
        Ok(RoomFile {
            stand: steps::stand_of(&parties, service, self.now),
            rows: parties.into_iter().map(|party| party.row).collect(),
            date: self.date,
            form,
            stages,
            remarks: Remarks::new(),
            account: self.account.in_line_order(),
        })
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

    fn is_being_reset(&self, party: &PartyNow) -> bool {
        party
            .left()
            .is_some_and(|left| left + self.service.timing.reset > self.now)
    }

    /// Whether the party is here or to come. Any other is put aside.
    fn admit(&mut self, party: &mut PartyNow) -> bool {
        let PartyNow { row, standing, .. } = party;
        let reason = match standing {
            Standing::Aside(reason) => Some(reason.clone()),
            Standing::Gone(_) => Some(Reason::Gone),
            Standing::Expected if row.time.max(self.now) < Millis::ZERO => {
                Some(Reason::BeforeOpening)
            }
            _ => None,
        };
        if let Some(reason) = reason {
            self.account.put_aside(row.place(), reason);
            return false;
        }
        // Only a booking that has yet to sit has a time still to come.
        if standing.is_at_a_table() || (*standing == Standing::Waiting && !row.is_booked()) {
            row.time = row.time.min(self.now);
        }
        if !standing.is_at_a_table() {
            row.time = row.time.max(Millis::ZERO);
        }
        true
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

    /// When it got up from its tables, if it has and that is known.
    fn left(&self) -> Option<Millis> {
        match self.standing {
            Standing::Gone(left) => left,
            _ => None,
        }
    }

    /// If the file itself shows it to be here.
    fn shown_stage(&self) -> Option<Stage> {
        match self.standing {
            Standing::Seated => Some(Stage::Seated),
            Standing::Leaving(_) => Some(Stage::Paid),
            Standing::Waiting if self.row.is_booked() => Some(Stage::Arrived),
            Standing::Waiting => Some(Stage::Waiting),
            _ => None,
        }
    }

    fn is_here(&self) -> bool {
        self.standing.is_at_a_table() || self.standing == Standing::Waiting
    }
}

/// Those of the `gone` whose tables are still `free`, each with just those. The last to leave a table has it.
fn with_tables_to_reset(
    mut gone: Vec<PartyNow>,
    floor: &Floor,
    mut free: TableSet,
) -> Vec<PartyNow> {
    gone.sort_by_key(|party| Reverse(party.left()));
    gone.retain_mut(|PartyNow { row, .. }| {
        let count = needed(floor, &row.given.tables, row.party.size);
        let tables = &mut row.given.tables;
        tables.retain(|&table| free.contains(table));
        tables.truncate(count);
        free.retain(|table| !tables.contains(&table));
        !tables.is_empty()
    });
    gone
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
