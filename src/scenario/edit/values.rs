//! Setting, adding and taking away one value exactly where it is said to be, as a form does.

use super::settings::{DEEPEST_KEY, inherit_for};
use crate::error::{Error, Result, quote};
use crate::scenario::Scenario;
use crate::scenario::file::{Node, Value};

impl Scenario {
    /// A copy with the value at `path` replaced, or taken away if `value` is null. The other values keep their comments.
    ///
    /// A step of the path is a key, or the position of a row from 0. The position after the last row adds one. Unlike
    /// [`with`](Self::with), a value of the week never reaches a shift's own. A shift that changes a part of a value
    /// first gets its own copy of the rest.
    ///
    /// ```
    /// use serde_json::{Value, json};
    ///
    /// let friday = maitre::Scenario::load("scenarios/friday.toml")?;
    /// let patient = friday.with_value(&["walk_ins", "patience"], &Value::Null)?;
    /// assert_eq!(patient.get("walk_ins.patience"), None);
    /// let nines = friday.with_value(&["parties", "5"], &json!({"size": 9, "stay": 100}))?;
    /// assert_eq!(nines.get("parties.5.stay"), Some(json!(100)));
    /// # Ok::<(), maitre::Error>(())
    /// ```
    pub fn with_value(&self, path: &[&str], value: &serde_json::Value) -> Result<Self> {
        self.rewritten(|document| {
            inherit_for(document, path);
            let node = (!value.is_null()).then(|| Node::from_json(value));
            let nowhere = || {
                Error::bad_value(format!(
                    "the scenario has no place {}",
                    quote(&path.join("."))
                ))
            };
            if path.len() > DEEPEST_KEY {
                return Err(nowhere());
            }
            put(document, path, node).ok_or_else(nowhere)
        })
    }
}

/// `None` if the path leads nowhere.
fn put(owner: &mut Node, path: &[&str], node: Option<Node>) -> Option<()> {
    let (step, rest) = path.split_first()?;
    if let Value::List(rows) = &mut owner.value {
        let position: usize = step.parse().ok()?;
        match node {
            _ if !rest.is_empty() => return put(rows.get_mut(position)?, rest, node),
            Some(node) if position == rows.len() => rows.push(node),
            Some(node) => *rows.get_mut(position)? = node,
            None if position < rows.len() => _ = rows.remove(position),
            None => return None,
        }
        return Some(());
    }
    if !owner.is_table() {
        return None;
    }
    match node {
        None if owner.get(step).is_none() => {}
        _ if !rest.is_empty() => return put(owner.entry(step), rest, node),
        Some(node) => owner.set(step, node),
        None => owner.remove(step),
    }
    Some(())
}
