//! Axes that plotters can draw: numbers, clock times or names. Their range is never empty.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use super::text::shortened;
use crate::numerals::number;
use crate::show::words::with_currency;
use crate::time::{Hours, Millis, Span};

const LONGEST_NAME: u32 = 28;
/// The share of its range that a padded axis leaves beyond the furthest marks.
const AIR: f64 = 0.08;
/// In minutes.
const CLOCK_STEPS: [f64; 7] = [15.0, 30.0, 60.0, 120.0, 180.0, 360.0, 720.0];
const DAY: f64 = 1440.0;
/// Keeps a rounding error from losing a tick or adding a decimal.
const SLACK: f64 = 1e-9;
const MOST_DECIMALS: f64 = 12.0;
/// How many names are measured to find the longest.
const MOST_MEASURED: usize = 4096;

/// A place on an axis, and what it is called.
#[derive(Clone, Debug)]
pub(crate) struct Tick {
    pub(crate) at: f64,
    pub(crate) text: String,
}

/// How an axis grows to hold its marks.
#[derive(Clone, Copy, Debug)]
enum Growth {
    Tight,
    /// With air beyond the furthest marks.
    Padded,
    /// With air, and zero in the middle.
    Centred,
}

#[derive(Clone, Debug)]
enum Scale {
    /// With the sign that follows each tick, such as `%`.
    Numbers(&'static str),
    /// Minutes after opening.
    Clock(Hours),
    /// Name `k` stands at `k`.
    Names(Vec<String>),
    /// In rising order, each at its true place.
    Ticks(Vec<Tick>),
}

#[derive(Clone, Debug)]
pub(crate) struct Axis {
    pub(super) label: String,
    scale: Scale,
    range: Range<f64>,
    growth: Growth,
    /// How many ticks there is room for.
    room: usize,
    /// What each number begins with, if they are money.
    currency: Option<String>,
}

impl Axis {
    fn new(label: &str, scale: Scale, range: Range<f64>) -> Self {
        Self {
            label: label.to_owned(),
            scale,
            range,
            growth: Growth::Tight,
            room: 10,
            currency: None,
        }
    }

    /// Numbers, with zero always in view.
    pub(crate) fn amount(label: &str, sign: &'static str) -> Self {
        Self {
            growth: Growth::Padded,
            ..Self::new(label, Scale::Numbers(sign), 0.0..0.0)
        }
    }

    pub(crate) fn in_currency(self, currency: Option<&str>) -> Self {
        Self {
            currency: currency.map(str::to_owned),
            ..self
        }
    }

    /// Differences, with zero in the middle.
    pub(crate) fn change(label: &str) -> Self {
        Self {
            growth: Growth::Centred,
            ..Self::amount(label, "")
        }
    }

    /// Numbers, labelled only at `ticks`, which are in rising order.
    pub(crate) fn ticked(label: &str, ticks: Vec<Tick>) -> Self {
        let low = ticks.first().map_or(0.0, |tick| tick.at);
        let high = ticks.last().map_or(0.0, |tick| tick.at);
        let air = AIR / 3.0 * (high - low);
        Self::new(label, Scale::Ticks(ticks), low - air..high + air)
    }

    /// Numbers, just as far as the marks and `range` go.
    pub(crate) fn between(label: &str, range: Range<f64>) -> Self {
        Self::new(label, Scale::Numbers(""), range)
    }

    /// Just as far as the marks go, with no ticks.
    pub(super) fn unmarked(label: &str) -> Self {
        Self::new(
            label,
            Scale::Ticks(Vec::new()),
            f64::INFINITY..f64::NEG_INFINITY,
        )
    }

    pub(super) fn length(&self) -> f64 {
        self.range.end - self.range.start
    }

    /// With the same middle.
    pub(super) fn with_length(&self, length: f64) -> Self {
        let middle = f64::midpoint(self.range.start, self.range.end);
        Self {
            range: middle - length / 2.0..middle + length / 2.0,
            ..self.clone()
        }
    }

    pub(crate) fn clock(label: &str, hours: Hours, span: Span) -> Self {
        let range = span.start.as_minutes()..span.end.as_minutes();
        Self::new(label, Scale::Clock(hours), range)
    }

    pub(crate) fn names(label: &str, names: impl IntoIterator<Item = String>) -> Self {
        let names: Vec<String> = names.into_iter().collect();
        let range = -0.5..names.len().max(1) as f64 - 0.5;
        Self::new(label, Scale::Names(names), range).with_names_within(LONGEST_NAME)
    }

    pub(super) fn with_names_within(&self, characters: u32) -> Self {
        let mut axis = self.clone();
        if let Scale::Names(names) = &mut axis.scale {
            for name in names {
                *name = shortened(name, characters);
            }
        }
        axis
    }

    /// For a panel with nothing to measure.
    pub(super) fn without_numbers(mut self) -> Self {
        if !self.is_named() {
            self.scale = Scale::Ticks(Vec::new());
        }
        self
    }

