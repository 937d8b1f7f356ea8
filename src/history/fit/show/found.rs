//! What a fit found of the room and its demand, and what it had to assume.

use std::collections::BTreeMap;

use crate::error::quote_all;
use crate::history::evidence::day_part::DayPart;
use crate::history::fit::Limit;
use crate::history::fit::hidden::Hidden;
use crate::history::fit::{Fit, FittedShift};
use crate::numerals::counted;
use crate::show::words::{listed, mix_label, only_if, percent};

const MOST_LISTED: usize = 12;
/// A floor file's reset is worth a remark if it is so many minutes from the measured one.
const OTHER_RESET: f64 = 3.0;

impl Fit {
    pub(super) fn findings(&self) -> Vec<String> {
        let points = [
            self.sections_left_out(),
            self.changes.in_words(),
            self.roughness(),
            self.small_shifts_that_are_off(),
            self.weekdays(),
            self.floor(),
            self.reset(),
            self.shut_rooms(),
            self.who_books(),
            self.other_limit(),
            Some(self.hidden()),
            self.crew(),
            self.replacements(),
        ];
        points.into_iter().flatten().collect()
    }

    /// The [`findings`](Self::findings) but for the sections, the roughness and the hidden demand.
    pub(super) fn lesser_findings(&self) -> Vec<String> {
        let points = [
            self.changes.in_words(),
            self.small_shifts_that_are_off(),
            self.weekdays(),
            self.floor(),
            self.reset(),
            self.crew(),
            self.replacements(),
        ];
        points.into_iter().flatten().collect()
    }

    /// Says how much the test could miss, if that is much.
    pub(crate) fn roughness(&self) -> Option<String> {
        const ROUGH: f64 = 0.15;
        const MANY_WEEKS: usize = 26;
        let chance = self.held_out_chance().filter(|&chance| chance > ROUGH)?;
        let why = if self.weeks < MANY_WEEKS {
            "With so few nights, the test on other weeks is only rough."
        } else {
            "The weeks vary so much that the test on other weeks is only rough."
        };
        Some(format!(
            "{why} Chance alone could put their covers off by up to {}.",
            percent(chance)
        ))
    }

    fn weekdays(&self) -> Option<String> {
        let why = "The days of the week clearly differ, so each is a shift of its own. For one service, choose its days.";
        self.room.splits_by_weekday.then(|| why.to_owned())
    }

    fn floor(&self) -> Option<String> {
        if !self.room.is_surveyed {
            return None;
        }
        let floor = &self.scenario().floor;
        let mut mix = floor.mix();
        let mut parts = Vec::new();
        for counter in floor.pieces().filter(|piece| piece.is_shared()) {
            mix.entry(counter.seats).and_modify(|count| *count -= 1);
            parts.push(format!("a counter of {}", counter.seats));
        }
        if mix.values().any(|&count| count > 0) {
            let tables = counted(mix.values().sum::<usize>(), "table");
            parts.insert(0, format!("{tables} ({})", mix_label(&mix)));
        }
        let mut text = format!(
            "The history shows {}. The seats are judged from the parties that usually sit there.",
            listed(&parts)
        );
        if !self.room.assumed_joins.is_empty() {
            text += " Some neighbours are assumed to join, since one stood idle when a party was too large for the other.";
        }
        if !self.room.hardly_used.is_empty() {
            let ids = quote_all(&self.room.hardly_used, MOST_LISTED);
            text += &format!(" Tables that were hardly used are left out: {ids}.");
        }
        Some(text)
    }

    fn reset(&self) -> Option<String> {
        let minutes = |length: f64| counted(length.round() as u64, "minute");
        let in_file = self.scenario().first_service().timing.reset.as_minutes();
        let Some(reset) = self.room.reset else {
            let assumed = format!(
                "Too few tables were turned in a full room to measure the reset, so the model \
                 assumes {}.",
                minutes(in_file)
            );
            return self.room.is_surveyed.then_some(assumed);
        };
        let measured = format!("At busy times {}", reset.in_words());
        if self.room.is_surveyed {
            let allowed = minutes(reset.minutes);
            return Some(format!(
                "{measured}. The model allows {allowed} to reset a table."
            ));
        }
        let kept = format!(
            "{measured}. The model keeps the floor file's reset of {}.",
            minutes(in_file)
        );
        ((reset.minutes - in_file).abs() > OTHER_RESET).then_some(kept)
    }

    pub(crate) fn hidden(&self) -> String {
        let is_added =
            |shift: &FittedShift| matches!(shift.hidden, Hidden::Added(_) | Hidden::AtLeast(_));
        if !self.shifts.iter().any(is_added) {
            let why = self.why_no_demand_is_added();
            return format!("No demand is added for parties who found no table, since {why}.");
        }
        let added = match self.hidden_demand() {
            ..0.005 => "under 1%".to_owned(),
            share => percent(share),
        };
        let mut text = format!(
            "The history shows only those who got a table, so {added} more parties are added for those who did not. \
             That is a rough figure, which rests on the floor and on how long they are assumed to wait."
        );
        let mut too_full = Vec::new();
        for shift in &self.shifts {
            if matches!(shift.hidden, Hidden::AtLeast(_)) {
                too_full.push(shift.name().to_owned());
            }
        }
        if !too_full.is_empty() {
            let when = if too_full.len() == self.shifts.len() {
                String::new()
            } else {
                format!(" in {}", listed(&too_full))
            };
            text += &format!(
                " The room is so full{when} that true demand cannot be told, and may be far higher."
            );
        }
        text
    }

