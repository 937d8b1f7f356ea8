//! How long a host waits for an answer: `cargo bench --bench decisions`.

use std::time::Instant;

use maitre::{Input, Options, Proof, Reading, Reseating, Scenario, generate_requests};

const BOOKS: u64 = 12;

fn input(text: &str) -> Input {
    Input::read("bench", text.as_bytes()).unwrap()
}

/// Half the tables seat two, two in five seat four, and the rest six.
fn floor(tables: usize, last_arrival: &str) -> Scenario {
    let text = format!(
        "version = 1
        tables = [
          {{ ids = '1-{}', seats = 2, join = {{ max = 3 }} }},
          {{ ids = '101-{}', seats = 4, join = {{ max = 3 }} }},
          {{ ids = '201-{}', seats = 6, min_party = 3 }},
        ]
        parties = [
          {{ size = 2, share = 52, stay = 90 }},
          {{ size = '3-4', share = 35, stay = 105 }},
          {{ size = '5-6', share = 10, stay = 120 }},
          {{ size = '7-9', share = 3, stay = 135 }},
        ]
        service = {{ opens = '17:30', last_arrival = '{last_arrival}', reset = 10 }}
        bookings = {{ per_hour = {tables} }}",
        tables / 2,
        100 + tables * 2 / 5,
        200 + tables / 10,
    );
    Scenario::from_toml("floor", &text).unwrap()
}

/// The first requests that the book can take on time.
fn book(floor: &Scenario, bookings: usize, run: u64) -> String {
    let mut kept = String::new();
    let mut rows = Vec::new();
    for request in (0..5).flat_map(|more| {
        generate_requests(floor, more, run)
            .unwrap()
            .lines()
            .map(str::to_owned)
            .collect::<Vec<_>>()
    }) {
        let tried = format!("{kept}{request}\n");
        let replay = maitre::replay(floor, &input(&tried), &Reading::default(), &[]).unwrap();
        let last = replay.assignments().last().unwrap();
        if last.wait == Some(0.0) {
            let minutes = 17 * 60 + 30 + last.time as u32;
            let (size, tables) = (last.size, last.tables.join("+"));
            rows.push(format!(
                "{}:{:02},{size},{tables},{}\n",
                minutes / 60,
                minutes % 60,
                rows.len()
            ));
            kept = tried;
        }
        if rows.len() == bookings {
            break;
        }
    }
    format!("time,size,tables,guest\n{}", rows.concat())
}

/// The time is that of the whole answer, with any offers of other slots.
fn time_reseating(books: &[String], floor: &Scenario, add: &[&str]) -> String {
    let mut reseating = Reseating::default();
    reseating.add = add.iter().map(|&request| request.to_owned()).collect();
    let mut seconds = Vec::new();
    let mut statuses = Vec::new();
    let mut most_moves = 0;
    for book in books {
        let start = Instant::now();
        let answer = maitre::reseat(
            floor,
            &input(book),
            &Reading::default(),
            &reseating,
            &Options::default(),
        )
        .unwrap();
        seconds.push(start.elapsed().as_secs_f64());
        statuses.push(answer.status());
        most_moves = most_moves.max(answer.moves().len());
    }
    seconds.sort_by(f64::total_cmp);
    let count = |status: Proof| statuses.iter().filter(|&&own| own == status).count();
    format!(
        "{} optimal, {} impossible, {} unproved; up to {most_moves} moves; seconds {seconds:.2?}",
        count(Proof::Optimal),
        count(Proof::Impossible),
        count(Proof::BestFound),
    )
}

fn main() {
    // Until 21:30, so many bookings leave hardly a table free.
    for (bookings, tables, last_arrival) in [
        (45, 20, "22:30"),
        (45, 20, "21:30"),
        (120, 60, "22:30"),
        (120, 60, "21:30"),
    ] {
        let floor = floor(tables, last_arrival);
        let broken = floor.with_closed(["103"]).unwrap();
        let books: Vec<String> = (0..BOOKS).map(|run| book(&floor, bookings, run)).collect();
        let fewest = books
            .iter()
            .map(|book| book.lines().count() - 1)
            .min()
            .unwrap();
        println!(
            "reseat, {fewest} to {bookings} bookings on {tables} tables, until {last_arrival}"
        );
        println!("  a table breaks: {}", time_reseating(&books, &broken, &[]));
        println!(
            "  and nine call: {}",
            time_reseating(&books, &broken, &["19:30 9"])
        );
    }

    let bistro = Scenario::load("scenarios/bistro.toml").unwrap();
    let room = Input::open("scenarios/room.csv").unwrap();
    let start = Instant::now();
    maitre::quote(
        &bistro,
        &room,
        &Reading::default(),
        "19:40",
        &["14=14"],
        &Options::default(),
    )
    .unwrap();
    println!("quote: {:.3} s", start.elapsed().as_secs_f64());
}
