//! The seating rules again, as plainly as they can be written: a minute at a time, with lists and no shortcuts.

type Tables = Vec<usize>;

#[derive(Clone, Debug)]
pub(crate) struct TableRow {
    pub(crate) count: usize,
    pub(crate) seats: i64,
    pub(crate) min_party: i64,
    /// The most tables, and the seats lost at a joint.
    pub(crate) join: Option<(usize, i64)>,
    pub(crate) section: usize,
    pub(crate) blocked: Option<(i64, i64)>,
    pub(crate) walk_ins_only: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Guest {
    pub(crate) time: i64,
    pub(crate) size: i64,
    pub(crate) stay: i64,
    pub(crate) patience: Option<i64>,
    pub(crate) section: Option<usize>,
    pub(crate) booked: bool,
    pub(crate) late: i64,
    pub(crate) no_show: bool,
    pub(crate) order: u8,
}

#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) rows: Vec<TableRow>,
    /// Each table's id, which is also its rank.
    pub(crate) ids: Vec<usize>,
    /// Two tables, their seats and their smallest party.
    pub(crate) combination: Option<(Tables, i64, i64)>,
    pub(crate) best_fit: bool,
    pub(crate) queue: &'static str,
    pub(crate) blend_after: i64,
    pub(crate) reset: i64,
    pub(crate) last_seating: Option<i64>,
    pub(crate) max_waiting: Option<usize>,
    pub(crate) hold_after: Option<i64>,
    pub(crate) flexibility: i64,
    pub(crate) pacing: Option<i64>,
    pub(crate) grace: i64,
    pub(crate) pooled: bool,
    pub(crate) guests: Vec<Guest>,
}

pub(crate) const LAST_ARRIVAL: i64 = 180;
const SLOT: i64 = 15;

pub(crate) fn planned_stay(size: i64) -> i64 {
    30 + 5 * size
}

/// Tables promised from a start for a length.
type Promise = Option<(Tables, i64, i64)>;

impl Case {
    fn row_of(&self, table: usize) -> &TableRow {
        self.rows
            .iter()
            .flat_map(|row| std::iter::repeat_n(row, row.count))
            .nth(table)
            .unwrap()
    }

    fn length(&self, guest: &Guest) -> i64 {
        planned_stay(guest.size) + self.reset
    }

    fn setups(&self, guest: &Guest, booked: bool) -> Vec<Tables> {
        let (mut all, mut first): (Vec<(Tables, i64)>, usize) = (Vec::new(), 0);
        for row in &self.rows {
            let (most, lost) = row.join.unwrap_or((1, 0));
            let seats = |count: usize| count as i64 * (row.seats - lost) + lost;
            if let Some(count) = (1..=most)
                .find(|&count| seats(count) >= guest.size)
                .filter(|&count| count > 1 || guest.size >= row.min_party)
            {
                let starts =
                    (first..first + row.count).filter(|start| start + count <= first + row.count);
                all.extend(starts.map(|start| ((start..start + count).collect(), seats(count))));
            }
            first += row.count;
        }
        all.extend(
            self.combination
                .iter()
                .filter(|(_, seats, least)| (*least..=*seats).contains(&guest.size))
                .map(|(tables, seats, _)| (tables.clone(), *seats)),
        );
        let suits = |row: &TableRow| {
            guest.section.is_none_or(|section| section == row.section)
                && !(booked && row.walk_ins_only)
        };
        all.retain(|(tables, _)| tables.iter().all(|&table| suits(self.row_of(table))));
        all.sort_by_key(|(tables, seats)| {
            let row = self.row_of(tables[0]);
            let joins = (row.join.is_some() && row.count > 1)
                || self
                    .combination
                    .iter()
                    .any(|(listed, ..)| listed.contains(&tables[0]));
            let ranks = self.ranked(tables);
            (
                self.best_fit.then_some((tables.len(), *seats, joins)),
                ranks[0],
                tables.len(),
                ranks,
            )
        });
        all.into_iter().map(|(tables, _)| tables).collect()
    }

    fn ranked(&self, tables: &Tables) -> Vec<usize> {
        let mut ids: Vec<usize> = tables.iter().map(|&table| self.ids[table]).collect();
        ids.sort_unstable();
        ids
    }

