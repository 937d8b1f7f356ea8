//! Shifts, the kitchen, servers, money, counters and sittings.

mod crew;
mod drawing;
mod floor;
mod week;
mod words;
