//! Axes that plotters can draw: numbers, clock times or names. Their range is never empty.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use crate::error::printable;
use crate::show::words::number;
use crate::time::{Hours, Millis, Span};

const LONGEST_NAME: usize = 24;

#[derive(Clone, Debug)]
enum Scale {
    /// With the sign that follows each tick, such as `%`.
    Numbers(&'static str),
    /// Minutes after opening.
    Clock(Hours),
    /// Name `k` stands at `k`.
    Names(Vec<String>),
}

#[derive(Clone, Debug)]
pub(in crate::show) struct Axis {
    pub(super) label: String,
    scale: Scale,
    range: Range<f64>,
    /// Whether to leave air beyond the furthest marks.
    padded: bool,
    /// How many ticks there is room for.
    room: usize,
}

impl Axis {
    fn new(label: &str, scale: Scale, range: Range<f64>, padded: bool) -> Self {
        Self {
            label: label.to_owned(),
            scale,
            range,
            padded,
            room: 10,
        }
    }

    /// Numbers, with zero always in view.
    pub(in crate::show) fn amount(label: &str, sign: &'static str) -> Self {
        Self::new(label, Scale::Numbers(sign), 0.0..0.0, true)
    }

    /// Numbers, just as far as the marks and `range` go.
    pub(in crate::show) fn between(label: &str, range: Range<f64>) -> Self {
        Self::new(label, Scale::Numbers(""), range, false)
    }

    pub(in crate::show) fn clock(label: &str, hours: Hours, span: Span) -> Self {
        Self::new(
            label,
            Scale::Clock(hours),
            span.start.as_minutes()..span.end.as_minutes(),
            false,
        )
    }

    pub(in crate::show) fn names(label: &str, names: impl IntoIterator<Item = String>) -> Self {
        let cut = |name: String| match name.char_indices().nth(LONGEST_NAME) {
            Some((end, _)) => printable(&name[..end]) + "…",
            None => printable(&name),
        };
        let names: Vec<String> = names.into_iter().map(cut).collect();
        let range = -0.5..names.len().max(1) as f64 - 0.5;
        Self::new(label, Scale::Names(names), range, false)
    }

    pub(super) fn holding(self, values: &[f64]) -> Self {
        let (low, high) = values
            .iter()
            .fold((self.range.start, self.range.end), |(low, high), &value| {
                (low.min(value), high.max(value))
            });
        let air = if self.padded {
            0.08 * (high - low)
        } else {
            0.0
        };
        let range = if high > low {
            (if low < 0.0 { low - air } else { low })..high + air
        } else {
            low..low + low.abs().max(1.0)
        };
        Self { range, ..self }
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

    fn step(&self) -> f64 {
        let least = (self.range.end - self.range.start) / self.room as f64;
        let round = |least: f64| {
            [1.0, 2.0, 5.0, 10.0]
                .map(|step| step * 10_f64.powf(least.log10().floor()))
                .into_iter()
                .find(|step| *step >= least)
                .unwrap_or(least)
        };
        match self.scale {
            Scale::Numbers(_) => round(least),
            Scale::Names(_) => least.ceil(),
            Scale::Clock(_) => [15.0, 30.0, 60.0, 120.0, 180.0, 360.0, 720.0]
                .into_iter()
                .find(|step| *step >= least)
                .unwrap_or_else(|| 1440.0 * round(least / 1440.0).ceil()),
        }
    }

    fn ticks(&self) -> Vec<f64> {
        // Clock ticks fall on round times of day, whenever the doors open.
        let (step, shift) = (
            self.step(),
            if let Scale::Clock(hours) = self.scale {
                hours.opens.as_minutes()
            } else {
                0.0
            },
        );
        let first = ((self.range.start + shift) / step - 1e-9).ceil();
        (0..=self.room)
            .map(|count| (first + count as f64) * step - shift)
            .take_while(|tick| *tick <= self.range.end + step * 1e-9)
            .collect()
    }

    fn text(&self, tick: f64) -> String {
        match &self.scale {
            Scale::Numbers(sign) => {
                number(
                    tick,
                    (-self.step().log10() - 1e-9).ceil().clamp(0.0, 12.0) as usize,
                ) + sign
            }
            Scale::Clock(_) if self.step() >= 1440.0 => {
                format!("day {}", number((tick / 1440.0).ceil() + 1.0, 0))
            }
            Scale::Clock(hours) => {
                hours.clock(Millis((tick * Millis::MINUTE.0 as f64).round() as i64))
            }
            Scale::Names(names) => names
                .get(tick.round() as usize)
                .cloned()
                .unwrap_or_default(),
        }
    }

    /// The characters in the longest label.
    pub(super) fn longest_label(&self) -> usize {
        self.with_room(self.room.max(if self.is_named() { 4096 } else { 0 }))
            .ticks()
            .into_iter()
            .map(|tick| self.text(tick).chars().count())
            .max()
            .unwrap_or(1)
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        from + (f64::from(to - from) * (value - self.range.start)
            / (self.range.end - self.range.start))
            .round() as i32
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