    fn label(&self, tables: &Tables, joint: &str) -> String {
        self.ranked(tables)
            .iter()
            .map(usize::to_string)
            .collect::<Vec<_>>()
            .join(joint)
    }

    fn is_clear(&self, promises: &[Promise], tables: &Tables, start: i64, end: i64) -> bool {
        let promised = promises
            .iter()
            .flatten()
            .filter(|(theirs, ..)| shares(theirs, tables))
            .map(|(_, from, length)| (*from, from + length));
        promised
            .chain(
                tables
                    .iter()
                    .filter_map(|&table| self.row_of(table).blocked),
            )
            .all(|(from, to)| to <= start || end <= from)
    }

    fn first_clear(&self, promises: &[Promise], guest: &Guest, start: i64) -> Promise {
        let length = self.length(guest);
        self.setups(guest, true)
            .into_iter()
            .find(|tables| self.is_clear(promises, tables, start, start + length))
            .map(|tables| (tables, start, length))
    }

    /// The lines that `replay` should print.
    pub(crate) fn replay(&self) -> Vec<String> {
        let mut promises = Vec::new();
        let answer = |guest: &Guest| {
            if self.setups(guest, true).is_empty() {
                return "Impossible".to_owned();
            }
            // Every time in a case is a multiple of 5.
            let (tables, start, length) = (guest.time..)
                .step_by(5)
                .find_map(|start| self.first_clear(&promises, guest, start))
                .unwrap();
            promises.push(Some((tables.clone(), start, length)));
            format!("{} {}", self.label(&tables, " "), start - guest.time)
        };
        self.guests.iter().map(answer).collect()
    }

    fn take_bookings(&self) -> Vec<Promise> {
        let mut promises: Vec<Promise> = vec![None; self.guests.len()];
        let mut requests: Vec<usize> = (0..self.guests.len())
            .filter(|&guest| self.guests[guest].booked)
            .collect();
        requests.sort_by_key(|&guest| self.guests[guest].order);
        for request in requests {
            let (guest, last) = (
                &self.guests[request],
                self.last_seating.unwrap_or(LAST_ARRIVAL).min(LAST_ARRIVAL),
            );
            let wanted = guest.time / SLOT * SLOT;
            let mut slots: Vec<i64> = (0..=last)
                .filter(|slot| slot % SLOT == 0 && (slot - wanted).abs() <= self.flexibility)
                .collect();
            slots.sort_by_key(|slot| (slot - wanted).abs());
            let covers = |slot| {
                promises
                    .iter()
                    .zip(&self.guests)
                    .filter(|(promise, _)| {
                        promise.as_ref().is_some_and(|promise| promise.1 == slot)
                    })
                    .map(|(_, guest)| guest.size)
                    .sum::<i64>()
            };
            slots.retain(|&slot| {
                self.pacing
                    .is_none_or(|pacing| covers(slot) + guest.size <= pacing)
            });
            promises[request] = slots
                .into_iter()
                .find_map(|slot| self.first_clear(&promises, guest, slot));
        }
        promises
    }

    /// For each guest, its tables or other outcome, and its wait.
    pub(crate) fn simulate(&self) -> Vec<String> {
        let (promises, count) = (self.take_bookings(), self.guests.len());
        let due: Vec<Option<i64>> = promises
            .iter()
            .map(|promise| promise.as_ref().map(|promise| promise.1))
            .collect();
        let never_comes =
            |(guest, due): (&Guest, &Option<i64>)| match (guest.booked, due, guest.no_show) {
                (true, None, _) => Some("declined".to_owned()),
                (true, _, true) => Some("no-show".to_owned()),
                _ => None,
            };
        let mut room = Room {
            case: self,
            now: 0,
            joins: self
                .guests
                .iter()
                .zip(&due)
                .map(|(guest, due)| due.map_or(guest.time, |due| due + guest.late.max(0)))
                .collect(),
            fates: self.guests.iter().zip(&due).map(never_comes).collect(),
            promises,
            holds: vec![None; count],
            free_at: vec![0; self.ids.len()],
            due_back: vec![0; self.ids.len()],
        };
        while room.fates.contains(&None) {
            room.minute(&due);
            room.now += 5;
        }
        room.fates.into_iter().flatten().collect()
    }
}

