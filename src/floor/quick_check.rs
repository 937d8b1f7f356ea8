//! A summary of a class's setups, which can tell that none of them is free.
//!
//! Most searches fail. This finds nearly all such failures with one branch, where going through the setups would take
//! many that are hard to predict. It never rules out a free setup.

use super::table_set::word_and_bit;
use super::{Floor, Setup, TableBits, TableIndex, WORD_BITS};

/// Of one word of a set of tables.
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
    #[inline]
    fn short_runs(self, free: u64) -> u64 {
        free & (self.singles | (self.pairs & free >> 1))
    }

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
        Self {
            first: Masks::default(),
            rest: vec![Masks::default(); floor.tables.len().saturating_sub(1) / WORD_BITS].into(),
        }
    }

    pub(super) fn add(&mut self, floor: &Floor, setup: Setup) {
        let (word, bit) = word_and_bit(floor.first_member(setup));
        let masks = self.masks_of(word);
        let mask = match setup.count {
            _ if !floor.is_run(setup) => &mut masks.others,
            1 => &mut masks.singles,
            2 => &mut masks.pairs,
            _ => &mut masks.longer_runs,
        };
        *mask |= bit;
    }

    /// A place at a shared table may start at this seat.
    pub(super) fn add_seat(&mut self, seat: TableIndex) {
        let (word, bit) = word_and_bit(seat);
        self.masks_of(word).others |= bit;
    }

    fn masks_of(&mut self, word: usize) -> &mut Masks {
        match word {
            0 => &mut self.first,
            word => &mut self.rest[word - 1],
        }
    }

    #[inline]
    pub(super) fn rules_out<const W: usize>(&self, free: &TableBits<W>) -> bool {
        if self.first.promising(free.word(0)) != 0 {
            return false;
        }
        let mut rest = self.rest.iter().zip(free.further_words());
        rest.all(|(masks, &word)| word == 0 || masks.promising(word) == 0)
    }

    /// Whether a single table or a pair within one word is free.
    #[inline]
    pub(super) fn finds_a_short_run<const W: usize>(&self, free: &TableBits<W>) -> bool {
        let mut rest = self.rest.iter().zip(free.further_words());
        self.first.short_runs(free.word(0)) != 0
            || rest.any(|(masks, &word)| masks.short_runs(word) != 0)
    }
}
