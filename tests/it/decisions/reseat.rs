//! `reseat` against trying every seating.

use maitre::{Options, Proof, Reading, Report, Reseat, Reseating, Scenario};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::{Texts, added, assert_says, example, input, json, prose, room};

/// With the reset.
const USE: u32 = 100;
/// Tables 1 to 3 seat two, 4 and 5 four, and 6 six. Tables 3 and 4 also make a combination for five or six.
const SEATS: [u32; 6] = [2, 2, 2, 4, 4, 6];

type Tables = Vec<usize>;

#[derive(Debug)]
struct Booking {
    time: u32,
    size: u32,
    had: Tables,
    is_pinned: bool,
    is_added: bool,
}

#[derive(Debug)]
struct Night {
    twos_join: usize,
    fours_join: bool,
    six_is_for_walk_ins: bool,
    closed: Option<usize>,
    /// Table 6 is blocked for an hour from then.
    block: u32,
    bookings: Vec<Booking>,
}

/// The covers of the pinned, the other bookings and the added, and then the moves as a negative.
type Score = [i64; 4];

fn clock(time: u32) -> String {
    format!("{}:{:02}", 18 + time / 60, time % 60)
}

fn label(tables: &[usize]) -> String {
    let ids: Vec<String> = tables.iter().map(|table| (table + 1).to_string()).collect();
    ids.join("+")
}

impl Night {
    fn drawn(dice: &mut ChaCha8Rng) -> Self {
        let mut night = Self {
            twos_join: dice.random_range(1..=3),
            fours_join: dice.random(),
            six_is_for_walk_ins: dice.random_bool(0.2),
            closed: dice.random_bool(0.3).then(|| dice.random_range(0..6)),
            block: 30 * dice.random_range(0..9),
            bookings: Vec::new(),
        };
        let booked = dice.random_range(2..=8);
        for position in 0..booked + dice.random_range(0..=2) {
            let is_added = position >= booked;
            let size = *[1, 2, 2, 2, 3, 4, 4, 5, 6, 7].choose(dice).unwrap();
            let had = match dice.random_range(0..10) {
                _ if is_added => Vec::new(),
                0 => Vec::new(),
                1 => vec![dice.random_range(0..6)],
                _ => night.setups(size).choose(dice).cloned().unwrap_or_default(),
            };
            night.bookings.push(Booking {
                time: 15 * dice.random_range(0..14),
                size,
                is_pinned: !had.is_empty() && dice.random_bool(0.15),
                had,
                is_added,
            });
        }
        night
    }

    fn scenario(&self) -> Scenario {
        let join = |max: usize| {
            if max > 1 {
                format!(", join = {{ max = {max} }}")
            } else {
                String::new()
            }
        };
        let tables = format!(
            "{{ ids = '1-3', seats = 2{} }}, {{ ids = '4-5', seats = 4{} }}, \
             {{ ids = ['6'], seats = 6, min_party = 3, walk_ins_only = {}, blocked = [['{}', '{}']] }}",
            join(self.twos_join),
            join(1 + usize::from(self.fours_join)),
            self.six_is_for_walk_ins,
            clock(self.block),
            clock(self.block + 60),
        );
        let combination = "combinations=[{ tables = ['3', '4'], seats = 6, min_party = 5 }]";
        let scenario = room(&tables, &["service.reset=10", combination]);
        scenario
            .with_closed(self.closed.map(|table| label(&[table])))
            .unwrap()
    }

    /// By the rules of `docs/seating.md`, but for closed tables.
    fn setups(&self, size: u32) -> Vec<Tables> {
        let mut setups: Vec<Tables> = (0..5)
            .filter(|&table| SEATS[table] >= size)
            .map(|table| vec![table])
            .collect();
        let twos = size.div_ceil(2) as usize;
        if (2..=self.twos_join).contains(&twos) {
            setups.extend([0, 1, 2].windows(twos).map(<[usize]>::to_vec));
        }
        setups.extend((self.fours_join && size > 4).then(|| vec![3, 4]));
        setups.extend((5..=6).contains(&size).then(|| vec![2, 3]));
        setups.extend(((3..=6).contains(&size) && !self.six_is_for_walk_ins).then(|| vec![5]));
        setups
    }

    fn options(&self, booking: &Booking) -> Vec<Tables> {
        let mut options = if booking.is_pinned {
            Vec::new()
        } else {
            self.setups(booking.size)
        };
        options.extend((!booking.had.is_empty()).then(|| booking.had.clone()));
        let is_blocked = booking.time < self.block + 60 && self.block < booking.time + USE;
        options.retain(|tables| {
            tables
                .iter()
                .all(|&table| Some(table) != self.closed && !(table == 5 && is_blocked))
        });
        options
    }

    fn clashes(&self, earlier: &[Tables], tables: &[usize]) -> bool {
        let time = self.bookings[earlier.len()].time;
        let mut others = self.bookings.iter().zip(earlier);
        others.any(|(other, theirs)| {
            other.time.abs_diff(time) < USE && theirs.iter().any(|table| tables.contains(table))
        })
    }