fn shares(a: &Tables, b: &Tables) -> bool {
    a.iter().any(|table| b.contains(table))
}

struct Room<'a> {
    case: &'a Case,
    now: i64,
    joins: Vec<i64>,
    fates: Vec<Option<String>>,
    promises: Vec<Promise>,
    holds: Vec<Option<Tables>>,
    free_at: Vec<i64>,
    due_back: Vec<i64>,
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
        self.case
            .setups(&self.case.guests[guest], self.case.guests[guest].booked)
    }

    fn end(&mut self, guest: usize, fate: &str) {
        self.fates[guest] = Some(format!("{fate} {}", self.now - self.joins[guest]));
        (self.promises[guest], self.holds[guest]) = (None, None);
    }

    fn minute(&mut self, due: &[Option<i64>]) {
        let (case, now) = (self.case, self.now);
        let since = |room: &Self, guest: usize| now - room.joins[guest];
        let mut happens = self.free_at.contains(&now)
            || case.last_seating == Some(now)
            || case
                .rows
                .iter()
                .any(|row| row.blocked.is_some_and(|block| block.1 == now));
        for guest in self.waiting() {
            happens |= [Some(0), case.hold_after, case.guests[guest].patience]
                .contains(&Some(since(self, guest)));
            if self.setups(guest).is_empty() {
                self.end(guest, "no-table");
            } else if case.last_seating.is_some_and(|last| now > last) {
                self.end(guest, "closed");
            }
        }
        for (position, guest) in case.guests.iter().enumerate() {
            if due[position] == Some(now - case.grace) && (guest.no_show || guest.late > case.grace)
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
        if case.last_seating == Some(now) {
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
            self.promises[other]
                .clone()
                .filter(|_| !self.case.pooled)
                .map_or_else(|| self.setups(other).concat(), |promise| promise.0)
        };
        ahead.flat_map(claim).collect()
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
            for &table in &tables {
                self.free_at[table] = self.now + self.case.guests[guest].stay + self.case.reset;
                self.due_back[table] = self.now + self.case.length(&self.case.guests[guest]);
            }
            self.end(guest, &self.case.label(&tables, "+"));
        }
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
                    [self.claimed_before(guest), self.held()].concat(),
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
                    (self.expected_free(tables)..).step_by(5).find(|&start| {
                        self.case
                            .is_clear(&stretched, tables, start, start + length)
                    })
                };
                self.holds[guest] = self
                    .setups(guest)
                    .into_iter()
                    .filter(|tables| !shares(tables, &barred))
                    .min_by_key(whole_by);
            }
        }
    }

    /// The tables that a guest may take now, and the book as it would then stand.
    fn choose(&self, guest: usize) -> Option<(Tables, Vec<Promise>)> {
        let end = self.now + self.case.length(&self.case.guests[guest]);
        let is_free = |tables: &Tables| {
            tables.iter().all(|&table| self.free_at[table] <= self.now)
                && self.case.is_clear(&[], tables, self.now, end)
        };
        match &self.promises[guest] {
            Some((own, ..)) if is_free(own) => return Some((own.clone(), self.promises.clone())),
            Some(_) if !self.case.pooled => return None,
            _ => {}
        }
        let mut barred = [self.claimed_before(guest), self.held()].concat();
        barred.retain(|table| !self.holds[guest].iter().flatten().any(|own| own == table));
        let mut open = self
            .setups(guest)
            .into_iter()
            .filter(|tables| is_free(tables) && !shares(tables, &barred));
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
            let fits = |tables: &Tables| {
                !shares(tables, &barred)
                    && self.expected_free(tables) <= from
                    && self
                        .case
                        .is_clear(&both.concat(), tables, start, from + length)
            };
            after[other] = Some((
                self.setups(other)
                    .into_iter()
                    .find(|tables| self.case.pooled && fits(tables))?,
                start,
                length,
            ));
        }
        Some(after)
    }
}
