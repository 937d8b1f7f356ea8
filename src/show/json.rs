//! What every JSON document has in common.

use serde::Serialize;
use serde_json::{Value, json};

use crate::run::VERSION;

/// The keys of all `parts` in one document, after `version` and `engine`.
pub(super) fn document(parts: impl IntoIterator<Item = Value>) -> String {
    let mut document = json!({ "version": 1, "engine": format!("maitre {VERSION}") });
    for part in parts {
        merge(&mut document, part);
    }
    format!("{document:#}\n")
}

/// Adds the keys of one object to another.
pub(super) fn merge(object: &mut Value, more: Value) {
    if let (Value::Object(keys), Value::Object(more)) = (object, more) {
        keys.extend(more);
    }
}

/// The fields of `content` in one document, after `version` and `engine`.
pub(super) fn document_of(content: &impl Serialize) -> String {
    #[derive(Serialize)]
    struct Document<T> {
        version: u32,
        engine: String,
        #[serde(flatten)]
        content: T,
    }
    let document = Document {
        version: 1,
        engine: format!("maitre {VERSION}"),
        content,
    };
    serde_json::to_string_pretty(&document).expect("plain data always serialises") + "\n"
}

/// A whole number without its `.0`.
pub(super) fn number(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        json!(number as i64)
    } else {
        json!(number)
    }
}