    fn score(&self, seating: &[Tables]) -> Score {
        let mut score = [0; 4];
        for (booking, tables) in self
            .bookings
            .iter()
            .zip(seating)
            .filter(|(_, tables)| !tables.is_empty())
        {
            score[usize::from(!booking.is_pinned) + usize::from(booking.is_added)] +=
                i64::from(booking.size);
            score[3] -= i64::from(!booking.had.is_empty() && booking.had != *tables);
        }
        score
    }

    fn best(&self, seating: &mut Vec<Tables>) -> Score {
        let Some(booking) = self.bookings.get(seating.len()) else {
            return self.score(seating);
        };
        let mut best = [i64::MIN; 4];
        for tables in self.options(booking).into_iter().chain([Vec::new()]) {
            if !self.clashes(seating, &tables) {
                seating.push(tables);
                best = best.max(self.best(seating));
                seating.pop();
            }
        }
        best
    }

    fn reseated(&self, time_limit: Option<f64>) -> Reseat {
        let mut book = "time,size,tables,guest\n".to_owned();
        let mut reseating = Reseating::default();
        reseating.time_limit = time_limit;
        for (booking, line) in self.bookings.iter().zip(2..) {
            if booking.is_added {
                reseating
                    .add
                    .push(format!("{} {}", clock(booking.time), booking.size));
            } else {
                book += &format!(
                    "{},{},{},G{line}\n",
                    clock(booking.time),
                    booking.size,
                    label(&booking.had)
                );
            }
            reseating
                .pin
                .extend(booking.is_pinned.then(|| format!("{line}")));
        }
        reseat(&self.scenario(), &book, &reseating).unwrap()
    }

    /// The answer's tables, each of which must be allowed.
    fn seating_of(&self, answer: &Reseat) -> Vec<Tables> {
        let mut seating = Vec::new();
        for (assignment, booking) in answer.assignments().zip(&self.bookings) {
            let tables: Tables = assignment
                .tables
                .iter()
                .map(|id| id.parse::<usize>().unwrap() - 1)
                .collect();
            assert!(
                tables.is_empty() || self.options(booking).contains(&tables),
                "{self:?}"
            );
            assert!(!self.clashes(&seating, &tables), "{self:?}");
            seating.push(tables);
        }
        assert_eq!(seating.len(), self.bookings.len());
        seating
    }
}

fn reseat(scenario: &Scenario, book: &str, reseating: &Reseating) -> maitre::Result<Reseat> {
    maitre::reseat(
        scenario,
        &input(book),
        &Reading::default(),
        reseating,
        &Options::default(),
    )
}

fn adding(request: &str) -> Reseating {
    let mut reseating = Reseating::default();
    reseating.add.push(request.to_owned());
    reseating
}

#[test]
#[ignore = "slow"]
fn it_equals_brute_force_on_thousands_of_books() {
    let dice = &mut ChaCha8Rng::seed_from_u64(16);
    let (mut with_moves, mut impossible) = (0, 0);
    for _ in 0..3000 {
        let night = Night::drawn(dice);
        let answer = night.reseated(None);
        let seating = night.seating_of(&answer);
        let score = night.score(&seating);
        assert_eq!(score, night.best(&mut Vec::new()), "{night:?}");
        assert_eq!(answer.moves().len() as i64, -score[3]);
        let all_sit = seating.iter().all(|tables| !tables.is_empty());
        assert_eq!(
            answer.status(),
            if all_sit {
                Proof::Optimal
            } else {
                Proof::Impossible
            }
        );
        assert_eq!(answer.all_fit(), all_sit);
        with_moves += usize::from(all_sit && score[3] < -1);
        impossible += usize::from(!all_sit);
    }
    assert!(
        with_moves > 100 && impossible > 500,
        "{with_moves} {impossible}"
    );
}

#[test]
fn with_no_time_it_claims_only_the_proofs_that_it_has() {
    let dice = &mut ChaCha8Rng::seed_from_u64(17);
    let mut unproved = 0;
    for _ in 0..300 {
        let night = Night::drawn(dice);
        let answer = night.reseated(Some(0.0));
        let score = night.score(&night.seating_of(&answer));
        if answer.status() == Proof::BestFound {
            assert!(prose(&answer).contains("stopped at its limit"));
            unproved += 1;
        } else {
            assert_eq!(score, night.best(&mut Vec::new()), "{night:?}");
        }
    }
    assert!(unproved > 100);
}

const BOOK: &str = include_str!("../../../scenarios/book.csv");

#[test]
fn replay_points_to_a_reseating_whose_book_passes_the_check() {
    let bistro = example("bistro");
    let asked = maitre::replay(&bistro, &input(BOOK), &Reading::default(), &["20:00 8"]).unwrap();
    assert!(added(&asked)[0].contains("if three bookings change tables. Re-seat the book"));
    let answer = reseat(&bistro, BOOK, &adding("20:00 8")).unwrap();
    assert_eq!(json(&answer)["moves"].as_array().unwrap().len(), 3);
    let check = maitre::check(
        &bistro,
        &input(answer.book_csv()),
        None,
        &Reading::default(),
    )
    .unwrap();
    assert!(check.passed());
    assert_eq!(json(&check)["bookings"], 14);
}

