//! The verdict on a model, in words: what is off, and the likeliest cause.

use crate::error::{Result, quote};
use crate::history::fit::estimate::FEWEST_WEEKS_TO_TEST;
use crate::history::fit::hidden::Hidden;
use crate::history::fit::score::SideBySide;
use crate::history::fit::verdict::{Aspect, Mismatch, TOO_LOOSE, Trust};
use crate::history::fit::{Fit, FittedShift, replaced};
use crate::numerals::{counted, number};
use crate::show::json;
use crate::show::words::{listed, percent};

/// Below this, two figures that are far apart could round to the same whole number.
const FEW: f64 = 10.0;
const MOST_SHIFTS_EXPLAINED: usize = 3;
/// A model with less of the sales than this says so in every result.
const NEARLY_ALL: f64 = 0.95;
const LOSSES_ARE_A_GUESS: &str = "This model was fitted to a history that shows only the guests who got a table. \
    So the parties not served, and what a change would win back, are a guess.";

// The likely causes of a mismatch.
const UNSEEN_BOOKINGS: &str =
    "The model also has the floor file's bookings, which this history leaves out.";
const TOO_LITTLE_ROOM: &str = "Most likely the model has too little room, since more demand does not make it seat as many as you did. \
    Check the tables, the joins and the reset, and any servers and kitchen.";
const TOO_MUCH_ROOM: &str = "Most likely the model has more room than you do, or guests who wait longer. \
    Check the tables, the reset and the patience.";
const BILLS: &str =
    "Most likely some bills are missing or mistyped. Check the column that is read as spend.";
const TIMING: &str = "The history's times may bunch more than the model's can, as on the hour. \
    Or it may mix parties of different kinds, such as two sittings or a bar and a dining room: if so, fit them apart.";
const UNLIKE_WEEKS: &str = "Most likely some weeks were unlike the rest. Look at the far-out nights, and fit a steadier stretch of dates.";

impl Fit {
    pub(crate) fn headline(&self) -> String {
        match self.trust() {
            Trust::Agrees => match self.held_out_chance() {
                Some(chance) if chance <= TOO_LOOSE => format!(
                    "The model agrees with your history, also on {} that it had not seen.",
                    counted(self.held_out_weeks, "week")
                ),
                Some(_) => "The model agrees with the history that it was fitted to. \
                    A firm test on other nights takes more weeks."
                    .to_owned(),
                None => format!(
                    "The model agrees with the history that it was fitted to. \
                     A test on other nights takes {FEWEST_WEEKS_TO_TEST} weeks."
                ),
            },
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
        if self.sales_share().is_some_and(|share| share < NEARLY_ALL) {
            doubts.extend(self.coverage());
        }
        if !self.lists_leavers() {
            doubts.push(LOSSES_ARE_A_GUESS.to_owned());
        }
        let mut earlier = json::sentences(&self.scenario().doubts());
        earlier.retain(|doubt| !doubts.contains(doubt));
        if self.shifts.len() < self.scenario().services().len() {
            // They may be of a shift that was kept as it was.
            doubts.append(&mut earlier);
        } else if !earlier.is_empty() {
            self.replaced.push(replaced::DOUBTS);
        }
        self.model.plan.scenario = self.scenario().with_doubts(&doubts)?;
        Ok(self)
    }

    /// Empty if it agrees.
    pub(crate) fn reasons_to_doubt(&self) -> Vec<String> {
        let mut points = self.doubts.clone();
        if let Some(chance) = self.looseness().filter(|_| !self.is_only_short) {
            points.push(format!(
                "The nights vary so much that chance alone could put the covers off by {}, \
                 so a wrong model would match too. Export more weeks.",
                percent(chance)
            ));
        }
        if self.figures_agree() {
            return points;
        }
        let mut doubted: Vec<&FittedShift> = self
            .shifts
            .iter()
            .filter(|shift| shift.trust() != Trust::Agrees)
            .collect();
        if doubted.is_empty() {
            let covers = self.covers_a_service();
            points.push(format!(
                "Over the week, the model serves {} covers a service, against {} in your history.",
                number(covers.model, 0),
                number(covers.history, 0)
            ));
        }
        doubted.sort_by_key(|shift| std::cmp::Reverse((shift.trust(), shift.covers)));
        let others = doubted.split_off(doubted.len().min(MOST_SHIFTS_EXPLAINED));
        points.extend(doubted.iter().filter_map(|shift| what_is_off(shift)));
        if !others.is_empty() {
            let names: Vec<String> = others.iter().map(|shift| shift.name().to_owned()).collect();
            points.push(format!("The model is also off in {}.", listed(&names)));
        }
        // A known flaw is a likelier cause than any that is only suspected.
        if self.doubts.is_empty() {
            let cause = doubted.first().and_then(|shift| likely_cause(shift));
            points.extend(cause.map(String::from));
        }
        points
    }

    /// Those that are too small to change the verdict.
    pub(super) fn small_shifts_that_are_off(&self) -> Option<String> {
        let off = self
            .shifts
            .iter()
            .filter(|shift| shift.trust() != Trust::Agrees);
        let names = Vec::from_iter(off.map(|shift| shift.name().to_owned()));
        (self.figures_agree() && !names.is_empty()).then(|| {
            format!(
                "The model is off in {}. That is a small part of the week, but do not plan by it there.",
                listed(&names)
            )
        })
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

/// What most likely lies behind the mismatches, where no flaw is known.
fn likely_cause(shift: &FittedShift) -> Option<&'static str> {
    let Some(first) = shift.mismatches().first().copied() else {
        return (shift.hidden == Hidden::BeyondTheFloor).then_some(TOO_LITTLE_ROOM);
    };
    Some(match first.aspect {
        _ if shift.has_unseen_bookings => UNSEEN_BOOKINGS,
        _ if shift.hidden == Hidden::BeyondTheFloor => TOO_LITTLE_ROOM,
        _ if first.is_on_held_out_weeks => UNLIKE_WEEKS,
        Aspect::Covers(covers) if covers.model < covers.history => TOO_LITTLE_ROOM,
        Aspect::Covers(_) => TOO_MUCH_ROOM,
        Aspect::Revenue(_) => BILLS,
        Aspect::Peak(guests)
            if guests.model < guests.history && shift.hidden != Hidden::SeldomFull =>
        {
            TOO_LITTLE_ROOM
        }
        Aspect::Peak(_) | Aspect::Curve(_) => TIMING,
    })
}
