//! What the cases had in them.

use crate::engine::{EventKind, Log};
use crate::scenario::Scenario;
use crate::time::Millis;

/// Something that enough cases should have for a pass to mean much.
pub(super) struct Feature {
    pub(super) name: &'static str,
    pub(super) is_in: fn(&Scenario, &Log) -> bool,
}

pub(super) const FEATURES: [Feature; 22] = [
    Feature {
        name: "over 64 tables",
        is_in: |scenario, _| scenario.floor.tables.len() > 64,
    },
    Feature {
        name: "over 128 tables",
        is_in: |scenario, _| scenario.floor.tables.len() > 128,
    },
    Feature {
        name: "joined tables",
        is_in: has_joins,
    },
    Feature {
        name: "bookings",
        is_in: |_, log| has_bookings(log),
    },
    Feature {
        name: "blocked tables",
        is_in: |scenario, _| !scenario.floor.blocks().is_empty(),
    },
    Feature {
        name: "held tables",
        is_in: |_, log| !log.idles.is_empty(),
    },
    Feature {
        name: "kitchen delays",
        is_in: |_, log| {
            log.records
                .iter()
                .any(|record| record.kitchen_delay > Millis::ZERO)
        },
    },
    Feature {
        name: "max delay",
        is_in: |scenario, _| {
            scenario
                .kitchen
                .is_some_and(|kitchen| kitchen.max_delay.is_some())
        },
    },
    Feature {
        name: "servers",
        is_in: |_, log| log.records.iter().any(|record| record.server.is_some()),
    },
    Feature {
        name: "server gap",
        is_in: |scenario, _| {
            scenario
                .servers
                .iter()
                .any(|servers| servers.gap > Millis::ZERO)
        },
    },
    Feature {
        name: "servers by time",
        is_in: |scenario, _| {
            scenario
                .servers
                .iter()
                .any(|servers| servers.count.starts().count() > 1)
        },
    },
    Feature {
        name: "shared tables",
        is_in: |scenario, log| {
            log.records
                .iter()
                .flat_map(|record| scenario.floor.members(record.setup))
                .any(|&table| scenario.floor.table(table).is_seat())
        },
    },
    Feature {
        name: "max party",
        is_in: |scenario, _| {
            scenario
                .floor
                .tables
                .iter()
                .any(|table| table.max_party.is_some())
        },
    },
    Feature {
        name: "walk ins only",
        is_in: |scenario, _| {
            scenario
                .floor
                .tables
                .iter()
                .any(|table| table.walk_ins_only)
        },
    },
    Feature {
        name: "fill",
        is_in: |scenario, _| !scenario.floor.fill.is_empty(),
    },
    Feature {
        name: "closed tables",
        is_in: |scenario, _| scenario.floor.tables.iter().any(|table| table.is_closed),
    },
    Feature {
        name: "sittings",
        is_in: |scenario, log| !scenario.bookings.times.is_empty() && has_bookings(log),
    },
    Feature {
        name: "overbooking",
        is_in: |_, log| has_overbooking(log),
    },
    Feature {
        name: "stay factor",
        is_in: |scenario, _| scenario.timing.stay_factor.is_some(),
    },
    Feature {
        name: "share by time",
        is_in: |scenario, _| !scenario.demand.later_sizes.is_empty(),
    },
    Feature {
        name: "shifts",
        is_in: |scenario, _| scenario.as_shift().is_some(),
    },
    Feature {
        name: "keep rules",
        is_in: |scenario, _| !scenario.rules.keep.is_empty(),
    },
];

fn has_bookings(log: &Log) -> bool {
    log.records.iter().any(|record| record.booked_for.is_some())
}

fn has_overbooking(log: &Log) -> bool {
    let mut events = log.events.iter().flatten();
    events.any(|event| event.kind == EventKind::Booked && event.setup.is_none())
}

fn has_joins(scenario: &Scenario, log: &Log) -> bool {
    let floor = &scenario.floor;
    let mut setups = log.records.iter().map(|record| floor.members(record.setup));
    setups.any(|tables| tables.len() > 1 && !floor.table(tables[0]).is_seat())
}
