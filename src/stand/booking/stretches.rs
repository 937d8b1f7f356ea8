//! Stretches of time in which no stay of one kind can start.

use std::collections::BTreeMap;

use crate::time::{Millis, Span};

/// Starts mapped to ends. No two stretches touch.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stretches(BTreeMap<Millis, Millis>);

impl Stretches {
    /// The first instant from `time` on that is in no stretch.
    pub(super) fn skip(&self, time: Millis) -> Millis {
        match self.0.range(..=time).next_back() {
            Some((_, &end)) => end.max(time),
            None => time,
        }
    }

    /// Adds `span`, merged with every stretch that it touches.
    pub(super) fn insert(&mut self, mut span: Span) {
        while let Some((&start, &end)) = self.0.range(..=span.end).next_back()
            && end >= span.start
        {
            span = Span::new(span.start.min(start), span.end.max(end));
            self.0.remove(&start);
        }
        self.0.insert(span.start, span.end);
    }
}
