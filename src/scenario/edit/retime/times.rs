//! Rewrites each time of a document, so that under new hours it means what it did by the clock.

use crate::scenario::file::{Node, Value, time_from};
use crate::scenario::keys::{self, Holds};
use crate::time::{Hours, Millis};

/// The time from the old opening until the clock next shows the new one.
pub(super) fn next_opening(old: Hours, new: Hours) -> Millis {
    Millis((new.opens - old.opens).0.rem_euclid(Millis::DAY.0))
}

/// How much later the new hours begin, on the day that has them overlap the old ones most.
fn delay(old: Hours, new: Hours) -> Millis {
    let overlap =
        |delay: Millis| old.last_arrival.min(delay + new.last_arrival) - delay.max(Millis::ZERO);
    let later = next_opening(old, new);
    let earlier = later - Millis::DAY;
    if overlap(later) >= overlap(earlier) {
        later
    } else {
        earlier
    }
}

/// The time, if it is written as minutes after opening and not by the clock.
pub(super) fn minutes_in(node: &Node) -> Option<Millis> {
    Millis::checked_minutes(node.as_word()?.parse().ok()?)
}

/// Whether either end of a block is written as minutes after opening.
pub(super) fn is_in_minutes(block: &Node) -> bool {
    block.items().iter().any(|time| minutes_in(time).is_some())
}

pub(super) struct Retiming {
    old: Hours,
    new: Hours,
    /// What could not stay as it was.
    pub(super) told: Vec<String>,
}

impl Retiming {
    pub(super) fn new(old: Hours, new: Hours) -> Self {
        Self {
            old,
            new,
            told: Vec::new(),
        }
    }

    pub(super) fn rewrite(&mut self, document: &mut Node) {
        if let Some(time) = document.get_in_mut("service", "last_seating") {
            self.last_seating(time);
        }
        if let Some(times) = document.get_in_mut("bookings", "times") {
            self.sittings(times);
        }
        for (section, key) in keys::of_sections().filter(|(_, key)| key.holds == Holds::Schedule) {
            if let Some(schedule) = document.get_in_mut(section, key.name) {
                self.schedule(schedule, key.name);
            }
        }
        for row in document.rows_mut("parties") {
            // A share that is all by the clock suits any hours, and so stays one that shifts can have in common.
            if let Some(share) = row.get_mut("share")
                && share
                    .entries()
                    .iter()
                    .any(|(time, _)| minutes_in(&Node::text(time)).is_some())
            {
                self.schedule(share, "share");
            }
        }
        if let Some(rules) = document.get_in_mut("seating", "keep") {
            self.keep_rules(rules);
        }
        for row in document.rows_mut("tables") {
            if let Some(blocks) = row.get_mut("blocked") {
                self.blocks(blocks);
            }
        }
    }

    /// A time of the old hours, counted from the new opening.
    fn moved(&self, time: Millis) -> Millis {
        time - delay(self.old, self.new)
    }

    /// Leaves `node` as it is written if it already means `time`.
    fn put(&self, node: &mut Node, time: Millis) {
        let meant = node.as_word().and_then(|word| time_from(&word, self.new));
        if meant != Some(time) {
            *node = Node::text(self.new.exact_clock(time));
        }
    }

    /// What `node` meant under the old hours.
    fn meant(&self, node: &Node) -> Option<Millis> {
        time_from(&node.as_word()?, self.old)
    }

    /// As [`meant`](Self::meant), of a time that ends something. On a floor that is open all day, the time of
    /// opening by the clock is also that of closing.
    fn old_end(&self, node: &Node) -> Option<Millis> {
        let time = self.meant(node)?;
        let is_a_day_on = time == Millis::ZERO
            && self.old.last_arrival == Millis::DAY
            && minutes_in(node).is_none();
        Some(if is_a_day_on { Millis::DAY } else { time })
    }

