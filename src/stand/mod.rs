//! The host's stand: all that a host knows of one service, and nothing that a host cannot.
//!
//! What it knows changes only by a [`Step`], and a caller's [`Command`] is checked and then taken as one. Everything else
//! is a question. Some questions leave notes that make the next one quicker, but never change its answer:
//!
//! - [`booking`] finds a time and tables for a request;
//! - [`seating`] finds who sits next and where, and which bookings must move for that.
//!
//! Both go by [`tables`], the one record of who has which table when.

mod apply;
mod booking;
mod command;
mod crew;
mod legal;
mod naming;
mod outcome;
mod party;
mod saved;
mod seating;
mod step;
mod tables;
mod waitlist;

pub(crate) use booking::Stretches;
pub use command::{Command, Logged, PartyAtStand};
pub(crate) use crew::Gate;
pub use outcome::Outcome;
pub use party::Presence;
pub(crate) use party::{Entry, Reservation};
pub(crate) use seating::{Move, Next, Way};
pub(crate) use step::Step;
pub(crate) use tables::OVERDUE;
pub(crate) use waitlist::{LineId, Waitlist};

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::floor::{Class, ClassId, Classes, Floor, Party, Setup, TableIndex, TableSet};
use crate::policy::{PartyId, Ticket};
use crate::scenario::Service;
use crate::time::Millis;
use crew::Crew;
use tables::{AnyTables, on_any};

/// The time at which bookings are taken ahead of a service. It is earlier than any other.
pub(crate) const BEFOREHAND: Millis = Millis(-Millis::NEVER.0);

/// One service as its host knows it: the book, the waitlist, and who sits where. It never knows how long a party will
/// really stay or wait. Times are minutes after opening, and parties are numbered from 1 as they book or walk in.
///
/// It serialises as its scenario and its [log](Self::log), from which it is built again.
///
/// ```
/// use maitre::{Command, Presence, Scenario, Stand};
///
/// let mut stand = Stand::new(&Scenario::load("scenarios/bistro.toml")?)?;
/// stand.apply(0.0, Command::book(4, 90.0))?;
/// stand.apply(5.0, Command::walk_in(2))?;
/// for command in stand.next_seating(5.0)? {
///     stand.apply(5.0, command)?;
/// }
/// assert_eq!(stand.parties()[1].presence, Presence::Seated);
/// assert!(stand.apply(6.0, Command::Pay { party: 1 }).is_err());
/// # Ok::<(), maitre::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Stand {
    service: Arc<Service>,
    /// Clones share them until one meets a new class.
    classes: Arc<Classes>,
    now: Millis,
    entries: Vec<Entry>,
    waitlist: Waitlist,
    next_ticket: Ticket,
    tables: AnyTables,
    crew: Crew,
    /// The covers that were booked with no tables.
    overbooked: u32,
    /// Counts the steps that made room, such as a table cleared or a booking released. A party that could not sit need not
    /// be asked again until it moves.
    openings: u64,
    /// These two are only of a stand that is given commands. The early parties are by their booked times.
    log: Arc<Vec<Logged>>,
    early: BTreeSet<(Millis, PartyId)>,
}

impl Stand {
    /// An empty room, whose bookings may start at any time.
    pub(crate) fn of(service: &Service) -> Self {
        Self::with_grain(service, Millis::TICK, Millis::ZERO)
    }

    /// The same, but quicker, for bookings that have just these `starts`.
    pub(crate) fn for_starts(
        service: &Service,
        starts: impl Iterator<Item = Millis> + Clone,
    ) -> Self {
        let blocks = service.floor.blocks().iter().map(|(_, block)| block.start);
        let grain = starts
            .clone()
            .chain(blocks)
            .fold(Millis::HOUR, Millis::common_step);
        Self::with_grain(service, grain, starts.max().unwrap_or_default())
    }

    /// The same for bookings that all come from [`answer_request`](Self::answer_request).
    pub(crate) fn for_requests(service: &Service) -> Self {
        let rules = &service.bookings;
        let blocks = service.floor.blocks().iter().map(|(_, block)| block.start);
        let grain = blocks
            .chain(rules.times.iter().copied())
            .fold(rules.slot, Millis::common_step);
        let has_slots = service.takes_bookings() && grain == rules.slot;
        Self::with_grain(
            service,
            grain,
            if has_slots {
                service.hours.last_arrival
            } else {
                Millis::ZERO
            },
        )
    }

