//! The hours of arrivals, cut where the clock shows a round time.

use crate::history::fit::values::rounded;
use crate::scenario::Written;
use crate::time::{Hours, Millis, Span};

#[derive(Clone, Debug)]
pub(crate) struct Slices {
    hours: Hours,
    starts: Vec<Millis>,
    end: Millis,
}

impl Slices {
    /// No slice is shorter than half a `step`, unless the service is.
    pub(super) fn every(step: Millis, hours: Hours) -> Self {
        let end = hours.last_arrival.min(Millis::DAY);
        let shortest = Millis(step.0 / 2);
        let mut starts = vec![Millis::ZERO];
        let mut cut = (hours.opens + shortest).round_up(step) - hours.opens;
        while cut + shortest <= end {
            starts.push(cut);
            cut = cut + step;
        }
        Self { hours, starts, end }
    }

    pub(in crate::history::fit) fn count(&self) -> usize {
        self.starts.len()
    }

    /// A time outside the hours is in the nearest slice.
    pub(in crate::history::fit) fn index(&self, time: Millis) -> usize {
        self.starts
            .partition_point(|&start| start <= time)
            .saturating_sub(1)
    }

    pub(in crate::history::fit) fn span(&self, index: usize) -> Span {
        let end = self.starts.get(index + 1).copied().unwrap_or(self.end);
        Span::new(self.starts[index], end)
    }

    pub(super) fn hours_in(&self, index: usize) -> f64 {
        let span = self.span(index);
        span.length().as_minutes() / 60.0
    }

    /// A figure for each slice, written only where it changes.
    pub(super) fn schedule(
        &self,
        figures: impl IntoIterator<Item = f64>,
        decimals: i32,
    ) -> Written {
        let mut changes = Vec::new();
        let mut before = None;
        for (&start, figure) in self.starts.iter().zip(figures) {
            let figure = rounded(figure, decimals);
            if before != Some(figure) {
                before = Some(figure);
                changes.push((self.key(start), figure));
            }
        }
        Written::schedule(changes)
    }

    /// The same, but as one number if it never changes.
    pub(super) fn number_or_schedule(&self, figures: &[f64], decimals: i32) -> Written {
        let first = rounded(figures[0], decimals);
        let is_like_the_first = |&figure: &f64| rounded(figure, decimals) == first;
        if figures.iter().all(is_like_the_first) {
            Written::of(first)
        } else {
            self.schedule(figures.iter().copied(), decimals)
        }
    }

    fn key(&self, time: Millis) -> String {
        if self.hours.opens.0 % Millis::MINUTE.0 == 0 {
            self.hours.clock(time)
        } else {
            time.to_string()
        }
    }
}
