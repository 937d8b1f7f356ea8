//! The keys and values of a sweep in a manager's words.

use crate::scenario::{Scenario, setting_as_json};
use crate::show::words::{capitalised, listed, with_currency};

/// How one key reads. In both texts, `ROW` stands for the row of tables or parties that the key is of.
struct Wording {
    /// The key, with `*` for its row.
    key: &'static str,
    /// For an axis.
    name: &'static str,
    /// For a sentence, after "with" or "up to". `VALUE` stands for the value.
    phrase: &'static str,
}

const fn wording(key: &'static str, name: &'static str, phrase: &'static str) -> Wording {
    Wording { key, name, phrase }
}

#[rustfmt::skip]
const WORDINGS: &[Wording] = &[
    wording("demand", "Demand (times today's)", "VALUE times today's demand"),
    wording("service.opens", "Opening time", "an opening time of VALUE"),
    wording("service.last_arrival", "Last arrival", "a last arrival at VALUE"),
    wording("service.last_seating", "Last seating", "a last seating at VALUE"),
    wording("service.reset", "Minutes to clear a table", "VALUE min to clear a table"),
    wording("tables.*.count", "Number of ROW", "VALUE of the ROW"),
    wording("tables.*.seats", "Seats at each of the ROW", "VALUE seats at each of the ROW"),
    wording("tables.*.min_party", "Smallest party at the ROW", "a smallest party of VALUE at the ROW"),
    wording("tables.*.join.max", "Most ROW joined", "up to VALUE of the ROW joined"),
    wording("tables.*.join.seats_lost", "Seats lost at a joint of the ROW", "VALUE seats lost at a joint of the ROW"),
    wording("tables.*.walk_ins_only", "ROW kept for walk-ins", "the ROW kept for walk-ins (VALUE)"),
    wording("parties.*.share", "Weight of ROW", "a weight of VALUE for ROW"),
    wording("parties.*.stay", "Stay of ROW (minutes)", "a stay of VALUE min for ROW"),
    wording("parties.*.stay.mean", "Mean stay of ROW (minutes)", "a mean stay of VALUE min for ROW"),
    wording("parties.*.stay.sd", "Spread of the stay of ROW (minutes)", "a spread of VALUE min in the stay of ROW"),
    wording("parties.*.stay_per_guest", "Minutes more for each guest of ROW", "VALUE min more for each guest of ROW"),
    wording("parties.*.planned_stay", "Planned stay of ROW (minutes)", "a planned stay of VALUE min for ROW"),
    wording("parties.*.spend", "Spend a guest of ROW", "a spend of VALUE a guest for ROW"),
    wording("walk_ins.per_hour", "Walk-in parties an hour", "VALUE walk-in parties an hour"),
    wording("walk_ins.patience", "Patience of walk-ins (minutes)", "walk-ins who wait VALUE min"),
    wording("walk_ins.patience.mean", "Mean patience of walk-ins (minutes)", "walk-ins who wait VALUE min on average"),
    wording("walk_ins.max_waiting", "Longest waitlist (parties)", "a waitlist limit of VALUE"),
    wording("walk_ins.night_cv", "Variation from night to night", "a variation of VALUE from night to night"),
    wording("bookings.per_hour", "Booking requests an hour", "VALUE booking requests an hour"),
    wording("bookings.slot", "Minutes between slots", "a slot every VALUE min"),
    wording("bookings.flexibility", "Minutes that a caller will shift", "callers who shift by VALUE min"),
    wording("bookings.pacing", "Pacing (covers a slot)", "a pacing of VALUE covers a slot"),
    wording("bookings.no_show", "No-show rate", "a no-show rate of VALUE"),
    wording("bookings.late.mean", "Mean lateness (minutes)", "booked parties VALUE min late on average"),
    wording("bookings.grace", "Grace for a late party (minutes)", "a grace of VALUE min"),
    wording("bookings.patience", "Patience of booked parties (minutes)", "booked parties who wait VALUE min"),
    wording("bookings.assign", "How bookings get tables", "VALUE bookings"),
    wording("bookings.overbook", "Covers overbooked", "VALUE covers overbooked"),
    wording("bookings.times", "Sittings", "sittings at VALUE"),
    wording("closed", "Out of use", "VALUE closed"),
    wording("service.stay_factor", "Length of stays (times the usual)", "stays VALUE times as long"),
    wording("tables.*.max_party", "Largest party at the ROW", "a largest party of VALUE at the ROW"),
    wording("tables.*.shared", "Sharing of the ROW", "the ROW shared (VALUE)"),
    wording("kitchen.covers_per_hour", "Kitchen's covers an hour", "a kitchen that cooks VALUE covers an hour"),
    wording("kitchen.max_delay", "Kitchen delay that stops walk-ins (minutes)", "walk-ins stopped at a kitchen delay of VALUE min"),
    wording("servers.count", "Number of servers", "VALUE servers"),
    wording("servers.parties_each", "Parties for each server", "VALUE parties for each server"),
    wording("servers.gap", "Minutes between a server's seatings", "VALUE min between a server's seatings"),
    wording("servers.cost", "Pay of a server an hour", "servers paid VALUE an hour"),
    wording("money.margin", "Margin after food and drink", "a margin of VALUE"),
    wording("money.currency", "Currency", "amounts in VALUE"),
    wording("weight", "Services a week", "VALUE services a week"),
    wording("days", "Days", "the days VALUE"),
    wording("seating.fill", "Order of filling", "sections filled in the order VALUE"),
    wording("seating.choice", "Choice of table", "the VALUE choice of table"),
    wording("seating.queue", "Queue rule", "the VALUE queue"),
    wording("seating.blend_after", "Minutes until a party has priority", "priority after VALUE min"),
    wording("seating.hold_after", "Minutes until tables are held", "tables held after VALUE min"),
    wording("seating.keep.*.last", "Tables kept by ROW", "VALUE tables kept by ROW"),
    wording("seating.keep.*.for", "Smallest party of ROW", "ROW for parties of VALUE or more"),
    wording("seating.keep.*.until", "End of ROW", "ROW until VALUE"),
    wording("seating.keep.*.unless_waited", "Minutes until ROW gives way", "ROW giving way after VALUE min"),
];

