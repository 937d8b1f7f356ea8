//! The chart of `fit`: history beside the model.

use super::middle;
use crate::show::chart::{Arrangement, Axis, Figure, INK, Mark, ORANGE, Panel, Shape};
use crate::show::words::{counted, number};
use crate::study::Fit;
use crate::time::{Millis, Span};

pub(in crate::show) fn fit(fit: &Fit) -> Vec<Figure> {
    let mut history = Vec::new();
    let mut model = Vec::new();
    let mut shown = Span::new(Millis::ZERO, Millis::HOUR);
    for (span, in_history, in_model) in fit.occupancy() {
        history.push((middle(span), in_history));
        model.push((middle(span), in_model));
        shown.end = span.end;
    }
    let marks = vec![
        Mark::new("History", INK, Shape::Line(history)),
        Mark::new("Model", ORANGE, Shape::Line(model)),
    ];
    let time = Axis::clock("Time", fit.scenario().service.hours, shown);
    let guests = Axis::amount("Guests at tables (mean)", "");
    vec![Figure {
        name: "history-and-model",
        title: "History beside the model".to_owned(),
        subtitle: format!(
            "{}: {} of history, {} simulated.",
            fit.scenario().name,
            counted(fit.services, "service"),
            number(fit.model.runs as f64, 0)
        ),
        arrangement: Arrangement::Stacked,
        panels: vec![Panel::new(420, time, guests, marks).or_note("Nobody was seated")],
    }]
}
