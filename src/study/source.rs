//! Where a request's files come from.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;

use crate::error::{Error, Result};
use crate::read::Input;
use crate::run::Options;
use crate::scenario::Scenario;

/// What messages call a scenario that was given as keys.
const UNNAMED: &str = "the scenario";

/// A file that a request names.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// `-` on the command line.
    #[default]
    StandardInput,
    /// A file on disk.
    Path(PathBuf),
    /// A position in [`Context::attached`].
    Attached(usize),
    /// A scenario that is no file.
    Toml {
        /// What messages call it.
        name: String,
        /// Its content.
        text: String,
    },
    /// A scenario's keys as JSON.
    Json(String),
}

impl From<OsString> for Source {
    fn from(argument: OsString) -> Self {
        if argument == "-" {
            Self::StandardInput
        } else {
            Self::Path(argument.into())
        }
    }
}

impl Source {
    /// The name under which no output may replace it.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::StandardInput => Some(Path::new("/dev/stdin")),
            Self::Path(path) => Some(path),
            Self::Attached(_) | Self::Toml { .. } | Self::Json(_) => None,
        }
    }
}

/// What a front end brings beside a request.
#[derive(Clone, Default)]
pub struct Context {
    /// A request's own runs, seed and threads go before these.
    pub options: Options,
    /// Files that the front end has read already.
    pub attached: Vec<Input>,
    /// Where those came from, so that a study which writes files of its own can spare them.
    pub attached_paths: Vec<PathBuf>,
    /// It applies to each scenario from which guests are drawn.
    pub with_policy: Option<WithPolicy>,
}

/// Puts a scenario under a policy of the user's own.
pub type WithPolicy = Arc<dyn Fn(&Scenario) -> Scenario + Send + Sync>;

impl Context {
    /// The content of a file.
    pub fn read(&self, source: &Source) -> Result<Cow<'_, Input>> {
        match source {
            Source::StandardInput => {
                Input::read("standard input", std::io::stdin().lock()).map(Cow::Owned)
            }
            Source::Path(path) => Input::open(path).map(Cow::Owned),
            Source::Toml { name, text } => Input::read(name, text.as_bytes()).map(Cow::Owned),
            Source::Json(text) => Input::read(UNNAMED, text.as_bytes()).map(Cow::Owned),
            Source::Attached(position) => match self.attached.get(*position) {
                Some(input) => Ok(Cow::Borrowed(input)),
                None => Err(Error::new("no file was given")),
            },
        }
    }

    pub(crate) fn read_all(&self, sources: &[Source]) -> Result<Vec<Cow<'_, Input>>> {
        sources.iter().map(|source| self.read(source)).collect()
    }

    /// Whether a source that may be either is a scenario, and not an export.
    pub(crate) fn is_a_scenario(&self, source: &Source) -> bool {
        let is_toml = |path: &Path| {
            path.extension()
                .is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
        };
        match source {
            Source::StandardInput => false,
            Source::Path(path) => is_toml(path),
            Source::Attached(position) => self
                .attached
                .get(*position)
                .is_some_and(|input| is_toml(Path::new(&input.name))),
            Source::Toml { .. } | Source::Json(_) => true,
        }
    }

    pub(super) fn scenario(&self, source: &Source) -> Result<Scenario> {
        match source {
            Source::Json(keys) => Scenario::from_json(UNNAMED, keys),
            _ => Scenario::read(&*self.read(source)?),
        }
    }

    /// A scenario that may have no tables yet.
    pub(super) fn site(&self, source: &Source) -> Result<Scenario> {
        match source {
            Source::Json(keys) => Scenario::site_from_json(UNNAMED, keys),
            _ => Scenario::read_site(&*self.read(source)?),
        }
    }

    pub(super) fn governed(&self, scenario: Scenario) -> Scenario {
        match &self.with_policy {
            Some(with_policy) => with_policy(&scenario),
            None => scenario,
        }
    }
}
