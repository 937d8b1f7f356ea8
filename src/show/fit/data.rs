//! A fit as JSON and CSV.

use std::io::{self, Write};

use serde::Serialize;

use crate::show::account::SetAsideJson;
use crate::show::{csv, json};
use crate::study::fit::{
    Figure, FittedShift, Hidden, Measurable, Miss, Occupancy, Score, SideBySide, Trust,
};
use crate::study::{Fit, minutes};
use crate::time::Millis;

#[derive(Serialize)]
struct FitJson<'a> {
    seed: u64,
    runs: u64,
    rows: usize,
    used: usize,
    services: usize,
    covers: u64,
    stay_mean: Option<f64>,
    covers_a_service: SideBySide,
    guests_by_time: Vec<PeriodJson>,
    set_aside: SetAsideJson<'a>,
    peak_guests: SideBySide,
    replaced: &'a [Measurable],
    verdict: Trust,
    doubts: Vec<String>,
    hidden_demand: f64,
    weeks: usize,
    held_out_weeks: usize,
    measured_reset: Option<f64>,
    hardly_used: &'a [String],
    sections_left_out: Vec<&'a str>,
    shifts: Vec<ShiftJson<'a>>,
}

#[derive(Serialize)]
struct ShiftJson<'a> {
    name: Option<&'a str>,
    days: &'a [String],
    opens: String,
    last_arrival: String,
    verdict: Trust,
    hidden_demand: f64,
    too_full_to_tell: bool,
    far_out: Vec<FarOutJson>,
    #[serde(flatten)]
    fitted: ScoreJson,
    held_out: Option<ScoreJson>,
}

#[derive(Serialize)]
struct FarOutJson {
    date: String,
    parties: usize,
    usual: usize,
}

#[derive(Serialize)]
struct ScoreJson {
    services: usize,
    covers: Figure,
    revenue: Option<Figure>,
    peak_guests: Figure,
    curve: Miss,
    guests_by_time: Vec<PeriodJson>,
}

#[derive(Serialize)]
struct PeriodJson {
    #[serde(serialize_with = "minutes::serialize")]
    from: f64,
    #[serde(flatten)]
    guests: SideBySide,
}

fn periods(curve: &[Occupancy]) -> Vec<PeriodJson> {
    let as_json = |period: &Occupancy| PeriodJson {
        from: period.span.start.as_minutes(),
        guests: period.guests,
    };
    curve.iter().map(as_json).collect()
}

impl ScoreJson {
    fn of(score: &Score) -> Self {
        Self {
            services: score.services,
            covers: score.covers,
            revenue: score.revenue,
            peak_guests: score.peak,
            curve: score.curve_miss,
            guests_by_time: periods(&score.curve),
        }
    }
}

impl<'a> ShiftJson<'a> {
    fn of(shift: &'a FittedShift) -> Self {
        let mut far_out = Vec::new();
        for night in &shift.far_out {
            far_out.push(FarOutJson {
                date: night.date.to_string(),
                parties: night.parties,
                usual: night.usual,
            });
        }
        Self {
            name: shift.shift.as_ref().map(|shift| shift.name.as_str()),
            days: shift.shift.as_ref().map_or(&[], |shift| &shift.days),
            opens: shift.hours.clock(Millis::ZERO),
            last_arrival: shift.hours.clock(shift.hours.last_arrival),
            verdict: shift.trust(),
            hidden_demand: shift.hidden.share(),
            too_full_to_tell: matches!(shift.hidden, Hidden::AtLeast(_)),
            far_out,
            fitted: ScoreJson::of(&shift.fitted),
            held_out: shift.held_out.as_ref().map(ScoreJson::of),
        }
    }
}

pub(super) fn write_json(fit: &Fit, out: &mut dyn Write) -> io::Result<()> {
    let fullest = &fit.fullest_shift().fitted;
    let left_out = fit
        .room
        .odd_sections
        .iter()
        .filter(|section| section.is_left_out);
    let document = FitJson {
        seed: fit.model.seed,
        runs: fit.model.runs,
        rows: fit.account.rows,
        used: fit.account.used(),
        services: fit.services(),
        covers: fit.covers(),
        stay_mean: fit.stay_mean,
        covers_a_service: fit.covers_a_service(),
        guests_by_time: periods(&fullest.curve),
        set_aside: SetAsideJson(&fit.account),
        peak_guests: fullest.peak.sides,
        replaced: &fit.replaced,
        verdict: fit.trust(),
        doubts: fit.doubts(),
        hidden_demand: fit.hidden_demand(),
        weeks: fit.weeks,
        held_out_weeks: fit.held_out_weeks,
        measured_reset: fit.room.reset.map(|reset| reset.minutes),
        hardly_used: &fit.room.hardly_used,
        sections_left_out: left_out.map(|section| section.name.as_str()).collect(),
        shifts: fit.shifts.iter().map(ShiftJson::of).collect(),
    };
    json::write(out, &document)
}

pub(super) fn write_csv(fit: &Fit, out: &mut dyn Write) -> io::Result<()> {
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
    csv::write_table(out, header, rows)
}
