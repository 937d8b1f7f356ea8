//! Single cells as people and programs write them: numbers, dates, lengths of time and plain words.

mod lengths;
mod numbers;
mod stamp;
mod words;

pub(super) use lengths::{Unit, length};
pub(super) use numbers::{
    column_mark, guest_count, money, number, party_size, spelled, unanimous, whole,
};
pub(super) use stamp::{DateOrder, Stamp, Zone};
pub(super) use words::{among, month, plain, yes_or_no};
