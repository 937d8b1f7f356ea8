//! The charts of `fit`: history beside the model, for each shift.

use crate::history::fit::score::Score;
use crate::history::fit::{Fit, FittedShift};
use crate::numerals::{counted, number};
use crate::results::charts::middle;
use crate::show::chart::{Arrangement, Axis, Figure, INK, Mark, ORANGE, Panel, Shape};
use crate::show::words::only_if;
use crate::time::{Millis, Span};

const HEIGHT_ALONE: u32 = 420;
const HEIGHT_AMONG_OTHERS: u32 = 200;
/// A report folds away all but so many of the biggest shifts.
const SHIFTS_ON_VIEW: usize = 4;

pub(crate) fn history_and_model(fit: &Fit) -> Vec<Figure> {
    let name = &fit.scenario().name();
    let mut figures = vec![Figure {
        name: "history-and-model",
        title: "History beside the model".to_owned(),
        subtitle: format!(
            "{name}: {} of history, and {} simulated{}.",
            counted(fit.services(), "service"),
            number(fit.model.runs as f64, 0),
            only_if(fit.shifts.len() > 1, " of each shift")
        ),
        arrangement: arrangement(fit),
        panels: panels(fit, "History", |shift| Some(&shift.fitted)),
    }];
    let held_out = panels(fit, "Weeks held out", |shift| shift.held_out.as_ref());
    if !held_out.is_empty() {
        figures.push(Figure {
            name: "held-out",
            title: "The test on weeks that it had not seen".to_owned(),
            subtitle: format!(
                "{name}: a model of {}, beside the {} between them.",
                counted(fit.weeks - fit.held_out_weeks, "week"),
                fit.held_out_weeks
            ),
            arrangement: arrangement(fit),
            panels: held_out,
        });
    }
    figures
}

fn arrangement(fit: &Fit) -> Arrangement {
    if fit.shifts.len() > 1 {
        Arrangement::InPairs
    } else {
        Arrangement::Stacked
    }
}

fn panels(
    fit: &Fit,
    history_name: &str,
    score_of: fn(&FittedShift) -> Option<&Score>,
) -> Vec<Panel> {
    let height = if fit.shifts.len() > 1 {
        HEIGHT_AMONG_OTHERS
    } else {
        HEIGHT_ALONE
    };
    let mut panels = Vec::new();
    for shift in &fit.shifts {
        let Some(score) = score_of(shift) else {
            continue;
        };
        let mut history = Vec::new();
        let mut model = Vec::new();
        let mut shown = Span::new(Millis::ZERO, Millis::HOUR);
        for period in &score.curve {
            history.push((middle(period.span), period.guests.history));
            model.push((middle(period.span), period.guests.model));
            shown.end = period.span.end;
        }
        let marks = vec![
            Mark::new(history_name, INK, Shape::Line(history)),
            Mark::new("Model", ORANGE, Shape::Line(model)),
        ];
        let heading = match shift.name() {
            "" => "Guests at tables (mean)".to_owned(),
            name => format!("Guests at tables, {name}"),
        };
        let time = Axis::clock("Time", shift.hours, shown);
        let bigger = fit
            .shifts
            .iter()
            .filter(|other| other.covers > shift.covers);
        panels.push(
            Panel::new(height, time, Axis::amount(&heading, ""), marks)
                .or_note("Nobody was seated")
                .minor_if(bigger.count() >= SHIFTS_ON_VIEW),
        );
    }
    panels
}
