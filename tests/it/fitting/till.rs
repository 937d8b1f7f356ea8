//! An invented till. It rings up the simulated services of a known scenario, as tidily or untidily as asked.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::{Date, DateTime, date};
use maitre::{Input, Scenario, simulate};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::{Row, number, records, runs};

const HEADER: &str = "Location,Order #,Opened,# of Guests,Tab Names,Server,Table,Revenue Center,Dining Options,Amount,Voided,Paid\n";
const FIRST_MONDAY: Date = date(2025, 1, 6);
const DINING_ROOM: &str = "Dining Room";
/// December is 60% busier than July.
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
    /// The demand of each month, from January.
    pub(crate) seasons: [f64; 12],
    /// A day.
    pub(crate) bar_tabs: u32,
    /// A banquet room, and pavement tables in summer.
    pub(crate) other_rooms: bool,
    /// The tables of each room that a function takes on four nights in ten, such as `31-36`.
    pub(crate) side_rooms: &'static [&'static str],
    /// Each has a few small parties a day, who eat at the bar.
    pub(crate) stools: u32,
}

impl Mess {
    pub(crate) const NONE: Self = Self {
        slips: false,
        names_one_table: false,
        lags: false,
        seasons: [1.0; 12],
        bar_tabs: 0,
        other_rooms: false,
        side_rooms: &[],
        stools: 0,
    };

    pub(crate) const ALL: Self = Self {
        slips: true,
        names_one_table: true,
        lags: true,
        seasons: SEASONS,
        bar_tabs: 85,
        other_rooms: true,
        side_rooms: &[],
        stools: 0,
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
    pub(crate) amounts: Vec<u32>,
    pub(crate) is_void: bool,
    /// Whether it is a party of the scenario, rightly counted.
    pub(crate) is_true: bool,
}

#[derive(Clone)]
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
            let demand = mess.seasons[month[0].month() as usize - 1];
            let in_season = truth.with_demand(demand).unwrap();
            for shift in truth.shifts() {
                let is_open = |day: &&Date| {
                    shift
                        .days
                        .contains(&day.strftime("%a").to_string().to_lowercase())
                };
                let dates: Vec<Date> = month.iter().filter(is_open).copied().collect();
                let service = in_season.shift(&shift.name).unwrap();
                for (taken, dates) in till.let_side_rooms(&dates) {
                    till.serve(&service.with_closed(taken).unwrap(), &dates);
                }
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

    /// Rings up the functions, each on the first table of its room, and sorts the dates by the rooms that they took.
    fn let_side_rooms(&mut self, dates: &[Date]) -> BTreeMap<Vec<&'static str>, Vec<Date>> {
        let mut by_rooms: BTreeMap<_, Vec<Date>> = BTreeMap::new();
        for &day in dates {
            let mut taken = self.mess.side_rooms.to_vec();
            taken.retain(|_| self.rng.random_bool(0.4));
            for room in &taken {
                let table = room.split('-').next().unwrap().to_owned();
                let guests = self.rng.random_range(14..26);
                let mut function = self.other(day, "Banquets", table, guests, 200);
                function.amounts = vec![guests * 65];
                self.orders.entry(day).or_default().push(function);
            }
            by_rooms.entry(taken).or_default().push(day);
        }
        by_rooms
    }

    fn serve(&mut self, service: &Scenario, dates: &[Date]) {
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
        let stools = if self.mess.stools > 0 {
            self.mess.stools
        } else {
            12
        };
        for _ in 0..self.mess.bar_tabs {
            let stool = format!("B{}", self.rng.random_range(1..=stools));
            let guests = [0, 0, 1, 1, 2][self.rng.random_range(0..5)];
            let minutes = (13.0 * self.rng.random_range(-1.0..1.0_f64).exp()) as i64;
            rest.push(self.other(day, "Bar", stool, guests, minutes));
        }
        for stool in 1..=self.mess.stools {
            let mut free = day.at(17, 0, 0, 0);
            for _ in 0..2 {
                let guests = if self.rng.random_bool(0.7) { 1 } else { 2 };
                let meal = self.other(day, "Bar", format!("B{stool}"), guests, 0);
                let opened = free + self.rng.random_range(5..110).minutes();
                free = opened + self.rng.random_range(25..65).minutes();
                rest.push(Order {
                    opened,
                    paid: free,
                    ..meal
                });
            }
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
                ..self.other(
                    day,
                    DINING_ROOM,
                    self.orders[&day]
                        .iter()
                        .find(|order| order.centre != "Banquets")
                        .unwrap()
                        .table
                        .clone(),
                    2,
                    70,
                )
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
        let server = server_of(order);
        for amount in &order.amounts {
            rows += &format!(
                "Invented Larder,{number},{opened},{guests},{tab},{server},{table},{centre},{option},{amount}.00,{is_void},{paid}\n"
            );
        }
    }
    rows
}

/// Each server has the tables whose numbers are in one run of five, and one more has all the others.
fn server_of(order: &Order) -> String {
    let number = order
        .table
        .split('+')
        .next()
        .unwrap()
        .parse()
        .unwrap_or(0_u32);
    let station = if number < 100 { number.div_ceil(5) } else { 0 };
    format!("Staff {:02}", station + 1)
}
