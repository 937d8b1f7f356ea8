//! Whether something that was in regular use on one side of a date is all but absent on the other.

/// The use of a table or an hour on some dates.
#[derive(Clone, Copy, Default)]
pub(super) struct Side {
    /// The dates on which it could have been used, and those on which it was.
    pub(super) occasions: f64,
    pub(super) used: f64,
    pub(super) parties: f64,
    /// In occasions on end.
    longest_idle: f64,
    idle: f64,
}

impl Side {
    fn add(&mut self, parties: Option<u32>) {
        let Some(parties) = parties else { return };
        self.occasions += 1.0;
        self.used += f64::from(parties > 0);
        self.parties += f64::from(parties);
        self.idle = if parties > 0 { 0.0 } else { self.idle + 1.0 };
        self.longest_idle = self.longest_idle.max(self.idle);
    }

    pub(super) fn rate(self) -> f64 {
        self.parties / self.occasions.max(1.0)
    }
}

/// The two sides of a date at which something came or went.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) active: Side,
    pub(super) quiet: Side,
    pub(super) is_new: bool,
}

/// For each date, the turn that begins on it. `parties` is `None` for a date that was no occasion.
pub(super) fn turns(parties: &[Option<u32>]) -> Vec<Option<Turn>> {
    /// A slip of the finger may name what is gone.
    const STRAYS: f64 = 0.05;
    /// A side room is shut for some nights on end now and then, and that is no change.
    const TIMES_THE_LONGEST_PAUSE: f64 = 3.0;
    let mut from_each = vec![Side::default(); parties.len()];
    let mut side = Side::default();
    for (date, &count) in parties.iter().enumerate().rev() {
        side.add(count);
        from_each[date] = side;
    }
    let mut turns = Vec::new();
    let mut before = Side::default();
    for (&count, after) in parties.iter().zip(from_each) {
        let is_new = after.rate() > before.rate();
        let (active, quiet) = if is_new {
            (after, before)
        } else {
            (before, after)
        };
        let is_a_turn = active.used > 0.0
            && quiet.rate() <= STRAYS * active.rate()
            && quiet.occasions >= TIMES_THE_LONGEST_PAUSE * active.longest_idle.max(0.5);
        turns.push(is_a_turn.then_some(Turn {
            active,
            quiet,
            is_new,
        }));
        before.add(count);
    }
    turns
}

/// So many of some trials.
#[derive(Clone, Copy, Default)]
pub(super) struct Share {
    pub(super) hits: f64,
    pub(super) trials: f64,
}

impl Share {
    pub(super) fn value(self) -> f64 {
        self.hits / self.trials.max(1.0)
    }

    fn log_likelihood(self) -> f64 {
        let part = |count: f64| count * (count.max(f64::MIN_POSITIVE) / self.trials.max(1.0)).ln();
        part(self.hits) + part(self.trials - self.hits)
    }

    /// The logarithm of how much likelier two chances are than one for both.
    pub(super) fn evidence_against(self, other: Self) -> f64 {
        let both = Self {
            hits: self.hits + other.hits,
            trials: self.trials + other.trials,
        };
        self.log_likelihood() + other.log_likelihood() - both.log_likelihood()
    }
}
