//! The result of `quote`.

#[cfg(feature = "svg")]
mod report;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::{Quote, QuotedParty, TriedSeating, Wait};
use crate::error::Diagnostic;
use crate::measure::{Metric, Verdict};
use crate::numerals::counted;
use crate::results::changes::all_moves;
use crate::results::sides::Sides;
use crate::results::{bookings, selection};
use crate::show::csv::CsvTable;
use crate::show::page::{Card, Entry, KeyFigure, Page, TextTable};
use crate::show::words::{self, listed, spelled, whole_minutes};
use crate::show::{Report, csv, json};
use crate::stand::Presence;
use crate::time::minutes;

/// The headline is about these, as far as the room seats them.
const USUAL_SIZES: [u16; 3] = [2, 4, 6];
const CSV_COLUMNS: [&str; 7] = [
    "party",
    "line",
    "size",
    "mean",
    "p50",
    "p80",
    "seated_share",
];
const AT_RISK: &str = "These bookings would have to wait on 1 night in 20 or more like this one:";
const NO_PROMISE: &str = "\"No promise\" means that such a party would get no table before \
    closing on more than 2 nights in 10.";
const METHOD: &str = "A quote is long enough for 8 in 10 such parties to be seated, if they keep \
    waiting. It is rounded up to the next 5 minutes.";

/// What to tell a party, such as `15 min`.
pub(super) fn quoted(wait: Wait) -> String {
    match wait.to_quote() {
        None => "no promise".to_owned(),
        Some(0.0) => "no wait".to_owned(),
        minutes => whole_minutes(minutes),
    }
}

fn wait_cells(wait: Wait) -> [String; 3] {
    // The mean is of the nights on which it sits, so it says little where many have no table.
    let mean = wait.p80.and(wait.mean);
    [quoted(wait), whole_minutes(wait.p50), whole_minutes(mean)]
}

impl Quote {
    pub(super) fn clock(&self) -> String {
        self.service().hours.clock(self.room.stand.time())
    }

    fn usual_quotes(&self) -> Vec<&QuotedParty> {
        let mut usual: Vec<&QuotedParty> = self.quotes().iter().collect();
        if usual.iter().any(|party| USUAL_SIZES.contains(&party.size)) {
            usual.retain(|party| USUAL_SIZES.contains(&party.size));
        }
        usual.truncate(USUAL_SIZES.len());
        usual
    }

    /// Some of the quoted sizes, such as `up to six`. The scenario may lack larger ones that the floor could seat.
    fn sizes(parties: &[QuotedParty]) -> String {
        match parties {
            [_, .., largest] if usize::from(largest.size) == parties.len() => {
                format!("up to {}", spelled(parties.len()))
            }
            _ => {
                Vec::from_iter(parties.iter().map(|party| spelled(party.size.into()))).join(" or ")
            }
        }
    }

    fn headline(&self) -> String {
        let now = self.clock();
        if self.quotes().is_empty() {
            return format!("At {now}, no walk-in can be seated.");
        }
        let sits_at_once = |party: &QuotedParty| party.wait.p80 == Some(0.0);
        let smallest = Vec::from_iter(self.quotes().iter().copied().take_while(sits_at_once));
        if self
            .usual_quotes()
            .iter()
            .all(|party| smallest.contains(party))
        {
            return format!(
                "At {now}, a walk-in of {} can sit at once.",
                Self::sizes(&smallest)
            );
        }
        let each = |party: &&QuotedParty| {
            format!("{} for {}", quoted(party.wait), spelled(party.size.into()))
        };
        let quotes: Vec<String> = self.usual_quotes().iter().map(each).collect();
        format!("At {now}, quote {}.", listed(&quotes))
    }

    /// The room as it was read, so that a slip in the file shows.
    fn census(&self) -> String {
        let stand = &self.room.stand;
        let count = |is_meant: fn(Presence) -> bool| {
            stand
                .entries()
                .iter()
                .filter(|entry| is_meant(entry.presence))
                .count()
        };
        let open = || {
            stand
                .floor()
                .pieces()
                .filter(|piece| !piece.first.is_closed)
        };
        let free = open().filter(|piece| piece.tables.clone().all(|table| stand.is_free(table)));
        format!(
            "The room has {} seated, {} waiting and {} booked to come. \
             Of its {}, {} free and reset.",
            counted(count(Presence::is_at_a_table), "party"),
            count(Presence::is_at_the_door),
            count(|presence| presence == Presence::Expected),
            counted(open().count(), "table"),
            words::so_many(free.count(), "is", "are"),
        )
    }

    fn worth_knowing(&self) -> Vec<String> {
        let mut points = vec![self.census()];
        let faulty = self.room.account.faulty_rows();
        if faulty > 0 {
            points.push(format!(
                "That leaves out {}, so the waits may be longer.",
                words::faulty_rows(faulty)
            ));
        }
        if self
            .quotes()
            .iter()
            .chain(self.waiting())
            .any(|party| party.wait.p80.is_none())
        {
            points.push(NO_PROMISE.to_owned());
        }
        points.extend(self.past_the_last_arrival());
        points
    }

