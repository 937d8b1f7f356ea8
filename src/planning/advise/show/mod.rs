//! The result of `advise`.

mod actions;
mod booking;
mod data;
mod findings;
mod questions;
mod quiet;
mod ranges;
#[cfg(feature = "svg")]
mod report;
mod rules;
mod shifts;
mod tables;

pub use actions::Action;
pub use questions::{Question, Reply};

use super::ideas::Idea;
use super::tables::NewFloor;
use super::{Advice, TestedIdea};
use crate::error::Diagnostic;
use crate::measure::{Metric, Unit};
use crate::results::changes::{key_changes, key_figures, unlike_its_file};
use crate::results::selection;
use crate::results::shifts::tables as shift_tables;
use crate::results::sides::Sides;
use crate::show::Report;
use crate::show::csv::CsvTable;
use crate::show::page::{Block, Card, Page, TextTable};
use crate::show::words::{self, change, figure, interval};

impl Advice {
    /// What to know before the [`scenario`](Self::scenario) is saved or used in place of today's.
    pub fn scenario_warnings(&self) -> Vec<Diagnostic> {
        Vec::from_iter(unlike_its_file(&self.today.plan.scenario).filter(|_| self.fit().is_none()))
    }

    /// The new tables, if they are in the plan.
    fn new_floor(&self) -> Option<&NewFloor> {
        self.steps.iter().find_map(|step| match &step.trial.idea {
            Idea::Tables(new_floor) if step.is_in_the_plan => Some(&**new_floor),
            _ => None,
        })
    }

    /// After a fit, the headline has its verdict and the findings have its hidden demand.
    fn doubts_to_list(&self) -> Vec<Diagnostic> {
        match self.fit() {
            Some(fit) => fit
                .reasons_to_doubt()
                .iter()
                .map(Diagnostic::doubt)
                .collect(),
            None => self.doubts(),
        }
    }

    /// Those worth making come first.
    pub(super) fn trials(&self) -> impl Iterator<Item = &TestedIdea> {
        let worthwhile = self.steps.iter().map(|step| &step.trial);
        worthwhile.chain(&self.unsure).chain(&self.not_worthwhile)
    }

    /// The plan itself.
    pub(super) fn page(&self) -> Page {
        self.with_booking_settings(self.changes_page())
    }

    fn changes_page(&self) -> Page {
        let title = format!(
            "{}: a plan, seed {}",
            self.today.plan.scenario.full_name(),
            self.today.seed
        );

        let mut page = Page::new(title, self.headline())
            .with_doubts(self.doubts_to_list())
            .with_cards([Card::new(
                "What to do, best first",
                self.steps.iter().map(|step| self.entry(step)),
            )
            .ranked()])
            .with_cards([self.question_card(), self.quiet_card()])
            .with_worth_knowing(self.worth_knowing());
        for step in &self.steps {
            if let Idea::Rules(rules) = &step.trial.idea {
                let cards = self.rule_cards(rules);
                page.blocks.extend(cards.into_iter().map(Block::Card));
            }
        }
        if self.steps.is_empty() {
            return page.with_key_figures(key_figures(&self.before));
        }
        let mut shown = selection::headline(&self.before);
        // A plan in covers has no spend that anyone vouches for.
        shown.retain(|metric| self.by != Metric::Covers || metric.unit() != Unit::Money);
        if self.fit.is_some() {
            let range = self.shown_together();
            let row = |&metric: &Metric| {
                vec![
                    metric.label().to_owned(),
                    figure(&self.before, metric),
                    change(&range, metric),
                    interval(&range, metric),
                ]
            };
            let header = ["", "Today", "Likely change", "Range"];
            return page
                .with_key_figures(key_changes(shown.clone(), &range))
                .table(TextTable::new(
                    "The whole plan against today",
                    header,
                    shown.iter().map(row),
                ))
                .say(words::glossary(&shown));
        }
        let sides = Sides {
            before: &self.before,
            after: &self.after,
            difference: self.together(),
        };
        page.with_key_figures(key_changes(shown.clone(), self.together()))
            .table(sides.table(
                "The whole plan against today",
                ["", "Today", "With the plan"],
                &shown,
            ))
            .say(words::glossary(&selection::with_parts(&shown)))
    }

    /// What the plan stands on.
    pub(super) fn with_evidence(&self, page: Page) -> Page {
        let page = page.table(self.trials_table()).table(shift_tables::table(
            self.today.metrics(),
            &self.today.shifts(),
        ));
        match self.fit() {
            Some(fit) => fit.with_evidence(page),
            None => page,
        }
    }

    fn trials_table(&self) -> TextTable {
        let by = self.by;

        let row = |trial: &TestedIdea| {
            let shown = trial.shown();
            let has_ends = self.fit.is_none() || trial.spread.is_some();
            vec![
                self.whole_sentence(&trial.idea),
                change(&shown, by),
                if has_ends {
                    interval(&shown, by)
                } else {
                    String::new()
                },
                change(&shown, Metric::WaitMean),
            ]
        };
        let header = [
            "Alone",
            by.short_label(),
            self.interval_name(),
            Metric::WaitMean.short_label(),
        ];
        TextTable::new("All that was tried", header, self.trials().map(row))
    }
}

impl Report for Advice {
    fn text(&self) -> String {
        match self.fit() {
            Some(fit) => self.page().account(&fit.account).text(),
            None => self.page().text(),
        }
    }

    fn csv_table(&self) -> CsvTable<'_> {
        data::csv_table(self)
    }

    fn doubts(&self) -> Vec<Diagnostic> {
        self.today.plan.scenario.doubts()
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = self.fit().map(Report::warnings).unwrap_or_default();
        warnings.extend(self.today.warnings());
        if let Some(new_floor) = self.new_floor() {
            warnings.extend(self.losses(new_floor));
        }
        warnings
    }
}
