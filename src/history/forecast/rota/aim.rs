//! What a rota must meet, and how near one comes.

use std::ops::Range;

use crate::error::{Error, Result, Setting};
use crate::history::forecast::nights;
use crate::measure::Target;
use crate::run::Options;
use crate::scenario::Scenario;
use crate::simulation::simulate;

#[derive(Clone, Debug)]
pub(crate) struct Aim {
    /// The share of parties that may wait for a server. It holds beside any other bound, since too few servers would
    /// shorten the waits by losing the guests.
    pub(crate) share: f64,
    pub(crate) bounds: Vec<Target>,
}

/// How a rota did on some nights.
#[derive(Clone, Copy, Debug)]
pub(super) struct Showing {
    /// Of the parties that came, those that waited for a server.
    pub(super) share: f64,
    pub(super) is_met: bool,
    /// Above 0 unless the aim is met with room for chance to spare.
    pub(super) excess: f64,
}

impl Aim {
    pub(crate) fn read(targets: &[String]) -> Result<Self> {
        let (bounds, shares): (Vec<&String>, Vec<&String>) = targets
            .iter()
            .partition(|target| target.contains(['<', '>']));
        let mut aim = Self {
            share: 0.05,
            bounds: Target::parse_all(&bounds)?,
        };
        for text in shares {
            let (digits, scale) = text
                .trim()
                .strip_suffix('%')
                .map_or((text.trim(), 1.0), |digits| (digits, 100.0));
            let share = digits.trim().parse().ok().map(|number: f64| number / scale);
            let wanted =
                "a share of parties from 0 to 50%, such as 2%, or a bound such as \"wait_p90<=10\"";
            let fault = || Error::expected(Setting::Target, wanted, text);
            aim.share = share
                .filter(|share| (0.0..=0.5).contains(share))
                .ok_or_else(fault)?;
        }
        Ok(aim)
    }

    pub(super) fn showing(
        &self,
        staffed: &Scenario,
        runs: Range<u64>,
        options: &Options,
    ) -> Result<Showing> {
        /// The true figure is below the estimate and so many standard errors 19 times in 20.
        const FOR_CHANCE: f64 = 1.645;
        let mut counts = Vec::new();
        nights::play(staffed, runs.clone(), options, |night| {
            counts.push((night.held_up.len() as f64, night.arrived() as f64))
        })?;
        let arrived = counts
            .iter()
            .map(|(_, arrived)| arrived)
            .sum::<f64>()
            .max(1.0);
        let share = counts.iter().map(|(held_up, _)| held_up).sum::<f64>() / arrived;
        let squares: f64 = counts
            .iter()
            .map(|(held_up, arrived)| (held_up - share * arrived).powi(2))
            .sum();
        let mut showing = Showing {
            share,
            is_met: share <= self.share,
            excess: share + FOR_CHANCE * squares.sqrt() / arrived - self.share,
        };
        if !self.bounds.is_empty() {
            let options = options
                .clone()
                .seed(options.seed.wrapping_add(runs.start))
                .runs(runs.end - runs.start);
            let simulation = simulate(staffed, &options.threads(None))?;
            let metrics = simulation.metrics();
            for bound in &self.bounds {
                showing.is_met &= bound.is_met(metrics);
                if !bound.is_met(metrics) || bound.is_close(metrics) {
                    showing.excess = showing
                        .excess
                        .max(bound.shortfall_of(metrics) + f64::EPSILON);
                }
            }
        }
        Ok(showing)
    }
}
