//! Verdicts count declined bookings, and sentences follow from the figures.
