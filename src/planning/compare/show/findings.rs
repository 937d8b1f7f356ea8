//! The findings of `compare`.

use crate::error::Diagnostic;
use crate::measure::{Metric, Verdict};
use crate::planning::compare::findings::Balance;
use crate::planning::compare::{Alternative, Comparison};
use crate::results::changes::{all_moves, key_changes, moves, never_settles};
use crate::results::selection;
use crate::results::shifts::Dissent;
use crate::show::page::Page;
use crate::show::words::{self, capitalised, sizes_in_words};

impl Comparison {
    /// A page with the findings, and no tables yet.
    pub(super) fn lead(&self, title: String) -> Page {
        if let [only] = &self.alternatives[..] {
            let shown = selection::headline_of(self.all_metrics());
            return Page::new(title, self.balance(only))
                .with_key_figures(key_changes(shown, &only.difference))
                .with_worth_knowing(self.worth_knowing(only));
        }
        let mut balances = Vec::new();
        for other in &self.alternatives {
            let mut sentences = vec![self.balance(other)];
            sentences.extend(self.what_it_buys(other));
            sentences.extend(self.dissent(other).map(Dissent::sentence));
            balances.push(sentences.join(" "));
        }
        Page::new(title, self.leader()).with_worth_knowing(balances)
    }

    fn leader(&self) -> String {
        let by = self.yardstick();
        let baseline = &self.baseline.name;
        let (more, most) = match by {
            Metric::Profit => ("makes more profit", "makes the most profit"),
            Metric::Revenue => ("earns more", "earns the most"),
            _ => ("serves more guests", "serves the most guests"),
        };
        match self.leaders().first() {
            None => format!("No alternative clearly {more} than {baseline}."),
            Some(leader) => format!(
                "{} {most}: against {baseline}, {}.",
                leader.case.name,
                moves(by, &leader.difference)
            ),
        }
    }

    fn balance(&self, alternative: &Alternative) -> String {
        let baseline = &self.baseline.name;
        let name = &alternative.case.name;
        let weightiest = |metrics: &[Metric]| moves(metrics[0], &alternative.difference);
        match self.balance_of(alternative) {
            Balance::Untested => format!(
                "One {} is too few to tell {name} from {baseline}.",
                self.run()
            ),
            Balance::Level => {
                format!("There is no clear difference between {name} and {baseline}.")
            }
            Balance::Better { gains } => {
                format!(
                    "{name} does better than {baseline}: {}.",
                    weightiest(&gains)
                )
            }
            Balance::Worse { costs } => {
                format!("{name} does worse than {baseline}: {}.", weightiest(&costs))
            }
            Balance::TradeOff { gains, costs } => format!(
                "{name} is a trade-off against {baseline}: {}, but {}.",
                weightiest(&gains),
                weightiest(&costs)
            ),
        }
    }

    fn worth_knowing(&self, alternative: &Alternative) -> Vec<String> {
        let mut points = Vec::from_iter(self.what_it_buys(alternative));
        points.extend(self.dissent(alternative).map(Dissent::sentence));
        points.extend(alternative.who_is_served());
        if let Balance::Worse { costs } | Balance::TradeOff { costs, .. } =
            self.balance_of(alternative)
            && costs.contains(&Metric::KitchenDelayP90)
        {
            let delay = |metrics| words::figure(metrics, Metric::KitchenDelayP90);
            points.push(format!(
                "The kitchen falls further behind: 9 in 10 orders are begun within {}, against {}.",
                delay(&alternative.case.metrics),
                delay(&self.baseline.metrics)
            ));
        }
        points
    }

    /// Where there are costs: what changes before them, and what is left.
    fn what_it_buys(&self, alternative: &Alternative) -> Option<String> {
        let difference = &alternative.difference;
        let bought = [Metric::Covers, Metric::WaitMean, Metric::Revenue];
        let changes = selection::changed(&bought, difference);
        if self.yardstick() != Metric::Profit || changes.is_empty() {
            return None;
        }
        let profit = if difference[Metric::Profit].is_clear() {
            moves(Metric::Profit, difference)
        } else {
            "there is no clear change in profit".to_owned()
        };
        Some(format!(
            "{}. After costs, {profit}.",
            capitalised(&all_moves(&changes, difference))
        ))
    }

    pub(crate) fn growing_queues(&self) -> impl Iterator<Item = Diagnostic> {
        self.cases().filter_map(|case| {
            never_settles(&format!("in {}", case.name), case.growing_queue.as_slice())
        })
    }
}

impl Alternative {
    fn who_is_served(&self) -> Vec<String> {
        let difference = &self.difference;
        let mut points = Vec::new();
        let served = selection::changed(&[Metric::UnservedShare, Metric::Declined], difference);
        if !served.is_empty() {
            points.push(capitalised(&all_moves(&served, difference)) + ".");
        }
        if Verdict::among(Metric::WaitMean, difference) == Verdict::ShorterForFewer {
            let wait = capitalised(&moves(Metric::WaitMean, difference));
            points.push(format!(
                "{wait}, but fewer guests get a table, and only their waits are counted."
            ));
        }
        points.extend(self.who_gains());
        points
    }

    /// Which sizes of party clearly gain or lose, if any do.
    pub(crate) fn who_gains(&self) -> Option<String> {
        let unserved = Metric::UnservedShare;
        let effects = [
            (unserved, Verdict::Better, "get a table more often"),
            (unserved, Verdict::Worse, "go without a table more often"),
            (Metric::WaitMean, Verdict::Better, "wait less"),
            (Metric::WaitMean, Verdict::Worse, "wait longer"),
        ];
        let mut sentences = Vec::new();
        for (metric, verdict, effect) in effects {
            let sizes = self.sizes_with(metric, verdict);
            if !sizes.is_empty() {
                sentences.push(format!("Parties of {} {effect}.", sizes_in_words(&sizes)));
            }
        }
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }
}
