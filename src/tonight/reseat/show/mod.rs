//! The result of `reseat`.

mod book;
#[cfg(feature = "svg")]
mod report;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::{Offer, Proof, Reseat};
use crate::error::{Diagnostic, file_name};
use crate::numerals::counted;
use crate::read::Remark;
use crate::show::csv::CsvTable;
use crate::show::page::{Card, Entry, Page, TextTable};
use crate::show::words::{self, capitalised, spelled};
use crate::show::{Report, json};
use crate::time::{Millis, minutes};
use crate::tonight::placing::{Obstacle, Placed};
use crate::tonight::replay::{CSV_COLUMNS, FITS_NOWHERE};

const PLANNED: &str =
    "This goes by planned stays and resets. Late guests, longer stays and walk-ins are not tested.";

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
            .service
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
            self.book.service.hours.clock(request.time)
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
        let stopped = if self.has_solver_failed {
            "The solver failed on this book".to_owned()
        } else {
            let seconds = self.time_limit.as_secs_f64();
            format!("The search stopped at its limit of {seconds} s")
        };
        let unseated = self.unseated().count();
        let guests: u64 = self
            .unseated()
            .map(|placed| u64::from(placed.request.party.size))
            .sum();
        let left_out = format!(
            "leaves {} ({}) with no table",
            counted(unseated, "party"),
            counted(guests, "guest")
        );
        let outcome = if self.moves().is_empty() {
            format!("moves nobody, and {left_out}")
        } else {
            format!("takes {moves}, and {left_out}")
        };
        let mut headline = match self.proof {
            _ if self.parties().is_empty() => "The book is empty.".to_owned(),
            Proof::Optimal if self.moves().is_empty() => {
                "Everyone fits, and nobody need move.".to_owned()
            }
            Proof::Optimal => format!("Everyone fits with {moves}, and no fewer will do."),
            Proof::Impossible => format!("Not everyone can fit. The best seating {outcome}."),
            Proof::BestFound if unseated == 0 => {
                format!("Everyone fits with {moves}. {stopped}, so fewer may do.")
            }
            Proof::BestFound => {
                format!(
                    "{stopped}. The best seating found {outcome}, but there may be a better one."
                )
            }
        };
        if self.misfits > 0 {
            headline += &format!(
                " But the book has {} on tables that do not suit, and those stay.",
                counted(self.misfits, "booking")
            );
        }
        let faulty = self.book.account.faulty_rows();
        if faulty > 0 {
            headline += &format!(
                " But that leaves out {}, and may need tables too.",
                words::faulty_rows(faulty)
            );
        }
        headline
    }

    /// Where no booking had a table, the list by time says it all.
    fn things_to_do(&self) -> Card {
        let floor = &self.book.service.floor;
        let some_had_tables = self
            .parties()
            .iter()
            .any(|placed| !placed.request.given.tables.is_empty());
        let mut entries = Vec::new();
        for placed in self
            .by_time()
            .into_iter()
            .filter(|placed| placed.reservation.has_tables())
        {
            let party = self.party(placed);
            if placed.has_moved(floor) {
                let to = floor.label(placed.reservation.setup);
                let sections = self.change_of_section(placed);
                entries.push(Entry::plain(format!(
                    "Move {party} from {} to {to}{sections}.",
                    self.old_tables(placed)
                )));
            } else if placed.is_added() || (some_had_tables && !placed.has_stayed(floor)) {
                entries.push(Entry::plain(format!(
                    "Give {party} {}.",
                    self.book.tables_of(placed)
                )));
            }
        }
        Card::new("To do", entries)
    }

    /// Of a booking that moves. It is empty within a section.
    fn change_of_section(&self, placed: &Placed) -> String {
        let floor = &self.book.service.floor;
        let tables = [
            placed.request.given.tables[0],
            floor.first_member(placed.reservation.setup),
        ];
        let [old, new] = tables.map(|table| floor.sections.word(Some(floor.table(table).section)));
        if old == new {
            String::new()
        } else {
            format!(", and so from the section {old} to {new}")
        }
    }

    /// Of the last request, if that has no tables.
    pub(in crate::tonight) fn why_not_added(&self) -> Option<String> {
        let last = self
            .parties()
            .last()
            .filter(|placed| !placed.reservation.has_tables())?;
        Some(self.why_unseated(last))
    }

    fn why_unseated(&self, placed: &Placed) -> String {
        let service = &self.book.service;
        let request = &placed.request;
        let state = match service.floor.first_closed(&request.given.tables) {
            Some(_) => "closed",
            None => "not free for its stay",
        };
        match placed.obstacle {
            Some(Obstacle::FitsNowhere) => FITS_NOWHERE.to_owned(),
            Some(Obstacle::Rule(breach)) => breach.explain(request.time, service.hours),
            _ if self.terms.holds(request) => format!(
                "it may not move, and {} is {state}",
                self.old_tables(placed)
            ),
            _ if self.proof == Proof::BestFound => {
                "no way was found to free tables for its stay".to_owned()
            }
            _ => "no tables that suit it can be freed for its stay".to_owned(),
        }
    }

    fn without_tables(&self) -> Card {
        let mut entries = Vec::new();
        for (position, placed) in self.parties().iter().enumerate() {
            if placed.reservation.has_tables() {
                continue;
            }
            let sentence = format!(
                "{}: {}.",
                capitalised(&self.party(placed)),
                self.why_unseated(placed)
            );
            let can_be_offered =
                placed.is_added() && placed.obstacle != Some(Obstacle::FitsNowhere);
            let detail = if can_be_offered {
                self.offers_to(position)
            } else {
                String::new()
            };
            entries.push(Entry { sentence, detail });
        }
        Card::new("No table", entries)
    }

    fn offers_to(&self, position: usize) -> String {
        let (own, others): (Vec<&Offer>, Vec<&Offer>) = self
            .offers
            .iter()
            .partition(|offer| offer.assignment == position);
        let in_words = |offer: &&Offer| match offer.moves.len() {
            0 => format!("{} on {}", offer.clock, offer.tables.join("+")),
            moves => format!(
                "{} on {} ({} in all)",
                offer.clock,
                offer.tables.join("+"),
                in_moves(moves)
            ),
        };
        let mut sentences = Vec::new();
        if !own.is_empty() {
            let offers: Vec<String> = own.iter().map(in_words).collect();
            sentences.push(format!("Offer {}.", offers.join(", or ")));
        }
        if self.lacks_offers {
            sentences.push("The search stopped before all slots were tried.".to_owned());
        } else if own.is_empty() {
            sentences.push("No other slot is free either.".to_owned());
        } else if !others.is_empty() {
            sentences.push("That holds only while no other offer is taken.".to_owned());
        }
        sentences.join(" ")
    }

    fn being_reset(&self) -> Card {
        let service = &self.book.service;
        let mut entries = Vec::new();
        for used in self.terms.in_use.iter().filter(|used| used.line.is_none()) {
            entries.push(Entry::plain(format!(
                "{} will be ready at {}.",
                service.floor.names(&used.tables).join("+"),
                service.hours.clock(used.until.round_up(Millis::MINUTE))
            )));
        }
        Card::new("Being reset", entries)
    }

    pub(super) fn bookings_table(&self) -> TextTable {
        let service = &self.book.service;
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
                _ if has_tables && !placed.has_moved(&service.floor) => String::new(),
                1 => format!("was table {}", self.old_tables(placed)),
                _ => format!("was tables {}", self.old_tables(placed)),
            };
            let tables = if has_tables {
                service.floor.label(placed.reservation.setup)
            } else {
                "none".to_owned()
            };
            let mut row = vec![service.hours.clock(placed.request.time)];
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
            .with_words_under(&["Name", "Tables", "", "Note"])
    }

    pub(super) fn page(&self) -> Page {
        let book = &self.book;
        let mut title = format!(
            "{}: {}",
            book.service.full_name(),
            file_name(&book.account.name())
        );
        if let Some(date) = book.services[0].0 {
            title += &format!(", {date}");
        }
        Page::new(title, self.headline())
            .with_cards([
                self.things_to_do(),
                self.without_tables(),
                self.being_reset(),
            ])
            .with_doubts(self.doubts())
    }
}

