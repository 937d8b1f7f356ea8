//! The best mix of tables for a room.

mod layout;
mod mixes;
mod race;

use layout::Layout;
use race::Race;

use super::target::Target;
use crate::error::{Error, Result};
use crate::floor::Mix;
use crate::measure::{Metric, Metrics};
use crate::run::Job;
use crate::run::Options;
use crate::run::Plan;
use crate::scenario::{Demand, Scenario, Service};

const FINALISTS: usize = 5;
/// More runs than this would only narrow an interval that is narrow already.
const MOST_FINAL_RUNS: u64 = 20_000;

/// What [`optimize`] may change and what it aims for. By default it re-cuts today's seats into today's table sizes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Search {
    /// The seats in the room, kept tables included.
    pub seats: Option<u32>,
    /// The floor space to fill, in place of `seats`.
    pub area: Option<f64>,
    /// The space that a table of each size takes.
    pub space: Vec<(u16, f64)>,
    /// The sizes of table on offer.
    pub sizes: Vec<u16>,
    /// The ids of tables that stay as they are, such as `1-4,B1`.
    pub keep: Vec<String>,
    /// How many new tables of a size may be joined. Booths never are.
    pub join: Option<u16>,
    /// The objective: revenue by default, or covers where there is no spend.
    pub by: Option<Metric>,
    /// Constraints such as `wait_p90<=20`.
    pub targets: Vec<String>,
    /// The most runs to use in all: by default 500 a mix, and at least 20,000.
    pub budget: Option<u64>,
}

/// A floor as measured on runs that played no part in choosing it.
#[derive(Clone, Debug)]
pub(crate) struct Finalist {
    pub(crate) scenario: Scenario,
    pub(crate) mix: Mix,
    pub(crate) metrics: Metrics,
    /// It minus today's floor, paired.
    pub(crate) difference: Metrics,
    pub(crate) meets_target: bool,
    /// Whether the runs fail to tell it from the winner.
    pub(crate) ties_best: bool,
}

/// The result of [`optimize`].
#[derive(Clone, Debug)]
pub struct Optimization {
    pub(crate) seed: u64,
    pub(crate) by: Metric,
    pub(crate) targets: Vec<Target>,
    pub(crate) candidates: usize,
    pub(crate) runs_used: u64,
    pub(crate) final_runs: u64,
    pub(crate) current: Finalist,
    /// Best first; never empty.
    pub(crate) best: Vec<Finalist>,
    pub(crate) warnings: Vec<String>,
}

impl Optimization {
    /// The scenario with the best mix as its floor.
    pub fn winner(&self) -> &Scenario {
        &self.best[0].scenario
    }

    /// The winner minus today's floor, paired, on fresh runs.
    pub fn gain(&self) -> &Metrics {
        &self.best[0].difference
    }
}

/// Races every mix of tables on common guests, then measures the finalists and today's floor on fresh runs.
pub fn optimize(scenario: &Scenario, search: &Search, options: &Options) -> Result<Optimization> {
    let layout = Layout::new(scenario, search)?;
    let (sizes, mixes) = mixes::list(&layout, search)?;
    let has_spend = scenario
        .demand
        .profiles
        .iter()
        .flatten()
        .any(|profile| profile.spend > 0);
    let by = search.by.unwrap_or(if has_spend {
        Metric::Revenue
    } else {
        Metric::Covers
    });
    let targets = Target::parse_all(&search.targets)?;
    let bounds_losses = targets.iter().any(|target| {
        target.is_ceiling && matches!(target.metric, Metric::LostShare | Metric::Lost)
    });
    let build = |candidate: usize| layout.scenario(&sizes, &mixes[candidate]);
    let race = Race {
        today: scenario,
        build: &build,
        by,
        targets: &targets,
        guards_losses: by.is_wait() && !bounds_losses,
        options,
    };

    let (candidates, finalists) = (mixes.len(), mixes.len().min(FINALISTS));
    let budget = search
        .budget
        .unwrap_or((500 * candidates as u64).max(20_000));
    let least = 2 * (candidates + finalists + 2) as u64;
    if budget < least {
        return Err(Error::new(format!(
            "a budget of {budget} runs is too small for {candidates} mixes; give at least {least}"
        )));
    }
    let final_runs = (budget / 4 / (finalists as u64 + 1)).clamp(2, MOST_FINAL_RUNS);
    let final_cost = final_runs * (finalists as u64 + 1);
    options.install(|| {
        options.progress.start(budget);
        let heats = race.run(candidates, finalists, budget - final_cost)?;
        let floors = [Ok(scenario.clone())]
            .into_iter()
            .chain(heats.survivors.iter().map(|&candidate| build(candidate)));
        let fresh = heats.next_run..heats.next_run + final_runs;
        let job = Job::new(
            floors
                .map(|floor| floor.map(Plan::drawn))
                .collect::<Result<_>>()?,
            options.seed,
            fresh,
            false,
        );
        let (current, best, targets) = judge(&race, &job, &sizes)?;
        let warnings = [layout.warnings(), idle_search(scenario, by, has_spend)].concat();
        Ok(Optimization {
            seed: options.seed,
            by,
            targets,
            candidates,
            runs_used: heats.runs_used + job.size(),
            final_runs,
            current,
            best,
            warnings,
        })
    })
}

