//! Draws the parties, and the mess in which they are written.

use maitre::Status;
use proptest::prelude::*;
use proptest::sample::select;

use super::write::{Container, DAYS, Fates, Key, LANGUAGES, Mess, Party, Rows, Stays, Times};

pub(super) fn parties() -> impl Strategy<Value = Vec<Party>> {
    let status = prop_oneof![4 => Just(Status::Live), 1 => Just(Status::Cancelled), 1 => Just(Status::NoShow)];
    let party = (
        0..DAYS,
        0..32_i64,
        1..9_u16,
        status,
        2..9_u8,
        40..170_i64,
        10..200_u32,
    );
    prop::collection::vec(party, 3..25).prop_map(|drawn| {
        let party = |(number, (day, quarter, size, status, table, stay, half)): (
            usize,
            (_, i64, _, _, u8, _, u32),
        )| {
            Party {
                number,
                day,
                minute: quarter * 15,
                size,
                status,
                // Each has its own, since two orders at one table at once would be a split bill.
                table: table + 7 * number as u8,
                stay,
                spend: 2 * half,
            }
        };
        drawn.into_iter().enumerate().map(party).collect()
    })
}

pub(super) fn messes() -> impl Strategy<Value = Mess> {
    let rows = select(vec![
        Rows::One,
        Rows::OneWithoutId,
        Rows::Repeated,
        Rows::SplitChecks,
        Rows::ItemsWithTotal,
        Rows::ItemsWithPrices,
    ]);
    let times = select(vec![
        Times::Stamps("%Y-%m-%d %H:%M:%S"),
        Times::Stamps("%-m/%-d/%y %-I:%M %p"),
        Times::Stamps("%H:%M %d/%m/%Y"),
        Times::Apart("%d/%m/%Y", "%H:%M"),
        Times::Apart("%b %-d, %Y", "%-I:%M %p CET"),
        Times::BusinessDate,
        Times::Placeholder("1900-01-01"),
        Times::Placeholder("1899-12-30"),
        Times::Placeholder("2000-01-01"),
        Times::Placeholder("2026-04-01"),
        Times::Utc,
    ]);
    let stays = select(vec![
        Stays::Left,
        Stays::Minutes,
        Stays::Seconds,
        Stays::Hours,
        Stays::Timedelta,
    ]);
    let fates = select(vec![
        Fates::Words,
        Fates::Flags(["0", "1"]),
        Fates::Flags(["FALSE", "TRUE"]),
        Fates::Flags(["", "x"]),
        Fates::Dates,
    ]);
    let container = select(vec![
        Container::Csv(b','),
        Container::Csv(b';'),
        Container::Csv(b'\t'),
        Container::Workbook,
        Container::Json,
    ]);
    let obscured = prop::option::weighted(
        0.3,
        select(vec![
            Key::Id,
            Key::Date,
            Key::Time,
            Key::Size,
            Key::Status,
            Key::Cancelled,
            Key::NoShow,
        ]),
    );
    (
        0..LANGUAGES.len(),
        rows,
        times,
        stays,
        fates,
        any::<bool>(),
        prop::collection::vec(container, 1..4),
        obscured,
        0..12_usize,
    )
        .prop_map(
            |(
                language,
                rows,
                times,
                stays,
                fates,
                has_decimal_commas,
                containers,
                obscured,
                column_shift,
            )| Mess {
                language,
                rows,
                times,
                stays,
                fates,
                has_decimal_commas,
                containers,
                obscured,
                column_shift,
            },
        )
}
