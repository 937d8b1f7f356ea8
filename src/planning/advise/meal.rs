//! The parts of the day, by which shifts are alike.

use serde::Serialize;

use crate::scenario::{Scenario, Service};
use crate::time::Millis;

/// Guests who arrive over more hours than this come for several meals.
const LONGEST_MEAL: Millis = Millis::minutes(9 * 60);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Meal {
    Breakfast,
    Lunch,
    Dinner,
    AllDay,
}

impl Meal {
    /// It goes by the middle of the hours of arrivals.
    pub(super) fn of(service: &Service) -> Self {
        let hours = service.hours;
        if hours.last_arrival > LONGEST_MEAL {
            return Self::AllDay;
        }
        let middle = (hours.opens + hours.middle()).0.rem_euclid(Millis::DAY.0);
        match middle / Millis::HOUR.0 {
            4..11 => Self::Breakfast,
            11..16 => Self::Lunch,
            _ => Self::Dinner,
        }
    }

    /// The meals that a scenario serves, each with the positions of its services.
    pub(super) fn all_of(scenario: &Scenario) -> Vec<(Self, Vec<usize>)> {
        let services = scenario.services();
        let mut meals = Vec::new();
        for meal in [Self::Breakfast, Self::Lunch, Self::Dinner, Self::AllDay] {
            let mut own = Vec::from_iter(0..services.len());
            own.retain(|&position| Self::of(&services[position]) == meal);
            if !own.is_empty() {
                meals.push((meal, own));
            }
        }
        meals
    }
}
