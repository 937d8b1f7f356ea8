//! The findings of `sweep`.

use super::settings;
use crate::error::Diagnostic;
use crate::measure::Metric;
use crate::numerals::counted;
use crate::planning::sweep::findings::{Drawback, Reach, Step, SweepFinding};
use crate::planning::sweep::{Point, Sweep};
use crate::results::changes::{key_figures, moves_by, never_settles, subject_and_verb};
use crate::results::shifts::misses;
use crate::show::page::Page;
use crate::show::words::{aims, capitalised, figure, listed, per_run, phrase, run_of};

/// More points than this are counted and not named.
const MOST_NAMED: usize = 3;

impl Sweep {
    /// A page with the findings, and no tables yet.
    pub(super) fn lead(&self, title: String) -> Page {
        let mut page = Page::new(title, self.headline());
        if let Some(chosen) = self.chosen() {
            let mut figures = key_figures(&chosen.metrics);
            for figure in &mut figures {
                figure.label += ", at the best point";
            }
            page = page.with_key_figures(figures);
        }
        page.with_worth_knowing(self.worth_knowing())
    }

    /// Such as `10 min to clear a table`. A key with a single value is left out, unless all are such.
    pub(super) fn place(&self, point: &Point) -> String {
        let mut told = self.varying_axes();
        if told.is_empty() {
            told.extend(0..self.axes.len());
        }
        self.place_on(&told, point)
    }

    fn place_on(&self, axes: &[usize], point: &Point) -> String {
        let mut phrases = Vec::new();
        for &position in axes {
            let axis = &self.axes[position];
            let value = &axis.values[point.at[position]];
            phrases.push(settings::phrase(&self.scenario, &axis.key, value));
        }
        listed(&phrases)
    }

    /// A point's value of the one key that varies.
    pub(super) fn value(&self, point: &Point) -> String {
        let axis = self.varying_axes().first().copied().unwrap_or(0);
        let typed = &self.axes[axis].values[point.at[axis]];
        settings::told(&self.scenario, &self.axes[axis].key, typed)
    }

    /// Such as `with A, and with B`, or `at 12 of the 40 points`.
    fn places(&self, points: &[&Point]) -> String {
        if points.len() > MOST_NAMED {
            let all = counted(self.points.len(), "point");
            return format!("at {} of the {all}", points.len());
        }
        let each = points
            .iter()
            .map(|point| format!("with {}", self.place(point)));
        each.collect::<Vec<_>>().join(", and ")
    }

    pub(super) fn headline(&self) -> String {
        match self.finding() {
            SweepFinding::Target(reach) => {
                let target = if self.targets.len() == 1 {
                    "target"
                } else {
                    "whole target"
                };
                format!(
                    "The {target} ({}) is {}.",
                    aims(&self.targets, self.currency()),
                    self.where_met(&reach)
                )
            }
            SweepFinding::Single(point) => capitalised(&self.outcome(point)),
            SweepFinding::Demand { least, most } => format!(
                "From {} to {}, covers go from {} to {} a {}, and parties \
                 not served from {} to {}.",
                self.place(least),
                self.place(most),
                figure(&least.metrics, Metric::Covers),
                figure(&most.metrics, Metric::Covers),
                self.run(),
                or_none(least, Metric::UnservedShare),
                or_none(most, Metric::UnservedShare),
            ),
            SweepFinding::Ranked { by, best, worst } => self.ranking(by, best, worst),
            SweepFinding::Alike if self.runs == 1 => {
                format!(
                    "One {} at each point is too few to tell them apart.",
                    self.run()
                )
            }
            SweepFinding::Alike if self.varies_demand() => format!(
                "At the same demand, the points show no clear difference in {} or in the mean wait.",
                phrase(self.yardstick())
            ),
            SweepFinding::Alike => format!(
                "The {} show no clear difference in {} or in the mean wait.",
                counted(self.points.len(), "point"),
                phrase(self.yardstick())
            ),
        }
    }

    /// A demand that varies comes first, since points with another may have a better figure than the best.
    fn ranking(&self, by: Metric, best: &Point, worst: &Point) -> String {
        let axes = self.varying_axes().into_iter();
        let (demand, choices): (Vec<usize>, Vec<usize>) =
            axes.partition(|&position| self.axes[position].is_demand());
        let the_best = if demand.is_empty() {
            format!("By {}, the best", phrase(by))
        } else {
            let demand = self.place_on(&demand, best);
            format!("With {demand}, the best by {}", phrase(by))
        };
        format!(
            "{the_best} is {} ({}{}), and the worst is {} ({}).",
            self.place_on(&choices, best),
            figure(&best.metrics, by),
            per_run(&best.metrics, by),
            self.place_on(&choices, worst),
            figure(&worst.metrics, by),
        )
    }

    fn where_met(&self, reach: &Reach<'_>) -> String {
        match reach {
            Reach::Nowhere { nearest } => {
                format!("met at no point. The nearest is {}", self.place(nearest))
            }
            Reach::Everywhere => "met at every point".to_owned(),
            Reach::UpTo { met, missed } => format!(
                "met up to {}, and missed at {}",
                self.place(met),
                self.value(missed)
            ),
            Reach::From { met, missed } => format!(
                "met from {} upwards, and missed at {}",
                self.place(met),
                self.value(missed)
            ),
            Reach::InPlaces { met } => format!("met only {}", self.places(met)),
        }
    }

    /// Such as `with A, a service has 140 covers, and 5% of parties go without a table.`
    fn outcome(&self, point: &Point) -> String {
        format!("with {}, {}.", self.place(point), service_in_brief(point))
    }

