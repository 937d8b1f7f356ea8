//! Every key of a scenario, each with one entry. Messages list the keys in this order.
//!
//! An entry gives the parser the key's name, range and default, a sweep its label and unit, and a report its sentence.
//! A test holds the entries against the manual.

mod entry;
mod readers;
#[cfg(test)]
mod tests;

pub(crate) use entry::{Holds, InShift, Key, Section, Wording};

use std::sync::Arc;

use super::distribution::Distribution;
use super::file::Cursor;
use super::keep::Keep;
use super::queueing::Queueing;
use super::schedule::Schedule;
use crate::time::Millis;
use entry::{Stated, key, section};

#[rustfmt::skip]
pub(crate) const TOP_LEVEL: &[Key] = &[
    key("version").in_shift(InShift::Shared),
    key("name").in_shift(InShift::Unrelated),
    key("service").inner(ServiceTiming::KEYS),
    key("tables").inner(TABLE_ROW).in_shift(InShift::Shared),
    key("combinations").inner(COMBINATION).in_shift(InShift::Shared),
    key("parties").inner(PARTY_ROW).in_shift(InShift::ReplacesWhole),
    key("preferences").inner(PREFERENCES),
    key("walk_ins").inner(WalkIns::KEYS),
    key("bookings").inner(Bookings::KEYS),
    key("seating").inner(Rules::KEYS),
    key("kitchen").inner(Kitchen::KEYS),
    key("servers").inner(Servers::KEYS),
    key("money").inner(Money::KEYS),
    key("closed").words("Out of use", "VALUE closed").holds(Holds::List).in_shift(InShift::Adds),
    key("sometimes_closed").inner(CLOSURE).in_shift(InShift::Adds),
    key("shifts").inner(SHIFT_ROW).in_shift(InShift::Shared),
    key("doubts").in_shift(InShift::Shared),
];

section! {
    /// `[service]`: how late a party may sit, and how quickly a table turns.
    ServiceTiming {
        opens, words("Opening time", "an opening time of VALUE");
        last_arrival, words("Last arrival", "a last arrival at VALUE");
        // It is brought forward to when the last server goes.
        last_seating: Option<Millis> = read(readers::last_seating),
            words("Last seating", "a last seating at VALUE");
        reset: Millis = or(Millis::ZERO, Cursor::duration),
            words("Minutes to clear a table", "VALUE min to clear a table")
            => "Clearing a table takes VALUE min.";
        // What true stays are multiplied by, by the time that a party comes or wants.
        stay_factor: Option<Schedule> = read(readers::stay_factor), holds(Holds::Schedule),
            words("Length of stays (times the usual)", "stays VALUE times as long");
    }
}

section! {
    /// Those who come with no booking.
    WalkIns {
        per_hour: Schedule = or(Schedule::default(), Schedule::read), holds(Holds::Schedule),
            words("Walk-in parties an hour", "VALUE walk-in parties an hour");
        patience: Option<Distribution> = read(Distribution::read), holds(Holds::Distribution),
            words("Patience of walk-ins (minutes)", "walk-ins who wait VALUE min"),
            inner(&[key("mean").words("Mean patience of walk-ins (minutes)", "walk-ins who wait VALUE min on average")]);
        max_waiting: Option<u32> = read(|most| most.whole(0..=u32::MAX)),
            words("Longest waitlist (parties)", "a waitlist limit of VALUE");
        night_cv: f64 = or(0.0, |cv| cv.number_in(0.0..=10.0, "a number from 0 to 10")),
            words("Variation from night to night", "a variation of VALUE from night to night");
    }
}

