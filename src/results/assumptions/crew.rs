//! `[kitchen]`, `[servers]` and `[money]`.

use super::wording::{by_time, minutes, of_keys, percent, price};
use super::{Basis, Line};
use crate::numerals::counted;
use crate::scenario::{Kitchen, Servers};
use crate::time::Millis;

pub(super) fn lines(basis: &Basis<'_>) -> Vec<Line> {
    let mut lines = of_keys(basis.kitchen());
    lines.extend([servers(basis), parties_each(basis), gap(basis)]);
    lines.extend(of_keys(basis.servers()));
    lines
}

pub(super) fn money(basis: &Basis<'_>) -> Vec<Line> {
    let mut lines = vec![currency(basis), margin(basis), pay(basis)];
    lines.extend(of_keys(Some(&basis.service.money)));
    lines
}

impl Basis<'_> {
    /// A replay goes by the book alone.
    pub(super) fn kitchen(&self) -> Option<&Kitchen> {
        self.service.kitchen.as_ref().filter(|_| !self.is_replay())
    }

    pub(super) fn servers(&self) -> Option<&Servers> {
        self.service.servers.as_ref().filter(|_| !self.is_replay())
    }
}

fn servers(basis: &Basis<'_>) -> Option<String> {
    let count = by_time(&basis.servers()?.count, basis.service.hours, Millis::NEVER);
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
    let currency = basis.service.money.currency.as_ref()?;
    Some(format!("The currency of all amounts is “{currency}”."))
}

fn margin(basis: &Basis<'_>) -> Option<String> {
    let margin = basis.service.money.margin;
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
            price(basis.service, cost)
        )
    })
}
