//! A scenario of the tables that a history names, for a fit that was given no floor.

use super::floor::{AssumedJoin, Survey, ToldJoins};
use crate::error::{Remedy, Result, Setting};
use crate::floor::MOST_TABLES;
use crate::history::evidence::reset::Reset;
use crate::history::evidence::usage::{Usage, UsedTable};
use crate::numerals::counted;
use crate::read::{History, WHOLE_DAY};
use crate::scenario::{LONGEST_ID, Scenario, Written, noted};
use crate::time::Millis;

/// In minutes.
const ASSUMED_RESET: f64 = 5.0;
/// What messages call a scenario that has no file yet.
const FITTED: &str = "the fitted scenario";

/// A floor that was worked out from a history.
pub(super) struct Surveyed {
    pub(super) floor: Scenario,
    pub(super) assumed_joins: Vec<AssumedJoin>,
}

impl Surveyed {
    pub(super) fn of(
        history: &History,
        usage: &Usage<'_>,
        reset: Option<Reset>,
        told: &ToldJoins,
    ) -> Result<Self> {
        if let Some(why) = why_not_tables(usage) {
            let fault = history
                .account
                .fault(format!("{why}, so the floor cannot be worked out"))
                .remedy(Remedy::new(
                    "give a scenario that has the floor",
                    Setting::Scenario,
                ))
                .remedy(Remedy::new("or name the column", Setting::Column).value("tables=HEADER"));
            return Err(fault.into());
        }
        let mut survey = Survey::of(usage);
        let assumed_joins = survey.join(told)?;

        let largest_seen = history
            .visits
            .iter()
            .map(|visit| visit.size)
            .max()
            .unwrap_or(1);
        let parties = typical_parties(largest_seen.max(survey.largest_table()));
        let document = Written::table()
            .with("version", 1)
            .with("name", name_of(history))
            .with("service", service_with(reset))
            .with("tables", survey.table_rows())
            .with_some("combinations", survey.combination_rows())
            .with("parties", vec![parties]);
        Ok(Self {
            floor: Scenario::made(FITTED, document)?,
            assumed_joins,
        })
    }
}

/// With no tables, it can only carry the hours of shifts.
pub(super) fn bare_site(history: &History) -> Result<Scenario> {
    let document = Written::table()
        .with("version", 1)
        .with("name", name_of(history))
        .with("service", service_with(None))
        .with("parties", vec![typical_parties(1)]);
    Scenario::made_site(FITTED, document)
}

fn name_of(history: &History) -> &str {
    match &history.overview.sites[..] {
        [site] => &site.name,
        _ => "My restaurant",
    }
}

/// Order numbers, read as tables, would make a floor of thousands.
pub(super) fn why_not_tables(usage: &Usage<'_>) -> Option<&'static str> {
    const MOST_IN_A_QUIET_ROOM: usize = 200;
    const FEWEST_USES: usize = 3;
    let ids = usage.tables.len();
    let uses: usize = usage.tables.iter().map(|table| table.uses.len()).sum();
    if ids == 0 {
        return Some("it names no tables");
    }
    let are_too_many =
        ids > MOST_TABLES || (ids > MOST_IN_A_QUIET_ROOM && uses < FEWEST_USES * ids);
    let is_too_long = |table: &UsedTable<'_>| table.id.len() > LONGEST_ID;
    (are_too_many || usage.tables.iter().any(is_too_long))
        .then_some("what it has under tables does not look like the ids of tables")
}

/// Each shift will have its own hours.
fn service_with(reset: Option<Reset>) -> Written {
    let reset = match reset {
        Some(reset) => {
            let gaps = counted(reset.gaps, "gap");
            let note = format!(
                "measured: a quick turn, among {gaps} at a table while the room was nearly full"
            );
            noted(reset.minutes, note)
        }
        None => noted(
            ASSUMED_RESET,
            "assumed: the history has too few gaps in a full room",
        ),
    };
    Written::table()
        .with("opens", WHOLE_DAY.clock(Millis::ZERO))
        .with("last_arrival", WHOLE_DAY.clock(Millis::ZERO))
        .with("reset", reset)
}

/// For a history that has no stays.
fn typical_parties(largest: u16) -> Written {
    Written::table()
        .with("size", format!("1-{largest}"))
        .with("stay", noted(Written::lognormal(50.0, 20.0), "assumed"))
        .with("stay_per_guest", noted(5, "assumed"))
}
