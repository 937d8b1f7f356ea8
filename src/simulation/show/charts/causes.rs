//! The chart of what parties waited for.

use crate::engine::Cause;
use crate::measure::{Summary, Unit};
use crate::results::charts::bars::from_zero;
use crate::show::chart::{Arrangement, Axis, BLUE, Figure, Mark, Panel};
use crate::show::words::{amount, capitalised};
use crate::simulation::findings::CauseShare;
use crate::simulation::show::findings::awaited;

const ROW_HEIGHT: u32 = 34;

/// A name must fit beside a chart on a phone.
fn name(cause: Cause) -> String {
    match cause {
        Cause::Kept => "A kept table".to_owned(),
        _ => capitalised(awaited(cause)),
    }
}

/// There is none where parties simply wait for tables.
pub(super) fn figure(summary: &Summary, source: &str) -> Option<Figure> {
    let mut causes = CauseShare::worth_telling(summary);
    if causes.iter().all(|part| part.cause == Cause::Table) {
        return None;
    }
    // Rows go from the bottom up.
    causes.reverse();
    let mut bars = Vec::new();
    let mut shares = Vec::new();
    for (row, part) in causes.iter().enumerate() {
        bars.push(from_zero(row, 100.0 * part.share));
        shares.push(amount(Unit::Share, Some(part.share)));
    }
    let mut subtitle =
        format!("{source}. Every minute counts, whether or not the party sat in the end.");
    if causes.iter().any(|part| part.cause == Cause::Kept) {
        subtitle += " A kept table is free, but meant for a booking or for a party ahead.";
    }
    let names = Axis::names(
        "Share of the waiting",
        causes.iter().map(|part| name(part.cause)),
    );
    let height = ROW_HEIGHT * causes.len() as u32;
    let panel = Panel::new(
        height,
        Axis::amount("", "%"),
        names,
        vec![Mark::tiles("", BLUE, bars)],
    );
    Some(Figure {
        name: "wait-causes",
        title: "What parties wait for".to_owned(),
        subtitle,
        arrangement: Arrangement::Stacked,
        panels: vec![panel.with_row_figures(shares)],
    })
}
