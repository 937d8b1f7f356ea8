//! What each change is worth, and what the whole plan is.

use crate::history::fit::Trust;
use crate::measure::{Metric, Metrics};
use crate::planning::advise::ideas::{Idea, pays_servers};
use crate::planning::advise::{Advice, Pressure, STRAIN, WorthwhileIdea};
use crate::results::changes::{all_moves, moves};
use crate::results::selection::{changed, worsened};
use crate::show::page::Entry;
use crate::show::words::{
    capitalised, change, figure, interval, listed, per_run, percent, phrase, spelled,
};

const RANGES: &str = "Exports never show who left without a table, so each change is tried under many guesses at that, and at whatever else they leave open. \
    A range holds 9 in 10 of the results.";
const INTERVALS: &str = "The intervals show chance alone, and not how far the model may be off. A plan that is made from exports allows for that.";

impl Advice {
    pub(super) fn headline(&self) -> String {
        let mut sentences = Vec::from_iter(self.fit().map(|fit| fit.headline()));
        sentences.extend(self.why_tables_do_not_matter());
        if let Some(plan) = self.plan_in_brief() {
            let is_doubted = self.fit().is_some_and(|fit| fit.trust() != Trust::Agrees);
            sentences.push(if is_doubted {
                format!("If the model were right, {plan}.")
            } else {
                capitalised(&plan) + "."
            });
        }
        sentences.join(" ")
    }

    fn why_tables_do_not_matter(&self) -> Option<String> {
        match self.pressure {
            Pressure::SeldomFull => {
                Some("The room is hardly ever full, so tables are not what limits it.".to_owned())
            }
            Pressure::AllWaitItOut => Some(format!(
                "In this model {} of parties wait and hardly any leave, so no other tables or \
                 rules could serve more. If yours do leave, set walk_ins.patience.",
                figure(&self.before, Metric::WaitedShare)
            )),
            Pressure::LosesParties => None,
        }
    }

    /// A clause, unless nothing was tried.
    fn plan_in_brief(&self) -> Option<String> {
        let together = self.shown_together();
        let mut gain = if self.fit.is_some() {
            self.worth(&together)
        } else {
            moves(self.by, &together)
        };
        let harms = worsened(&[Metric::WaitMean, Metric::LateShare], &together);
        if !harms.is_empty() {
            gain += &format!(", but {}", all_moves(&harms, &together));
        }
        match self.steps.iter().filter(|step| step.is_in_the_plan).count() {
            0 if !self.questions.is_empty() => Some(
                "what is worth changing depends on your answers to the questions below".to_owned(),
            ),
            0 if !self.unsure.is_empty() => Some("no change is sure to gain".to_owned()),
            0 if self.tried_in_vain().is_empty() => None,
            0 => Some(format!(
                "no change that was tried is worth making, by {}",
                phrase(self.by)
            )),
            1 => Some(format!("one change is worth making: with it, {gain}")),
            count => Some(format!(
                "{} changes are worth making: together, {gain}",
                spelled(count)
            )),
        }
    }

    fn tried_in_vain(&self) -> Vec<String> {
        let mut tried = Vec::new();
        for trial in &self.not_worthwhile {
            tried.push(trial.idea.label().to_lowercase());
        }
        tried.extend(self.best_already.iter().map(|&what| what.to_owned()));
        tried
    }

    pub(super) fn worth_knowing(&self) -> Vec<String> {
        let today = &self.before;
        let mut points = Vec::new();
        if self.steps.len() > 1 {
            points.push(format!(
                "The changes affect each other, so their gains cannot be added up. Together, {}.",
                self.worth(&self.shown_together())
            ));
        }
        points.push(format!(
            "{}, {} {} {}{}, and {} of parties are not served.",
            if self.fit.is_some() {
                "In the model of today"
            } else {
                "Today"
            },
            phrase(self.by),
            if self.by == Metric::Covers {
                "are"
            } else {
                "is"
            },
            figure(today, self.by),
            per_run(today, self.by),
            figure(today, Metric::UnservedShare)
        ));
        if let Some(fit) = self.fit() {
            points.extend(fit.sections_left_out());
            points.extend(fit.changes_in_words());
            points.extend(fit.roughness());
            points.extend(fit.shut_rooms());
            points.extend(fit.who_books());
            points.extend(fit.other_limit());
            points.push(fit.hidden());
        }
        points.extend(self.unsure_changes());
        if !self.steps.is_empty() {
            points.push(
                if self.fit.is_some() {
                    RANGES
                } else {
                    INTERVALS
                }
                .to_owned(),
            );
        }
        let tried = self.tried_in_vain();
        if !tried.is_empty() {
            points.push(format!(
                "These were tried, and gain little or nothing: {}.",
                tried.join("; ")
            ));
        }
        points
    }

