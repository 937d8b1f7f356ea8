//! Times that fall together more than those of separate parties would, which shows that they are not what they seem.

use rustc_hash::FxHashMap;

use super::{Verdicts, by_table, standing};
use crate::error::{Remedy, Result, Setting};
use crate::read::export::oddities::keep_rows_apart;
use crate::read::export::rows::Entry;
use crate::read::model::{Field, SHORTEST_STAY, Status};
use crate::time::Millis;

/// The minutes to which a till may round its times.
const ROUNDINGS: [i64; 4] = [30, 15, 10, 5];
/// Real tills have up to 3 more such pairs in 100 orders than chance gives, from groups at several tables.
const MOST_EXTRA_PAIRS: f64 = 0.05;
/// Of real parties, under 1 in 100 pay after the next party has sat down at their table.
const MOST_OVERLAPS: f64 = 0.03;
/// Fewer than so many may be late payers, however few the orders are.
const FEWEST_OVERLAPS: usize = 3;

/// A time, and what else two rows must have in common to be a pair.
struct Timed<'e, 'a> {
    party: &'e Entry<'a>,
    time: Millis,
    size: Option<u16>,
}

/// Pairs of times that are so many minutes apart show how many pairs chance puts into one minute.
fn unrelated_gaps(times: &[Timed<'_, '_>]) -> Vec<i64> {
    let divides_all = |step: &i64| {
        let step = Millis::minutes(*step);
        times.iter().all(|timed| timed.time.0 % step.0 == 0)
    };
    match ROUNDINGS.into_iter().find(divides_all) {
        Some(step) => vec![step, 2 * step],
        None => (5..15).collect(),
    }
}

/// The first party that shares its minute with another, if clearly more do than by chance.
fn crowded<'e, 'a>(times: &[Timed<'e, 'a>]) -> Option<&'e Entry<'a>> {
    let key = |timed: &Timed<'_, 'a>, minutes_on: i64| {
        let minute = timed.time.0.div_euclid(Millis::MINUTE.0) + minutes_on;
        (timed.party.text(Field::Site), timed.size, minute)
    };
    let mut counts = FxHashMap::default();
    let mut first = None;
    let mut pairs = 0.0;
    for timed in times {
        let earlier: &mut f64 = counts.entry(key(timed, 0)).or_default();
        if *earlier > 0.0 {
            first.get_or_insert(timed.party);
        }
        pairs += *earlier;
        *earlier += 1.0;
    }
    let gaps = unrelated_gaps(times);
    let mut unrelated_pairs = 0.0;
    for timed in times {
        for &gap in &gaps {
            unrelated_pairs += counts.get(&key(timed, gap)).unwrap_or(&0.0);
        }
    }
    // Either of two rows can come first in a gap, so one minute has half as many pairs.
    let by_chance = unrelated_pairs / gaps.len() as f64 / 2.0;
    let margin = f64::max(
        3.0 * by_chance.sqrt(),
        MOST_EXTRA_PAIRS * times.len() as f64,
    );
    first.filter(|_| pairs > by_chance + margin)
}

/// Where a till's only end is when it closed each order, that must be when the party left.
pub(super) fn refuse_batch_closing(entries: &[Entry<'_>], verdicts: &Verdicts) -> Result<()> {
    let is_in_doubt =
        |party: &Entry<'_>| party.columns.ends_at_closing() && !party.columns.is_named(Field::Left);
    let mut closings = Vec::new();
    for (_, party) in standing(entries, verdicts).filter(|(_, party)| is_in_doubt(party)) {
        closings.extend(party.left_at().map(|time| Timed {
            party,
            time,
            size: None,
        }));
    }
    if closings.is_empty() {
        return Ok(());
    }
    let mut overlapped = Vec::new();
    for parties in by_table(entries, verdicts) {
        for pair in parties.windows(2) {
            let (party, next) = (&entries[pair[0]], &entries[pair[1]]);
            let is_another_party = next.sat_at() > party.sat_at() + SHORTEST_STAY;
            if is_in_doubt(party)
                && is_another_party
                && party.left_at() > Some(next.sat_at() + SHORTEST_STAY)
            {
                overlapped.push(party);
            }
        }
    }
    let are_many = overlapped.len() >= FEWEST_OVERLAPS
        && overlapped.len() as f64 > MOST_OVERLAPS * closings.len() as f64;
    let first_overlapped = overlapped.into_iter().min_by_key(|party| party.place);
    let late = first_overlapped.filter(|_| are_many).or(crowded(&closings));
    let Some((party, closed)) =
        late.and_then(|party| Some((party, party.columns.get(Field::Left)?)))
    else {
        return Ok(());
    };
    let problem = format!(
        "{} seems to say when orders were closed in a batch, and not when their parties left; \
         export the time of payment too",
        closed.quoted()
    );
    Err(party
        .fault(problem)
        .remedy(Remedy::new("or do without stays", Setting::Column).value("left="))
        .remedy(closed.remedy("or take it all the same", Field::Left))
        .into())
}

/// With neither tables nor the ids of orders, nothing ties the checks of a split bill together.
pub(super) fn refuse_loose_checks(entries: &[Entry<'_>], verdicts: &Verdicts) -> Result<()> {
    let mut openings = Vec::new();
    for (_, party) in standing(entries, verdicts) {
        let columns = party.columns;
        let is_loose =
            columns.is_till && !columns.has_values(Field::Tables) && !columns.has_order_ids();
        if is_loose && party.status == Status::Live {
            openings.push(Timed {
                party,
                time: party.sat_at(),
                size: party.size,
            });
        }
    }
    let Some(party) = crowded(&openings) else {
        return Ok(());
    };
    let problem = "this row seems to be one check or line of a larger order, and no column says of which; \
                   export the orders instead, with their ids or their tables";
    let remedy = match party.columns.get(Field::Id) {
        Some(ids) => ids.remedy("make each check a party", Field::Id),
        None => keep_rows_apart(),
    };
    Err(party.fault(problem).remedy(remedy).into())
}
