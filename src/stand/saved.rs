//! A stand as it is stored: its scenario, and the commands that build it again.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::Value;

use super::{Logged, Stand};
use crate::error::{Error, Result};
use crate::scenario::Scenario;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Saved {
    version: u32,
    /// As TOML, of the one service.
    scenario: String,
    /// It is read once the version is known.
    log: Value,
}

impl Saved {
    fn into_stand(self) -> Result<Stand> {
        if self.version != VERSION {
            let version = self.version;
            return Err(Error::new(format!(
                "this stand is of version {version}, and this maitre reads version {VERSION}"
            )));
        }
        let mut stand = Stand::new(&Scenario::from_toml("the saved stand", &self.scenario)?)?;
        let log: Vec<Logged> = serde_json::from_value(self.log)
            .map_err(|error| Error::new(format!("the log of the saved stand: {error}")))?;
        for (Logged { time, command }, number) in log.into_iter().zip(1..) {
            let in_the_log =
                |error| Error::new(format!("command {number} of the saved stand: {error}"));
            stand.apply(time, command).map_err(in_the_log)?;
        }
        Ok(stand)
    }
}

impl Serialize for Stand {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        if self.service.rules.queue.has_custom_policy() {
            return Err(ser::Error::custom(
                "a custom policy is code, which cannot be saved",
            ));
        }
        let saved = Saved {
            version: VERSION,
            scenario: self.service.to_toml(),
            log: serde_json::to_value(self.log()).map_err(ser::Error::custom)?,
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Stand {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Saved::deserialize(deserializer)?
            .into_stand()
            .map_err(de::Error::custom)
    }
}
