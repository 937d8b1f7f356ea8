//! What else than tables may limit a room: its servers, or its kitchen.
//!
//! A model that has only tables follows the mean of a limited room, but its busiest nights go higher than any in history.

mod peaks;
pub(super) mod servers;

use std::collections::BTreeMap;

use serde::Serialize;

use super::shifts::ShiftHistory;
use super::values::rounded;
use crate::error::{Error, Result, Setting};
use crate::history::evidence::day_part::DayPart;
use crate::scenario::{Editor, noted};
use crate::stats::{Moments, at_share};
use crate::time::Millis;

/// A ceiling is what so many of history's nights do not exceed. The others may have a bill that was closed late.
const UNDER_A_CEILING: f64 = 0.9;
/// In standard errors: a ceiling that is worth a thought, and one that is beyond chance.
const POSSIBLE: f64 = 1.8;
const CLEAR: f64 = 3.0;
const ASSUMED_DELAY: Millis = Millis::minutes(15);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Limit {
    /// And nothing else.
    Tables,
    Servers,
    Kitchen,
}

impl Limit {
    const ALL: [Self; 3] = [Self::Tables, Self::Servers, Self::Kitchen];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Tables => "tables",
            Self::Servers => "servers",
            Self::Kitchen => "kitchen",
        }
    }

    pub(super) fn read(word: &str) -> Result<Self> {
        let found = Self::ALL
            .into_iter()
            .find(|limit| limit.name().eq_ignore_ascii_case(word.trim()));
        found.ok_or_else(|| Error::expected(Setting::Limit, "tables, servers or kitchen", word))
    }
}

/// Where the nights of one meal level off.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ceiling {
    pub(super) limit: Limit,
    pub(super) meal: DayPart,
    /// Parties at once, or covers an hour.
    pub(super) level: f64,
    /// How much more often the tables alone would have gone higher, in standard errors.
    evidence: f64,
}

/// From the clearest.
#[derive(Clone, Debug, Default)]
pub(super) struct Ceilings(Vec<Ceiling>);

impl Ceilings {
    /// `echoes` has many nights for each of the `shifts`, from a model that has none of the `limits`.
    pub(super) fn of(shifts: &[ShiftHistory], echoes: &[ShiftHistory], limits: &[Limit]) -> Self {
        let mut meals: BTreeMap<DayPart, Vec<ShiftAndEcho<'_>>> = BTreeMap::new();
        for (history, echo) in shifts.iter().zip(echoes) {
            meals
                .entry(history.meal())
                .or_default()
                .push(ShiftAndEcho { history, echo });
        }
        let mut all = Vec::new();
        for (&meal, alike) in &meals {
            all.extend(
                limits
                    .iter()
                    .filter_map(|&limit| Ceiling::of(limit, meal, alike)),
            );
        }
        all.sort_by(|a, b| b.evidence.total_cmp(&a.evidence));
        Self(all)
    }

    /// The best explanation, if the tables alone are clearly none.
    pub(super) fn clear(&self) -> Option<Ceiling> {
        self.0
            .first()
            .copied()
            .filter(|ceiling| ceiling.evidence >= CLEAR)
    }

    pub(super) fn has(&self, limit: Limit) -> bool {
        self.0.iter().any(|ceiling| ceiling.limit == limit)
    }

    /// From the likeliest, each once.
    pub(super) fn possible(&self) -> Vec<Limit> {
        let mut limits = Vec::new();
        for ceiling in self.0.iter().filter(|ceiling| ceiling.evidence >= POSSIBLE) {
            if !limits.contains(&ceiling.limit) {
                limits.push(ceiling.limit);
            }
        }
        limits
    }

    /// Each as often as it deserves. The tables alone always keep a place, since a model is never exact.
    pub(super) fn explanations(&self) -> [Limit; 4] {
        let possible = self.possible();
        let likeliest = possible.first().copied().unwrap_or(Limit::Tables);
        let filler = if self.clear().is_some() {
            likeliest
        } else {
            Limit::Tables
        };
        [
            likeliest,
            possible.get(1).copied().unwrap_or(filler),
            filler,
            Limit::Tables,
        ]
    }

