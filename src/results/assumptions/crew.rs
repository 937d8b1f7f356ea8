//! `[kitchen]`, `[servers]` and `[money]`.

use super::wording::{amount, by_time, minutes, percent, price};
use super::{Basis, Line};
use crate::numerals::counted;
use crate::scenario::{Kitchen, Servers};
use crate::time::Millis;

pub(super) const LINES: &[Line] = &[kitchen, kitchen_limit, servers, parties_each, gap];
pub(super) const MONEY: &[Line] = &[currency, margin, pay];

impl Basis<'_> {
    /// A replay goes by the book alone.
    pub(super) fn kitchen(&self) -> Option<Kitchen> {
        self.scenario.kitchen.filter(|_| !self.is_replay())
    }

    pub(super) fn servers(&self) -> Option<&Servers> {
        self.scenario.servers.as_ref().filter(|_| !self.is_replay())
    }
}

fn kitchen(basis: &Basis<'_>) -> Option<String> {
    Some(format!(
        "The kitchen cooks {} covers an hour, taking orders in turn. A party stays longer by the time that its order waits.",
        amount(basis.kitchen()?.covers_per_hour)
    ))
}

fn kitchen_limit(basis: &Basis<'_>) -> Option<String> {
    Some(match basis.kitchen()?.max_delay {
        Some(delay) => format!(
            "No walk-in is seated while a new order would wait over {}.",
            minutes(delay)
        ),
        None => "Parties are seated however far behind the kitchen is.".to_owned(),
    })
}

fn servers(basis: &Basis<'_>) -> Option<String> {
    let count = by_time(
        &basis.servers()?.count,
        basis.scenario.service.hours,
        Millis::NEVER,
    );
    Some(format!("The number of servers on duty is {count}."))
}

fn parties_each(basis: &Basis<'_>) -> Option<String> {
    Some(format!(
        "A server has at most {} at once. A party waits for one even if a table is free.",
        counted(basis.servers()?.parties_each, "party")
    ))
}

fn gap(basis: &Basis<'_>) -> Option<String> {
    let gap = basis.servers()?.gap;
    (gap > Millis::ZERO)
        .then(|| format!("A server's seatings are at least {} apart.", minutes(gap)))
}

fn currency(basis: &Basis<'_>) -> Option<String> {
    let currency = basis.scenario.money.currency.as_ref()?;
    Some(format!("The currency of all amounts is “{currency}”."))
}

fn margin(basis: &Basis<'_>) -> Option<String> {
    let margin = basis.scenario.money.margin;
    (margin != 1.0).then(|| {
        format!(
            "The margin is {}: that much of the spend is left after food and drink.",
            percent(margin)
        )
    })
}

fn pay(basis: &Basis<'_>) -> Option<String> {
    let cost = basis.servers()?.cost;
    (cost > 0.0).then(|| {
        format!(
            "A server costs {} an hour, from opening to the last arrival.",
            price(basis.scenario, cost)
        )
    })
}
