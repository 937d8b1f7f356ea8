//! A list of bookings in any of its three forms: a request list, a guest file or an export.

use super::export::{self, Reading};
use super::grid::Grid;
use super::guests::{guests_in, has_guest_header};
use super::input::{Input, content_lines};
use super::requests::{RequestReader, looks_like_request, read_requests};
use crate::error::{Error, Faults, Result, quote};
use crate::guests::{Listed, Source};
use crate::history::{Account, BookingList, Purpose};
use crate::scenario::Scenario;

pub(crate) fn read_bookings(
    scenario: &Scenario,
    input: &Input,
    reading: &Reading,
    purpose: Purpose,
) -> Result<BookingList> {
    let mut list = in_any_form(scenario, input, reading, purpose)?;
    // A failed export leaves such a file, and it would pass for a quiet night.
    list.account.warnings.extend((list.account.rows == 0).then(|| format!("{}: it holds no bookings", input.name)));
    Ok(list)
}

fn in_any_form(scenario: &Scenario, input: &Input, reading: &Reading, purpose: Purpose) -> Result<BookingList> {
    let (file, hints) = (&input.name, reading.hints()?);
    let score = |row: super::grid::Row<'_>| hints.header_score(row);
    let grid = if input.is_workbook() {
        Grid::read(input, &score)?
    } else {
        let text = input.text()?;
        if is_request_list(&text, &score) {
            let requests = read_requests(scenario, file, &text)?;
            return Ok(undated(Account { file: file.clone(), rows: requests.len(), ..Account::default() }, requests));
        }
        Grid::from_text(file, &text, &score)?
    };
    let header = grid.rows_from(grid.header(&score).0).next();
    if header.is_some_and(|header| has_guest_header(header) && !hints.needs_export_reader(header)) {
        return from_guests(scenario, file, &grid, purpose);
    }
    let mut list = export::history_in(scenario, file, &grid, &hints, false)?.into_bookings(purpose);
    let (mut reader, mut faults) = (RequestReader::new(scenario), Faults::new(file));
    for booking in list.services.values_mut().flatten().filter(|booking| booking.given.stay.is_none()) {
        faults.check(booking.line, reader.require_profile(booking.party));
        // A party that by the rules fits nowhere may still have been given tables, and it needs a stay on them.
        if scenario.profile(booking.party.size).is_none() {
            let longest = Some(scenario.planned_stay(scenario.profiles.len() as u16 - 1));
            (booking.given.stay, booking.given.planned_stay) = (longest, longest);
        }
    }
    faults.finish().map(|()| list)
}

/// A file that is neither is read as a table if it has separators, since a table's errors quote no guest's name.
fn is_request_list(text: &str, score: super::grid::HeaderScore<'_>) -> bool {
    let Some((_, first)) = content_lines(text).next() else { return true };
    let is_plain = |line: &str| {
        line.matches([',', ';', '\t']).count() < 2 || (line.contains('\t') && line.split('\t').count() <= 4)
    };
    let any_request = || content_lines(text).take(5).any(|(_, line)| looks_like_request(line));
    looks_like_request(first)
        || (Grid::best_separator(text, score).1 < 2
            && (content_lines(text).take(5).all(|(_, line)| is_plain(line)) || any_request()))
}

fn undated(account: Account, parties: Vec<Listed>) -> BookingList {
    BookingList { account, services: [(None, parties)].into(), ..BookingList::default() }
}

fn from_guests(scenario: &Scenario, file: &str, grid: &Grid, purpose: Purpose) -> Result<BookingList> {
    let (mut guests, mut account) = guests_in(scenario, file, grid, Source::Booked)?;
    if purpose == Purpose::Tonight {
        let walk_ins = guests.extract_if(.., |guest| guest.source == Source::WalkIn);
        walk_ins.for_each(|guest| account.put_aside(guest.line, "a walk-in, not a booking", None));
    }
    for Listed { source, given, .. } in &mut guests {
        (*source, given.draws_section, given.draws_kind) = (Source::Booked, false, false);
        // In a simulation the stay is the true one, which the host must not know.
        given.planned_stay = given.stay.filter(|_| purpose != Purpose::Tonight);
    }
    Ok(undated(account.in_line_order(), guests))
}

/// Puts requests from `--add` at the end of the list's one service.
pub(crate) fn add_requests(scenario: &Scenario, list: &mut BookingList, requests: &[&str]) -> Result<()> {
    let mut reader = RequestReader::new(scenario);
    for text in requests {
        let request = reader
            .request(0, text.trim())
            .map_err(|problem| Error::new(format!("--add {}: {problem}", quote(text))))?;
        list.only_service("--add")?.push(request);
    }
    Ok(())
}
