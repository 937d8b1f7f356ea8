//! The questions for the owner, each with the option that answers it.

use serde::Serialize;
use serde_json::{Value, json};

use super::ranges::two_figures;
use crate::error::Setting;
use crate::history::fit::{Fit, Guess, Limit};
use crate::planning::advise::Advice;
use crate::planning::advise::range::{Answer, OpenQuestion};
use crate::show::page::{Card, Entry};
use crate::show::words::{amount_among, listed, per_run};

/// Something that the owner knows and the files do not, on which the plan turns.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(rename = "OwnerQuestion")
)]
#[non_exhaustive]
pub struct Question {
    /// What to ask.
    pub sentence: String,
    /// The change that the answer decides. With none, the answer moves the gain of the whole plan.
    pub change: Option<String>,
    /// The likely gain with the best answer, less that with the worst.
    pub worth: f64,
    /// Those that were tried.
    pub answers: Vec<Reply>,
}

/// One answer to a [`Question`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Reply {
    /// As the owner would give it.
    pub label: String,
    /// The option of [`Services`](crate::Services) that says so.
    pub option: &'static str,
    /// Its value. That of `together` or `apart` is one more for the list.
    pub value: Value,
    /// The likely gain with it.
    pub gain: f64,
}

impl Reply {
    fn of(answer: &Answer, joins: &str) -> Self {
        let (label, setting, value) = match answer.guess {
            Guess::Booked(share) => {
                let label = match share {
                    0.0 => "Hardly any".to_owned(),
                    _ => format!("About {:.0} in 10", 10.0 * share),
                };
                (label, Setting::Booked, json!(share))
            }
            Guess::Patience(minutes) => (
                format!("About {minutes} minutes"),
                Setting::Patience,
                json!(minutes),
            ),
            Guess::Limit(limit) => {
                let label = match limit {
                    Limit::Tables => "That never happens",
                    Limit::Servers => "The servers",
                    Limit::Kitchen => "The kitchen",
                };
                (label.to_owned(), Setting::Limit, json!(limit))
            }
            Guess::Joins(true) => ("Yes".to_owned(), Setting::Together, json!(joins)),
            Guess::Joins(false) => ("No".to_owned(), Setting::Apart, json!(joins)),
        };
        Self {
            label,
            option: setting.name(),
            value,
            gain: answer.gain,
        }
    }

    fn flag(&self) -> String {
        let value = self.value.as_str().map_or_else(
            || self.value.as_f64().unwrap_or_default().to_string(),
            str::to_owned,
        );
        if value.contains(' ') {
            format!("--{} '{value}'", self.option)
        } else {
            format!("--{} {value}", self.option)
        }
    }
}

impl Advice {
    /// From the most valuable. There are none for a scenario that the user wrote.
    pub fn questions(&self) -> Vec<Question> {
        self.questions
            .iter()
            .map(|question| self.worded(question))
            .collect()
    }

    pub(super) fn question_card(&self) -> Card {
        Card::new(
            "What only you know",
            self.questions()
                .into_iter()
                .map(|question| self.question_entry(question)),
        )
    }

    fn question_entry(&self, question: Question) -> Entry {
        let mut outcomes = Vec::new();
        for reply in &question.answers {
            let gain = amount_among(&self.before, self.by, Some(two_figures(reply.gain)));
            outcomes.push(format!("{gain} if \"{}\" ({})", reply.label, reply.flag()));
        }
        let subject = match question.change {
            Some(change) => format!("The answer decides whether to make this change: {change} Its"),
            None => "The plan's".to_owned(),
        };
        Entry {
            sentence: question.sentence,
            detail: format!(
                "{subject} likely gain{} is {}.",
                per_run(&self.before, self.by),
                listed(&outcomes)
            ),
        }
    }

    fn worded(&self, question: &OpenQuestion) -> Question {
        let joins = self.fit().map(Fit::assumed_joins).unwrap_or_default();
        let sets = Vec::from_iter(joins.iter().map(|tables| tables.join("+")));
        let sentence = match question.answers[0].guess {
            Guess::Booked(_) => "How many of your parties book?".to_owned(),
            Guess::Patience(_) => {
                "How long does a walk-in wait for a table before leaving?".to_owned()
            }
            Guess::Limit(_) => {
                "When parties wait while tables stand free, what holds them up?".to_owned()
            }
            Guess::Joins(_) => match joins[..] {
                [only] => format!("Can tables {} be pushed together?", listed(only)),
                _ => format!("Can these tables be pushed together: {}?", listed(&sets)),
            },
        };
        let answers = Vec::from_iter(
            question
                .answers
                .iter()
                .map(|answer| Reply::of(answer, &sets.join(","))),
        );
        Question {
            sentence,
            change: question
                .decides
                .map(|position| self.whole_sentence(&self.unsure[position].idea)),
            worth: question.worth,
            answers,
        }
    }
}
