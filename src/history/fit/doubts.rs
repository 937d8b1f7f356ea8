//! What is wrong with a model even if its figures match the history, as they may by being fitted to it. Each doubt
//! is a sentence or two, with what would mend it.

use super::bars::{QuickTables, quick_tables};
use super::floor::Survey;
use super::shifts::ShiftHistory;
use crate::error::{quote, quote_all};
use crate::floor::{Classes, Floor};
use crate::history::evidence::habits::{ShortStays, heap_of_short_stays};
use crate::history::evidence::nights::FEWEST_SERVICES;
use crate::history::evidence::sections::OddSection;
use crate::history::evidence::usage::Usage;
use crate::history::evidence::visits::{can_seat, is_seated, spend_a_guest};
use crate::numerals::{counted, number};
use crate::read::{History, Visit};
use crate::show::words::percent;
use crate::stats::{at_share, median};

const MOST_IDS: usize = 8;
const MEND_POOLING: &str = "Export them with their section, or take their rows out.";
pub(super) const NO_STAYS: &str = "The history does not say when parties left, so the model cannot tell how full the room was. \
    Export that column too, or write your own stays into the fitted file and fit again with it as the floor.";

/// Parties that should not be fitted with the rest, and are.
pub(super) fn pooling(odd: &[OddSection], history: &History, usage: &Usage<'_>) -> Vec<String> {
    let pooled = odd.iter().filter(|section| !section.is_left_out);
    let sections: Vec<String> = pooled.map(pooled_section).collect();
    if !sections.is_empty() {
        return sections;
    }
    Vec::from_iter(pooled_tables(usage, history))
}

fn pooled_section(section: &OddSection) -> String {
    format!(
        "The section {} is fitted with the rest, though {}. The model treats all parties alike, so fit the two apart.",
        quote(&section.name),
        section
            .why
            .explain(&format!("in {}", quote(&section.busiest)))
    )
}

/// It goes shift by shift, since a short lunch is no bar tab.
pub(super) fn pooled_tabs(shifts: &[ShiftHistory]) -> Option<String> {
    let heap_of = |shift: &ShiftHistory| heap_of_short_stays(&Vec::from_iter(shift.seated()));
    let heaps: Vec<ShortStays> = shifts.iter().filter_map(heap_of).collect();
    let largest = heaps.iter().max_by(|a, b| a.share.total_cmp(&b.share))?;
    // One shift of many may have a heap by chance.
    (3 * heaps.len() >= shifts.len()).then(|| {
        format!(
            "{} of stays are under {} minutes, and look like bar tabs that are pooled with the \
             meals. {MEND_POOLING}",
            percent(largest.share),
            number(largest.under, 0)
        )
    })
}

fn pooled_tables(usage: &Usage<'_>, history: &History) -> Option<String> {
    const LEAST_SHARE: f64 = 0.05;
    let seated: Vec<&Visit> = history
        .visits
        .iter()
        .filter(|visit| is_seated(visit))
        .collect();
    let QuickTables { positions, habits } = quick_tables(usage);
    let quick = Vec::from_iter(positions.iter().map(|&position| &usage.tables[position]));
    let theirs: Vec<&Visit> = quick.iter().flat_map(|table| table.visits()).collect();
    let why = habits.unlike_in_stays(&theirs)?;
    let section = quick.first()?.section;
    let in_section = usage.tables.iter().filter(|table| table.section == section);
    let is_their_own = !section.is_empty()
        && quick.iter().all(|table| table.section == section)
        && 2 * theirs.len() > in_section.map(|table| table.uses.len()).sum();
    let mending = if is_their_own {
        format!(
            "Fit the dining room alone, without the section {}.",
            quote(section)
        )
    } else {
        MEND_POOLING.to_owned()
    };
    (theirs.len() as f64 >= LEAST_SHARE * seated.len() as f64).then(|| {
        format!(
            "The tables {} look like a bar, since {}. \
             Their tabs are pooled with the meals. {mending}",
            quote_all(quick.iter().map(|table| &table.id), MOST_IDS),
            why.explain("at the others")
        )
    })
}

/// A floor file of another room, or of part of this one.
pub(super) fn other_floor(usage: &Usage<'_>, floor: &Floor) -> Option<String> {
    const MORE_IN_HISTORY: f64 = 1.15;
    const MORE_ON_FLOOR: f64 = 1.25;
    const FEWEST_USES: usize = 20;
    let mut uses: Vec<usize> = usage.tables.iter().map(|table| table.uses.len()).collect();
    let typical = at_share(&mut uses, 0.5).filter(|&uses| uses >= FEWEST_USES)?;
    // A quiet room uses its last tables less and less, and some never. Then the history cannot say how many it has.
    let is_used_evenly = 2 * at_share(&mut uses, 0.1)? >= typical;

    let in_history = usage.tables.len();
    let with_each_seat = floor.tables.iter().filter(|table| !table.is_closed).count();
    let on_floor = floor
        .pieces()
        .filter(|piece| !piece.first.is_closed)
        .count();
    let is_smaller = in_history as f64 > MORE_IN_HISTORY * with_each_seat as f64;
    let is_larger = is_used_evenly && on_floor as f64 > MORE_ON_FLOOR * in_history as f64;
    if is_smaller || is_larger {
        return Some(format!(
            "The history has {} in regular use, and the floor file has {on_floor}. \
             Correct the floor file, or fit without one.",
            counted(in_history, "table")
        ));
    }
    other_seats(usage, floor).filter(|_| is_used_evenly)
}

