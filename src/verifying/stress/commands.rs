//! Random commands, legal and not, at the stands of random floors.

use std::collections::BTreeMap;
use std::mem::discriminant;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::floors;
use crate::audit::{audit_bookings, audit_records};
use crate::engine::Record;
use crate::floor::{Class, Setup, TableSet};
use crate::guests::Listed;
use crate::read::BookingList;
use crate::stand::{Command, Entry, Outcome, Presence, Stand};
use crate::time::{Millis, Span};

const STANDS: u64 = 150;
const COMMANDS: usize = 150;

/// Most often a setup of the party, taken or not, and otherwise anything.
fn tables_for(entry: Option<&Entry>, stand: &Stand, rng: &mut ChaCha8Rng) -> Vec<String> {
    let floor = stand.floor();
    let mut setups = Vec::new();
    if let Some(entry) = entry.filter(|_| rng.random_bool(0.8)) {
        let class = Class::new(floor, entry.party, entry.is_booked(), &[]);
        class.find_where(floor, &TableSet::full(floor.tables.len()), |setup| {
            setups.push(setup);
            setups.len() > 3
        });
    }
    match setups.choose(rng) {
        Some(&setup) => floor.names(floor.members(setup)),
        None => (0..rng.random_range(0..3))
            .map(|_| any_table(stand, rng))
            .collect(),
    }
}

fn any_table(stand: &Stand, rng: &mut ChaCha8Rng) -> String {
    let tables = &stand.floor().tables;
    let table = tables.get(rng.random_range(0..=tables.len().min(12)));
    let id = table.map_or("nowhere", |table| &table.id);
    // A seat's id begins with that of its table.
    let end = id.find(':').filter(|_| rng.random());
    id[..end.unwrap_or(id.len())].to_owned()
}

fn any_command(stand: &Stand, minute: f64, rng: &mut ChaCha8Rng) -> Command {
    let known = stand.entries().len() as u32;
    let party = rng.random_range(known.saturating_sub(10)..=known + 1);
    let entry = stand.entries().get((party as usize).wrapping_sub(1));
    let tables = tables_for(entry, stand, rng);
    let size = rng.random_range(0..7);
    let at = minute + f64::from(rng.random_range(-10..90));
    match rng.random_range(0..20) {
        0..3 => Command::book(size, at),
        3 => Command::Book {
            size,
            at,
            stay: Some(f64::from(rng.random_range(-1..200))),
            tables,
            section: None,
            kind: None,
        },
        4..6 => Command::walk_in(size),
        6..8 => Command::Arrive { party },
        8..11 => Command::Seat { party, tables },
        11..13 => Command::Move { party, tables },
        13 => Command::Pay { party },
        14 => Command::Leave { party },
        15 => Command::Clear { party },
        16 => Command::GiveUp { party },
        17 if rng.random() => Command::Cancel { party },
        17 => Command::NoShow { party },
        18 => Command::Close {
            table: any_table(stand, rng),
        },
        _ => Command::Open {
            table: any_table(stand, rng),
        },
    }
}

/// Each stretch for which a party has had some tables.
#[derive(Default)]
struct Sittings {
    all: Vec<Record>,
    /// By party, the position of the one that goes on.
    open: BTreeMap<usize, usize>,
}

impl Sittings {
    /// A new one must suit its party, on the floor as it is now.
    fn follow(&mut self, stand: &Stand) {
        let now = stand.time();
        for (party, entry) in stand.entries().iter().enumerate() {
            let has_tables = entry.presence.is_at_a_table() || entry.presence == Presence::Left;
            let setup = if has_tables {
                entry.tables
            } else {
                Setup::NONE
            };
            if let Some(&position) = self.open.get(&party) {
                self.all[position].left = now;
                if self.all[position].setup == setup {
                    continue;
                }
                self.open.remove(&party);
            }
            if has_tables {
                let sitting = Record {
                    guest: 0,
                    party: entry.party,
                    booked_for: entry.is_booked().then_some(now),
                    arrived: now,
                    outcome: Outcome::Seated,
                    waited: Span::new(now, now),
                    left: now,
                    setup,
                    kitchen_delay: Millis::ZERO,
                    server: None,
                };
                let has_a_usual_stay = entry.sat == now
                    && entry.length == stand.service().planned_use(entry.party.size);
                let mut problems = audit_records(stand.service(), 1, &[sitting], true);
                problems.retain(|problem| has_a_usual_stay || problem.rule != "blocked");
                assert_eq!(problems, []);
                self.open.insert(party, self.all.len());
                self.all.push(Record {
                    guest: self.all.len() as u32,
                    ..sitting
                });
            }
        }
    }