#[test]
fn a_request_that_does_not_fit_is_offered_the_nearest_slots() {
    let floor = room("{ ids = '1', seats = 4 }", &[]);
    let answer = reseat(&floor, "time,size,tables\n20:00,2,1\n", &adding("20:15 4")).unwrap();
    let offers: Vec<&str> = answer
        .offers()
        .iter()
        .map(|offer| offer.clock.as_str())
        .collect();
    assert_eq!(
        (answer.status(), offers),
        (Proof::Impossible, vec!["18:30", "21:30"])
    );
}

#[test]
fn those_who_have_begun_stay_and_the_past_cannot_be_booked() {
    let floor = room("{ ids = '1', seats = 4 }, { ids = '2', seats = 2 }", &[]);
    let book = "time,size,tables\n19:00,2,1\n";
    let mut reseating = adding("19:30 4");
    assert!(reseat(&floor, book, &reseating).unwrap().all_fit());
    reseating.now = Some("19:10".to_owned());
    assert!(!reseat(&floor, book, &reseating).unwrap().all_fit());
    reseating.now = Some("19:45".to_owned());
    assert_says(reseat(&floor, book, &reseating), &["19:30 has passed"]);
}

#[test]
fn during_service_the_seated_keep_their_tables_and_the_finished_free_theirs() {
    let floor = room(
        "{ ids = '1', seats = 2 }, { ids = '2', seats = 4 }",
        &["service.reset=5"],
    );
    let fits = |rows: &str, now: &str, request: &str| {
        let mut reseating = adding(request);
        reseating.now = Some(now.to_owned());
        let answer = reseat(
            &floor,
            &format!("time,size,status,tables\n{rows}"),
            &reseating,
        )
        .unwrap();
        let unseated = json(&answer)["unseated"].clone();
        assert!(
            answer.moves().is_empty()
                && unseated
                    .as_array()
                    .unwrap()
                    .iter()
                    .all(|party| party["line"].is_null())
        );
        answer.all_fit()
    };
    // A quick turn, with statuses and without.
    assert!(!fits(
        "18:00,4,finished,2\n19:00,2,seated,2\n",
        "19:10",
        "19:45 4"
    ));
    assert!(!fits(
        "18:00,4,booked,2\n19:00,2,booked,2\n",
        "19:10",
        "19:45 4"
    ));
    // Overdue, and seated early.
    assert!(!fits("18:00,4,seated,2\n", "19:50", "19:50 4"));
    assert!(!fits("19:30,2,seated,2\n", "19:20", "19:30 4"));
    assert!(fits("19:00,4,finished,2\n", "19:55", "20:00 4"));
}

#[test]
fn added_requests_share_the_pacing_whatever_their_order() {
    let floor = room("{ ids = '1-3', seats = 8 }", &["bookings.pacing=12"]);
    for sizes in [[5, 8, 11], [11, 8, 5], [8, 11, 5]] {
        let mut reseating = Reseating::default();
        reseating.add = sizes.map(|size| format!("20:00 {size}")).to_vec();
        let answer = reseat(&floor, "time,size,tables\n", &reseating).unwrap();
        let seated = answer
            .assignments()
            .filter(|party| !party.tables.is_empty());
        assert_eq!(seated.map(|party| party.size).collect::<Vec<_>>(), [8]);
    }
}

#[test]
fn a_booking_that_stays_on_too_small_a_table_is_told() {
    let floor = room("{ ids = '1', seats = 2 }, { ids = '2', seats = 4 }", &[]);
    let answer = reseat(
        &floor,
        "time,size,tables\n19:00,4,1\n",
        &Reseating::default(),
    )
    .unwrap();
    assert!(prose(&answer).contains("1 booking on tables that do not suit"));
    assert!(answer.warnings().texts()[0].contains("line 2"));
}

#[test]
fn the_new_book_still_says_who_is_seated() {
    let bistro = example("bistro");
    let at = |now: &str| {
        let mut reseating = Reseating::default();
        reseating.now = Some(now.to_owned());
        reseating
    };
    let book = "time,size,status,tables\n18:00,4,seated,11\n21:00,2,booked,1\n";
    let first = reseat(&bistro, book, &at("20:30")).unwrap();
    let second = reseat(&bistro, &first.book_csv(), &at("20:55")).unwrap();
    assert_eq!(second.assignments().count(), 2);
    assert!(second.warnings().texts()[0].contains("still seated"));
}

#[test]
fn a_book_with_both_t2_and_2_is_doubted() {
    let warnings = |book| {
        let answer = reseat(&example("bistro"), book, &Reseating::default());
        answer.unwrap().warnings().texts().join("\n")
    };
    let both = warnings("time,size,tables\n19:00,2,2\n21:00,2,T2\n");
    assert!(both.contains("line 3: \"T2\" is read as table 2"), "{both}");
    assert_eq!(warnings("time,size,tables\n19:00,2,T1\n21:00,2,T2\n"), "");
}
