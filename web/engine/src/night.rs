//! One evening, to be played back.

use maitre::front::Reasons;
use maitre::{Evening, Event, FloorTable, Options, Outcome, Record, Result, Scenario};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Nights are picked from among so many runs.
const RUNS: u64 = 200;
/// Of a service with more parties than this, nobody could follow the playback.
const MOST_PARTIES: f64 = 20_000.0;

const MOST_MINUTES_EXPLAINED: usize = 2 * 24 * 60;

/// Where a night stands among all: of ten, so many are easier.
#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mood {
    Easy = 1,
    Typical = 5,
    Bad = 9,
}

#[derive(Serialize, TS)]
pub(crate) struct Night {
    run: u64,
    /// With the blocks and closings of this service.
    tables: Vec<FloorTable>,
    records: Vec<Record>,
    events: Vec<Event>,
    /// Each holds from its minute on.
    reasons: Vec<(u32, Reasons)>,
    totals: NightTotals,
}

#[derive(Default, Serialize, TS)]
struct NightTotals {
    covers: u32,
    /// The parties that came and got no table.
    unserved: u32,
    declined: u32,
    /// In minutes, whether it ended at a table or not.
    longest_wait: f64,
}

impl NightTotals {
    fn of(records: &[Record]) -> Self {
        let mut totals = Self::default();
        for record in records {
            totals.longest_wait = totals.longest_wait.max(record.wait.unwrap_or(0.0));
            match record.outcome {
                Outcome::Seated => totals.covers += u32::from(record.size),
                Outcome::Declined => totals.declined += 1,
                Outcome::NoShow => {}
                _ => totals.unserved += 1,
            }
        }
        totals
    }
}

impl Night {
    /// `another` counts on from the usual pick to those that rank next to it.
    pub(crate) fn pick(service: &Scenario, mood: Mood, another: usize, seed: u64) -> Result<Self> {
        const ALIKE: usize = 10;
        let arrivals = service.arrivals().into_iter();
        let parties: f64 = arrivals
            .map(|stretch| (stretch.walk_ins + stretch.requests) * stretch.minutes / 60.0)
            .sum();
        if parties > MOST_PARTIES {
            return Err(maitre::Error::new(
                "a service of over 20,000 parties is too large to watch",
            ));
        }
        let ranked = maitre::rank_runs(service, &Options::default().runs(RUNS).seed(seed))?;
        let run = ranked[ranked.len() * mood as usize / 10 + another % ALIKE];
        let mut evening = Evening::open(service, seed, run);
        let mut paused = evening.clone();
        evening.finish()?;
        let mut minutes = Vec::from_iter(
            evening
                .events()
                .map(|event| event.at.max(0.0).ceil() as u32),
        );
        minutes.dedup();
        let mut reasons = Vec::new();
        for minute in minutes.into_iter().take(MOST_MINUTES_EXPLAINED) {
            paused.run_until(minute.into())?;
            reasons.push((minute, paused.reasons()));
        }
        let records = evening.records();
        Ok(Self {
            run,
            reasons,
            tables: evening.tables(),
            totals: NightTotals::of(&records),
            records,
            events: evening.events().collect(),
        })
    }
}
