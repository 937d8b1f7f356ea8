//! A first scenario from the few things that a manager knows by heart.

use crate::error::{Error, Result, expected};
use crate::floor::{Classes, Join, MOST_TABLES, Party, Wish};
use crate::scenario::{Scenario, Written, noted};
use crate::time::{A_TYPED_TIME, Hours, Millis, Span, TypedTime, time_of_day};

/// Assumed shares of parties of 1 to 8, in percent.
const SHARES: [f64; 8] = [7.0, 47.0, 15.0, 18.0, 5.0, 5.0, 1.5, 1.5];
/// Assumed relative demand in each fifth of the service.
const RUSH: [f64; 5] = [0.6, 1.2, 1.6, 1.1, 0.5];

/// Tables of up to this many seats are assumed to join.
const LARGEST_JOINED: u16 = 4;
/// Larger parties are assumed to stay no longer than one of this size.
const LONGEST_STAYING: u16 = 20;
const HEADING: &str = "A starter scenario. Durations are minutes. \
                       Replace each assumed value as you learn the true one.";

/// An assumed mean stay in minutes: an hour for a pair, and half as long again for an eight.
fn typical_stay(size: u16) -> f64 {
    50.0 + 5.0 * f64::from(size.min(LONGEST_STAYING))
}

/// What [`Starter::scenario`] needs to know.
#[derive(Clone, Debug, serde::Deserialize)]
#[cfg_attr(feature = "front", derive(clap::Args))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
#[non_exhaustive]
pub struct Starter {
    /// Counts and seats: 10x2,8x4 is ten tables of two and eight of four
    #[cfg_attr(feature = "front", arg(long, value_name = "COUNTxSEATS", default_value_t = Starter::default().tables))]
    pub tables: String,
    /// The guests who come to a service; by default twice the seats
    #[cfg_attr(feature = "front", arg(long, value_name = "N"))]
    pub covers: Option<f64>,
    /// The share of them who book, from 0 to 1
    #[cfg_attr(
        feature = "front",
        arg(long, value_name = "SHARE", default_value_t = 0.0)
    )]
    pub booked: f64,
    /// When the doors open: 5 is 17:00, and 8 is 08:00
    #[cfg_attr(feature = "front", arg(long, value_name = "TIME", default_value_t = Starter::default().opens))]
    pub opens: String,
    /// When the last party may come
    #[cfg_attr(feature = "front", arg(long, value_name = "TIME", default_value_t = Starter::default().last_arrival))]
    pub last_arrival: String,
    /// The restaurant's name
    #[cfg_attr(feature = "front", arg(long, default_value_t = Starter::default().name))]
    pub name: String,
}

impl Default for Starter {
    fn default() -> Self {
        Self {
            name: "My restaurant".to_owned(),
            tables: "10x2,8x4,2x6".to_owned(),
            covers: None,
            booked: 0.0,
            opens: "17:00".to_owned(),
            last_arrival: "22:00".to_owned(),
        }
    }
}

impl Starter {
    /// A scenario whose [TOML](Scenario::to_toml) explains each value and marks the assumed ones.
    pub fn scenario(&self) -> Result<Scenario> {
        if !(0.0..=1.0).contains(&self.booked) {
            return Err(refusal("a booked share from 0 to 1", self.booked));
        }
        let typed = |text| TypedTime::parse(text).ok_or_else(|| refusal(A_TYPED_TIME, text));
        let room = self.room(Hours::typed(
            typed(&self.opens)?,
            typed(&self.last_arrival)?,
        ))?;
        let covers = self.covers.unwrap_or(2.0 * f64::from(room.floor.seats()));
        if !(covers > 0.0 && covers.is_finite()) {
            return Err(refusal("a number of covers above 0", covers));
        }
        let sizes = seatable_sizes(&room);
        let shares: f64 = sizes.iter().map(|&size| share_of(size)).sum();
        let guests = sizes.iter().map(|&size| share_of(size) * f64::from(size));
        let parties = covers * shares / guests.sum::<f64>();
        let rows = sizes
            .into_iter()
            .map(party_row)
            .chain(rare_party_rows(&room));
        room.edited(|editor| {
            editor.set("parties", Vec::from_iter(rows));
            editor.set("walk_ins", walk_ins(&room, parties * (1.0 - self.booked)));
            if self.booked > 0.0 {
                editor.set("bookings", bookings(&room, parties * self.booked));
            }
        })
    }

    /// The hours and the tables, with nobody coming yet.
    fn room(&self, hours: Hours) -> Result<Scenario> {
        let service = Written::table()
            .with("opens", time_of_day(hours.opens))
            .with(
                "last_arrival",
                time_of_day(hours.opens + hours.last_arrival),
            )
            .with("reset", noted(5, "assumed: minutes to clear a table"));
        let document = Written::table()
            .with("version", 1)
            .with("name", self.name.as_str())
            .with("service", service)
            .with("tables", self.table_rows()?)
            .with("parties", vec![party_row(1)]);
        Scenario::made("init", noted(document, HEADING))
    }

