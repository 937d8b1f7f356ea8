//! A week made from whole services. What they have in common is written once, and each shift has the rest.

use crate::error::Result;
use crate::scenario::file::{Node, is_same, time_from};
use crate::scenario::keys::{self, InShift};
use crate::scenario::{Scenario, Written};

/// What a reader looks for in a shift, even if all shifts happen to agree.
const OF_EACH_SHIFT: [&str; 3] = ["opens", "last_arrival", "per_hour"];

impl Scenario {
    /// A copy whose shifts are just like `services`, which are on its floor. With no `rows`, a week keeps its
    /// own of `[[shifts]]`. There is a row for each service.
    pub(crate) fn with_shifts(&self, rows: Vec<Written>, services: &[&Self]) -> Result<Self> {
        let documents: Vec<&Node> = services.iter().map(|service| &*service.document).collect();
        self.rewritten(|week| {
            if !self.is_week() {
                self.put_blocks_on_the_clock(week);
            }
            if !rows.is_empty() {
                week.set("shifts", rows);
            }
            let sections = keys::TOP_LEVEL.iter();
            for section in sections.filter(|key| key.in_shift == InShift::ReplacesKeys) {
                for key in keys_of(section.name, &documents) {
                    share_out(week, section.name, &key, &documents);
                }
            }
            share_out_parties(week, &documents);
            share_out_closures(week, &documents);
            Ok(())
        })
    }

    /// Minutes after opening would mean another time in each shift.
    fn put_blocks_on_the_clock(&self, week: &mut Node) {
        let hours = self.first_service().hours;
        for row in week.rows_mut("tables") {
            let blocks = row.rows_mut("blocked");
            for time in blocks.iter_mut().flat_map(Node::items_mut) {
                let in_minutes = time.as_word().filter(|word| word.parse::<f64>().is_ok());
                if let Some(minutes) = in_minutes.and_then(|word| time_from(&word, hours)) {
                    *time = Node::text(hours.clock(minutes));
                }
            }
        }
    }
}

fn keys_of(section: &str, services: &[&Node]) -> Vec<String> {
    let mut keys = Vec::new();
    for section in services.iter().filter_map(|service| service.get(section)) {
        for (key, _) in section.entries() {
            if !keys.contains(&key.to_lowercase()) {
                keys.push(key.to_lowercase());
            }
        }
    }
    keys
}

/// Gives one key to the week if all services agree on it, and otherwise to the shifts that need their own.
fn share_out(week: &mut Node, section: &str, key: &str, services: &[&Node]) {
    let values: Vec<Option<&Node>> = services
        .iter()
        .map(|service| service.get_in(section, key))
        .collect();
    let has_own = |row: &Node| row.get_in(section, key).is_some();
    let is_of_each_shift = OF_EACH_SHIFT.contains(&key);
    let all_agree_on = |first: &Node| {
        values
            .iter()
            .all(|value| value.is_some_and(|value| is_same(value, first)))
    };
    if let Some(first) = values[0]
        && all_agree_on(first)
        && !is_of_each_shift
        && !week.rows("shifts").iter().any(has_own)
    {
        week.entry(section).set(key, first.clone());
        return;
    }

    let of_the_week = week.get_in(section, key).cloned();
    let rows = week.rows_mut("shifts");
    for (row, value) in rows.iter_mut().zip(values) {
        let Some(value) = value else { continue };
        let is_inherited = of_the_week
            .as_ref()
            .is_some_and(|common| is_same(common, value));
        if has_own(row) || !is_inherited || value.note.is_some() {
            row.entry(section).set(key, value.clone());
        }
    }
    // A value that reaches no shift would only mislead.
    if rows.iter().all(has_own)
        && let Some(common) = week.get_mut(section)
    {
        common.remove(key);
        if common.entries().is_empty() {
            week.remove(section);
        }
    }
}

/// The week keeps its groups if every service begins with them, and each shift gets those that follow.
fn share_out_closures(week: &mut Node, services: &[&Node]) {
    const KEY: &str = "sometimes_closed";
    let begins_with_the_weeks = |service: &&Node| {
        let own = service.rows(KEY);
        let mut common = week.rows(KEY).iter().enumerate();
        common.all(|(position, group)| own.get(position).is_some_and(|own| is_same(own, group)))
    };
    if !services.iter().all(begins_with_the_weeks) {
        week.remove(KEY);
    }
    let inherited = week.rows(KEY).len();
    for (row, service) in week.rows_mut("shifts").iter_mut().zip(services) {
        let Some(mut own) = service.get(KEY).cloned() else {
            continue;
        };
        own.list_mut().drain(..inherited);
        if own.items().is_empty() {
            row.remove(KEY);
        } else {
            row.set(KEY, own);
        }
    }
}

/// The week gets the rows that most shifts have.
fn share_out_parties(week: &mut Node, services: &[&Node]) {
    let all: Vec<&Node> = services
        .iter()
        .filter_map(|service| service.get("parties"))
        .collect();
    let sharers = |rows: &Node| all.iter().filter(|other| is_same(rows, other)).count();
    // From the last, so that the earliest wins a tie.
    let Some(&commonest) = all.iter().rev().max_by_key(|rows| sharers(rows)) else {
        return;
    };
    let is_shared = all.len() == 1 || sharers(commonest) > 1;
    for (row, &parties) in week.rows_mut("shifts").iter_mut().zip(&all) {
        if is_shared && is_same(parties, commonest) {
            row.remove("parties");
        } else {
            row.set("parties", parties.clone());
        }
    }
    if is_shared {
        week.set("parties", commonest.clone());
    } else {
        week.remove("parties");
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::scenario::{Scenario, Written};

    const ROOM: &str = r#"
version = 1
sometimes_closed = [{ tables = "1", share = 0.1 }]
service = { opens = "18:00", last_arrival = "22:00" }
parties = [{ size = 2, stay = 60 }]
tables = [{ ids = "1-3", seats = 2 }]
"#;

    #[test]
    fn each_shift_has_the_closures_of_its_service_once() {
        let room = Scenario::from_toml("room", ROOM).unwrap();
        let shutting = |groups: &[(&str, f64)]| {
            let row = |&(id, share): &(&str, f64)| {
                Written::table().with("tables", id).with("share", share)
            };
            let rows = Vec::from_iter(groups.iter().map(row));
            room.edited(|editor| editor.set("sometimes_closed", rows))
                .unwrap()
        };
        let rows = || Vec::from(["a", "b"].map(|name| Written::table().with("name", name)));
        let more = shutting(&[("1", 0.1), ("2", 0.5)]);
        let week = room.with_shifts(rows(), &[&room, &more]).unwrap();
        assert_eq!(week.get("shifts.a.sometimes_closed"), None);
        assert_eq!(
            week.get("shifts.b.sometimes_closed"),
            Some(json!([{ "tables": "2", "share": 0.5 }]))
        );

        let other = shutting(&[("3", 0.2)]);
        for services in [[&more, &room], [&other, &more]] {
            let again = week.with_shifts(rows(), &services).unwrap();
            let again = Scenario::from_toml("again", &again.to_toml()).unwrap();
            for (shift, service) in again.services().iter().zip(services) {
                assert_eq!(
                    shift.get("sometimes_closed"),
                    service.get("sometimes_closed")
                );
            }
        }
    }
}
