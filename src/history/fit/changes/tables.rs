//! A change of the floor: ids that came or went, and ids that have other seats.

use jiff::civil::Date;

use super::dates_of;
use super::presence::{Share, Side, turns};
use crate::history::evidence::usage::{Usage, Use, UsedTable};
use crate::history::evidence::visits::days_between;
use crate::read::History;
use crate::stats::at_share;

// Evidence is the logarithm of a ratio of likelihoods. A change is clear with the first, and has a table with the second.
const CLEAR: f64 = 10.0;
const LIKELY: f64 = 5.0;
/// A table has other seats if it began or ceased to take parties that are larger than one of these.
const SEATS: [u16; 3] = [2, 4, 6];

#[derive(Clone, Debug)]
pub(crate) struct FloorChange {
    /// The first date of the new floor.
    pub(crate) date: Date,
    pub(crate) came: Vec<String>,
    pub(crate) went: Vec<String>,
    pub(crate) resized: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Came,
    Went,
    Resized,
}

/// That one table changed on some date.
#[derive(Clone, Copy)]
struct Sign {
    table: usize,
    fate: Fate,
    evidence: f64,
}

/// The clearest one. A later one shows once the dates before this are gone.
pub(super) fn clearest_change(history: &History) -> Option<FloorChange> {
    let dates = dates_of(&history.visits);
    let usage = Usage::of(&history.visits, &history.spots);
    let mut signs = vec![Vec::new(); dates.len()];
    add_comings_and_goings(&usage, &dates, &mut signs);
    add_other_seats(&usage, &dates, &mut signs);

    let last = *dates.last()?;
    let evidence = |signs: &[Sign]| signs.iter().map(|sign| sign.evidence).sum::<f64>();
    let (&date, signs) = dates
        .iter()
        .zip(&signs)
        .filter(|(_, signs)| is_clear(signs))
        .max_by(|(_, one), (_, other)| evidence(one).total_cmp(&evidence(other)))?;
    let ids = |fate: Fate| {
        let own = signs.iter().filter(|sign| sign.fate == fate);
        Vec::from_iter(own.map(|sign| usage.tables[sign.table].id.clone()))
    };
    matters(signs.len(), usage.tables.len(), days_between(date, last)).then(|| FloorChange {
        date,
        came: ids(Fate::Came),
        went: ids(Fate::Went),
        resized: ids(Fate::Resized),
    })
}

/// The tables of a room are shut together, so their evidence does not add up. That of their parties' sizes does.
fn is_clear(signs: &[Sign]) -> bool {
    const BY_CHANCE: f64 = 4.0;
    let mut of_seats = 0.0;
    for sign in signs {
        match sign.fate {
            Fate::Resized => of_seats += sign.evidence - BY_CHANCE,
            Fate::Came | Fate::Went if sign.evidence >= CLEAR => return true,
            Fate::Came | Fate::Went => {}
        }
    }
    of_seats >= CLEAR
}

/// One table in a large room is not worth the dates before it, and a few days of rain close a terrace.
fn matters(changed: usize, tables: usize, days_since: i64) -> bool {
    const SETTLED: i64 = 13;
    let one_in = if days_since >= SETTLED { 20 } else { 3 };
    one_in * changed >= tables
}

