//! Shared tables, limits on tables, closed tables, sittings and overbooking.
