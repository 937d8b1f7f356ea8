//! One step of each figure towards a model that shows what the history showed.

use super::draft_runs::{DraftRuns, Flow};
use crate::history::evidence::nights::covers_a_night;
use crate::history::fit::guests::{Draft, Guests, scaled_to};
use crate::stats::Moments;

/// No period's demand is raised to more than so many times what was seen around it, and no size's share either.
const MOST_RAISED: f64 = 3.0;

/// The guests of each period.
fn guests_of(draft: &Draft<'_>, guests: &Guests, source: usize) -> Vec<f64> {
    let parties = guests.parties[source].iter().enumerate();
    parties
        .map(|(period, parties)| parties * draft.mean_size(guests, period))
        .collect()
}

/// What a history would show of `demand`, by period. Going by the shares that got through, and not by the trial's own
/// counts, takes out the luck of how many it drew.
fn shown_of(demand: &[f64], flows: &[Flow]) -> Vec<f64> {
    let mut shown = vec![0.0; demand.len()];
    for (period, flow) in flows.iter().enumerate() {
        if flow.came == 0.0 {
            shown[period] += demand[period];
            continue;
        }
        for (total, part) in shown.iter_mut().zip(&flow.shown_in) {
            *total += demand[period] * part / flow.came;
        }
    }
    shown
}

/// The model's guests as a share of the history's.
pub(super) fn share_reached(draft: &Draft<'_>, guests: &Guests, trial: &DraftRuns) -> f64 {
    let mut shown = 0.0;
    let mut wanted = 0.0;
    for (source, flows) in trial.flows.iter().enumerate() {
        shown += shown_of(&guests_of(draft, guests, source), flows)
            .iter()
            .sum::<f64>();
        wanted += guests_of(draft, &draft.seen, source).iter().sum::<f64>();
    }
    shown / wanted
}

/// For each source and period, the history's guests over the model's.
///
/// Where only the share that books is given, the history has one curve for both sources. The book may crowd the
/// walk-ins out at the peak, so that share holds only for the whole service.
fn shortfalls(draft: &Draft<'_>, guests: &Guests, trial: &DraftRuns) -> [Vec<f64>; 2] {
    let wanted = [0, 1].map(|source| guests_of(draft, &draft.seen, source));
    let shown =
        [0, 1].map(|source| shown_of(&guests_of(draft, guests, source), &trial.flows[source]));
    let over = |wanted: f64, shown: f64| wanted / shown.max(f64::MIN_POSITIVE);
    let periods = 0..wanted[0].len();
    if !draft.arrivals.is_shared_out() {
        return [0, 1].map(|source| {
            let in_period = |period: usize| over(wanted[source][period], shown[source][period]);
            periods.clone().map(in_period).collect()
        });
    }
    let total = |guests: &[f64]| guests.iter().sum::<f64>();
    let of_both = over(total(&wanted.concat()), total(&shown.concat()));
    [0, 1].map(|source| {
        let own = over(total(&wanted[source]), total(&shown[source])) / of_both;
        let both = |guests: &[Vec<f64>; 2], period: usize| guests[0][period] + guests[1][period];
        let in_period = |period| own * over(both(&wanted, period), both(&shown, period));
        periods.clone().map(in_period).collect()
    })
}

/// Scales each period by the history's guests over the model's, in the periods in which its own guests sit down.
pub(super) fn raise_demand(draft: &Draft<'_>, guests: &mut Guests, trial: &DraftRuns) {
    let before = guests.clone();
    let shortfalls = shortfalls(draft, guests, trial);
    raise_shares(draft, guests, trial);
    for (source, flows) in trial.flows.iter().enumerate() {
        let demand = guests_of(draft, &before, source);
        let wanted = guests_of(draft, &draft.seen, source);
        let pulls = pulls_of_neighbours(&demand, &wanted);
        for (period, flow) in flows.iter().enumerate() {
            let mut asked = 0.0;
            let mut got = 0.0;
            for (later, &part) in flow
                .shown_in
                .iter()
                .enumerate()
                .filter(|(_, part)| **part > 0.0)
            {
                asked += part * shortfalls[source][later];
                got += part;
            }
            let factor = if got > 0.0 { asked / got } else { 1.0 };
            let around = &wanted[period.saturating_sub(1)..wanted.len().min(period + 2)];
            let most = MOST_RAISED * around.iter().copied().fold(0.0, f64::max);
            let raised = if demand[period] > 0.0 {
                (demand[period] * factor * pulls[period]).min(most)
            } else {
                0.0
            };
            guests.parties[source][period] = raised / draft.mean_size(guests, period);
        }
    }
}

