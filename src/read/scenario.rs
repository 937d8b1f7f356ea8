//! What a scenario can read: its file, and a time of its service.

use std::path::Path;

use super::input::Input;
use super::typed::read_now;
use crate::error::Result;
use crate::scenario::Scenario;

impl Scenario {
    /// The minutes after opening of a time such as `19:40` or `7:40 pm`, as [`quote`](crate::quote) reads its `now`.
    ///
    /// ```
    /// let friday = maitre::Scenario::load("scenarios/friday.toml")?;
    /// assert_eq!(friday.minutes_at("7:40 pm")?, 160.0);
    /// assert_eq!(friday.clock(160.0), "19:40");
    /// # Ok::<(), maitre::Error>(())
    /// ```
    pub fn minutes_at(&self, time: &str) -> Result<f64> {
        Ok(read_now(self.first_service().hours, time)?.as_minutes())
    }

    /// Reads a scenario file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::read(&Input::open(path)?)
    }

    /// Reads a scenario in any encoding that an editor may have saved.
    pub fn read(input: &Input) -> Result<Self> {
        Self::from_toml(&input.name, &input.text()?)
    }

    /// The same of a [site](Self::site_from_toml), which may have no tables yet.
    pub fn read_site(input: &Input) -> Result<Self> {
        Self::site_from_toml(&input.name, &input.text()?)
    }
}
