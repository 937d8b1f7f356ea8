//! What the owner knows and the files do not, where the plan turns on it.

use std::collections::HashSet;
use std::mem::discriminant;

use super::{Panel, Spread};
use crate::history::fit::Guess;
use crate::planning::advise::TestedIdea;
use crate::planning::advise::ideas::Idea;
use crate::stats::median;

/// A question about a plan's gain is asked if its answers differ by so much of the likely gain.
const WORTH_ASKING: f64 = 0.4;
/// A change turns on an answer if, with another, it gains less than this share as much.
const HARDLY: f64 = 0.25;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Answer {
    pub(crate) guess: Guess,
    /// The likely one, among the rivals that have this guess.
    pub(crate) gain: f64,
    is_sure: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct OpenQuestion {
    /// Of one unknown. With fewer than two it is worth nothing, and is not asked.
    pub(crate) answers: Vec<Answer>,
    /// The position of the unsure change that it decides. With none, the gains are the plan's.
    pub(crate) decides: Option<usize>,
    /// The gain with the best answer, less that with the worst.
    pub(crate) worth: f64,
}

impl OpenQuestion {
    /// Whether its gains go up and down again as patience grows.
    fn is_luck(&self) -> bool {
        const BETWEEN_THE_ENDS: f64 = 0.75;
        let gains = || self.answers.iter().map(|answer| answer.gain);
        let is_of_patience = self
            .answers
            .iter()
            .any(|answer| matches!(answer.guess, Guess::Patience(_)));
        let ends = gains().next().zip(gains().next_back());
        is_of_patience
            && ends
                .is_some_and(|(first, last)| (first - last).abs() < BETWEEN_THE_ENDS * self.worth)
    }

    /// Whether the change gains with one answer, and hardly with another.
    fn is_decisive(&self) -> bool {
        let is_made_by = |best: &Answer| {
            best.is_sure
                && self
                    .answers
                    .iter()
                    .any(|other| other.gain < HARDLY * best.gain)
        };
        self.answers.iter().any(is_made_by)
    }
}

impl Panel<'_> {
    /// At most one for each unknown and for each unsure change, from the most valuable. An answer must be worth clearly
    /// more than `least_gain`, or the luck of a few rivals could ask it.
    pub(in crate::planning::advise) fn questions(
        &self,
        plan: Option<&Spread>,
        unsure: &[TestedIdea],
        least_gain: f64,
    ) -> Vec<OpenQuestion> {
        let topics = self.guesses.first().map_or(&[][..], Vec::as_slice);
        let by_worth = |a: &OpenQuestion, b: &OpenQuestion| b.worth.total_cmp(&a.worth);
        let mut questions = Vec::new();
        for (position, trial) in unsure.iter().enumerate() {
            // More of a crew gains nothing without its limit, and by luck any other unknown may seem to decide that.
            let is_of_a_crew = matches!(trial.idea, Idea::Servers { .. } | Idea::Kitchen { .. });
            let may_decide = |topic: &&Guess| !is_of_a_crew || matches!(topic, Guess::Limit(_));
            let all = trial.spread.iter().flat_map(|spread| {
                topics
                    .iter()
                    .filter(may_decide)
                    .map(move |topic| self.question(topic, spread, Some(position)))
            });
            questions.extend(all.filter(OpenQuestion::is_decisive).min_by(by_worth));
        }
        if let Some(plan) = plan {
            let all = topics.iter().map(|topic| self.question(topic, plan, None));
            questions.extend(
                all.filter(|question| question.worth > WORTH_ASKING * plan.range.or_zero(self.by)),
            );
        }
        questions.retain(|question| question.worth > 2.0 * least_gain && !question.is_luck());
        questions.sort_by(by_worth);
        let mut asked = HashSet::new();
        questions.retain(|question| asked.insert(discriminant(&question.answers[0].guess)));
        questions
    }

    /// About the unknown that `topic` is a guess at.
    fn question(&self, topic: &Guess, spread: &Spread, decides: Option<usize>) -> OpenQuestion {
        let mut answers: Vec<Answer> = Vec::new();
        for &guess in self.guesses.iter().flatten() {
            if discriminant(&guess) == discriminant(topic)
                && answers.iter().all(|answer| answer.guess != guess)
            {
                answers.extend(self.answer(guess, spread));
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

    /// `None` if few rivals with this guess could have made the history.
    fn answer(&self, guess: Guess, spread: &Spread) -> Option<Answer> {
        const FEWEST_RIVALS: usize = 4;
        /// Other unknowns are still open, so one rival in so many may lose.
        const ONE_IN: usize = 4;
        let own = self
            .guesses
            .iter()
            .zip(&spread.gains)
            .filter(|(guesses, _)| guesses.contains(&guess));
        let mut gains = Vec::from_iter(own.map(|(_, &gain)| gain));
        let losses = gains.iter().filter(|&&gain| gain <= 0.0).count();
        let gain = median(&mut gains).filter(|_| gains.len() >= FEWEST_RIVALS)?;
        Some(Answer {
            guess,
            gain,
            is_sure: ONE_IN * losses <= gains.len(),
        })
    }
}
