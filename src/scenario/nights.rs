//! A service as it is on a night when some groups of `sometimes_closed` are shut.

use std::sync::OnceLock;

use super::Service;
use crate::floor::Shut;

/// Keeps what [`Service::with_shut`] lends, by pattern. A copy starts without them, since it may be about to change.
#[derive(Debug, Default)]
pub(super) struct ShutVariants(OnceLock<Vec<OnceLock<Box<Service>>>>);

impl Clone for ShutVariants {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Service {
    /// Itself, with the `shut` tables closed just as by `closed`. Its setups are the same, so records of either fit both.
    pub(crate) fn with_shut(&self, shut: Shut) -> &Self {
        if shut == Shut::NONE {
            return self;
        }
        let none_made = || vec![OnceLock::new(); self.floor.shut_patterns()];
        self.nights.0.get_or_init(none_made)[shut.position()].get_or_init(|| {
            let mut night = self.clone();
            night.floor.settle_closures(shut);
            Box::new(night)
        })
    }

    /// The positions of the tables that are open but for `shut`.
    pub(crate) fn tables_shut_by(&self, shut: Shut) -> impl Iterator<Item = usize> {
        let usual = &self.floor.tables;
        let tonight = &self.with_shut(shut).floor.tables;
        (0..usual.len()).filter(|&table| tonight[table].is_closed && !usual[table].is_closed)
    }
}
