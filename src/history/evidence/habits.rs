//! How the parties of a dining room behave, and whether some others are like them.

use std::ops::Range;

use super::visits::{measured_stay, spend_a_guest};
use crate::numerals::number;
use crate::read::Visit;
use crate::stats::{at_share, median};

/// Fewer parties than this say nothing of how they behave.
const FEWEST: usize = 5;
/// Larger parties are taken to stay as long as one of this size.
const LARGEST_TOLD_APART: u16 = 8;
// Two groups are unlike if their medians differ by more than these factors, and by more than chance.
const UNLIKE_STAYS: f64 = 1.3;
const UNLIKE_SPEND: f64 = 1.5;
/// Where the usual party is so many times as large, it is a function room.
const UNLIKE_SIZES: u16 = 3;
const SMALLEST_FUNCTION: u16 = 7;

/// A way in which some parties differ from the dining room's. The figures are medians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unlikeness {
    /// In minutes, where `usual` is for parties of the same sizes.
    Stays {
        own: f64,
        usual: f64,
    },
    /// For each guest.
    Spend {
        own: f64,
        usual: f64,
    },
    Sizes {
        own: u16,
        usual: u16,
    },
    /// Nobody sat there for so many weeks on end.
    Seasonal {
        idle_weeks: usize,
    },
    /// By its name or its stools.
    Bar,
}

impl Unlikeness {
    /// As the end of a sentence about some tables. `others` are those that they are held against.
    pub(crate) fn explain(self, others: &str) -> String {
        match self {
            Self::Stays { own, usual } => format!(
                "parties stay {} minutes there, against {} for those of the same sizes {others}",
                number(own, 0),
                number(usual, 0)
            ),
            Self::Spend { own, usual } => format!(
                "a guest spends {} there, against {} {others}",
                number(own, 0),
                number(usual, 0)
            ),
            Self::Sizes { own, usual } => {
                format!("the usual party has {own} guests there, against {usual} {others}")
            }
            Self::Seasonal { idle_weeks } => {
                format!("it was not used for {idle_weeks} weeks on end")
            }
            Self::Bar => "it is a bar".to_owned(),
        }
    }
}

pub(crate) struct Habits {
    /// By size.
    stays: Vec<Option<f64>>,
    spend: Option<f64>,
    size: u16,
}

fn median_of(visits: &[&Visit], figure: impl Fn(&Visit) -> Option<f64>) -> Option<f64> {
    let mut figures: Vec<f64> = visits.iter().filter_map(|visit| figure(visit)).collect();
    if figures.len() < FEWEST {
        return None;
    }
    median(&mut figures)
}

fn usual_size(visits: &[&Visit]) -> u16 {
    let mut sizes: Vec<u16> = visits.iter().map(|visit| visit.size).collect();
    median(&mut sizes).unwrap_or(0)
}

impl Habits {
    pub(crate) fn of(seated: &[&Visit]) -> Self {
        let of_any_size = median_of(seated, measured_stay);
        let mut stays = Vec::new();
        for size in 0..=LARGEST_TOLD_APART {
            let is_of_the_size = |visit: &Visit| visit.size.min(LARGEST_TOLD_APART) == size;
            let own = median_of(seated, |visit| {
                measured_stay(visit).filter(|_| is_of_the_size(visit))
            });
            stays.push(own.or(of_any_size));
        }
        Self {
            stays,
            spend: median_of(seated, spend_a_guest),
            size: usual_size(seated),
        }
    }

    pub(crate) fn unlike_in_stays(&self, others: &[&Visit]) -> Option<Unlikeness> {
        let usual_for = |visit: &Visit| self.stays[usize::from(visit.size.min(LARGEST_TOLD_APART))];
        let own = median_of(others, measured_stay)?;
        let usual = median_of(others, |visit| measured_stay(visit).and(usual_for(visit)))?;
        differs(own, usual, UNLIKE_STAYS, others.len()).then_some(Unlikeness::Stays { own, usual })
    }

    pub(crate) fn unlike(&self, others: &[&Visit]) -> Option<Unlikeness> {
        if others.len() < FEWEST {
            return None;
        }
        let size = usual_size(others);
        if size >= SMALLEST_FUNCTION.max(UNLIKE_SIZES * self.size) {
            return Some(Unlikeness::Sizes {
                own: size,
                usual: self.size,
            });
        }
        self.unlike_in_stays(others).or_else(|| {
            let own = median_of(others, spend_a_guest)?;
            let usual = self.spend?;
            differs(own, usual, UNLIKE_SPEND, others.len())
                .then_some(Unlikeness::Spend { own, usual })
        })
    }
}

fn differs(own: f64, usual: f64, factor: f64, count: usize) -> bool {
    let chance = 1.0 / (count as f64).sqrt();
    own.max(usual) > (factor + chance) * own.min(usual)
}

/// Stays that are far shorter than a meal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ShortStays {
    /// Of all measured stays.
    pub(crate) share: f64,
    /// In minutes.
    pub(crate) under: f64,
}

/// Bar tabs among meals show as a heap of short stays, with fewer of middling length.
pub(crate) fn heap_of_short_stays(seated: &[&Visit]) -> Option<ShortStays> {
    const FEWEST_STAYS: usize = 50;
    const LEAST_SHARE: f64 = 0.08;
    /// With no second heap of meals, the first is this many times as dense as the stays beyond it.
    const STEEPNESS: f64 = 1.6;

    let mut stays: Vec<f64> = seated
        .iter()
        .filter_map(|visit| measured_stay(visit))
        .collect();
    let long_meal = at_share(&mut stays, 0.8)?;
    let shortest = at_share(&mut stays, 0.0)?;
    let short = shortest..0.27 * long_meal;
    let middling = short.end..0.45 * long_meal;
    let meals = 0.55 * long_meal..0.85 * long_meal;
    let share_in = |range: &Range<f64>| {
        stays.iter().filter(|stay| range.contains(stay)).count() as f64 / stays.len() as f64
    };
    let density_in = |range: &Range<f64>| share_in(range) / (range.end - range.start);
    let has_a_dip = density_in(&middling) < density_in(&short).min(density_in(&meals));
    let is_steep = density_in(&short) > STEEPNESS * density_in(&middling);
    let is_heap =
        stays.len() >= FEWEST_STAYS && share_in(&short) >= LEAST_SHARE && (has_a_dip || is_steep);
    is_heap.then(|| ShortStays {
        share: share_in(&short),
        under: short.end,
    })
}
