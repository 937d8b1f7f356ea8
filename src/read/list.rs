//! A list of bookings in any of its three forms: a request list, a guest file or an export.

use super::container::{Contents, best_separator, is_markup};
use super::export::{self, Hints, Reading};
use super::guests::{self, guests_in};
use super::input::{Input, content_lines, is_json};
use super::model::{
    Account, BookingList, ListForm, OpenPoints, Purpose, Reason, RoomFile, borrowed_stay,
    warn_of_sizes,
};
use super::requests::{RequestReader, looks_like_request, read_requests};
use crate::error::{Diagnostic, Error, Remedy, Result, Setting, quote, quote_all};
use crate::floor::Classes;
use crate::guests::{Given, Listed, Source};
use crate::scenario::{Scenario, Service};
use crate::time::Millis;

/// So many lines tell a request list from a table.
const TELLING_LINES: usize = 5;

/// Several files are always read as exports.
pub(crate) fn read_bookings(
    service: &Service,
    inputs: &[&Input],
    reading: &Reading,
    purpose: Purpose,
) -> Result<BookingList> {
    let hints = Hints::new(reading)?;
    let mut list = in_any_form(service, Opened::of(inputs, &hints)?, &hints, purpose)?;
    // A failed export leaves such a file, and it would pass for a quiet night.
    if list.account.rows == 0 {
        list.account.warn_of_files("it holds no bookings");
    }
    Ok(list)
}

/// A book of any form, as it stands at the time `now`.
pub(crate) fn read_book_at(
    service: &Service,
    book: &Input,
    reading: &Reading,
    now: Millis,
) -> Result<RoomFile> {
    let hints = Hints::of_a_room(reading)?;
    match Opened::of(&[book], &hints)? {
        Opened::Export(contents) => room_in(service, &contents, &hints, now, OpenPoints::Left),
        list => {
            let list = in_any_form(service, list, &hints, Purpose::Check)?;
            RoomFile::from_list(list, service, now)
        }
    }
}

/// Who is in the room at the time `now`. Only an export can say.
pub(crate) fn read_room(
    service: &Service,
    room: &Input,
    reading: &Reading,
    now: Millis,
) -> Result<RoomFile> {
    let hints = Hints::of_a_room(reading)?;
    room_in(
        service,
        &export::open(&[room], &hints)?,
        &hints,
        now,
        OpenPoints::Settled,
    )
}

fn room_in(
    service: &Service,
    export: &Contents,
    hints: &Hints,
    now: Millis,
    points: OpenPoints,
) -> Result<RoomFile> {
    let history = export::history_in(Some(service), export, hints)?;
    RoomFile::from_history(history, service, now, points)
}

/// Only a request list can do without a floor of the user's own. Requests that are yet to be typed are in no file.
pub(crate) fn need_request_list(inputs: &[&Input], reading: &Reading) -> Result<()> {
    let Some(first) = inputs.first() else {
        return Ok(());
    };
    if let Opened::Requests { .. } = Opened::of(inputs, &Hints::new(reading)?)? {
        return Ok(());
    }
    let problem = "these bookings need your own tables and hours, since the built-in floor is only for a request list";
    let remedy = Remedy::new("name a scenario", Setting::Scenario);
    Err(Diagnostic::in_file(&first.name, problem)
        .remedy(remedy)
        .into())
}

/// The one service that some files are about: the only one, or the shift that their days and times point to.
pub(crate) fn service_for<'s>(
    scenario: &'s Scenario,
    inputs: &[&Input],
    reading: &Reading,
) -> Result<&'s Service> {
    service_at(scenario, inputs, reading, None)
}

/// The same, but a `clock` time that is asked about counts for more than the files' own times.
pub(crate) fn service_at<'s>(
    scenario: &'s Scenario,
    inputs: &[&Input],
    reading: &Reading,
    clock: Option<&str>,
) -> Result<&'s Service> {
    scenario.need_tables()?;
    if scenario.services().len() == 1 {
        return scenario.sole_service();
    }
    let hints = Hints::new(reading)?;
    match Opened::of(inputs, &hints)? {
        Opened::Export(contents) => export::shift_in(scenario, &contents, &hints, clock),
        Opened::Requests { .. } | Opened::Guests(_) => scenario.sole_service(),
    }
}

/// Some files, and the form that they have.
enum Opened<'a> {
    Requests { name: &'a str, text: String },
    Guests(Contents),
    Export(Contents),
}

