//! The result of `advise`.

use std::io::{self, Write};

use serde::Serialize;

use super::comparison::{Sides, with_parts};
use super::findings::{all_moves, key_changes, key_figures, moves, unlike_its_file};
use super::page::{Block, Card, Entry, Page, TextTable};
use super::rules::{in_minutes, spelled, tops};
use super::tune::RuleChange;
use super::words::{self, capitalised, change, figure, interval, listed, per_run, percent, phrase};
use super::{Report, csv, json, shifts};
use crate::error::Fault;
use crate::floor::Mix;
use crate::measure::{Metric, Metrics};
use crate::scenario::{FloorTable, Scenario};
use crate::study::advise::{Idea, KITCHEN_STEP, Pressure, Recut, STRAIN, Step, Trial};
use crate::study::fit::Trust;
use crate::study::{Advice, Tuned, Verdict};

const CSV_COLUMNS: [&str; 9] = [
    "rank",
    "lever",
    "sentence",
    "by",
    "difference",
    "difference_low",
    "difference_high",
    "survives_less_demand",
    "survives_longer_stays",
];
/// More rules than this are left to their cards.
const MOST_RULES_SPELLED_OUT: usize = 2;

/// A change that is worth making.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Action {
    /// `tables`, `rules`, `reset`, `servers` or `kitchen`.
    pub lever: &'static str,
    /// What to do.
    pub sentence: String,
    /// This change alone minus today, paired.
    pub difference: Metrics,
    /// Whether it still clearly gains with 10% less demand.
    pub survives_less_demand: bool,
    /// Whether it still clearly gains with 10% longer stays.
    pub survives_longer_stays: bool,
    /// Whether it adds anything once the better changes are made.
    pub in_the_plan: bool,
    /// Of other tables: how many there are then of each size.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mix: Option<Mix>,
    /// Of other rules: each of them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<RuleChange>,
}

#[derive(Serialize)]
struct AdviceJson<'a> {
    seed: u64,
    runs: u64,
    by: &'static str,
    verdict: Option<Trust>,
    doubts: Vec<String>,
    seldom_full: bool,
    today: &'a Metrics,
    actions: Vec<Action>,
    together: &'a Metrics,
}

/// What `mix` has more of than `other`.
fn surplus(mix: &Mix, other: &Mix) -> String {
    let mut tables = Vec::new();
    for (&seats, &count) in mix {
        let more = count.saturating_sub(other.get(&seats).copied().unwrap_or(0));
        tables.extend((more > 0).then(|| tops(more, seats)));
    }
    listed(&tables)
}

/// Those of some `metrics` that get clearly worse.
fn worsened(metrics: &[Metric], difference: &Metrics) -> Vec<Metric> {
    let is_worse = |&metric: &Metric| Verdict::of(metric, difference[metric]) == Verdict::Worse;
    metrics.iter().copied().filter(is_worse).collect()
}

fn rules_sentence(tuned: &Tuned) -> String {
    let changes = tuned.changes();
    if changes.len() > MOST_RULES_SPELLED_OUT {
        return format!(
            "Change {} house rules, as listed below.",
            spelled(changes.len())
        );
    }
    let with_shift = |change: RuleChange| match change.shift {
        Some(shift) => format!("{shift}: {}", change.sentence),
        None => change.sentence,
    };
    changes
        .into_iter()
        .map(with_shift)
        .collect::<Vec<String>>()
        .join(" ")
}

impl Idea {
    /// For a chart or a table.
    pub(super) fn label(&self) -> &'static str {
        match self {
            Self::Tables(_) => "Other tables",
            Self::Rules(_) => "House rules",
            Self::Reset(_) => "A quicker reset",
            Self::Servers { is_more: true, .. } => "A server more",
            Self::Servers { is_more: false, .. } => "A server fewer",
            Self::Kitchen { is_more: true } => "A faster kitchen",
            Self::Kitchen { is_more: false } => "A slower kitchen",
        }
    }
}