    /// What another server buys rests on it, and a fit sets it at what the busiest nights took.
    fn load_of_a_server(&self) -> Option<String> {
        let is_varied = |key: &str| self.axes.iter().any(|axis| axis.key == key);
        let services = self.scenario.services().iter();
        let loads = services.filter_map(|service| Some(service.servers.as_ref()?.parties_each));
        let most = loads.max()?;
        (is_varied("servers.count") && !is_varied("servers.parties_each")).then(|| {
            format!(
                "A server is taken to have up to {} at once, and to serve them no worse. If yours \
                 should have fewer, set servers.parties_each.",
                counted(most, "party")
            )
        })
    }

    pub(super) fn worth_knowing(&self) -> Vec<String> {
        let mut points = Vec::new();
        match self.finding() {
            SweepFinding::Target(_) => points.extend(self.chosen().map(|chosen| {
                format!(
                    "Of the points that meet it, the best by {} is {}: {}.",
                    phrase(self.yardstick()),
                    self.place(chosen),
                    service_in_brief(chosen)
                )
            })),
            SweepFinding::Demand { least, most } => points.push(format!(
                "The mean wait of those who are seated goes from {} to {}.",
                or_none(least, Metric::WaitMean),
                or_none(most, Metric::WaitMean)
            )),
            SweepFinding::Single(_) | SweepFinding::Ranked { .. } | SweepFinding::Alike => {}
        }
        points.extend(self.steps().into_iter().map(|step| self.what_it_buys(step)));
        points.extend(self.load_of_a_server());
        points.extend(self.of_the_shifts());
        let mut prices = Vec::new();
        let mut close_calls = None;
        for drawback in self.drawbacks() {
            match drawback {
                Drawback::Price {
                    metric,
                    chosen,
                    other,
                    declines_more,
                } => prices.push(self.price(metric, chosen, other, declines_more)),
                Drawback::CloseCalls(close) => {
                    close_calls = Some(format!(
                        "It is a close call {}: more runs could put it on the other side of the target.",
                        self.places(&close)
                    ));
                }
            }
        }
        if !prices.is_empty() {
            points.push(format!("The best has a price. {}", prices.join(" ")));
        }
        points.extend(close_calls);
        points
    }

    /// The shifts for which the week's choice is not good enough, or not the best.
    fn of_the_shifts(&self) -> Vec<String> {
        let Some(chosen) = self.chosen() else {
            return Vec::new();
        };
        let place = format!("With {}", self.place(chosen));
        let mut points = misses(&place, &self.targets, &chosen.metrics, &chosen.shifts);
        let mut clauses = Vec::new();
        for own in self.own_bests(chosen) {
            let names: Vec<String> = own
                .shifts
                .iter()
                .map(|&shift| chosen.shifts[shift].name.clone())
                .collect();
            clauses.push(format!(
                "for {} it is {}",
                listed(&names),
                self.place(own.point)
            ));
        }
        if !clauses.is_empty() {
            points.push(format!(
                "The best for the week is not the best for every shift: {}.",
                clauses.join("; ")
            ));
        }
        points
    }

    fn what_it_buys(&self, step: Step<'_>) -> String {
        let metrics = &step.to.metrics;
        let told = |metric| Some(moves_by(metric, step.change(metric)?, metrics));
        let bought = [Metric::Covers, Metric::WaitMean, Metric::Revenue];
        let bought: Vec<String> = bought.into_iter().filter_map(told).collect();
        let bought = if bought.is_empty() {
            "covers, waits and revenue show no clear change".to_owned()
        } else {
            listed(&bought)
        };
        let profit = match told(Metric::Profit) {
            Some(change) => change + &per_run(metrics, Metric::Profit),
            None => "there is no clear change in profit".to_owned(),
        };
        format!(
            "From {} to {}, {bought}. After costs, {profit}.",
            self.place(step.from),
            self.value(step.to)
        )
    }

    fn price(&self, metric: Metric, chosen: &Point, other: &Point, declines_more: bool) -> String {
        let mut sentence = format!(
            "{} {}{}, against {} with {}",
            capitalised(&subject_and_verb(metric, "is", "are")),
            figure(&chosen.metrics, metric),
            per_run(&chosen.metrics, metric),
            figure(&other.metrics, metric),
            self.place(other)
        );
        if declines_more {
            sentence += &format!(
                ", and {} bookings are declined, against {}",
                figure(&chosen.metrics, Metric::Declined),
                figure(&other.metrics, Metric::Declined)
            );
        }
        sentence + "."
    }

    pub(super) fn growing_queues(&self) -> Option<Diagnostic> {
        let mut growing: Vec<&Point> = self.points.iter().collect();
        growing.retain(|point| point.growing_queue.is_some());
        let queues: Vec<_> = growing
            .iter()
            .filter_map(|point| point.growing_queue)
            .collect();
        never_settles(&self.places(&growing), &queues)
    }
}

/// Where nobody comes, a wait or a share is undefined.
fn or_none(point: &Point, metric: Metric) -> String {
    match point.metrics[metric].value {
        Some(_) => figure(&point.metrics, metric),
        None => "none".to_owned(),
    }
}

fn service_in_brief(point: &Point) -> String {
    let covers = figure(&point.metrics, Metric::Covers);
    let run = run_of(&point.metrics);
    if point.metrics.or_zero(Metric::UnservedShare) == 0.0 {
        return format!("a {run} has {covers} covers, and no party goes without a table");
    }
    let unserved = figure(&point.metrics, Metric::UnservedShare);
    format!("a {run} has {covers} covers, and {unserved} of parties go without a table")
}
