//! The plan as JSON and CSV.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::planning::advise::{Advice, Gain, Pressure, TestedIdea};
use crate::show::csv::CsvTable;
use crate::show::{csv, json};
use crate::stats::Estimate;

const CSV_COLUMNS: [&str; 12] = [
    "rank",
    "lever",
    "sentence",
    "by",
    "difference",
    "difference_low",
    "difference_high",
    "survives_less_demand",
    "survives_longer_stays",
    "gain",
    "gain_low",
    "gain_high",
];

fn cells(gain: Option<Gain>) -> impl IntoIterator<Item = String> {
    csv::estimate(Estimate {
        value: gain.map(|gain| gain.likely),
        low: gain.map(|gain| gain.low),
        high: gain.map(|gain| gain.high),
    })
}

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
        row.extend(cells(action.gain));
        rows.push(row);
    }
    let mut together = vec![
        String::new(),
        "together".to_owned(),
        advice.headline(),
        by.name().to_owned(),
    ];
    together.extend(csv::estimate(advice.together()[by]));
    together.extend([String::new(), String::new()]);
    together.extend(cells(advice.gain()));
    rows.push(together);
    CsvTable::new(CSV_COLUMNS, rows)
}

impl Advice {
    fn unsure_json(&self, trial: &TestedIdea) -> Value {
        let gain = trial.gain(self.by);
        json!({ "lever": trial.idea.lever(), "sentence": self.whole_sentence(&trial.idea), "gain": gain })
    }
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
            "sales_share": self.fit().and_then(|fit| fit.sales_share()),
            "today": self.before,
            "actions": self.actions(),
            "together": self.together(),
            "gain": self.gain(),
            "questions": self.questions(),
            "unsure": Vec::from_iter(self.unsure.iter().map(|trial| self.unsure_json(trial))),
            "quiet": self.quiet,
            "booking_settings": self.booking,
            "with_booking_settings": self.with_settings,
        });
        keys.serialize(serializer)
    }
}