    fn with_grain(service: &Service, grain: Millis, last_start: Millis) -> Self {
        Self {
            service: Arc::new(service.clone()),
            classes: Arc::default(),
            now: BEFOREHAND,
            entries: Vec::new(),
            waitlist: Waitlist::default(),
            next_ticket: 0,
            tables: AnyTables::new(service, grain, last_start),
            crew: Crew::new(service),
            overbooked: 0,
            openings: 0,
            log: Arc::default(),
            early: BTreeSet::new(),
        }
    }

    /// Empties it for another night of about so many parties. It keeps its buffers.
    pub(crate) fn start_over(&mut self, parties: usize) {
        self.now = BEFOREHAND;
        self.entries.clear();
        self.expect(parties);
        self.waitlist.clear(parties);
        self.next_ticket = 0;
        on_any!(&mut self.tables, tables => tables.start_over(&self.service.floor));
        self.crew.start_over();
        self.overbooked = 0;
    }

    /// Leaves room for so many parties, of which it has not heard yet.
    pub(crate) fn expect(&mut self, parties: usize) {
        self.entries
            .resize(parties.max(self.entries.len()), Entry::UNKNOWN);
    }

    #[inline]
    pub(crate) fn service(&self) -> &Service {
        &self.service
    }

    #[inline]
    pub(crate) fn floor(&self) -> &Floor {
        &self.service.floor
    }

    /// The time of the last step.
    #[inline]
    pub(crate) fn time(&self) -> Millis {
        self.now
    }

    pub(crate) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    #[inline]
    pub(crate) fn entry(&self, party: PartyId) -> &Entry {
        &self.entries[party as usize]
    }

    #[inline]
    pub(crate) fn waitlist(&self) -> &Waitlist {
        &self.waitlist
    }

    /// The ticket that the next party to wait will get.
    #[inline]
    pub(crate) fn next_ticket(&self) -> Ticket {
        self.next_ticket
    }

    #[inline]
    pub(crate) fn openings(&self) -> u64 {
        self.openings
    }

    #[inline]
    pub(crate) fn gate(&self) -> Gate {
        self.crew.gate(self.now)
    }

    /// The next time at which the [gate](Self::gate) may change with no step taken.
    #[inline]
    pub(crate) fn gate_changes(&self) -> Millis {
        self.crew.next_change(self.now)
    }

    /// Whether it is empty and reset. It may still be closed, booked, blocked or held.
    pub(crate) fn is_free(&self, table: TableIndex) -> bool {
        on_any!(&self.tables, tables => tables.timetable.free().contains(table))
    }

    /// All that [are free](Self::is_free).
    pub(crate) fn free_tables(&self) -> TableSet {
        let mut free = TableSet::full(self.floor().tables.len());
        free.retain(|table| self.is_free(table));
        free
    }

    /// By planned stays.
    pub(super) fn expected_free(&self, table: TableIndex, now: Millis) -> Millis {
        on_any!(&self.tables, tables => tables.timetable.expected_free(table, now))
    }

    /// Whether it has tables, or some setup could ever seat it.
    #[inline]
    pub(crate) fn could_ever_seat(&self, party: PartyId) -> bool {
        let entry = self.entry(party);
        self.classes[entry.class].is_seatable() || !entry.tables.is_none()
    }

    /// The step by which a party with the scenario's planned stay walks in.
    #[inline]
    pub(crate) fn walking_in(&self, party: PartyId, who: Party) -> Step {
        Step::WalkIn(party, who, self.service.planned_use(who.size))
    }

    /// Works the class out if it is new.
    #[inline]
    pub(crate) fn class_of(&mut self, party: Party, is_booked: bool) -> ClassId {
        match self.classes.known(&party, is_booked) {
            Some(class) => class,
            None => Arc::make_mut(&mut self.classes).id(&self.service.floor, &party, is_booked),
        }
    }

    #[inline]
    pub(crate) fn class(&self, class: ClassId) -> &Class {
        &self.classes[class]
    }

    /// A setup of any `tables`, which are in floor order. Its floor knows it from then on.
    pub(crate) fn setup_of(&mut self, tables: &[TableIndex]) -> Setup {
        Arc::make_mut(&mut self.service).floor.adopt(tables)
    }
}

/// How late a booking may be before a host takes note. That is so even in a house with no grace, or one without end.
pub(crate) fn grace_at_the_door(service: &Service) -> Millis {
    const LONGEST: Millis = Millis::minutes(45);
    service.bookings.grace.clamp(OVERDUE, LONGEST)
}