impl Advice {
    /// The changes that are worth making, best first.
    pub fn actions(&self) -> Vec<Action> {
        let action = |step: &Step| {
            let Trial { idea, difference } = &step.trial;
            Action {
                lever: idea.lever(),
                sentence: self.sentence(idea),
                difference: difference.clone(),
                survives_less_demand: self.gains(&step.with_less_demand),
                survives_longer_stays: self.gains(&step.with_longer_stays),
                in_the_plan: step.is_in_the_plan,
                mix: idea.mix(),
                rules: match idea {
                    Idea::Rules(tuned) => tuned.changes(),
                    _ => Vec::new(),
                },
            }
        };
        self.steps.iter().map(action).collect()
    }

    /// What to know before the [`scenario`](Self::scenario) is saved or used in place of today's.
    pub fn scenario_cautions(&self) -> Vec<Fault> {
        Vec::from_iter(unlike_its_file(&self.today.plan.scenario).filter(|_| self.fit().is_none()))
    }

    /// The new tables, if they are worth having.
    fn recut(&self) -> Option<&Recut> {
        self.steps.iter().find_map(|step| match &step.trial.idea {
            Idea::Tables(recut) => Some(&**recut),
            _ => None,
        })
    }

    fn sentence(&self, idea: &Idea) -> String {
        match idea {
            Idea::Tables(recut) => {
                let [today, new] = [&self.today.plan.scenario, &recut.scenario]
                    .map(|scenario| scenario.floor.mix());
                format!(
                    "Swap {} for {}.",
                    surplus(&today, &new),
                    surplus(&new, &today)
                )
            }
            Idea::Rules(tuned) => rules_sentence(tuned),
            Idea::Reset(less) => {
                let services = self.today.plan.scenario.services();
                let is_cut_less = services
                    .iter()
                    .any(|service| service.service.reset < *less + *less);
                let limit = if is_cut_less {
                    ", or in half the time where that is less"
                } else {
                    ""
                };
                format!(
                    "Clear and reset each table {} sooner{limit}.",
                    in_minutes(*less)
                )
            }
            Idea::Servers { is_more, shifts } => {
                let verb = if *is_more {
                    "Put on one more server"
                } else {
                    "Do with one server fewer"
                };
                let when = if shifts.is_empty() {
                    String::new()
                } else {
                    format!(" for {}", listed(shifts))
                };
                format!("{verb}{when}.")
            }
            Idea::Kitchen { is_more } => {
                let how = if *is_more { "more" } else { "fewer" };
                format!(
                    "Staff the kitchen for {} {how} covers an hour.",
                    percent(KITCHEN_STEP)
                )
            }
        }
    }

    /// Such as `revenue rises by 420 a week (95% interval 380 to 460)`.
    fn worth(&self, difference: &Metrics) -> String {
        format!(
            "{} (95% interval {})",
            moves(self.by, difference),
            interval(difference, self.by)
        )
    }

