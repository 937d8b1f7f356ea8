//! Checks a document whole and makes the model of it.

use std::sync::Arc;

use super::cursor::{Checker, Cursor};
use super::floor::read_floor;
use super::node::Node;
use crate::error::{Result, file_name, printable};
use crate::floor::Choice;
use crate::scenario::crew::{Kitchen, Servers};
use crate::scenario::demand::Demand;
use crate::scenario::money::Money;
use crate::scenario::rules::Rules;
use crate::scenario::week::Role;
use crate::scenario::{MOST_PARTIES, Scenario, Service, doubts, top_keys, warnings};
use crate::time::{Hours, Millis};

const SERVICE_KEYS: [&str; 5] = [
    "opens",
    "last_arrival",
    "last_seating",
    "reset",
    "stay_factor",
];
const PREFERENCE_KEYS: [&str; 2] = ["section", "kind"];
const BOOKING_KEYS: [&str; 11] = [
    "per_hour",
    "slot",
    "flexibility",
    "pacing",
    "no_show",
    "late",
    "grace",
    "patience",
    "assign",
    "times",
    "overbook",
];

/// Stands in for faulty hours, so that the other times can still be checked.
const ALL_DAY: Hours = Hours {
    opens: Millis::ZERO,
    last_arrival: Millis::DAY,
};

/// Of a document without shifts.
pub(crate) fn read(file: &str, document: Node) -> Result<Scenario> {
    let document = Arc::new(document);
    let checker = Checker::new(file, &document);
    let root = checker.root();
    root.table(&top_keys::all());
    if let Some(version) = root.need("version") {
        version.number_in(1.0..=1.0, "1, the newest format that this maitre reads,");
    }
    doubts::check(root);

    let service = root.need("service");
    let service = service.and_then(|service| service.table(&SERVICE_KEYS));
    let hours = service.and_then(read_hours).unwrap_or(ALL_DAY);
    let seating = root.read("seating", |seating| seating.table(&Rules::seating_keys()));
    let preferences = root.read("preferences", |wishes| wishes.table(&PREFERENCE_KEYS));
    let bookings = root.read("bookings", |bookings| bookings.table(&BOOKING_KEYS));
    let mut floor = read_floor(root, seating, hours);
    let choices = Choice::ALL.map(|choice| (choice.word(), choice));
    floor.choice = seating
        .and_then(|seating| seating.get("choice")?.one_of(&choices))
        .unwrap_or_default();

    let servers = root.read("servers", |servers| Servers::read(servers, hours));
    let mut scenario = Scenario {
        file: file.to_owned(),
        document: Arc::clone(&document),
        role: Role::Service,
        source: None,
        notices: Vec::new(),
        warnings: Vec::new(),
        name: read_name(root, file),
        service: read_service(service, hours, servers.as_ref()),
        demand: Demand::read(root, preferences, bookings, &mut floor, hours),
        floor,
        rules: Rules::read(seating, bookings, hours),
        kitchen: root.read("kitchen", Kitchen::read),
        servers,
        money: root.read("money", Money::read).unwrap_or_default(),
        is_unfurnished: false,
    };
    check_demand(root, &scenario);
    checker.finish()?;
    scenario.warnings = warnings::of_service(&scenario);
    Ok(scenario)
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

fn read_service(service: Option<Cursor<'_>>, hours: Hours, servers: Option<&Servers>) -> Service {
    let given = |key| service?.get(key);
    let last_seating = given("last_seating").and_then(|time| read_last_seating(time, hours));
    // Once the last server has gone, whoever waits would wait for ever.
    let closings = [last_seating, servers.and_then(Servers::all_gone)];
    Service {
        hours,
        last_seating: closings.into_iter().flatten().min(),
        reset: given("reset")
            .and_then(Cursor::duration)
            .unwrap_or_default(),
    }
}

fn read_hours(service: Cursor<'_>) -> Option<Hours> {
    let opens = service.need("opens").and_then(|opens| {
        let clock = opens.as_clock();
        clock.or_else(|| opens.expected("a clock time such as \"17:00\""))
    });
    let end = service.need("last_arrival")?;
    let opens = Millis(opens?.0 % Millis::DAY.0);
    let last_arrival = match end.time(Hours { opens, ..ALL_DAY })? {
        Millis::ZERO if end.as_clock().is_some() => Millis::DAY,
        time if time <= Millis::ZERO => return end.expected("a time after opening"),
        time => time,
    };
    Some(Hours {
        opens,
        last_arrival,
    })
}

fn read_last_seating(field: Cursor<'_>, hours: Hours) -> Option<Millis> {
    match field.time(hours)? {
        Millis::ZERO if field.as_clock().is_some() && hours.last_arrival == Millis::DAY => {
            Some(Millis::DAY)
        }
        time if time < Millis::ZERO => field.expected("a time after opening"),
        time => Some(time),
    }
}

fn check_demand(root: Cursor<'_>, scenario: &Scenario) {
    let expected = scenario.expected_parties();
    if expected > MOST_PARTIES {
        let rates = ["walk_ins", "bookings"]
            .into_iter()
            .find_map(|section| root.get(section)?.get("per_hour"));
        rates.unwrap_or(root).complain(format!(
            "per_hour gives {expected:.3e} parties in one run, and the limit is 50 million; \
             use more, shorter runs"
        ));
    }
    let hours = scenario.service.hours;
    if let Some(time) = scenario.demand.first_arrival_of_no_size(hours.last_arrival)
        && let Some(parties) = root.get("parties")
    {
        let when = if scenario.demand.later_sizes.is_empty() {
            String::new()
        } else {
            format!(" from {}", hours.clock(time))
        };
        parties.complain(format!(
            "parties arrive{when}, so at least one [[parties]] row needs a share above 0"
        ));
    }
}
