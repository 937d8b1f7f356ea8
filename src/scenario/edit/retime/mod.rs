//! A scenario with other hours, in which every other time stays where it was on the clock.

mod times;

use super::editor::own_part;
use crate::error::Result;
use crate::scenario::Scenario;
use crate::scenario::file::Node;
use crate::scenario::keys::{self, Key};
use crate::time::Millis;
use times::{Retiming, is_in_minutes, minutes_in, next_opening};

impl Scenario {
    /// A copy in which its one service, or that `shift` of its week, has another opening time or last arrival. Every
    /// other time stays where it was on the clock if it can, and the [`warnings`](Self::warnings) say what could not.
    pub fn with_hours_of(
        &self,
        shift: Option<&str>,
        opens: Option<&str>,
        last_arrival: Option<&str>,
    ) -> Result<Self> {
        let picked = match shift {
            Some(name) => self.shift(name)?,
            None => self.one_service()?.clone(),
        };
        if picked.as_shift().is_none() {
            return picked.with_hours_and_same_rates(opens, last_arrival);
        }
        let service = picked.first_service();
        // The blocks are the week's, so no change to them could be kept.
        let apart = picked.as_own_scenario().rewritten(|document| {
            remove_blocks(document);
            Ok(())
        })?;
        let retimed = apart.with_hours_and_same_rates(opens, last_arrival)?;
        let mut leaves_the_weeks_parties = false;
        let mut week = self.rewritten(|file| {
            let own = own_part(file, service);
            for (section, &Key { name: key, .. }) in keys::of_sections() {
                let before = service.document.get_in(section, key);
                if let Some(value) = if_changed(before, retimed.document.get_in(section, key)) {
                    own.entry(section).set(key, value);
                }
            }
            let before = service.document.get("parties");
            if let Some(rows) = if_changed(before, retimed.document.get("parties")) {
                leaves_the_weeks_parties = own.get("parties").is_none();
                own.set("parties", rows);
            }
            Ok(())
        })?;
        week.warn(retimed.warnings());
        if leaves_the_weeks_parties {
            let message = "this shift now has its own copy of the parties, so a change to the week's parties will not reach it";
            week.warn_of_edit(message);
        }
        if retimed.first_service().hours.opens != service.hours.opens
            && has_blocks_in_minutes(&service.document)
        {
            let message = "a block in minutes after opening moves with the shift; write it by the clock to keep it in place";
            week.warn_of_edit(message);
        }
        Ok(week)
    }

    /// As [`with_hours`](Self::with_hours), with a warning for what that does to the demand.
    fn with_hours_and_same_rates(
        &self,
        opens: Option<&str>,
        last_arrival: Option<&str>,
    ) -> Result<Self> {
        let mut retimed = self.with_hours(opens, last_arrival)?;
        let before = self.expected_parties().round();
        let after = retimed.expected_parties().round();
        let is_longer =
            retimed.first_service().hours.last_arrival > self.first_service().hours.last_arrival;
        let consequence = if before != after {
            format!("about {after} parties now come to a service, where {before} did")
        } else if is_longer {
            "no more parties come than before".to_owned()
        } else {
            return Ok(retimed);
        };
        let message = format!("the arrivals an hour stay as they were, so {consequence}");
        retimed.warn_of_edit(message);
        Ok(retimed)
    }

    /// A copy with another opening time or last arrival. Its warnings say what else had to change.
    pub(crate) fn with_hours(
        &self,
        opens: Option<&str>,
        last_arrival: Option<&str>,
    ) -> Result<Self> {
        let old = self.first_service().hours;
        let asked = self.untimed_with_hours(opens, last_arrival)?;
        let new = asked.first_service().hours;
        if new.opens == old.opens && new.last_arrival == old.last_arrival {
            return Ok(self.clone());
        }
        let mut retiming = Retiming::new(old, new);
        let mut retimed = self.rewritten(|document| {
            for key in ["opens", "last_arrival"] {
                if let Some(time) = asked.document.get_in("service", key) {
                    document.entry("service").set(key, time.clone());
                }
            }
            retiming.rewrite(document);
            Ok(())
        })?;
        for message in retiming.told {
            retimed.warn_of_edit(message);
        }
        Ok(retimed)
    }

    /// Finds out what the hours would be, on a copy with no other time that could be at odds with them.
    fn untimed_with_hours(&self, opens: Option<&str>, last_arrival: Option<&str>) -> Result<Self> {
        let untimed = self.rewritten(|document| {
            document.entry("service").remove("last_seating");
            document.remove("walk_ins");
            document.remove("bookings");
            document.remove("servers");
            remove_blocks(document);
            Ok(())
        })?;
        let mut settings = Vec::from_iter(opens.map(|time| format!("service.opens={time}")));
        let old = self.first_service().hours;
        let written = self.document.get_in("service", "last_arrival");
        if let Some(time) = last_arrival {
            settings.push(format!("service.last_arrival={time}"));
        } else if written.and_then(minutes_in).is_some() {
            let later = next_opening(old, untimed.with(&settings)?.first_service().hours);
            let mut length = old.last_arrival - later;
            if length <= Millis::ZERO {
                length = length + Millis::DAY;
            }
            settings.push(format!("service.last_arrival={length}"));
        }
        untimed.with(settings)
    }
}

/// The value `after`, as a new one with no place in the file, if it differs.
fn if_changed(before: Option<&Node>, after: Option<&Node>) -> Option<Node> {
    let after = after?.to_json();
    let is_same = before.is_some_and(|before| before.to_json() == after);
    (!is_same).then(|| Node::from_json(&after))
}

fn remove_blocks(document: &mut Node) {
    for row in document.rows_mut("tables") {
        row.remove("blocked");
    }
}

fn has_blocks_in_minutes(document: &Node) -> bool {
    let rows = document.rows("tables").iter();
    rows.flat_map(|row| row.rows("blocked")).any(is_in_minutes)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::Scenario;

    const ROOM: &str = r#"
version = 1
service = { opens = "18:00", last_arrival = "22:00" }
parties = [{ size = 2, share = { 0 = 1, 120 = 3 }, stay = 60 }]
tables = [{ ids = "1-2", seats = 2, blocked = [[0, 30]] }]
"#;

    fn week() -> Scenario {
        let text = format!("{ROOM}shifts = [{{ name = 'fri' }}, {{ name = 'sat' }}]");
        Scenario::from_toml("week", &text).unwrap()
    }

    #[test]
    fn shares_by_time_stay_where_they_were_on_the_clock() {
        let by_the_clock = Some(json!({"18:00": 1, "20:00": 3}));
        let room = Scenario::from_toml("room", ROOM).unwrap();
        let earlier = room.with_hours_of(None, Some("17:00"), None).unwrap();
        assert_eq!(earlier.get("parties.0.share"), by_the_clock);

        let earlier = week()
            .with_hours_of(Some("sat"), Some("17:00"), None)
            .unwrap();
        assert_eq!(earlier.get("shifts.sat.parties.0.share"), by_the_clock);
        assert_eq!(earlier.get("parties"), week().get("parties"));
        assert!(format!("{:?}", earlier.warnings()).contains("its own copy"));
    }

    #[test]
    fn a_block_that_moves_with_a_shift_is_said_to() {
        let later = week()
            .with_hours_of(Some("sat"), Some("19:00"), None)
            .unwrap();
        let warnings = format!("{:?}", later.warnings());
        assert!(warnings.contains("moves with the shift"), "{warnings}");
        assert!(!warnings.contains("left out"), "{warnings}");
    }
}
