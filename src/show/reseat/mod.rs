//! The result of `reseat`.

mod book;

use std::io::{self, Write};

use serde::Serialize;

use super::account::AccountJson;
use super::page::{Card, Entry, Page, TextTable};
use super::replay::CSV_COLUMNS;
use super::rules::spelled;
use super::words::{self, capitalised, counted, listed, number};
use super::{Report, csv, json};
use crate::error::{Fault, file_name};
use crate::history::Remark;
use crate::study::{Assignment, Move, Obstacle, Offer, Placed, Proof, Reseat, minutes};

const PLANNED: &str =
    "This goes by planned stays and resets. Late guests, longer stays and walk-ins are not tested.";

#[derive(Serialize)]
struct ReseatJson<'a> {
    status: Proof,
    moves: Vec<Move>,
    assignments: Vec<Assignment>,
    unseated: Vec<UnseatedJson>,
    offers: &'a [Offer],
    offers_complete: bool,
    #[serde(flatten)]
    account: AccountJson<'a>,
}

#[derive(Serialize)]
struct UnseatedJson {
    line: Option<usize>,
    #[serde(serialize_with = "minutes::serialize")]
    time: f64,
    size: u16,
    reason: String,
}

/// Such as `six moves`.
fn in_moves(count: usize) -> String {
    format!(
        "{} move{}",
        spelled(count),
        if count == 1 { "" } else { "s" }
    )
}

impl Reseat {
    fn remark_on(&self, placed: &Placed) -> Option<&Remark> {
        self.remarks
            .get(&placed.request.place())
            .filter(|_| !placed.is_added())
    }

    fn old_tables(&self, placed: &Placed) -> String {
        self.book
            .scenario
            .floor
            .names(&placed.request.given.tables)
            .join("+")
    }

    /// Such as `the party of 4 at 19:00 (Lee, line 3)`.
    fn party(&self, placed: &Placed) -> String {
        let request = &placed.request;
        let party = format!(
            "party of {} at {}",
            request.party.size,
            self.book.scenario.service.hours.clock(request.time)
        );
        let place = self.book.account.locate(request.place());
        match self.remark_on(placed) {
            _ if placed.is_added() => format!("the added {party}"),
            Some(Remark { name, .. }) if !name.is_empty() => {
                format!("the {party} ({name}, {place})")
            }
            _ => format!("the {party} ({place})"),
        }
    }

    /// In the order of the evening.
    fn by_time(&self) -> Vec<&Placed> {
        let mut parties: Vec<&Placed> = self.parties().iter().collect();
        parties.sort_by_key(|placed| placed.request.time);
        parties
    }

    fn headline(&self) -> String {
        let moves = in_moves(self.moves().len());
        let seconds = self.terms.time_limit.as_secs_f64();
        let unseated = self.unseated().count();
        let guests: f64 = self
            .unseated()
            .map(|placed| f64::from(placed.request.party.size))
            .sum();
        let left_out = format!(
            "leaves {} ({} guests) with no table",
            counted(unseated, "party"),
            number(guests, 0)
        );
        let mut headline = match self.proof {
            _ if self.parties().is_empty() => "The book is empty.".to_owned(),
            Proof::Optimal if self.moves().is_empty() => {
                "Everyone fits, and nobody need move.".to_owned()
            }
            Proof::Optimal => format!("Everyone fits with {moves}, and no fewer will do."),
            Proof::Impossible => {
                format!("Not everyone can fit. The best seating takes {moves}, and {left_out}.")
            }
            Proof::BestFound if unseated == 0 => {
                format!(
                    "Everyone fits with {moves}. The search stopped at its limit of {seconds} s, so fewer may do."
                )
            }
            Proof::BestFound => format!(
                "The search stopped at its limit of {seconds} s. Its best seating takes {moves} and {left_out}, \
                 but there may be a better one."
            ),
        };
        let faulty = self.book.account.faulty_rows();
        if faulty > 0 {
            headline += &format!(
                " But that leaves out {} that could not be used, and may need tables too.",
                counted(faulty, "row")
            );
        }
        headline
    }

    fn things_to_do(&self) -> Card {
        let floor = &self.book.scenario.floor;
        let mut entries = Vec::new();
        for placed in self
            .by_time()
            .into_iter()
            .filter(|placed| placed.reservation.has_tables())
        {
            let party = self.party(placed);
            if placed.has_moved(floor) {
                let to = floor.label(placed.reservation.setup);
                entries.push(Entry::plain(format!(
                    "Move {party} from {} to {to}.",
                    self.old_tables(placed)
                )));
            } else if placed.is_added() {
                entries.push(Entry::plain(format!(
                    "Give {party} {}.",
                    self.book.tables_of(placed)
                )));
            }
        }
        Card::new("To do", entries)
    }

    fn why_unseated(&self, placed: &Placed) -> String {
        let is_held = self.terms.holds(&placed.request) && !placed.request.given.tables.is_empty();
        match placed.obstacle {
            Some(Obstacle::FitsNowhere) => "nothing that it may take can seat it".to_owned(),
            Some(Obstacle::Rule(breach)) => {
                breach.explain(placed.request.time, self.book.scenario.service.hours)
            }
            _ if is_held => format!(
                "it may not move, and {} is not free for its stay",
                self.old_tables(placed)
            ),
            _ => "no tables that suit it can be freed for its stay".to_owned(),
        }
    }

