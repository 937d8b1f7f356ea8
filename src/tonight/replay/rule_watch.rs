//! What the book's answer to a row does not tell.

use crate::book::{HouseRules, closure, misfit};
use crate::floor::Classes;
use crate::scenario::Service;
use crate::tonight::placing::Placed;

/// The book answers the rows of a list whatever the house rules, so this says when an answer goes against them.
pub(super) struct RuleWatch<'s> {
    service: &'s Service,
    rules: HouseRules<'s>,
    classes: Classes,
}

impl<'s> RuleWatch<'s> {
    /// For one service, whose rows it must be shown in order.
    pub(super) fn new(service: &'s Service) -> Self {
        Self {
            service,
            rules: HouseRules::new(service),
            classes: Classes::default(),
        }
    }

    pub(super) fn warning(&mut self, placed: &Placed) -> Option<String> {
        let hours = self.service.hours;
        let breach = self.rules.judge(&placed.request);
        if let Some(cause) = closure(&self.service.floor, &placed.request) {
            return Some(format!(
                "{cause}, so the book looked for other tables for this party"
            ));
        }
        if !placed.reservation.has_tables() {
            return None;
        }
        if let Some(cause) = misfit(&self.service.floor, &mut self.classes, &placed.request) {
            return Some(format!(
                "{cause}, but the party was put there as this row says"
            ));
        }
        if let Some(breach) = breach {
            let cause = breach.explain(placed.request.time, hours);
            return Some(format!("{cause}, but it was given tables all the same"));
        }
        let start = placed.reservation.start;
        let last = self
            .service
            .timing
            .last_seating
            .filter(|&last| start > last)?;
        Some(format!(
            "this party must wait until {}, which is after the last seating, at {}",
            hours.clock(start),
            hours.clock(last)
        ))
    }
}
