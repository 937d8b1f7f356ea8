//! A fit as JSON and CSV.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::history::fit::hidden::Hidden;
use crate::history::fit::score::{Occupancy, Score};
use crate::history::fit::{Fit, FittedShift};
use crate::show::csv::CsvTable;
use crate::show::{csv, json};
use crate::time::{Millis, minutes};

fn periods(curve: &[Occupancy]) -> Value {
    let period = |period: &Occupancy| {
        let from = minutes::json(period.span.start.as_minutes());
        json::joined(json!({ "from": from }), json!(period.guests))
    };
    curve.iter().map(period).collect()
}

fn score(score: &Score) -> Value {
    json!({
        "services": score.services,
        "covers": score.covers,
        "revenue": score.revenue,
        "peak_guests": score.peak,
        "curve": score.curve_miss,
        "guests_by_time": periods(&score.curve),
    })
}

fn shift(shift: &FittedShift) -> Value {
    let mut far_out = Vec::new();
    for night in &shift.far_out {
        let date = night.date.to_string();
        far_out.push(json!({ "date": date, "parties": night.count, "usual": night.usual }));
    }
    let keys = json!({
        "name": shift.shift.as_ref().map(|shift| &shift.name),
        "days": shift.shift.as_ref().map_or(&[][..], |shift| &shift.days),
        "opens": shift.hours.clock(Millis::ZERO),
        "last_arrival": shift.hours.clock(shift.hours.last_arrival),
        "verdict": shift.trust(),
        "hidden_demand": shift.hidden.share(),
        "too_full_to_tell": matches!(shift.hidden, Hidden::AtLeast(_)),
        "far_out": far_out,
        "held_out": shift.held_out.as_ref().map(score),
    });
    json::joined(keys, score(&shift.fitted))
}

pub(super) fn csv_table(fit: &Fit) -> CsvTable<'_> {
    let header = [
        "from",
        "to",
        "guests_history",
        "guests_model",
        "shift",
        "held_out_history",
        "held_out_model",
    ];
    let mut rows = Vec::new();
    for shift in &fit.shifts {
        for (position, period) in shift.fitted.curve.iter().enumerate() {
            let held_out = shift
                .held_out
                .as_ref()
                .and_then(|score| score.curve.get(position));
            rows.push(vec![
                period.span.start.to_string(),
                period.span.end.to_string(),
                period.guests.history.to_string(),
                period.guests.model.to_string(),
                shift.name().to_owned(),
                csv::cell(held_out.map(|period| period.guests.history)),
                csv::cell(held_out.map(|period| period.guests.model)),
            ]);
        }
    }
    CsvTable::new(header, rows)
}

impl Serialize for Fit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fullest = &self.fullest_shift().fitted;
        let sections = self.room.odd_sections.iter();
        let left_out = sections.filter(|section| section.is_left_out);
        let figures = json!({
            "seed": self.model.seed,
            "runs": self.model.runs,
            "used": self.account.used(),
            "services": self.services(),
            "covers": self.covers(),
            "stay_mean": self.stay_mean,
            "covers_a_service": self.covers_a_service(),
            "guests_by_time": periods(&fullest.curve),
            "peak_guests": fullest.peak.sides,
            "replaced": self.replaced,
            "verdict": self.trust(),
            "doubts": self.reasons_to_doubt(),
            "hidden_demand": self.hidden_demand(),
            "weeks": self.weeks,
            "held_out_weeks": self.held_out_weeks,
            "measured_reset": self.room.reset.map(|reset| reset.minutes),
            "sales_share": self.sales_share(),
            "since": self.changes.since.map(|date| date.to_string()),
            "changes": self.changes.json(),
            "assumed_joins": self.room.assumed_joins,
            "stools_left_out": self.room.stools_left_out,
            "hardly_used": self.room.hardly_used,
            "sections_left_out": Vec::from_iter(left_out.map(|section| &section.name)),
            "shifts": Vec::from_iter(self.shifts.iter().map(shift)),
        });
        self.account.serialize_after(&figures, serializer)
    }
}
