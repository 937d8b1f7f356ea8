//! The keys and values of a sweep in a manager's words.

use crate::scenario::keys::{self, Holds, Key, Wording};
use crate::scenario::{Scenario, setting_as_json};
use crate::show::words::{capitalised, listed, with_currency};

/// A sweep may vary these too, though no file has them.
const DEMAND: Wording = Wording {
    label: "Demand (times today's)",
    phrase: "VALUE times today's demand",
};
const TABLE_COUNT: Wording = Wording {
    label: "Number of ROW",
    phrase: "VALUE of the ROW",
};

/// A key with its row, if it has one, taken out and put in words.
struct VariedKey {
    pattern: String,
    row: String,
    /// The name of the shift, if it is a key of one.
    shift: Option<String>,
}

impl VariedKey {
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
            } else if list.eq_ignore_ascii_case("sometimes_closed") {
                row = format!("the group {}", plain(field("tables")));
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
        let is_a_price = self.holds(Holds::Price);
        scenario
            .first_service()
            .money
            .currency
            .as_deref()
            .filter(|_| is_a_price)
    }

    /// A value as it stands in a sentence.
    fn told(&self, scenario: &Scenario, value: &str) -> String {
        if let serde_json::Value::Array(items) = setting_as_json(value)
            && self.holds(Holds::List)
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

    fn entry(&self) -> Option<&'static Key> {
        Key::find(keys::TOP_LEVEL, &self.pattern).or(Key::find(keys::SHIFT_ROW, &self.pattern))
    }

    fn holds(&self, kind: Holds) -> bool {
        self.entry().is_some_and(|entry| entry.holds == kind)
    }

    fn wording(&self) -> Option<Wording> {
        match self.pattern.as_str() {
            "demand" => Some(DEMAND),
            "tables.*.count" => Some(TABLE_COUNT),
            _ => self.entry()?.wording,
        }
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
    let key = VariedKey::new(scenario, key);
    let name = match key.wording() {
        Some(wording) => wording.label.replace("ROW", &key.row),
        None => capitalised(&key.spelled_out()),
    };
    let unit = key
        .currency(scenario)
        .map(|currency| format!(" ({currency})"));
    name + &unit.unwrap_or_default() + &key.in_shift()
}

/// A value as it stands in a sentence by itself, such as `€25`.
pub(super) fn told(scenario: &Scenario, key: &str, typed: &str) -> String {
    VariedKey::new(scenario, key).told(scenario, value(typed))
}

/// A value as it was typed, less any quotes.
pub(super) fn value(typed: &str) -> &str {
    typed.trim_matches(['"', '\''])
}

/// For a sentence, such as `10 min to clear a table`.
pub(super) fn phrase(scenario: &Scenario, key: &str, typed: &str) -> String {
    let key = VariedKey::new(scenario, key);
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