/// In a full room a period's demand hardly shows, so any small fault of the model would be blown up into a spike.
/// These factors draw each period towards being raised as much as its neighbours are.
fn pulls_of_neighbours(demand: &[f64], wanted: &[f64]) -> Vec<f64> {
    const STRENGTH: f64 = 0.1;
    let raised = |period: usize| {
        let ratio = demand.get(period)? / wanted[period];
        ratio.is_normal().then(|| ratio.ln())
    };
    let mut pulls = Vec::new();
    for period in 0..demand.len() {
        let mut pull = 0.0;
        for neighbour in [period.saturating_sub(1), period + 1] {
            if let Some((own, other)) = raised(period).zip(raised(neighbour)) {
                pull += STRENGTH * (other - own) / 2.0;
            }
        }
        pulls.push(f64::exp(pull));
    }
    pulls
}

/// A size that is often lost came more often than it was seen.
fn raise_shares(draft: &Draft<'_>, guests: &mut Guests, trial: &DraftRuns) {
    /// So many parties of the usual fate are added to each size, to steady a rare one.
    const STEADYING: f64 = 10.0;
    for (list, fates) in trial.by_size.iter().enumerate() {
        let came: f64 = fates.iter().map(|fate| fate.came).sum();
        let shown: f64 = fates.iter().map(|fate| fate.shown).sum();
        if shown == 0.0 {
            continue;
        }
        let usual = shown / came;
        let mut shares = Vec::new();
        for (row, fate) in fates.iter().enumerate() {
            let own = (fate.shown + STEADYING * usual) / (fate.came + STEADYING);
            let aim = draft.seen.mix[list][row] * (usual / own).min(MOST_RAISED);
            // Half a step, since more of one size make it lose more.
            shares.push((aim * guests.mix[list][row]).sqrt());
        }
        guests.mix[list] = scaled_to(1.0, &shares);
    }
}

/// A full room seats about as many every night, so it hides how much demand varies.
pub(super) fn widen_nights(
    draft: &Draft<'_>,
    guests: &mut Guests,
    trial: &DraftRuns,
) -> Option<()> {
    const WIDEST: f64 = 0.5;
    let history = covers_a_night(&draft.sample.history.visits);
    let spread =
        |nights: Moments| Some((nights.sd()? / nights.mean().filter(|&mean| mean > 0.0)?).powi(2));
    let lacking = spread(history)? - spread(trial.nights)?;
    let seen = draft.seen.night_cv?;
    let cv = (guests.night_cv?.powi(2) + lacking).max(0.0).sqrt();
    // Some of what was seen comes of the rooms that were shut, which the model has already.
    let has_closures = !draft.sample.history.service().floor.closures.is_empty();
    let least = if has_closures { 0.0 } else { seen };
    guests.night_cv = Some(cv.clamp(least, seen.max(WIDEST)));
    Some(())
}

/// A book that allows every party its mean stay takes too few on a full night, however many ask. Hosts book tighter.
pub(super) fn tighten_the_book(
    draft: &Draft<'_>,
    most_requests: f64,
    guests: &mut Guests,
    trial: &DraftRuns,
) {
    const ENOUGH: f64 = 0.99;
    const TIGHTEST: f64 = 0.6;
    if draft.arrivals.is_shared_out()
        && guests.parties_a_service() > most_requests * draft.seen.parties_a_service()
    {
        let shortfall = (share_reached(draft, guests, trial) / ENOUGH).min(1.0);
        guests.stay_planned = (guests.stay_planned * shortfall).max(TIGHTEST);
    }
}

/// A measured stay has the kitchen's delay in it, and the model adds that again.
pub(super) fn shorten_stays(draft: &Draft<'_>, guests: &mut Guests, trial: &DraftRuns) {
    const LEAST_KEPT: f64 = 0.3;
    for (band, kept) in guests.stay_kept.iter_mut().enumerate() {
        if let Some((delay, stay)) = trial.kitchen_delays[band].mean().zip(draft.mean_stay(band)) {
            // Half a step, since shorter stays bring more orders.
            *kept = f64::midpoint(*kept, (1.0 - delay / stay).max(LEAST_KEPT));
        }
    }
}
