//! The user's files, which are too large to cross as JSON.

use maitre::Input;
use wasm_bindgen::prelude::*;

use crate::json::throwing;

#[wasm_bindgen]
#[derive(Default)]
pub struct Files(pub(crate) Vec<Input>);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), JsValue> {
        self.0.push(throwing(|| Input::read(name, bytes))?);
        Ok(())
    }
}