/// The keys whose values are amounts of money.
const PRICES: [&str; 2] = ["parties.*.spend", "servers.cost"];
/// The keys whose values are lists, which read as their items.
const LISTS: [&str; 4] = ["bookings.times", "closed", "days", "seating.fill"];

/// A key with its row, if it has one, taken out and put in words.
struct Key {
    pattern: String,
    row: String,
    /// The name of the shift, if it is a key of one.
    shift: Option<String>,
}

impl Key {
    fn new(scenario: &Scenario, key: &str) -> Self {
        let mut parts: Vec<&str> = key.split('.').collect();
        let mut shift = None;
        let mut owner = String::new();
        if let [list, position, _, ..] = parts[..]
            && list.eq_ignore_ascii_case("shifts")
        {
            owner = format!("{list}.{position}.");
            let name = scenario.get(&format!("{owner}name"));
            shift = Some(name.map_or(position.to_owned(), |name| plain(Some(name))));
            parts.drain(..2);
        }
        let mut row = String::new();
        if let [list, position, _, ..] = parts[..] {
            let field = |name: &str| {
                let key = format!("{list}.{position}.{name}");
                scenario
                    .get(&format!("{owner}{key}"))
                    .or_else(|| scenario.get(&key))
            };
            if list.eq_ignore_ascii_case("parties") {
                row = format!("parties of {}", plain(field("size")));
                parts[1] = "*";
            } else if list.eq_ignore_ascii_case("tables") {
                row = match field("name") {
                    Some(name) => format!("\"{}\" tables", plain(Some(name))),
                    None => format!("tables like {}", plain(field("ids"))),
                };
                parts[1] = "*";
            }
        }
        if let [_, list, position, _] = parts[..]
            && list.eq_ignore_ascii_case("keep")
        {
            let number = position.parse().map_or(0, |position: usize| position + 1);
            row = format!("keep rule {number}");
            parts[2] = "*";
        }
        Self {
            pattern: parts.join(".").to_lowercase(),
            row,
            shift,
        }
    }

