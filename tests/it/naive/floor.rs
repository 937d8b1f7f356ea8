//! Which tables a party may take, and which it takes first.

use super::{Case, Guest, TableRow};

/// Positions among the floor's places.
pub(super) type Tables = Vec<usize>;

pub(super) fn shares(a: &Tables, b: &Tables) -> bool {
    a.iter().any(|table| b.contains(table))
}

/// A table, or one seat of a shared table.
pub(super) struct Place<'a> {
    id: usize,
    /// From 1, at a shared table.
    seat: Option<usize>,
    walk_ins_only: bool,
    pub(super) row: &'a TableRow,
}

pub(super) struct Floor<'a> {
    pub(super) case: &'a Case,
    pub(super) places: Vec<Place<'a>>,
}

impl<'a> Floor<'a> {
    pub(super) fn new(case: &'a Case) -> Self {
        let mut places = Vec::new();
        let mut ids = case.ids.iter();
        for row in &case.rows {
            for (position, &id) in ids.by_ref().take(row.count).enumerate() {
                let place = |seat| Place {
                    id,
                    seat,
                    walk_ins_only: position + row.walk_ins_only >= row.count,
                    row,
                };
                if row.shared {
                    places.extend((1..=row.seats as usize).map(Some).map(place));
                } else {
                    places.push(place(None));
                }
            }
        }
        Self { case, places }
    }

    /// The open tables, not shared, that have so many seats.
    pub(super) fn of_size(&self, seats: i64) -> Tables {
        let is_one = |&place: &usize| {
            let Place { id, row, .. } = self.places[place];
            row.seats == seats && !row.shared && !self.case.is_closed(id, row.section)
        };
        (0..self.places.len()).filter(is_one).collect()
    }

    fn places_of(&self, id: usize) -> Tables {
        (0..self.places.len())
            .filter(|&place| self.places[place].id == id)
            .collect()
    }

    /// Every set of places of the right size, with its seats.
    fn candidates(&self, size: i64) -> Vec<(Tables, i64)> {
        let mut all = Vec::new();
        for (first, place) in self.places.iter().enumerate() {
            let row = place.row;
            let (most, lost) = row.join.unwrap_or((1, 0));
            let seats = |count: usize| count as i64 * (row.seats - lost) + lost;
            if row.shared {
                let last = self.places.get(first + size as usize - 1);
                if size >= row.min_party && last.is_some_and(|last| last.id == place.id) {
                    all.push(((first..first + size as usize).collect(), size));
                }
            } else if let Some(count) = (1..=most).find(|&count| seats(count) >= size)
                && (count > 1 || size >= row.min_party)
                && let Some(last) = self.places.get(first + count - 1)
                && std::ptr::eq(last.row, row)
            {
                all.push(((first..first + count).collect(), seats(count)));
            }
        }
        if let Some((ids, seats, least)) = self.case.combination
            && (least..=seats).contains(&size)
        {
            all.push((ids.map(|id| self.places_of(id)).concat(), seats));
        }
        all
    }

    /// Most preferred first, and at a shared table from its low end.
    pub(super) fn setups(&self, guest: &Guest, booked: bool) -> Vec<Tables> {
        let case = self.case;
        let suits = |&place: &usize| {
            let Place {
                id,
                walk_ins_only,
                row,
                ..
            } = self.places[place];
            let is_kept = booked && walk_ins_only;
            guest.section.is_none_or(|section| section == row.section)
                && row.max_party.is_none_or(|most| guest.size <= most)
                && !case.is_closed(id, row.section)
                && !is_kept
        };
        let turn_to_fill = |&place: &usize| {
            let before = |&&section: &&usize| section != self.places[place].row.section;
            case.fill.iter().take_while(before).count()
        };
        let mut all = self.candidates(guest.size);
        all.retain(|(tables, _)| tables.iter().all(suits));
        all.sort_by_cached_key(|(tables, seats)| {
            let Place { id, row, .. } = self.places[tables[0]];
            let joins = row.shared
                || (row.join.is_some() && row.count > 1)
                || case.combination.is_some_and(|(ids, ..)| ids.contains(&id));
            let ids = self.ids(tables);
            (
                tables.iter().map(turn_to_fill).max(),
                case.best_fit.then_some((ids.len(), *seats, joins)),
                ids[0],
                ids.len(),
                ids,
            )
        });
        all.into_iter().map(|(tables, _)| tables).collect()
    }

    /// The setups whose places are all open. At each shared table, those in a shorter open stretch come first.
    pub(super) fn open_setups(
        &self,
        guest: &Guest,
        booked: bool,
        is_open: impl Fn(usize) -> bool,
    ) -> Vec<Tables> {
        let mut open = self.setups(guest, booked);
        open.retain(|tables| tables.iter().all(|&table| is_open(table)));
        let shared_id = |tables: &Tables| {
            let place = &self.places[tables[0]];
            place.seat.map(|_| place.id)
        };
        for at_one in open.chunk_by_mut(|a, b| shared_id(a) == shared_id(b)) {
            if let Some(id) = shared_id(&at_one[0]) {
                let seats = self.places_of(id);
                at_one.sort_by_key(|tables| {
                    let mut stretches = seats.split(|&seat| !is_open(seat));
                    stretches
                        .find(|stretch| stretch.contains(&tables[0]))
                        .unwrap()
                        .len()
                });
            }
        }
        open
    }

    fn ids(&self, tables: &Tables) -> Vec<usize> {
        let mut ids: Vec<usize> = tables.iter().map(|&table| self.places[table].id).collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    pub(super) fn label(&self, tables: &Tables, joint: &str) -> String {
        let ids: Vec<String> = self.ids(tables).iter().map(usize::to_string).collect();
        let ids = ids.join(joint);
        match self.places[tables[0]].seat {
            None => ids,
            Some(seat) if tables.len() == 1 => format!("{ids}:{seat}"),
            Some(seat) => format!("{ids}:{seat}-{}", seat + tables.len() - 1),
        }
    }
}
