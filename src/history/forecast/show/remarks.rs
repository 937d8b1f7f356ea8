//! What a forecast says beside its tables.

use std::collections::BTreeSet;

use super::day_and_date;
use crate::error::{Diagnostic, Remedy, Setting, quote_all};
use crate::history::forecast::Forecast;
use crate::history::forecast::book::BookUse;
use crate::history::forecast::told::When;
use crate::history::forecast::week::{LoadSource, NoWaits};
use crate::history::forecast::year_ago::OddNight;
use crate::numerals::{counted, number};
use crate::show::words::{listed, long_date, only_if, percent, trimmed};

const MOST_LISTED: usize = 6;

fn when(when: When) -> String {
    match when.meal {
        Some(meal) => format!("{} at {}", day_and_date(when.date), meal.name()),
        None => day_and_date(when.date),
    }
}

fn year_ago(night: &OddNight) -> String {
    let then = format!(
        "A year ago, on {} {}",
        night.then.strftime("%A"),
        long_date(night.then)
    );
    match night.meal {
        Some(meal) => format!(
            "{then}, {} had {} covers, against the usual {}.",
            meal.name(),
            number(night.covers, 0),
            number(night.usual, 0)
        ),
        None => format!("{then}, there was no trade."),
    }
}

impl Forecast {
    pub(super) fn of_the_days(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        let mut earlier = Vec::from_iter(self.year_ago.far_out.iter().map(year_ago));
        earlier.extend(self.of_the_season());
        if !earlier.is_empty() {
            remarks.push(
                earlier.join(" ") + " If you expect more guests or fewer, give that as an event.",
            );
        }
        let mut events = Vec::new();
        for (&at, &factor) in self.told.events.iter().filter(|&(_, &factor)| factor > 0.0) {
            events.push(format!(
                "{} times the usual guests on {}",
                trimmed(factor, 2),
                when(at)
            ));
        }
        if !events.is_empty() {
            let but = only_if(
                self.book_use == BookUse::Scaled,
                " That counts only for those who are yet to book or walk in.",
            );
            remarks.push(format!("You expect {}.{but}", listed(&events)));
        }
        remarks.extend(self.of_the_functions());
        remarks
    }

    fn of_the_season(&self) -> Option<String> {
        const WORTH_TELLING: f64 = 0.1;
        if !self.year_ago.is_known {
            return Some("The history does not reach back a year, so the forecast and its ranges know no holiday or season.".to_owned());
        }
        let ratio = self.year_ago.season?;
        let way = if ratio > 1.0 { "more" } else { "fewer" };
        let gap = (ratio - 1.0).abs();
        (gap >= WORTH_TELLING).then(|| {
            format!(
                "A year ago, these days had {} {way} covers than the weeks before them.",
                percent(gap)
            )
        })
    }

    fn of_the_functions(&self) -> Option<String> {
        let mut functions = Vec::new();
        for (at, tables) in self
            .told
            .closings
            .iter()
            .filter(|(_, tables)| !tables.is_empty())
        {
            let noun = if tables.len() == 1 { "table" } else { "tables" };
            functions.push(format!(
                "{noun} {} on {}",
                self.tables_called(tables),
                when(*at)
            ));
        }
        if self.told.names_functions() && functions.is_empty() {
            return Some("The closed tables are not among those of the forecast. No service is taken to lose a table to a function.".to_owned());
        }
        if self.told.names_functions() {
            return Some(format!(
                "Functions have {}. The other services are taken to have none.",
                listed(&functions)
            ));
        }
        let rooms = Vec::from_iter(self.side_rooms.iter().map(|room| self.tables_called(room)));
        (!rooms.is_empty()).then(|| format!("Tables {} are taken to be shut as often as usual, for a function or not. Mark the dates that you know of, for a closer forecast.", listed(&rooms)))
    }

    /// The services whose covers are more than the model can seat.
    pub(super) fn of_the_crowded(&self) -> Option<String> {
        let mut crowded = Vec::new();
        for (service, plan) in self.services_and_plans() {
            if let Some(seated) = plan?.seats_only(service) {
                crowded.push(format!(
                    "{} on {}",
                    number(seated, 0),
                    when(When {
                        date: service.date,
                        meal: Some(service.meal)
                    })
                ));
            }
        }
        (!crowded.is_empty()).then(|| {
            format!(
                "But if guests come at the usual hours, the tables can seat only about {}. The waits and the rota are for those who can sit.",
                listed(&crowded)
            )
        })
    }

    pub(super) fn of_the_test(&self) -> String {
        let test = self.backtest;
        let mut text = format!(
            "Tried on {}, a day's covers were {}% off on average, against {}% by the mean of the last four such days.",
            counted(test.weeks, "past week"),
            number(100.0 * test.error, 1),
            number(100.0 * test.four_week_error, 1)
        );
        if let Some(held) = test.range_held {
            text += &format!(" The range held {} of days.", percent(held));
        }
        text += match self.book_use {
            BookUse::None => "",
            BookUse::LowerBound => {
                " No past bookings say when they were made, so those in hand only keep the forecast from falling below them."
            }
            BookUse::Scaled => {
                " To the bookings in hand it adds the guests who usually book later, and any walk-ins that the files list."
            }
        };
        if !self.left_out.is_empty() {
            text += &format!(
                " The covers leave out {}.",
                quote_all(&self.left_out, MOST_LISTED)
            );
        }
        text
    }

