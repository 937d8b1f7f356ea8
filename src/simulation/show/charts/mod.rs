//! The charts of `simulate`.

mod causes;
mod week;

pub(super) use week::{file_name, of_shift};

use crate::engine::Engine;
use crate::error::Result;
use crate::numerals::counted;
use crate::results::charts::{floor_plan, service, timeline};
use crate::results::table_use::TableUse;
use crate::show::chart::Figure;
use crate::simulation::Simulation;

/// Those of a week leave out each shift's own.
pub(super) fn simulation(simulation: &Simulation) -> Result<Vec<Figure>> {
    if !simulation.shifts.is_empty() {
        let mut figures = week::all(simulation);
        figures.push(floor_plan(simulation)?);
        return Ok(figures);
    }
    let source = source_of(simulation);
    let hours = simulation.hours();
    let mut figures = service::all(&simulation.summary, hours, &source);
    figures.splice(1..1, causes::figure(&simulation.summary, &source));
    figures.push(floor_plan(simulation)?);
    figures.push(first_service(simulation)?);
    Ok(figures)
}

/// Such as `Bistro, 1,000 services`.
fn source_of(simulation: &Simulation) -> String {
    let runs = counted(simulation.runs, simulation.run());
    format!("{}, {runs}", simulation.plan.scenario.full_name())
}

pub(crate) fn floor_plan(simulation: &Simulation) -> Result<Figure> {
    let scenario = &simulation.plan.scenario;
    let table_use = simulation.table_use()?;
    let source = if table_use.runs < simulation.runs {
        let runs = counted(table_use.runs, simulation.run());
        format!("{}, the first {runs}", scenario.full_name())
    } else {
        source_of(simulation)
    };
    Ok(floor_plan::figure(
        &scenario.floor_plan(),
        &table_use.shares(&scenario.floor),
        &source,
    ))
}

fn first_service(simulation: &Simulation) -> Result<Figure> {
    let scenario = &simulation.plan.scenario;
    let name = scenario.full_name();
    let source = match simulation.runs {
        1 => name,
        runs => format!("{name}, the first of {}", counted(runs, "service")),
    };
    Ok(timeline::figure(
        &simulation.plan.first().service,
        &simulation.first_service()?,
        &source,
        "Booked",
    ))
}

/// So many runs put a share within a point or two.
const MOST_RUNS: u64 = 200;

/// Fewer runs are played if they would have more parties than this.
const MOST_PARTIES: f64 = 100_000.0;

impl Simulation {
    pub(crate) fn table_use(&self) -> Result<TableUse> {
        let affordable = (MOST_PARTIES / self.plan.size()) as u64;
        let runs = affordable.clamp(1, MOST_RUNS).min(self.runs);
        let mut table_use = TableUse::new(&self.plan.scenario.floor, runs);
        let weights = self.plan.weights();
        for (position, plan) in self.plan.services.iter().enumerate() {
            let mut engine = Engine::new(&plan.service);
            for run in 0..runs {
                let log = plan.log(&mut engine, self.seed, run)?;
                table_use.add(&plan.service, &log, weights.of(position));
            }
        }
        Ok(table_use)
    }
}
