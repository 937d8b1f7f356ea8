//! A scenario with other hours, in which every other time stays where it was on the clock.

use super::Scenario;
use super::cursor::time_from;
use super::document::{Node, Value};
use crate::error::{Fault, Result};
use crate::time::{Hours, Millis};

/// The values that may change through the service, each as its section and key.
const SCHEDULES: [(&str, &str); 5] = [
    ("service", "stay_factor"),
    ("servers", "count"),
    ("walk_ins", "per_hour"),
    ("bookings", "per_hour"),
    ("bookings", "pacing"),
];
/// The other values of a shift that have times in them.
const OTHER_TIMES: [(&str, &str); 5] = [
    ("service", "opens"),
    ("service", "last_arrival"),
    ("service", "last_seating"),
    ("bookings", "times"),
    ("seating", "keep"),
];

impl Scenario {
    /// A copy in which its one service, or that `shift` of its week, has another opening time or last arrival. Every
    /// other time stays where it was on the clock if it can, and the [`warnings`](Self::warnings) say what could not.
    pub fn with_hours_of(
        &self,
        shift: Option<&str>,
        opens: Option<&str>,
        last_arrival: Option<&str>,
    ) -> Result<Self> {
        let service = match shift {
            Some(name) => &self.shift(name)?,
            None => self.one_service()?,
        };
        if service.as_shift().is_none() {
            return service.with_hours_and_same_rates(opens, last_arrival);
        }
        let retimed = service
            .apart_from_its_week()
            .with_hours_and_same_rates(opens, last_arrival)?;
        let mut week = self.edited(|file| {
            let own = service.own_part(file);
            for (section, key) in SCHEDULES.into_iter().chain(OTHER_TIMES) {
                let [before, after] =
                    [service, &retimed].map(|scenario| scenario.document.get(section)?.get(key));
                if let Some(after) = after
                    && before.map(Node::to_json) != Some(after.to_json())
                {
                    own.entry(section)
                        .set(key, Node::from_json(&after.to_json()));
                }
            }
            Ok(())
        })?;
        for caution in retimed.cautions() {
            week.caution(caution);
        }
        Ok(week)
    }

    /// As [`with_hours`](Self::with_hours), with a caution for what that does to the demand.
    fn with_hours_and_same_rates(
        &self,
        opens: Option<&str>,
        last_arrival: Option<&str>,
    ) -> Result<Self> {
        let mut retimed = self.with_hours(opens, last_arrival)?;
        let before = self.expected_parties().round();
        let after = retimed.expected_parties().round();
        let is_longer = retimed.service.hours.last_arrival > self.service.hours.last_arrival;
        let consequence = if before != after {
            format!("about {after} parties now come to a service, where {before} did")
        } else if is_longer {
            "no more parties come than before".to_owned()
        } else {
            return Ok(retimed);
        };
        let message = format!("the arrivals an hour stay as they were, so {consequence}");
        retimed.caution(Fault::in_file(&self.file, message));
        Ok(retimed)
    }

    /// A copy with another opening time or last arrival. Its cautions say what else had to change.
    pub(crate) fn with_hours(
        &self,
        opens: Option<&str>,
        last_arrival: Option<&str>,
    ) -> Result<Self> {
        let old = self.service.hours;
        let asked = self.untimed_with_hours(opens, last_arrival)?;
        let new = asked.service.hours;
        if new.opens == old.opens && new.last_arrival == old.last_arrival {
            return Ok(self.clone());
        }
        let mut change = Change {
            old,
            new,
            told: Vec::new(),
        };
        let mut retimed = self.edited(|document| {
            let service = document.entry("service");
            for key in ["opens", "last_arrival"] {
                if let Some(time) = asked.document.get_in("service", key) {
                    service.set(key, time.clone());
                }
            }
            if let Some(node) = service.get_mut("last_seating") {
                change.last_seating(node);
            }
            if let Some(times) = document.get_in_mut("bookings", "times") {
                change.sittings(times);
            }
            for (section, key) in SCHEDULES {
                if let Some(schedule) = document.get_in_mut(section, key) {
                    change.schedule(schedule, key);
                }
            }
            let seating = document.get_mut("seating");
            if let Some(rules) = seating.and_then(|seating| seating.get_mut("keep")) {
                change.keep_rules(rules);
            }
            for row in document.rows_mut("tables") {
                if let Some(blocks) = row.get_mut("blocked") {
                    change.blocks(blocks);
                }
            }
            Ok(())
        })?;
        for message in change.told {
            retimed.caution(Fault::in_file(&self.file, message));
        }
        Ok(retimed)
    }

    /// Finds out what the hours would be, on a copy with no other time that could be at odds with them.
    fn untimed_with_hours(&self, opens: Option<&str>, last_arrival: Option<&str>) -> Result<Self> {
        let untimed = self.edited(|document| {
            document.entry("service").remove("last_seating");
            document.remove("walk_ins");
            document.remove("bookings");
            document.remove("servers");
            for row in document.rows_mut("tables") {
                row.remove("blocked");
            }
            Ok(())
        })?;
        let mut settings = Vec::from_iter(opens.map(|time| format!("service.opens={time}")));
        let old = self.service.hours;
        let written = self.document.get_in("service", "last_arrival");
        if let Some(time) = last_arrival {
            settings.push(format!("service.last_arrival={time}"));
        } else if written.and_then(minutes_in).is_some() {
            let later = next_opening(old, untimed.with(&settings)?.service.hours);
            let mut length = old.last_arrival - later;
            if length <= Millis::ZERO {
                length = length + Millis::DAY;
            }
            settings.push(format!("service.last_arrival={length}"));
        }
        untimed.with(settings)
    }
}

/// The time from the old opening until the clock next shows the new one.
fn next_opening(old: Hours, new: Hours) -> Millis {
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
fn minutes_in(node: &Node) -> Option<Millis> {
    Millis::checked_minutes(node.as_word()?.parse().ok()?)
}

struct Change {
    old: Hours,
    new: Hours,
    /// What could not stay as it was.
    told: Vec<String>,
}

impl Change {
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

    /// On a floor that is open all day, the time of opening by the clock is also that of closing.
    fn old_time(&self, node: &Node) -> Option<Millis> {
        let time = time_from(&node.as_word()?, self.old)?;
        let is_a_day_on = time == Millis::ZERO
            && self.old.last_arrival == Millis::DAY
            && minutes_in(node).is_none();
        Some(if is_a_day_on { Millis::DAY } else { time })
    }

    fn keep_rules(&self, node: &mut Node) {
        for rule in node.items_mut() {
            if let Some(until) = rule.get_mut("until")
                && let Some(old) = self.old_time(until)
            {
                self.put(until, self.moved(old));
            }
        }
    }

    /// Those outside the new hours are left out.
    fn sittings(&mut self, node: &mut Node) {
        let mut kept = Vec::new();
        for sitting in node.items() {
            let old = sitting
                .as_word()
                .and_then(|word| time_from(&word, self.old))
                .unwrap_or_default();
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
        let Some(old) = self.old_time(node) else {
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
            let is_early = |word: String| {
                time_from(&word, self.old).is_some_and(|end| self.moved(end) <= Millis::ZERO)
            };
            let is_in_minutes = block.items().iter().any(|time| minutes_in(time).is_some());
            !(is_in_minutes
                && block
                    .items()
                    .last()
                    .and_then(Node::as_word)
                    .is_some_and(is_early))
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
