//! The report of `quote`, and its chart: a lying bar for the wait of each party.

use super::quoted;
use crate::error::Result;
use crate::results::assumptions;
use crate::results::charts::bars::from_zero;
use crate::show::chart::{Arrangement, Axis, BLUE, Figure, Mark, Panel, SKY};
use crate::show::{Document, Illustrated};
use crate::tonight::quote::booked_rows;
use crate::tonight::quote::{Quote, QuotedParty};

const ROW_HEIGHT: u32 = 26;
const MOST_ROWS: usize = 30;

fn figures(quote: &Quote) -> Vec<Figure> {
    let mut panels = Vec::new();
    for (heading, parties) in [
        ("A walk-in who comes now", quote.quotes()),
        ("Waiting already", quote.waiting()),
    ] {
        if !parties.is_empty() {
            panels.push(panel(heading, &parties[..parties.len().min(MOST_ROWS)]));
        }
    }
    Vec::from_iter((!panels.is_empty()).then(|| Figure {
        name: "waits",
        title: format!("The waits from {}", quote.clock()),
        subtitle: "The figure beside each bar is the wait to quote.".to_owned(),
        arrangement: Arrangement::Stacked,
        panels,
    }))
}

fn panel(heading: &str, parties: &[QuotedParty]) -> Panel {
    let from_the_bottom = || parties.iter().rev();
    let bars = |length: fn(&QuotedParty) -> Option<f64>| {
        let mut tiles = Vec::new();
        for (row, party) in from_the_bottom().enumerate() {
            if let Some(minutes) = length(party) {
                tiles.push(from_zero(row, minutes));
            }
        }
        tiles
    };
    let marks = vec![
        Mark::tiles("8 in 10 have sat", SKY, bars(|party| party.wait.p80)),
        Mark::tiles("Half have sat", BLUE, bars(|party| party.wait.p50)),
    ];
    let name = |party: &QuotedParty| match party.line {
        Some(line) => format!("Party of {} (line {line})", party.size),
        None => format!("Party of {}", party.size),
    };
    let names = Axis::names(heading, from_the_bottom().map(name));
    let figures = from_the_bottom().map(|party| quoted(party.wait)).collect();
    let height = ROW_HEIGHT * parties.len() as u32 + 14;
    Panel::new(height, Axis::amount("Minutes from now", ""), names, marks).with_row_figures(figures)
}

impl Illustrated for Quote {
    fn document(&self) -> Result<Document> {
        let service = self.service();
        let assumptions =
            assumptions::of_a_room(service, booked_rows(&self.room).cloned().collect());
        let gaps = assumptions::not_modelled_in(service);
        Ok(Document::new(self.page(), figures(self)).with_small_print(assumptions, gaps))
    }
}
