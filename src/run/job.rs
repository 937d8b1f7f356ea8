//! A range of runs as a piece of work that can be split, sent elsewhere, and merged again exactly.

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::VERSION;
use super::options::{Options, Progress};
use super::plan::{Plan, Roster};
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::measure::{BATCHES, Batches, Breakdown, Metric, Periods, Recorder, Tally};
use crate::scenario::Scenario;

/// About a millisecond's work: less is not worth a thread's setting up, or a report of progress.
const GRAIN_PARTIES: f64 = 10_000.0;

/// The metrics on which single services are compared.
pub(crate) const SCORED: [Metric; 4] = [
    Metric::Covers,
    Metric::Revenue,
    Metric::Lost,
    Metric::WaitMean,
];

/// For each of [`SCORED`]: on how many runs a scenario did better than the first, and on how many worse.
pub(crate) type Wins = [[u64; 2]; SCORED.len()];

/// Some runs of one or more scenarios on the same guests. It holds the scenarios themselves, not their paths.
#[derive(Clone, Debug)]
pub struct Job {
    pub(crate) plans: Vec<Plan>,
    seed: u64,
    runs: Range<u64>,
    /// Whether figures by period are wanted.
    by_time: bool,
}

/// All of a job but its runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Subject {
    version: String,
    seed: u64,
    by_time: bool,
    /// The TOML of each scenario, and the JSON of its roster.
    scenarios: Vec<(String, String)>,
}

/// The integer sums of a [`Job`]'s runs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct JobTally {
    /// Only for tallies that travel.
    subject: Option<Subject>,
    /// In order, none touching another.
    runs: Vec<Range<u64>>,
    cases: Vec<(Batches, Wins)>,
}

impl Job {
    pub(crate) fn new(plans: Vec<Plan>, seed: u64, runs: Range<u64>, by_time: bool) -> Self {
        Self {
            plans,
            seed,
            runs,
            by_time,
        }
    }

    /// At most `parts` jobs that together do the same runs.
    pub fn split(&self, parts: usize) -> Vec<Self> {
        let (Range { start, end }, parts) = (self.runs.clone(), parts.max(1) as u64);
        let step = (end - start).div_ceil(parts).max(1);
        (start..end)
            .step_by(step as usize)
            .map(|first| Self {
                runs: first..end.min(first + step),
                ..self.clone()
            })
            .collect()
    }

    /// Does the runs here. Of `options`, only the threads and the progress count.
    pub fn run(&self, options: &Options) -> Result<JobTally> {
        Ok(JobTally {
            subject: Some(self.subject()),
            ..options.install(|| self.tally(&options.progress))?
        })
    }

