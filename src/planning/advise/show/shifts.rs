//! Meals, and some of a week's shifts, in few words.

use crate::planning::advise::meal::Meal;
use crate::scenario::{Scenario, Shift};
use crate::show::words::{capitalised, listed};

const DAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

impl Meal {
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Breakfast => "breakfast",
            Self::Lunch => "lunch",
            Self::Dinner => "dinner",
            Self::AllDay => "all day",
        }
    }

    /// Whether the owner calls such a shift by the same word.
    pub(super) fn is_in(self, name: &str) -> bool {
        name.to_lowercase().contains(self.word())
    }
}

/// Such as `every lunch` or `dinner on Fri and Sat`, or else the names. They are shifts of one meal. `None` unless the
/// scenario is a week.
pub(super) fn shifts_in_words(scenario: &Scenario, names: &[String]) -> Option<String> {
    let named = Vec::from_iter(scenario.shifts().filter(|own| names.contains(&own.name)));
    let meal = Meal::of(scenario.service_called(&named.first()?.name)?);
    let mut of_the_meal: Vec<&Shift> = Vec::new();
    for service in scenario.services() {
        of_the_meal.extend(service.shift.iter().filter(|_| Meal::of(service) == meal));
    }
    let by_name = listed(&Vec::from_iter(named.iter().map(|own| own.name.clone())));
    if named.len() == 1 || !of_the_meal.iter().all(|shift| meal.is_in(&shift.name)) {
        return Some(by_name);
    }
    if named.len() == of_the_meal.len() {
        return Some(format!("every {}", meal.word()));
    }
    let on = |shifts: &[&Shift], day: &str| {
        let days = shifts.iter().flat_map(|shift| &shift.days);
        days.filter(|own| *own == day).count()
    };
    let days_tell_apart = named.iter().all(|shift| !shift.days.is_empty())
        && DAYS.iter().all(|day| on(&of_the_meal, day) <= 1);
    if !days_tell_apart {
        return Some(by_name);
    }
    let days = DAYS.into_iter().filter(|day| on(&named, day) > 0);
    let days = Vec::from_iter(days.map(capitalised));
    Some(format!("{} on {}", meal.word(), listed(&days)))
}
