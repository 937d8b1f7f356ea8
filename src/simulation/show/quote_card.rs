//! The host's quote card.

use serde_json::{Value, json};

use crate::measure::{QUOTE_GROUPS, Quote, Summary};
use crate::show::json::object;
use crate::show::page::TextTable;
use crate::time::{Hours, minutes};

/// Stands for a bound that would mislead.
const NO_QUOTE: &str = "no quote";

/// A quote is read against the rest of its row, and against firm quotes for the half hours before and after it.
fn cell(summary: &Summary, row: usize, group: usize) -> String {
    let (_, quotes) = summary.quotes[row];
    let mut beside = quotes.to_vec();
    for (_, near) in summary
        .quotes
        .iter()
        .take(row + 2)
        .skip(row.saturating_sub(1))
    {
        if matches!(near[group], Quote::Within(_)) {
            beside.push(near[group]);
        }
    }
    match quotes[group] {
        quote if quote.understates(&beside) => NO_QUOTE.to_owned(),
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
    for (position, (from, quotes)) in summary.quotes.iter().enumerate() {
        if quotes.iter().any(|&quote| quote != Quote::TooFew) {
            let mut row = vec![hours.clock(*from)];
            row.extend(groups.iter().map(|&group| cell(summary, position, group)));
            rows.push(row);
        }
    }
    TextTable::new(
        "The host's quote card: minutes, by party size",
        header,
        rows,
    )
}

pub(super) fn json(summary: &Summary) -> Vec<Value> {
    let cell = |quote: Quote| match quote {
        Quote::Within(minutes) => json!({ "minutes": minutes, "over": false }),
        Quote::Over(minutes) => json!({ "minutes": minutes, "over": true }),
        Quote::TooFew => Value::Null,
    };
    let mut half_hours = Vec::new();
    for (from, quotes) in &summary.quotes {
        half_hours.push(json!({
            "from": minutes::json(from.as_minutes()),
            "by_size": object(QUOTE_GROUPS.into_iter().zip(quotes.map(cell))),
        }));
    }
    half_hours
}