    pub(super) fn of_the_waits(&self) -> String {
        match &self.week {
            Ok(week) => {
                let is_ever_full = week.services.iter().any(|plan| !plan.planned.full.is_empty());
                let mut text = only_if(is_ever_full, "Full means that 1 party in 4 waits for a table or gets none.");
                if !week.knows_losses {
                    text += " Waits and lost parties are a guess, as the question marks say, since the history shows only those who got a table.";
                }
                if week.services.iter().any(|plan| !plan.planned.rooms_to_open.is_empty()) {
                    text += " A side room is needed if shutting it would lose you over 2% of the covers.";
                }
                text.trim_start().to_owned()
            }
            Err(NoWaits::NoTables) => "There are no waits and no rota, since the history names no tables. Give a scenario with the floor for those.".to_owned(),
            Err(NoWaits::ModelDisagrees(reasons)) => format!("There are no waits and no rota, since the model of the floor does not match the history. {}", reasons.join(" ")),
        }
    }

    pub(super) fn of_the_rota(&self) -> String {
        let mut loads = BTreeSet::new();
        let (mut worst, mut unmet) = (None, Vec::new());
        for (service, plan) in self.services_and_plans() {
            let Some((plan, (parties, source))) =
                plan.and_then(|plan| Some((plan, plan.parties_each?)))
            else {
                continue;
            };
            loads.insert((source, service.meal, parties));
            match &plan.planned.staffed {
                Some(staffed) => worst = Some(staffed.share.max(worst.unwrap_or(0.0))),
                None => unmet.push(when(When {
                    date: service.date,
                    meal: Some(service.meal),
                })),
            }
        }
        let Some(&(source, _, parties)) = loads.first() else {
            return String::new();
        };
        let has_both_sources = loads.iter().any(|&(own, ..)| own != source);
        let loads = if loads.iter().all(|&(.., own)| own == parties) {
            counted(parties, "party")
        } else {
            listed(&Vec::from_iter(loads.iter().map(|(_, meal, own)| {
                format!("{} at {}", counted(*own, "party"), meal.name())
            })))
        };
        let aim = &self.told.aim;
        let bounds: String = aim
            .bounds
            .iter()
            .map(|bound| format!(", and {bound}"))
            .collect();
        let target = format!(
            "at most {}% of parties wait for a server{bounds}",
            trimmed(100.0 * aim.share, 1)
        );
        let mut sentences = Vec::new();
        if !unmet.is_empty() {
            sentences.push(format!(
                "No number of servers meets the target on {}: {target}.",
                listed(&unmet)
            ));
        }
        let Some(worst) = worst else {
            return sentences.concat();
        };
        sentences.push(format!(
            "The rota is the shortest that was found at which {target}."
        ));
        sentences.push(format!(
            "On other simulated nights, {}% waited at worst.",
            number(100.0 * worst, 1)
        ));
        let whose = match source {
            _ if has_both_sources => {
                "from the scenario where it says, and otherwise from your till"
            }
            LoadSource::Owner => "as you said",
            LoadSource::Scenario => "as the scenario says",
            LoadSource::History => {
                "which is your servers' average at the peak of a hard service, rounded up"
            }
        };
        sentences.push(format!(
            "It rests on a server having at most {loads}, {whose}."
        ));
        sentences.push("A stint ends when the server takes no new table.".to_owned());
        sentences.push(self.of_the_hours());
        sentences.join(" ")
    }

    fn of_the_hours(&self) -> String {
        let (mut hours, mut usual) = (0.0, Some(0.0));
        for plan in self.services_and_plans().filter_map(|(_, plan)| plan) {
            if let Some(staffed) = &plan.planned.staffed {
                hours += staffed.rota.hours();
                usual = usual
                    .zip(plan.usual)
                    .map(|(so_far, own)| so_far + own.hours);
            }
        }
        let all = format!("The rota has {} hours in all", trimmed(hours, 1));
        match usual {
            Some(usual) => format!(
                "{all}, against the usual {}: those of the servers on the till for about so many covers, each counted for at least the shortest stint.",
                number(usual, 0)
            ),
            None => all + ".",
        }
    }

    pub(super) fn request_for_a_load(&self) -> Option<Diagnostic> {
        let week = self.week.as_ref().ok()?;
        let problem = "there is no rota where neither a column of servers nor a scenario says how many parties a server can have at once";
        let remedy = Remedy::new("say how many, as", Setting::PartiesEach).value("4");
        let is_unknown = week.services.iter().any(|plan| plan.parties_each.is_none());
        is_unknown.then(|| Diagnostic::new(problem).remedy(remedy))
    }
}
