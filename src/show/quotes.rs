//! The host's quote card.

use serde::Serialize;

use super::json::Pairs;
use super::page::TextTable;
use crate::measure::{QUOTE_GROUPS, Quote, Summary};
use crate::study::minutes;
use crate::time::Hours;

fn cell(quote: Quote) -> String {
    match quote {
        Quote::Within(minutes) => minutes.to_string(),
        Quote::Over(minutes) => format!("over {minutes}"),
        Quote::TooFew => String::new(),
    }
}

/// Rows and columns with nothing to quote are left out.
pub(super) fn card(summary: &Summary, hours: Hours) -> TextTable {
    let is_quoted = |group: usize| {
        summary
            .quotes
            .iter()
            .any(|(_, quotes)| quotes[group] != Quote::TooFew)
    };
    let groups: Vec<usize> = (0..QUOTE_GROUPS.len())
        .filter(|&group| is_quoted(group))
        .collect();
    let mut header = vec!["From"];
    header.extend(groups.iter().map(|&group| QUOTE_GROUPS[group]));
    let mut rows = Vec::new();
    for (from, quotes) in &summary.quotes {
        if quotes.iter().any(|&quote| quote != Quote::TooFew) {
            let mut row = vec![hours.clock(*from)];
            row.extend(groups.iter().map(|&group| cell(quotes[group])));
            rows.push(row);
        }
    }
    TextTable::new(
        "The host's quote card: minutes, by party size",
        header,
        rows,
    )
}

#[derive(Serialize)]
pub(super) struct HalfHourJson {
    #[serde(serialize_with = "minutes::serialize")]
    from: f64,
    by_size: Pairs<&'static str, Option<QuoteJson>>,
}

#[derive(Serialize)]
struct QuoteJson {
    minutes: usize,
    over: bool,
}

fn quote_json(quote: Quote) -> Option<QuoteJson> {
    match quote {
        Quote::Within(minutes) => Some(QuoteJson {
            minutes,
            over: false,
        }),
        Quote::Over(minutes) => Some(QuoteJson {
            minutes,
            over: true,
        }),
        Quote::TooFew => None,
    }
}

pub(super) fn json(summary: &Summary) -> Vec<HalfHourJson> {
    let mut half_hours = Vec::new();
    for (from, quotes) in &summary.quotes {
        half_hours.push(HalfHourJson {
            from: from.as_minutes(),
            by_size: QUOTE_GROUPS
                .into_iter()
                .zip(quotes.map(quote_json))
                .collect(),
        });
    }
    half_hours
}
