//! All that some exports record, site by site: the parties, and the orders that are none.

use super::account::{Account, Reason};
use super::inspection::Overview;
use super::visits::{Spot, Visit};

/// Its times count from the start of a [whole day](super::WHOLE_DAY). An order that is void is not in it.
#[derive(Clone, Debug)]
pub(crate) struct Ledger {
    pub(crate) account: Account,
    pub(crate) overview: Overview,
    /// In the order of their names.
    pub(crate) sites: Vec<SiteLedger>,
    /// Whether it lists orders, and so only guests who got a table.
    pub(crate) is_till: bool,
    /// Whether a no-show would have been marked as one.
    pub(crate) marks_no_shows: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct SiteLedger {
    /// Empty where the files do not say.
    pub(crate) name: String,
    /// Each has a date.
    pub(crate) visits: Vec<Visit>,
    pub(crate) other_orders: Vec<OtherOrder>,
    pub(crate) spots: Vec<Spot>,
}

/// An order that is no party.
#[derive(Clone, Debug)]
pub(crate) struct OtherOrder {
    pub(crate) reason: Reason,
    /// It has no date if its time could not be read.
    pub(crate) visit: Visit,
}
