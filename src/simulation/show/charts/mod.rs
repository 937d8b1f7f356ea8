//! The charts of `simulate`.

mod causes;
mod week;

pub(super) use week::{file_name, of_shift};

use crate::engine::Engine;
use crate::error::Result;
use crate::numerals::counted;
use crate::results::charts::{floor_plan, service, timeline};
use crate::show::chart::Figure;
use crate::simulation::Simulation;

/// Those of a week leave out each shift's own.
pub(super) fn figures(simulation: &Simulation) -> Result<Vec<Figure>> {
    if !simulation.shifts.is_empty() {
        let mut figures = week::all(simulation);
        figures.push(floor_plan_figure(simulation)?);
        return Ok(figures);
    }
    let source = source_of(simulation);
    let hours = simulation.hours();
    let mut figures = service::all(&simulation.summary, hours, &source);
    figures.splice(1..1, causes::figure(&simulation.summary, &source));
    figures.push(floor_plan_figure(simulation)?);
    figures.push(timeline_figure(simulation)?);
    Ok(figures)
}

/// Such as `Bistro, 1,000 services`.
fn source_of(simulation: &Simulation) -> String {
    let runs = counted(simulation.runs, simulation.run());
    format!("{}, {runs}", simulation.plan.scenario.full_name())
}

fn floor_plan_figure(simulation: &Simulation) -> Result<Figure> {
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

/// Of the first run.
fn timeline_figure(simulation: &Simulation) -> Result<Figure> {
    let name = simulation.plan.scenario.full_name();
    let source = match simulation.runs {
        1 => name,
        runs => format!("{name}, the first of {}", counted(runs, "service")),
    };
    let plan = simulation.plan.first();
    let log = plan.log(&mut Engine::new(&plan.service), simulation.seed, 0)?;
    let night = plan.night(simulation.seed, 0);
    Ok(timeline::figure(night, &log, &source, "Booked"))
}
