//! The setups of one class of party, kept as bit masks so that many are tested at once.

use std::ops::Range;

use super::places::Places;
use super::preference::candidates_by_preference;
use super::quick_check::QuickCheck;
use super::{Floor, Party, Setup, TableBits, TableIndex, TableSet, WORD_BITS};

/// Parties of one size and wish, all booked or all walk-ins: they can take the same setups.
#[derive(Clone, Debug)]
pub(crate) struct Class {
    /// Every table that is in one of the setups.
    pub(crate) reach: TableSet,
    /// The setups, most preferred first.
    groups: Vec<SetupGroup>,
    quick_check: QuickCheck,
    /// Whether it can sit at a shared table, where what is preferred depends on all that is free.
    pub(crate) may_share: bool,
}

/// Setups that follow each other in the order of preference, and are tested against the free
/// tables together. "Any two neighbours among tables 4 to 9" is one group of five setups.
#[derive(Clone, Debug)]
enum SetupGroup {
    /// Runs of `count` neighbours within one word of a [`TableSet`]. `starts` has a bit for each
    /// run's first table, and a lower bit is preferred.
    Runs { word: u8, count: u8, starts: u64 },
    /// One setup that is tested table by table: a combination, or a run that crosses from one word
    /// to the next.
    Scattered(Setup),
    /// Any `size` adjacent seats of a shared table, in the order of [`Places`].
    Shared { seats: Range<TableIndex>, size: u16 },
}

impl Class {
    /// It has no setup with any of the `barred` tables.
    pub(crate) fn new(floor: &Floor, party: Party, booked: bool, barred: &[TableIndex]) -> Self {
        let mut class = Self::empty(floor);
        for setup in candidates_by_preference(floor, party, booked) {
            if !barred
                .iter()
                .any(|table| floor.members(setup).contains(table))
            {
                class.add(floor, setup, party.size);
            }
        }
        class
    }

    /// The class of a party of `size` that has named its tables. All the seats of a shared table stand for any place
    /// at it.
    pub(crate) fn at(floor: &Floor, named: Setup, size: u16) -> Self {
        let mut class = Self::empty(floor);
        class.add(floor, named, size);
        class
    }

    fn empty(floor: &Floor) -> Self {
        Self {
            reach: TableSet::EMPTY,
            groups: Vec::new(),
            quick_check: QuickCheck::new(floor),
            may_share: false,
        }
    }

    fn add(&mut self, floor: &Floor, setup: Setup, size: u16) {
        self.reach.set_all(floor, setup, true);
        match floor.anywhere_at(floor.members(setup), size) {
            Some(shared) => {
                let seats = shared.seats.clone();
                for seat in seats.clone() {
                    self.quick_check.add_seat(seat);
                }
                self.groups.push(SetupGroup::Shared { seats, size });
                self.may_share = true;
            }
            None => {
                self.quick_check.add(floor, setup);
                append(&mut self.groups, floor, setup);
            }
        }
    }

    /// Whether any setup could ever seat such a party.
    #[inline]
    pub(crate) fn is_seatable(&self) -> bool {
        !self.groups.is_empty()
    }

    /// Whether it is plain at a glance that no setup lies within `free`. If not, one may or may not.
    #[inline]
    pub(crate) fn is_ruled_out<const W: usize>(&self, free: &TableBits<W>) -> bool {
        self.quick_check.rules_out(free)
    }

    /// Whether any setup lies wholly within `free`.
    #[inline(always)]
    pub(crate) fn fits_within<const W: usize>(&self, floor: &Floor, free: &TableBits<W>) -> bool {
        !self.is_ruled_out(free)
            && (self.quick_check.finds_a_short_run(free) || self.find(floor, free).is_some())
    }

    /// The preferred setup that lies wholly within `free`.
    #[inline]
    pub(crate) fn find<const W: usize>(&self, floor: &Floor, free: &TableBits<W>) -> Option<Setup> {
        self.find_where(floor, free, |_| true)
    }

    /// Offers the setups within `free` to `accept`, in order of preference, until it takes one.
    #[inline(always)]
    pub(crate) fn find_where<const W: usize>(
        &self,
        floor: &Floor,
        free: &TableBits<W>,
        mut accept: impl FnMut(Setup) -> bool,
    ) -> Option<Setup> {
        if self.is_ruled_out(free) {
            return None;
        }
        for group in &self.groups {
            match *group {
                SetupGroup::Runs {
                    word,
                    count,
                    starts,
                } => {
                    let free_in_word = free.word(word.into());
                    let mut free_starts = free_in_word & starts;
                    if free_starts == 0 {
                        continue;
                    }
                    // A start stays only if the table `distance` further on is free too.
                    for distance in 1..count {
                        free_starts &= free_in_word >> distance;
                    }
                    while free_starts != 0 {
                        let lowest = free_starts.trailing_zeros() as usize;
                        let first = usize::from(word) * WORD_BITS + lowest;
                        let setup = Setup::run(first, count.into());
                        if accept(setup) {
                            return Some(setup);
                        }
                        free_starts &= free_starts - 1; // Drops the lowest bit.
                    }
                }
                SetupGroup::Scattered(setup) => {
                    if free.contains_all(floor, setup) && accept(setup) {
                        return Some(setup);
                    }
                }
                SetupGroup::Shared { ref seats, size } => {
                    std::hint::cold_path();
                    for setup in Places::new(free, seats.clone(), size) {
                        if accept(setup) {
                            return Some(setup);
                        }
                    }
                }
            }
        }
        None
    }
}

/// Adds the next setup in the order of preference: to the last group if it can, or as a new one.
fn append(groups: &mut Vec<SetupGroup>, floor: &Floor, setup: Setup) {
    let first = setup.first as usize;
    let is_within_a_word = first % WORD_BITS + usize::from(setup.count) <= WORD_BITS;
    if !(floor.is_run(setup) && is_within_a_word) {
        groups.push(SetupGroup::Scattered(setup));
        return;
    }
    let its_word = (first / WORD_BITS) as u8;
    let its_count = setup.count as u8;
    let its_start = 1 << (first % WORD_BITS);
    // A group is searched from its lowest bit, so only a higher bit keeps the order.
    if let Some(SetupGroup::Runs {
        word,
        count,
        starts,
    }) = groups.last_mut()
        && *word == its_word
        && *count == its_count
        && *starts < its_start
    {
        *starts |= its_start;
    } else {
        groups.push(SetupGroup::Runs {
            word: its_word,
            count: its_count,
            starts: its_start,
        });
    }
}
