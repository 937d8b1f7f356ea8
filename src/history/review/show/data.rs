//! A review as JSON and CSV.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::tables::kind_in_words;
use crate::history::review::Review;
use crate::history::review::figures::fullness::Fullness;
use crate::show::csv::CsvTable;
use crate::show::json::joined;

/// The lists of the JSON that the CSV has, one below the other.
const CSV_LISTS: [&str; 7] = [
    "accounted",
    "by_site",
    "by_section",
    "by_week",
    "by_hour",
    "by_size",
    "by_table",
];
const CSV_COLUMNS: [&str; 27] = [
    "list",
    "what",
    "name",
    "week",
    "day",
    "hour",
    "size",
    "site",
    "section",
    "table",
    "seats",
    "orders",
    "sales",
    "parties",
    "covers",
    "revenue",
    "is_whole",
    "arrivals",
    "guests",
    "seat_occupancy",
    "table_occupancy",
    "revpash",
    "servers",
    "stay_median",
    "stay_p80",
    "spend",
    "full_share",
];

pub(super) fn csv_table(review: &Review) -> CsvTable<'_> {
    let mut figures = review.figures_json();
    let mut rows = Vec::new();
    for list in CSV_LISTS {
        if let Value::Array(items) = figures[list].take() {
            rows.extend(
                items
                    .into_iter()
                    .map(|item| joined(json!({ "list": list }), item)),
            );
        }
    }
    CsvTable::of_keys(CSV_COLUMNS.to_vec(), rows)
}

impl Review {
    /// `figures` with the name of their site.
    fn of_site(&self, site: usize, figures: impl Serialize) -> Value {
        let name = Some(&self.figures.sites[site]).filter(|name| !name.is_empty());
        joined(json!({ "site": name }), json!(figures))
    }

    fn findings_json(&self) -> Vec<Value> {
        let mut findings = Vec::new();
        for finding in &self.findings {
            let entry = self.entry(finding);
            findings.push(joined(
                json!({ "sentence": entry.sentence, "detail": entry.detail }),
                json!(finding),
            ));
        }
        findings
    }

    fn sites_json(&self) -> Vec<Value> {
        let fullness = self.figures.fullness.as_ref();
        let mut sites = Vec::new();
        if self.figures.sites.iter().any(|name| !name.is_empty()) {
            for (position, site) in self.figures.money.by_site.iter().enumerate() {
                let full_share = fullness.and_then(|fullness| fullness.by_site.get(&position));
                sites.push(joined(json!(site), json!({ "full_share": full_share })));
            }
        }
        sites
    }

    fn hours_json(&self) -> Vec<Value> {
        let mut hours = Vec::new();
        for hour in &self.figures.hours {
            let full_share = self
                .figures
                .fullness
                .as_ref()
                .and_then(|fullness| fullness.by_hour.get(&hour.when));
            hours.push(joined(json!(hour), json!({ "full_share": full_share })));
        }
        hours
    }

    fn figures_json(&self) -> Value {
        let figures = &self.figures;
        let money = &figures.money;
        let mut accounted = Vec::new();
        for (&kind, totals) in &money.by_kind {
            accounted.push(json!({ "what": kind_in_words(kind), "orders": totals.orders, "sales": totals.revenue }));
        }
        let (mut by_table, mut shut, mut turns) = (Vec::new(), Vec::new(), Vec::new());
        for room in &figures.rooms {
            by_table.extend(
                room.tables
                    .iter()
                    .filter(|table| table.is_worth_listing())
                    .map(|table| self.of_site(room.site, table)),
            );
            shut.extend(room.shut.iter().map(|group| self.of_site(room.site, group)));
            let gaps = json!({ "quick_turn": room.quick_turn, "gap_median": room.reset.map(|reset| reset.median) });
            turns.push(self.of_site(room.site, gaps));
        }
        let full_by_meal = |fullness: &Fullness| {
            Vec::from_iter(
                fullness
                    .by_meal
                    .iter()
                    .map(|meal| self.of_site(meal.site, meal)),
            )
        };
        json!({
            "findings": self.findings_json(),
            "first_date": figures.trend.first_date.to_string(),
            "last_date": figures.trend.last_date.to_string(),
            "to_come_from": figures.trend.to_come_from.map(|date| date.to_string()),
            "sales": money.total.revenue,
            "parties": money.total.parties,
            "covers": money.total.covers,
            "accounted": accounted,
            "by_site": self.sites_json(),
            "by_section": money.by_section,
            "by_week": figures.trend.weeks,
            "last_week": figures.trend.last_week,
            "far_out": figures.trend.far_out,
            "by_hour": self.hours_json(),
            "full_share": self.full_share(),
            "full": figures.fullness.as_ref().map(full_by_meal),
            "shut": shut,
            "turns": turns,
            "by_size": figures.sizes.by_size,
            "by_meal": figures.sizes.by_meal,
            "mix": figures.sizes.classes,
            "empty_seats": figures.sizes.empty_seats,
            "seats_are_judged": self.are_seats_judged(),
            "by_table": by_table,
            "bookings": figures.bookings,
            "door": figures.door,
            "servers": Vec::from_iter(figures.servers.iter().map(|meal| self.of_site(meal.site, meal))),
            "change": self.change,
        })
    }
}

impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.account
            .serialize_after(&self.figures_json(), serializer)
    }
}
