//! Shifts, the kitchen, servers, money, counters and sittings.

mod closures;
mod crew;
mod drawing;
mod floor;
mod week;
mod words;