    fn why_no_demand_is_added(&self) -> &'static str {
        let any_is = |hidden: Hidden| self.shifts.iter().any(|shift| shift.hidden == hidden);
        if any_is(Hidden::BeyondTheFloor) {
            "no demand would let this floor seat as many as the history shows"
        } else if any_is(Hidden::Listed) {
            "the history lists those who left"
        } else {
            "the room is seldom full"
        }
    }

    /// At the meal that gets fullest.
    pub(crate) fn shut_rooms(&self) -> Option<String> {
        let meal = DayPart::of(self.fullest_shift().hours);
        let services = self.scenario().services().iter();
        let alike = Vec::from_iter(services.filter(|service| DayPart::of(service.hours) == meal));
        let mut shares: BTreeMap<Vec<String>, f64> = BTreeMap::new();
        for floor in alike.iter().map(|service| &service.floor) {
            for group in &floor.closures {
                *shares.entry(floor.names(&group.tables)).or_default() +=
                    group.share / alike.len() as f64;
            }
        }
        let mut groups = Vec::new();
        for (ids, share) in shares {
            let (first, last) = ids.first().zip(ids.last())?;
            groups.push(format!(
                "{} tables from {first} to {last} in {}",
                ids.len(),
                percent(share)
            ));
        }
        (!groups.is_empty()).then(|| {
            format!(
                "The model has some tables shut on some nights, as for functions: {} of {} services.",
                listed(&groups),
                meal.name()
            )
        })
    }

    /// Where the files do not say, and it matters.
    pub(crate) fn who_books(&self) -> Option<String> {
        self.basis.unknowns.who_books?;
        match self.basis.traits.booked {
            Some(share) => Some(format!(
                "The exports do not say who booked. Their orders bunch on the quarter hour, so the fitted model guesses that {:.0} in 10 parties did. Give the true share, as with --booked 0.8 or --booked 0.",
                10.0 * share
            )),
            None => (self.hidden_demand() > 0.0).then(|| {
                "The exports do not say who booked, so the fitted model takes every party as a walk-in. If many book, give their share, as with --booked 0.8.".to_owned()
            }),
        }
    }

    /// Where tables are not the only limit.
    pub(crate) fn other_limit(&self) -> Option<String> {
        let ceiling = self.ceiling?;
        let (meal, level) = (ceiling.meal.name(), ceiling.level.round());
        let (what, cause) = match ceiling.limit {
            Limit::Servers => (
                format!("{level} parties at once"),
                "the servers could take no more",
            ),
            Limit::Kitchen | Limit::Tables => (
                format!("{level} covers an hour"),
                "the kitchen, or the pacing of a book, let in no more",
            ),
        };
        let seen = format!("the {meal} service levels off at about {what} while tables stand free");
        Some(if self.basis.traits.limit == Limit::Tables {
            format!(
                "Tables may not be the only limit: {seen}. So it would if {cause}, or if many parties book. \
                 The model has neither, until you give --limit or --booked."
            )
        } else {
            format!(
                "Tables are not the only limit: {seen}, as it would if {cause}. The model has that limit."
            )
        })
    }

    fn crew(&self) -> Option<String> {
        let services = self.scenario().services();
        let has_kitchen = services.iter().any(|service| service.kitchen.is_some());
        let has_servers = services.iter().any(|service| service.servers.is_some());
        let absent = match (has_kitchen, has_servers) {
            (false, false) => "The kitchen and the servers are assumed never to hold anyone up.",
            (false, true) => "The kitchen is assumed never to hold anyone up.",
            (true, false) => "The servers are assumed never to hold anyone up.",
            (true, true) => "",
        };
        let delay = only_if(
            has_kitchen && self.stay_mean.is_some(),
            "Measured stays have the kitchen's delay in them, so the fitted ones are shorter by the delay that the model adds. ",
        );
        Some(format!("{delay}{absent}").trim_end().to_owned()).filter(|text| !text.is_empty())
    }

    fn replacements(&self) -> Option<String> {
        let values: Vec<String> = self
            .replaced
            .iter()
            .map(|value| value.words.to_owned())
            .collect();
        let no_spend = only_if(
            self.room.drops_spend,
            " It has no spend, since the history has no bills and the floor file's was only assumed.",
        );
        (!values.is_empty()).then(|| {
            format!(
                "The fitted file replaces the floor file's {}.{no_spend}",
                listed(&values)
            )
        })
    }

    /// Empty if there are none.
    pub(super) fn far_out_nights(&self) -> String {
        let mut nights = Vec::new();
        for shift in &self.shifts {
            nights.extend(shift.far_out.iter().map(|night| (night, shift.name())));
        }
        nights.sort_by_key(|(night, _)| night.date);
        let mut items = Vec::new();
        for (night, shift) in nights.iter().take(MOST_LISTED) {
            let when = format!("{} {shift}", night.date);
            items.push(format!(
                "{} ({} against {})",
                when.trim_end(),
                night.count,
                night.usual
            ));
        }
        if nights.len() > MOST_LISTED {
            items.push(format!("{} more", nights.len() - MOST_LISTED));
        }
        if items.is_empty() {
            return String::new();
        }
        format!(
            "These far-out nights count like any other, though their parties were far from the usual number: {}.",
            listed(&items)
        )
    }
}