/// Too few seats show in the figures. Too many only hide the demand.
fn other_seats(usage: &Usage<'_>, floor: &Floor) -> Option<String> {
    const MORE_ON_FLOOR: f64 = 1.4;
    let open = floor.pieces().filter(|piece| !piece.first.is_closed);
    let on_floor: usize = open.map(|piece| usize::from(piece.seats)).sum();
    let in_history = Survey::of(usage).seats();
    (on_floor as f64 > MORE_ON_FLOOR * in_history as f64).then(|| {
        format!(
            "The history's parties usually needed {}, and the floor file has {on_floor}. \
             Check the seats of its tables.",
            counted(in_history, "seat")
        )
    })
}

/// A till's guest count is often left at 1, which the bills give away.
pub(super) fn uncounted_guests(shifts: &[ShiftHistory]) -> Option<String> {
    const LEAST_SHARE: f64 = 0.15;
    const TIMES: f64 = 1.7;
    const FEWEST: usize = 30;
    let seated = || shifts.iter().flat_map(ShiftHistory::seated);
    let [mut singles, mut pairs] = [1, 2].map(|size| {
        let own = seated().filter(|visit| visit.size == size);
        Vec::from_iter(own.filter_map(spend_a_guest))
    });
    let share = singles.len() as f64 / seated().count() as f64;
    let times = median(&mut singles)? / median(&mut pairs).filter(|&spend| spend > 0.0)?;
    (singles.len() >= FEWEST && share >= LEAST_SHARE && times >= TIMES).then(|| {
        format!(
            "{} of orders have one guest, who spends {} times as much as a guest of a pair. \
             Most likely the guest count was left at 1, so the covers are too low.",
            percent(share),
            number(times, 1)
        )
    })
}

/// Some tills fill in the table's seats for its guests. Pairs do fill two-tops, so only larger tables tell.
pub(super) fn seats_as_guests(usage: &Usage<'_>) -> Option<String> {
    const LEAST_SHARE: f64 = 0.85;
    const FEWEST_USES: usize = 5;
    const FEWEST: usize = 30;
    /// The bills bear the counts out if even the lower ones come to this share of a pair's, for each guest.
    const FULL_BILL: f64 = 0.95;
    let mut parties = 0;
    let mut alike = 0;
    let mut at_small = Vec::new();
    let mut at_large = Vec::new();
    for table in &usage.tables {
        let mut sizes: Vec<u16> = table.sizes_alone().collect();
        let bills = table.visits().into_iter().filter_map(spend_a_guest);
        match median(&mut sizes) {
            Some(usual @ 3..) if sizes.len() >= FEWEST_USES => {
                parties += sizes.len();
                alike += sizes.iter().filter(|&&size| size == usual).count();
                at_large.extend(bills);
            }
            Some(2) => at_small.extend(bills),
            _ => {}
        }
    }
    let low_bills = at_share(&mut at_large, 0.25).zip(at_share(&mut at_small, 0.25));
    let is_borne_out =
        low_bills.is_some_and(|(large, small)| small > 0.0 && large >= FULL_BILL * small);
    let share = alike as f64 / parties as f64;
    (parties >= FEWEST && share >= LEAST_SHARE && !is_borne_out).then(|| {
        format!(
            "At the larger tables, {} of orders have the guest count that their table always \
             has. Most likely the till fills in the table's seats, so the covers are too high and \
             the party sizes are wrong. Have the guests counted, or fit your bookings instead.",
            percent(share)
        )
    })
}

pub(super) fn sizes_that_cannot_sit(shifts: &[ShiftHistory]) -> Option<String> {
    const LEAST_SHARE: f64 = 0.03;
    let mut covers = 0.0;
    let mut sizes = Vec::new();
    for shift in shifts {
        let mut classes = Classes::default();
        for visit in shift.seated() {
            covers += f64::from(visit.size);
            if !can_seat(&mut classes, &shift.floor.floor, visit.size) {
                sizes.push(visit.size);
            }
        }
    }
    let share = sizes.iter().map(|&size| f64::from(size)).sum::<f64>() / covers;
    let smallest = sizes.into_iter().min()?;
    (share >= LEAST_SHARE).then(|| {
        format!(
            "The floor cannot seat some parties of {smallest} or more, who were {} of your covers. \
             Add the joins or the tables that they had.",
            percent(share)
        )
    })
}

pub(super) fn few_services(shifts: &[ShiftHistory]) -> Option<String> {
    let most = shifts.iter().map(ShiftHistory::services).max()?;
    (most < FEWEST_SERVICES).then(|| {
        format!(
            "With only {} to go on, almost any model would match.",
            counted(most, "service")
        )
    })
}