section! {
    /// Those who ask to book, and how bookings are taken and kept.
    Bookings {
        per_hour: Schedule = or(Schedule::default(), Schedule::read), holds(Holds::Schedule),
            words("Booking requests an hour", "VALUE booking requests an hour");
        // A request tries every slot within its flexibility, so both are bounded.
        slot: Millis = or(Millis::minutes(15), |slot| readers::within_a_day(slot, 1.0)),
            words("Minutes between slots", "a slot every VALUE min");
        // With none, a request takes only the slot that it wants, or the nearest sitting however far it is.
        flexibility: Option<Millis> = read(|minutes| readers::within_a_day(minutes, 0.0)),
            words("Minutes that a caller will shift", "callers who shift by VALUE min");
        pacing: Option<Schedule> = read(Schedule::read), holds(Holds::Schedule),
            words("Pacing (covers a slot)", "a pacing of VALUE covers a slot");
        no_show: f64 = or(0.0, Cursor::share),
            words("No-show rate", "a no-show rate of VALUE");
        late: Distribution = or(Distribution::ZERO, Distribution::read_signed), holds(Holds::Distribution),
            inner(&[key("mean").words("Mean lateness (minutes)", "booked parties VALUE min late on average")]);
        grace: Millis = or(Millis::minutes(15), Cursor::duration),
            words("Grace for a late party (minutes)", "a grace of VALUE min")
            => "A late party's tables are released after a grace of VALUE min.";
        patience: Option<Distribution> = read(Distribution::read), holds(Holds::Distribution),
            words("Patience of booked parties (minutes)", "booked parties who wait VALUE min");
        assign: Assign = or(Assign::Pooled, |word| word.one_of(&ASSIGNMENTS)),
            words("How bookings get tables", "VALUE bookings");
        // The sittings, in time order. With none, any slot can be booked.
        times: Vec<Millis> = or(Vec::new(), readers::sittings), holds(Holds::List),
            words("Sittings", "sittings at VALUE");
        // The covers of a service that are accepted with no tables.
        overbook: u32 = or(0, |covers| covers.whole(0..=1_000_000)),
            words("Covers overbooked", "VALUE covers overbooked");
    }
}

/// Whether a booking may move to other tables during the service.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Assign {
    Pooled,
    Locked,
}

const ASSIGNMENTS: [(&str, Assign); 2] = [("pooled", Assign::Pooled), ("locked", Assign::Locked)];

section! {
    /// `[seating]`: how the host behaves. No rule changes which guests come.
    Rules {
        choice, words("Choice of table", "the VALUE choice of table");
        queue: Queueing = with_others(Queueing::read),
            words("Queue rule", "the VALUE queue");
        hold_after: Option<Millis> = read(Cursor::duration),
            words("Minutes until tables are held", "tables held after VALUE min")
            => "Tables are held for a party that has waited VALUE min."
            or "No table is held empty for a waiting party.";
        fill, words("Order of filling", "sections filled in the order VALUE"), holds(Holds::List);
        keep: Vec<Keep> = or(Vec::new(), |rows| readers::keep_rules(rows, KEEP_RULE)), inner(KEEP_RULE);
        blend_after, words("Minutes until a party has priority", "priority after VALUE min");
    }
}

section! {
    /// It takes orders in turn, each for its party's size over the rate.
    #[derive(Copy)]
    Kitchen {
        covers_per_hour: f64 = needed(|rate| rate.number_in(0.01..=1e12, "a number above 0")),
            words("Kitchen's covers an hour", "a kitchen that cooks VALUE covers an hour")
            => "The kitchen cooks VALUE covers an hour, taking orders in turn. \
                A party stays longer by the time that its order waits.";
        max_delay: Option<Millis> = read(Cursor::duration),
            words("Kitchen delay that stops walk-ins (minutes)", "walk-ins stopped at a kitchen delay of VALUE min")
            => "No walk-in is seated while a new order would wait over VALUE min."
            or "Parties are seated however far behind the kitchen is.";
    }
}

section! {
    /// Servers are numbered from 0, and the highest go off duty first.
    Servers {
        count: Schedule = needed(readers::server_count), holds(Holds::Schedule),
            words("Number of servers", "VALUE servers");
        parties_each: u32 = needed(|most| most.whole(1..=1_000_000)),
            words("Parties for each server", "VALUE parties for each server");
        gap: Millis = or(Millis::ZERO, Cursor::duration),
            words("Minutes between a server's seatings", "VALUE min between a server's seatings");
        cost: f64 = or(0.0, Cursor::amount), holds(Holds::Price),
            words("Pay of a server an hour", "servers paid VALUE an hour");
    }
}

