//! Jobs and tallies as bytes, for the same version of maitre on another machine.

use std::fmt;
use std::ops::Range;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::VERSION;
use super::job::Job;
use super::job_tally::JobTally;
use super::plan::Plan;
use super::subject::{Subject, WrittenPlan, policy_cannot_travel};
use crate::error::{Error, Result};
use crate::scenario::Scenario;

#[derive(Serialize, Deserialize)]
struct WrittenJob {
    subject: Subject,
    runs: Range<u64>,
}

impl Job {
    /// For sending to the same version of maitre; not a format to store.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(&WrittenJob {
            subject: self.subject(),
            runs: self.runs.clone(),
        })
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let WrittenJob { subject, runs } = decode(bytes)?;
        if subject.version != VERSION {
            return Err(Error::new(format!(
                "the job is from maitre {}, and this is {VERSION}",
                subject.version
            )));
        }
        if runs.is_empty() || subject.plans.is_empty() {
            return Err(unreadable("it has nothing to run"));
        }
        let plans = subject.plans.iter().map(read_plan).collect::<Result<_>>()?;
        Ok(Self::new(plans, subject.seed, runs, subject.by_time))
    }
}

impl JobTally {
    /// For sending to the same version of maitre; not a format to store.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(self)
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let tally: Self = decode(bytes)?;
        if let Some(subject) = &tally.subject
            && subject.plans.len() != tally.cases.len()
        {
            return Err(unreadable("its sums do not match its scenarios"));
        }
        Ok(tally)
    }
}

fn read_plan(written: &WrittenPlan) -> Result<Plan> {
    if written.has_custom_policy {
        return Err(policy_cannot_travel());
    }
    let mut scenario = Scenario::from_toml("the job", &written.scenario_toml)?;
    if let Some(name) = &written.shift {
        scenario = scenario.shift(name)?;
    }
    let roster = decode(written.roster_json.as_bytes())?;
    Ok(Plan::new(scenario, &roster))
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("plain data always serialises")
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    serde_json::from_slice(bytes).map_err(unreadable)
}

fn unreadable(why: impl fmt::Display) -> Error {
    Error::new(format!(
        "this is no job or tally of maitre {VERSION}: {why}"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Policy, RoomView, Seating};

    struct SeatNobody;

    impl Policy for SeatNobody {
        fn choose(&self, _: &RoomView<'_>) -> Result<Option<Seating>> {
            Ok(None)
        }
    }

    fn sent(scenario: Scenario) -> Result<Job> {
        let job = Job::new(vec![Plan::drawn(scenario)], 1, 0..1, false);
        Job::from_bytes(&job.to_bytes())
    }

    #[test]
    fn a_custom_policy_never_arrives_as_the_built_in_rule() {
        let friday = Scenario::load("scenarios/friday.toml").unwrap();
        let custom = friday.with_policy(SeatNobody);
        assert!(sent(friday).is_ok());
        assert_eq!(sent(custom).unwrap_err(), policy_cannot_travel());
    }
}
