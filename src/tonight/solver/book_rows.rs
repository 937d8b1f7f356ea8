//! The rows of one service, as a puzzle and back again.

use super::program::Solved;
use super::puzzle::{Booking, InUse, Puzzle, Rank, Seating};
use super::search::SeatingSearch;
use crate::book::{HouseRules, named_tables};
use crate::error::{Error, Result};
use crate::floor::{Classes, Setup};
use crate::guests::Listed;
use crate::numerals::counted;
use crate::scenario::Service;
use crate::stand::Reservation;
use crate::time::Millis;
use crate::tonight::placing::{Obstacle, Placed};

/// More placements than this would not fit the solver.
const MOST_PLACEMENTS: usize = 500_000;
const MOST_ROWS: usize = 5000;

pub(crate) struct BookRows<'s> {
    service: &'s Service,
    in_use: &'s [InUse],
    /// The added come last.
    pub(super) rows: Vec<Listed>,
    pub(crate) puzzle: Puzzle<'s>,
}

/// Another time at which a request would fit, and the whole book then.
pub(crate) struct OtherTime {
    pub(crate) row: usize,
    pub(crate) book: Vec<Placed>,
}

/// What the search in one direction came to.
pub(crate) enum Nearest {
    Found(OtherTime),
    None,
    OutOfTime,
}

fn within_limit(count: usize, most: usize, noun: &str) -> Result<()> {
    if count <= most {
        return Ok(());
    }
    Err(Error::new(format!(
        "this book is too large to re-seat: it has {}, and the limit is {}; take one service or one section at a time",
        counted(count, noun),
        counted(most, noun)
    )))
}

impl<'s> BookRows<'s> {
    /// The service's floor learns the setups that rows name.
    pub(crate) fn new(
        service: &'s mut Service,
        rows: Vec<Listed>,
        in_use: &'s [InUse],
        rank_in_the_book: impl Fn(&Listed) -> Rank,
    ) -> Result<Self> {
        within_limit(rows.len(), MOST_ROWS, "booking")?;
        let floor = &mut service.floor;
        let own_setups =
            Vec::from_iter(rows.iter().map(|row| floor.adopt(named_tables(floor, row))));
        let service = &*service;
        let mut classes = Classes::default();
        let mut rules = HouseRules::new(service);
        let mut bookings = Vec::new();
        let mut placements = 0;
        for (row, own) in rows.iter().zip(own_setups) {
            let rank = if row.is_added() {
                Rank::Added
            } else {
                rank_in_the_book(row)
            };
            let mut booking = Booking::of(service, &mut classes, row, own, rank, in_use);
            if row.is_added() {
                booking.allowance = rules.allowance(row.time);
                if rules.breach(row.time, row.party.size).is_some() {
                    booking.placements.clear();
                }
            } else if row.is_booked() {
                rules.count(row.due(), row.party.size);
            }
            placements += booking.placements.len();
            // Past the limit they are only counted.
            if placements <= MOST_PLACEMENTS {
                bookings.push(booking);
            }
        }
        within_limit(placements, MOST_PLACEMENTS, "possible setup")?;
        Ok(Self {
            service,
            in_use,
            rows,
            puzzle: Puzzle {
                floor: &service.floor,
                bookings,
                known: Vec::new(),
            },
        })
    }

    /// Tells the puzzle how a `book` of its first rows seats those who sit on time.
    pub(crate) fn learn(&mut self, book: &[Placed]) {
        let floor = self.puzzle.floor;
        let mut seating = vec![None; self.rows.len()];
        for (position, placed) in book.iter().enumerate() {
            if placed.obstacle.is_none() && !placed.is_added() {
                let tables = floor.members(placed.reservation.setup);
                let mut placements = self.puzzle.bookings[position].placements.iter();
                seating[position] = placements.position(|own| floor.members(own.setup) == tables);
            }
        }
        if self.puzzle.is_sound(&seating) {
            self.puzzle.known.push(seating);
        }
    }

