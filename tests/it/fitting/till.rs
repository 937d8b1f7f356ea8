//! An invented till. It rings up the simulated services of a known scenario, as tidily or untidily as asked.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::{Date, DateTime, date};
use maitre::{Input, Scenario, simulate};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::{Row, number, records, runs};

const HEADER: &str = "Location,Order #,Opened,# of Guests,Tab Names,Table,Revenue Center,Dining Options,Amount,Voided,Paid\n";
const FIRST_MONDAY: Date = date(2025, 1, 6);
const DINING_ROOM: &str = "Dining Room";
/// The demand of each month. December is 60% busier than July.
const SEASONS: [f64; 12] = [
    0.95, 1.0, 1.0, 1.0, 1.0, 0.92, 0.8, 0.88, 1.0, 1.05, 1.1, 1.28,
];

/// What real exports have beside the truth.
#[derive(Clone, Copy)]
pub(crate) struct Mess {
    /// Split checks, voids, take-out, second orders, slips of the finger, bills closed late or never, and a closed day.
    pub(crate) slips: bool,
    /// A party on several tables is rung up on one.
    pub(crate) names_one_table: bool,
    /// An order opens some minutes after its party sits, and is paid some before it leaves.
    pub(crate) lags: bool,
    pub(crate) seasons: bool,
    /// A day.
    pub(crate) bar_tabs: u32,
    /// A banquet room, and pavement tables in summer.
    pub(crate) other_rooms: bool,
}

impl Mess {
    pub(crate) const NONE: Self = Self {
        slips: false,
        names_one_table: false,
        lags: false,
        seasons: false,
        bar_tabs: 0,
        other_rooms: false,
    };

    pub(crate) const ALL: Self = Self {
        slips: true,
        names_one_table: true,
        lags: true,
        seasons: true,
        bar_tabs: 85,
        other_rooms: true,
    };
}

#[derive(Clone)]
pub(crate) struct Order {
    pub(crate) opened: DateTime,
    pub(crate) paid: DateTime,
    pub(crate) guests: u32,
    pub(crate) table: String,
    pub(crate) centre: &'static str,
    option: &'static str,
    /// One for each check.
    amounts: Vec<u32>,
    is_void: bool,
    /// Whether it is a party of the scenario, rightly counted.
    pub(crate) is_true: bool,
}

pub(crate) struct Till {
    /// By the day of their service.
    pub(crate) orders: BTreeMap<Date, Vec<Order>>,
    mess: Mess,
    rng: ChaCha8Rng,
}

impl Till {
    /// Each shift of `truth` names its days.
    pub(crate) fn of(truth: &Scenario, weeks: i64, mess: Mess, seed: u64) -> Self {
        let mut till = Self {
            orders: BTreeMap::new(),
            mess,
            rng: ChaCha8Rng::seed_from_u64(seed),
        };
        let days: Vec<Date> = FIRST_MONDAY
            .series(1.day())
            .take(7 * weeks as usize)
            .collect();
        for month in days.chunk_by(|day, next| day.month() == next.month()) {
            let demand = if mess.seasons {
                SEASONS[month[0].month() as usize - 1]
            } else {
                1.0
            };
            let in_season = truth.with_demand(demand).unwrap();
            for shift in truth.shifts() {
                let is_open = |day: &&Date| {
                    shift
                        .days
                        .contains(&day.strftime("%a").to_string().to_lowercase())
                };
                let dates: Vec<Date> = month.iter().filter(is_open).copied().collect();
                till.serve(&in_season.shift(&shift.name).unwrap(), &dates);
            }
        }
        for day in Vec::from_iter(till.orders.keys().copied()) {
            till.add_the_rest(day);
        }
        if mess.slips {
            // The room was closed, and someone tried the till.
            till.orders.values_mut().nth(20).unwrap().truncate(1);
        }
        till
    }

    fn serve(&mut self, service: &Scenario, dates: &[Date]) {
        if dates.is_empty() {
            return;
        }
        let opens = service.get("service.opens").unwrap();
        let opens = opens.as_str().unwrap().parse().unwrap();
        let options = runs(dates.len() as u64).seed(self.rng.random());
        for record in records(&simulate(service, &options).unwrap()) {
            if record["outcome"] == "seated" {
                let day = dates[number(&record, "run") as usize];
                let order = self.ring_up(&record, day.to_datetime(opens));
                self.orders.entry(day).or_default().push(order);
            }
        }
    }

