//! The findings of `optimize`.

use crate::error::Diagnostic;
use crate::measure::Metric;
use crate::numerals::{counted, number};
use crate::planning::optimize::findings::MixAdvice;
use crate::planning::optimize::{Candidate, Optimization};
use crate::results::changes::{
    all_moves, key_changes, key_figures, moves, never_settles, unlike_its_file,
};
use crate::results::selection;
use crate::show::page::Page;
use crate::show::words::{self, aims, interval, listed, mix_label, only_if, phrase};

/// Such as `6 tables of 2 and 4 tables of 4`. Shared tables are in every mix, and are told apart.
fn mix_in_words(candidate: &Candidate) -> String {
    let mut mix = candidate.mix.clone();
    let mut shared = Vec::new();
    for table in &candidate.scenario.floor.shared {
        let seats = table.seats.len() as u16;
        mix.entry(seats).and_modify(|count| *count -= 1);
        shared.push(format!("the shared table of {seats}"));
    }
    let mut parts = Vec::new();
    for (seats, count) in mix {
        if count > 0 {
            parts.push(format!("{} of {seats}", counted(count, "table")));
        }
    }
    parts.extend(shared);
    listed(&parts)
}

impl Optimization {
    /// A page with the findings, and no tables yet.
    pub(super) fn lead(&self, title: String) -> Page {
        let best = &self.best[0];
        let key_figures = if self.today_wins() || self.is_new_site {
            key_figures(&best.metrics)
        } else {
            let shown = selection::headline_of([&best.metrics, &self.current.metrics]);
            key_changes(shown, &best.difference)
        };
        Page::new(title, self.headline())
            .with_key_figures(key_figures)
            .with_worth_knowing(self.worth_knowing())
    }

