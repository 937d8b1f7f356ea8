//! The parties of one size and source, which are tallied together.

use crate::guests::SourceKind;

pub(super) const SOURCES: [SourceKind; 2] = [SourceKind::WalkIn, SourceKind::Booked];

/// A party size and a source, as a position in a list that is ordered by size and then by source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cohort(usize);

impl Cohort {
    #[inline]
    pub(super) fn new(size: u16, source: SourceKind) -> Self {
        Self(usize::from(size) * SOURCES.len() + source as usize)
    }

    /// Every cohort, in the order of their positions.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..).map(Self)
    }

    #[inline]
    pub(super) fn position(self) -> usize {
        self.0
    }

    #[inline]
    pub(super) fn size(self) -> u16 {
        (self.0 / SOURCES.len()) as u16
    }

    pub(super) fn source(self) -> SourceKind {
        SOURCES[self.0 % SOURCES.len()]
    }
}
