//! Checks a document whole and makes the model of it.

use std::sync::Arc;

use super::cursor::{ALL_DAY, Checker, Cursor};
use super::floor::{Furnishing, read_floor};
use super::node::Node;
use super::parties::read_demand;
use crate::error::{Result, file_name, printable};
use crate::scenario::keys::{self, Section, Servers};
use crate::scenario::nights::ShutVariants;
use crate::scenario::{MOST_PARTIES, Schedule, Service};
use crate::time::{Hours, Millis};

/// Of a document without shifts.
pub(super) fn read(file: &str, document: Node, furnishing: Furnishing) -> Result<Service> {
    let document = Arc::new(document);
    let checker = Checker::new(file, &document);
    let root = checker.root();
    root.table(keys::TOP_LEVEL);
    if let Some(version) = root.need("version") {
        version.number_in(1.0..=1.0, "1, the newest format that this maitre reads,");
    }
    if let Some(doubts) = root.get("doubts") {
        check_doubts(doubts);
    }

    let timing = root.need("service").filter(|timing| timing.is_table());
    let root = root.during(timing.and_then(read_hours).unwrap_or(ALL_DAY));
    let mut floor = read_floor(root, furnishing);
    let mut service = Service {
        file: file.to_owned(),
        document: Arc::clone(&document),
        shift: None,
        week: Arc::default(),
        name: read_name(root, file),
        hours: root.hours,
        timing: section_or_defaults(root, "service"),
        demand: read_demand(root, &mut floor),
        floor,
        walk_ins: section_or_defaults(root, "walk_ins"),
        bookings: section_or_defaults(root, "bookings"),
        rules: section_or_defaults(root, "seating"),
        kitchen: section(root, "kitchen"),
        servers: section(root, "servers"),
        money: section_or_defaults(root, "money"),
        nights: ShutVariants::default(),
    };
    // Once the last server has gone, whoever waits would wait for ever.
    let all_gone = service.servers.as_ref().and_then(Servers::all_gone);
    let closings = [service.timing.last_seating, all_gone];
    service.timing.last_seating = closings.into_iter().flatten().min();
    check_demand(root, &service);
    checker.finish()?;
    Ok(service)
}

fn section<'a, S: Section>(root: Cursor<'a>, key: &'a str) -> Option<S> {
    root.get(key)?.table(S::KEYS).map(S::read)
}

fn section_or_defaults<'a, S: Section>(root: Cursor<'a>, key: &'a str) -> S {
    section(root, key).unwrap_or_else(|| S::read(root.emptied()))
}

fn check_doubts(field: Cursor<'_>) {
    for doubt in field.list("a list of sentences in quotes") {
        if doubt.node.as_word().is_none() {
            doubt.expected::<()>("a sentence in quotes");
        }
    }
}

fn read_name(root: Cursor<'_>, file: &str) -> String {
    let given = root.read("name", |name| {
        let word = name.node.as_word();
        word.or_else(|| name.expected("a name in quotes"))
    });
    match given {
        Some(name) if !name.is_empty() => printable(&name),
        _ => printable(file_name(file)),
    }
}

fn read_hours(service: Cursor<'_>) -> Option<Hours> {
    let opens = service.need("opens").and_then(|opens| {
        let clock = opens.as_clock();
        clock.or_else(|| opens.expected("a clock time such as \"17:00\""))
    });
    let end = service.need("last_arrival")?;
    let opens = Millis(opens?.0 % Millis::DAY.0);
    let last_arrival = match end.during(Hours { opens, ..ALL_DAY }).time()? {
        Millis::ZERO if end.as_clock().is_some() => Millis::DAY,
        time if time <= Millis::ZERO => return end.expected("a time after opening"),
        time => time,
    };
    Some(Hours {
        opens,
        last_arrival,
    })
}

fn check_demand(root: Cursor<'_>, service: &Service) {
    let expected = service.expected_parties();
    if expected > MOST_PARTIES {
        let rates = ["walk_ins", "bookings"]
            .into_iter()
            .find_map(|section| root.get(section)?.get("per_hour"));
        rates.unwrap_or(root).complain(format!(
            "per_hour gives {expected:.3e} parties in one run, and the limit is 50 million; \
             use more, shorter runs"
        ));
    }
    let hours = service.hours;
    if let Some(time) = first_arrival_of_no_size(service)
        && let Some(parties) = root.get("parties")
    {
        let when = if service.demand.later_sizes.is_empty() {
            String::new()
        } else {
            format!(" from {}", hours.clock(time))
        };
        parties.complain(format!(
            "parties arrive{when}, so at least one [[parties]] row needs a share above 0"
        ));
    }
}

/// The first time at which parties come and no size has a share.
fn first_arrival_of_no_size(service: &Service) -> Option<Millis> {
    let demand = &service.demand;
    if demand.profiles.is_empty() {
        return None;
    }
    let rates = [&service.walk_ins.per_hour, &service.bookings.per_hour];
    let changes = demand.later_sizes.iter().map(|mix| mix.start);
    let times = rates.into_iter().flat_map(Schedule::starts).chain(changes);
    let has_arrivals = |time: Millis| {
        time < service.hours.last_arrival && rates.iter().any(|rates| rates.at(time) > 0.0)
    };
    times
        .filter(|&time| has_arrivals(time) && demand.sizes_at(time).options().is_empty())
        .min()
}
