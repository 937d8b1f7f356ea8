//! Errors and warnings, which name their place, their cause and their remedy.

mod brief;
mod diagnostic;
mod phrases;
mod remedy;

pub use brief::in_brief;
pub use diagnostic::{Code, Diagnostic, Fault, Severity};
pub(crate) use phrases::{
    expected, file_name, is_unprintable, printable, quote, quote_all, unknown,
};
pub use remedy::{Remedy, Setting, Spelling};

use std::fmt;

/// How many faults of one file are listed.
const MOST_LISTED: usize = 20;

/// The result of anything that reads input or runs a study.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong: one or more [`Fault`]s. It displays as a line for each, in words for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    faults: Vec<Fault>,
}

impl Error {
    /// An error with no place in a file.
    pub fn new(message: impl Into<String>) -> Self {
        Diagnostic::new(message.into()).into()
    }

    fn of(mut faults: Vec<Diagnostic>) -> Self {
        for fault in &mut faults {
            fault.severity = Severity::Error;
        }
        Self { faults }
    }

    /// Each thing that is wrong, in line order.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// A line for each fault, with settings spelled as `spell` does.
    pub fn worded(&self, spell: Spelling<'_>) -> String {
        let lines: Vec<String> = self
            .faults
            .iter()
            .map(|fault| fault.worded(spell))
            .collect();
        lines.join("\n")
    }

    pub(crate) fn in_file(file: &str, message: impl fmt::Display) -> Self {
        Diagnostic::in_file(file, message).into()
    }

    /// Of a value that was given for no one [`Setting`], or whose message names it already.
    pub(crate) fn bad_value(message: impl fmt::Display) -> Self {
        Diagnostic::new(message).about(Code::Setting).into()
    }

    pub(crate) fn in_scenario(file: &str, message: impl fmt::Display) -> Self {
        Diagnostic::in_scenario(file, message).into()
    }

    pub(crate) fn in_output(file: &str, message: impl fmt::Display) -> Self {
        Diagnostic::in_file(file, message)
            .about(Code::Output)
            .into()
    }

    pub(crate) fn at(file: &str, line: usize, message: impl fmt::Display) -> Self {
        Diagnostic::in_file(file, message).on_line(line).into()
    }

    pub(crate) fn in_setting(setting: Setting, message: impl fmt::Display) -> Self {
        Diagnostic::in_setting(setting, message).into()
    }

    /// A setting was `given` a value that is not the kind `wanted`.
    pub(crate) fn expected(setting: Setting, wanted: &str, given: impl fmt::Display) -> Self {
        Self::in_setting(setting, expected(wanted, &given.to_string()))
    }
}

impl From<Diagnostic> for Error {
    fn from(fault: Diagnostic) -> Self {
        Self::of(vec![fault])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(&remedy::as_flag))
    }
}

impl std::error::Error for Error {}

/// Gathers the diagnostics of one file, so that they can be mended in one sitting.
#[derive(Debug)]
pub(crate) struct Diagnostics {
    file: String,
    listed: Vec<Diagnostic>,
    unlisted: usize,
}

impl Diagnostics {
    pub(crate) fn new(file: &str) -> Self {
        Self {
            file: file.to_owned(),
            listed: Vec::new(),
            unlisted: 0,
        }
    }

    pub(crate) fn at(&mut self, line: usize, message: impl fmt::Display) {
        self.push(Diagnostic::in_file(&self.file, message).on_line(line));
    }

    /// Notes the fault of a line, if it has one.
    pub(crate) fn check<T>(&mut self, line: usize, result: Result<T, String>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(message) => {
                self.at(line, message);
                None
            }
        }
    }

    pub(crate) fn push(&mut self, fault: Diagnostic) {
        if self.listed.len() < MOST_LISTED {
            self.listed.push(fault);
        } else {
            self.unlisted += 1;
        }
    }

    /// The faults in line order, and then a count of those that were too many to list.
    pub(crate) fn into_list(mut self) -> Vec<Diagnostic> {
        self.listed.sort_by_key(|fault| fault.line);
        if self.unlisted > 0 {
            let more = Diagnostic::in_file(&self.file, format!("and {} more", self.unlisted));
            self.listed.push(more.about(self.listed[0].code));
        }
        self.listed
    }

    pub(crate) fn finish(self) -> Result<()> {
        if self.listed.is_empty() {
            Ok(())
        } else {
            Err(Error::of(self.into_list()))
        }
    }
}