    fn keep_rules(&self, node: &mut Node) {
        for rule in node.items_mut() {
            if let Some(until) = rule.get_mut("until")
                && let Some(old) = self.old_end(until)
            {
                self.put(until, self.moved(old));
            }
        }
    }

    /// Those outside the new hours are left out.
    fn sittings(&mut self, node: &mut Node) {
        let mut kept = Vec::new();
        for sitting in node.items() {
            let old = self.meant(sitting).unwrap_or_default();
            let time = self.moved(old);
            if self.new.distance(time) == Millis::ZERO {
                let mut sitting = sitting.clone();
                self.put(&mut sitting, time);
                kept.push(sitting);
            } else {
                self.told.push(format!(
                    "the sitting at {} is left out",
                    self.old.clock(old)
                ));
            }
        }
        node.value = Value::List(kept);
    }

    /// It stays, unless arrivals now go on past it. Then it follows the last arrival as closely as it did.
    fn last_seating(&mut self, node: &mut Node) {
        let Some(old) = self.old_end(node) else {
            return;
        };
        let gap = old - self.old.last_arrival;
        let earliest = self.new.last_arrival + gap.min(Millis::ZERO);
        let mut time = self.moved(old);
        if time < earliest.max(Millis::ZERO) {
            time = (self.new.last_arrival + gap).max(Millis::ZERO);
            self.told.push(format!(
                "last_seating moves from {} to {}, with the last arrival",
                self.old.clock(old),
                self.new.clock(time)
            ));
        }
        self.put(node, time);
    }

    /// Of the figures from before the new opening, the last holds from it.
    fn schedule(&mut self, node: &mut Node, key: &str) {
        let Value::Table(written) = &mut node.value else {
            return;
        };
        let start_of = |word: &str| self.moved(time_from(word, self.old).unwrap_or_default());
        let starts = || written.iter().map(|(word, _)| start_of(word));
        let in_force = starts().filter(|&start| start <= Millis::ZERO).max();
        let mut steps = Vec::new();
        for (word, figure) in written.iter() {
            let start = start_of(word);
            if in_force.is_some_and(|in_force| start < in_force) {
                continue;
            }
            let start = start.max(Millis::ZERO);
            let is_right = time_from(word, self.new) == Some(start);
            let word = if is_right {
                word.clone()
            } else {
                self.new.exact_clock(start)
            };
            steps.push((word, figure.clone()));
        }
        // A rate of 0 before the first is true of a longer service, but a pacing of 0 would refuse its bookings.
        if key == "pacing" {
            let first = starts().min().unwrap_or_default();
            let was_from_opening = first == self.moved(Millis::ZERO);
            if in_force.is_none()
                && was_from_opening
                && let Some((word, _)) = steps
                    .iter_mut()
                    .min_by_key(|(word, _)| time_from(word, self.new))
            {
                *word = self.new.exact_clock(Millis::ZERO);
                self.told
                    .push(format!("the first figure of pacing now holds from {word}"));
            } else if steps.len() < written.len() {
                let opens = self.new.clock(Millis::ZERO);
                self.told
                    .push(format!("the pacing before {opens} is left out"));
            }
        }
        *written = steps;
    }

    /// Only times in minutes need to change. A block that ends before the new opening cannot be written in them.
    fn blocks(&mut self, node: &mut Node) {
        let Value::List(blocks) = &mut node.value else {
            return;
        };
        let count = blocks.len();
        blocks.retain(|block| {
            let end = block.items().last().and_then(|end| self.meant(end));
            let is_over = end.is_some_and(|end| self.moved(end) <= Millis::ZERO);
            !(is_over && is_in_minutes(block))
        });
        if blocks.len() < count {
            let opens = self.new.clock(Millis::ZERO);
            self.told
                .push(format!("a block that is over by {opens} is left out"));
        }
        for time in blocks.iter_mut().flat_map(Node::items_mut) {
            if let Some(minutes) = minutes_in(time) {
                self.put(time, self.moved(minutes).max(Millis::ZERO));
            }
        }
    }
}
