//! Another last step: every order, by site, on the hours of a whole day.

use std::collections::BTreeMap;

use super::Export;
use super::oddities::Oddities;
use super::overview::several_sites;
use super::placer::Placer;
use super::rows::Entry;
use super::service::{Timing, timing};
use super::visits::VisitMaker;
use crate::error::{Diagnostic, Remedy, Result, Setting};
use crate::read::model::{Field, Ledger, OtherOrder, Reason, SiteLedger, WHOLE_DAY};
use crate::scenario::Scenario;
use crate::time::{Hours, Millis};

#[derive(Default)]
struct SiteEntries<'e, 'a> {
    name: &'a str,
    parties: Vec<(&'e Entry<'a>, Timing)>,
    other_orders: Vec<TimedOrder<'e, 'a>>,
}

struct TimedOrder<'e, 'a> {
    entry: &'e Entry<'a>,
    timing: Timing,
    /// Why it is no party.
    reason: &'e Reason,
}

impl<'a> Export<'a> {
    pub(in crate::read) fn ledger(mut self, scenario: Option<&Scenario>) -> Result<Ledger> {
        // A service's hours would also move the orders of other meals to the wrong day, so they count only where needed.
        let needs_hours = self.parties.iter().any(|party| party.start.lacks_meridiem);
        let alone = scenario.filter(|scenario| needs_hours && scenario.services().len() == 1);
        let hours = alone.map(|scenario| scenario.first_service().hours);
        let mut timings = self.time_parties(hours)?;
        for timing in &mut timings {
            timing.date = timing.date.or(self.hints.date);
        }
        if timings.iter().any(|timing| timing.date.is_none()) {
            let remedy = Remedy::new(
                "add a column of dates, or give that of its one service",
                Setting::Date,
            );
            return Err(self.account.fault("it has no dates").remedy(remedy).into());
        }
        let overview = self.overview(&timings);

        let by_site = self.by_site(&timings, hours);
        if scenario.is_some()
            && let Some(fault) = several_sites(&overview.sites, &self.account)
        {
            let message = format!("a scenario is of one restaurant, and {}", fault.message);
            return Err(Diagnostic { message, ..fault }.into());
        }
        let mut sites = Vec::new();
        for entries in by_site {
            let placer = scenario.map(|scenario| Placer::new(&scenario.floor, &self.parties));
            sites.push(site_ledger(&entries, VisitMaker::new(placer), hours));
        }
        Ok(Ledger {
            overview,
            sites,
            is_till: self.is_till(),
            marks_no_shows: self.marks_no_shows(),
            account: self.account.in_line_order(),
        })
    }

    /// Names that differ only in case are one. Where the files name one site alone, the rows that name none are its own.
    fn by_site(&self, timings: &[Timing], hours: Option<Hours>) -> Vec<SiteEntries<'_, 'a>> {
        let mut sites = BTreeMap::new();
        for (party, &timing) in self.parties.iter().zip(timings) {
            site_of(&mut sites, party).parties.push((party, timing));
        }
        for (entry, reason) in &self.other_orders {
            let mut timing = timing(entry, hours, &mut Oddities::default());
            timing.date = timing.date.or(self.hints.date);
            if self
                .hints
                .date
                .is_none_or(|wanted| Some(wanted) == timing.date)
            {
                let order = TimedOrder {
                    entry,
                    timing,
                    reason,
                };
                site_of(&mut sites, entry).other_orders.push(order);
            }
        }
        let mut sites = Vec::from_iter(sites.into_values());
        if let [unnamed, only] = &mut sites[..]
            && unnamed.name.is_empty()
        {
            only.parties.append(&mut unnamed.parties);
            only.other_orders.append(&mut unnamed.other_orders);
            sites.remove(0);
        }
        sites
    }
}

fn site_of<'s, 'e, 'a>(
    sites: &'s mut BTreeMap<String, SiteEntries<'e, 'a>>,
    entry: &Entry<'a>,
) -> &'s mut SiteEntries<'e, 'a> {
    let name = entry.text(Field::Site);
    sites
        .entry(name.to_lowercase())
        .or_insert_with(|| SiteEntries {
            name,
            ..SiteEntries::default()
        })
}

fn site_ledger<'a>(
    entries: &SiteEntries<'_, 'a>,
    mut maker: VisitMaker<'a>,
    hours: Option<Hours>,
) -> SiteLedger {
    let opens = hours.map_or(Millis::ZERO, |hours| hours.opens);
    let mut visit_of = |entry: &Entry<'a>, timing: Timing| {
        maker.of(
            entry,
            timing.date,
            WHOLE_DAY.since_opening(opens + timing.time),
        )
    };
    let mut visits = Vec::with_capacity(entries.parties.len());
    for &(party, timing) in &entries.parties {
        visits.push(visit_of(party, timing));
    }
    let mut other_orders = Vec::new();
    for order in &entries.other_orders {
        other_orders.push(OtherOrder {
            reason: order.reason.clone(),
            visit: visit_of(order.entry, order.timing),
        });
    }
    SiteLedger {
        name: entries.name.to_owned(),
        visits,
        other_orders,
        spots: maker.into_spots(),
    }
}
