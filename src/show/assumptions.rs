//! What a result rests on, for the end of a report.

use super::optimization::mix_label;
use super::words::{counted, number};
use crate::floor::Choice;
use crate::scenario::{Assign, Demand, Distribution, Scenario, Service};
use crate::time::{Millis, Span};

pub(super) const NOT_MODELLED: &str = "The kitchen and the staff are not modelled: a party stays as long on a full night as on a quiet one, \
    and a table is always cleared in the same time. Waits cover seated parties only, so read them beside the parties lost. \
    Intervals show chance alone, not error in these assumptions.";

/// The room and its rules.
pub(super) fn room(scenario: &Scenario) -> Vec<String> {
    let floor = &scenario.floor;
    let Service { hours, reset, .. } = scenario.service;
    let joins = floor.rows.iter().any(|row| row.join.is_some()) || !floor.combinations.is_empty();
    let stays = scenario
        .demand
        .profiles
        .iter()
        .flatten()
        .map(|profile| profile.mean_stay());
    let [shortest, longest] = [stays.clone().min(), stays.max()]
        .map(|stay| number(stay.unwrap_or_default().as_minutes(), 0));
    let choice = if floor.choice == Choice::BestFit {
        "the smallest free table that fits"
    } else {
        "the lowest-numbered free table that fits"
    };
    vec![
        format!(
            "{}: {} with {} (tables x seats: {}). {}",
            scenario.name,
            counted(floor.tables.len(), "table"),
            counted(floor.seats(), "seat"),
            mix_label(&floor.mix()),
            if joins {
                "Some can be joined."
            } else {
                "None can be joined."
            }
        ),
        format!(
            "Arrivals {}. Mean stays run from {shortest} to {longest} min by party size, and clearing takes {reset} min.",
            hours.range(Span::new(Millis::ZERO, hours.last_arrival))
        ),
        format!("A party gets {choice}."),
    ]
}

/// The room, and the demand that is drawn for it.
pub(super) fn room_and_demand(scenario: &Scenario) -> Vec<String> {
    let Demand {
        walk_ins,
        requests: bookings,
        ..
    } = &scenario.demand;
    let hours = scenario.service.hours;
    let patience = |patience: &Option<Distribution>| {
        patience
            .as_ref()
            .map_or("never give up".to_owned(), |patience| {
                format!(
                    "give up after {} min on average",
                    number(patience.mean(), 0)
                )
            })
    };
    let [walking, booking] =
        [&walk_ins.per_hour, &bookings.per_hour].map(|rates| rates.total(hours.last_arrival));
    let queue = if scenario.rules.has_custom_policy() {
        "A policy of your own decides who sits next.".to_owned()
    } else {
        scenario.rules.queue().describe()
    };
    let assign = if scenario.rules.booking.assign == Assign::Pooled {
        "may move between tables"
    } else {
        "keep their tables"
    };
    let demand = [
        (walking > 0.0).then(|| {
            format!(
                "{} walk-in parties come at random in an average service, and {}.",
                number(walking, 0),
                patience(&walk_ins.patience)
            )
        }),
        (booking > 0.0).then(|| {
            format!(
                "{} parties ask to book; {}% do not show. Bookings {assign}.",
                number(booking, 0),
                number(100.0 * bookings.no_show, 0)
            )
        }),
        Some(queue),
        scenario
            .rules
            .hold_after
            .map(|after| format!("After {after} min, tables are held for a waiting party.")),
        scenario
            .service
            .last_seating
            .map(|time| format!("Last seating is at {}.", hours.clock(time))),
    ];
    room(scenario)
        .into_iter()
        .chain(demand.into_iter().flatten())
        .collect()
}
