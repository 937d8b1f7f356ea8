//! Where the money is: by kind of order, by section and by site. Each of the three adds up to the till's total.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{mean, tidied};
use crate::history::evidence::visits::measured_stay;
use crate::history::review::site::Site;
use crate::read::{Reason, Visit};
use crate::stats::{median, ratio};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum OrderKind {
    Party,
    Function,
    NoGuests,
    Brief,
    NoTable,
    MistypedCount,
    EatenElsewhere,
    Refund,
    Absence,
    Unreadable,
}

impl OrderKind {
    fn of(reason: &Reason) -> Self {
        match reason {
            Reason::Function(_) => Self::Function,
            Reason::NoGuests => Self::NoGuests,
            Reason::BriefOrder(_) => Self::Brief,
            Reason::NoTable => Self::NoTable,
            Reason::MistypedCount(_) => Self::MistypedCount,
            Reason::EatenElsewhere => Self::EatenElsewhere,
            Reason::Refund => Self::Refund,
            _ => Self::Unreadable,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Totals {
    pub(crate) orders: u64,
    /// Those that sat, with functions, as are the covers.
    pub(crate) parties: u64,
    pub(crate) covers: u64,
    pub(crate) revenue: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct NamedTotals {
    /// Empty where the files do not say.
    pub(crate) name: String,
    #[serde(flatten)]
    pub(crate) totals: Totals,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct SiteFigures {
    pub(crate) name: String,
    #[serde(flatten)]
    pub(crate) totals: Totals,
    /// Those with a whole day's trade, and the means over them.
    pub(crate) days: usize,
    pub(crate) covers_a_day: Option<f64>,
    pub(crate) revenue_a_day: Option<f64>,
    /// For each guest at a table.
    pub(crate) spend: Option<f64>,
    pub(crate) stay_median: Option<f64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Money {
    pub(crate) total: Totals,
    pub(crate) by_kind: BTreeMap<OrderKind, Totals>,
    /// From the largest.
    pub(crate) by_section: Vec<NamedTotals>,
    /// In the order of the sites.
    pub(crate) by_site: Vec<SiteFigures>,
}

impl Totals {
    fn add(&mut self, visit: &Visit, has_sat: bool, has_sales: bool) {
        self.orders += u64::from(visit.orders);
        if has_sat {
            self.parties += 1;
            self.covers += u64::from(visit.size);
        }
        if has_sales {
            self.revenue = Some(tidied(
                self.revenue.unwrap_or(0.0) + visit.spend.unwrap_or(0.0),
            ));
        }
    }

    /// Its revenue, or its covers where there are no amounts.
    pub(crate) fn weight(&self) -> f64 {
        self.revenue.unwrap_or(self.covers as f64)
    }
}

/// Everything that a site has, with its kind and whether it is a party that sat.
fn orders_of(site: &Site) -> impl Iterator<Item = (&Visit, OrderKind, bool)> {
    let meals = site
        .parties
        .iter()
        .map(|visit| (visit, OrderKind::Party, true));
    let functions = site
        .functions
        .iter()
        .map(|visit| (visit, OrderKind::Function, true));
    let absences = site
        .absences
        .iter()
        .map(|visit| (visit, OrderKind::Absence, false));
    let others = site
        .other_orders
        .iter()
        .map(|order| (&order.visit, OrderKind::of(&order.reason), false));
    meals.chain(functions).chain(absences).chain(others)
}

impl Money {
    pub(super) fn of(sites: &[Site]) -> Self {
        let mut orders = sites.iter().flat_map(orders_of);
        let has_sales = orders.any(|(visit, ..)| visit.spend.is_some_and(|spend| spend != 0.0));
        let mut total = Totals::default();
        let mut by_kind: BTreeMap<OrderKind, Totals> = BTreeMap::new();
        let mut sections: BTreeMap<String, NamedTotals> = BTreeMap::new();
        let mut by_site = Vec::new();
        for site in sites {
            let mut own = Totals::default();
            for (visit, kind, has_sat) in orders_of(site) {
                let name = &site.spots[visit.spot].section;
                let section = sections
                    .entry(name.to_lowercase())
                    .or_insert_with(|| NamedTotals {
                        name: name.clone(),
                        totals: Totals::default(),
                    });
                for totals in [
                    &mut total,
                    &mut own,
                    &mut section.totals,
                    by_kind.entry(kind).or_default(),
                ] {
                    totals.add(visit, has_sat, has_sales);
                }
            }
            let with_amounts = site.days.whole().filter(|day| day.has_amounts());
            by_site.push(SiteFigures {
                name: site.name.clone(),
                totals: own,
                days: site.days.open.len(),
                covers_a_day: mean(site.days.whole().map(|day| day.covers as f64)),
                revenue_a_day: mean(with_amounts.map(|day| day.revenue)).filter(|_| has_sales),
                spend: spend_a_guest(&site.parties).filter(|_| has_sales),
                stay_median: median(&mut Vec::from_iter(
                    site.parties.iter().filter_map(measured_stay),
                )),
            });
        }
        let mut by_section = Vec::from_iter(sections.into_values());
        by_section.sort_by(|a, b| b.totals.weight().total_cmp(&a.totals.weight()));
        if by_section.iter().all(|section| section.name.is_empty()) {
            by_section.clear();
        }
        Self {
            total,
            by_kind,
            by_section,
            by_site,
        }
    }

    /// The share of all sales, or of all covers where there are no amounts.
    pub(crate) fn share(&self, part: &Totals) -> Option<f64> {
        ratio(part.weight(), self.total.weight())
    }
}

/// Over the parties that have a bill.
pub(super) fn spend_a_guest<'a>(parties: impl IntoIterator<Item = &'a Visit>) -> Option<f64> {
    let (mut bills, mut guests) = (0.0, 0.0);
    for visit in parties {
        if let Some(bill) = visit.spend {
            bills += bill;
            guests += f64::from(visit.size);
        }
    }
    ratio(bills, guests).filter(|&spend| spend > 0.0)
}