    /// Such as ` in sat-dinner`.
    fn in_shift(&self) -> String {
        self.shift
            .as_ref()
            .map_or(String::new(), |shift| format!(" in {shift}"))
    }

    fn currency<'a>(&self, scenario: &'a Scenario) -> Option<&'a str> {
        let is_a_price = PRICES.contains(&self.pattern.as_str());
        scenario.money.currency.as_deref().filter(|_| is_a_price)
    }

    /// A value as it stands in a sentence.
    fn told(&self, scenario: &Scenario, value: &str) -> String {
        if let serde_json::Value::Array(items) = setting_as_json(value)
            && LISTS.contains(&self.pattern.as_str())
        {
            let items: Vec<String> = items.into_iter().map(|item| plain(Some(item))).collect();
            return if items.is_empty() {
                "nothing".to_owned()
            } else {
                listed(&items)
            };
        }
        with_currency(self.currency(scenario), value)
    }

    fn wording(&self) -> Option<&'static Wording> {
        WORDINGS.iter().find(|wording| wording.key == self.pattern)
    }

    /// A key that has no wording of its own, such as `walk_ins.per_hour.18:00`, as words.
    fn spelled_out(&self) -> String {
        match self.pattern.split_once(".*.") {
            Some((_, rest)) => format!("{} of {}", rest.replace(['.', '_'], " "), self.row),
            None => self
                .pattern
                .replace("walk_ins", "walk-ins")
                .replace(['.', '_'], " "),
        }
    }
}

/// A value of the scenario without quotes. A list is known by its first item.
fn plain(value: Option<serde_json::Value>) -> String {
    match value {
        Some(serde_json::Value::String(text)) => text,
        Some(serde_json::Value::Array(items)) => plain(items.into_iter().next()),
        Some(other) => other.to_string(),
        None => String::new(),
    }
}

/// For an axis or a column, such as `Minutes to clear a table`.
pub(super) fn name(scenario: &Scenario, key: &str) -> String {
    let key = Key::new(scenario, key);
    let name = match key.wording() {
        Some(wording) => wording.name.replace("ROW", &key.row),
        None => capitalised(&key.spelled_out()),
    };
    let unit = key
        .currency(scenario)
        .map(|currency| format!(" ({currency})"));
    name + &unit.unwrap_or_default() + &key.in_shift()
}

/// A value as it stands in a sentence by itself, such as `€25`.
pub(super) fn told(scenario: &Scenario, key: &str, typed: &str) -> String {
    Key::new(scenario, key).told(scenario, value(typed))
}

/// A value as it was typed, less any quotes.
pub(super) fn value(typed: &str) -> &str {
    typed.trim_matches(['"', '\''])
}

/// For a sentence, such as `10 min to clear a table`.
pub(super) fn phrase(scenario: &Scenario, key: &str, typed: &str) -> String {
    let key = Key::new(scenario, key);
    let value = key.told(scenario, value(typed));
    let in_shift = key.in_shift();
    // A table, such as `{ mean = 60, sd = 20 }`, takes no unit.
    let wording = key.wording().filter(|_| !value.starts_with(['{', '[']));
    let Some((before, after)) = wording.and_then(|wording| wording.phrase.split_once("VALUE"))
    else {
        return format!("the {} at {value}{in_shift}", key.spelled_out());
    };
    let with_row = |text: &str| text.replace("ROW", &key.row);
    let after = match after {
        " servers" if value == "1" => " server",
        _ => after,
    };
    format!("{}{value}{}{in_shift}", with_row(before), with_row(after))
}