    fn ring_up(&mut self, record: &Row, opening: DateTime) -> Order {
        let mut at = |column: &str, lag: f64| {
            let lag = if self.mess.lags {
                lag * self.rng.random::<f64>()
            } else {
                0.0
            };
            opening + ((60.0 * (number(record, column) + lag)) as i64).seconds()
        };
        let opened = at("seated", 6.0);
        let paid = at("left", -6.0).max(opened + 11.minutes());
        let tables: Vec<&str> = record["tables"].split('+').collect();
        let mut order = Order {
            opened,
            paid,
            guests: number(record, "size") as u32,
            table: match self.mess.names_one_table {
                true => tables[self.rng.random_range(0..tables.len())].to_owned(),
                false => record["tables"].clone(),
            },
            centre: match &record["seated_section"][..] {
                "patio" => "patio",
                "bar" => "bar",
                _ => DINING_ROOM,
            },
            option: "Dine In",
            amounts: vec![
                (number(record, "spend") * self.rng.random_range(0.7..1.3)).round() as u32,
            ],
            is_void: false,
            is_true: true,
        };
        if self.mess.slips {
            self.slip(&mut order);
        }
        order
    }

    fn slip(&mut self, order: &mut Order) {
        match self.rng.random_range(0..1000) {
            0..2 => {
                order.guests += 100;
                order.is_true = false;
            }
            2 => order.table = format!("9{}", self.rng.random_range(10..99)),
            3..6 => order.paid += 9.hours(),
            6..60 => order.paid += self.rng.random_range(10..35).minutes(),
            60..200 if order.guests > 2 => {
                let bill = order.amounts[0];
                order.amounts = vec![bill / 3, bill - bill / 3];
            }
            _ => {}
        }
    }

    fn other(
        &mut self,
        day: Date,
        centre: &'static str,
        table: String,
        guests: u32,
        minutes: i64,
    ) -> Order {
        let opened = day.at(17, 0, 0, 0) + self.rng.random_range(0..300).minutes();
        Order {
            opened,
            paid: opened + minutes.minutes(),
            guests,
            table,
            centre,
            option: "Dine In",
            amounts: vec![guests.max(1) * self.rng.random_range(12..40)],
            is_void: false,
            is_true: false,
        }
    }

    fn add_the_rest(&mut self, day: Date) {
        let mut rest = Vec::new();
        for _ in 0..self.mess.bar_tabs {
            let stool = format!("B{}", self.rng.random_range(1..=12));
            let guests = [0, 0, 1, 1, 2][self.rng.random_range(0..5)];
            let minutes = (13.0 * self.rng.random_range(-1.0..1.0_f64).exp()) as i64;
            rest.push(self.other(day, "Bar", stool, guests, minutes));
        }
        if self.mess.other_rooms && self.rng.random_bool(0.3) {
            let guests = self.rng.random_range(15..60);
            rest.push(self.other(day, "Banquet", "BQ".to_owned(), guests, 200));
        }
        if self.mess.other_rooms && (5..=9).contains(&day.month()) {
            for table in 1..=8 {
                let minutes = self.rng.random_range(55..110);
                rest.push(self.other(day, "Pavement", format!("P{table}"), 2, minutes));
            }
        }
        if self.mess.slips {
            let dinner = Order {
                is_true: false,
                ..self.other(day, DINING_ROOM, self.orders[&day][0].table.clone(), 2, 70)
            };
            rest.push(Order {
                table: String::new(),
                option: "Take Out",
                ..dinner.clone()
            });
            rest.push(Order {
                paid: dinner.opened + 3.minutes(),
                ..dinner.clone()
            });
            rest.push(Order {
                is_void: true,
                ..dinner
            });
        }
        let orders = self.orders.get_mut(&day).unwrap();
        orders.append(&mut rest);
        orders.sort_by_key(|order| order.opened);
    }

    /// A file a month, by name. Each begins three days early.
    pub(crate) fn files(&self) -> BTreeMap<String, String> {
        let mut files = BTreeMap::new();
        for day in self.orders.keys() {
            files
                .entry(day.strftime("orders-%Y-%m.csv").to_string())
                .or_insert_with(|| {
                    let days = self
                        .orders
                        .range(day.first_of_month() - 3.days()..=day.last_of_month());
                    HEADER.to_owned() + &days.map(|(_, orders)| rows_of(orders)).collect::<String>()
                });
        }
        files
    }

    pub(crate) fn inputs(&self) -> Vec<Input> {
        let read = |(name, text): (String, String)| Input::read(&name, text.as_bytes()).unwrap();
        self.files().into_iter().map(read).collect()
    }
}

/// `Order #` starts again each day.
fn rows_of(orders: &[Order]) -> String {
    let mut rows = String::new();
    for (order, number) in orders.iter().zip(1..) {
        let Order {
            guests,
            table,
            centre,
            option,
            is_void,
            ..
        } = order;
        let [opened, paid] =
            [order.opened, order.paid].map(|moment| moment.strftime("%-m/%-d/%y %-I:%M %p"));
        let tab = if *centre == "Bar" { "Private tab" } else { "" };
        for amount in &order.amounts {
            rows += &format!(
                "Invented Larder,{number},{opened},{guests},{tab},{table},{centre},{option},{amount}.00,{is_void},{paid}\n"
            );
        }
    }
    rows
}