    pub(crate) fn placed(&self, seating: &Seating) -> Vec<Placed> {
        self.placed_in(&self.puzzle, seating)
    }

    /// The house rules, with all the bookings counted, and those of the added that sit.
    fn rules_with(&self, seating: &Seating) -> HouseRules<'s> {
        let mut rules = HouseRules::new(self.service);
        for (row, placement) in self.rows.iter().zip(seating) {
            if row.is_booked() && (placement.is_some() || !row.is_added()) {
                rules.count(row.due(), row.party.size);
            }
        }
        rules
    }

    fn placed_in(&self, puzzle: &Puzzle<'_>, seating: &Seating) -> Vec<Placed> {
        let mut classes = Classes::default();
        let rules = self.rules_with(seating);
        let mut all = Vec::new();
        for (position, row) in self.rows.iter().enumerate() {
            let start = puzzle.bookings[position].span.start;
            let mut placed = Placed::new(Listed {
                time: start,
                ..row.clone()
            });
            let class = classes.id(puzzle.floor, &row.party, row.is_booked());
            let breach = rules
                .breach(start, row.party.size)
                .filter(|_| row.is_added());
            match (puzzle.placement(seating, position), breach) {
                (Some(placement), _) => {
                    placed.reservation = Reservation {
                        start,
                        length: row.planned_use(self.service),
                        setup: placement.setup,
                    };
                }
                _ if !classes[class].is_seatable() => placed.obstacle = Some(Obstacle::FitsNowhere),
                (None, Some(breach)) => placed.obstacle = Some(Obstacle::Rule(breach)),
                (None, None) => placed.obstacle = Some(Obstacle::TablesTaken),
            }
            all.push(placed);
        }
        all
    }

    /// The slots or sittings before a row's time and after it, each from the nearest. None is before `now`.
    pub(crate) fn times_around(&self, row: usize, now: Millis) -> [Vec<Millis>; 2] {
        let rules = HouseRules::new(self.service);
        let wanted = self.rows[row].time;
        let mut times = Vec::new();
        let mut from = now.max(wanted - Millis::HALF_DAY).max(Millis::ZERO);
        while let Some(time) = rules.next_start(from)
            && rules.hours_breach(time).is_none()
            && time <= wanted + Millis::HALF_DAY
        {
            times.push(time);
            from = time + Millis::TICK;
        }
        times.retain(|&time| time != wanted);
        let later = times.split_off(times.partition_point(|&time| time < wanted));
        times.reverse();
        [times, later]
    }

    /// The first of `times` at which a row could sit, with all who sit in `seating`.
    pub(crate) fn nearest(
        &self,
        row: usize,
        times: &[Millis],
        seating: &Seating,
        search: &SeatingSearch<'_>,
    ) -> Result<Nearest> {
        let mut wanted: Vec<bool> = seating.iter().map(Option::is_some).collect();
        let rules = self.rules_with(seating);
        wanted[row] = true;
        let mut classes = Classes::default();
        let mut puzzle = self.puzzle.clone();
        let size = self.rows[row].party.size;
        for &time in times
            .iter()
            .filter(|&&time| rules.breach(time, size).is_none())
        {
            let request = Listed {
                time,
                ..self.rows[row].clone()
            };
            puzzle.bookings[row] = Booking::of(
                self.service,
                &mut classes,
                &request,
                Setup::NONE,
                Rank::Added,
                self.in_use,
            );
            match search.seat_all(&puzzle, &wanted, search.deadline)? {
                Solved::Impossible => {}
                Solved::Best(seating) | Solved::OutOfTime(Some(seating)) => {
                    let book = self.placed_in(&puzzle, &puzzle.tidied(seating));
                    return Ok(Nearest::Found(OtherTime { row, book }));
                }
                Solved::OutOfTime(None) => return Ok(Nearest::OutOfTime),
            }
        }
        Ok(Nearest::None)
    }
}
