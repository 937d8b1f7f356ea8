//! The house rules: `[seating]`, and how `[bookings]` are taken and kept.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use super::file::Cursor;
use super::keep::Keep;
use super::schedule::Schedule;
use crate::policy::{Policy, QUEUES, Queue, QueueRule};
use crate::time::{Hours, Millis};

const MOST_OVERBOOKED: u32 = 1_000_000;
/// A request may try them all.
const MOST_SITTINGS: usize = 1000;

/// How the host and the book behave. No rule changes which guests come.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    /// The name of the queue's rule.
    pub(crate) queue_word: &'static str,
    /// The values of that rule's own keys.
    pub(crate) queue_durations: Vec<Millis>,
    queue: Arc<dyn QueueRule>,
    custom_policy: Option<CustomPolicy>,
    pub(crate) hold_after: Option<Millis>,
    pub(crate) keep: Vec<Keep>,
    pub(crate) booking: BookingRules,
}

/// A panic inside a policy leaves nothing of the scenario half changed.
#[derive(Clone)]
struct CustomPolicy(Arc<AssertUnwindSafe<Box<dyn Policy>>>);

impl CustomPolicy {
    fn get(&self) -> &dyn Policy {
        let AssertUnwindSafe(policy) = self.0.as_ref();
        policy.as_ref()
    }
}

impl fmt::Debug for CustomPolicy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a custom policy")
    }
}

impl Rules {
    /// The keys of `[seating]`.
    pub(crate) fn seating_keys() -> Vec<&'static str> {
        let of_queues = QUEUES
            .iter()
            .flat_map(|queue| queue.durations)
            .map(|(key, _)| *key);
        ["choice", "queue", "hold_after", "fill", "keep"]
            .into_iter()
            .chain(of_queues)
            .collect()
    }

    pub(crate) fn read(
        seating: Option<Cursor<'_>>,
        bookings: Option<Cursor<'_>>,
        hours: Hours,
    ) -> Self {
        let duration = |key| seating?.get(key)?.duration();
        let words: Vec<(&str, &Queue)> = QUEUES.iter().map(|queue| (queue.word, queue)).collect();
        let chosen = seating
            .and_then(|seating| seating.get("queue")?.one_of(&words))
            .unwrap_or(&QUEUES[0]);
        let durations_of = |queue: &Queue| -> Vec<Millis> {
            queue
                .durations
                .iter()
                .map(|&(key, default)| duration(key).unwrap_or(default))
                .collect()
        };
        // Reading notes any fault. The other rules' keys are read too, so that a sweep over the queue meets no
        // surprise.
        for other in QUEUES.iter().filter(|queue| queue.word != chosen.word) {
            durations_of(other);
        }
        let queue_durations = durations_of(chosen);
        Self {
            queue_word: chosen.word,
            queue: (chosen.build)(&queue_durations),
            queue_durations,
            custom_policy: None,
            hold_after: duration("hold_after"),
            keep: seating
                .and_then(|seating| seating.get("keep"))
                .map(|rows| Keep::read_all(rows, hours))
                .unwrap_or_default(),
            booking: bookings
                .map(|bookings| BookingRules::read(bookings, hours))
                .unwrap_or_default(),
        }
    }

    /// The scenario's own rule. It gives out the holds even under a custom policy.
    pub(crate) fn queue(&self) -> &dyn QueueRule {
        &*self.queue
    }

    /// The waits after which some keep rule lets go of a walk-in party of `size`.
    pub(crate) fn keep_waits(&self, size: u16) -> impl Iterator<Item = Millis> {
        let binding = self.keep.iter().filter(move |rule| size < rule.smallest);
        binding.filter_map(|rule| rule.unless_waited)
    }

    /// What decides who sits next.
    pub(crate) fn policy(&self) -> &dyn Policy {
        match &self.custom_policy {
            Some(custom) => custom.get(),
            None => &*self.queue,
        }
    }

    pub(crate) fn has_custom_policy(&self) -> bool {
        self.custom_policy.is_some()
    }

    pub(crate) fn set_policy(&mut self, policy: Box<dyn Policy>) {
        self.custom_policy = Some(CustomPolicy(Arc::new(AssertUnwindSafe(policy))));
    }

    /// A policy is in no document, so it must be carried over to rules that were read anew.
    pub(crate) fn keep_policy_of(&mut self, other: &Self) {
        self.custom_policy.clone_from(&other.custom_policy);
    }
}

/// Whether a booking may move to other tables during the service.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Assign {
    Pooled,
    Locked,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BookingRules {
    pub(crate) slot: Millis,
    pub(crate) flexibility: Millis,
    /// If not, a request takes the nearest sitting however far it is.
    pub(crate) is_flexibility_given: bool,
    /// In time order. With none, any slot can be booked.
    pub(crate) sittings: Vec<Millis>,
    /// The covers of a service that are accepted with no tables.
    pub(crate) overbook: u32,
    pub(crate) pacing: Option<Schedule>,
    pub(crate) grace: Millis,
    pub(crate) assign: Assign,
}

impl Default for BookingRules {
    fn default() -> Self {
        Self {
            slot: Millis::minutes(15),
            flexibility: Millis::ZERO,
            is_flexibility_given: false,
            sittings: Vec::new(),
            overbook: 0,
            pacing: None,
            grace: Millis::minutes(15),
            assign: Assign::Pooled,
        }
    }
}

impl BookingRules {
    fn read(field: Cursor<'_>, hours: Hours) -> Self {
        // A request tries every slot within its flexibility, so both are bounded.
        let within_a_day = |key, least: f64| {
            let minutes = field
                .get(key)?
                .number_in(least..=1440.0, format!("minutes from {least} to 1440"));
            minutes.map(Millis::from_minutes)
        };
        let assignments = [("pooled", Assign::Pooled), ("locked", Assign::Locked)];
        let default = Self::default();
        Self {
            slot: within_a_day("slot", 1.0).unwrap_or(default.slot),
            flexibility: within_a_day("flexibility", 0.0).unwrap_or(default.flexibility),
            is_flexibility_given: field.get("flexibility").is_some(),
            sittings: field
                .read("times", |times| read_sittings(times, hours))
                .unwrap_or_default(),
            overbook: field
                .read("overbook", |covers| covers.whole(0..=MOST_OVERBOOKED))
                .unwrap_or(default.overbook),
            pacing: field.read("pacing", |covers| Schedule::read(covers, hours)),
            grace: field
                .read("grace", Cursor::duration)
                .unwrap_or(default.grace),
            assign: field
                .read("assign", |assign| assign.one_of(&assignments))
                .unwrap_or(default.assign),
        }
    }
}

fn read_sittings(field: Cursor<'_>, hours: Hours) -> Option<Vec<Millis>> {
    let items = field.list("a list of times such as [\"18:00\", \"20:30\"]");
    if items.len() > MOST_SITTINGS {
        return field.expected("a list of up to 1,000 times");
    }
    let mut sittings = Vec::new();
    for item in items {
        let Some(time) = item.time(hours) else {
            continue;
        };
        let written = item.node.describe();
        if time < Millis::ZERO || time > hours.last_arrival {
            item.complain(format!(
                "the sitting {written} is outside the hours, from {} to the last arrival at {}",
                hours.clock(Millis::ZERO),
                hours.clock(hours.last_arrival)
            ));
        } else if sittings.contains(&time) {
            item.complain(format!("the sitting {written} is given twice"));
        } else {
            sittings.push(time);
        }
    }
    sittings.sort_unstable();
    Some(sittings)
}
