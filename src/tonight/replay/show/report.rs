//! The report of `replay`, and its charts.

use crate::error::Result;
use crate::numerals::counted;
use crate::results::assumptions::{self, not_modelled};
use crate::results::charts::{floor_plan, service, timeline};
use crate::results::summary;
use crate::results::table_use::TableUse;
use crate::show::chart::Figure;
use crate::show::{Document, Illustrated};
use crate::tonight::replay::Replay;

impl Illustrated for Replay {
    fn document(&self) -> Result<Document> {
        let page = self.page().table(summary::figures(&self.summary));
        let assumptions = assumptions::of_replay(&self.service);
        // A replay goes by the book, whatever kitchen and servers there are.
        let gaps = not_modelled([]);
        Ok(Document::new(page, figures(self)?).with_small_print(assumptions, gaps))
    }
}

fn figures(replay: &Replay) -> Result<Vec<Figure>> {
    let service = &replay.service;
    let name = &service.name;
    // Of services that are equally busy, the first is drawn.
    let busiest = (0..replay.services.len())
        .rev()
        .max_by_key(|&service| replay.services[service].1.len())
        .unwrap_or(0);
    let source = format!("{name}, {}", counted(replay.placed().count(), "request"));
    let source_of_busiest = match replay.services[busiest].0 {
        Some(date) => format!("{name}, {date}"),
        None => source.clone(),
    };
    let mut figures = service::all(&replay.summary, service.hours, &source);
    figures.push(floor_plan::figure(
        &service.floor_plan(),
        &table_use(replay).shares(&service.floor),
        &source,
    ));
    let log = replay.log(busiest);
    // The list may be a till's, which does not say who booked.
    let timeline = timeline::figure(service, &log, &source_of_busiest, "Seated");
    // Where each party sits is what the reader of a replay has come for.
    figures.insert(0, timeline);
    Ok(figures)
}

fn table_use(replay: &Replay) -> TableUse {
    let mut table_use = TableUse::new(&replay.service.floor, replay.services.len() as u64);
    for service in 0..replay.services.len() {
        table_use.add(&replay.service, &replay.log(service), 1.0);
    }
    table_use
}
