//! The integration tests, in one binary so that they link once.

mod answers;
mod cases;
mod cli;
mod decisions;
mod docs;
mod exports;
mod faults;
mod fitting;
mod guesses;
mod inputs;
mod messy;
mod naive;
mod policies;
mod properties;
mod reading;
mod released;
mod restaurant;
mod running;
mod scenarios;
mod selectors;
mod studies;
mod support;
mod text;
mod theory;
mod tonight;
mod validation;
