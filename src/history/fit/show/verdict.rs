//! The verdict on a model, in words: what is off, and the likeliest cause.

use crate::error::{Result, quote, quote_all};
use crate::history::fit::doubts::Doubt;
use crate::history::fit::estimate::FEWEST_WEEKS_TO_TEST;
use crate::history::fit::hidden::Hidden;
use crate::history::fit::replaced::Measurable;
use crate::history::fit::score::SideBySide;
use crate::history::fit::verdict::{Aspect, Mismatch, Suspect, Trust};
use crate::history::fit::{Fit, FittedShift};
use crate::numerals::{counted, number};
use crate::show::json;
use crate::show::words::{listed, percent};

/// Below this, two figures that are far apart could round to the same whole number.
const FEW: f64 = 10.0;
const MOST_SHIFTS_EXPLAINED: usize = 3;
const MOST_IDS: usize = 8;
const LOSSES_ARE_A_GUESS: &str = "This model was fitted to a history that shows only the guests who got a table. \
    So the parties not served, and what a change would win back, are a guess.";

impl Fit {
    pub(crate) fn headline(&self) -> String {
        let is_tested = self.shifts.iter().any(|shift| shift.held_out.is_some());
        match self.trust() {
            Trust::Agrees if is_tested => format!(
                "The model agrees with your history, also on {} that it had not seen.",
                counted(self.held_out_weeks, "week")
            ),
            Trust::Agrees => format!(
                "The model agrees with the history that it was fitted to. \
                 A test on other nights takes {FEWEST_WEEKS_TO_TEST} weeks."
            ),
            Trust::Doubtful if self.is_only_untested() => {
                "Do not trust this model yet: there is too little history to judge it by."
                    .to_owned()
            }
            Trust::Doubtful => {
                "Do not trust this model yet: there is reason to doubt it.".to_owned()
            }
            Trust::Disagrees => {
                "Do not trust this model: it does not match your history.".to_owned()
            }
        }
    }

    /// Puts the doubts into the fitted scenario, in place of those of the floor file.
    pub(crate) fn with_doubts_written(mut self) -> Result<Self> {
        let mut doubts = Vec::new();
        if !self.agrees() {
            doubts.push(self.headline());
            doubts.extend(self.reasons_to_doubt());
        }
        let lists_leavers = self
            .shifts
            .iter()
            .all(|shift| shift.hidden == Hidden::Listed);
        if !lists_leavers {
            doubts.push(LOSSES_ARE_A_GUESS.to_owned());
        }
        let mut earlier = json::sentences(&self.scenario().doubts());
        earlier.retain(|doubt| !doubts.contains(doubt));
        if self.shifts.len() < self.scenario().services().len() {
            // They may be of a shift that was kept as it was.
            doubts.append(&mut earlier);
        } else if !earlier.is_empty() {
            self.replaced.push(Measurable::Doubts);
        }
        self.model.plan.scenario = self.scenario().with_doubts(&doubts)?;
        Ok(self)
    }

    /// Empty if it agrees.
    pub(crate) fn reasons_to_doubt(&self) -> Vec<String> {
        let mut points: Vec<String> = self.doubts.iter().map(doubt).collect();
        let mut doubted: Vec<&FittedShift> = self
            .shifts
            .iter()
            .filter(|shift| shift.trust() != Trust::Agrees)
            .collect();
        doubted.sort_by_key(|shift| std::cmp::Reverse((shift.trust(), shift.covers)));
        let others = doubted.split_off(doubted.len().min(MOST_SHIFTS_EXPLAINED));
        points.extend(doubted.iter().filter_map(|shift| what_is_off(shift)));
        if !others.is_empty() {
            let names: Vec<String> = others.iter().map(|shift| shift.name().to_owned()).collect();
            points.push(format!("The model is also off in {}.", listed(&names)));
        }
        // A known flaw is a likelier cause than any that is only suspected.
        if self.doubts.is_empty() || self.is_only_untested() {
            points.extend(
                doubted
                    .first()
                    .and_then(|shift| shift.suspect())
                    .map(suspect),
            );
        }
        points
    }
}

fn what_is_off(shift: &FittedShift) -> Option<String> {
    let mut mismatches = shift.mismatches();
    let is_held_out = mismatches.first()?.is_on_held_out_weeks;
    mismatches.retain(|mismatch| mismatch.is_on_held_out_weeks == is_held_out);
    let sentences: Vec<String> = mismatches
        .iter()
        .map(|&mismatch| sentence(shift, mismatch))
        .collect();
    let sentences = sentences.join(" ");
    Some(match shift.name() {
        "" => sentences,
        name => format!("The shift {} is off. {sentences}", quote(name)),
    })
}

