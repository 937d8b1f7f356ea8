//! The best seating of a puzzle: the most covers, rank by rank, and then the fewest moves.

use std::cell::Cell;
use std::time::Duration;

use super::ceiling::Ceiling;
use super::program::{Aim, Obligation, Question, Solved};
use super::puzzle::{Booking, Puzzle, Rank, Seating};
use super::turns::Deadline;
use crate::error::Result;
use crate::run::Options;

pub(crate) struct SeatingSearch<'a> {
    pub(super) deadline: Deadline,
    options: &'a Options,
    /// Once the solver has failed it is asked no more, and what can be found by hand stands.
    pub(crate) has_failed: Cell<bool>,
}

pub(crate) struct Found {
    pub(crate) seating: Seating,
    /// Whether it is sure that none is better.
    pub(crate) is_proved: bool,
}

impl Found {
    fn of(solved: Solved) -> Option<Self> {
        let is_proved = matches!(solved, Solved::Best(_));
        let seating = solved.seating()?;
        Some(Self { seating, is_proved })
    }
}

impl<'a> SeatingSearch<'a> {
    pub(crate) fn lasting(limit: Duration, options: &'a Options) -> Self {
        Self {
            deadline: Deadline::after(limit),
            options,
            has_failed: Cell::new(false),
        }
    }

    fn ask(
        &self,
        question: &Question<'_>,
        deadline: Deadline,
        for_any: Deadline,
    ) -> Result<Solved> {
        if !self.has_failed.get()
            && let Some(solved) = question.solve(deadline, for_any, self.options)?
        {
            return Ok(solved);
        }
        self.has_failed.set(true);
        Ok(Solved::OutOfTime(question.known.cloned()))
    }

    /// It is never worse than the seating [by hand](Puzzle::by_hand).
    pub(crate) fn best(&self, puzzle: &Puzzle<'_>) -> Result<Found> {
        let can_sit = |booking: &Booking| !booking.placements.is_empty();
        let wanted: Vec<bool> = puzzle.bookings.iter().map(can_sit).collect();
        let quickly = match self.seat_all(puzzle, &wanted, self.deadline.halved())? {
            Solved::Impossible => self.reach_the_ceiling(puzzle, &wanted)?,
            solved => Found::of(solved),
        };
        let mut found = match quickly {
            Some(found) => found,
            None => self.seat_most(puzzle, &wanted)?,
        };
        let by_hand = puzzle.by_hand(&wanted);
        if puzzle.merit(&by_hand) > puzzle.merit(&found.seating) {
            found = Found {
                seating: by_hand,
                is_proved: false,
            };
        }
        found.seating = puzzle.tidied(found.seating);
        Ok(found)
    }

    /// The fewest moves that seat all the `wanted`, and no other.
    pub(super) fn seat_all(
        &self,
        puzzle: &Puzzle<'_>,
        wanted: &[bool],
        deadline_for_any: Deadline,
    ) -> Result<Solved> {
        self.options.progress.advance(0)?;
        let mut must_move = 0;
        for (booking, _) in puzzle
            .bookings
            .iter()
            .zip(wanted)
            .filter(|(_, is_wanted)| **is_wanted)
        {
            match booking.placements.first() {
                Some(best) => must_move += usize::from(best.is_a_move),
                None => return Ok(Solved::Impossible),
            }
        }
        let by_hand = puzzle.by_hand(wanted);
        let is_whole = by_hand
            .iter()
            .map(Option::is_some)
            .eq(wanted.iter().copied());
        if is_whole && puzzle.moves(&by_hand) == must_move {
            return Ok(Solved::Best(by_hand));
        }
        if !is_whole && Ceiling::of(puzzle, wanted).rules_out_all(self.deadline, self.options)? {
            return Ok(Solved::Impossible);
        }
        let duty = |&is_wanted: &bool| {
            if is_wanted {
                Obligation::MustSit
            } else {
                Obligation::LeftOut
            }
        };
        let question = Question {
            puzzle,
            duties: &Vec::from_iter(wanted.iter().map(duty)),
            least_covers: &[],
            aim: Aim::FewestMoves,
            known: is_whole.then_some(&by_hand),
        };
        self.ask(&question, self.deadline, deadline_for_any)
    }

