//! The result of `forecast`.

mod data;
mod markable;
mod remarks;
#[cfg(feature = "svg")]
mod report;
mod tables;

#[cfg(feature = "front")]
pub use markable::Markable;

use jiff::civil::Date;

use super::coming::{ComingService, in_order};
use super::week::PlannedService;
use super::{Covers, Forecast};
use crate::error::Diagnostic;
use crate::numerals::number;
use crate::scenario::{Scenario, expand_ids};
use crate::show::Report;
use crate::show::csv::CsvTable;
use crate::show::page::{Card, Page};
use crate::show::words::{ids, long_date};

/// Such as `Sat 14 Mar`.
fn short_date(date: Date) -> String {
    date.strftime("%a %-d %b").to_string()
}

/// Such as `Saturday 14 March`.
fn day_and_date(date: Date) -> String {
    date.strftime("%A %-d %B").to_string()
}

fn is_a_range(first: &str, last: &str) -> bool {
    expand_ids(&format!("{first}-{last}")).is_ok_and(|ids| ids.len() > 1)
}

fn range(covers: Covers) -> String {
    format!("{} to {}", number(covers.low, 0), number(covers.high, 0))
}

impl Forecast {
    /// None has a plan if there are no tables to simulate.
    fn services_and_plans(
        &self,
    ) -> impl Iterator<Item = (&ComingService, Option<&PlannedService>)> {
        let plan = |position: usize| self.week.as_ref().ok().map(|week| &week.services[position]);
        self.services
            .iter()
            .enumerate()
            .map(move |(position, service)| (service, plan(position)))
    }

    /// Such as `300-308`, if the floor has no other table between those.
    fn tables_called(&self, tables: &[String]) -> String {
        let side_rooms = self
            .side_rooms
            .iter()
            .filter(|room| room.iter().all(|id| tables.contains(id)));
        if side_rooms.clone().count() > 1
            && side_rooms.clone().map(Vec::len).sum::<usize>() == tables.len()
        {
            return Vec::from_iter(side_rooms.map(|room| self.tables_called(room))).join(", ");
        }
        match &in_order(tables)[..] {
            own @ [first, _, .., last]
                if self.table_ids.windows(own.len()).any(|run| run == own)
                    && is_a_range(first, last) =>
            {
                format!("{first}-{last}")
            }
            own => ids(own),
        }
    }

    fn headline(&self) -> String {
        let Some(busiest) = self
            .days
            .iter()
            .rev()
            .max_by(|one, other| one.covers.likely.total_cmp(&other.covers.likely))
        else {
            return String::new();
        };
        let (day, covers) = (day_and_date(busiest.date), number(busiest.covers.likely, 0));
        let range = range(busiest.covers);
        if self.days.len() == 1 {
            return format!(
                "Expect about {covers} covers on {day}, and 8 times in 10 from {range}."
            );
        }
        let but = if self.left_out.is_empty() {
            ""
        } else {
            " at the tables"
        };
        let all = number(self.days.iter().map(|day| day.covers.likely).sum(), 0);
        format!(
            "Expect about {all} covers{but} in all. The busiest day is {day}, with about {covers}, and 8 times in 10 from {range}."
        )
    }

    fn page(&self) -> Page {
        let mut dates = Vec::from([self.told.start, self.told.end].map(long_date));
        dates.dedup();
        let title = format!("{}: forecast for {}", self.name, dates.join(" to "));
        let doubts = self
            .week
            .iter()
            .flat_map(|week| &week.doubts)
            .map(Diagnostic::doubt);
        let headline = [Some(self.headline()), self.of_the_crowded()];
        Page::new(
            title,
            Vec::from_iter(headline.into_iter().flatten()).join(" "),
        )
        .with_cards([Card::of_doubts(doubts.collect())])
        .with_worth_knowing(self.of_the_days())
        .table(tables::days(self))
        .table(tables::services(self))
        .table(tables::rota(self))
        .say(self.of_the_test())
        .say(self.of_the_waits())
        .say(self.of_the_rota())
    }
}

impl Report for Forecast {
    fn text(&self) -> String {
        self.page().text()
    }

    fn csv_table(&self) -> CsvTable<'_> {
        data::csv_table(self)
    }

    fn doubts(&self) -> Vec<Diagnostic> {
        self.scenario().map(Scenario::doubts).unwrap_or_default()
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = self.account.all_warnings();
        for warning in &self.book_warnings {
            if !warnings.contains(warning) {
                warnings.push(warning.clone());
            }
        }
        warnings.extend(self.request_for_a_load());
        warnings
    }
}
