//! One thing that is wrong, or that the user should know.

use std::fmt;

use serde::Serialize;

use super::phrases::quote;
use super::remedy::{Remedy, Setting, Spelling, as_flag};

/// One fault of an [`Error`](super::Error), or one warning: where it is, what it is, and what would mend it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Fault {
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

impl Fault {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self {
            message: message.to_string(),
            ..Self::default()
        }
    }

    pub(crate) fn in_file(file: &str, message: impl fmt::Display) -> Self {
        Self {
            file: Some(file.to_owned()),
            ..Self::new(message)
        }
    }

    pub(crate) fn in_setting(setting: Setting, message: impl fmt::Display) -> Self {
        Self {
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

    /// The place, the cause and the remedies, with settings spelled as `spell` does. Displaying a fault spells them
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

    /// Such as `march.xlsx, sheet "Bar", line 4`. It is empty for a fault with no place.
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

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(&as_flag))
    }
}
