//! `[[parties]]` and `[preferences]`.

use serde_json::Value;

use super::wording::{by_time, decimal, length, minutes, percent, price, some_of, written_number};
use super::{Basis, Guests, Line};
use crate::numerals::counted;
use crate::run::Roster;
use crate::scenario::{Profile, Service};
use crate::time::Millis;

pub(super) fn lines(basis: &Basis<'_>) -> Vec<Line> {
    vec![
        list(basis),
        sizes(basis),
        stays(basis),
        stays_per_guest(basis),
        stay_factor(basis),
        planned_stays(basis),
        spend(basis),
        wishes(basis, "section"),
        wishes(basis, "kind"),
        night_to_night(basis),
    ]
}

/// One row of `[[parties]]`.
struct SizeRow<'a> {
    /// Such as `parties.2`.
    key: String,
    smallest: u16,
    largest: u16,
    /// Of the smallest size.
    profile: &'a Profile,
}

impl SizeRow<'_> {
    /// 0 if it is not written.
    fn number(&self, service: &Service, name: &str) -> f64 {
        written_number(service, &format!("{}.{name}", self.key)).unwrap_or(0.0)
    }

    fn sizes(&self) -> String {
        if self.smallest == self.largest {
            self.smallest.to_string()
        } else {
            format!("{}-{}", self.smallest, self.largest)
        }
    }
}

/// In order of size.
fn rows(service: &Service) -> Vec<SizeRow<'_>> {
    let mut rows = Vec::new();
    for (position, row) in service.party_rows().into_iter().enumerate() {
        let (smallest, largest) = row.sizes.into_inner();
        if let Some(profile) = service.profile(smallest) {
            rows.push(SizeRow {
                key: format!("parties.{position}"),
                smallest,
                largest,
                profile,
            });
        }
    }
    rows.sort_by_key(|row| row.smallest);
    rows
}

