//! The coming services on the fitted model, as the shifts of one scenario.

use super::coming::ComingService;
use super::crew::{Crews, UsualCrew};
use super::planned::{Planned, Planner, closed_ids};
use super::rota::SLOT;
use super::told::Told;
use crate::error::{Error, Result, Setting};
use crate::history::fit::{Groundwork, Trust};
use crate::measure::{Metric, Metrics};
use crate::run::{LONG, Options};
use crate::scenario::{Scenario, Written};
use crate::simulation::simulate;
use crate::time::{Millis, short_day_name};

/// The fit's own simulation is shown nowhere.
const RUNS_OF_THE_FIT: u64 = 10;

/// Why no service is simulated.
#[derive(Clone, Debug)]
pub(super) enum NoWaits {
    NoTables,
    /// With the reasons.
    ModelDisagrees(Vec<String>),
}

/// Who said how many parties a server can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum LoadSource {
    Owner,
    Scenario,
    History,
}

#[derive(Clone, Debug)]
pub(super) struct PlannedService {
    pub(super) planned: Planned,
    pub(super) metrics: Metrics,
    pub(super) parties_each: Option<(u32, LoadSource)>,
    pub(super) usual: Option<UsualCrew>,
}

#[derive(Clone, Debug)]
pub(super) struct Week {
    pub(super) scenario: Scenario,
    /// For each coming service.
    pub(super) services: Vec<PlannedService>,
    /// Empty if the model agrees with the history.
    pub(super) doubts: Vec<String>,
    pub(super) knows_losses: bool,
}

impl Week {
    pub(super) fn plan(
        work: &Groundwork,
        coming: &[ComingService],
        told: &Told,
        options: &Options,
    ) -> Result<Result<Self, NoWaits>> {
        if work.floor().is_site() {
            return Ok(Err(NoWaits::NoTables));
        }
        let fit = options.once(|| work.fit(&options.clone().runs(RUNS_OF_THE_FIT)))?;
        if fit.trust() == Trust::Disagrees {
            return Ok(Err(NoWaits::ModelDisagrees(fit.reasons_to_doubt())));
        }
        let model = fit.scenario();
        let crews = Crews::of(&work.shifts, told.today);
        let (mut planners, mut loads) = (Vec::new(), Vec::new());
        for service in coming {
            let given = work.shifts[service.shift].service().servers.as_ref();
            let load = (told.parties_each.zip(Some(LoadSource::Owner)))
                .or(given.map(|servers| (servers.parties_each, LoadSource::Scenario)))
                .or(crews
                    .parties_each(service.meal)
                    .zip(Some(LoadSource::History)));
            let own = if model.is_week() {
                &model.shift(&service.name)?
            } else {
                model
            };
            if own.floor.pieces().all(|piece| {
                piece.first.is_closed || service.closed.iter().any(|id| id == piece.id)
            }) {
                let problem = format!(
                    "every table is closed on {}; give a day that is shut as an event of 0",
                    service.date
                );
                return Err(Error::in_setting(Setting::Close, problem));
            }
            planners.push(Planner {
                model: own.as_own_scenario(),
                service,
                told,
                parties_each: load.map(|(parties, _)| parties),
            });
            loads.push(load);
        }
        let planned = options.install(|| {
            options.progress.start(planners.len() as u64);
            options.each(planners.len(), LONG, |position| {
                let planned = planners[position].plan(&options.uncounted())?;
                options.progress.advance(1).map(|()| planned)
            })
        })?;
        let scenario = options.once(|| assemble(model, &planners, &planned, told))?;
        let simulation = simulate(&scenario, options)?;
        let stint = Millis(SLOT.0 * told.stint as i64);
        let mut services = Vec::new();
        for (position, planned) in planned.into_iter().enumerate() {
            let service = &coming[position];
            services.push(PlannedService {
                usual: crews.usual(
                    service.meal,
                    service.covers().likely * planned.kept_share,
                    stint,
                ),
                planned,
                metrics: simulation.shifts[position].metrics().clone(),
                parties_each: loads[position],
            });
        }
        Ok(Ok(Self {
            scenario,
            services,
            doubts: fit.reasons_to_doubt(),
            knows_losses: fit.lists_leavers(),
        }))
    }
}

fn assemble(
    model: &Scenario,
    planners: &[Planner<'_>],
    planned: &[Planned],
    told: &Told,
) -> Result<Scenario> {
    let (mut rows, mut services) = (Vec::new(), Vec::new());
    for (planner, planned) in planners.iter().zip(planned) {
        let ComingService { date, name, .. } = planner.service;
        let scenario = planner.scenario(planned)?;
        let closed = closed_ids(&scenario);
        rows.push(
            Written::table()
                .with("name", format!("{date}-{name}"))
                .with("days", vec![short_day_name(date.weekday())])
                .with_some(
                    "closed",
                    (!closed.is_empty()).then(|| Written::ids(&closed)),
                ),
        );
        services.push(scenario);
    }
    let heading = format!(
        "The forecast for {} to {}, with a shift for each service.\nThe demand and the servers are the forecast's, and the rest is fitted.",
        told.start, told.end
    );
    let floor = model.edited(|editor| {
        editor.head_with(heading);
        editor.remove("servers");
        for service in model.services() {
            editor.remove_for(service, "servers");
        }
    })?;
    floor.with_shifts(rows, &Vec::from_iter(&services))
}

impl PlannedService {
    /// The covers that the model seats, if they are clearly fewer than the forecast's.
    pub(super) fn seats_only(&self, service: &ComingService) -> Option<f64> {
        const SEATED_SHARE: f64 = 0.9;
        let seated = self.metrics.or_zero(Metric::Covers);
        (seated < SEATED_SHARE * service.covers().likely - 2.0).then_some(seated)
    }
}
