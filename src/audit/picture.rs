//! The room as the events have shown it so far, and what the rules of `docs/seating.md` allow in it. Everything is
//! worked out afresh for each question, so that none of the engine's savings can hide a fault here too.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::crew::Crew;
use super::setups::{Setups, Tables};
use crate::floor::{Party, TableIndex};
use crate::scenario::{Assign, Keep, Service};
use crate::time::{Millis, Span};

/// A party's position among the run's guests.
pub(super) type GuestId = u32;

#[derive(Clone, Copy)]
pub(super) struct Waiting {
    pub(super) guest: GuestId,
    pub(super) party: Party,
    pub(super) is_booked: bool,
    pub(super) since: Millis,
}

#[derive(Clone)]
pub(super) struct Booking {
    pub(super) party: Party,
    pub(super) start: Millis,
    pub(super) tables: Tables,
}

/// Tables for a party, and the new tables of each booking that must make way.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Offer {
    pub(super) guest: GuestId,
    pub(super) tables: Tables,
    pub(super) moves: BTreeMap<GuestId, Tables>,
}

pub(super) struct Picture<'a> {
    service: &'a Service,
    setups: Setups<'a>,
    pub(super) crew: Crew<'a>,
    pub(super) now: Millis,
    /// By arrival.
    pub(super) waiting: Vec<Waiting>,
    pub(super) bookings: BTreeMap<GuestId, Booking>,
    pub(super) holds: BTreeMap<GuestId, Tables>,
    /// By table: when it is planned to come free, or `None` if it is free.
    pub(super) due_back: Vec<Option<Millis>>,
}

fn share_a_table(some: &[TableIndex], others: &[TableIndex]) -> bool {
    some.iter().any(|table| others.contains(table))
}

impl<'a> Picture<'a> {
    pub(super) fn new(service: &'a Service) -> Self {
        Self {
            service,
            setups: Setups::new(&service.floor),
            crew: Crew::new(service),
            now: Millis::ZERO,
            waiting: Vec::new(),
            bookings: BTreeMap::new(),
            holds: BTreeMap::new(),
            due_back: vec![None; service.floor.tables.len()],
        }
    }

    pub(super) fn is_seatable(&mut self, party: Party, is_booked: bool) -> bool {
        !self.setups.of(party, is_booked).is_empty()
    }

    /// The party that the scenario's queue seats next, and where.
    pub(super) fn next_seating(&mut self) -> Option<Offer> {
        let mut claimed = BTreeSet::new();
        let mut refused_walk_ins = FxHashSet::default();
        for waiting in self.in_turn() {
            let is_like_others = !waiting.is_booked && !self.holds.contains_key(&waiting.guest);
            if is_like_others && !refused_walk_ins.insert(waiting.party) {
                continue;
            }
            if let Some(offer) = self.first_offer(waiting, &claimed, |_| true) {
                return Some(offer);
            }
            self.add_claims(waiting, &mut claimed);
        }
        None
    }

    /// The offer of just these tables, if the party may take them when the queue's order is left aside.
    pub(super) fn offer_of(&mut self, waiting: Waiting, tables: &[TableIndex]) -> Option<Offer> {
        self.first_offer(waiting, &BTreeSet::new(), |offered| offered == tables)
    }

    pub(super) fn could_a_booked_party_sit(&mut self) -> bool {
        let booked: Vec<Waiting> = self
            .waiting
            .iter()
            .copied()
            .filter(|waiting| waiting.is_booked)
            .collect();
        booked.into_iter().any(|waiting| {
            self.first_offer(waiting, &BTreeSet::new(), |_| true)
                .is_some()
        })
    }

    /// The party that is due a hold next, and the tables that should be whole soonest.
    pub(super) fn next_hold(&mut self) -> Option<Offer> {
        let hold_after = self.service.rules.hold_after?;
        let mut barred: BTreeSet<TableIndex> = self.holds.values().flatten().copied().collect();
        for waiting in self.in_turn() {
            let has_tables = self.holds.contains_key(&waiting.guest)
                || self.bookings.contains_key(&waiting.guest);
            if waiting.since + hold_after <= self.now && !has_tables {
                let kept = self.kept_from(waiting);
                let is_open = |table| !barred.contains(&table) && !kept.contains(&table);
                let open = self.setups.open(waiting.party, waiting.is_booked, is_open);
                let setups: Vec<Tables> = open.cloned().collect();
                if let Some(tables) = setups
                    .into_iter()
                    .min_by_key(|tables| self.whole_by(tables, waiting.party))
                {
                    return Some(Offer {
                        guest: waiting.guest,
                        tables,
                        moves: BTreeMap::new(),
                    });
                }
            }
            self.add_claims(waiting, &mut barred);
        }
        None
    }

