//! How many servers worked in the dining room, and how many parties each had at once.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::history::evidence::day_part::DayPart;
use crate::history::evidence::visits::at_once;
use crate::history::review::site::{PastService, Site};
use crate::stats::{at_share, median};
use crate::time::Span;

/// The like services of one site.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct ServerFigures {
    #[serde(skip)]
    pub(crate) site: usize,
    pub(crate) meal: DayPart,
    /// In a service: the median, and the range that holds 8 in 10.
    pub(crate) servers: usize,
    pub(crate) servers_low: usize,
    pub(crate) servers_high: usize,
    /// A server's parties as one of them sits down: the median, and what 9 in 10 do not exceed.
    pub(crate) parties_at_once: usize,
    pub(crate) parties_at_once_p90: usize,
}

/// One server in one service.
pub(super) struct Stint {
    /// From the first order until the last payment.
    pub(super) span: Span,
    parties: Vec<Span>,
}

/// There are none if the site has no stays.
pub(super) fn stints(site: &Site, service: &PastService) -> Vec<Stint> {
    let mut by_server: BTreeMap<u32, Stint> = BTreeMap::new();
    for visit in site
        .parties_of(service)
        .filter(|visit| site.is_in_the_dining_room(visit))
    {
        if let Some((server, stays)) = visit.server.zip(site.stays.as_ref()) {
            let span = stays.span(visit);
            let stint = by_server.entry(server).or_insert(Stint {
                span,
                parties: Vec::new(),
            });
            stint.span = Span::new(
                stint.span.start.min(span.start),
                stint.span.end.max(span.end),
            );
            stint.parties.push(span);
        }
    }
    by_server.into_values().collect()
}

#[derive(Default)]
struct MealTally {
    servers: Vec<usize>,
    loads: Vec<usize>,
}

pub(super) fn of(sites: &[Site]) -> Vec<ServerFigures> {
    let mut tallies: BTreeMap<(usize, DayPart), MealTally> = BTreeMap::new();
    for (position, site) in sites.iter().enumerate() {
        for service in &site.services.past {
            let stints = stints(site, service);
            if !stints.is_empty() {
                let tally = tallies
                    .entry((position, site.shift_of(service).part))
                    .or_default();
                tally.servers.push(stints.len());
                tally.loads.extend(
                    stints
                        .iter()
                        .flat_map(|stint| at_once(stint.parties.iter().copied())),
                );
            }
        }
    }
    let figures = |((site, meal), mut tally): (_, MealTally)| {
        Some(ServerFigures {
            site,
            meal,
            servers: median(&mut tally.servers)?,
            servers_low: at_share(&mut tally.servers, 0.1)?,
            servers_high: at_share(&mut tally.servers, 0.9)?,
            parties_at_once: median(&mut tally.loads)?,
            parties_at_once_p90: at_share(&mut tally.loads, 0.9)?,
        })
    };
    tallies.into_iter().filter_map(figures).collect()
}