    fn without_tables(&self) -> Card {
        let mut entries = Vec::new();
        for placed in self.unseated() {
            let request = &placed.request;
            let is_its_own = |offer: &&Offer| {
                offer.wanted == request.time.as_minutes() && offer.size == request.party.size
            };
            let in_words = |offer: &Offer| {
                format!(
                    "{} on {}, with {} in all",
                    offer.clock,
                    offer.tables.join("+"),
                    in_moves(offer.moves.len())
                )
            };
            let mut offers: Vec<String> = self
                .offers
                .iter()
                .filter(is_its_own)
                .map(in_words)
                .collect();
            offers.sort();
            offers.dedup();
            let detail = match offers.is_empty() {
                _ if !placed.is_added() || placed.obstacle == Some(Obstacle::FitsNowhere) => {
                    String::new()
                }
                true if self.lacks_offers => {
                    "The time ran out before another slot was found.".to_owned()
                }
                true => "No other slot is free either.".to_owned(),
                false => format!("Offer {}.", offers.join(", or ")),
            };
            let sentence = format!(
                "{}: {}.",
                capitalised(&self.party(placed)),
                self.why_unseated(placed)
            );
            entries.push(Entry { sentence, detail });
        }
        Card::new("No table", entries)
    }

    /// A booking may stay on tables that it would not be given.
    fn tight_fits(&self) -> Option<String> {
        let floor = &self.book.scenario.floor;
        let is_tight = |placed: &&Placed| {
            let tables = floor.members(placed.reservation.setup).iter();
            let seats: u16 = tables.map(|&table| floor.table(table).seats).sum();
            let has_stayed = !placed.request.given.tables.is_empty() && !placed.has_moved(floor);
            let is_a_combination = floor.combinations.iter().any(|known| {
                floor.members(known.setup) == floor.members(placed.reservation.setup)
                    && known.seats >= placed.request.party.size
            });
            has_stayed && (1..placed.request.party.size).contains(&seats) && !is_a_combination
        };
        let parties: Vec<String> = self
            .parties()
            .iter()
            .filter(is_tight)
            .map(|placed| self.party(placed))
            .collect();
        (!parties.is_empty()).then(|| {
            format!(
                "Left where the book has them, with too few seats: {}.",
                listed(&parties)
            )
        })
    }

    pub(super) fn bookings_table(&self) -> TextTable {
        let scenario = &self.book.scenario;
        let any = |text: fn(&Remark) -> &String| {
            self.remarks.values().any(|remark| !text(remark).is_empty())
        };
        let [has_names, has_notes] = [any(|remark| &remark.name), any(|remark| &remark.note)];
        let mut rows = Vec::new();
        for placed in self.by_time() {
            let remark = self.remark_on(placed).cloned().unwrap_or_default();
            let has_tables = placed.reservation.has_tables();
            let had = &placed.request.given.tables;
            let change = match had.len() {
                _ if placed.is_added() => "added".to_owned(),
                0 => String::new(),
                _ if has_tables && !placed.has_moved(&scenario.floor) => String::new(),
                1 => format!("was table {}", self.old_tables(placed)),
                _ => format!("was tables {}", self.old_tables(placed)),
            };
            let tables = if has_tables {
                scenario.floor.label(placed.reservation.setup)
            } else {
                "none".to_owned()
            };
            let mut row = vec![scenario.service.hours.clock(placed.request.time)];
            row.extend(has_names.then_some(remark.name));
            row.extend([placed.request.party.size.to_string(), tables, change]);
            row.extend(has_notes.then_some(remark.note));
            rows.push(row);
        }
        let mut header = vec!["Time"];
        header.extend(has_names.then_some("Name"));
        header.extend(["Size", "Tables", ""]);
        header.extend(has_notes.then_some("Note"));
        TextTable::new("The bookings by time", header, rows)
    }

    pub(super) fn page(&self) -> Page {
        let book = &self.book;
        let mut title = format!(
            "{}: {}",
            words::full_name(&book.scenario),
            file_name(&book.account.name())
        );
        if let Some(date) = book.services[0].0 {
            title += &format!(", {date}");
        }
        Page::new(title, self.headline())
            .with_cards([self.things_to_do(), self.without_tables()])
            .with_worth_knowing(self.tight_fits())
    }
}

impl Report for Reseat {
    fn text(&self) -> String {
        let page = self.page().table(self.bookings_table()).say(PLANNED);
        page.account(&self.book.account).text()
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let unseated = |placed: &Placed| UnseatedJson {
            line: (!placed.is_added()).then_some(placed.request.line),
            time: placed.request.time.as_minutes(),
            size: placed.request.party.size,
            reason: self.why_unseated(placed),
        };
        let document = ReseatJson {
            status: self.proof,
            moves: self.moves(),
            assignments: self.assignments().collect(),
            unseated: self.unseated().map(unseated).collect(),
            offers: &self.offers,
            offers_complete: !self.lacks_offers,
            account: self.book.account.json(),
        };
        json::write(out, &document)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let book = &self.book;
        let header = CSV_COLUMNS
            .iter()
            .chain(book.account.origin_columns())
            .chain(&["from"]);
        let mut rows = Vec::new();
        for (assignment, placed) in self.assignments().zip(self.parties()) {
            let mut row = book.csv_row(&assignment);
            let has_stayed =
                placed.reservation.has_tables() && !placed.has_moved(&book.scenario.floor);
            row.push(if has_stayed {
                String::new()
            } else {
                self.old_tables(placed)
            });
            rows.push(row);
        }
        csv::write_table(out, header, rows)
    }

    fn cautions(&self) -> Vec<Fault> {
        self.book.account.warnings_and_faults()
    }
}
