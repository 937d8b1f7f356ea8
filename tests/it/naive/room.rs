//! One service in the room.

use super::book::{Book, Promise};
use super::crew::Seating;
use super::floor::{Floor, Tables, shares};
use super::{CAUSES, Case, Fate, Guest, Keep, LAST_ARRIVAL, Night};

impl Case {
    pub(crate) fn simulate(&self) -> Night {
        let floor = Floor::new(self);
        let Book { due, promises } = floor.take_bookings();
        let never_comes = |(guest, due): (&Guest, &Option<i64>)| {
            let end = match due {
                None if guest.booked => "declined",
                Some(_) if guest.no_show => "no-show",
                _ => return None,
            };
            Some(Fate {
                end: end.to_owned(),
                booked_for: *due,
                ..Fate::default()
            })
        };
        let mut room = Room {
            case: self,
            floor: &floor,
            now: 0,
            joins: self
                .guests
                .iter()
                .zip(&due)
                .map(|(guest, due)| due.map_or(guest.time, |due| due + guest.late.max(0)))
                .collect(),
            fates: self.guests.iter().zip(&due).map(never_comes).collect(),
            due,
            promises,
            holds: vec![None; self.guests.len()],
            free_at: vec![0; floor.places.len()],
            due_back: vec![0; floor.places.len()],
            seatings: Vec::new(),
        };
        let mut waited_for = [0; CAUSES.len()];
        while room.fates.contains(&None) {
            room.minute();
            for guest in room.waiting() {
                let cause = room.cause(guest);
                waited_for[CAUSES.iter().position(|&name| name == cause).unwrap()] +=
                    self.step() as i64;
            }
            room.now += self.step() as i64;
        }
        Night {
            fates: room.fates.into_iter().flatten().collect(),
            waited_for,
        }
    }
}

struct Room<'a> {
    case: &'a Case,
    floor: &'a Floor<'a>,
    now: i64,
    due: Vec<Option<i64>>,
    joins: Vec<i64>,
    fates: Vec<Option<Fate>>,
    promises: Vec<Promise>,
    holds: Vec<Option<Tables>>,
    free_at: Vec<i64>,
    due_back: Vec<i64>,
    seatings: Vec<Seating>,
}

