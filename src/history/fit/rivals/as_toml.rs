//! A rival goes from one worker to another as its file.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

use crate::scenario::Scenario;

pub(super) fn serialize<S: Serializer>(scenario: &Scenario, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&scenario.to_toml())
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Scenario, D::Error> {
    Scenario::from_toml("a rival", &String::deserialize(from)?).map_err(D::Error::custom)
}