    /// The fewest moves that seat as many covers as the ceiling allows, if any do.
    fn reach_the_ceiling(&self, puzzle: &Puzzle<'_>, can_sit: &[bool]) -> Result<Option<Found>> {
        let Some(most) = Ceiling::of(puzzle, can_sit).most_covers(self.deadline, self.options)?
        else {
            return Ok(None);
        };
        let mut duties = vec![Obligation::LeftOut; can_sit.len()];
        for &(rank, covers) in most.iter().filter(|(_, covers)| *covers > 0) {
            let own = (0..can_sit.len())
                .filter(|&booking| can_sit[booking] && puzzle.bookings[booking].rank == rank);
            let all: u32 = own
                .clone()
                .map(|booking| puzzle.bookings[booking].covers)
                .sum();
            for booking in own {
                let can_be_spared = puzzle.bookings[booking].covers <= all - covers;
                duties[booking] = if can_be_spared {
                    Obligation::MaySit
                } else {
                    Obligation::MustSit
                };
            }
        }
        let question = Question {
            puzzle,
            duties: &duties,
            least_covers: &most,
            aim: Aim::FewestMoves,
            known: None,
        };
        let solved = self.ask(&question, self.deadline, self.deadline.halved())?;
        Ok(Found::of(solved))
    }

    /// Each rank is settled in turn, and then bound to what it got.
    fn seat_most(&self, puzzle: &Puzzle<'_>, can_sit: &[bool]) -> Result<Found> {
        let mut found = Found {
            seating: vec![None; can_sit.len()],
            is_proved: true,
        };
        let mut duties = vec![Obligation::LeftOut; can_sit.len()];
        let mut least_covers = Vec::new();
        for rank in Rank::ALL {
            let is_own =
                |&booking: &usize| can_sit[booking] && puzzle.bookings[booking].rank == rank;
            let own: Vec<usize> = (0..can_sit.len()).filter(is_own).collect();
            let all_sit = |seating: &Seating| own.iter().all(|&booking| seating[booking].is_some());
            for &booking in &own {
                duties[booking] = Obligation::MaySit;
            }
            let so_far: Vec<bool> = duties
                .iter()
                .map(|&duty| duty != Obligation::LeftOut)
                .collect();
            found.seating = puzzle.filled(found.seating, &so_far);
            let by_hand = puzzle.by_hand(&so_far);
            if puzzle.merit(&by_hand) > puzzle.merit(&found.seating) {
                found.seating = by_hand;
            }
            if !all_sit(&found.seating) {
                self.improve(
                    puzzle,
                    &duties,
                    &least_covers,
                    Aim::MostCovers(rank),
                    &mut found,
                )?;
            }
            if all_sit(&found.seating) {
                for &booking in &own {
                    duties[booking] = Obligation::MustSit;
                }
            } else {
                least_covers.push((rank, puzzle.covers(&found.seating, rank)));
            }
        }
        found.seating = puzzle.tidied(found.seating);
        if puzzle.moves(&found.seating) > 0 {
            self.improve(puzzle, &duties, &least_covers, Aim::FewestMoves, &mut found)?;
        }
        Ok(found)
    }

    fn improve(
        &self,
        puzzle: &Puzzle<'_>,
        duties: &[Obligation],
        least_covers: &[(Rank, u32)],
        aim: Aim,
        found: &mut Found,
    ) -> Result<()> {
        let question = Question {
            puzzle,
            duties,
            least_covers,
            aim,
            known: Some(&found.seating),
        };
        // Covers must leave some time for the moves.
        let deadline = match aim {
            Aim::MostCovers(_) => self.deadline.sparing_a_fifth(),
            Aim::FewestMoves => self.deadline,
        };
        let solved = self.ask(&question, deadline, deadline)?;
        found.is_proved &= matches!(solved, Solved::Best(_));
        if let Some(seating) = solved.seating()
            && aim.prefers(puzzle, &seating, &found.seating)
        {
            found.seating = seating;
        }
        Ok(())
    }
}
