//! The report of `compare`, and its charts.

use std::collections::BTreeSet;

use plotters::style::RGBColor;

use crate::error::Result;
use crate::measure::{Metric, Unit};
use crate::numerals::counted;
use crate::planning::compare::{Alternative, Comparison};
use crate::results::assumptions::{differences, not_modelled, of_scenario};
use crate::results::charts::differences::{
    KEY, NamedDifference, by_shift, colour_of, interval, panels_by_name, shown_of, zero_line,
};
use crate::show::chart::{
    Arrangement, Axis, BLUE, Figure, GREEN, GREY, INK, Mark, ORANGE, PINK, Panel, RED, SKY,
};
use crate::show::{Document, Illustrated};
use crate::show::{Topic, words};

impl Illustrated for Comparison {
    fn document(&self) -> Result<Document> {
        let assumptions = of_comparison(self);
        let gaps = not_modelled(self.all_metrics());
        Ok(Document::new(self.page(), comparison(self)).with_small_print(assumptions, gaps))
    }
}

/// The baseline's, and then whatever an alternative has otherwise.
pub(super) fn of_comparison(comparison: &Comparison) -> Vec<Topic> {
    let baseline = &comparison.baseline.scenario;
    let mut topics = of_scenario(baseline);
    for alternative in &comparison.alternatives {
        let case = &alternative.case;
        topics.push(differences(&case.name, &case.scenario, baseline));
    }
    topics
}

const ALTERNATIVE_COLOURS: [RGBColor; 8] = [BLUE, ORANGE, GREEN, PINK, SKY, RED, GREY, INK];

/// The share of a party size's column over which the alternatives are spread.
const SPREAD: f64 = 0.6;

pub(crate) fn comparison(comparison: &Comparison) -> Vec<Figure> {
    let Comparison {
        baseline,
        alternatives,
        runs,
        ..
    } = comparison;
    let rows: Vec<_> = alternatives
        .iter()
        .map(|other| NamedDifference {
            name: other.case.name.clone(),
            difference: &other.difference,
        })
        .collect();
    let services = counted(*runs, comparison.run());
    let source = format!("Against {}, over {services}.", baseline.name);
    let mut results = vec![&baseline.metrics];
    results.extend(alternatives.iter().map(|other| &other.case.metrics));
    let mut figures = vec![
        Figure {
            name: "differences",
            title: "What would change".to_owned(),
            subtitle: format!("{source} {KEY}"),
            arrangement: Arrangement::InPairs,
            panels: panels_by_name(&shown_of(&results), &rows),
        },
        Figure {
            name: "differences-by-size",
            title: "Which party sizes gain or lose".to_owned(),
            subtitle: format!("{source} Below zero is better; lines are 95% intervals."),
            arrangement: Arrangement::Stacked,
            panels: vec![
                by_size(Metric::WaitMean, alternatives, ""),
                by_size(Metric::UnservedShare, alternatives, "Party size (guests)"),
            ],
        },
    ];
    // The shifts of several alternatives are left to their tables.
    if let [only] = &alternatives[..] {
        figures.splice(
            1..1,
            by_shift(comparison.yardstick(), &only.case.shifts, &source),
        );
    }
    figures
}

/// A column for each party size. Several alternatives are told apart by colour, which otherwise says better or worse.
fn by_size(metric: Metric, alternatives: &[Alternative], label: &str) -> Panel {
    let sizes: BTreeSet<u16> = alternatives
        .iter()
        .flat_map(|other| other.by_size.keys().copied())
        .collect();
    let right = sizes.len().max(1) as f64 - 0.5;
    let mut marks = vec![zero_line((-0.5, 0.0), (right, 0.0))];
    for (position, other) in alternatives.iter().enumerate() {
        let shift = SPREAD * ((position as f64 + 0.5) / alternatives.len() as f64 - 0.5);
        let own_colour = ALTERNATIVE_COLOURS[position % ALTERNATIVE_COLOURS.len()];
        let mut legend_name = other.case.name.as_str();
        for (size, difference) in &other.by_size {
            let x = sizes.range(..size).count() as f64 + shift;
            let estimate = difference[metric];
            let Some(shape) = interval(metric, estimate, |value| (x, value)) else {
                continue;
            };
            if alternatives.len() == 1 {
                marks.push(Mark::new("", colour_of(metric, difference), shape));
            } else {
                marks.push(Mark::new(legend_name, own_colour, shape));
                legend_name = "";
            }
        }
    }
    let x = Axis::names(label, sizes.iter().map(u16::to_string));
    let y = Axis::change(&change_label(metric));
    let has_only_zero_line = marks.len() == 1;
    let note = if has_only_zero_line {
        "Nothing to compare"
    } else {
        "No difference"
    };
    Panel::new(180, x, y, marks).or_note(note)
}

/// Of a wait or a share.
fn change_label(metric: Metric) -> String {
    let unit = if metric.unit() == Unit::Share {
        "percentage points"
    } else {
        "minutes"
    };
    format!("Change in {} ({unit})", words::phrase(metric))
}
