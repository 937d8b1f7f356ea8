//! A scenario from a file, and the times that are typed beside one.

use std::path::Path;

use super::input::Input;
use crate::error::{Error, Result, expected};
use crate::read;
use crate::scenario::Scenario;
use crate::time::{A_TYPED_TIME, Hours, TypedTime, time_of_day};

/// The `HH:MM` of a typed time such as `8`, `22.30`, `2230` or `7pm`. A number is never minutes.
///
/// With both hours it is the reading that suits that service, with only `opens` it is the end of the service, and
/// with no `opens` it is an opening time.
pub fn typed_clock(text: &str, opens: Option<&str>, last_arrival: Option<&str>) -> Result<String> {
    let read =
        |text| TypedTime::parse(text).ok_or_else(|| Error::new(expected(A_TYPED_TIME, text)));
    let time = read(text)?;
    let clock = match (
        opens.map(read).transpose()?,
        last_arrival.map(read).transpose()?,
    ) {
        (Some(opens), Some(last_arrival)) => {
            let hours = Hours::typed(opens, last_arrival);
            hours.opens + time.in_service(hours)
        }
        (Some(opens), None) => time.as_end(Some(opens.as_opening(Some(time), None))),
        (None, last_arrival) => time.as_opening(last_arrival, None),
    };
    Ok(time_of_day(clock))
}

impl Scenario {
    /// The minutes after opening of a time such as `19:40` or `7:40 pm`, as [`quote`] reads its `now`.
    ///
    /// ```
    /// let friday = maitre::Scenario::load("scenarios/friday.toml")?;
    /// assert_eq!(friday.minutes_at("7:40 pm")?, 160.0);
    /// assert_eq!(friday.clock(160.0), "19:40");
    /// # Ok::<(), maitre::Error>(())
    /// ```
    pub fn minutes_at(&self, time: &str) -> Result<f64> {
        Ok(read::read_now(self.first_service().hours, time)?.as_minutes())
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
