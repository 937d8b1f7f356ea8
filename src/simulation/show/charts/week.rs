//! The charts of a week: its shifts side by side, and then each by itself.

use super::{causes, source_of, timeline_figure};
use crate::error::Result;
use crate::measure::Metric;
use crate::results::charts::{bars, service};
use crate::results::selection::{crew_use, telling};
use crate::show::chart::{Arrangement, Figure};
use crate::show::words::only_if;
use crate::simulation::Simulation;

const ROW_HEIGHT: u32 = 24;
/// In characters, so that a file's name stays within what any system allows.
const LONGEST_FILE_NAME: usize = 40;

pub(super) fn all(week: &Simulation) -> Vec<Figure> {
    let source = source_of(week);
    let mut figures = vec![side_by_side(week, &source)];
    figures.extend(causes::figure(&week.summary, &source));
    figures.extend(service::of_parties(&week.summary, &source));
    figures
}

fn side_by_side(week: &Simulation, source: &str) -> Figure {
    let shifts = week.shifts();
    let mut rows = Vec::new();
    for shift in &shifts {
        rows.push((shift.name.clone(), &shift.metrics));
    }
    let mut shown = telling(week.metrics());
    shown.extend(crew_use([week.metrics()]));
    // The kitchen has a panel for its delay.
    shown.retain(|&metric| metric != Metric::KitchenUse);
    let panel = |metric| bars::panel(metric, &rows, ROW_HEIGHT, &[]);
    let key = only_if(week.runs > 1, " Dark lines are 95% intervals.");
    Figure {
        name: "shifts",
        title: "The shifts side by side".to_owned(),
        subtitle: format!("{source}. Each bar is one service of its shift.{key}"),
        arrangement: Arrangement::InPairs,
        panels: shown.into_iter().map(panel).collect(),
    }
}

/// The charts that only a service has, since they go by the clock.
pub(crate) fn of_shift(shift: &Simulation) -> Result<Vec<Figure>> {
    let source = source_of(shift);
    let hours = shift.hours();
    Ok(vec![
        service::by_time(&shift.summary, hours, &source),
        service::occupancy(&shift.summary, hours, &source),
        timeline_figure(shift)?,
    ])
}

/// What the files of a shift's charts begin with. Its number keeps them distinct, and in the order of the week.
pub(crate) fn file_name(position: usize, name: &str) -> String {
    let short: String = name
        .to_lowercase()
        .chars()
        .take(LONGEST_FILE_NAME)
        .collect();
    let mut parts = vec![format!("shift-{:02}", position + 1)];
    let words = short.split(|letter: char| !letter.is_alphanumeric());
    parts.extend(words.filter(|word| !word.is_empty()).map(str::to_owned));
    parts.join("-")
}