/// Such as `90 min for parties of 1-2 and 105 min for 3-4`, or only `90 min` if that holds for all.
fn by_size(service: &Service, figure: impl Fn(&SizeRow<'_>) -> String) -> String {
    let rows = rows(service);
    let figures: Vec<String> = rows.iter().map(figure).collect();
    if let Some(first) = figures.first()
        && figures.iter().all(|other| other == first)
    {
        return first.clone();
    }
    let mut items = Vec::new();
    for (row, figure) in rows.iter().zip(figures) {
        let noun = if items.is_empty() { "parties of " } else { "" };
        items.push(format!("{figure} for {noun}{}", row.sizes()));
    }
    some_of(items)
}

fn list(basis: &Basis<'_>) -> Option<String> {
    match basis.guests {
        Guests::Replayed => Some(
            "Every party of the list comes on time and stays just as long as planned. No walk-ins come.".to_owned(),
        ),
        Guests::Simulated(Roster::Exactly(listed)) => Some(format!(
            "Nobody comes but the {} of the guest file. What the file says of a party comes before what follows.",
            counted(listed.len(), "party")
        )),
        Guests::Simulated(Roster::Booked(listed)) => Some(format!(
            "The book is the file's {}, and takes no more. What the file says of a party comes before what follows.",
            counted(listed.len(), "booking")
        )),
        Guests::Simulated(Roster::Drawn) => None,
    }
}

fn draws_parties(basis: &Basis<'_>) -> bool {
    basis.draws_walk_ins() || basis.draws_requests() || !basis.varied.is_empty()
}

fn sizes(basis: &Basis<'_>) -> Option<String> {
    let service = basis.service;
    let hours = service.hours;
    let mut sentence = format!(
        "Parties come in sizes of {}.",
        sizes_at(service, Millis::ZERO)
    );
    for later in &service.demand.later_sizes {
        if later.start <= hours.last_arrival {
            sentence += &format!(
                " From {} the sizes are {}.",
                hours.clock(later.start),
                sizes_at(service, later.start)
            );
        }
    }
    draws_parties(basis).then_some(sentence)
}

/// Such as `1-2 (60%) and 3-4 (40%)`.
fn sizes_at(service: &Service, time: Millis) -> String {
    let sizes = service.demand.sizes_at(time);
    let mut items = Vec::new();
    for row in rows(service) {
        let share = sizes.share_of(|size| (row.smallest..=row.largest).contains(size));
        if share > 0.0 {
            items.push(format!("{} ({})", row.sizes(), percent(share)));
        }
    }
    if items.is_empty() {
        return "none".to_owned();
    }
    some_of(items)
}

fn stay_factor(basis: &Basis<'_>) -> Option<String> {
    let hours = basis.service.hours;
    let factor = basis.service.timing.stay_factor.as_ref()?;
    let factors = by_time(factor, hours, hours.last_arrival + Millis::TICK);
    (!basis.is_replay())
        .then(|| format!("By the time that a party comes, its stay is multiplied by {factors}."))
}

fn stays(basis: &Basis<'_>) -> Option<String> {
    let service = basis.service;
    let stays = by_size(service, |row| {
        length(service, &format!("{}.stay", row.key), &row.profile.stay)
    });
    (!basis.is_replay()).then(|| format!("A stay lasts {stays}."))
}

fn stays_per_guest(basis: &Basis<'_>) -> Option<String> {
    let service = basis.service;
    let extra = |row: &SizeRow<'_>| row.number(service, "stay_per_guest");
    if basis.is_replay() || rows(service).iter().all(|row| extra(row) == 0.0) {
        return None;
    }
    let extras = by_size(service, |row| format!("{} min", decimal(extra(row))));
    Some(format!("Each guest lengthens the stay by {extras}."))
}

fn planned_stays(basis: &Basis<'_>) -> Option<String> {
    let service = basis.service;
    let stays = by_size(service, |row| {
        let shortest = service.planned_stay(row.smallest);
        let longest = service.planned_stay(row.largest);
        if shortest == longest {
            minutes(longest)
        } else {
            format!("{} to {}", decimal(shortest.as_minutes()), minutes(longest))
        }
    });
    Some(if basis.is_replay() {
        format!("Where the list gives no length, the planned stay is {stays}.")
    } else {
        format!("The host and the book go by a planned stay of {stays}.")
    })
}

fn spend(basis: &Basis<'_>) -> Option<String> {
    let service = basis.service;
    if rows(service).iter().all(|row| row.profile.spend == 0) {
        return Some("No spend is given, so there are no figures for revenue.".to_owned());
    }
    let spend = by_size(service, |row| price(service, row.number(service, "spend")));
    Some(format!("The spend of each guest is {spend}."))
}

/// `what` is `section` or `kind`.
fn wishes(basis: &Basis<'_>, what: &str) -> Option<String> {
    let Value::Object(weights) = basis.service.get(&format!("preferences.{what}"))? else {
        return None;
    };
    let total: f64 = weights.values().filter_map(Value::as_f64).sum();
    let mut items = Vec::new();
    for (word, weight) in &weights {
        if let Some(weight) = weight.as_f64().filter(|weight| *weight > 0.0) {
            items.push(format!("{word} ({})", percent(weight / total)));
        }
    }
    let applies = !basis.is_replay() && !items.is_empty();
    applies.then(|| {
        format!(
            "A party sits only where it asks to. The wishes by {what} are {}.",
            some_of(items)
        )
    })
}

fn night_to_night(basis: &Basis<'_>) -> Option<String> {
    let variation = basis.service.walk_ins.night_cv;
    draws_parties(basis).then(|| {
        if variation > 0.0 {
            format!(
                "Demand varies from night to night by about {}, on top of chance.",
                percent(variation)
            )
        } else {
            "Demand is the same from night to night, but for chance.".to_owned()
        }
    })
}