    /// The waitlist in the order of the scenario's queue.
    fn in_turn(&self) -> Vec<Waiting> {
        let mut line = self.waiting.clone();
        let rules = &self.service.rules;
        match rules.queue.word {
            "largest-first" => line.sort_by_key(|waiting| Reverse(waiting.party.size)),
            "blended" => {
                let blend_after = rules.queue.durations[0];
                let long_waits =
                    line.partition_point(|waiting| waiting.since + blend_after <= self.now);
                line[long_waits..].sort_by_key(|waiting| Reverse(waiting.party.size));
            }
            _ => {}
        }
        line.sort_by_key(|waiting| !waiting.is_booked);
        line
    }

    /// Under `first-come`, a party that is passed over keeps those behind it off the tables that it could use.
    fn add_claims(&mut self, waiting: Waiting, claimed: &mut BTreeSet<TableIndex>) {
        if self.service.rules.queue.word != "first-come" {
            return;
        }
        let kept = self.kept_from(waiting);
        match self.bookings.get(&waiting.guest) {
            Some(booking) if self.is_locked() => claimed.extend(&booking.tables),
            _ => {
                let setups = self.setups.of(waiting.party, waiting.is_booked);
                let tables = setups.iter().flatten();
                claimed.extend(tables.filter(|table| !kept.contains(table)));
            }
        }
    }

    /// The keep rules that bind a party now, each with its tables.
    fn keep_rules_for(&self, waiting: Waiting) -> Vec<(Keep, Tables)> {
        let mut binding = Vec::new();
        for &rule in &self.service.rules.keep {
            let lets_go = waiting.since + rule.unless_waited.unwrap_or(Millis::LONGEST);
            let is_over = self.now >= rule.until.min(lets_go);
            if waiting.is_booked || waiting.party.size >= rule.smallest || is_over {
                continue;
            }
            let pieces = self.service.floor.pieces();
            let own = pieces.filter(|piece| {
                piece.seats == rule.seats && !piece.is_shared() && !piece.first.is_closed
            });
            binding.push((rule, own.map(|piece| piece.tables.start).collect()));
        }
        binding
    }

    fn kept_from(&self, waiting: Waiting) -> Tables {
        let rules = self.keep_rules_for(waiting).into_iter();
        rules.flat_map(|(_, tables)| tables).collect()
    }

    /// Whether taking these tables would leave as many free as each keep rule asks.
    fn leaves_enough(&self, waiting: Waiting, taken: &[TableIndex]) -> bool {
        let this_instant = Span::needed(self.now, Millis::ZERO);
        let is_left = |&&table: &&TableIndex| {
            self.due_back[usize::from(table)].is_none()
                && !taken.contains(&table)
                && self
                    .blocks(&[table])
                    .all(|block| !block.overlaps(this_instant))
        };
        self.keep_rules_for(waiting).iter().all(|(rule, tables)| {
            let left = tables.iter().filter(is_left).count();
            !share_a_table(tables, taken) || left >= rule.last.into()
        })
    }

    /// The best tables that the party may take now, of those that are `wanted`.
    fn first_offer(
        &mut self,
        waiting: Waiting,
        claimed: &BTreeSet<TableIndex>,
        wanted: impl Fn(&[TableIndex]) -> bool,
    ) -> Option<Offer> {
        if !self.crew.can_take(waiting.is_booked, self.now) {
            return None;
        }
        let guest = waiting.guest;
        let stay = self.planned_stay(waiting.party, self.now);
        if let Some(Booking { tables, .. }) = self.bookings.get(&guest) {
            let are_free = tables
                .iter()
                .all(|&table| self.due_back[usize::from(table)].is_none());
            if are_free && self.blocks(tables).all(|block| !block.overlaps(stay)) && wanted(tables)
            {
                return Some(Offer {
                    guest,
                    tables: tables.clone(),
                    moves: BTreeMap::new(),
                });
            }
            if self.is_locked() {
                return None;
            }
        }
        let is_open = |table: TableIndex| {
            let is_own = self
                .holds
                .get(&guest)
                .is_some_and(|own| own.contains(&table));
            let is_kept = || {
                claimed.contains(&table) || self.holds.values().any(|held| held.contains(&table))
            };
            self.due_back[usize::from(table)].is_none() && (is_own || !is_kept())
        };
        let setups = self.setups.open(waiting.party, waiting.is_booked, is_open);
        let open: Vec<Tables> = setups.filter(|tables| wanted(tables)).cloned().collect();
        for tables in open {
            if self.blocks(&tables).all(|block| !block.overlaps(stay))
                && self.leaves_enough(waiting, &tables)
                && let Some(moves) = self.moves_out_of(&tables, stay, guest)
            {
                return Some(Offer {
                    guest,
                    tables,
                    moves,
                });
            }
        }
        None
    }

