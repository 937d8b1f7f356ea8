//! The findings of `simulate`.

use crate::engine::Cause;
use crate::measure::{Metric, PeriodFigures, Unit};
use crate::numerals::number;
use crate::results::changes::key_figures;
use crate::show::page::Page;
use crate::show::words::{amount, capitalised, figure, listed, run_of, sizes_in_words};
use crate::simulation::Simulation;
use crate::simulation::findings::{CauseShare, Health, Limit, Remark, WorstShift};
use crate::stand::Outcome;

/// A mean count below this is told as "once in so many services".
const RARE: f64 = 0.5;

impl Simulation {
    /// A page with the findings, and no tables yet.
    pub(super) fn lead(&self, title: String) -> Page {
        Page::new(title, self.headline())
            .with_key_figures(key_figures(&self.summary.metrics))
            .with_worth_knowing(self.worth_knowing())
    }

    /// `service` or `week`.
    pub(super) fn run(&self) -> &'static str {
        run_of(&self.summary.metrics)
    }

    fn a_run(&self) -> String {
        let which = if self.runs == 1 { "this" } else { "an average" };
        format!("{which} {}", self.run())
    }

    fn headline(&self) -> String {
        let metrics = &self.summary.metrics;
        let covers = metrics.or_zero(Metric::Covers);
        let covers = match number(covers, 0).as_str() {
            "0" => "less than 1 cover".to_owned(),
            "1" => "1 cover".to_owned(),
            many => format!("{many} covers"),
        };
        let has_covers = format!("{} has {covers}", capitalised(&self.a_run()));
        match Health::of(&self.summary) {
            Health::NobodyComes => "Nobody comes, so nobody waits and no party is lost.".to_owned(),
            Health::NobodyIsSeated => {
                "Nobody is seated: every party goes without a table.".to_owned()
            }
            Health::NeverSettles(queue) => format!(
                "The queue never settles{}: parties come faster than {}, \
                 and {} are still waiting at the last arrival.",
                self.where_it_never_settles(),
                can_cope(Limit::of(&self.least_settled().summary)),
                number(queue.parties, 0)
            ),
            Health::AllSitAtOnce => format!("{has_covers}, and every party sits at once."),
            Health::AllAreServed => format!(
                "{has_covers}. Every party gets a table, though {} have to wait for it.",
                figure(metrics, Metric::WaitedShare)
            ),
            Health::SomeGoWithout => format!(
                "{has_covers}, and {} of parties go without a table.",
                figure(metrics, Metric::UnservedShare)
            ),
        }
    }

    /// Such as ` in sat-dinner`, of a week.
    fn where_it_never_settles(&self) -> String {
        match self.least_settled().plan.scenario.as_shift() {
            Some(shift) if !self.shifts.is_empty() => format!(" in {}", shift.name),
            _ => String::new(),
        }
    }

    /// When it hurts, whom, and what that costs.
    fn worth_knowing(&self) -> Vec<String> {
        let mut when = Vec::new();
        let mut why = Vec::new();
        let mut who = Vec::new();
        let mut cost = Vec::new();
        if self.summary.growing_queue.is_some() {
            when.push("The waits below depend on how long the service runs.".to_owned());
        }
        when.extend(self.worst_shift().map(worst_shift));
        for remark in Remark::all_of(&self.summary, self.runs) {
            match remark {
                Remark::WorstTime { period, by } => when.push(self.worst_time(period, by)),
                Remark::HardHit { sizes, share } => who.push(format!(
                    "Parties of {} fare worst: {} of them go without a table.",
                    sizes_in_words(&sizes),
                    amount(Unit::Share, Some(share))
                )),
                Remark::BookedAreKept => who.push(format!(
                    "Of the booked parties that come, {} wait over 10 min or are lost.",
                    figure(&self.summary.metrics, Metric::LateShare)
                )),
                Remark::WhyTheyWait(causes) => why.push(why_they_wait(&causes)),
                Remark::KitchenIsBehind { is_the_limit } => why.push(format!(
                    "The kitchen {}: 1 order in 10 waits over {} to be begun, and its party stays that much longer.",
                    if is_the_limit { "is the limit" } else { "falls behind" },
                    figure(&self.summary.metrics, Metric::KitchenDelayP90)
                )),
                Remark::RevenueIsLost => cost.push(format!(
                    "Those who go without would have spent {} in {}.",
                    figure(&self.summary.metrics, Metric::LostRevenue),
                    self.a_run()
                )),
            }
        }
        let told = [when, why, who, cost]
            .into_iter()
            .filter(|sentences| !sentences.is_empty());
        told.map(|sentences| sentences.join(" ")).collect()
    }

    fn worst_time(&self, period: &PeriodFigures, by: Metric) -> String {
        let clock = self.hours().clock(period.span.start);
        let figure = figure(&period.metrics, by);
        if by == Metric::WaitMean {
            format!(
                "Waits are longest for parties that come at about {clock}: {figure} on average."
            )
        } else {
            format!("The worst time is about {clock}, when {figure} of parties go without a table.")
        }
    }

    /// Why parties are not seated. It is empty if all are.
    pub(super) fn losses(&self) -> String {
        let mut usual = Vec::new();
        let mut rare = Vec::new();
        for (outcome, estimate) in Outcome::ALL.into_iter().zip(self.summary.outcomes) {
            let count = estimate.value.unwrap_or(0.0);
            let Some((of_one, of_several)) = fate(outcome).filter(|_| count > 0.0) else {
                continue;
            };
            if count < RARE {
                let services = number(1.0 / count, 0);
                let run = self.run();
                rare.push(format!("A {of_one} about once in {services} {run}s."));
            } else {
                usual.push(match number(count, 1).trim_end_matches(".0") {
                    "1" => format!("1 {of_one}"),
                    several => format!("{several} {of_several}"),
                });
            }
        }
        let mut sentences = Vec::new();
        if !usual.is_empty() {
            sentences.push(format!("In {}, {}.", self.a_run(), listed(&usual)));
        }
        sentences.extend(rare);
        sentences.join(" ")
    }
}

