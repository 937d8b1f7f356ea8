//! The report of `simulate`.

use super::{charts, quote_card};
use crate::error::Result;
use crate::results::assumptions::{self, not_modelled};
use crate::results::summary;
use crate::show::page::Page;
use crate::show::{Document, Illustrated, ShiftPart};
use crate::simulation::Simulation;

const QUOTE_NOTE: &str = "Quote these to walk-ins: 8 in 10 are seated within the time shown, \
    rounded up to 5 minutes. Parties that gave up count as having needed longer (Kaplan-Meier). \
    \"Over\" means at least that long, since too few stayed to tell how much longer. \
    \"No quote\" means that they left too soon to give a fair figure, so promise no time. \
    A blank means that too few came.";

impl Illustrated for Simulation {
    fn document(&self) -> Result<Document> {
        let mut page = self.page(usize::MAX).table(summary::by_size(&self.summary));
        if self.shifts.is_empty() {
            page = with_quote_card(page, self);
        }
        let assumptions = assumptions::of_plan(&self.plan);
        let gaps = not_modelled(self.shifts.iter().chain([self]).map(Simulation::metrics));
        Ok(Document::new(page, charts::figures(self)?)
            .with_small_print(assumptions, gaps)
            .with_parts(each_shift(self)?))
    }
}

fn with_quote_card(page: Page, service: &Simulation) -> Page {
    let card = quote_card::card(&service.summary, service.hours());
    let note = if card.rows.is_empty() {
        "There is no quote card: too few walk-ins came to base quotes on."
    } else {
        QUOTE_NOTE
    };
    page.table(card).say(note)
}

/// Each shift is folded to a line, but for the one that hurts most.
fn each_shift(week: &Simulation) -> Result<Vec<ShiftPart>> {
    let worst = week.worst_shift().map(|worst| worst.name);
    let shifts = week.plan.scenario.shifts().zip(&week.shifts);
    let mut parts = Vec::new();
    for (position, (shift, alone)) in shifts.enumerate() {
        parts.push(ShiftPart {
            page: with_quote_card(alone.lead(shift.name.clone()), alone),
            figures: charts::of_shift(alone)?,
            file_name: charts::file_name(position, &shift.name),
            is_open: worst == Some(&shift.name) || week.shifts.len() == 1,
        });
    }
    Ok(parts)
}
