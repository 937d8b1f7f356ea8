//! The settings for a booking system, with which a plan ends.

use std::collections::BTreeMap;

use super::shifts::shifts_in_words;
use crate::measure::Metric;
use crate::planning::advise::Advice;
use crate::planning::advise::booking::TurnTime;
use crate::results::changes::all_moves;
use crate::results::selection::changed;
use crate::show::page::{Page, TextTable};
use crate::show::words::{capitalised, listed};

const MIND_THE_COST: &str = "Blocks that are longer than those you use now keep fewer guests waiting, but on full nights they take \
    fewer bookings.";

impl Advice {
    pub(super) fn with_booking_settings(&self, mut page: Page) -> Page {
        if !self.booking.turn_times.is_empty() {
            page = page
                .say(self.about_turn_times())
                .table(self.turn_times_table());
        }
        if !self.booking.pacing.is_empty() {
            page = page
                .say(
                    "Pacing, in covers a quarter hour with the walk-ins among them. In the model, 8 \
                     services in 10 stay within the limit. The steady rate is what the tables, and any \
                     servers and kitchen, can keep up for hours.",
                )
                .table(self.pacing_table());
        }
        page
    }

    fn what_the_settings_do(&self) -> Option<String> {
        let difference = self.with_settings.as_ref()?;
        let moved = changed(&[self.by, Metric::LateShare], difference);
        (!moved.is_empty()).then(|| {
            format!(
                "Weigh them before you enter them: with these in place of the model's own, {}. To find the turn times and \
                 pacing that pay best, use tune.",
                all_moves(&moved, difference)
            )
        })
    }

    fn meals(&self) -> impl Iterator<Item = &[TurnTime]> {
        self.booking.turn_times.chunk_by(|a, b| a.meal == b.meal)
    }

    fn about_turn_times(&self) -> String {
        let mut sentences = vec![if self.steps.is_empty() {
            "Settings for a booking system.".to_owned()
        } else {
            "Settings for a booking system, once the plan is carried out. The figures above do not \
             include them."
                .to_owned()
        }];
        sentences.push(
            "Turn times are in minutes: the stay that 8 in 10 parties do not exceed, and the whole \
             block with the reset."
                .to_owned(),
        );
        sentences.push(
            self.what_the_settings_do()
                .unwrap_or(MIND_THE_COST.to_owned()),
        );
        for times in self.meals().filter(|_| self.scenario.is_week()) {
            let TurnTime { meal, shifts, .. } = &times[0];
            if !shifts.iter().all(|name| meal.is_in(name)) {
                let meal = capitalised(meal.word());
                sentences.push(format!("{meal} stands for {}.", listed(shifts)));
            }
        }
        sentences.join(" ")
    }

    fn turn_times_table(&self) -> TextTable {
        let mut header = vec!["Party".to_owned()];
        let mut rows: BTreeMap<u16, Vec<String>> = BTreeMap::new();
        for times in self.meals() {
            for time in times {
                let sizes = match time.largest {
                    Some(largest) => format!("{}-{largest}", time.smallest),
                    None => format!("{} or more", time.smallest),
                };
                let row = rows.entry(time.smallest).or_insert(vec![sizes]);
                row.resize(header.len(), String::new());
                row.extend([time.stay.to_string(), time.block.to_string()]);
            }
            let stay = if self.scenario.is_week() {
                format!("{}: stay", capitalised(times[0].meal.word()))
            } else {
                "Stay".to_owned()
            };
            header.extend([stay, "Block".to_owned()]);
        }
        TextTable::new("Turn times", header, rows.into_values())
    }

    fn pacing_table(&self) -> TextTable {
        let mut rows = Vec::new();
        for pacing in &self.booking.pacing {
            let shifts = shifts_in_words(&self.scenario, &pacing.shifts);
            rows.push(vec![
                shifts.unwrap_or("Covers".to_owned()),
                pacing.covers.to_string(),
                pacing.steady.to_string(),
            ]);
        }
        let header = ["", "Limit", "Steady rate"];
        TextTable::new("Covers for each quarter hour", header, rows)
    }
}
