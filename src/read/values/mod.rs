//! Single cells as people and programs write them: numbers, dates, lengths of time and plain words.

mod day;
mod lengths;
mod numbers;
mod stamp;
mod words;
mod zone;

pub(super) use day::{DateOrder, Day};
pub(super) use lengths::{Unit, length, longest_length};
pub(super) use numbers::{
    column_mark, guest_count, money, number, party_size, spelled, unanimous, whole,
};
pub(super) use stamp::Stamp;
pub(super) use words::{among, month, plain, yes_or_no};
pub(super) use zone::Zone;
