//! Checks a document whole and makes the model of it.

use std::cell::RefCell;
use std::sync::Arc;

use super::cursor::Cursor;
use super::demand::{self, Demand, Requests, WalkIns};
use super::document::Node;
use super::{MOST_PARTIES, Rules, Scenario, Service, tables};
use crate::error::{Faults, Result, file_name, printable, quote};
use crate::floor::{Choice, Names, Table};
use crate::time::{Hours, Millis};

const SECTIONS: [&str; 10] = [
    "version",
    "name",
    "service",
    "tables",
    "combinations",
    "parties",
    "preferences",
    "walk_ins",
    "bookings",
    "seating",
];
const BOOKING_KEYS: [&str; 9] = [
    "per_hour",
    "slot",
    "flexibility",
    "pacing",
    "no_show",
    "late",
    "grace",
    "patience",
    "assign",
];
const CHOICES: [(&str, Choice); 2] = [
    ("best-fit", Choice::BestFit),
    ("lowest-number", Choice::LowestNumber),
];

pub(super) fn scenario(file: &str, document: Node) -> Result<Scenario> {
    let document = Arc::new(document);
    let faults = RefCell::new(Faults::new(file));
    let root = Cursor::root(&document, &faults);
    root.table(&SECTIONS);
    root.need("version").and_then(|version| {
        version.number_in(1.0..=1.0, "1, the newest format that this maitre reads,")
    });

    let service = root
        .need("service")
        .and_then(|service| service.table(&["opens", "last_arrival", "last_seating", "reset"]));
    let hours = service.and_then(read_hours).unwrap_or(Hours {
        opens: Millis::ZERO,
        last_arrival: Millis::DAY,
    });
    let seating = root.read("seating", |seating| seating.table(&Rules::seating_keys()));
    let preferences = root.read("preferences", |preferences| {
        preferences.table(&["section", "kind"])
    });
    let preference =
        |key, names| preferences?.read(key, |weights| demand::read_preference(weights, names));
    let bookings = root.read("bookings", |bookings| bookings.table(&BOOKING_KEYS));
    let mut floor = tables::read_floor(root, hours);
    floor.choice = seating
        .and_then(|seating| seating.get("choice")?.one_of(&CHOICES))
        .unwrap_or_default();
    let (profiles, sizes) = root
        .need("parties")
        .map(demand::read_parties)
        .unwrap_or_default();

    let name = root.read("name", |name| {
        name.node
            .as_word()
            .or_else(|| name.expected("a name in quotes"))
    });
    let mut scenario = Scenario {
        file: file.to_owned(),
        document: Arc::clone(&document),
        warnings: Vec::new(),
        name: printable(
            name.as_deref()
                .filter(|name| !name.is_empty())
                .unwrap_or(file_name(file)),
        ),
        service: Service {
            hours,
            last_seating: service
                .and_then(|service| read_last_seating(service.get("last_seating")?, hours)),
            reset: service
                .and_then(|service| service.get("reset")?.duration())
                .unwrap_or_default(),
        },
        demand: Demand {
            profiles,
            sizes,
            sections: preference("section", &mut floor.sections).unwrap_or_default(),
            kinds: preference("kind", &mut floor.kinds).unwrap_or_default(),
            walk_ins: root
                .read("walk_ins", |walk_ins| WalkIns::read(walk_ins, hours))
                .unwrap_or_default(),
            requests: bookings
                .map(|bookings| Requests::read(bookings, hours))
                .unwrap_or_default(),
        },
        floor,
        rules: Rules::read(seating, bookings, hours),
    };
    check_demand(root, &scenario);
    faults.into_inner().finish()?;
    scenario.warnings = unmet_preferences(&scenario);
    Ok(scenario)
}

fn read_hours(service: Cursor<'_>) -> Option<Hours> {
    let opens = service.need("opens").and_then(|opens| {
        opens
            .as_clock()
            .or_else(|| opens.expected("a clock time such as \"17:00\""))
    });
    let (end, opens) = (
        service.need("last_arrival")?,
        Millis(opens?.0 % Millis::DAY.0),
    );
    let last_arrival = match end.time(Hours {
        opens,
        last_arrival: Millis::DAY,
    })? {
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
        let message = format!(
            "per_hour gives {expected:.3e} parties in one run, and the limit is 50 million; use more, shorter runs"
        );
        rates.unwrap_or(root).fault::<()>(message);
    }
    if expected > 0.0
        && scenario.demand.sizes.options().is_empty()
        && !scenario.demand.profiles.is_empty()
    {
        root.read::<()>("parties", |parties| {
            parties.fault("parties arrive, so at least one [[parties]] row needs a share above 0")
        });
    }
}

/// Only a warning, since a floor without its patio should still meet the guests who want one.
fn unmet_preferences(scenario: &Scenario) -> Vec<String> {
    let floor = &scenario.floor;
    let unmet = |what: &str,
                 names: &Names,
                 wanted: &[Option<u16>],
                 of: fn(&Table) -> u16|
     -> Vec<String> {
        let missing = wanted
            .iter()
            .flatten()
            .filter(|&&name| floor.tables.iter().all(|table| of(table) != name));
        let warn = |&name: &u16| {
            let (file, name) = (&scenario.file, quote(names.word(Some(name))));
            format!(
                "{file}: no table has the {what} {name}, so every party that asks for it is lost"
            )
        };
        missing.map(warn).collect()
    };
    let sections = unmet(
        "section",
        &floor.sections,
        scenario.demand.sections.options(),
        |table| table.section,
    );
    [
        sections,
        unmet(
            "kind",
            &floor.kinds,
            scenario.demand.kinds.options(),
            |table| table.kind,
        ),
    ]
    .concat()
}