    /// New tables for every other booking that would need the `taken` ones during `stay`, or `None` if one has none.
    fn moves_out_of(
        &mut self,
        taken: &[TableIndex],
        stay: Span,
        own: GuestId,
    ) -> Option<BTreeMap<GuestId, Tables>> {
        let mut displaced = Vec::new();
        for (&guest, booking) in &self.bookings {
            if guest != own && booking.start < stay.end && share_a_table(&booking.tables, taken) {
                displaced.push(guest);
            }
        }
        if self.is_locked() && !displaced.is_empty() {
            return None;
        }
        displaced.sort_by_key(|guest| self.bookings[guest].start);
        let mut moves = BTreeMap::new();
        for guest in displaced {
            let tables = self.new_tables(guest, taken, &moves)?;
            moves.insert(guest, tables);
        }
        Some(moves)
    }

    /// There are no chains: the bookings of `moves` count as being at both their old tables and their new.
    fn new_tables(
        &mut self,
        guest: GuestId,
        taken: &[TableIndex],
        moves: &BTreeMap<GuestId, Tables>,
    ) -> Option<Tables> {
        let Booking { party, start, .. } = self.bookings[&guest];
        let needed = self.still_needed(party, start);
        let mut is_barred: Vec<bool> = Vec::new();
        for (table, index) in self.service.floor.tables.iter().zip(0..) {
            let is_blocked = table.blocked.iter().any(|block| block.overlaps(needed));
            is_barred.push(is_blocked || self.expected_free(index) > start.max(self.now));
        }
        let mut barred: Vec<&[TableIndex]> = vec![taken];
        barred.extend(self.holds.values().map(Vec::as_slice));
        for (other, booking) in &self.bookings {
            let booked = Span::new(
                booking.start,
                booking.start + self.service.planned_use(booking.party.size),
            );
            if *other != guest && booked.overlaps(needed) {
                barred.push(&booking.tables);
                barred.extend(moves.get(other).map(Vec::as_slice));
            }
        }
        for &table in barred.into_iter().flatten() {
            is_barred[usize::from(table)] = true;
        }
        let is_clear = |table| !is_barred[usize::from(table)];
        self.setups.open(party, true, is_clear).next().cloned()
    }

    /// When a party's stay could first begin on `tables`, by planned stays and with no booking moved.
    fn whole_by(&self, tables: &[TableIndex], party: Party) -> Millis {
        let mut obstacles: Vec<Span> = self.blocks(tables).collect();
        for booking in self.bookings.values() {
            if share_a_table(&booking.tables, tables) {
                obstacles.push(self.still_needed(booking.party, booking.start));
            }
        }
        let mut start = tables
            .iter()
            .map(|&table| self.expected_free(table))
            .max()
            .unwrap_or(self.now);
        while let Some(obstacle) = obstacles
            .iter()
            .find(|obstacle| obstacle.overlaps(self.planned_stay(party, start)))
        {
            start = obstacle.end;
        }
        start
    }

    fn expected_free(&self, table: TableIndex) -> Millis {
        match self.due_back[usize::from(table)] {
            None => self.now,
            Some(due_back) if due_back > self.now => due_back,
            Some(_) => self.now + Millis::minutes(10),
        }
    }

    fn planned_stay(&self, party: Party, start: Millis) -> Span {
        Span::needed(start, self.service.planned_use(party.size))
    }

    /// A booking that is due and not seated still has its whole stay ahead.
    fn still_needed(&self, party: Party, start: Millis) -> Span {
        Span::new(start, self.planned_stay(party, start.max(self.now)).end)
    }

    fn blocks(&self, tables: &[TableIndex]) -> impl Iterator<Item = Span> {
        tables
            .iter()
            .flat_map(|&table| self.service.floor.table(table).blocked.iter().copied())
    }

    fn is_locked(&self) -> bool {
        self.service.bookings.assign == Assign::Locked
    }
}
