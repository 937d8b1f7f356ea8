//! What every JSON document has in common.

use serde_json::{Value, json};

use crate::study::VERSION;

/// The keys of all `parts` in one document, after `version` and `engine`.
pub(super) fn document(parts: impl IntoIterator<Item = Value>) -> String {
    let mut document = json!({ "version": 1, "engine": format!("maitre {VERSION}") });
    for (key, value) in
        parts.into_iter().filter_map(|part| if let Value::Object(keys) = part { Some(keys) } else { None }).flatten()
    {
        document[key] = value;
    }
    format!("{document:#}\n")
}

/// A whole number without its `.0`.
pub(super) fn number(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e15 { json!(number as i64) } else { json!(number) }
}
