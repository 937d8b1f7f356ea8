//! A draft played some hundreds of times, and counted as its history was.

use std::ops::Range;

use crate::engine::{Engine, Log, Record};
use crate::error::Result;
use crate::floor::{Classes, Floor};
use crate::guests::{Guest, Source};
use crate::history::evidence::visits::{can_seat, delay};
use crate::history::fit::guests::{Draft, Guests};
use crate::run::{Options, ServicePlan};
use crate::stand::Outcome;
use crate::stats::Moments;

/// Keeps these guests apart from those on which the fitted scenario is judged.
const OTHER_SEED: u64 = 0x6869_6464_656e;

/// Those who came, and those of them whom a history would have shown.
#[derive(Clone, Copy, Default)]
pub(super) struct Fate {
    pub(super) came: f64,
    pub(super) shown: f64,
}

/// The guests of one source who came in one period.
#[derive(Clone)]
pub(super) struct Flow {
    pub(super) came: f64,
    /// By the period in which a history would show them.
    pub(super) shown_in: Vec<f64>,
}

pub(super) struct DraftRuns {
    /// By source, and then by period.
    pub(super) flows: [Vec<Flow>; 2],
    /// Of parties, in the shape of the mix.
    pub(super) by_size: Vec<Vec<Fate>>,
    /// The guests that each night would show.
    pub(super) nights: Moments,
    /// In minutes, by band.
    pub(super) kitchen_delays: Vec<Moments>,
    /// As each period ends, over all nights.
    tables_in_use: Vec<f64>,
    /// By `sometimes_closed`, over all nights.
    tables_shut: usize,
}

impl DraftRuns {
    pub(super) fn of(
        draft: &Draft<'_>,
        guests: &Guests,
        runs: Range<u64>,
        options: &Options,
    ) -> Result<Self> {
        let periods = draft.sample.periods.count();
        let flow = Flow {
            came: 0.0,
            shown_in: vec![0.0; periods],
        };
        let mut trial = Self {
            flows: [vec![flow.clone(); periods], vec![flow; periods]],
            by_size: vec![vec![Fate::default(); draft.rows.count()]; guests.mix.len()],
            nights: Moments::default(),
            kitchen_delays: vec![Moments::default(); draft.sample.bands.count()],
            tables_in_use: vec![0.0; periods],
            tables_shut: 0,
        };
        let mut delays = draft.sample.history.visits.iter().filter_map(delay);
        let knows_arrivals = delays.any(|minutes| minutes != 0.0);
        let is_in_history = draft
            .seen
            .parties
            .each_ref()
            .map(|parties| parties.iter().sum::<f64>() > 0.0);

        let plan = ServicePlan::drawn(draft.scenario(guests)?.first_service());
        let mut engine = Engine::new(&plan.service).stopped_by(options.progress.stop());
        let mut drawn: Vec<Guest> = Vec::new();
        let mut log = Log::default();
        let mut classes = Classes::default();
        for run in runs {
            options.progress.advance(0)?;
            drawn.clear();
            plan.guests(options.seed ^ OTHER_SEED, run, &mut drawn);
            let shut = plan.shut(options.seed ^ OTHER_SEED, run);
            trial.tables_shut += plan.service.tables_shut_by(shut).count();
            let engine = engine.with_shut(shut);
            engine.new_guest_list().extend_from_slice(&drawn);
            engine.run(&[], &mut log)?;
            let mut shown = 0.0;
            for mut record in log.records.drain(..) {
                // The book declines a party that fits nowhere, just as it does one that finds the room full.
                if record.outcome == Outcome::Declined
                    && !can_seat(&mut classes, &plan.service.floor, record.party.size)
                {
                    record.outcome = Outcome::NoTable;
                }
                let guest = &drawn[record.guest as usize];
                let source = usize::from(guest.source != Source::WalkIn);
                if is_in_history[source] {
                    trial.count(draft, source, guest, &record, knows_arrivals);
                    shown += f64::from(is_shown(draft, &record)) * f64::from(record.party.size);
                }
            }
            log.idles.clear();
            trial.nights.push(shown);
        }
        Ok(trial)
    }

    /// A history that does not know when walk-ins came has them at the time that they sat.
    fn count(
        &mut self,
        draft: &Draft<'_>,
        source: usize,
        guest: &Guest,
        record: &Record,
        knows_arrivals: bool,
    ) {
        let sample = &draft.sample;
        let size = f64::from(record.party.size);
        let flow = &mut self.flows[source][sample.periods.index(guest.time)];
        let fate =
            &mut self.by_size[draft.mix_index(guest.time)][draft.rows.index(record.party.size)];
        flow.came += size;
        fate.came += 1.0;
        if !is_shown(draft, record) {
            return;
        }
        let time = match record
            .booked_for
            .filter(|_| !draft.arrivals.is_shared_out())
        {
            Some(due) => due,
            None if knows_arrivals => guest.time,
            None => record.waited.end,
        };
        flow.shown_in[sample.periods.index(time)] += size;
        fate.shown += 1.0;
        if record.outcome == Outcome::Seated {
            self.kitchen_delays[sample.bands.index(guest.time)]
                .push(record.kitchen_delay.as_minutes());
            let stay = record.stay();
            for period in sample.periods.index(stay.start)..sample.periods.index(stay.end) {
                self.tables_in_use[period] += f64::from(record.setup.count());
            }
        }
    }

    /// The share of the open tables that are in use at the busiest time of an average night.
    pub(super) fn fullness(&self, floor: &Floor) -> f64 {
        let open = floor.tables.iter().filter(|table| !table.is_closed).count();
        let most = self.tables_in_use.iter().copied().fold(0.0, f64::max);
        most / (open * self.nights.count)
            .saturating_sub(self.tables_shut)
            .max(1) as f64
    }

    /// The share of the guests who came that a history would miss.
    pub(super) fn loss(&self) -> f64 {
        let flows = || self.flows.iter().flatten();
        let came: f64 = flows().map(|flow| flow.came).sum();
        let shown: f64 = flows().flat_map(|flow| &flow.shown_in).sum();
        (came - shown) / came.max(1.0)
    }
}

/// A party that nothing could ever seat counts as shown, since no more demand would make up for it. A history that does
/// not say who booked has no no-shows.
fn is_shown(draft: &Draft<'_>, record: &Record) -> bool {
    match record.outcome {
        Outcome::Seated | Outcome::NoTable => true,
        Outcome::NoShow => !draft.arrivals.is_shared_out(),
        _ => false,
    }
}
