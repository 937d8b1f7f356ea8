//! `init`: a first scenario to edit.

#[cfg(feature = "front")]
pub(crate) mod request;
mod starter;

pub use starter::Starter;
