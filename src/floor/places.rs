//! The places for a party at a shared table, from the one that leaves the longest stretches whole.

use std::ops::Range;

use super::{Setup, TableBits, TableIndex};

/// Adjacent free seats, with none free on either side. The least is preferred; fields are compared in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Stretch {
    length: usize,
    start: usize,
}

/// Every run of `size` free seats: those of the shortest stretch from its low end, then those of the next.
pub(super) struct Places<'a, const W: usize> {
    free: &'a TableBits<W>,
    seats: Range<usize>,
    size: usize,
    /// The stretch being gone through, and the first seats of its places that are still to come.
    stretch: Option<Stretch>,
    starts: Range<usize>,
}

impl<'a, const W: usize> Places<'a, W> {
    pub(super) fn new(free: &'a TableBits<W>, seats: Range<TableIndex>, size: u16) -> Self {
        Self {
            free,
            seats: seats.start.into()..seats.end.into(),
            size: size.into(),
            stretch: None,
            starts: 0..0,
        }
    }

    fn next_stretch(&self) -> Option<Stretch> {
        let mut best: Option<Stretch> = None;
        let mut end = self.seats.start;
        while let Some(start) = self.free.first_among(end..self.seats.end, true) {
            let taken = self.free.first_among(start..self.seats.end, false);
            end = taken.unwrap_or(self.seats.end);
            let stretch = Stretch {
                length: end - start,
                start,
            };
            if stretch.length < self.size || Some(stretch) <= self.stretch {
                continue;
            }
            if stretch.length == self.size {
                return Some(stretch);
            }
            if best.is_none_or(|best| stretch < best) {
                best = Some(stretch);
            }
        }
        best
    }
}

impl<const W: usize> Iterator for Places<'_, W> {
    type Item = Setup;

    #[inline(never)]
    fn next(&mut self) -> Option<Setup> {
        if self.starts.is_empty() {
            let stretch = self.next_stretch()?;
            self.stretch = Some(stretch);
            self.starts = stretch.start..stretch.start + stretch.length - self.size + 1;
        }
        Some(Setup::run(self.starts.next()?, self.size))
    }
}