impl Serialize for Reseat {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let unseated = |placed: &Placed| {
            json!({
                "line": (!placed.is_added()).then_some(placed.request.line),
                "time": minutes::json(placed.request.time.as_minutes()),
                "size": placed.request.party.size,
                "reason": self.why_unseated(placed),
            })
        };
        let figures = json!({
            "doubts": json::sentences(&self.doubts()),
            "status": self.proof,
            "moves": self.moves(),
            "assignments": Vec::from_iter(self.assignments()),
            "unseated": Vec::from_iter(self.unseated().map(unseated)),
            "offers": self.offers,
            "offers_complete": !self.lacks_offers,
        });
        self.book.account.serialize_after(&figures, serializer)
    }
}

impl Report for Reseat {
    fn text(&self) -> String {
        let page = self.page().table(self.bookings_table()).say(PLANNED);
        page.account(&self.book.account).text()
    }

    fn csv_table(&self) -> CsvTable<'_> {
        let book = &self.book;
        let header = CSV_COLUMNS
            .iter()
            .chain(book.account.origin_columns())
            .chain(&["from", "clock"]);
        let mut rows = Vec::new();
        for (assignment, placed) in self.assignments().zip(self.parties()) {
            let mut row = book.csv_row(&assignment);
            let has_stayed = placed.has_stayed(&book.service.floor);
            row.push(if has_stayed {
                String::new()
            } else {
                self.old_tables(placed)
            });
            row.push(book.service.hours.clock(placed.request.time));
            rows.push(row);
        }
        CsvTable::new(header, rows)
    }

    fn doubts(&self) -> Vec<Diagnostic> {
        self.book.service.doubts()
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        self.book.account.all_warnings()
    }
}
