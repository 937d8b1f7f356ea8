//! What the files cannot show, each with the column that would.

use crate::history::review::figures::Figures;

pub(super) fn of(figures: &Figures) -> Vec<&'static str> {
    let has_stays = figures.hours.iter().any(|hour| hour.guests.is_some());
    let has_tables = !figures.rooms.is_empty();
    let bookings = figures.bookings.as_ref();
    let door = figures.door.as_ref();
    let all = [
        (
            figures.money.total.revenue.is_none(),
            "Sales: that takes a column of bills (spend).",
        ),
        (
            !has_stays,
            "Stays, and how full the room was: that takes the time at which each party left (left).",
        ),
        (
            !has_tables,
            "How the tables were used: that takes a column of tables (tables).",
        ),
        (
            bookings.is_none_or(|bookings| bookings.lead.is_none()),
            "How far ahead guests book: that takes bookings with the date on which each was made (created).",
        ),
        (
            bookings.is_none_or(|bookings| {
                bookings
                    .no_show_share
                    .or(bookings.cancelled_share)
                    .is_none()
            }),
            "Cancellations and no-shows: that takes bookings with those among their statuses (status).",
        ),
        (
            door.is_none_or(|door| door.all.wait_median.is_none()),
            "Waits at the door: that takes walk-ins with a time of coming and one of sitting down (time, seated).",
        ),
        (
            door.is_some_and(|door| door.by_quote.is_empty()),
            "Quotes against waits: that takes the wait that each party was told (quoted).",
        ),
        (
            has_stays && figures.servers.is_empty(),
            "How many servers worked: that takes a column of servers (server).",
        ),
    ];
    all.into_iter()
        .filter(|(is_missing, _)| *is_missing)
        .map(|(_, line)| line)
        .collect()
}
