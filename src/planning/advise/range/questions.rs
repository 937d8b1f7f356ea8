//! What the owner knows and the files do not, where the plan turns on it.

use std::mem::discriminant;

use super::{Panel, Spread};
use crate::history::fit::Guess;
use crate::planning::advise::TestedIdea;
use crate::stats::median;

/// A question about a plan's gain is asked if its answers differ by so much of the likely gain.
const WORTH_ASKING: f64 = 0.4;
/// A change turns on an answer if, with another, it gains less than this share as much.
const HARDLY: f64 = 0.35;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Answer {
    pub(crate) guess: Guess,
    /// The likely one, among the rivals that have this guess.
    pub(crate) gain: f64,
    is_sure: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct OpenQuestion {
    /// Of one unknown. There are at least two.
    pub(crate) answers: Vec<Answer>,
    /// The position of the unsure change that it decides. With none, the gains are the plan's.
    pub(crate) decides: Option<usize>,
    /// The gain with the best answer, less that with the worst.
    pub(crate) worth: f64,
}

impl Panel<'_> {
    /// At most one for each unknown, from the most valuable. A smaller gain than `least_gain` decides nothing.
    pub(in crate::planning::advise) fn questions(
        &self,
        plan: Option<&Spread>,
        unsure: &[TestedIdea],
        least_gain: f64,
    ) -> Vec<OpenQuestion> {
        let mut questions = Vec::new();
        for topic in self.guesses.first().into_iter().flatten() {
            let mut deciding = Vec::new();
            for (position, trial) in unsure.iter().enumerate() {
                let Some(spread) = &trial.spread else {
                    continue;
                };
                let question = self.question(topic, spread, Some(position));
                let best = question
                    .answers
                    .iter()
                    .filter(|answer| answer.is_sure)
                    .map(|answer| answer.gain)
                    .fold(0.0, f64::max);
                if best > least_gain
                    && question
                        .answers
                        .iter()
                        .any(|answer| answer.gain < HARDLY * best)
                {
                    deciding.push(question);
                }
            }
            let narrowing = plan.and_then(|plan| {
                let question = self.question(topic, plan, None);
                (question.worth > least_gain.max(WORTH_ASKING * plan.range.or_zero(self.by)))
                    .then_some(question)
            });
            questions.extend(
                deciding
                    .into_iter()
                    .max_by(|a, b| a.worth.total_cmp(&b.worth))
                    .or(narrowing),
            );
        }
        questions.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        questions
    }

    /// About the unknown that `topic` is a guess at.
    fn question(&self, topic: &Guess, spread: &Spread, decides: Option<usize>) -> OpenQuestion {
        let mut answers: Vec<Answer> = Vec::new();
        for &guess in self.guesses.iter().flatten() {
            if discriminant(&guess) == discriminant(topic)
                && answers.iter().all(|answer| answer.guess != guess)
            {
                answers.push(self.answer(guess, spread));
            }
        }
        let gains = || answers.iter().map(|answer| answer.gain);
        let worth = gains().fold(f64::MIN, f64::max) - gains().fold(f64::MAX, f64::min);
        OpenQuestion {
            answers,
            decides,
            worth,
        }
    }

    fn answer(&self, guess: Guess, spread: &Spread) -> Answer {
        /// Other unknowns are still open, so one rival in so many may lose.
        const ONE_IN: usize = 4;
        let own = self
            .guesses
            .iter()
            .zip(&spread.gains)
            .filter(|(guesses, _)| guesses.contains(&guess));
        let mut gains = Vec::from_iter(own.map(|(_, &gain)| gain));
        let losses = gains.iter().filter(|&&gain| gain <= 0.0).count();
        Answer {
            guess,
            is_sure: ONE_IN * losses <= gains.len(),
            gain: median(&mut gains).unwrap_or(0.0),
        }
    }
}