    /// Grown to take in `values`.
    pub(super) fn holding(self, values: &[f64]) -> Self {
        let mut low = values.iter().copied().fold(self.range.start, f64::min);
        let mut high = values.iter().copied().fold(self.range.end, f64::max);
        let air = AIR * (high - low);
        match self.growth {
            Growth::Centred => {
                high = if high > low {
                    high.max(-low) + air
                } else {
                    1.0
                };
                low = -high;
            }
            _ if high <= low => high = low + low.abs().max(1.0),
            Growth::Padded if low < 0.0 => {
                low -= air;
                high += air;
            }
            Growth::Padded => high += air,
            Growth::Tight => {}
        }
        Self {
            range: low..high,
            ..self
        }
    }

    pub(super) fn with_room(&self, ticks: usize) -> Self {
        Self {
            room: ticks.max(2),
            ..self.clone()
        }
    }

    pub(super) fn is_named(&self) -> bool {
        matches!(self.scale, Scale::Names(_))
    }

    pub(super) fn has_round_ticks(&self) -> bool {
        matches!(self.scale, Scale::Numbers(_) | Scale::Clock(_))
    }

    pub(super) fn names_count(&self) -> usize {
        match &self.scale {
            Scale::Names(names) => names.len(),
            Scale::Numbers(_) | Scale::Clock(_) | Scale::Ticks(_) => 0,
        }
    }

    fn step(&self) -> f64 {
        let least = (self.range.end - self.range.start) / self.room as f64;
        match self.scale {
            Scale::Numbers(_) => round_step(least),
            Scale::Names(_) => least.ceil(),
            Scale::Ticks(_) => least,
            Scale::Clock(_) => CLOCK_STEPS
                .into_iter()
                .find(|step| *step >= least)
                .unwrap_or_else(|| DAY * round_step(least / DAY).ceil()),
        }
    }

    fn ticks(&self) -> Vec<f64> {
        let step = self.step();
        if let Scale::Ticks(ticks) = &self.scale {
            return thinned(ticks, step);
        }
        // Clock ticks fall on round times of day, whenever the doors open.
        let shift = match self.scale {
            Scale::Clock(hours) => hours.opens.as_minutes(),
            Scale::Numbers(_) | Scale::Names(_) | Scale::Ticks(_) => 0.0,
        };
        let first = ((self.range.start + shift) / step - SLACK).ceil();
        (0..=self.room)
            .map(|count| (first + count as f64) * step - shift)
            .take_while(|tick| *tick <= self.range.end + step * SLACK)
            .collect()
    }

    fn text(&self, tick: f64) -> String {
        match &self.scale {
            Scale::Numbers(sign) => {
                let decimals = (-self.step().log10() - SLACK).ceil();
                let digits = number(tick, decimals.clamp(0.0, MOST_DECIMALS) as usize);
                let text = match self.growth {
                    Growth::Centred if tick == 0.0 => return "0".to_owned(),
                    Growth::Centred if tick > 0.0 => format!("+{digits}"),
                    _ => digits + sign,
                };
                with_currency(self.currency.as_deref(), &text)
            }
            Scale::Ticks(ticks) => {
                let found = ticks.get(ticks.partition_point(|other| other.at < tick));
                found.map(|tick| tick.text.clone()).unwrap_or_default()
            }
            Scale::Clock(_) if self.step() >= DAY => {
                format!("day {}", number((tick / DAY).ceil() + 1.0, 0))
            }
            Scale::Clock(hours) => {
                hours.clock(Millis((tick * Millis::MINUTE.0 as f64).round() as i64))
            }
            Scale::Names(names) => {
                let name = names.get(tick.round() as usize);
                name.cloned().unwrap_or_default()
            }
        }
    }

    /// The characters in the longest label.
    pub(super) fn longest_label(&self) -> usize {
        let ticks = if self.has_round_ticks() {
            self.ticks()
        } else {
            self.with_room(MOST_MEASURED).ticks()
        };
        let lengths = ticks
            .into_iter()
            .map(|tick| self.text(tick).chars().count());
        lengths.max().unwrap_or(1)
    }
}

/// The places of those ticks that are at least `gap` after the one kept before.
fn thinned(ticks: &[Tick], gap: f64) -> Vec<f64> {
    let mut kept: Vec<f64> = Vec::new();
    for tick in ticks {
        if kept.last().is_none_or(|last| tick.at - last >= gap) {
            kept.push(tick.at);
        }
    }
    kept
}

/// The first of 1, 2 or 5 times a power of ten that reaches `least`.
fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    let mut steps = [1.0, 2.0, 5.0, 10.0].into_iter().map(|step| step * power);
    steps.find(|step| *step >= least).unwrap_or(least)
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        let Range { start, end } = self.range;
        let pixels = f64::from(to - from) * (value - start) / (end - start);
        from + pixels.round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() {
            Vec::new()
        } else {
            self.ticks()
        }
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        self.text(*value)
    }
}
