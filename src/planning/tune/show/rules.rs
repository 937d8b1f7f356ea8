//! House rules as instructions to a host, or as settings of a booking system.

use crate::floor::Choice;
use crate::numerals::counted;
use crate::planning::tune::adjustment::{Adjustment, turn_time};
use crate::results::keep_rules::keep_sentence;
use crate::scenario::{PartyRow, Service};
use crate::show::words::{in_minutes, listed, only_if, sizes_in_words, tables_named};
use crate::time::Millis;

/// `service` is as it is today, and `tuned` as it would be.
pub(super) fn instruction(adjustment: Adjustment, service: &Service, tuned: &Service) -> String {
    match adjustment {
        Adjustment::Queue(_) => tuned.rules.queue.rule().instruct(),
        Adjustment::Choice(Choice::BestFit) => {
            "Give each party the smallest free table that fits.".to_owned()
        }
        Adjustment::Choice(Choice::LowestNumber) => {
            "Give each party the lowest-numbered free table that fits.".to_owned()
        }
        Adjustment::Keep(rule) => match service.rules.keep.iter().find(|old| old.is_like(rule)) {
            Some(&old) => format!(
                "{} That replaces this rule: {}",
                keep_sentence(rule, service),
                keep_sentence(old, service)
            ),
            None => keep_sentence(rule, service),
        },
        Adjustment::KeepNoMore(rule) => format!("Drop this rule: {}", keep_sentence(rule, service)),
        Adjustment::HoldAfter(None) => "Hold no table empty for a waiting party.".to_owned(),
        Adjustment::HoldAfter(Some(Millis::ZERO)) => {
            "Hold tables to join for a waiting party, as soon as it comes.".to_owned()
        }
        Adjustment::HoldAfter(Some(wait)) => format!(
            "Hold tables to join for a party that has waited {}.",
            in_minutes(wait)
        ),
        Adjustment::Pacing(None) => "Set no limit on the covers booked for one time.".to_owned(),
        Adjustment::Pacing(Some(covers)) => pacing(covers, service),
        Adjustment::TurnTimes(longer) => turn_times(longer, service),
        Adjustment::WalkInTables { row, count } => walk_in_tables(row, count, service),
        Adjustment::Overbook(0) => "Accept no booking for which there is no table.".to_owned(),
        Adjustment::Overbook(covers) => {
            format!(
                "Overbook by up to {}, for which there is no table yet.",
                counted(covers, "cover")
            )
        }
    }
}

fn pacing(covers: u32, service: &Service) -> String {
    let rules = &service.bookings;
    let each = if rules.times.is_empty() {
        format!("{}-minute slot", rules.slot)
    } else {
        "sitting".to_owned()
    };
    let is_shut_out = |row: &PartyRow<'_>| u32::from(*row.sizes.end()) > covers;
    let ban = only_if(
        service.party_rows().iter().any(is_shut_out),
        format!(" No party over {covers} can then book."),
    );
    format!(
        "Book at most {} for each {each}.{ban}",
        counted(covers, "cover")
    )
}

/// Some booking systems take the stay and add a reset, and others take the whole block.
fn turn_times(longer: Millis, service: &Service) -> String {
    let reset = service.timing.reset;
    let mut each = Vec::new();
    for row in service.party_rows() {
        let sizes: Vec<u16> = row.sizes.clone().collect();
        let stay = turn_time(service, &row, longer);
        let mut words = format!("{stay} minutes for {}", sizes_in_words(&sizes));
        if reset > Millis::ZERO {
            words += &format!(" ({} with the reset)", stay + reset);
        }
        each.push(words);
    }
    let verb = if longer > Millis::ZERO {
        "Lengthen"
    } else {
        "Shorten"
    };
    let which = if reset > Millis::ZERO {
        "Enter the whole block, in brackets, unless your booking system adds the reset by itself."
    } else {
        "That is the whole block, since the model has no reset."
    };
    format!(
        "{verb} the turn times to a stay of {}. {which}",
        listed(&each)
    )
}

fn walk_in_tables(row: usize, count: usize, service: &Service) -> String {
    let floor = &service.floor;
    let ids: Vec<String> = floor
        .pieces_in(&floor.rows[row])
        .map(|piece| piece.id.to_owned())
        .collect();
    let (bookable, kept) = ids.split_at(ids.len() - count);

    match (bookable, kept) {
        (_, []) => format!("Take bookings for {}.", tables_named(bookable)),
        ([], _) => format!("Keep {} for walk-ins.", tables_named(kept)),
        _ => format!(
            "Keep {} for walk-ins, and take bookings for {}.",
            tables_named(kept),
            listed(bookable)
        ),
    }
}
