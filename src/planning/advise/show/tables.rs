//! Other tables: which go, what they earn, and what comes in their place.

use crate::error::{Diagnostic, quote};
use crate::floor::Mix;
use crate::measure::Metric;
use crate::numerals::number;
use crate::planning::advise::Advice;
use crate::planning::advise::nights::takings_metric;
use crate::planning::advise::tables::NewFloor;
use crate::show::words::{amount_among, listed, only_if, run_of, tables_named, tops};

impl Advice {
    /// It names the sections, if the floor has several.
    pub(super) fn swap_sentence(&self, new_floor: &NewFloor) -> String {
        let floor = &self.today.plan.scenario.floor;
        let swap = &new_floor.swap;
        let mut parts = Vec::new();
        for coming in swap.puts_in.chunk_by(|a, b| a.section == b.section) {
            let section = &coming[0].section;
            let mut going = Mix::new();
            for piece in swap.takes_out.iter().filter_map(|id| floor.find_piece(id)) {
                if floor.sections.word(Some(piece.first.section)) == section {
                    *going.entry(piece.seats).or_default() += 1;
                }
            }
            let going = Vec::from_iter(going.into_iter().map(|(seats, count)| tops(count, seats)));
            let coming = Vec::from_iter(coming.iter().map(|new| tops(new.count, new.seats)));
            let mut part = format!("{} for {}", listed(&going), listed(&coming));
            if floor.sections.words().len() > 1 {
                part += &format!(" in {}", quote(section));
            }
            parts.push(part);
        }
        format!("Swap {}.", parts.join(", and "))
    }

    pub(super) fn tables_that_go(&self, new_floor: &NewFloor) -> String {
        let ids = &new_floor.swap.takes_out;
        let (earn, seat) = match ids.len() {
            1 => ("earns", "seats"),
            _ => ("together earn", "together seat"),
        };
        let verb = if self.by == Metric::Covers {
            seat
        } else {
            earn
        };
        let mut sentences = vec![
            format!(
                "Take out {}, which {} {verb} {} a {} today.",
                tables_named(ids),
                if new_floor.are_takings_real {
                    "by your exports"
                } else {
                    "in the model"
                },
                self.takings_in_words(new_floor.takings_today),
                run_of(&self.before)
            ),
            self.space_and_seats(new_floor),
        ];
        let today = &self.today.plan.scenario.floor;
        let tables = new_floor.scenario.tables();
        if tables
            .iter()
            .any(|table| table.join_max > 1 && today.find_piece(&table.id).is_none())
        {
            sentences.push(
                "New tables are taken to join each other where those of their size do today."
                    .to_owned(),
            );
        }
        sentences.join(" ")
    }

    /// Such as `€410` or `12.5 covers`.
    pub(super) fn takings_in_words(&self, takings: f64) -> String {
        let metric = takings_metric(self.by);
        let amount = amount_among(&self.before, metric, Some(takings));
        match metric {
            Metric::Covers => amount + " covers",
            _ => amount,
        }
    }

    fn space_and_seats(&self, new_floor: &NewFloor) -> String {
        let NewFloor { freed, taken, .. } = new_floor;
        let basis = only_if(
            freed.is_assumed || taken.is_assumed,
            " That assumes the usual space for a table of each size.",
        );
        let before = self.today.plan.scenario.floor.seats();
        let seats = match new_floor.scenario.floor.seats() {
            after if after == before => "as many seats as today".to_owned(),
            after => format!("{after} seats for today's {before}"),
        };
        format!(
            "That frees {} square metres, of which {} are used again, and the floor has {seats}.{basis}",
            number(freed.square_metres, 1),
            number(taken.square_metres, 1)
        )
    }

    /// What of today's floor does not carry over.
    pub(super) fn losses(&self, new_floor: &NewFloor) -> Vec<Diagnostic> {
        let today = &self.today.plan.scenario;
        let floor = &today.floor;
        let goes = |&table: &u16| new_floor.swap.takes_out.contains(&floor.table(table).id);
        let mut broken = Vec::new();
        for combination in &floor.combinations {
            if floor.members(combination.setup).iter().any(goes) {
                broken.push(floor.label(combination.setup));
            }
        }
        let mut losses = Vec::new();
        if !broken.is_empty() {
            losses.push(Diagnostic::new(format!(
                "in the new floor these can no longer be pushed together: {}",
                broken.join(", ")
            )));
        }
        let known = today.warnings();
        for warning in new_floor.scenario.warnings() {
            if !known.contains(&warning) {
                let message = format!("in the new floor, {}", warning.message);
                losses.push(Diagnostic::new(message));
            }
        }
        losses.extend(new_floor.scenario.loss_of_layout());
        losses
    }
}
