//! The book for requests that are typed one at a time.

use super::assignment::Assignment;
use super::rule_watch::RuleWatch;
use super::show::answer_line;
use crate::error::Code;
use crate::error::{Diagnostic, Result};
use crate::floor::Classes;
use crate::read::{ListForm, RequestReader, borrowed_stay};
use crate::scenario::Scenario;
use crate::stand::Stand;
use crate::tonight::placing::{Placer, Waiting};

/// The book of [`replay`](crate::replay), answering requests one at a time.
pub struct Reception<'s> {
    reader: RequestReader<'s>,
    placer: Placer,
    rule_watch: RuleWatch<'s>,
    warnings: Vec<Diagnostic>,
}

impl<'s> Reception<'s> {
    /// An empty book, for [one service](Scenario::one_service).
    pub fn new(scenario: &'s Scenario) -> Result<Self> {
        let service = scenario.sole_service()?;
        Ok(Self {
            reader: RequestReader::new(service),
            placer: Placer::new(Stand::of(service), ListForm::Requests, Waiting::Allowed),
            rule_watch: RuleWatch::new(service),
            warnings: Vec::new(),
        })
    }

    /// Books a request and returns its line of `replay`'s output, or `None` for a blank line or a comment.
    /// After an error the book is as it was.
    pub fn book(&mut self, request: &str) -> Result<Option<String>> {
        self.warnings.clear();
        let Some(typed) = self.reader.typed(1, request) else {
            return Ok(None);
        };
        let request = typed.map_err(|problem| Diagnostic::new(problem).about(Code::Input))?;
        let warning = borrowed_stay(self.placer.service(), &mut Classes::default(), &request);
        let placed = self.placer.take(request)?;
        self.warnings.extend(warning.map(Diagnostic::new));
        self.warnings
            .extend(self.rule_watch.warning(&placed).map(Diagnostic::new));
        let floor = &self.placer.service().floor;
        Ok(Some(answer_line(floor, &Assignment::new(floor, &placed))))
    }

    /// What the last answer does not tell: that it is outside the hours, or over the pacing. A request list is
    /// booked whatever those rules say.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}
