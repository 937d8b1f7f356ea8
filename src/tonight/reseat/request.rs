//! `reseat`, as a front end asks for it.

use clap::Args;
use serde::Deserialize;

use super::{Reseat, Reseating, reseat};
use crate::error::{Diagnostic, Result};
use crate::read::Reading;
use crate::save::FileKind;
use crate::study::{Abilities, Changes, Context, Form, Out, Source, Study, StudyResult};

/// Fit everyone into tonight's book with the fewest moves
#[derive(Args, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct ReseatRequest {
    /// The bookings of one service, as an export or a list
    book: Source,
    /// The floor, the planned stays and the booking rules
    #[arg(long, value_name = "FILE")]
    scenario: Source,
    #[command(flatten)]
    #[serde(flatten)]
    reseating: Reseating,
    #[command(flatten)]
    #[serde(flatten)]
    changes: Changes,
    #[command(flatten)]
    #[serde(flatten)]
    reading: Reading,
}

impl Study for ReseatRequest {
    const ABILITIES: Abilities = Abilities {
        charts: &["timeline"],
        out: Some(Out::to("FILE.csv", "Write the new book")),
        ..Abilities::PLAIN
    };

    fn run(&self, context: &Context) -> Result<Box<dyn StudyResult>> {
        let scenario = self.changes.load(&self.scenario, context)?;
        let book = context.read(&self.book)?;
        let result = reseat(
            &scenario,
            &book,
            &self.reading,
            &self.reseating,
            &context.options,
        );
        Ok(Box::new(result?))
    }

    fn kind_of_out(&self) -> FileKind {
        FileKind::Book
    }
}

impl StudyResult for Reseat {
    fn form(&self) -> Form<'_> {
        Form::Illustrated(self)
    }

    fn product(&self) -> Option<String> {
        Some(self.book_csv())
    }

    fn product_warnings(&self) -> Vec<Diagnostic> {
        Vec::from_iter(self.book_warning())
    }

    fn is_a_pass(&self) -> Option<bool> {
        Some(self.all_fit())
    }
}
