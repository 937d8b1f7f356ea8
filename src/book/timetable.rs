//! Which tables are promised when: time cut into segments, each with a bit set of busy tables.

use std::ops::ControlFlow;

use crate::floor::{TableIndex, TableSet, WORD_BITS};
use crate::time::{Millis, Span};

/// Segments are kept in pages of at most this many, so that a cut in a long book moves little memory.
const PAGE: usize = 256;

#[derive(Clone, Debug, Default)]
struct Page {
    starts: Vec<Millis>,
    /// The words of each segment's set, one segment after another.
    busy: Vec<u64>,
}

/// Where a segment is kept. A cut may move it.
#[derive(Clone, Copy)]
struct Segment {
    page: usize,
    index: usize,
}

/// The first segment starts at opening, and the last is empty and has no end.
#[derive(Clone, Debug)]
pub(super) struct Timetable {
    /// The words in one segment's set.
    words: usize,
    pages: Vec<Page>,
    /// Where each page but the first starts.
    turns: Vec<Millis>,
}

impl Timetable {
    pub(super) fn new(tables: usize) -> Self {
        let words = tables.div_ceil(WORD_BITS);
        Self {
            words,
            pages: vec![Page {
                starts: vec![Millis::ZERO],
                busy: vec![0; words],
            }],
            turns: Vec::new(),
        }
    }

    /// A timetable of one page keeps its cuts, since the next service will want much the same ones.
    pub(super) fn clear(&mut self) {
        if self.pages.len() > 1 {
            self.pages.truncate(1);
            self.turns.clear();
            self.pages[0].starts.truncate(1);
            self.pages[0].busy.truncate(self.words);
        }
        self.pages[0].busy.fill(0);
    }

    /// The segment that holds `time`.
    #[inline]
    fn locate(&self, time: Millis) -> Segment {
        let page = self.turns.partition_point(|turn| *turn <= time);
        let starts = &self.pages[page].starts;
        let index = starts.partition_point(|start| *start <= time) - 1;
        Segment { page, index }
    }

    /// Makes a segment start at `time`, and locates it.
    #[inline]
    fn cut(&mut self, time: Millis) -> Segment {
        let segment = self.locate(time);
        if self.start_of(segment) == time {
            segment
        } else {
            self.split(segment, time)
        }
    }

    /// Makes two segments of one, with the same busy tables, and locates the later one.
    fn split(&mut self, Segment { page, index }: Segment, time: Millis) -> Segment {
        let words = self.words;
        let Page { starts, busy } = &mut self.pages[page];
        starts.insert(index + 1, time);
        // Moving this set and all later ones up by one leaves this one there twice.
        let length = busy.len();
        busy.resize(length + words, 0);
        busy.copy_within(index * words..length, (index + 1) * words);
        if starts.len() > PAGE {
            let later_half = Page {
                starts: starts.split_off(PAGE / 2),
                busy: busy.split_off(PAGE / 2 * words),
            };
            self.turns.insert(page, later_half.starts[0]);
            self.pages.insert(page + 1, later_half);
        }
        self.locate(time)
    }

    /// Makes `tables` busy, or clear, throughout `span`.
    pub(super) fn mark(&mut self, tables: &[TableIndex], span: Span, busy: bool) {
        let words = self.words;
        let mut segment = self.cut(span.start);
        while self.start_of(segment) < span.end {
            if self.end_of(segment) > span.end {
                self.split(segment, span.end);
                segment = self.locate(span.end - Millis::TICK);
            }
            let sets = &mut self.pages[segment.page].busy;
            for &table in tables {
                let table = usize::from(table);
                let word = &mut sets[segment.index * words + table / WORD_BITS];
                let bit = 1 << (table % WORD_BITS);
                *word = if busy { *word | bit } else { *word & !bit };
            }
            segment = self.after(segment);
        }
    }

    /// The next segment. There must be one.
    fn after(&self, Segment { page, index }: Segment) -> Segment {
        if index + 1 < self.pages[page].starts.len() {
            Segment {
                page,
                index: index + 1,
            }
        } else {
            Segment {
                page: page + 1,
                index: 0,
            }
        }
    }

    fn start_of(&self, Segment { page, index }: Segment) -> Millis {
        self.pages[page].starts[index]
    }

    #[inline]
    fn end_of(&self, Segment { page, index }: Segment) -> Millis {
        let next_in_page = self.pages[page].starts.get(index + 1);
        let next_page = self.turns.get(page);
        next_in_page.or(next_page).copied().unwrap_or(Millis::NEVER)
    }

    /// Takes every table that is busy at some time in `span` out of `room`.
    #[inline]
    pub(super) fn remove_busy(&self, span: Span, room: &mut TableSet) {
        self.scan_back(span, |busy| {
            room.subtract_words(busy);
            ControlFlow::Continue(())
        });
    }

    /// Shows `visit` the busy tables of each segment that meets `span`, last first. If it breaks off, returns the
    /// end of the segment at which it did.
    #[inline]
    pub(super) fn scan_back(
        &self,
        span: Span,
        mut visit: impl FnMut(&[u64]) -> ControlFlow<()>,
    ) -> Option<Millis> {
        let last = self.locate(span.end - Millis::TICK);
        let mut end = self.end_of(last);
        for (number, page) in self.pages[..=last.page].iter().enumerate().rev() {
            let segments = if number == last.page {
                last.index + 1
            } else {
                page.starts.len()
            };
            for index in (0..segments).rev() {
                let busy = &page.busy[index * self.words..][..self.words];
                if visit(busy).is_break() {
                    return Some(end);
                }
                end = page.starts[index];
                if end <= span.start {
                    return None;
                }
            }
        }
        None
    }
}