/// After "faster than".
fn can_cope(limit: Limit) -> &'static str {
    match limit {
        Limit::Tables => "the room can seat them",
        Limit::Servers => "the servers can take them",
        Limit::Kitchen => "the kitchen can cook for them",
    }
}

/// After "waiting for".
pub(super) fn awaited(cause: Cause) -> &'static str {
    match cause {
        Cause::Table => "a table",
        Cause::Server => "a server",
        Cause::Kitchen => "the kitchen",
        Cause::Kept => "a table kept for someone else",
    }
}

fn why_they_wait(causes: &[CauseShare]) -> String {
    if let [only] = causes {
        let all = if only.share < 1.0 {
            "Nearly all"
        } else {
            "All"
        };
        return format!("{all} of the waiting is for {}.", awaited(only.cause));
    }
    let mut parts = Vec::new();
    for CauseShare { cause, share } in causes {
        let verb = if parts.is_empty() { " is" } else { "" };
        parts.push(format!(
            "{}{verb} for {}",
            amount(Unit::Share, Some(*share)),
            awaited(*cause)
        ));
    }
    format!("Of the time that parties wait, {}.", listed(&parts))
}

pub(super) fn worst_shift(worst: WorstShift<'_>) -> String {
    let metrics = worst.alone.metrics();
    let harm = match worst.by {
        Metric::LostRevenue => "lost revenue",
        Metric::UnservedShare => "parties not served",
        _ => "waiting",
    };
    let mut facts = Vec::new();
    if metrics.or_zero(Metric::UnservedShare) > 0.0 {
        facts.push(format!(
            "{} of its parties go without a table",
            figure(metrics, Metric::UnservedShare)
        ));
    }
    if metrics.or_zero(Metric::WaitMean) > 0.0 {
        facts.push(format!(
            "its mean wait is {}",
            figure(metrics, Metric::WaitMean)
        ));
    }
    let limit = match Limit::of(&worst.alone.summary) {
        Limit::Tables => "",
        Limit::Servers => " Its parties wait mostly for a server.",
        Limit::Kitchen => " The kitchen is what holds it back.",
    };
    format!(
        "The shift that hurts most is {}, with {} of the week's {harm}: {}.{limit}",
        worst.name,
        amount(Unit::Share, Some(worst.share)),
        listed(&facts)
    )
}

/// What parties that were not seated did, of one and of several.
fn fate(outcome: Outcome) -> Option<(&'static str, &'static str)> {
    Some(match outcome {
        Outcome::Seated => return None,
        Outcome::GaveUp => ("party gives up waiting", "parties give up waiting"),
        Outcome::ListFull => ("party finds the list full", "parties find the list full"),
        Outcome::NoTable => ("party fits no table", "parties fit no table"),
        Outcome::Closed => (
            "party is sent away at closing",
            "parties are sent away at closing",
        ),
        Outcome::Declined => ("booking is declined", "bookings are declined"),
        Outcome::NoShow => ("booked party does not show", "booked parties do not show"),
    })
}
