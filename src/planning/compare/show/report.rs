//! The report of `compare`, and its charts.

use std::collections::BTreeSet;

use plotters::style::RGBColor;

use crate::error::Result;
use crate::measure::{Metric, Unit};
use crate::numerals::counted;
use crate::planning::compare::{Alternative, Comparison};
use crate::results::assumptions::{self, not_modelled};
use crate::results::charts::differences::{
    by_shift, colour_of, figure, interval, shown_of, zero_line,
};
use crate::show::chart::{
    Arrangement, Axis, BLUE, Figure, GREEN, GREY, INK, Mark, ORANGE, PINK, Panel, RED, SKY,
};
use crate::show::{Document, Illustrated, words};

const ALTERNATIVE_COLOURS: [RGBColor; 8] = [BLUE, ORANGE, GREEN, PINK, SKY, RED, GREY, INK];

/// The share of a party size's column over which the alternatives are spread.
const SPREAD: f64 = 0.6;

impl Illustrated for Comparison {
    fn document(&self) -> Result<Document> {
        let baseline = &self.baseline.scenario;
        let mut topics = assumptions::of_scenario(baseline);
        for Alternative { case, .. } in &self.alternatives {
            topics.push(assumptions::differences(
                &case.name,
                &case.scenario,
                baseline,
            ));
        }
        let gaps = not_modelled(self.all_metrics());
        Ok(Document::new(self.page(), self.figures()).with_small_print(topics, gaps))
    }
}

impl Comparison {
    pub(crate) fn figures(&self) -> Vec<Figure> {
        let alternatives = &self.alternatives;
        let mut rows = Vec::new();
        for other in alternatives {
            rows.push((other.case.name.clone(), &other.difference));
        }
        let services = counted(self.runs, self.run());
        let source = format!("Against {}, over {services}.", self.baseline.name);
        let shown = shown_of(&Vec::from_iter(self.all_metrics()));
        let title = "What would change";
        let mut figures = vec![figure("differences", title, &source, &shown, &rows)];
        // The shifts of several alternatives are left to their tables.
        if let [only] = &alternatives[..] {
            figures.extend(by_shift(self.yardstick(), &only.case.shifts, &source));
        }
        figures.push(Figure {
            name: "differences-by-size",
            title: "Which party sizes gain or lose".to_owned(),
            subtitle: format!("{source} Below zero is better; lines are 95% intervals."),
            arrangement: Arrangement::Stacked,
            panels: vec![
                by_size(Metric::WaitMean, alternatives, ""),
                by_size(Metric::UnservedShare, alternatives, "Party size (guests)"),
            ],
        });
        figures
    }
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
