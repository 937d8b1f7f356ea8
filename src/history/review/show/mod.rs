//! The result of `review`.

mod change;
#[cfg(feature = "svg")]
mod charts;
mod data;
mod findings;
mod gaps;
#[cfg(feature = "svg")]
mod report;
mod tables;
mod words;

use super::Review;
use super::figures::trend::Week;
use crate::error::{Diagnostic, file_name};
use crate::numerals::{counted, number};
use crate::show::Report;
use crate::show::csv::CsvTable;
use crate::show::page::{Block, Card, Entry, KeyFigure, Page};
use crate::show::words::capitalised;
use words::{amount, long_date};

impl Review {
    fn name(&self) -> String {
        match &self.figures.sites[..] {
            [only] if !only.is_empty() => only.clone(),
            [_] => file_name(&self.account.name()).to_owned(),
            sites => counted(sites.len(), "site"),
        }
    }

    /// Such as `Quay, 1 January 2025 to 31 March 2025`.
    fn title(&self) -> String {
        let trend = &self.figures.trend;
        let [first, last] = [trend.first_date, trend.last_date].map(long_date);
        let name = match &self.figures.money.by_section[..] {
            _ if !self.is_filtered => self.name(),
            [section] => format!("{} ({})", self.name(), section.name),
            _ => format!("{} (chosen rows)", self.name()),
        };
        if first == last {
            format!("{name}, {first}")
        } else {
            format!("{name}, {first} to {last}")
        }
    }

    fn headline(&self) -> String {
        let (total, trend) = (&self.figures.money.total, &self.figures.trend);
        let covers = counted(total.covers, "cover");
        let mut text = match total.revenue {
            Some(sales) => format!("Sales came to {}, with {covers}.", amount(sales)),
            None => format!(
                "The files have {covers}, in {}.",
                counted(total.parties, "party")
            ),
        };
        if let Some(covers) = trend
            .mean(|week| Some(week.covers as f64))
            .filter(|_| trend.weeks.len() > 1)
        {
            let covers = counted(covers.round() as u64, "cover");
            text += &match trend.mean(Week::whole_revenue) {
                Some(sales) => format!(" An average week brought {} and {covers}.", amount(sales)),
                None => format!(" An average week had {covers}."),
            };
        }
        text
    }

    fn key_figures(&self) -> Vec<KeyFigure> {
        let figures = &self.figures;
        let alone = figures
            .money
            .by_site
            .first()
            .filter(|_| figures.sites.len() == 1);
        let meals = figures
            .fullness
            .iter()
            .flat_map(|fullness| &fullness.by_meal);
        let fullest = meals
            .filter(|_| alone.is_some())
            .max_by(|a, b| a.full_services().total_cmp(&b.full_services()));
        let full = fullest.map(|meal| {
            KeyFigure::new(
                format!("{} with a full room", capitalised(words::meals(meal.meal))),
                words::share(meal.full.share),
            )
        });
        let all = [
            (
                "Sales a week",
                figures.trend.mean(Week::whole_revenue).map(amount),
            ),
            (
                "Covers a week",
                figures
                    .trend
                    .mean(|week| Some(week.covers as f64))
                    .map(|covers| number(covers, 0)),
            ),
            (
                "Spend a guest at a table",
                alone.and_then(|site| site.spend).map(amount),
            ),
            (
                "Median stay",
                alone.and_then(|site| site.stay_median).map(words::minutes),
            ),
        ];
        all.into_iter()
            .filter_map(|(label, value)| Some(KeyFigure::new(label, value?)))
            .chain(full)
            .collect()
    }

    fn page(&self) -> Page {
        let entries = self.findings.iter().map(|finding| self.entry(finding));
        let page = Page::new(self.title(), self.headline())
            .with_key_figures(self.key_figures())
            .with_cards([Card::new("What stands out", entries).ranked()]);
        let mut page = tables::add(page, self);
        let gaps = gaps::of(&self.figures);
        if !gaps.is_empty() {
            let gaps = gaps.into_iter().map(|gap| Entry::plain(gap.to_owned()));
            page.notes
                .push(Block::Card(Card::new("What these files cannot show", gaps)));
        }
        page
    }
}

impl Report for Review {
    fn text(&self) -> String {
        self.page().text()
    }

    fn csv_table(&self) -> CsvTable<'_> {
        data::csv_table(self)
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        [self.scenario_warnings.clone(), self.account.all_warnings()].concat()
    }
}
