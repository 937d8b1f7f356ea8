//! A first scenario from the few things that a manager knows by heart.

use super::{Node, Scenario, build};
use crate::error::{Error, Result, expected};
use crate::floor::{Classes, MOST_TABLES, Party, Wish};
use crate::time::Millis;

/// Assumed shares of parties of 1 to 8, in percent.
const SHARES: [f64; 8] = [7.0, 47.0, 15.0, 18.0, 5.0, 5.0, 1.5, 1.5];
/// Assumed relative demand in each fifth of the service.
const RUSH: [f64; 5] = [0.6, 1.2, 1.6, 1.1, 0.5];

/// An assumed mean stay in minutes: an hour for a pair, and half as long again for an eight.
pub(crate) fn typical_stay(size: u16) -> f64 {
    50.0 + 5.0 * f64::from(size.min(20))
}

/// What [`Starter::scenario`] needs to know.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Starter {
    /// The restaurant's name.
    pub name: String,
    /// Counts and seats, such as `10x2,8x4`.
    pub tables: String,
    /// The guests who come to a service; by default twice the seats.
    pub covers: Option<f64>,
    /// The share of them who book.
    pub booked: f64,
    /// A clock time.
    pub opens: String,
    /// A clock time.
    pub last_arrival: String,
}

impl Default for Starter {
    fn default() -> Self {
        let [name, tables, opens, last_arrival] =
            ["My restaurant", "10x2,8x4,2x6", "17:00", "22:00"].map(String::from);
        Self {
            name,
            tables,
            covers: None,
            booked: 0.0,
            opens,
            last_arrival,
        }
    }
}

impl Starter {
    /// A scenario whose [TOML](Scenario::to_toml) explains each value and marks the assumed ones.
    pub fn scenario(&self) -> Result<Scenario> {
        if !(0.0..=1.0).contains(&self.booked) {
            return Err(Error::new(expected(
                "a booked share from 0 to 1",
                &self.booked.to_string(),
            )));
        }
        let service = Node::table([
            ("opens", Node::text(&self.opens)),
            ("last_arrival", Node::text(&self.last_arrival)),
            (
                "reset",
                Node::number(5).noted("assumed: minutes to clear a table"),
            ),
        ]);
        let everyone = Node::list([party_row(1)]);
        let entries = [
            ("version", Node::number(1)),
            ("name", Node::text(&self.name)),
            ("service", service),
            ("tables", self.rows()?),
            ("parties", everyone),
        ];
        let heading = "A starter scenario. Durations are minutes. Replace each assumed value as you learn the true one.";
        let room = build::scenario("init", Node::table(entries).noted(heading))?;

        let covers = self.covers.unwrap_or(2.0 * f64::from(room.floor.seats()));
        if !(covers > 0.0 && covers.is_finite()) {
            return Err(Error::new(expected(
                "a number of covers above 0",
                &covers.to_string(),
            )));
        }
        let mut classes = Classes::default();
        let mut fits = |size: &u16| {
            classes.can_seat(
                &room.floor,
                Party {
                    size: *size,
                    wish: Wish::default(),
                },
            )
        };
        let sizes: Vec<u16> = (1..=SHARES.len() as u16).filter(&mut fits).collect();
        let sum = |weight: fn(u16) -> f64| {
            sizes
                .iter()
                .map(|&size| SHARES[usize::from(size - 1)] * weight(size))
                .sum::<f64>()
        };
        let parties = covers * sum(|_| 1.0) / sum(f64::from);
        room.edited(|document| {
            document.set(
                "parties",
                Node::list(sizes.iter().map(|&size| party_row(size))),
            );
            let patience = Node::table([("mean", Node::number(25)), ("sd", Node::number(10))])
                .noted("assumed: minutes before a party gives up");
            let night_cv =
                Node::number(0.15).noted("assumed: how much demand varies from night to night");
            document.set(
                "walk_ins",
                Node::table([
                    ("per_hour", rush(&room, parties * (1.0 - self.booked))),
                    ("patience", patience),
                    ("night_cv", night_cv),
                ]),
            );
            if self.booked > 0.0 {
                let flexibility =
                    Node::number(30).noted("assumed: minutes that a caller will shift");
                let no_show = Node::number(0.07).noted("assumed");
                document.set(
                    "bookings",
                    Node::table([
                        ("per_hour", rush(&room, parties * self.booked)),
                        ("flexibility", flexibility),
                        ("no_show", no_show),
                    ]),
                );
            }
            Ok(())
        })
    }

    fn rows(&self) -> Result<Node> {
        let mut last_id = 0;
        let row = |group: &str| {
            let numbers = group
                .split_once(['x', 'X', '×', '*'])
                .and_then(|(count, seats)| {
                    Some((count.trim().parse().ok()?, seats.trim().parse().ok()?))
                });
            let Some((count @ 1..=MOST_TABLES, seats)): Option<(usize, u16)> = numbers else {
                return Err(Error::new(expected(
                    "tables as COUNTxSEATS such as 10x2,8x4, up to 4,096 in all",
                    group,
                )));
            };
            let ids = Node::text(format!("{}-{}", last_id + 1, last_id + count))
                .noted("neighbours in this range are neighbours on the floor");
            last_id += count;
            let mut row = Node::table([("ids", ids), ("seats", Node::number(seats))]);
            if seats <= 4 && count > 1 {
                row.set(
                    "join",
                    Node::table([("max", Node::number(2))])
                        .noted("assumed: two can be pushed together"),
                );
            }
            Ok(row)
        };
        self.tables
            .split(',')
            .map(row)
            .collect::<Result<Vec<_>>>()
            .map(Node::list)
    }
}

fn party_row(size: u16) -> Node {
    let stay = Node::table([
        ("mean", Node::number(typical_stay(size))),
        ("sd", Node::number((typical_stay(size) / 3.0).round())),
    ]);
    Node::table([
        ("size", Node::number(size)),
        (
            "share",
            Node::number(SHARES[usize::from(size - 1)]).noted("assumed: relative weight"),
        ),
        ("stay", stay.noted("assumed")),
        ("spend", Node::number(30).noted("assumed: for each guest")),
    ])
}

/// Rates that bring `parties` in all, with a peak in the middle.
fn rush(room: &Scenario, parties: f64) -> Node {
    let end = room.service.hours.last_arrival;
    let starts: Vec<Millis> = (0..5)
        .map(|fifth| Millis(end.0 * fifth / 5).round_down(Millis::minutes(15)))
        .chain([end])
        .collect();
    let steps: Vec<_> = starts
        .windows(2)
        .zip(RUSH)
        .filter(|(pair, _)| pair[0] < pair[1])
        .collect();
    let weighted_hours: f64 = steps
        .iter()
        .map(|(pair, weight)| weight * (pair[1] - pair[0]).as_minutes() / 60.0)
        .sum();
    let rates = steps.iter().map(|(pair, weight)| {
        (
            room.service.hours.clock(pair[0]),
            Node::number((100.0 * parties * weight / weighted_hours).round() / 100.0),
        )
    });
    Node::table(rates)
        .noted("parties an hour, each rate until the next; the shape of the rush is assumed")
}
