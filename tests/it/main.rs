//! The integration tests, in one binary so that they link once.

mod cli;
mod docs;
mod exports;
mod faults;
mod fit;
mod inputs;
mod naive;
mod properties;
mod selectors;
mod studies;
mod support;
mod theory;
mod validation;
