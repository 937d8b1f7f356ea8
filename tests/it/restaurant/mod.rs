//! Shifts, the kitchen, servers, money, counters and sittings.

mod crew;
mod floor;
mod week;
mod words;
