//! Random choices.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

pub(super) fn pick<T: Clone>(rng: &mut ChaCha8Rng, options: &[T]) -> T {
    options[rng.random_range(0..options.len())].clone()
}

/// A null leaves its key out of the scenario.
pub(super) fn sometimes(
    rng: &mut ChaCha8Rng,
    chance: f64,
    value: impl FnOnce(&mut ChaCha8Rng) -> Value,
) -> Value {
    if rng.random_bool(chance) {
        value(rng)
    } else {
        Value::Null
    }
}