    /// The `shifts` with `limit` at the meals that show it, or else at the one that comes nearest.
    pub(super) fn impose(
        &self,
        limit: Limit,
        shifts: &[ShiftHistory],
    ) -> Result<Vec<ShiftHistory>> {
        let mut shifts = shifts.to_vec();
        let own = self.0.iter().filter(|ceiling| ceiling.limit == limit);
        for (rank, ceiling) in own.enumerate() {
            if rank == 0 || ceiling.evidence >= POSSIBLE {
                for shift in shifts
                    .iter_mut()
                    .filter(|shift| shift.meal() == ceiling.meal)
                {
                    shift.floor = shift.floor.edited(|editor| ceiling.write(editor, shift))?;
                }
            }
        }
        Ok(shifts)
    }
}

struct ShiftAndEcho<'a> {
    history: &'a ShiftHistory,
    echo: &'a ShiftHistory,
}

impl Ceiling {
    fn of(limit: Limit, meal: DayPart, shifts: &[ShiftAndEcho<'_>]) -> Option<Self> {
        /// The tables alone must go higher so many times as often, since a model is never exact.
        const TIMES_AS_OFTEN: f64 = 3.0;
        let peaks = |shift: &ShiftHistory| match limit {
            Limit::Servers => peaks::parties_at_once(shift),
            Limit::Kitchen | Limit::Tables => peaks::covers_within(shift, Millis::HOUR),
        };
        let mut seen = Vec::from_iter(shifts.iter().flat_map(|shift| peaks(shift.history)));
        let ceiling = at_share(&mut seen, UNDER_A_CEILING)?;
        let count_above =
            |peaks: &[f64]| peaks.iter().filter(|&&peak| peak > ceiling).count() as f64;
        let (mut expected, mut variance) = (0.0, 0.0);
        for shift in shifts {
            let echoed = peaks(shift.echo);
            let chance = count_above(&echoed) / echoed.len().max(1) as f64;
            expected += chance * shift.history.services() as f64;
            variance += chance * (1.0 - chance) * shift.history.services() as f64;
        }
        // The ceiling is itself one of history's peaks.
        let above = count_above(&seen);
        let evidence = (expected - above - 1.0) / variance.max(1.0).sqrt();
        Some(Self {
            limit,
            meal,
            level: if limit == Limit::Servers {
                ceiling
            } else {
                kitchen_rate(shifts)?
            },
            evidence: if expected >= TIMES_AS_OFTEN * above {
                evidence
            } else {
                evidence.min(0.0)
            },
        })
    }

    fn write(&self, editor: &mut Editor<'_>, shift: &ShiftHistory) {
        let level = rounded(self.level, 0);
        if self.limit == Limit::Servers {
            servers::hold_to(editor, shift, level as u32);
        } else {
            editor.set(
                "kitchen.covers_per_hour",
                noted(level, "assumed: where history's covers level off"),
            );
            editor.set("kitchen.max_delay", noted(ASSUMED_DELAY, "assumed"));
        }
    }
}

/// In a long stretch, a kitchen lets in what it can cook, what may wait for it, and one party more.
fn kitchen_rate(shifts: &[ShiftAndEcho<'_>]) -> Option<f64> {
    const STRETCH: Millis = Millis::minutes(120);
    let histories = || shifts.iter().map(|shift| shift.history);
    let mut peaks =
        Vec::from_iter(histories().flat_map(|shift| peaks::covers_within(shift, STRETCH)));
    let sizes: Moments = histories()
        .flat_map(ShiftHistory::seated)
        .map(|visit| f64::from(visit.size))
        .collect();
    let cooked = at_share(&mut peaks, UNDER_A_CEILING)? - sizes.mean()?;
    Some((60.0 * cooked / (STRETCH + ASSUMED_DELAY).as_minutes()).max(1.0))
}