/// Today's floor, the finalists best first, and the constraints that they were held to.
fn judge(
    race: &Race<'_>,
    job: &Job,
    sizes: &[u16],
) -> Result<(Finalist, Vec<Finalist>, Vec<Target>)> {
    let tally = job.tally(&race.options.progress)?;
    let slices: Vec<_> = (0..job.plans.len())
        .map(|position| job.breakdown(&tally, position).overall())
        .collect();
    let metrics: Vec<Metrics> = slices.iter().map(|slice| slice.metrics()).collect();
    let constraints = race.constraints(metrics[0][Metric::LostShare].value.unwrap_or(0.0));
    let standing = |position: usize| {
        let value = |metric: Metric| metrics[position][metric].value;
        let excess = constraints
            .iter()
            .map(|target| race::shortfall(*target, value(target.metric).unwrap_or(0.0)));
        (excess.sum::<f64>(), race.cost(value(race.by)))
    };
    let mut order: Vec<usize> = (1..slices.len()).collect();
    order.sort_by(|&a, &b| race::compare(standing(a), standing(b)));
    let finalist = |position: usize| {
        let scenario = job.plans[position].scenario.clone();
        let mut mix = scenario.floor.mix();
        sizes
            .iter()
            .for_each(|&size| _ = mix.entry(size).or_default());
        Finalist {
            mix,
            scenario,
            difference: slices[position].difference(&slices[0]),
            meets_target: constraints
                .iter()
                .all(|target| target.is_met(&metrics[position])),
            ties_best: !slices[position].difference(&slices[order[0]])[race.by].is_clear(),
            metrics: metrics[position].clone(),
        }
    };
    Ok((
        finalist(0),
        order.iter().map(|&position| finalist(position)).collect(),
        constraints.clone(),
    ))
}

fn idle_search(scenario: &Scenario, by: Metric, has_spend: bool) -> Vec<String> {
    let Demand {
        walk_ins,
        requests: bookings,
        ..
    } = &scenario.demand;
    let Service {
        hours,
        last_seating,
        ..
    } = scenario.service;
    let can_lose =
        walk_ins.patience.is_some() || walk_ins.max_waiting.is_some() || last_seating.is_some();
    let warning = if scenario.expected_parties() == 0.0 {
        "nobody arrives in this scenario, so all mixes tie"
    } else if !has_spend && matches!(by, Metric::Revenue | Metric::Revpash) {
        "no [[parties]] row has a spend, so all mixes tie; try --by covers"
    } else if !can_lose && bookings.per_hour.total(hours.last_arrival) == 0.0 && !by.is_wait() {
        "no party can be lost in this scenario, so all mixes that can seat every size tie; \
         set walk_ins.patience or service.last_seating, or use --by wait_mean"
    } else {
        return Vec::new();
    };
    vec![warning.to_owned()]
}