    fn table_rows(&self) -> Result<Vec<Written>> {
        let mut rows = Vec::new();
        let mut last_id = 0;
        for group in self.tables.split(',') {
            let Some((count @ 1..=MOST_TABLES, seats)) = count_and_seats(group) else {
                let wanted = "tables as COUNTxSEATS such as 10x2,8x4, up to 4,096 in all";
                return Err(refusal(wanted, group));
            };
            let ids = format!("{}-{}", last_id + 1, last_id + count);
            last_id += count;
            let join = noted(
                Join {
                    max: 2,
                    seats_lost: 0,
                },
                "assumed: two can be pushed together",
            );
            let row = Written::table()
                .with(
                    "ids",
                    noted(ids, "neighbours in this range are neighbours on the floor"),
                )
                .with("seats", seats)
                .with_some(
                    "join",
                    (seats <= LARGEST_JOINED && count > 1).then_some(join),
                );
            rows.push(row);
        }
        Ok(rows)
    }
}

fn refusal(wanted: &str, found: impl ToString) -> Error {
    Error::bad_value(expected(wanted, &found.to_string()))
}

fn count_and_seats(group: &str) -> Option<(usize, u16)> {
    let (count, seats) = group.split_once(['x', 'X', '×', '*'])?;
    Some((count.trim().parse().ok()?, seats.trim().parse().ok()?))
}

fn share_of(size: u16) -> f64 {
    SHARES.get(usize::from(size - 1)).copied().unwrap_or(0.0)
}

fn seatable_sizes(room: &Scenario) -> Vec<u16> {
    let mut classes = Classes::default();
    let wish = Wish::default();
    (1..=SHARES.len() as u16)
        .filter(|&size| classes.can_seat(&room.floor, Party { size, wish }))
        .collect()
}

/// Rows for the sizes that are too rare to draw, so that a book may still hold them.
fn rare_party_rows(room: &Scenario) -> Vec<Written> {
    let seats = room.floor.tables.iter().map(|table| table.seats);
    // No join of the starter's seats more than the sizes that are drawn.
    let largest = seats.max().unwrap_or(0);
    let mut rows = Vec::new();
    for size in SHARES.len() as u16 + 1..=largest.min(LONGEST_STAYING) {
        let mut row = party_row(size);
        if size == LONGEST_STAYING && largest > size {
            row = row.with("size", format!("{size}-{largest}"));
        }
        rows.push(row);
    }
    rows
}

fn party_row(size: u16) -> Written {
    let stay = Written::lognormal(typical_stay(size), (typical_stay(size) / 3.0).round());
    Written::table()
        .with("size", size)
        .with("share", noted(share_of(size), "assumed: relative weight"))
        .with("stay", noted(stay, "assumed"))
        .with("spend", Written::assumed_spend())
}

fn walk_ins(room: &Scenario, parties: f64) -> Written {
    let patience = noted(
        Written::lognormal(25.0, 10.0),
        "assumed: minutes before a party gives up",
    );
    let night_cv = noted(0.15, "assumed: how much demand varies from night to night");
    Written::table()
        .with("per_hour", rush(room, parties))
        .with("patience", patience)
        .with("night_cv", night_cv)
}

fn bookings(room: &Scenario, parties: f64) -> Written {
    let flexibility = noted(30, "assumed: minutes that a caller will shift");
    Written::table()
        .with("per_hour", rush(room, parties))
        .with("flexibility", flexibility)
        .with("no_show", noted(0.07, "assumed"))
}

/// Rates that bring `parties` in all, with a peak in the middle.
fn rush(room: &Scenario, parties: f64) -> Written {
    let hours = room.first_service().hours;
    let start_of = |fifth: i64| match fifth {
        5 => hours.last_arrival,
        _ => Millis(hours.last_arrival.0 * fifth / 5).round_down(Millis::minutes(15)),
    };
    let mut steps = Vec::new();
    let mut weighted_hours = 0.0;
    for (fifth, weight) in (0..).zip(RUSH) {
        let span = Span::new(start_of(fifth), start_of(fifth + 1));
        if span.start < span.end {
            weighted_hours += weight * span.length().as_minutes() / 60.0;
            steps.push((span.start, weight));
        }
    }
    let rates = steps.into_iter().map(|(start, weight)| {
        let hundredths = (100.0 * parties * weight / weighted_hours).round();
        (hours.clock(start), hundredths / 100.0)
    });
    let note = "parties an hour, each rate until the next; the shape of the rush is assumed";
    noted(Written::schedule(rates), note)
}
