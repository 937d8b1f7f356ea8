//! Values as bytes for the other workers of one study. JSON would take longer to read than many tallies take to make.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};

pub(super) fn pack(value: &impl Serialize) -> Result<Vec<u8>> {
    postcard::to_allocvec(value).map_err(cannot_travel)
}

pub(super) fn unpack<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    postcard::from_bytes(bytes).map_err(cannot_travel)
}

fn cannot_travel(why: postcard::Error) -> Error {
    Error::new(format!("the workers could not share a step: {why}"))
}