/// The parties that count on each of the `dates`.
fn uses_by_date(
    table: &UsedTable<'_>,
    dates: &[Date],
    counts_it: impl Fn(&Use<'_>) -> bool,
) -> Vec<u32> {
    let mut counts = vec![0; dates.len()];
    for party in &table.uses {
        let date = party.visit.date.map(|date| dates.binary_search(&date));
        if let Some(Ok(date)) = date
            && counts_it(party)
        {
            counts[date] += 1;
        }
    }
    counts
}

fn in_the_room(by_table: &[Vec<u32>], dates: usize) -> Vec<u32> {
    let on = |date: usize| by_table.iter().map(|counts| counts[date]).sum();
    (0..dates).map(on).collect()
}

fn add_comings_and_goings(usage: &Usage<'_>, dates: &[Date], signs: &mut [Vec<Sign>]) {
    let of_each = |table| uses_by_date(table, dates, |_| true);
    let by_table = Vec::from_iter(usage.tables.iter().map(of_each));
    let room = in_the_room(&by_table, dates.len());
    let dates_used = |side: Side| Share {
        hits: side.used,
        trials: side.occasions,
    };
    for (table, own) in by_table.iter().enumerate() {
        for (date, turn) in turns(&on_busy_dates(own, &room)).into_iter().enumerate() {
            let Some(turn) = turn else { continue };
            let evidence = dates_used(turn.active).evidence_against(dates_used(turn.quiet));
            if evidence >= LIKELY {
                signs[date].push(Sign {
                    table,
                    fate: if turn.is_new { Fate::Came } else { Fate::Went },
                    evidence,
                });
            }
        }
    }
}

/// A table that only takes the overflow is idle in a quiet month. So a date without parties counts only if the other
/// tables were about as busy as when it is used.
fn on_busy_dates(own: &[u32], room: &[u32]) -> Vec<Option<u32>> {
    let both = || own.iter().zip(room);
    let when_used = both().filter(|(own, _)| **own > 0);
    let mut others = Vec::from_iter(when_used.map(|(own, room)| room - own));
    let busy = at_share(&mut others, 0.1).unwrap_or(0);
    let on_one = |(&own, &room): (&u32, &u32)| (own > 0 || room >= busy).then_some(own);
    both().map(on_one).collect()
}

fn add_other_seats(usage: &Usage<'_>, dates: &[Date], signs: &mut [Vec<Sign>]) {
    let from = |least: u16| {
        // Tables are joined more often in a busy month, and have no more seats for that.
        let counts_it = |party: &Use<'_>| party.is_alone && party.visit.size >= least;
        let of_each = |table| uses_by_date(table, dates, counts_it);
        Vec::from_iter(usage.tables.iter().map(of_each))
    };
    let all = from(0);
    for seats in SEATS {
        let large = from(seats + 1);
        let room = [&large, &all].map(|by_table| in_the_room(by_table, dates.len()));
        let room = shares_around(&room[0], &room[1]);
        for table in 0..usage.tables.len() {
            let own = shares_around(&large[table], &all[table]);
            for ((own, &room), signs) in own.into_iter().zip(&room).zip(&mut *signs) {
                let evidence = own[0].evidence_against(own[1]);
                let is_known = signs.iter().any(|sign| sign.table == table);
                if evidence >= LIKELY && has_other_seats(own, room) && !is_known {
                    signs.push(Sign {
                        table,
                        fate: Fate::Resized,
                        evidence,
                    });
                }
            }
        }
    }
}

/// For each date, the share before it and the share from it on.
fn shares_around(hits: &[u32], trials: &[u32]) -> Vec<[Share; 2]> {
    let total = |counts: &[u32]| f64::from(counts.iter().sum::<u32>());
    let mut before = Share::default();
    let mut after = Share {
        hits: total(hits),
        trials: total(trials),
    };
    let mut shares = Vec::new();
    for (&hits, &trials) in hits.iter().zip(trials) {
        shares.push([before, after]);
        before.hits += f64::from(hits);
        before.trials += f64::from(trials);
        after.hits -= f64::from(hits);
        after.trials -= f64::from(trials);
    }
    shares
}

/// Whether a table's large parties are usual on one side and rare on the other, while the room has them on both.
fn has_other_seats(own: [Share; 2], room: [Share; 2]) -> bool {
    const USUAL: f64 = 0.3;
    const FEWEST_PARTIES: f64 = 10.0;
    const RARE: f64 = 0.12;
    const TIMES_RARER: f64 = 5.0;
    let (few, many) = if own[0].value() < own[1].value() {
        (0, 1)
    } else {
        (1, 0)
    };
    own[many].value() >= USUAL.max(TIMES_RARER * own[few].value())
        && own.iter().all(|side| side.trials >= FEWEST_PARTIES)
        && own[few].value() <= RARE
        && 2.0 * room[few].value() >= room[many].value()
}
