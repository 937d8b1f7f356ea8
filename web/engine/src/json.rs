//! Values and errors on their way to and from JavaScript.

use maitre::{Error, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

pub(crate) fn read<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json)
        .map_err(|error| Error::new(format!("that value cannot be used: {error}")))
}

pub(crate) fn write(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data always serialises")
}

/// Does `work`, and makes its error something to throw.
pub(crate) fn throwing<T>(work: impl FnOnce() -> Result<T>) -> Result<T, JsValue> {
    work().map_err(|error| write(&error.faults()).into())
}
