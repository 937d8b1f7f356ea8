//! `[walk_ins]`.

use super::wording::{self, by_time, of_keys};
use super::{Basis, Line};
use crate::numerals::{counted, number};

pub(super) fn lines(basis: &Basis<'_>) -> Vec<Line> {
    let mut lines = vec![arrivals(basis), patience(basis), waitlist_limit(basis)];
    lines.extend(of_keys(
        basis.has_walk_ins().then_some(&basis.service.walk_ins),
    ));
    lines
}

fn arrivals(basis: &Basis<'_>) -> Option<String> {
    let hours = basis.service.hours;
    let rates = &basis.service.walk_ins.per_hour;
    if !basis.draws_walk_ins() {
        let goes_unsaid = basis.is_replay() || basis.has_walk_ins();
        return (!goes_unsaid).then(|| "Nobody walks in.".to_owned());
    }
    Some(format!(
        "Parties walk in at random, {} in an average service. The number an hour is {}.",
        number(basis.service.expected_walk_ins(), 1),
        by_time(rates, hours, hours.last_arrival)
    ))
}

fn patience(basis: &Basis<'_>) -> Option<String> {
    let patience = basis.service.walk_ins.patience.as_ref();
    let patience = wording::patience(basis.service, "walk_ins.patience", patience);
    basis
        .has_walk_ins()
        .then(|| format!("Walk-ins {patience}."))
}

fn waitlist_limit(basis: &Basis<'_>) -> Option<String> {
    basis
        .has_walk_ins()
        .then(|| match basis.service.walk_ins.max_waiting {
            Some(0) => {
                "There is no waitlist: a walk-in that cannot sit at once is lost.".to_owned()
            }
            Some(most) => format!(
                "The waitlist takes {} at most; any more are lost.",
                counted(most, "party")
            ),
            None => "The waitlist has no limit.".to_owned(),
        })
}
