//! `[seating]`.

use super::wording::of_keys;
use super::{Basis, Line};
use crate::floor::Choice;
use crate::results::keep_rules::keep_sentence;

pub(super) fn lines(basis: &Basis<'_>) -> Vec<Line> {
    let mut lines = vec![fill(basis), choice(basis), queue(basis)];
    lines.extend(of_keys(
        (!basis.is_replay()).then_some(&basis.service.rules),
    ));
    lines.push(keep(basis));
    lines
}

fn fill(basis: &Basis<'_>) -> Option<String> {
    let floor = &basis.service.floor;
    let sections: Vec<&str> = floor
        .fill
        .iter()
        .map(|&section| floor.sections.word(Some(section)))
        .collect();
    (!sections.is_empty()).then(|| {
        format!(
            "A party with no wish is offered the sections in this order: {}.",
            sections.join(", ")
        )
    })
}

fn choice(basis: &Basis<'_>) -> Option<String> {
    let table = match basis.service.floor.choice {
        Choice::BestFit => "smallest",
        Choice::LowestNumber => "lowest-numbered",
    };
    Some(format!("A party gets the {table} free table that fits."))
}

fn queue(basis: &Basis<'_>) -> Option<String> {
    let rules = &basis.service.rules;
    if basis.is_replay() {
        None
    } else if rules.queue.has_custom_policy() {
        Some("A policy of your own decides who sits next.".to_owned())
    } else {
        Some(rules.queue.rule().describe())
    }
}

fn keep(basis: &Basis<'_>) -> Option<String> {
    let service = basis.service;
    let sentence = |&rule| keep_sentence(rule, service);
    let sentences: Vec<String> = service.rules.keep.iter().map(sentence).collect();
    (!basis.is_replay() && !sentences.is_empty()).then(|| sentences.join(" "))
}
