//! Who sits next: the queue that a scenario names, or a policy of the user's own.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use super::file::Cursor;
use crate::policy::{Policy, QUEUES, Queue, QueueRule};
use crate::time::Millis;

#[derive(Clone, Debug)]
pub(crate) struct Queueing {
    /// The name of the rule.
    pub(crate) word: &'static str,
    /// The values of that rule's own keys.
    pub(crate) durations: Vec<Millis>,
    rule: QueueRule,
    pub(super) custom_policy: Option<CustomPolicy>,
}

/// A panic inside a policy leaves nothing of the scenario half changed.
#[derive(Clone)]
pub(super) struct CustomPolicy(Arc<AssertUnwindSafe<Box<dyn Policy>>>);

impl CustomPolicy {
    pub(super) fn new(policy: Box<dyn Policy>) -> Self {
        Self(Arc::new(AssertUnwindSafe(policy)))
    }
}

impl fmt::Debug for CustomPolicy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a custom policy")
    }
}

impl Queueing {
    pub(super) fn read<'a>(seating: Cursor<'a>, key: &'a str) -> Self {
        let words: Vec<(&str, &Queue)> = QUEUES.iter().map(|queue| (queue.word, queue)).collect();
        let chosen = seating.or(key, &QUEUES[0], |word| word.one_of(&words));
        let mut durations = Vec::new();
        // The other rules' keys are checked too, so that a sweep over the queue meets no surprise.
        for queue in QUEUES {
            for &(key, default) in queue.durations {
                let duration = seating.or(key, default, Cursor::duration);
                durations.extend((queue.word == chosen.word).then_some(duration));
            }
        }
        Self {
            word: chosen.word,
            rule: (chosen.build)(&durations),
            durations,
            custom_policy: None,
        }
    }

    /// The scenario's own rule. It gives out the holds even under a custom policy.
    pub(crate) fn rule(&self) -> QueueRule {
        self.rule
    }

    /// What decides who sits next in place of the rule.
    pub(crate) fn custom_policy(&self) -> Option<&dyn Policy> {
        let CustomPolicy(custom) = self.custom_policy.as_ref()?;
        Some(custom.0.as_ref())
    }

    pub(crate) fn has_custom_policy(&self) -> bool {
        self.custom_policy.is_some()
    }
}
