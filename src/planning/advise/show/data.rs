//! The plan as JSON and CSV.

use serde::{Serialize, Serializer};
use serde_json::json;

use crate::planning::advise::{Advice, Pressure};
use crate::show::csv::CsvTable;
use crate::show::{csv, json};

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

pub(super) fn csv_table(advice: &Advice) -> CsvTable<'_> {
    let by = advice.by;
    let mut rows = Vec::new();
    for (action, rank) in advice.actions().into_iter().zip(1_usize..) {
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
        advice.headline(),
        by.name().to_owned(),
    ];
    together.extend(csv::estimate(advice.together()[by]));
    together.resize(CSV_COLUMNS.len(), String::new());
    rows.push(together);
    CsvTable::new(CSV_COLUMNS, rows)
}

impl Serialize for Advice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let keys = json!({
            "seed": self.today.seed,
            "runs": self.today.runs,
            "by": self.by.name(),
            "verdict": self.fit().map(|fit| fit.trust()),
            "doubts": json::sentences(&self.doubts_to_list()),
            "seldom_full": self.pressure == Pressure::SeldomFull,
            "today": self.before,
            "actions": self.actions(),
            "together": self.together(),
            "quiet": self.quiet,
            "booking_settings": self.booking,
            "with_booking_settings": self.with_settings,
        });
        keys.serialize(serializer)
    }
}
