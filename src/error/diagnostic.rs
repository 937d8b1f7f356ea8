//! One thing that is wrong, or that the user should know.

use std::fmt;

use serde::Serialize;

use super::phrases::quote;
use super::remedy::{Remedy, Setting, Spelling, as_flag};

/// How much a [`Diagnostic`] weighs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Severity {
    /// There is no result.
    Error,
    /// A reason not to trust a scenario. It is kept in the scenario's file, and every result repeats it.
    Doubt,
    /// There is a result, but the user should know this first.
    #[default]
    Warning,
    /// How a sound file was read, where that needs nothing done. A terminal shows only the first few.
    Note,
}

/// What a [`Diagnostic`] is about. A program may rely on this, where a message may be reworded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Code {
    /// The value of a flag, an argument or a control.
    Setting,
    /// What a scenario says.
    Scenario,
    /// A file that is read: an export, a list, or a scenario that cannot be opened.
    Input,
    /// A row that was left out, and that someone should mend.
    SetAside,
    /// A file that is to be written.
    Output,
    /// What a study can do with what it was given, or what it found.
    #[default]
    Study,
    /// The study was cancelled.
    Cancelled,
}

/// All that maitre has to tell beside a result: how much it weighs, what it is about, where, and what would mend it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Diagnostic {
    /// It is made as a warning, and becomes an error by being put in an [`Error`](super::Error).
    pub severity: Severity,
    /// What it is about.
    pub code: Code,
    /// The name of the input that it is in.
    pub file: Option<String>,
    /// The sheet, in a workbook that has several.
    pub sheet: Option<String>,
    /// The line, from 1.
    pub line: Option<usize>,
    /// The dotted key of a scenario's value, such as `service.reset`.
    pub key: Option<String>,
    /// The setting whose value is at fault, where no file is.
    pub setting: Option<Setting>,
    /// The cause, without the place and the remedies.
    pub message: String,
    /// What would mend it.
    pub remedies: Vec<Remedy>,
}

/// A diagnostic that is part of an [`Error`](super::Error).
pub type Fault = Diagnostic;

impl Diagnostic {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self {
            message: message.to_string(),
            ..Self::default()
        }
    }

    pub(crate) fn in_file(file: &str, message: impl fmt::Display) -> Self {
        Self {
            code: Code::Input,
            file: Some(file.to_owned()),
            ..Self::new(message)
        }
    }

    pub(crate) fn in_scenario(file: &str, message: impl fmt::Display) -> Self {
        Self::in_file(file, message).about(Code::Scenario)
    }

    pub(crate) fn doubt(sentence: impl fmt::Display) -> Self {
        Self {
            severity: Severity::Doubt,
            code: Code::Scenario,
            ..Self::new(sentence)
        }
    }

    pub(crate) fn into_note(self) -> Self {
        Self {
            severity: Severity::Note,
            ..self
        }
    }

    /// Whether it is about how a file was read.
    pub(crate) fn is_of_the_reading(&self) -> bool {
        matches!(self.code, Code::Input | Code::SetAside)
    }

    pub(crate) fn about(self, code: Code) -> Self {
        Self { code, ..self }
    }

    pub(crate) fn in_setting(setting: Setting, message: impl fmt::Display) -> Self {
        Self {
            code: Code::Setting,
            setting: Some(setting),
            ..Self::new(message)
        }
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        Self {
            line: Some(line),
            ..self
        }
    }

    pub(crate) fn remedy(mut self, remedy: Remedy) -> Self {
        self.remedies.push(remedy);
        self
    }

    /// The place, the cause and the remedies, with settings spelled as `spell` does. Displaying it spells them
    /// as command-line flags. Several remedies get a line each.
    pub fn worded(&self, spell: Spelling<'_>) -> String {
        let mut text = self.place(spell);
        if !text.is_empty() {
            text += ": ";
        }
        text += &self.message;
        let separator = if self.remedies.len() == 1 {
            "; "
        } else {
            "\n  "
        };
        for remedy in &self.remedies {
            text += separator;
            text += &remedy.worded(spell);
        }
        text
    }

    /// Such as `march.xlsx, sheet "Bar", line 4`. It is empty if there is no place.
    fn place(&self, spell: Spelling<'_>) -> String {
        let mut parts = Vec::new();
        if let Some(setting) = self.setting {
            parts.push(spell(setting, None));
        }
        if let Some(file) = &self.file {
            parts.push(file.clone());
        }
        if let Some(sheet) = &self.sheet {
            parts.push(format!("sheet {}", quote(sheet)));
        }
        if let Some(line) = self.line {
            parts.push(format!("line {line}"));
        }
        parts.join(", ")
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(&as_flag))
    }
}
