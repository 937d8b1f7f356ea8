//! The keys that a sweep varies, and the values of each.

use crate::error::{Error, Result, Setting, quote};
use crate::scenario::{Scenario, split_setting};
use crate::time::{Hours, Millis, parse_clock};

/// The one key that is not a scenario's: it scales all arrival rates.
pub(super) const DEMAND: &str = "demand";

const MOST_POINTS: usize = 100_000;
const TOO_MANY: &str = "a sweep may have 100,000 points at most; use larger steps";

#[derive(Clone, Debug)]
pub(crate) struct SweepAxis {
    pub(super) key: String,
    pub(crate) values: Vec<String>,
}

impl SweepAxis {
    pub(super) fn has_one_value(&self) -> bool {
        self.values.iter().all(|value| *value == self.values[0])
    }

    /// Whether the key says how many come, which is no choice of the house.
    pub(super) fn is_demand(&self) -> bool {
        let key = self.key.to_lowercase();
        key == DEMAND || key.contains(".per_hour") || key.ends_with(".weight")
    }

    /// The values as numbers, if all are numbers or all are clock times.
    pub(super) fn numbers(&self, scenario: &Scenario) -> Option<Vec<f64>> {
        let values = || {
            self.values
                .iter()
                .map(|value| value.trim_matches(['"', '\'']))
        };
        let numbers: Option<Vec<f64>> = values().map(|value| value.parse().ok()).collect();
        numbers.or_else(|| {
            let clocks: Vec<Millis> = values().map(parse_clock).collect::<Option<_>>()?;
            let hours = nearest_hours(scenario, &clocks)?;
            let minutes = |&clock: &Millis| hours.since_opening(clock).as_minutes();
            Some(clocks.iter().map(minutes).collect())
        })
    }
}

/// Times around midnight fall in order only by the hours of the shift that they are about.
pub(super) fn nearest_hours(scenario: &Scenario, clocks: &[Millis]) -> Option<Hours> {
    let farthest = |hours: &Hours| {
        let distance = |&clock: &Millis| hours.distance(hours.since_opening(clock));
        clocks.iter().map(distance).max()
    };
    let services = scenario.services().iter();
    services.map(|service| service.hours).min_by_key(farthest)
}

/// Reads settings such as `demand=0.5:2:0.1` and `service.reset=0,5,10`.
pub(super) fn read_axes(vary: &[&str]) -> Result<Vec<SweepAxis>> {
    if vary.is_empty() {
        return Err(Error::bad_value(
            "a sweep needs something to vary, such as demand=0.5:2:0.1",
        ));
    }
    let mut axes: Vec<SweepAxis> = Vec::new();
    let mut points = 1;
    for setting in vary {
        let fault = |problem: &str| {
            Error::in_setting(Setting::Vary, format!("{}: {problem}", quote(setting)))
        };
        let (mut key, text) = split_setting(setting, "demand=0.5:2:0.1")?;
        if key.eq_ignore_ascii_case(DEMAND) {
            key = DEMAND;
        }
        if axes.iter().any(|axis| axis.key.eq_ignore_ascii_case(key)) {
            return Err(fault("this key is varied twice"));
        }
        let values = match ValueRange::parse(text) {
            Some(steps) => steps.values().map_err(fault)?,
            None => split_list(text),
        };
        points = values.len().saturating_mul(points);
        if points > MOST_POINTS {
            return Err(fault(TOO_MANY));
        }
        if values.iter().any(String::is_empty) {
            return Err(fault(
                "expected a list such as 0,5,10 or a range such as 0.5:2:0.1",
            ));
        }
        axes.push(SweepAxis {
            key: key.to_owned(),
            values,
        });
    }
    Ok(axes)
}

/// Splits at commas outside brackets and quotes.
fn split_list(text: &str) -> Vec<String> {
    let mut values = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    let mut is_quoted = false;
    for (position, character) in text.char_indices() {
        match character {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '[' | '{' => depth += 1,
            ']' | '}' => depth -= 1,
            ',' if depth == 0 => {
                values.push(text[start..position].trim().to_owned());
                start = position + 1;
            }
            _ => {}
        }
    }
    values.push(text[start..].trim().to_owned());
    values
}

/// A range written `FROM:TO:STEP`.
struct ValueRange {
    first: f64,
    last: f64,
    step: f64,
}

impl ValueRange {
    fn parse(text: &str) -> Option<Self> {
        let numbers: Vec<f64> = text
            .split(':')
            .map(|part| part.trim().parse().ok())
            .collect::<Option<_>>()?;
        match numbers[..] {
            [first, last, step] => Some(Self { first, last, step }),
            _ => None,
        }
    }

    /// Steps in whole units of the last decimal place, so that 0.1 + 0.2 is 0.3.
    fn values(&self) -> Result<Vec<String>, &'static str> {
        let places = decimals(self.first)
            .max(decimals(self.last))
            .max(decimals(self.step));
        let scale = 10_f64.powi(places as i32);
        let first = (self.first * scale).round();
        let last = (self.last * scale).round();
        let step = (self.step * scale).round();
        let steps = ((last - first) / step).floor();
        if steps.is_nan() || steps < 0.0 || step == 0.0 || !step.is_finite() {
            return Err("expected a range FROM:TO:STEP whose step leads from the one to the other");
        }
        if steps >= MOST_POINTS as f64 {
            return Err(TOO_MANY);
        }
        let value = |count: u32| (first + f64::from(count) * step) / scale;
        Ok((0..=steps as u32)
            .map(|count| value(count).to_string())
            .collect())
    }
}

fn decimals(number: f64) -> usize {
    match number.to_string().split_once('.') {
        Some((_, fraction)) => fraction.len(),
        None => 0,
    }
}
