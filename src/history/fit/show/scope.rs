//! The part of the restaurant and of its history that a model is of, in words.

use serde_json::{Value, json};

use crate::error::{quote, quote_all};
use crate::history::fit::Fit;
use crate::history::fit::changes::{Change, Changes, FloorChange, HoursChange, LevelChange};
use crate::show::words::{listed, percent};

const MOST_LISTED: usize = 8;

impl Fit {
    /// What the model leaves out, and the share of sales that remains.
    pub(crate) fn sections_left_out(&self) -> Option<String> {
        let sections = self.room.odd_sections.iter();
        let left_out = sections.filter(|section| section.is_left_out);
        let names = Vec::from_iter(left_out.map(|section| quote(&section.name)));
        let mut sentences = Vec::new();
        if !names.is_empty() {
            sentences.push(format!(
                "The model leaves out {}, where the guests or the seasons are unlike those of the rest.",
                listed(&names)
            ));
        }
        if !self.room.stools_left_out.is_empty() {
            let ids = quote_all(&self.room.stools_left_out, MOST_LISTED);
            sentences.push(format!(
                "The model leaves out what looks like a bar: {ids}."
            ));
        }
        sentences.extend(self.coverage());
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    /// What changed in the course of the history, and what the model makes of it.
    pub(crate) fn changes_in_words(&self) -> Option<String> {
        self.changes.in_words()
    }

    pub(super) fn coverage(&self) -> Option<String> {
        let sales = self.sales?;
        let share = format!("{:.0}%", 100.0 * sales.share);
        Some(if sales.is_of_covers {
            format!("This model is fitted to {share} of the covers on its dates.")
        } else {
            format!("This model covers {share} of the sales on its dates.")
        })
    }
}

impl Changes {
    /// What the model makes of them. A file's comments may be stored where its names must not be, so it names no table.
    pub(crate) fn consequences(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        for change in self
            .followed
            .iter()
            .filter(|change| !matches!(change, Change::Floor(_)))
        {
            sentences.push(sentence(change));
        }
        if let Some(since) = self.since {
            sentences.push(format!("Only the dates from {since} on are fitted."));
        }
        if let Some(factor) = self.demand_factor() {
            sentences.push(format!(
                "The fitted file has {} {} demand than those dates, which is the latest level.",
                percent((factor - 1.0).abs()),
                if factor > 1.0 { "more" } else { "less" }
            ));
        }
        sentences
    }

    pub(super) fn in_words(&self) -> Option<String> {
        let of_the_floor = self
            .followed
            .iter()
            .filter(|change| matches!(change, Change::Floor(_)));
        let sentences = Vec::from_iter(of_the_floor.map(sentence).chain(self.consequences()));
        (!self.followed.is_empty()).then(|| sentences.join(" "))
    }

    pub(super) fn json(&self) -> Value {
        let entry = |change: &Change| {
            let (kind, date) = match change {
                Change::LastYear(date) => ("year", Some(*date)),
                Change::Floor(floor) => ("floor", Some(floor.date)),
                Change::Hours(hours) => ("hours", Some(hours.date)),
                Change::Level(level) => ("demand", level.step),
                Change::Prices(prices) => ("prices", Some(prices.date)),
            };
            let date = date.map(|date| date.to_string());
            json!({ "kind": kind, "date": date, "sentence": sentence(change) })
        };
        self.followed.iter().map(entry).collect()
    }
}

fn sentence(change: &Change) -> String {
    match change {
        Change::LastYear(_) => {
            "The history is longer than a year, so its last year is used.".to_owned()
        }
        Change::Floor(floor) => of_the_floor(floor),
        Change::Hours(hours) => of_the_hours(hours),
        Change::Level(LevelChange { step, ratio, .. }) => match step {
            Some(date) => format!("The number of parties {} on {date}.", moved(*ratio)),
            None => format!(
                "The number of parties {} in the course of the history.",
                moved(*ratio)
            ),
        },
        Change::Prices(prices) => format!(
            "What a guest spends {} on {}, so earlier bills are brought to the new prices.",
            moved(prices.ratio),
            prices.date
        ),
    }
}

fn moved(ratio: f64) -> String {
    let verb = if ratio > 1.0 { "rose" } else { "fell" };
    format!("{verb} by {}", percent((ratio - 1.0).abs()))
}

fn of_the_floor(change: &FloorChange) -> String {
    let mut parts = Vec::new();
    for (ids, fate) in [
        (&change.came, "came into use"),
        (&change.went, "went out of use"),
        (&change.resized, "got other seats"),
    ] {
        if !ids.is_empty() {
            parts.push(format!("{} {fate}", quote_all(ids, MOST_LISTED)));
        }
    }
    format!(
        "The floor changed on {}: {}.",
        change.date,
        parts.join("; ")
    )
}

fn of_the_hours(change: &HoursChange) -> String {
    let days = Vec::from_iter(change.days.iter().map(|day| format!("{day:?}s")));
    let when = if days.is_empty() {
        String::new()
    } else {
        format!(" on {}", listed(&days))
    };
    let how = match (change.opened, change.closed) {
        (true, false) => "orders began to come at new times",
        (false, true) => "orders stopped at some times",
        _ => "orders moved to other times",
    };
    format!("The hours changed around {}: {how}{when}.", change.date)
}