section! {
    /// How amounts are shown, and how much of the spend is kept.
    Money {
        currency: Option<Arc<str>> = read(readers::currency),
            words("Currency", "amounts in VALUE");
        margin: f64 = or(1.0, Cursor::share),
            words("Margin after food and drink", "a margin of VALUE");
    }
}

// The keys of a row depend on each other, so each kind of row has a reader of its own.

#[rustfmt::skip]
pub(super) const TABLE_ROW: &[Key] = &[
    key("name"),
    key("ids"),
    key("seats").words("Seats at each of the ROW", "VALUE seats at each of the ROW"),
    key("kind"),
    key("section"),
    key("min_party").words("Smallest party at the ROW", "a smallest party of VALUE at the ROW"),
    key("join").inner(JOIN),
    key("blocked"),
    key("walk_ins_only").words("ROW kept for walk-ins", "the ROW kept for walk-ins (VALUE)"),
    key("max_party").words("Largest party at the ROW", "a largest party of VALUE at the ROW"),
    key("shared").words("Sharing of the ROW", "the ROW shared (VALUE)"),
    key("area"),
    key("at"),
    key("shape"),
];

#[rustfmt::skip]
pub(super) const JOIN: &[Key] = &[
    key("max").words("Most ROW joined", "up to VALUE of the ROW joined"),
    key("seats_lost").words("Seats lost at a joint of the ROW", "VALUE seats lost at a joint of the ROW"),
];

pub(super) const COMBINATION: &[Key] = &[key("tables"), key("seats"), key("min_party")];

#[rustfmt::skip]
pub(super) const CLOSURE: &[Key] = &[
    key("tables"),
    key("share").words("Share of services with ROW shut", "ROW shut for a share of VALUE of services"),
];

#[rustfmt::skip]
pub(super) const PARTY_ROW: &[Key] = &[
    key("size"),
    key("share").words("Weight of ROW", "a weight of VALUE for ROW"),
    key("stay").words("Stay of ROW (minutes)", "a stay of VALUE min for ROW").holds(Holds::Distribution).inner(&[
        key("mean").words("Mean stay of ROW (minutes)", "a mean stay of VALUE min for ROW"),
        key("sd").words("Spread of the stay of ROW (minutes)", "a spread of VALUE min in the stay of ROW"),
    ]),
    key("stay_per_guest").words("Minutes more for each guest of ROW", "VALUE min more for each guest of ROW"),
    key("planned_stay").words("Planned stay of ROW (minutes)", "a planned stay of VALUE min for ROW"),
    key("spend").words("Spend a guest of ROW", "a spend of VALUE a guest for ROW").holds(Holds::Price),
];

pub(super) const PREFERENCES: &[Key] = &[key("section"), key("kind")];

#[rustfmt::skip]
const KEEP_RULE: &[Key] = &[
    key("seats"),
    key("last").words("Tables kept by ROW", "VALUE tables kept by ROW"),
    key("for").words("Smallest party of ROW", "ROW for parties of VALUE or more"),
    key("until").words("End of ROW", "ROW until VALUE"),
    key("unless_waited").words("Minutes until ROW gives way", "ROW giving way after VALUE min"),
];

/// What a row says of itself. It may also have any top-level key that [may differ](InShift::may_differ).
#[rustfmt::skip]
pub(crate) const SHIFT_ROW: &[Key] = &[
    key("name"),
    key("days").words("Days", "the days VALUE").holds(Holds::List),
    key("weight").words("Services a week", "VALUE services a week"),
];

/// Of a top-level key in any letter case. `None` if no scenario has it.
pub(super) fn in_shift(name: &str) -> Option<InShift> {
    let mut keys = TOP_LEVEL.iter();
    let key = keys.find(|key| key.name.eq_ignore_ascii_case(name))?;
    Some(key.in_shift)
}

/// The keys of the sections such as `[service]`, each after the name of its section.
pub(super) fn of_sections() -> impl Iterator<Item = (&'static str, &'static Key)> {
    let sections = TOP_LEVEL.iter();
    sections
        .filter(|section| section.in_shift == InShift::ReplacesKeys)
        .flat_map(|section| section.inner.iter().map(|key| (section.name, key)))
}