    fn under_strain(&self, step: &Step) -> String {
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
            side.push(format!("{strain} {what} ({})", change(difference, self.by)));
        }
        match (holds.is_empty(), fails.is_empty()) {
            (false, true) => format!("It survives {}.", listed(&holds)),
            (false, false) => format!(
                "It survives {}, but not {}.",
                listed(&holds),
                listed(&fails)
            ),
            (true, _) => format!("It survives neither {}.", fails.join(" nor ")),
        }
    }

    fn entry(&self, step: &Step) -> Entry {
        let Trial { idea, difference } = &step.trial;
        let mut felt = vec![Metric::WaitMean, Metric::UnservedShare];
        felt.retain(|&metric| difference[metric].is_clear());
        felt.extend(worsened(
            &[Metric::LateShare, Metric::KitchenDelayP90],
            difference,
        ));
        let mut sentences = vec![capitalised(&self.worth(difference)) + "."];
        if !felt.is_empty() {
            sentences.push(capitalised(&all_moves(&felt, difference)) + ".");
        }
        if !felt.contains(&Metric::WaitMean) {
            sentences.push("Waits do not clearly change.".to_owned());
        }
        sentences.push(self.under_strain(step));
        if !step.is_in_the_plan {
            sentences.push(
                "Once the changes above are made it adds nothing, so it is an alternative to them."
                    .to_owned(),
            );
        }
        sentences.extend(self.caveat(idea));
        Entry {
            sentence: self.sentence(idea),
            detail: sentences.join(" "),
        }
    }

    fn caveat(&self, idea: &Idea) -> Option<String> {
        let services = self.today.plan.scenario.services();
        let is_paid = |service: &Scenario| {
            service
                .servers
                .as_ref()
                .is_some_and(|servers| servers.cost > 0.0)
        };
        let has_wages = self.by == Metric::Profit && services.iter().any(is_paid);
        let caveat = match idea {
            Idea::Tables(recut) => return Some(self.tables_that_go(&recut.scenario)),
            Idea::Rules(_) if self.recut().is_some() => "The rules are made for the new tables.",
            Idea::Servers { .. } if !has_wages => "That is before the server's pay.",
            Idea::Kitchen { .. } | Idea::Reset(_) => "That is before what it costs.",
            Idea::Servers { .. } | Idea::Rules(_) => return None,
        };
        Some(caveat.to_owned())
    }

    fn tables_that_go(&self, recut: &Scenario) -> String {
        let [old, new] = [&self.today.plan.scenario, recut].map(Scenario::tables);
        let goes = |table: &&FloorTable| {
            !new.iter()
                .any(|other| other.id == table.id && other.seats == table.seats)
        };
        let ids: Vec<String> = old
            .iter()
            .filter(goes)
            .map(|table| table.id.clone())
            .collect();
        let space = if new.len() > old.len() {
            ", and more tables need more floor"
        } else {
            ""
        };
        format!(
            "The model takes out {}. The seats stay as many{space}.",
            listed(&ids)
        )
    }

    fn headline(&self) -> String {
        let mut sentences = Vec::from_iter(self.fit().map(|fit| fit.headline()));
        match self.pressure {
            Pressure::SeldomFull => sentences.push("The room is hardly ever full, so tables are not what limits it.".to_owned()),
            Pressure::AllWaitItOut => sentences.push(format!(
                "In this model {} of parties wait and hardly any leave, so no other tables or rules could serve more. \
                 If yours do leave, set walk_ins.patience.",
                figure(&self.before, Metric::WaitedShare)
            )),
            Pressure::LosesParties => {}
        }
        let mut gain = moves(self.by, self.together());
        let harms = worsened(&[Metric::WaitMean, Metric::LateShare], self.together());
        if !harms.is_empty() {
            gain += &format!(", but {}", all_moves(&harms, self.together()));
        }
        let plan = match self.steps.iter().filter(|step| step.is_in_the_plan).count() {
            0 if self.not_worthwhile.is_empty() && self.best_already.is_empty() => {
                return sentences.join(" ");
            }
            0 => format!(
                "no change that was tried is worth making, by {}",
                phrase(self.by)
            ),
            1 => format!("one change is worth making: with it, {gain}"),
            count => format!(
                "{} changes are worth making: together, {gain}",
                spelled(count)
            ),
        };
        let is_doubted = self.fit().is_some_and(|fit| fit.trust() != Trust::Agrees);
        sentences.push(if is_doubted {
            format!("If it were right, {plan}.")
        } else {
            capitalised(&plan) + "."
        });
        sentences.join(" ")
    }

    fn worth_knowing(&self) -> Vec<String> {
        let today = &self.before;
        let mut points = Vec::new();
        if self.steps.len() > 1 {
            points.push(format!(
                "Changes overlap, so their gains do not add up. Together, {}.",
                self.worth(self.together())
            ));
        }
        points.push(format!(
            "Today, {} {} {}{}, and {} of parties are not served.",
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
        points.extend(self.fit().and_then(|fit| fit.roughness()));
        points.extend(self.fit().and_then(|fit| fit.hidden()));
        if !self.steps.is_empty() {
            points.push(
                "The intervals show chance alone, and not how far the model may be off.".to_owned(),
            );
        }
        let mut tried: Vec<String> = self
            .not_worthwhile
            .iter()
            .map(|trial| trial.idea.label().to_lowercase())
            .collect();
        tried.extend(self.best_already.iter().map(|&what| what.to_owned()));
        if !tried.is_empty() {
            points.push(format!(
                "Tried, and worth too little or nothing: {}.",
                listed(&tried)
            ));
        }
        points
    }

    /// The plan itself.
    pub(super) fn page(&self) -> Page {
        let title = format!(
            "{}: a plan, seed {}",
            words::full_name(&self.today.plan.scenario),
            self.today.seed
        );
        let doubts = self.fit().map(|fit| fit.doubts()).unwrap_or_default();
        let mut page = Page::new(title, self.headline())
            .with_cards([
                Card::new(
                    "Why to doubt the model",
                    doubts.into_iter().map(Entry::plain),
                ),
                Card::new(
                    "What to do, best first",
                    self.steps.iter().map(|step| self.entry(step)),
                )
                .ranked(),
            ])
            .with_worth_knowing(self.worth_knowing());
        for step in &self.steps {
            if let Idea::Rules(tuned) = &step.trial.idea
                && tuned.findings.len() > MOST_RULES_SPELLED_OUT
            {
                page.blocks
                    .extend(tuned.cards().into_iter().map(Block::Card));
            }
        }
        if self.steps.is_empty() {
            return page.with_key_figures(key_figures(&self.before));
        }
        let shown = words::headline(&self.before);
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
            .say(words::glossary(&with_parts(&shown)))
    }

    /// What the plan stands on.
    pub(super) fn with_evidence(&self, page: Page) -> Page {
        let page = page
            .table(self.all_trials())
            .table(shifts::table(self.today.metrics(), &self.today.shifts()));
        match self.fit() {
            Some(fit) => fit.with_evidence(page),
            None => page,
        }
    }

    fn all_trials(&self) -> TextTable {
        let by = self.by;
        let trials = self
            .steps
            .iter()
            .map(|step| &step.trial)
            .chain(&self.not_worthwhile);
        let row = |Trial { idea, difference }: &Trial| {
            vec![
                self.sentence(idea),
                change(difference, by),
                interval(difference, by),
                change(difference, Metric::WaitMean),
            ]
        };
        let header = [
            "Alone",
            by.short_label(),
            "95% interval",
            Metric::WaitMean.short_label(),
        ];
        TextTable::new("All that was tried", header, trials.map(row))
            .in_currency(self.before.currency())
    }
}

impl Report for Advice {
    fn text(&self) -> String {
        match self.fit() {
            Some(fit) => self.page().account(&fit.account).text(),
            None => self.page().text(),
        }
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let document = AdviceJson {
            seed: self.today.seed,
            runs: self.today.runs,
            by: self.by.name(),
            verdict: self.fit().map(|fit| fit.trust()),
            doubts: self.fit().map(|fit| fit.doubts()).unwrap_or_default(),
            seldom_full: self.pressure == Pressure::SeldomFull,
            today: &self.before,
            actions: self.actions(),
            together: self.together(),
        };
        json::write(out, &document)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let by = self.by;
        let mut rows = Vec::new();
        for (action, rank) in self.actions().into_iter().zip(1_usize..) {
            let mut row = vec![
                rank.to_string(),
                action.lever.to_owned(),
                action.sentence,
                by.name().to_owned(),
            ];
            row.extend(csv::estimate(action.difference[by]));
            row.extend(
                [action.survives_less_demand, action.survives_longer_stays]
                    .map(|does| does.to_string()),
            );
            rows.push(row);
        }
        let mut together = vec![
            String::new(),
            "together".to_owned(),
            self.headline(),
            by.name().to_owned(),
        ];
        together.extend(csv::estimate(self.together()[by]));
        together.resize(CSV_COLUMNS.len(), String::new());
        rows.push(together);
        csv::write_table(out, CSV_COLUMNS, rows)
    }

    fn cautions(&self) -> Vec<Fault> {
        let mut cautions = self.fit().map(Report::cautions).unwrap_or_default();
        cautions.extend(self.today.cautions());
        cautions.extend(
            self.recut()
                .into_iter()
                .flat_map(|recut| recut.warnings.clone()),
        );
        cautions
    }
}
