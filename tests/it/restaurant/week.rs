//! A week of shifts.
