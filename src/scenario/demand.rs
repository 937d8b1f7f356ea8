//! The parties that come: their sizes, their stays and their wishes.

use super::distribution::Distribution;
use super::weighted::Weighted;
use crate::time::Millis;

/// `[[parties]]` and `[preferences]`.
#[derive(Clone, Debug)]
pub(crate) struct Demand {
    /// By party size.
    pub(crate) profiles: Vec<Option<Profile>>,
    /// From opening.
    pub(crate) sizes: Weighted<u16>,
    /// Each holds from its time until the next.
    pub(crate) later_sizes: Vec<SizesFrom>,
    pub(crate) sections: Weighted<Option<u16>>,
    pub(crate) kinds: Weighted<Option<u16>>,
}

/// The mix of party sizes from some time on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SizesFrom {
    pub(crate) start: Millis,
    pub(crate) sizes: Weighted<u16>,
}

impl Demand {
    pub(crate) fn sizes_at(&self, time: Millis) -> &Weighted<u16> {
        let begun = self.later_sizes.partition_point(|mix| mix.start <= time);
        self.later_sizes[..begun]
            .last()
            .map_or(&self.sizes, |mix| &mix.sizes)
    }
}

/// What parties of one size do.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Profile {
    pub(crate) stay: Distribution,
    /// Added to each drawn stay.
    pub(crate) extra_stay: Millis,
    pub(crate) planned_stay: Millis,
    /// By the whole party, in thousandths, so that money adds up exactly.
    pub(crate) spend: u64,
}

impl Profile {
    pub(crate) const SPEND_UNITS: f64 = 1000.0;

    pub(crate) fn mean_stay(&self) -> Millis {
        Millis::from_minutes(self.stay.mean().max(0.0)) + self.extra_stay
    }
}
