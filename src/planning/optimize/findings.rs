//! What to do with the outcome of a search.

use serde::Serialize;

use super::{Candidate, Optimization};
use crate::measure::{Metric, Metrics, Target, Verdict};
use crate::results::selection::worsened;
use crate::scenario::Area;

/// What the best mix means beside today's floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MixAdvice {
    /// It meets every constraint, and is clearly better.
    Change,
    /// It meets every constraint, and has shorter waits for the fewer whom it serves.
    ShorterForFewer,
    /// It meets a target that today's floor misses, and is not clearly worse.
    ChangeToMeetTarget,
    /// It meets a target that today's floor misses, and is clearly worse.
    TargetHasAPrice,
    /// It is today's floor.
    TodayIsBest,
    NoClearGain,
    /// Today's floor meets every constraint, and is clearly better.
    TodayIsBetter,
    /// It misses a target of the user's.
    TargetIsMissed,
    /// It meets the user's targets, but serves fewer than today's floor.
    ServesFewer,
}

impl Optimization {
    /// Whether a finalist is today's floor as it stands.
    pub(super) fn is_today(&self, finalist: &Candidate) -> bool {
        finalist.mix == self.current.mix && finalist.metrics == self.current.metrics
    }

    pub(super) fn today_wins(&self) -> bool {
        self.is_today(&self.best[0])
    }

    pub(crate) fn advice(&self) -> MixAdvice {
        let best = &self.best[0];
        let meets_targets = self.targets.iter().all(|aim| aim.is_met(&best.metrics));
        let verdict = Verdict::among(self.by, &best.difference);
        if !meets_targets {
            MixAdvice::TargetIsMissed
        } else if !best.meets_target {
            MixAdvice::ServesFewer
        } else if self.today_wins() {
            MixAdvice::TodayIsBest
        } else {
            match (verdict, self.current.meets_target) {
                (Verdict::Better, _) => MixAdvice::Change,
                (Verdict::ShorterForFewer, _) => MixAdvice::ShorterForFewer,
                (Verdict::Unclear, true) => MixAdvice::NoClearGain,
                (Verdict::Unclear, false) => MixAdvice::ChangeToMeetTarget,
                (Verdict::Worse, true) => MixAdvice::TodayIsBetter,
                (Verdict::Worse, false) => MixAdvice::TargetHasAPrice,
            }
        }
    }

    /// The other finalists that meet every constraint and cannot be told from the best.
    pub(super) fn ties(&self) -> impl Iterator<Item = &Candidate> {
        self.best[1..]
            .iter()
            .filter(|mix| mix.ties_best && mix.meets_target)
    }

    /// The targets that chance could put the best mix on either side of.
    pub(super) fn close_calls(&self) -> Vec<Target> {
        let mut targets = self.targets.clone();
        targets.retain(|target| target.is_close(&self.best[0].metrics));
        targets
    }

    /// What is clearly worse with the best mix, and is not in the [`advice`](Self::advice).
    pub(super) fn side_effects(&self) -> Vec<Metric> {
        let watched = [
            Metric::Covers,
            Metric::Revenue,
            Metric::UnservedShare,
            Metric::WaitMean,
            Metric::LateShare,
        ];

        let is_advised_on = !matches!(
            self.advice(),
            MixAdvice::TargetIsMissed | MixAdvice::ServesFewer
        );
        let mut metrics = Vec::from_iter((!is_advised_on).then_some(self.by));
        metrics.extend(watched.into_iter().filter(|&metric| metric != self.by));
        if self.by != Metric::KitchenDelayP90 && self.best[0].metrics.kitchen_is_behind() {
            metrics.push(Metric::KitchenDelayP90);
        }
        worsened(&metrics, &self.best[0].difference)
    }

    /// `None` if the search was given the area to fill.
    pub(super) fn space_needed(&self) -> Option<SpaceNeeded> {
        let area = |floor: &Candidate| Area::total(floor.scenario.areas());
        let [best, current] = [&self.best[0], &self.current].map(area);
        self.is_by_seats.then_some(SpaceNeeded {
            best: best.square_metres,
            current: current.square_metres,
            is_assumed: best.is_assumed || current.is_assumed,
        })
    }

    /// Only a week of several shifts has any.
    pub(super) fn own_mixes(&self) -> Option<OwnMixes<'_>> {
        let gain = self.gain_by_shift().filter(|_| self.by_shift().len() > 1)?;
        Some(if Verdict::among(self.by, gain) == Verdict::Better {
            OwnMixes::Gain(gain)
        } else if self
            .by_shift()
            .iter()
            .all(|own| own.mix == self.best[0].mix)
        {
            OwnMixes::AreTheSame
        } else {
            OwnMixes::NoClearGain
        })
    }
}

/// The square metres that all the tables take, with their chairs and aisles.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct SpaceNeeded {
    pub(super) best: f64,
    pub(super) current: f64,
    /// Whether some row gives no `area`.
    #[serde(rename = "assumed")]
    pub(super) is_assumed: bool,
}

/// What a mix of its own for each shift would do, beside the best mix for the week.
#[derive(Clone, Copy, Debug)]
pub(crate) enum OwnMixes<'a> {
    /// The week's mix is the best for every shift.
    AreTheSame,
    NoClearGain,
    /// With the paired difference of the week.
    Gain(&'a Metrics),
}
