//! A scenario that Python can hold, change and pickle.

use std::path::PathBuf;

use pyo3::prelude::*;

use crate::errors::raise;

const NAME_IN_MESSAGES: &str = "the scenario";

#[pyclass(frozen, module = "maitre._native")]
pub(crate) struct Scenario(pub(crate) maitre::Scenario);

#[pymethods]
impl Scenario {
    #[new]
    fn from_toml(text: &str) -> PyResult<Self> {
        Self::checked(maitre::Scenario::from_toml(NAME_IN_MESSAGES, text))
    }

    /// What pickle hands to [`Self::from_toml`].
    fn __getnewargs__(&self) -> (String,) {
        (self.0.to_toml(),)
    }

    #[staticmethod]
    fn from_json(text: &str) -> PyResult<Self> {
        Self::checked(maitre::Scenario::from_json(NAME_IN_MESSAGES, text))
    }

    #[staticmethod]
    fn load(path: PathBuf) -> PyResult<Self> {
        Self::checked(maitre::Scenario::load(path))
    }

    #[staticmethod]
    fn classic() -> Self {
        Self(maitre::Scenario::classic())
    }

    fn changed(&self, settings: Vec<String>, demand: f64) -> PyResult<Self> {
        let changed = self.0.with(settings).map_err(raise)?;
        Self::checked(changed.with_demand(demand))
    }
}

impl Scenario {
    fn checked(scenario: maitre::Result<maitre::Scenario>) -> PyResult<Self> {
        scenario.map(Self).map_err(raise)
    }
}