    /// With no last seating, the model seats whoever waits, however late.
    fn past_the_last_arrival(&self) -> Option<String> {
        let service = self.service();
        let last = service.hours.last_arrival;
        let minutes_left = (last - self.room.stand.time()).as_minutes().max(0.0);
        let mut parties = self.quotes().iter().chain(self.waiting());
        let runs_past = parties.any(|party| party.wait.to_quote() > Some(minutes_left));
        (runs_past && service.timing.last_seating.is_none()).then(|| {
            format!(
                "Some quotes end after the last arrival, at {}, and hold only if you still seat \
                 parties then. If you do not, set service.last_seating.",
                service.hours.clock(last)
            )
        })
    }

    fn quotes_table(&self) -> TextTable {
        let row = |party: &QuotedParty| {
            [party.size.to_string()]
                .into_iter()
                .chain(wait_cells(party.wait))
                .collect()
        };
        let header = ["A walk-in of", "Quote", "Half sit within", "Mean"];
        TextTable::new(
            "A walk-in who comes now",
            header,
            self.quotes().iter().map(row),
        )
    }

    fn waiting_table(&self) -> TextTable {
        let mut rows = Vec::new();
        for party in self.waiting() {
            let own = self
                .room
                .rows
                .iter()
                .find(|row| Some(row.line) == party.line);
            let since = own.map(|own| self.service().hours.clock(own.time));
            let mut row = vec![
                csv::cell(party.line),
                csv::cell(since),
                party.size.to_string(),
            ];
            row.extend(wait_cells(party.wait));
            rows.push(row);
        }
        let header = [
            "Waiting, line",
            "Since",
            "Size",
            "Quote from now",
            "Half sit within",
            "Mean",
        ];
        TextTable::new("The parties that are waiting", header, rows)
    }

    pub(super) fn page(&self) -> Page {
        let service = self.service();
        let title = format!(
            "{}: {} from {}, seed {}",
            service.full_name(),
            counted(self.runs, "run"),
            self.clock(),
            self.seed
        );
        let tile = |party: &&QuotedParty| {
            KeyFigure::new(
                format!("For {}", spelled(party.size.into())),
                quoted(party.wait),
            )
        };
        let mut page = Page::new(title, self.headline())
            .with_key_figures(self.usual_quotes().iter().map(tile))
            .with_cards([Card::new(
                "If a party sits now",
                self.tries().iter().map(verdict_on),
            )])
            .with_doubts(self.doubts())
            .with_worth_knowing(self.worth_knowing())
            .table(self.quotes_table())
            .table(self.waiting_table())
            .say(METHOD)
            .say(if self.at_risk.is_empty() { "" } else { AT_RISK })
            .table(bookings::table(service.hours, &self.at_risk));
        for tried in self.tries() {
            let sides = Sides {
                before: &tried.left_to_others,
                after: &tried.seated,
                difference: &tried.difference,
            };
            let subject = format!("Line {} at {}", tried.line, tried.tables.join("+"));
            let caption = format!("{subject}, for all who are not yet seated");
            page = page.table(sides.table(
                &caption,
                [&subject, "Not there", "Now"],
                &selection::headline(&tried.seated),
            ));
        }
        if self.room.account.set_aside.is_empty() {
            page
        } else {
            page.account(&self.room.account)
        }
    }
}

fn verdict_on(tried: &TriedSeating) -> Entry {
    let difference = &tried.difference;
    let by = if tried.seated.has_spend() {
        Metric::Revenue
    } else {
        Metric::Covers
    };
    let party = format!("the party of {} (line {})", tried.size, tried.line);
    let plural = if tried.tables.len() == 1 { "" } else { "s" };
    let tables = format!("table{plural} {}", tried.tables.join("+"));
    let sentence = match Verdict::of(by, difference[by]) {
        Verdict::Better => format!("It pays to seat {party} at {tables} now."),
        Verdict::Worse => {
            format!("It pays to leave {tables} to others, and not to seat {party} there.")
        }
        _ => format!(
            "Seating {party} at {tables} now makes no clear difference to {}.",
            words::phrase(by)
        ),
    };
    let mut changed = vec![by, Metric::WaitMean, Metric::LateShare];
    changed.retain(|&metric| difference[metric].is_clear());
    let detail = if changed.is_empty() {
        String::new()
    } else {
        format!("If it sits there, {}.", all_moves(&changed, difference))
    };
    Entry { sentence, detail }
}

impl Serialize for Quote {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let figures = json!({
            "doubts": json::sentences(&self.doubts()),
            "seed": self.seed,
            "runs": self.runs,
            "now": minutes::json(self.room.stand.time().as_minutes()),
            "quotes": self.quotes(),
            "waiting": self.waiting(),
            "bookings": self.at_risk,
            "tries": self.tries(),
        });
        self.room.account.serialize_after(&figures, serializer)
    }
}

impl Report for Quote {
    fn text(&self) -> String {
        self.page().text()
    }

    fn csv_table(&self) -> CsvTable<'_> {
        let row = |&QuotedParty { line, size, wait }: &QuotedParty| {
            let kind = if line.is_some() { "waiting" } else { "walk-in" };
            let mut row = vec![kind.to_owned(), csv::cell(line), size.to_string()];
            row.extend([wait.mean, wait.p50, wait.p80, Some(wait.seated_share)].map(csv::cell));
            row
        };
        CsvTable::new(
            CSV_COLUMNS,
            self.quotes().iter().chain(self.waiting()).map(row),
        )
    }

    fn doubts(&self) -> Vec<Diagnostic> {
        self.service().doubts()
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        self.room.account.all_warnings()
    }
}
