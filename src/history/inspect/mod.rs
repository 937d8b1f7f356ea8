//! `inspect`: shows what the reader makes of some exports.

#[cfg(feature = "front")]
pub(crate) mod request;
mod show;

pub use crate::read::{headers, inspect};
