//! Times as results give them: in minutes, and in JSON without a needless `.0`.

use serde::{Serialize, Serializer};

use crate::time::Millis;

/// Below this, every whole `f64` is exactly an integer.
const LARGEST_WHOLE: f64 = 1e15;

/// The time that [`Millis::as_minutes`] gave these minutes for. No limit on inputs applies to it.
pub(crate) fn to_millis(minutes: f64) -> Millis {
    Millis((minutes * Millis::MINUTE.0 as f64).round() as i64)
}

pub(crate) fn serialize<S: Serializer>(minutes: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if minutes.fract() == 0.0 && minutes.abs() < LARGEST_WHOLE {
        (*minutes as i64).serialize(serializer)
    } else {
        minutes.serialize(serializer)
    }
}

pub(crate) fn serialize_optional<S: Serializer>(
    minutes: &Option<f64>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match minutes {
        Some(minutes) => serialize(minutes, serializer),
        None => serializer.serialize_none(),
    }
}