    /// For sending to the same version of maitre; not a format to store.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(&(self.subject(), &self.runs))
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (subject, runs): (Subject, Range<u64>) = decode(bytes)?;
        if subject.version != VERSION {
            return Err(Error::new(format!(
                "the job is from maitre {}, and this is {VERSION}",
                subject.version
            )));
        }
        let plan = |(toml, roster): &(String, String)| {
            Ok(Plan::new(
                Scenario::from_toml("the job", toml)?,
                decode::<Roster>(roster.as_bytes())?,
            ))
        };
        Ok(Self::new(
            subject.scenarios.iter().map(plan).collect::<Result<_>>()?,
            subject.seed,
            runs,
            subject.by_time,
        ))
    }

    fn subject(&self) -> Subject {
        let content = |plan: &Plan| {
            (
                plan.scenario.to_toml(),
                String::from_utf8_lossy(&encode(&plan.roster)).into_owned(),
            )
        };
        Subject {
            version: VERSION.to_owned(),
            seed: self.seed,
            by_time: self.by_time,
            scenarios: self.plans.iter().map(content).collect(),
        }
    }

    pub(crate) fn is_answered_by(&self, tally: &JobTally) -> bool {
        tally.subject == Some(self.subject()) && tally.runs == std::slice::from_ref(&self.runs)
    }

    /// The services that it simulates.
    pub(crate) fn size(&self) -> u64 {
        (self.runs.end - self.runs.start) * self.plans.len() as u64
    }

    fn periods(&self, plan: &Plan) -> Periods {
        if self.by_time {
            plan.periods()
        } else {
            Periods::whole(plan.scenario.service.hours.last_arrival)
        }
    }

    /// The figures of the scenario at `position`.
    pub(crate) fn breakdown<'a>(&'a self, tally: &'a JobTally, position: usize) -> Breakdown<'a> {
        let plan = &self.plans[position];
        Breakdown {
            batches: &tally.cases[position].0,
            floor: &plan.scenario.floor,
            periods: self.periods(plan),
        }
    }

    /// Deals the runs out to lanes that each stay within one batch, so that a thread fills one tally at a time.
    pub(crate) fn tally(&self, progress: &Progress) -> Result<JobTally> {
        let count = self.runs.end - self.runs.start;
        let lanes = (rayon::current_num_threads() as u64 * 4).next_multiple_of(BATCHES);
        let run_size = self.plans.iter().map(Plan::size).sum::<f64>() + 10.0;
        let grain = (GRAIN_PARTIES / run_size).ceil() as u64;
        let firsts = (0..lanes.min(count) as usize)
            .into_par_iter()
            .with_min_len(grain.div_ceil(count.div_ceil(lanes).max(1)) as usize)
            .with_max_len(1);
        // Engines go from lane to lane, since growing their buffers costs as much as a run.
        let spare = Mutex::new(Vec::new());
        let spare = || spare.lock().unwrap_or_else(PoisonError::into_inner);
        let tallies = firsts.map(|lane| {
            let runs = (self.runs.start + lane as u64..self.runs.end).step_by(lanes as usize);
            let used = spare().pop();
            let mut engines: Vec<_> = used.unwrap_or_else(|| {
                self.plans
                    .iter()
                    .map(|plan| Engine::new(&plan.scenario))
                    .collect()
            });
            let tallies = self.tally_lane(runs, &mut engines, grain, progress)?;
            spare().push(engines);
            Ok(tallies)
        });
        let mut cases = vec![<(Batches, Wins)>::default(); self.plans.len()];
        for (lane, first_run) in tallies
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .zip(self.runs.clone())
        {
            for ((batches, all_wins), (tally, wins)) in cases.iter_mut().zip(lane) {
                batches.add_run(first_run, tally);
                add_wins(all_wins, wins);
            }
        }
        Ok(JobTally {
            subject: None,
            runs: vec![self.runs.clone()],
            cases,
        })
    }

    fn tally_lane(
        &self,
        runs: impl Iterator<Item = u64>,
        engines: &mut [Engine<'_>],
        grain: u64,
        progress: &Progress,
    ) -> Result<Vec<(Tally, Wins)>> {
        let recorders = self
            .plans
            .iter()
            .map(|plan| Recorder::new(&plan.scenario, self.periods(plan), plan.booked.len()));
        let mut cases: Vec<_> = recorders
            .map(|recorder| (recorder, [0; 5], Wins::default()))
            .collect();
        let mut unreported = 0;
        for run in runs {
            let mut baseline = None;
            for ((plan, engine), (recorder, totals, wins)) in
                self.plans.iter().zip(&mut *engines).zip(&mut cases)
            {
                plan.play(engine, self.seed, run, recorder)?;
                recorder.end_run();
                if self.plans.len() > 1 {
                    let before = std::mem::replace(totals, recorder.totals());
                    let score = std::array::from_fn(|index| totals[index] - before[index]);
                    add_wins(wins, contest(score, *baseline.get_or_insert(score)));
                }
            }
            unreported += 1;
            if unreported == grain {
                progress.advance(std::mem::take(&mut unreported) * self.plans.len() as u64)?;
            }
        }
        progress.advance(unreported * self.plans.len() as u64)?;
        Ok(cases
            .into_iter()
            .map(|(recorder, _, wins)| (recorder.finish(), wins))
            .collect())
    }
}

/// Compares two runs' [`Recorder::totals`] on each of [`SCORED`].
fn contest([seated, lost, covers, spend, wait]: [u128; 5], base: [u128; 5]) -> Wins {
    let mean_wait = (base[4] * seated).cmp(&(wait * base[0]));
    [
        covers.cmp(&base[2]),
        spend.cmp(&base[3]),
        base[1].cmp(&lost),
        mean_wait,
    ]
    .map(|order| {
        [
            u64::from(order == Ordering::Greater),
            u64::from(order == Ordering::Less),
        ]
    })
}

fn add_wins(total: &mut Wins, wins: Wins) {
    total
        .as_flattened_mut()
        .iter_mut()
        .zip(wins.as_flattened())
        .for_each(|(total, count)| *total += count);
}

impl JobTally {
    /// The tally of both sets of runs. Tallies of different scenarios, seeds or versions, or with a run in common,
    /// refuse to merge.
    pub fn merge(mut self, other: Self) -> Result<Self> {
        let refuse = |why: &str| Err(Error::new(format!("these tallies cannot merge: {why}")));
        match (&self.subject, &other.subject) {
            (Some(ours), Some(theirs)) if ours == theirs => {}
            (Some(ours), Some(theirs)) if ours.version != theirs.version => {
                return refuse("they are from different versions of maitre");
            }
            (Some(ours), Some(theirs)) if ours.seed != theirs.seed => {
                return refuse("they have different seeds");
            }
            _ => return refuse("they are of different scenarios"),
        }
        self.runs.extend(other.runs);
        self.runs.sort_by_key(|runs| runs.start);
        if self.runs.windows(2).any(|pair| pair[0].end > pair[1].start) {
            return refuse("they have runs in common");
        }
        self.runs.dedup_by(|later, earlier| {
            (earlier.end == later.start)
                .then(|| earlier.end = later.end)
                .is_some()
        });
        for ((batches, wins), theirs) in self.cases.iter_mut().zip(other.cases) {
            batches.add(theirs.0);
            add_wins(wins, theirs.1);
        }
        Ok(self)
    }

    /// For sending to the same version of maitre; not a format to store.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(self)
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        decode(bytes)
    }

    pub(crate) fn wins(&self, position: usize) -> Wins {
        self.cases[position].1
    }
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("plain data always serialises")
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    serde_json::from_slice(bytes).map_err(|error| {
        Error::new(format!(
            "this is no job or tally of maitre {VERSION}: {error}"
        ))
    })
}