impl<'a> Opened<'a> {
    fn of(inputs: &[&'a Input], hints: &Hints) -> Result<Self> {
        if let [input] = inputs
            && !input.is_workbook()
            && !hints.need_export()
        {
            let text = input.text()?;
            if is_request_list(&text, hints) {
                return Ok(Self::Requests {
                    name: &input.name,
                    text,
                });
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
            return Ok(Self::Guests(contents));
        }
        Ok(Self::Export(contents))
    }
}

fn in_any_form(
    service: &Service,
    opened: Opened<'_>,
    hints: &Hints,
    purpose: Purpose,
) -> Result<BookingList> {
    let mut list = match opened {
        Opened::Requests { name, text } => {
            let requests = read_requests(service, name, &text)?;
            let account = Account {
                rows: requests.len(),
                ..Account::of_file(name)
            };
            undated(ListForm::Requests, account, requests)
        }
        Opened::Guests(contents) => from_guests(service, contents, purpose)?,
        Opened::Export(contents) => {
            let history = export::history_in(Some(service), &contents, hints)?;
            BookingList::from_history(history, service, purpose)
        }
    };
    warn_of_sizes(&mut list.account, service, list.services.values().flatten());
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
    let (_, header) = best_separator(text, &|cell| export::is_known(cell, hints));
    let has_header = header.known >= 2 || (header.names >= 3 && !is_plain(first));
    looks_like_request(first)
        || (!has_header && (lines.clone().all(is_plain) || lines.any(looks_like_request)))
}

fn undated(form: ListForm, account: Account, parties: Vec<Listed>) -> BookingList {
    BookingList {
        account,
        form,
        ..BookingList::undated(parties)
    }
}

fn from_guests(service: &Service, contents: Contents, purpose: Purpose) -> Result<BookingList> {
    let has_true_stays = guests::is_surely_guest_file(&contents.sheets[0]);
    let (mut guests, mut account) = guests_in(service, contents, Source::Booked)?;
    if purpose == Purpose::Tonight {
        for walk_in in guests.extract_if(.., |guest| guest.source == Source::WalkIn) {
            account.put_aside(walk_in.place(), Reason::WalkIn);
        }
    }
    for guest in &mut guests {
        if guest.is_booked() {
            guest.source = Source::Booked;
        }
        let given = &mut guest.given;
        given.draws_section = false;
        given.draws_kind = false;
        // In a simulation the host must not know a true stay, and a planned one is not the true one.
        if purpose != Purpose::Tonight || !has_true_stays {
            given.planned_stay = given.stay.take();
        }
    }
    if purpose == Purpose::Tonight
        && let Some(warning) = fixed_conduct(&guests)
    {
        account.warn_of_files(warning);
    }
    Ok(undated(ListForm::Guests, account.in_line_order(), guests))
}

/// Says what a guest file keeps from being random, if it does.
fn fixed_conduct(guests: &[Listed]) -> Option<String> {
    let is_fixed = |has: fn(&Given) -> bool| guests.iter().any(|guest| has(&guest.given));
    let mut columns = Vec::new();
    if is_fixed(|given| given.stay.is_some()) {
        columns.push("stay");
    }
    if is_fixed(|given| given.late.is_some()) {
        columns.push("late");
    }
    if is_fixed(|given| given.no_show.is_some()) {
        columns.push("no_show");
    }
    if columns.is_empty() {
        return None;
    }
    Some(format!(
        "what it gives under {} holds on every night, so the risks leave that chance out",
        quote_all(&columns, columns.len())
    ))
}

/// Reads further requests for the list's one service.
pub(crate) fn read_added(
    service: &Service,
    list: &mut BookingList,
    requests: &[&str],
) -> Result<Vec<Listed>> {
    let reader = RequestReader::new(service);
    let mut added = Vec::new();
    for text in requests {
        let about = |problem| {
            Diagnostic::in_setting(Setting::Add, format!("in {}, {problem}", quote(text)))
        };
        let request = reader.added(text, list.form).map_err(about)?;
        list.only_service("an added request")?;
        let warning = borrowed_stay(service, &mut Classes::default(), &request);
        list.account.warnings.extend(warning.map(about));
        added.push(request);
    }
    Ok(added)
}

/// The same for a room.
pub(crate) fn read_requests_beside(room: &RoomFile, requests: &[String]) -> Result<Vec<Listed>> {
    let reader = RequestReader::new(room.stand.service());
    let read = |text: &String| {
        reader
            .added(text, room.form)
            .map_err(|problem| Error::in_setting(Setting::Add, problem))
    };
    requests.iter().map(read).collect()
}