    /// Those that no question is about.
    fn unsure_changes(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        for (position, trial) in self.unsure.iter().enumerate() {
            if self
                .questions
                .iter()
                .all(|question| question.decides != Some(position))
            {
                let shown = trial.shown();
                sentences.push(format!(
                    "Not advised, since it may gain nothing: {} It would change {} by {}{}.",
                    self.whole_sentence(&trial.idea),
                    phrase(self.by),
                    interval(&shown, self.by),
                    per_run(&shown, self.by)
                ));
            }
        }
        sentences
    }

    pub(super) fn entry(&self, step: &WorthwhileIdea) -> Entry {
        let (idea, difference) = (&step.trial.idea, &step.trial.shown());
        let mut felt = changed(&[Metric::WaitMean, Metric::UnservedShare], difference);
        felt.extend(worsened(
            &[Metric::LateShare, Metric::KitchenDelayP90],
            difference,
        ));
        let mut sentences = vec![capitalised(&self.worth(difference)) + "."];
        if self.fit.is_some() {
            sentences.extend(self.what_it_rests_on(idea, difference));
            let harms = worsened(&[Metric::WaitMean, Metric::UnservedShare], difference);
            sentences.extend(
                (!harms.is_empty()).then(|| format!("But {}.", all_moves(&harms, difference))),
            );
        } else if !felt.is_empty() {
            sentences.push(capitalised(&all_moves(&felt, difference)) + ".");
        }
        if self.fit.is_none() {
            sentences.extend(
                (!felt.contains(&Metric::WaitMean))
                    .then(|| "Waits do not clearly change.".to_owned()),
            );
            sentences.push(self.under_strain(step));
        }
        if !step.is_in_the_plan {
            sentences.push(
                "Once the changes above are made it adds nothing, so it is an alternative to them."
                    .to_owned(),
            );
        }
        sentences.extend(self.drawback(idea));
        Entry {
            sentence: self.sentence(idea),
            detail: sentences.join(" "),
        }
    }

    /// Such as `revenue rises by 420 a week (95% interval 380 to 460)`.
    fn worth(&self, difference: &Metrics) -> String {
        format!(
            "{} ({} {})",
            match self.fit {
                Some(_) => moves(self.by, difference).replacen(" by ", " by about ", 1),
                None => moves(self.by, difference),
            },
            self.interval_name().to_lowercase(),
            interval(difference, self.by)
        )
    }

    fn under_strain(&self, step: &WorthwhileIdea) -> String {
        let strain = percent(STRAIN);
        let mut holds = Vec::new();
        let mut fails = Vec::new();
        for (what, difference) in [
            ("less demand", &step.with_less_demand),
            ("longer stays", &step.with_longer_stays),
        ] {
            let side = if self.gains(difference) {
                &mut holds
            } else {
                &mut fails
            };
            side.push(format!(
                "with {strain} {what} ({})",
                change(difference, self.by)
            ));
        }
        if holds.is_empty() {
            format!("There is no clear gain {}.", fails.join(" or "))
        } else if fails.is_empty() {
            format!("The gain holds {}.", listed(&holds))
        } else {
            format!(
                "The gain holds {}, but there is no clear gain {}.",
                listed(&holds),
                listed(&fails)
            )
        }
    }

    fn drawback(&self, idea: &Idea) -> Option<String> {
        let has_wages = self.by == Metric::Profit && pays_servers(&self.today.plan.scenario);
        let drawback = match idea {
            Idea::Tables(new_floor) => return Some(self.tables_that_go(new_floor)),
            Idea::Rules(_) if self.new_floor().is_some() => {
                "The rules are made for the new tables."
            }
            Idea::Servers { .. } if !has_wages => "These figures leave out the server's pay.",
            Idea::Kitchen { .. } | Idea::Reset(_) => {
                "These figures leave out what the change would cost."
            }
            Idea::Servers { .. } | Idea::Rules(_) => return None,
        };
        Some(drawback.to_owned())
    }
}
