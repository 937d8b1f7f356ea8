//! Which tables are promised when: time cut into segments, each with a bit set of busy tables.

use std::ops::ControlFlow;

use crate::floor::{TableIndex, TableSet};
use crate::time::{Millis, Span};

/// Segments are kept in pages of at most this many, so that a cut in a long book moves little memory.
const PAGE: usize = 256;

#[derive(Clone, Debug, Default)]
struct Page {
    starts: Vec<Millis>,
    /// The words of each segment's set, one segment after another.
    busy: Vec<u64>,
}

/// The first segment starts at opening, and the last is empty and has no end.
#[derive(Clone, Debug)]
pub(super) struct Timetable {
    words: usize,
    pages: Vec<Page>,
    /// Where each page but the first starts.
    turns: Vec<Millis>,
}

impl Timetable {
    pub(super) fn new(tables: usize) -> Self {
        let words = tables.div_ceil(64);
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

    /// The page and position of the segment that holds `time`.
    #[inline]
    fn locate(&self, time: Millis) -> (usize, usize) {
        let page = self.turns.partition_point(|turn| *turn <= time);
        (
            page,
            self.pages[page]
                .starts
                .partition_point(|start| *start <= time)
                - 1,
        )
    }

    /// Makes a segment start at `time`, and locates it.
    #[inline]
    fn cut(&mut self, time: Millis) -> (usize, usize) {
        let (page, index) = self.locate(time);
        if self.pages[page].starts[index] == time {
            (page, index)
        } else {
            self.cut_after(page, index, time)
        }
    }

    fn cut_after(&mut self, page: usize, index: usize, time: Millis) -> (usize, usize) {
        let (words, Page { starts, busy }) = (self.words, &mut self.pages[page]);
        starts.insert(index + 1, time);
        let length = busy.len();
        busy.resize(length + words, 0);
        busy.copy_within(index * words..length, (index + 1) * words);
        if starts.len() > PAGE {
            let next = Page {
                starts: starts.split_off(PAGE / 2),
                busy: busy.split_off(PAGE / 2 * words),
            };
            self.turns.insert(page, next.starts[0]);
            self.pages.insert(page + 1, next);
        }
        self.locate(time)
    }

    pub(super) fn mark(&mut self, tables: &[TableIndex], span: Span, busy: bool) {
        let (words, (mut page, mut index)) = (self.words, self.cut(span.start));
        while self.pages[page].starts[index] < span.end {
            if self.end_of(page, index) > span.end {
                self.cut_after(page, index, span.end);
                (page, index) = self.locate(span.end - Millis::TICK);
            }
            let Page { starts, busy: sets } = &mut self.pages[page];
            for &table in tables {
                let (set, bit) = (
                    &mut sets[index * words + usize::from(table / 64)],
                    1 << (table % 64),
                );
                *set = *set & !bit | if busy { bit } else { 0 };
            }
            (page, index) = if index + 1 < starts.len() {
                (page, index + 1)
            } else {
                (page + 1, 0)
            };
        }
    }

    #[inline]
    fn end_of(&self, page: usize, index: usize) -> Millis {
        self.pages[page]
            .starts
            .get(index + 1)
            .or(self.turns.get(page))
            .copied()
            .unwrap_or(Millis::NEVER)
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
        let (last_page, last) = self.locate(span.end - Millis::TICK);

        let (mut end, mut count) = (self.end_of(last_page, last), Some(last + 1));
        for page in self.pages[..=last_page].iter().rev() {
            for index in (0..count.take().unwrap_or(page.starts.len())).rev() {
                if visit(&page.busy[index * self.words..][..self.words]).is_break() {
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
