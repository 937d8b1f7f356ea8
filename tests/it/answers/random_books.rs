//! `check`, `replay` and `--add` agree on random books.

use crate::support::{replay, seeded};
use maitre::Scenario;
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use super::books::{add, check};

/// A row of an export on a floor of [`TABLES`].
#[derive(Clone, Debug)]
struct Booking {
    day: u8,
    /// After opening.
    minutes: u32,
    size: u32,
    tables: Option<&'static str>,
    stay: Option<u32>,
    has_walked_in: bool,
}

const TABLES: [&str; 8] = ["1", "2", "3", "1+2", "2+3", "11", "12", "20"];

/// The rules of a random scenario, in minutes after opening.
#[derive(Clone, Debug)]
struct House {
    opens: u32,
    last_arrival: u32,
    last_seating: Option<u32>,
    reset: u32,
    pacing: Option<u32>,
    block: Option<u32>,
    keeps_table_20: bool,
}

impl House {
    fn scenario(&self) -> Scenario {
        let scenario = json!({
            "version": 1,
            "service": {
                "opens": format!("{:02}:00", self.opens / 60), "last_arrival": self.last_arrival,
                "last_seating": self.last_seating, "reset": self.reset,
            },
            "tables": [
                { "ids": "1-3", "seats": 2, "join": { "max": 2 } },
                { "ids": "11-12", "seats": 4, "min_party": 2, "blocked": self.block.map(|start| [[start, start + 60]]) },
                { "ids": ["20"], "seats": 4, "walk_ins_only": self.keeps_table_20 },
            ],
            "parties": [{ "size": "1-4", "stay": 90 }],
            "bookings": { "pacing": self.pacing },
        });
        Scenario::from_json("house", &scenario.to_string()).unwrap()
    }

    fn export(&self, bookings: &[Booking]) -> String {
        let mut text = "Date,Time,Guests,Table,Duration (minutes),Source\n".to_owned();
        for booking in bookings {
            let clock = self.opens + booking.minutes;
            text += &format!(
                "2026-03-{},{:02}:{:02},{},{},{},{}\n",
                u32::from(booking.day) + clock / 1440,
                clock / 60 % 24,
                clock % 60,
                booking.size,
                booking.tables.unwrap_or_default(),
                booking
                    .stay
                    .map(|stay| stay.to_string())
                    .unwrap_or_default(),
                if booking.has_walked_in {
                    "walk-in"
                } else {
                    "phone"
                },
            );
        }
        text
    }
}

prop_compose! {
    fn house()(
        is_all_day: bool, margin in weighted(0.5, 0..60_u32), reset in 0..15_u32,
        pacing in weighted(0.4, 3..9_u32), block in weighted(0.4, 0..200_u32), keeps_table_20: bool,
    ) -> House {
        let opens = if is_all_day { 0 } else { 18 * 60 };
        let last_arrival = if is_all_day { 1439 } else { 240 };
        let last_seating = margin.map(|margin| last_arrival + margin - 15);
        House { opens, last_arrival, last_seating, reset, pacing, block, keeps_table_20 }
    }
}

prop_compose! {
    /// On a floor that is open all day, they crowd around midnight.
    fn booking(house: &House)(
        day in 13..15_u8, minutes in (0..52_u32, Just(house.opens)).prop_map(|(fives, opens)| match opens {
            0 => (1320 + 5 * fives) % 1440,
            _ => 5 * fives,
        }),
        size in 1..5_u32, tables in weighted(0.35, select(&TABLES[..])), stay in weighted(0.3, 30..200_u32),
        has_walked_in in prop::bool::weighted(0.2),
    ) -> Booking {
        Booking { day, minutes, size, tables, stay, has_walked_in }
    }
}

fn house_and_bookings() -> impl Strategy<Value = (House, Vec<Booking>)> {
    house().prop_flat_map(|house| {
        (vec(booking(&house), 1..16), Just(house)).prop_map(|(rows, house)| (house, rows))
    })
}

/// Drops the first faulted row until `check` passes the rest, which gives books that are as full as it allows.
fn mended(house: &House, mut bookings: Vec<Booking>) -> Vec<Booking> {
    let scenario = house.scenario();
    while !bookings.is_empty()
        && let Some(problem) = check(&scenario, &house.export(&bookings))
            .problems()
            .first()
    {
        bookings.remove(problem.line - 2);
    }
    bookings
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    #[ignore = "slow"]
    fn check_passes_only_what_replay_seats_on_time((house, bookings) in house_and_bookings()) {
        let bookings = mended(&house, bookings);
        prop_assume!(!bookings.is_empty());
        let replayed = replay(&house.scenario(), house.export(&bookings)).unwrap();
        prop_assert_eq!(replayed.assignments().count(), bookings.len());

        let mut uses: Vec<(String, std::ops::Range<u32>)> = Vec::new();
        for assignment in replayed.assignments() {
            prop_assert_eq!(assignment.wait, Some(0.0));
            let row = &bookings[assignment.line.unwrap() - 2];
            prop_assert!(row.minutes <= house.last_arrival.min(house.last_seating.unwrap_or(u32::MAX)));
            let in_slot = |other: &&Booking| !other.has_walked_in && other.day == row.day && other.minutes / 15 == row.minutes / 15;
            let covers: u32 = bookings.iter().filter(in_slot).map(|other| other.size).sum();
            prop_assert!(house.pacing.is_none_or(|most| covers <= most));

            let start = u32::from(row.day) * 1440 + row.minutes;
            let span = start..start + row.stay.unwrap_or(90) + house.reset;
            for table in assignment.tables {
                prop_assert!(table != "20" || !house.keeps_table_20 || row.has_walked_in);
                let clashes = |(other, theirs): &(String, std::ops::Range<u32>)| *other == table && theirs.start < span.end && span.start < theirs.end;
                prop_assert!(!uses.iter().any(clashes));
                uses.push((table, span.clone()));
            }
        }
    }

    #[test]
    #[ignore = "slow"]
    fn what_a_caller_is_offered_passes_check((house, mut bookings) in house_and_bookings()) {
        for booking in &mut bookings {
            booking.day = 13;
        }
        let caller = bookings.remove(0);
        let bookings = mended(&house, bookings);
        prop_assume!(!bookings.is_empty());
        let scenario = house.scenario();
        let clock = house.opens + caller.minutes;
        let request = format!("{}:{:02} {}", clock / 60 % 24, clock % 60, caller.size);
        let offer = add(&scenario, &house.export(&bookings), &request).unwrap().assignments().last().unwrap();
        let start = offer.start.map_or(caller.minutes, |start| start as u32);
        prop_assert!(start == caller.minutes || start.is_multiple_of(15));

        let newcomer = Booking { minutes: start, tables: None, stay: None, has_walked_in: false, ..caller };
        let with_caller = house.export(&[bookings, vec![newcomer]].concat());
        prop_assert_eq!(check(&scenario, &with_caller).passed(), offer.start.is_some());
    }
}
