//! How long walk-ins waited, what they were quoted, and how many walked away.

use serde::Serialize;

use super::share_of;
use crate::guests::SourceKind;
use crate::history::evidence::visits::{delay, is_leaver};
use crate::history::review::site::Site;
use crate::read::Visit;
use crate::stats::{at_share, median};

/// The longest quote of each band but the last, in minutes.
const QUOTE_LIMITS: [f64; 4] = [10.0, 20.0, 30.0, 45.0];

/// Some walk-ins. Their waits are in minutes, and of those who sat.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Waits {
    pub(crate) parties: usize,
    pub(crate) wait_median: Option<f64>,
    pub(crate) wait_p90: Option<f64>,
    /// Of those who sat and had a quote.
    pub(crate) within_quote_share: Option<f64>,
    /// `None` if the files list nobody who did.
    pub(crate) walked_away_share: Option<f64>,
    pub(crate) walked_away_covers: u64,
    /// How long those had waited.
    pub(crate) walked_away_after: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct QuoteBand {
    pub(crate) over: f64,
    pub(crate) up_to: Option<f64>,
    #[serde(flatten)]
    pub(crate) waits: Waits,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Door {
    #[serde(flatten)]
    pub(crate) all: Waits,
    pub(crate) by_quote: Vec<QuoteBand>,
}

impl Door {
    /// `None` if the files have no wait, no quote and nobody who left.
    pub(super) fn of(sites: &[Site]) -> Option<Self> {
        let mut walk_ins: Vec<&Visit> = Vec::new();
        for site in sites {
            walk_ins.extend(
                site.parties
                    .iter()
                    .filter(|visit| visit.source == Some(SourceKind::WalkIn)),
            );
            walk_ins.extend(site.absences.iter().filter(|visit| is_leaver(visit)));
        }
        let shown = Shown {
            waits: walk_ins.iter().any(|visit| delay(visit) > Some(0.0)),
            leavers: walk_ins.iter().any(|visit| is_leaver(visit)),
        };
        let mut by_quote = Vec::new();
        let mut over = 0.0;
        for up_to in QUOTE_LIMITS.map(Some).into_iter().chain([None]) {
            let mut own = walk_ins.clone();
            own.retain(|visit| {
                quote(visit)
                    .is_some_and(|quote| over < quote && up_to.is_none_or(|most| quote <= most))
            });
            if !own.is_empty() {
                by_quote.push(QuoteBand {
                    over,
                    up_to,
                    waits: Waits::of(&own, shown),
                });
            }
            over = up_to.unwrap_or(over);
        }
        (shown.waits || shown.leavers || !by_quote.is_empty()).then(|| Self {
            all: Waits::of(&walk_ins, shown),
            by_quote,
        })
    }
}

/// What the files record at all.
#[derive(Clone, Copy)]
struct Shown {
    waits: bool,
    leavers: bool,
}

/// A party that was told of no wait had no quote.
fn quote(visit: &Visit) -> Option<f64> {
    visit
        .quoted
        .map(|quote| quote.as_minutes())
        .filter(|&quote| quote > 0.0)
}

impl Waits {
    fn of(walk_ins: &[&Visit], shown: Shown) -> Self {
        let mut waits = Vec::new();
        let mut is_within_quote = Vec::new();
        let mut patience = Vec::new();
        let mut walked_away_covers = 0;
        for visit in walk_ins {
            if is_leaver(visit) {
                walked_away_covers += u64::from(visit.size);
                patience.extend(visit.gave_up_after.map(|wait| wait.as_minutes()));
            } else if let Some(wait) = delay(visit).filter(|_| shown.waits) {
                waits.push(wait.max(0.0));
                is_within_quote.extend(quote(visit).map(|quote| wait <= quote));
            }
        }
        Self {
            parties: walk_ins.len(),
            wait_median: median(&mut waits),
            wait_p90: at_share(&mut waits, 0.9),
            within_quote_share: share_of(&is_within_quote, |&is_within| is_within),
            walked_away_share: share_of(walk_ins, |visit| is_leaver(visit))
                .filter(|_| shown.leavers),
            walked_away_covers,
            walked_away_after: median(&mut patience),
        }
    }
}
