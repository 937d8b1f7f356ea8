//! Known parties, written out in random messy ways, come back the same, or a message names the cause.

mod draw;
mod write;

use jiff::ToSpan;
use maitre::{InspectedParty, Report};
use proptest::prelude::*;

use self::draw::{messes, parties};
use self::write::{Party, Times};
use crate::reading::{files, reading};
use crate::support::{Texts, seeded};

fn as_written(party: &Party) -> String {
    let Party {
        size,
        status,
        table,
        stay,
        spend,
        ..
    } = party;
    let service = (party.came() - 17.hours()).date();
    format!(
        "{service} {} {size} {status:?} {table} {stay} {spend}",
        party.came().strftime("%H:%M")
    )
}

fn as_read(party: &InspectedParty) -> String {
    let InspectedParty { size, status, .. } = party;
    let [date, time] = [&party.date, &party.time].map(|text| text.clone().unwrap_or_default());
    let [stay, spend] = [party.stay, party.spend].map(|number| number.unwrap_or(f64::NAN));
    format!(
        "{date} {time} {size} {status:?} {} {stay} {spend}",
        party.tables.join("+")
    )
}

fn known_parties_come_back_or_a_message_names_the_cause(cases: u32) {
    proptest!(seeded(cases), |(parties in parties(), mess in messes())| {
        let contents = mess.files(&parties);
        let flags = if mess.times == Times::Utc { "--time-zone Europe/Paris" } else { "" };
        let shown = contents.iter().map(|bytes| str::from_utf8(bytes).unwrap_or("a workbook")).collect::<Vec<_>>().join("\n");
        match maitre::inspect(&files(&contents), &reading(flags), None) {
            Err(error) => prop_assert!(mess.is_named_in(&error.to_string()) && !error.to_string().contains("Private"), "{error}\n{shown}"),
            Ok(inspection) => {
                let mut written: Vec<String> = parties.iter().map(as_written).collect();
                let mut read: Vec<String> = inspection.parties().iter().map(as_read).collect();
                written.sort();
                read.sort();
                let warnings = inspection.warnings().texts().join("\n");
                prop_assert!(read == written || mess.is_named_in(&warnings), "{read:#?}\n{written:#?}\n{warnings}\n{shown}");
                prop_assert!(!inspection.json().contains("Private"));
            }
        }
    });
}

#[test]
fn some_messy_exports_are_read_right() {
    known_parties_come_back_or_a_message_names_the_cause(60);
}

#[test]
#[ignore = "slow"]
fn many_messy_exports_are_read_right() {
    known_parties_come_back_or_a_message_names_the_cause(1500);
}