    /// What the mixes are held against.
    pub(super) fn baseline(&self) -> &'static str {
        if self.is_new_site {
            "a floor in proportion to the parties"
        } else {
            "today's floor"
        }
    }

    fn headline(&self) -> String {
        let best = &self.best[0];
        let tables = mix_in_words(best);
        let the_best = format!("The best mix is {tables}.");
        let today = self.baseline();
        let objective = phrase(self.by);
        let change = moves(self.by, &best.difference);
        match self.advice() {
            MixAdvice::TodayIsBest | MixAdvice::NoClearGain if self.is_new_site => the_best,
            MixAdvice::Change => format!("{the_best} It beats {today}: {change}."),
            MixAdvice::ShorterForFewer => format!(
                "{the_best} With it {change}, but {}.",
                moves(Metric::Covers, &best.difference)
            ),
            MixAdvice::ChangeToMeetTarget => format!(
                "{the_best} It meets the target that {today} misses, with no clear change in {objective}."
            ),
            MixAdvice::TargetHasAPrice => {
                format!("{the_best} It meets the target that {today} misses, at a price: {change}.")
            }
            MixAdvice::TodayIsBest if self.guards.is_empty() && self.targets.is_empty() => {
                format!("Keep {today}: no mix did better by {objective}.")
            }
            MixAdvice::TodayIsBest => format!(
                "Keep {today}: no mix that {} did better by {objective}.",
                self.conditions()
            ),
            MixAdvice::NoClearGain => format!(
                "No mix clearly beats {today} by {objective}. The best of them is {tables}."
            ),
            MixAdvice::TodayIsBetter => {
                format!("No mix beats {today}. With the best of them, {tables}, {change}.")
            }
            MixAdvice::TargetIsMissed => {
                let nearest = if self.today_wins() { today } else { &tables };
                let though = only_if(self.current.meets_target, format!(", though {today} does"));
                format!(
                    "No mix was found that {}{though}. The nearest is {nearest}.",
                    self.conditions()
                )
            }
            MixAdvice::ServesFewer => format!(
                "No mix was found that {}. The nearest is {tables}.",
                self.conditions()
            ),
        }
    }

    /// What a mix must do, after "a mix that".
    fn conditions(&self) -> String {
        let mut conditions = Vec::new();
        if !self.targets.is_empty() {
            conditions.push(format!(
                "meets the target ({})",
                aims(&self.targets, self.current.metrics.currency())
            ));
        }
        conditions.extend(self.guard());
        listed(&conditions)
    }

    /// What the guards ask of a mix, after "a mix that".
    fn guard(&self) -> Option<String> {
        let asked = match self.guards.last()? {
            Metric::UnservedShare => "serves as many guests and parties as",
            Metric::Declined => "declines no more bookings than",
            Metric::Lost => "loses no more parties than",
            _ => "serves as many guests as",
        };
        Some(format!("{asked} {}", self.baseline()))
    }

    /// What to know before the [`winner`](Self::winner) is saved or used in place of today's scenario.
    pub fn winner_warnings(&self) -> Vec<Diagnostic> {
        let mix = mix_label(&self.best[0].mix);
        let flaw = match self.advice() {
            MixAdvice::NoClearGain if !self.is_new_site => {
                Some(format!("does not clearly beat {}", self.baseline()))
            }
            MixAdvice::TodayIsBetter => Some(format!("does worse than {}", self.baseline())),
            MixAdvice::TargetIsMissed | MixAdvice::ServesFewer => {
                Some(format!("is not one that {}", self.conditions()))
            }
            _ => None,
        };
        let mut warnings = Vec::new();
        if let Some(flaw) = flaw {
            warnings.push(Diagnostic::new(format!(
                "the mix that is saved, {mix}, {flaw}"
            )));
        }
        warnings.extend(unlike_its_file(&self.current.scenario).filter(|_| !self.is_new_site));
        warnings
    }

    fn worth_knowing(&self) -> Vec<String> {
        let best = &self.best[0];
        let mut points = Vec::new();
        let side_effects = self.side_effects();
        if !side_effects.is_empty() {
            let effects = all_moves(&side_effects, &best.difference);
            points.push(format!("Mind that with this mix {effects}."));
        }
        points.extend(self.of_the_shifts());
        let close_calls = self.close_calls();
        if !close_calls.is_empty() {
            points.push(format!(
                "It is a close call: more runs could put this mix on the other side of the target ({}).",
                aims(&close_calls, best.metrics.currency())
            ));
        }
        if let Some(guard) = self.guard() {
            points.push(format!(
                "Turning guests away could improve the {}, so a mix counts only if it {guard}. \
                 A target on covers or on parties not served takes the place of that rule.",
                phrase(self.by)
            ));
        }
        let tied: Vec<String> = self.ties().map(|mix| mix_label(&mix.mix)).collect();
        if !tied.is_empty() {
            points.push(format!(
                "The best mix has no clear lead in {} over {}. Choose among them on other grounds.",
                phrase(self.by),
                tied.join(", or over ")
            ));
        }
        points.extend(self.of_the_space());
        points
    }

    fn of_the_space(&self) -> Option<String> {
        let space = self.space_needed()?;
        if self.today_wins() && !self.is_new_site {
            return None;
        }
        let best = number(space.best, 1);
        let mut sentence = format!("The best mix needs {best} square metres");
        if !self.is_new_site {
            sentence += &format!(", against {} today", number(space.current, 1));
        }
        if space.is_assumed {
            sentence += ". Where a row gives no area, the usual one is assumed";
        }
        Some(sentence + ".")
    }

    /// Such as `200 fresh services`.
    pub(super) fn fresh_runs(&self) -> String {
        counted(
            self.final_runs,
            &format!("fresh {}", words::run_of(&self.current.metrics)),
        )
    }

    /// What the figures rest on.
    pub(super) fn footnote(&self) -> String {
        let services = self.fresh_runs();
        let mut note = format!("These figures come from {services} that the search had not seen.");
        let range = interval(&self.best[0].difference, self.by);
        if !self.today_wins() && !range.is_empty() {
            note += &format!(" The change in the first row has a 95% interval of {range}.");
        }
        note
    }

    pub(super) fn growing_queues(&self) -> Vec<Diagnostic> {
        let today = self.current.growing_queue.as_slice();
        let mut warnings = Vec::from_iter(never_settles(&format!("on {}", self.baseline()), today));
        if !self.today_wins() {
            let best = self.best[0].growing_queue.as_slice();
            warnings.extend(never_settles("with the best mix", best));
        }
        warnings
    }
}
