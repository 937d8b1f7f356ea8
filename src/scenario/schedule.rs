//! A figure that changes through the service, such as a rate of arrivals.

use std::collections::BTreeMap;

use super::file::{A_TIME, Cursor, time_from};
use crate::error::{expected, quote};
use crate::time::{Millis, Span};

/// Each figure holds until the next, and it is 0 before the first.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Schedule {
    /// In time order.
    steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Step {
    start: Millis,
    figure: f64,
}

impl Schedule {
    /// One figure for the whole service, or a table of figures by time.
    pub(crate) fn read(field: Cursor<'_>) -> Option<Self> {
        Self::read_from(field, Millis::ZERO, |figure| figure.amount())
    }

    /// The same, but it may have times before opening, so that one schedule can serve all the shifts of a day.
    pub(crate) fn read_of_a_day(
        field: Cursor<'_>,
        read_figure: impl Fn(Cursor<'_>) -> Option<f64>,
    ) -> Option<Self> {
        let mut schedule = Self::read_from(field, Millis::ZERO - Millis::DAY, read_figure)?;
        let begun = schedule
            .steps
            .partition_point(|step| step.start <= Millis::ZERO);
        if let Some(at_opening) = begun.checked_sub(1) {
            schedule.steps[at_opening].start = Millis::ZERO;
            schedule.steps.drain(..at_opening);
        }
        Some(schedule)
    }

    /// As [`read_of_a_day`](Self::read_of_a_day), and its first figure holds from opening.
    pub(crate) fn read_throughout(
        field: Cursor<'_>,
        read_figure: impl Fn(Cursor<'_>) -> Option<f64>,
    ) -> Option<Self> {
        if field.is_table() && field.node.entries().is_empty() {
            return field.expected("a number, or numbers by time");
        }
        let mut schedule = Self::read_of_a_day(field, read_figure)?;
        schedule.steps.first_mut()?.start = Millis::ZERO;
        Some(schedule)
    }

    fn read_from(
        field: Cursor<'_>,
        earliest: Millis,
        read_figure: impl Fn(Cursor<'_>) -> Option<f64>,
    ) -> Option<Self> {
        if !field.is_table() {
            let step = Step {
                start: Millis::ZERO,
                figure: read_figure(field)?,
            };
            return Some(Self { steps: vec![step] });
        }
        let name = field.key;
        let mut steps = BTreeMap::new();
        for entry in field.entries() {
            let time = entry.key;
            match time_from(time, field.hours) {
                None => entry.complain(expected(&format!("{A_TIME} as a key of {name}"), time)),
                Some(start) if start < earliest => {
                    entry.complain(format!("{} in {name} is before opening", quote(time)));
                }
                Some(start) if steps.contains_key(&start) => {
                    entry.complain(format!("the time {} is given twice", quote(time)));
                }
                Some(start) => {
                    if let Some(figure) = read_figure(entry.called(name)) {
                        steps.insert(start, Step { start, figure });
                    }
                }
            }
        }
        let is_whole = steps.len() == field.node.entries().len();
        let steps = steps.into_values().collect();
        is_whole.then_some(Self { steps })
    }

    /// The time of each figure, in order.
    pub(crate) fn starts(&self) -> impl Iterator<Item = Millis> + '_ {
        self.steps.iter().map(|step| step.start)
    }

    /// [`Millis::NEVER`] if no figure begins after `time`.
    pub(crate) fn next_change(&self, time: Millis) -> Millis {
        self.starts()
            .find(|&start| start > time)
            .unwrap_or(Millis::NEVER)
    }

    #[inline]
    pub(crate) fn at(&self, time: Millis) -> f64 {
        if let [only] = self.steps[..] {
            return if only.start <= time { only.figure } else { 0.0 };
        }
        let begun = self.steps.partition_point(|step| step.start <= time);
        self.steps[..begun].last().map_or(0.0, |step| step.figure)
    }

    /// The stretches before `end` in which the figure is above zero.
    pub(crate) fn stretches(&self, end: Millis) -> impl Iterator<Item = (Span, f64)> + '_ {
        let next_starts = self.steps.iter().skip(1).map(|step| step.start);
        self.steps
            .iter()
            .zip(next_starts.chain([end]))
            .map(move |(step, until)| (Span::new(step.start, until.min(end)), step.figure))
            .filter(|(span, figure)| span.start < span.end && *figure > 0.0)
    }

    /// The sum, up to `end`, of a rate an hour.
    pub(crate) fn total(&self, end: Millis) -> f64 {
        let mut total = 0.0;
        for (span, rate) in self.stretches(end) {
            total += rate * span.length().as_minutes() / 60.0;
        }
        total
    }
}
