//! The time and memory that `review` takes for one year of invented orders, and for ten: `cargo bench --bench review`.

mod memory;

use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use jiff::ToSpan;
use jiff::civil::{Date, date};
use maitre::{Illustrated, Input, Period, Reading};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Names the folder that a child process is to review, so that its peak memory is its own.
const FOLDER: &str = "REVIEW_FOLDER";
const ROUNDS: usize = 3;
const FIRST_DAY: Date = date(2015, 1, 1);
const HEADER: &str = "Location,Order Id,Order #,Checks,Opened,# of Guests,Tab Names,Server,Table,Revenue Center,Dining Area,\
    Service,Dining Options,Discount Amount,Amount,Tax,Tip,Gratuity,Total,Voided,Paid,Closed,Duration (Opened to Paid),Order Source\n";

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    mebibytes: f64,
}

fn main() {
    if let Some(folder) = std::env::var_os(FOLDER) {
        return review(Path::new(&folder));
    }
    let [one, ten] = [1, 10].map(cost_of);
    println!(
        "ten years take {:.1} times as long, and {:.1} times the memory",
        ten.seconds / one.seconds,
        ten.mebibytes / one.mebibytes
    );
}

fn cost_of(years: i64) -> Cost {
    let folder = tempfile::tempdir().unwrap();
    let orders = write_orders(folder.path(), years);
    let round = |_| {
        let child = Command::new(std::env::current_exe().unwrap())
            .env(FOLDER, folder.path())
            .output()
            .unwrap();
        let printed = String::from_utf8(child.stdout).unwrap();
        let (seconds, mebibytes) = printed.trim().split_once(' ').unwrap();
        Cost {
            seconds: seconds.parse().unwrap(),
            mebibytes: mebibytes.parse().unwrap(),
        }
    };
    let best = (0..ROUNDS)
        .map(round)
        .min_by(|a, b| a.seconds.total_cmp(&b.seconds))
        .unwrap();
    println!(
        "{orders:>7} orders in {:.2} s and {:.0} MiB",
        best.seconds, best.mebibytes
    );
    best
}

/// From the files to the report, with a change to judge.
fn review(folder: &Path) {
    let start = Instant::now();
    let files = folder.read_dir().unwrap();
    let exports = Vec::from_iter(files.map(|file| Input::open(file.unwrap().path()).unwrap()));
    let mut period = Period::default();
    period.change = Some((FIRST_DAY + 6.months()).to_string());
    let review = maitre::review(&exports, &Reading::default(), None, &period).unwrap();
    std::hint::black_box(review.html().unwrap());
    println!(
        "{} {}",
        start.elapsed().as_secs_f64(),
        memory::peak_mebibytes().unwrap_or(f64::NAN)
    );
}

/// A file a month, with all the columns of a till's export. Each of 60 tables has a lunch and then dinners, but for a
/// side room that is shut on some days.
fn write_orders(folder: &Path, years: i64) -> u32 {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut orders = 0;
    for month in FIRST_DAY.series(1.month()).take(12 * years as usize) {
        let mut text = HEADER.to_owned();
        for day in month.series(1.day()).take(month.days_in_month() as usize) {
            let tables = if rng.random_bool(0.4) {
                100..150
            } else {
                100..160
            };
            for table in tables {
                for hour in [12, 17, 19, 21] {
                    orders += 1;
                    let opened = day.at(hour, rng.random_range(0..30), 0, 0);
                    let stay = rng.random_range(45..90);
                    let [opened, paid] = [opened, opened + stay.minutes()]
                        .map(|time| time.strftime("%-m/%-d/%y %-I:%M %p"));
                    let guests = rng.random_range(1..=2 + 2 * (table % 3));
                    let (amount, server) = (guests * rng.random_range(40..90), table / 6);
                    writeln!(
                        text,
                        "Invented Larder,{orders},{orders},{orders},{opened},{guests},Tab,Staff {server},{table},Dining Room,Main,Dinner,\
                         Dine In,0.00,{amount}.00,8.00,0.00,0.00,{amount}.00,false,{paid},{paid},{:02}:{:02}:00,In Store",
                        stay / 60,
                        stay % 60
                    )
                    .unwrap();
                }
            }
        }
        std::fs::write(folder.join(month.strftime("%Y-%m.csv").to_string()), text).unwrap();
    }
    orders
}