    /// They last until the tables are cleared, so no reset comes on top.
    fn audit_clashes(&self, stand: &Stand) {
        let mut service = stand.service().clone();
        service.timing.reset = Millis::ZERO;
        let mut problems = audit_records(&service, self.all.len(), &self.all, true);
        problems.retain(|problem| problem.rule == "double-booked");
        assert_eq!(problems, []);
    }
}

fn audit_the_book(stand: &Stand) {
    let service = stand.service();
    let mut rows = Vec::new();
    for (entry, line) in stand.entries().iter().zip(1..) {
        if entry.presence.is_to_sit() && !entry.tables.is_none() {
            let mut row = Listed::asking(line, entry.reservation().start, entry.party);
            row.given.tables = service.floor.members(entry.tables).to_vec();
            row.given.planned_stay = Some(entry.length - service.timing.reset);
            rows.push(row);
        }
    }
    // One of no length has its tables for no time, and is in nobody's way.
    rows.retain(|row| row.planned_use(service) > Millis::ZERO);
    assert_eq!(audit_bookings(service, &BookingList::undated(rows)), []);
}

fn saved_and_loaded(stand: &Stand) -> Stand {
    serde_json::from_str(&serde_json::to_string(stand).unwrap()).unwrap()
}

#[test]
fn any_commands_leave_a_sound_stand_that_goes_on_alike_once_saved() {
    let mut accepted = std::collections::HashSet::new();
    let (mut refusals, mut moves_advised) = (0, 0);
    for seed in 0..STANDS {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let scenario = floors::random(rng, &mut ChaCha8Rng::seed_from_u64(!seed)).unwrap();
        let mut stand = Stand::new(&scenario).unwrap();
        // It is given only the commands that were accepted.
        let mut twin = stand.clone();
        let mut sittings = Sittings::default();
        let mut minute = 0.0_f64;
        for number in 0..COMMANDS {
            minute = (minute + f64::from(rng.random_range(-1..5))).max(0.0);
            let advice = stand.next_seating(minute);
            assert_eq!(advice, twin.next_seating(minute), "stand {seed}");
            let advice = advice.unwrap_or_default();
            let is_advised = !advice.is_empty() && rng.random_bool(0.5);
            let commands = if is_advised {
                advice
            } else {
                vec![any_command(&stand, minute, rng)]
            };
            moves_advised += commands.len() - 1;
            for command in commands {
                match stand.apply(minute, command.clone()) {
                    Ok(()) => {
                        accepted.insert(discriminant(&command));
                        twin.apply(minute, command).unwrap();
                        sittings.follow(&stand);
                    }
                    Err(error) => {
                        assert!(!is_advised, "stand {seed}: {error}");
                        refusals += 1;
                    }
                }
                assert_eq!(
                    (stand.parties(), stand.log()),
                    (twin.parties(), twin.log()),
                    "stand {seed}"
                );
            }
            if number % 10 == 0 {
                audit_the_book(&stand);
            }
            if number == COMMANDS / 2 {
                twin = saved_and_loaded(&stand);
            }
        }
        sittings.audit_clashes(&stand);
    }
    assert_eq!(accepted.len(), 13);
    assert!(
        refusals > 1000 && moves_advised > 20,
        "{refusals} and {moves_advised}"
    );
}