fn sentence(shift: &FittedShift, mismatch: Mismatch) -> String {
    let history = if mismatch.is_on_held_out_weeks {
        "in the weeks held out"
    } else {
        "in your history"
    };
    let against = |sides: SideBySide, what: &str| {
        let decimals = usize::from(sides.history < FEW);
        let [model, seen] = [sides.model, sides.history].map(|figure| number(figure, decimals));
        format!("{model} {what}, against {seen} {history}")
    };
    match mismatch.aspect {
        Aspect::Covers(covers) => {
            format!("The model serves {}.", against(covers, "covers a service"))
        }
        Aspect::Revenue(revenue) => format!("The model takes {}.", against(revenue, "a service")),
        Aspect::Peak(guests) => format!(
            "At its fullest the model has {}.",
            against(guests, "guests at tables")
        ),
        Aspect::Curve(period) => format!(
            "The room fills differently: at {} the model has {}.",
            shift.hours.clock(period.span.start),
            against(period.guests, "guests")
        ),
    }
}

fn suspect(suspect: Suspect) -> String {
    let words = match suspect {
        Suspect::UnseenBookings => {
            "The model also has the floor file's bookings, which this history leaves out."
        }
        Suspect::TooLittleRoom => {
            "Most likely the model has too little room, since more demand does not make it seat as many as you did. \
             Check the tables, the joins and the reset, and any servers and kitchen."
        }
        Suspect::TooMuchRoom => {
            "Most likely the model has more room than you do, or guests who wait longer. \
             Check the tables, the reset and the patience."
        }
        Suspect::Bills => {
            "Most likely some bills are missing or mistyped. Check the column that is read as spend."
        }
        Suspect::Timing => {
            "Most likely the history mixes parties of different kinds, such as two sittings or a bar and a dining room. \
             Fit them apart."
        }
        Suspect::UnlikeWeeks => {
            "Most likely some weeks were unlike the rest. Look at the far-out nights, and fit a steadier stretch of dates."
        }
    };
    words.to_owned()
}

fn doubt(doubt: &Doubt) -> String {
    const MEND_POOLING: &str = "Export them with their section, or take their rows out.";
    match doubt {
        Doubt::PooledSection(section) => format!(
            "The section {} is fitted with the rest, though {}. The model treats all parties alike, so fit the two apart.",
            quote(&section.name),
            section
                .why
                .explain(&format!("in {}", quote(&section.busiest)))
        ),
        Doubt::PooledTables { ids, section, why } => format!(
            "The tables {} look like a bar, since {}. Their tabs are pooled with the meals. {}",
            quote_all(ids, MOST_IDS),
            why.explain("at the others"),
            section.as_ref().map_or(MEND_POOLING.to_owned(), |section| format!("Fit the dining room alone, without the section {}.", quote(section)))
        ),
        Doubt::PooledTabs(short) => format!(
            "{} of stays are under {} minutes, and look like bar tabs that are pooled with the meals. {MEND_POOLING}",
            percent(short.share),
            number(short.under, 0)
        ),
        Doubt::OtherTableCount {
            in_history,
            on_floor,
        } => format!(
            "The history has {} in regular use, and the floor file has {on_floor}. \
             Correct the floor file, or fit without one.",
            counted(*in_history, "table")
        ),
        Doubt::OtherSeatCount { in_history, on_floor } => format!(
            "The history's parties usually needed {}, and the floor file has {on_floor}. \
             Check the seats of its tables.",
            counted(*in_history, "seat")
        ),
        Doubt::FloorChanged { tables, latest } => format!(
            "The floor changed: {} came into use or went out of it, the last on {latest}. \
             The model has them all at once, so fit only the dates after that.",
            counted(*tables, "table")
        ),
        Doubt::NoStays => "The history does not say when parties left, so the model cannot tell how full the room was. \
             Export that column too, or write your own stays into the fitted file and fit again with it as the floor."
            .to_owned(),
        Doubt::UncountedGuests { share, times } => format!(
            "{} of orders have one guest, who spends {} times as much as a guest of a pair. \
             Most likely the guest count was left at 1, so the covers are too low.",
            percent(*share),
            number(*times, 1)
        ),
        Doubt::SeatsAsGuests { share } => format!(
            "At the larger tables, {} of orders have the guest count that their table always has. \
             Most likely the till fills in the table's seats, so the covers are too high and the party sizes are wrong. \
             Have the guests counted, or fit your bookings instead.",
            percent(*share)
        ),
        Doubt::SizesThatCannotSit { smallest, share } => format!(
            "The floor cannot seat some parties of {smallest} or more, who were {} of your covers. \
             Add the joins or the tables that they had.",
            percent(*share)
        ),
        Doubt::FewServices { most } => format!(
            "With only {} to go on, almost any model would match.",
            counted(*most, "service")
        ),
    }
}