impl Room<'_> {
    /// In order of arrival.
    fn waiting(&self) -> Vec<usize> {
        let mut waiting: Vec<usize> = (0..self.fates.len())
            .filter(|&guest| self.fates[guest].is_none() && self.joins[guest] <= self.now)
            .collect();
        waiting.sort_by_key(|&guest| self.joins[guest]);
        waiting
    }

    fn in_turn(&self) -> Vec<usize> {
        let (mut waiting, guests) = (self.waiting(), &self.case.guests);
        waiting.sort_by_key(|&guest| {
            let has_waited_long = self.now - self.joins[guest] >= self.case.blend_after;
            let priority = match self.case.queue {
                "blended" if has_waited_long => 1000,
                "blended" | "largest-first" => guests[guest].size,
                _ => 0,
            };
            (!guests[guest].booked, -priority)
        });
        waiting
    }

    fn setups(&self, guest: usize) -> Vec<Tables> {
        self.floor
            .setups(&self.case.guests[guest], self.case.guests[guest].booked)
    }

    fn cause(&self, guest: usize) -> &'static str {
        let setups = match &self.promises[guest] {
            Some((own, ..)) if !self.case.pooled => vec![own.clone()],
            _ => self.setups(guest),
        };
        let is_empty =
            |tables: &Tables| tables.iter().all(|&table| self.free_at[table] <= self.now);
        if setups.iter().any(is_empty) {
            self.lacks(guest).unwrap_or("kept")
        } else {
            "table"
        }
    }

    /// What keeps a guest from sitting, whatever tables are free.
    fn lacks(&self, guest: usize) -> Option<&'static str> {
        let is_walk_in = !self.case.guests[guest].booked;
        if self.case.lacks_a_server(&self.seatings, self.now) {
            Some("server")
        } else if is_walk_in && self.case.kitchen_is_behind(&self.seatings, self.now) {
            Some("kitchen")
        } else {
            None
        }
    }

    /// Whether a server has just come free, or the kitchen has just caught up.
    fn crew_is_ready_again(&self) -> bool {
        [Case::lacks_a_server, Case::kitchen_is_behind]
            .iter()
            .any(|holds_up| {
                holds_up(self.case, &self.seatings, self.now - 1)
                    && !holds_up(self.case, &self.seatings, self.now)
            })
    }

    fn fate(&self, guest: usize, end: &str) -> Fate {
        Fate {
            end: end.to_owned(),
            booked_for: self.due[guest],
            wait: Some(self.now - self.joins[guest]),
            ..Fate::default()
        }
    }

    fn end(&mut self, guest: usize, end: &str) {
        self.settle(guest, self.fate(guest, end));
    }

    fn settle(&mut self, guest: usize, fate: Fate) {
        self.fates[guest] = Some(fate);
        (self.promises[guest], self.holds[guest]) = (None, None);
    }

    fn minute(&mut self) {
        let (case, now) = (self.case, self.now);
        let since = |room: &Self, guest: usize| now - room.joins[guest];
        let mut happens = self.free_at.contains(&now)
            || self.crew_is_ready_again()
            || case.closes() == Some(now)
            || case
                .rows
                .iter()
                .any(|row| row.blocked.is_some_and(|block| block.1 == now));
        for rule in &case.keep {
            let lets_go = |&guest: &usize| {
                let party = &case.guests[guest];
                !party.booked
                    && party.size < rule.smallest
                    && rule.unless_waited == Some(since(self, guest))
            };
            happens |=
                rule.until.unwrap_or(LAST_ARRIVAL) == now || self.waiting().iter().any(lets_go);
        }
        for guest in self.waiting() {
            happens |= [Some(0), case.hold_after, case.guests[guest].patience]
                .contains(&Some(since(self, guest)));
            if self.setups(guest).is_empty() {
                self.end(guest, "no-table");
            } else if case.closes().is_some_and(|last| now > last) {
                self.end(guest, "closed");
            }
        }
        for (position, guest) in case.guests.iter().enumerate() {
            if self.due[position] == Some(now - case.grace)
                && (guest.no_show || guest.late > case.grace)
            {
                (self.promises[position], happens) = (None, true);
            }
        }
        if happens {
            self.pass();
        }
        while let Some(guest) = self
            .waiting()
            .into_iter()
            .find(|&guest| case.guests[guest].patience == Some(since(self, guest)))
        {
            self.end(guest, "gave-up");
            self.pass();
        }
        loop {
            let walk_ins: Vec<usize> = self
                .waiting()
                .into_iter()
                .filter(|&guest| !case.guests[guest].booked)
                .collect();
            let Some(&latest) = walk_ins
                .last()
                .filter(|_| case.max_waiting.is_some_and(|most| walk_ins.len() > most))
            else {
                break;
            };
            self.end(latest, "list-full");
            self.pass();
        }
        if case.closes() == Some(now) {
            self.waiting()
                .into_iter()
                .for_each(|guest| self.end(guest, "closed"));
        }
    }

    /// The tables that parties ahead of `guest` keep from it.
    fn claimed_before(&self, guest: usize) -> Tables {
        let ahead = self
            .in_turn()
            .into_iter()
            .take_while(|&other| other != guest && self.case.queue == "first-come");
        let claim = |other: usize| {
            let mut tables = self.promises[other]
                .clone()
                .filter(|_| !self.case.pooled)
                .map_or_else(|| self.setups(other).concat(), |promise| promise.0);
            let kept = self.kept_from(other);
            tables.retain(|table| !kept.contains(table));
            tables
        };
        ahead.flat_map(claim).collect()
    }

    fn keep_rules_for(&self, guest: usize) -> impl Iterator<Item = &Keep> {
        let party = &self.case.guests[guest];
        let waited = self.now - self.joins[guest];
        self.case.keep.iter().filter(move |rule| {
            !party.booked
                && party.size < rule.smallest
                && self.now < rule.until.unwrap_or(LAST_ARRIVAL)
                && rule.unless_waited.is_none_or(|long| waited < long)
        })
    }

    fn kept_from(&self, guest: usize) -> Tables {
        self.keep_rules_for(guest)
            .flat_map(|rule| self.floor.of_size(rule.seats))
            .collect()
    }

    fn leaves_enough(&self, guest: usize, taken: &Tables) -> bool {
        let is_left = |&&table: &&usize| {
            self.free_at[table] <= self.now
                && !taken.contains(&table)
                && self
                    .floor
                    .is_clear(&[], &vec![table], self.now, self.now + 1)
        };
        self.keep_rules_for(guest).all(|rule| {
            let tables = self.floor.of_size(rule.seats);
            !shares(&tables, taken) || tables.iter().filter(is_left).count() >= rule.last
        })
    }

    fn held(&self) -> Tables {
        self.holds.iter().flatten().flatten().copied().collect()
    }

    fn expected_free(&self, tables: &Tables) -> i64 {
        let expected = |&table: &usize| match (
            self.free_at[table] > self.now,
            self.due_back[table] > self.now,
        ) {
            (false, _) => self.now,
            (true, true) => self.due_back[table],
            (true, false) => self.now + 10,
        };
        tables.iter().map(expected).max().unwrap()
    }

    fn pass(&mut self) {
        loop {
            self.begin_holds();
            let Some((guest, (tables, promises))) = self
                .in_turn()
                .into_iter()
                .find_map(|guest| Some((guest, self.choose(guest)?)))
            else {
                return;
            };
            self.promises = promises;
            self.seat(guest, &tables);
        }
    }

    fn seat(&mut self, guest: usize, tables: &Tables) {
        let party = &self.case.guests[guest];
        let kitchen_delay = self.case.kitchen_delay(&self.seatings, self.now);
        let server = self.case.server(&self.seatings, self.now);
        let leaves = self.now + party.stay + kitchen_delay;
        self.seatings.push(Seating {
            sat: self.now,
            leaves,
            size: party.size,
            server,
        });
        for &table in tables {
            self.free_at[table] = leaves + self.case.reset;
            self.due_back[table] = self.now + self.case.length(party);
        }
        let fate = self.fate(guest, &self.floor.label(tables, "+"));
        self.settle(
            guest,
            Fate {
                kitchen_delay,
                server,
                ..fate
            },
        );
    }

    fn begin_holds(&mut self) {
        for guest in self.in_turn() {
            if self
                .case
                .hold_after
                .is_some_and(|after| self.now - self.joins[guest] >= after)
                && self.holds[guest].is_none()
                && self.promises[guest].is_none()
            {
                let (barred, length) = (
                    [
                        self.claimed_before(guest),
                        self.held(),
                        self.kept_from(guest),
                    ]
                    .concat(),
                    self.case.length(&self.case.guests[guest]),
                );
                let stretched: Vec<Promise> = self
                    .promises
                    .iter()
                    .flatten()
                    .map(|(tables, start, length)| {
                        Some((tables.clone(), *start, length + (self.now - start).max(0)))
                    })
                    .collect();
                let whole_by = |tables: &Tables| {
                    (self.expected_free(tables)..)
                        .step_by(self.case.step())
                        .find(|&start| {
                            self.floor
                                .is_clear(&stretched, tables, start, start + length)
                        })
                };
                let party = &self.case.guests[guest];
                self.holds[guest] = self
                    .floor
                    .open_setups(party, party.booked, |table| !barred.contains(&table))
                    .into_iter()
                    .min_by_key(whole_by);
            }
        }
    }

    /// The tables that a guest may take now, and the book as it would then stand.
    fn choose(&self, guest: usize) -> Option<(Tables, Vec<Promise>)> {
        if self.lacks(guest).is_some() {
            return None;
        }
        let end = self.now + self.case.length(&self.case.guests[guest]);
        let is_free = |tables: &Tables| {
            tables.iter().all(|&table| self.free_at[table] <= self.now)
                && self.floor.is_clear(&[], tables, self.now, end)
        };
        match &self.promises[guest] {
            Some((own, ..)) if is_free(own) => return Some((own.clone(), self.promises.clone())),
            Some(_) if !self.case.pooled => return None,
            _ => {}
        }
        let mut barred = [self.claimed_before(guest), self.held()].concat();
        barred.retain(|table| !self.holds[guest].iter().flatten().any(|own| own == table));
        let party = &self.case.guests[guest];
        let is_open = |table| self.free_at[table] <= self.now && !barred.contains(&table);
        let mut open = self
            .floor
            .open_setups(party, party.booked, is_open)
            .into_iter()
            .filter(|tables| is_free(tables) && self.leaves_enough(guest, tables));
        open.find_map(|tables| Some((tables.clone(), self.move_bookings(guest, &tables, end)?)))
    }

    /// A booking may keep some of its own tables, but not take those that another is leaving: that would be a chain.
    fn move_bookings(&self, guest: usize, taken: &Tables, end: i64) -> Option<Vec<Promise>> {
        let promised = self
            .promises
            .iter()
            .enumerate()
            .filter_map(|(other, promise)| Some((other, promise.clone()?)));
        let mut displaced: Vec<_> = promised
            .filter(|(other, (tables, start, _))| {
                *other != guest && shares(tables, taken) && *start < end
            })
            .collect();
        displaced.sort_by_key(|(_, promise)| promise.1);
        let mut after = self.promises.clone();
        for (other, (_, start, length)) in displaced {
            let mut both = [self.promises.clone(), after.clone()];
            both.iter_mut().for_each(|promises| promises[other] = None);
            let (from, barred) = (start.max(self.now), [taken.clone(), self.held()].concat());
            let both = both.concat();
            let fits = |table| {
                self.case.pooled
                    && !barred.contains(&table)
                    && self.expected_free(&vec![table]) <= from
                    && self
                        .floor
                        .is_clear(&both, &vec![table], start, from + length)
            };
            let open = self.floor.open_setups(&self.case.guests[other], true, fits);
            after[other] = Some((open.into_iter().next()?, start, length));
        }
        Some(after)
    }
}
