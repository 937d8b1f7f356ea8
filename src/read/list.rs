//! A list of bookings in any of its three forms: a request list, a guest file or an export.

use super::container::{Contents, best_separator, is_markup};
use super::export::{self, Hints, Reading};
use super::guests::{self, guests_in};
use super::input::{Input, content_lines, is_json};
use super::requests::{RequestReader, looks_like_request, read_requests};
use crate::error::{Error, Faults, Result, Setting, quote};
use crate::guests::{Listed, Source};
use crate::history::{Account, BookingList, Purpose, Reason};
use crate::scenario::Scenario;

/// So many lines tell a request list from a table.
const TELLING_LINES: usize = 5;

/// Several files are always read as exports.
pub(crate) fn read_bookings(
    scenario: &Scenario,
    inputs: &[&Input],
    reading: &Reading,
    purpose: Purpose,
) -> Result<BookingList> {
    let mut list = in_any_form(scenario, inputs, &Hints::new(reading)?, purpose)?;
    // A failed export leaves such a file, and it would pass for a quiet night.
    if list.account.rows == 0 {
        list.account
            .warnings
            .push(list.account.fault("it holds no bookings"));
    }
    Ok(list)
}

fn in_any_form(
    scenario: &Scenario,
    inputs: &[&Input],
    hints: &Hints,
    purpose: Purpose,
) -> Result<BookingList> {
    if let [input] = inputs
        && !input.is_workbook()
        && !hints.need_export()
    {
        let text = input.text()?;
        if is_request_list(&text, hints) {
            let requests = read_requests(scenario, &input.name, &text)?;
            return Ok(undated(
                Account {
                    rows: requests.len(),
                    ..Account::of_file(&input.name)
                },
                requests,
            ));
        }
    }
    let contents = export::open(inputs, hints)?;
    if let [sheet] = &contents.sheets[..]
        && guests::has_guest_header(sheet)
        && !hints.need_export()
        && !export::says_more(
            sheet,
            guests::is_guest_column,
            guests::is_surely_guest_file(sheet),
        )
    {
        return from_guests(scenario, contents, purpose);
    }
    let mut list =
        BookingList::from_history(export::history_in(scenario, &contents, hints)?, purpose);
    give_stays(scenario, &mut list)?;
    Ok(list)
}

/// A file that is neither is read as a table if it has separators, since a table's errors quote no guest's name.
fn is_request_list(text: &str, hints: &Hints) -> bool {
    let Some((_, first)) = content_lines(text).next() else {
        return true;
    };
    if is_json(text.as_bytes()) || is_markup(text) {
        return false;
    }
    let mut lines = content_lines(text)
        .take(TELLING_LINES)
        .map(|(_, line)| line);
    let is_plain = |line: &str| line.matches([',', ';', '\t', '|']).count() < 2;
    let header = best_separator(text, &|cell| hints.is_known(cell));
    let has_header = header.known_names >= 2 || (header.names >= 3 && !is_plain(first));
    looks_like_request(first)
        || (!has_header && (lines.clone().all(is_plain) || lines.any(looks_like_request)))
}

/// A party with no stay of its own needs the scenario's for its size.
fn give_stays(scenario: &Scenario, list: &mut BookingList) -> Result<()> {
    let mut reader = RequestReader::new(scenario);
    let mut faults = Faults::new(&list.account.name());
    for booking in list
        .services
        .values_mut()
        .flatten()
        .filter(|booking| booking.given.stay.is_none())
    {
        if let Err(problem) = reader.require_profile(booking.party) {
            faults.push(list.account.fault_at(booking.place(), problem));
        }
        // A party that by the rules fits nowhere may still have been given tables, and it needs a stay on them.
        if scenario.profile(booking.party.size).is_none() {
            booking.given.stay =
                Some(scenario.planned_stay(scenario.demand.profiles.len() as u16 - 1));
            booking.given.planned_stay = booking.given.stay;
        }
    }
    faults.finish()
}

fn undated(account: Account, parties: Vec<Listed>) -> BookingList {
    BookingList {
        account,
        services: [(None, parties)].into(),
        ..BookingList::default()
    }
}

fn from_guests(scenario: &Scenario, contents: Contents, purpose: Purpose) -> Result<BookingList> {
    let (mut guests, mut account) = guests_in(scenario, contents, Source::Booked)?;
    if purpose == Purpose::Tonight {
        for walk_in in guests.extract_if(.., |guest| guest.source == Source::WalkIn) {
            account.put_aside(walk_in.place(), Reason::WalkIn);
        }
    }
    for guest in &mut guests {
        guest.source = Source::Booked;
        guest.given.draws_section = false;
        guest.given.draws_kind = false;
        // In a simulation the stay is the true one, which the host must not know.
        guest.given.planned_stay = guest.given.stay.filter(|_| purpose != Purpose::Tonight);
    }
    Ok(undated(account.in_line_order(), guests))
}

/// Puts further requests at the end of the list's one service.
pub(crate) fn add_requests(
    scenario: &Scenario,
    list: &mut BookingList,
    requests: &[&str],
) -> Result<()> {
    let mut reader = RequestReader::new(scenario);
    for text in requests {
        let request = reader.request(0, text.trim()).map_err(|problem| {
            Error::in_setting(Setting::Add, format!("in {}, {problem}", quote(text)))
        })?;
        list.only_service("an added request")?.push(request);
    }
    Ok(())
}
