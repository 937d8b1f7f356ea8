//! How much of the restaurant's trade a model has.

use std::collections::BTreeSet;

use crate::guests::Place;
use crate::history::evidence::dates::DateRange;
use crate::history::evidence::visits::is_seated;
use crate::read::{self, Account, Input, Reading, SiteLedger, Status, Visit};
use crate::scenario::Scenario;

#[derive(Clone, Copy, Debug)]
pub(super) struct SalesShare {
    pub(super) share: f64,
    /// Whether it is a share of the covers, for want of amounts.
    pub(super) is_of_covers: bool,
}

impl SalesShare {
    /// Of all that the fitted site sold on those `dates`, the share of the rows that the fit's `account` used.
    ///
    /// The exports are read again without the user's filters, since the rows that those drop are sales too. It is
    /// `None` if they cannot be read so, or have no dates.
    pub(super) fn of(
        exports: &[&Input],
        reading: &Reading,
        floor: Option<&Scenario>,
        account: &Account,
        dates: DateRange,
    ) -> Option<Self> {
        let unfiltered = Reading {
            filters: Vec::new(),
            ..reading.clone()
        };
        // A floor is needed only for times that have no am or pm.
        let ledger = read::read_ledger(None, exports, &unfiltered)
            .or_else(|_| read::read_ledger(floor, exports, &unfiltered))
            .ok()?;
        let set_aside: BTreeSet<Place> = account.set_aside.iter().map(|row| row.place).collect();
        let is_fitted = |visit: &&Visit| !set_aside.contains(&visit.place);
        let fitted_at = |site: &&SiteLedger| site.visits.iter().filter(is_fitted).count();
        let site = ledger.sites.iter().max_by_key(fitted_at)?;

        let others = site.other_orders.iter().map(|order| &order.visit);
        let orders = site.visits.iter().chain(others);
        let counts = |visit: &&Visit| visit.status == Status::Live && dates.contains(visit.date);
        let amount = |visit: &Visit| visit.spend.unwrap_or(0.0);
        let sales: f64 = orders.clone().filter(counts).map(amount).sum();
        let (fitted, all) = if sales > 0.0 {
            (orders.filter(is_fitted).map(amount).sum(), sales)
        } else {
            let seated = site.visits.iter().filter(|visit| is_seated(visit));
            let covers = |visit: &Visit| f64::from(visit.size);
            let fitted: f64 = seated.clone().filter(is_fitted).map(covers).sum();
            (fitted, seated.filter(counts).map(covers).sum())
        };
        // Refunds are no party, and may take the whole below its part.
        (all > 0.0).then(|| Self {
            share: (fitted / all).min(1.0),
            is_of_covers: sales <= 0.0,
        })
    }
}
