//! What the cases had in them.

use crate::engine::{EventKind, Log};
use crate::scenario::Service;
use crate::time::Millis;

/// Something that enough cases should have for a pass to mean much.
pub(super) struct Feature {
    pub(super) name: &'static str,
    pub(super) is_in: fn(&Service, &Log) -> bool,
}

pub(super) const FEATURES: [Feature; 23] = [
    Feature {
        name: "over 64 tables",
        is_in: |service, _| service.floor.tables.len() > 64,
    },
    Feature {
        name: "over 128 tables",
        is_in: |service, _| service.floor.tables.len() > 128,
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
        is_in: |service, _| !service.floor.blocks().is_empty(),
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
        is_in: |service, _| {
            service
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
        is_in: |service, _| {
            service
                .servers
                .iter()
                .any(|servers| servers.gap > Millis::ZERO)
        },
    },
    Feature {
        name: "servers by time",
        is_in: |service, _| {
            service
                .servers
                .iter()
                .any(|servers| servers.count.starts().count() > 1)
        },
    },
    Feature {
        name: "shared tables",
        is_in: |service, log| {
            log.records
                .iter()
                .flat_map(|record| service.floor.members(record.setup))
                .any(|&table| service.floor.table(table).is_seat())
        },
    },
    Feature {
        name: "max party",
        is_in: |service, _| {
            service
                .floor
                .tables
                .iter()
                .any(|table| table.max_party.is_some())
        },
    },
    Feature {
        name: "walk ins only",
        is_in: |service, _| service.floor.tables.iter().any(|table| table.walk_ins_only),
    },
    Feature {
        name: "fill",
        is_in: |service, _| !service.floor.fill.is_empty(),
    },
    Feature {
        name: "closed tables",
        is_in: |service, _| service.floor.tables.iter().any(|table| table.is_closed),
    },
    Feature {
        name: "sometimes closed",
        is_in: |service, _| !service.floor.closures.is_empty(),
    },
    Feature {
        name: "sittings",
        is_in: |service, log| !service.bookings.times.is_empty() && has_bookings(log),
    },
    Feature {
        name: "overbooking",
        is_in: |_, log| has_overbooking(log),
    },
    Feature {
        name: "stay factor",
        is_in: |service, _| service.timing.stay_factor.is_some(),
    },
    Feature {
        name: "share by time",
        is_in: |service, _| !service.demand.later_sizes.is_empty(),
    },
    Feature {
        name: "shifts",
        is_in: |service, _| service.shift.is_some(),
    },
    Feature {
        name: "keep rules",
        is_in: |service, _| !service.rules.keep.is_empty(),
    },
];

fn has_bookings(log: &Log) -> bool {
    log.records.iter().any(|record| record.booked_for.is_some())
}

fn has_overbooking(log: &Log) -> bool {
    let mut events = log.events.iter().flatten();
    events.any(|event| event.kind == EventKind::Booked && event.setup.is_none())
}

fn has_joins(service: &Service, log: &Log) -> bool {
    let floor = &service.floor;
    let mut setups = log.records.iter().map(|record| floor.members(record.setup));
    setups.any(|tables| tables.len() > 1 && !floor.table(tables[0]).is_seat())
}
