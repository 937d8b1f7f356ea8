//! Times as results give them: in minutes, and in JSON without a needless `.0`.

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::Millis;

/// Below this, every whole `f64` is exactly an integer.
const LARGEST_WHOLE: f64 = 1e15;

/// The time that [`Millis::as_minutes`] gave these minutes for. No limit on inputs applies to it.
pub(crate) fn to_millis(minutes: f64) -> Millis {
    Millis((minutes * Millis::MINUTE.0 as f64).round() as i64)
}

pub(crate) fn json(minutes: f64) -> Value {
    if minutes.fract() == 0.0 && minutes.abs() < LARGEST_WHOLE {
        (minutes as i64).into()
    } else {
        minutes.into()
    }
}

pub(crate) fn serialize<S: Serializer>(minutes: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    json(*minutes).serialize(serializer)
}

pub(crate) fn serialize_optional<S: Serializer>(
    minutes: &Option<f64>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    minutes.map(json).serialize(serializer)
}
