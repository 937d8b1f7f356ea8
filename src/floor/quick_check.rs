//! A summary of a class's setups, which can tell that none of them is free.
//!
//! Most searches fail. This finds nearly all such failures with one branch, where going through the setups would take
//! many that are hard to predict. It never rules out a free setup.

use super::{Floor, Setup, TableIndex, TableSet, WORD_BITS};

/// Of one word of a [`TableSet`].
#[derive(Clone, Copy, Debug, Default)]
struct Masks {
    /// The tables that will do alone.
    singles: u64,
    /// Where a run of two starts.
    pairs: u64,
    /// Where a run of three or more starts.
    longer_runs: u64,
    /// Each other setup has one of these tables.
    others: u64,
}

impl Masks {
    /// The free tables at which a free setup might start. Those of the next word are taken to be free.
    #[inline]
    fn promising(self, free: u64) -> u64 {
        let next_is_free = !(!free >> 1);
        let third_is_free = !(!free >> 2);
        let runs = self.pairs | (self.longer_runs & third_is_free);
        free & (self.singles | self.others | (runs & next_is_free))
    }
}

#[derive(Clone, Debug)]
pub(super) struct QuickCheck {
    first: Masks,
    rest: Box<[Masks]>,
}

impl QuickCheck {
    pub(super) fn new(floor: &Floor) -> Self {
        let further_words = floor.tables.len().saturating_sub(1) / WORD_BITS;
        Self {
            first: Masks::default(),
            rest: vec![Masks::default(); further_words].into(),
        }
    }

    pub(super) fn add(&mut self, floor: &Floor, setup: Setup) {
        let first = floor.first_member(setup);
        let is_run = (setup.first as usize) < floor.tables.len();
        let masks = self.masks_of(first);
        let mask = match setup.count {
            _ if !is_run => &mut masks.others,
            1 => &mut masks.singles,
            2 => &mut masks.pairs,
            _ => &mut masks.longer_runs,
        };
        *mask |= bit_of(first);
    }

    /// A place at a shared table may start at this seat.
    pub(super) fn add_seat(&mut self, seat: TableIndex) {
        self.masks_of(seat).others |= bit_of(seat);
    }

    fn masks_of(&mut self, table: TableIndex) -> &mut Masks {
        match usize::from(table) / WORD_BITS {
            0 => &mut self.first,
            word => &mut self.rest[word - 1],
        }
    }

    #[inline]
    pub(super) fn rules_out(&self, free: &TableSet) -> bool {
        let mut promising = self.first.promising(free.word(0));
        if !self.rest.is_empty() {
            std::hint::cold_path();
            for (masks, &word) in self.rest.iter().zip(free.further_words()) {
                promising |= masks.promising(word);
            }
        }
        promising == 0
    }

    #[inline]
    pub(super) fn finds_a_single(&self, free: &TableSet) -> bool {
        let mut rest = self.rest.iter().zip(free.further_words());
        self.first.singles & free.word(0) != 0
            || rest.any(|(masks, word)| masks.singles & word != 0)
    }
}

fn bit_of(table: TableIndex) -> u64 {
    1 << (usize::from(table) % WORD_BITS)
}
