//! A study's result, as every front end takes it.

use std::any::Any;
use std::io::{self, Write};

use crate::error::Diagnostic;
use crate::run::Options;
use crate::scenario::Scenario;
use crate::show::{Illustrated, Report};

/// How much a result can show.
pub enum Form<'a> {
    /// The content of a file, which is printed unless it is saved.
    Text(&'a str),
    /// Text, JSON and CSV.
    Report(&'a dyn Report),
    /// Also charts and a page.
    Illustrated(&'a dyn Illustrated),
}

/// A study's result, with whatever a front end may do with it.
pub trait StudyResult: Any + Send + Sync {
    /// How it is shown.
    fn form(&self) -> Form<'_>;

    /// The scenario that it made.
    fn proposal(&self) -> Option<&Scenario> {
        None
    }

    /// What `--out` writes.
    fn product(&self) -> Option<String> {
        self.proposal().map(Scenario::to_toml)
    }

    /// What to know before the product is used.
    fn product_warnings(&self) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// What `--records` writes.
    fn stream_records(&self, _out: &mut (dyn Write + Send), _options: &Options) -> io::Result<()> {
        Err(io::Error::other("only simulate and replay have records"))
    }

    /// If it can fail, whether it did not. The command line then exits with 1.
    fn is_a_pass(&self) -> Option<bool> {
        None
    }

    /// Lines that go beside its text, where a program that reads the text would be upset by them.
    fn asides(&self) -> Vec<String> {
        Vec::new()
    }
}

impl StudyResult for String {
    fn form(&self) -> Form<'_> {
        Form::Text(self)
    }

    fn product(&self) -> Option<String> {
        Some(self.clone())
    }
}

impl dyn StudyResult {
    /// The result itself, if it is a `T`.
    pub fn as_a<T: StudyResult>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }

    /// Its text, JSON and CSV, if it has them.
    pub fn report(&self) -> Option<&dyn Report> {
        match self.form() {
            Form::Text(_) => None,
            Form::Report(result) => Some(result),
            Form::Illustrated(result) => Some(result),
        }
    }

    /// Its charts and its page, if it has them.
    pub fn illustrated(&self) -> Option<&dyn Illustrated> {
        match self.form() {
            Form::Illustrated(result) => Some(result),
            Form::Text(_) | Form::Report(_) => None,
        }
    }
}
