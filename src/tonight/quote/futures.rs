//! The rest of the evening, played many times over from one scene.

use rayon::prelude::*;

use super::scene::{Proposal, Scene};
use crate::engine::{Idle, Midway, Monitor, Outcome, Record, Room};
use crate::error::Result;
use crate::floor::{Party, Setup, Wish};
use crate::guests::{Conduct, Guest, Source};
use crate::measure::{BATCHES, Batches, Periods, Recorder, Tally};
use crate::run::Options;
use crate::time::{Millis, Span};

/// A run that only has to tell when one party sits is played so far at a time.
const STEP: Millis = Millis::minutes(10);

/// What is asked of the futures.
pub(super) struct Questions<'a> {
    pub(super) scene: &'a Scene,
    /// Of a walk-in who would come now.
    pub(super) sizes: &'a [u16],
    /// The positions of the attendees who wait.
    pub(super) waiting: &'a [usize],
    pub(super) proposals: &'a [Proposal],
    pub(super) periods: Periods,
}

/// What some runs came to, where `T` counts up an evening. A wait counts from now, and is [`Millis::NEVER`] if the
/// party never sat.
pub(super) struct Answers<T> {
    /// For each size, and then for each who waits.
    pub(super) waits: Vec<Vec<Millis>>,
    /// The evening as the host would play it.
    pub(super) evening: T,
    /// For each proposal.
    pub(super) tries: Vec<Tried<T>>,
}

/// The two evenings of a proposal.
pub(super) struct Tried<T> {
    pub(super) taken_up: T,
    pub(super) passed_over: T,
}

impl Questions<'_> {
    pub(super) fn answer(&self, options: &Options) -> Result<Answers<Batches>> {
        let batches: Vec<Answers<Tally>> = options.install(|| {
            options.progress.start(options.runs);
            (0..BATCHES.min(options.runs))
                .into_par_iter()
                .map(|batch| self.play_batch(batch, options))
                .collect()
        })?;
        let mut answers = Answers {
            waits: vec![Vec::new(); self.sizes.len() + self.waiting.len()],
            evening: Batches::default(),
            tries: self.for_each_try(Batches::default),
        };
        for (batch, first_run) in batches.into_iter().zip(0..) {
            for (all, more) in answers.waits.iter_mut().zip(batch.waits) {
                all.extend(more);
            }
            answers.evening.add_run(first_run, batch.evening);
            for (all, more) in answers.tries.iter_mut().zip(batch.tries) {
                all.taken_up.add_run(first_run, more.taken_up);
                all.passed_over.add_run(first_run, more.passed_over);
            }
        }
        Ok(answers)
    }

    fn for_each_try<T>(&self, new: impl Fn() -> T) -> Vec<Tried<T>> {
        let both = |_| Tried {
            taken_up: new(),
            passed_over: new(),
        };
        self.proposals.iter().map(both).collect()
    }

    fn play_batch(&self, first_run: u64, options: &Options) -> Result<Answers<Tally>> {
        let scene = self.scene;
        let service = &scene.service;
        let mut player = Player {
            scene,
            room: Room::new(service).stopped_by(options.progress.stop()),
        };
        let recorder = || Recorder::new(service, self.periods, scene.midway.booked.len());
        let mut evening = recorder();
        let mut tries = self.for_each_try(recorder);
        let mut waits = vec![Vec::new(); self.sizes.len() + self.waiting.len()];
        for run in (first_run..options.runs).step_by(BATCHES as usize) {
            let guests = scene.guests(options.seed, run);
            let ends = player.play_out(&guests, &scene.midway, &mut evening)?;
            let (of_sizes, of_waiting) = waits.split_at_mut(self.sizes.len());
            for (&size, waits) in self.sizes.iter().zip(of_sizes) {
                waits.push(player.wait_of_a_newcomer(&guests, size)?);
            }
            for (&party, waits) in self.waiting.iter().zip(of_waiting) {
                waits.push(match ends[party] {
                    Some(end) if end.outcome != Outcome::GaveUp => end.wait_from(scene.now()),
                    _ => player.wait_with_patience(guests.clone(), &scene.midway, party)?,
                });
            }
            for (&proposal, tried) in self.proposals.iter().zip(&mut tries) {
                let mut changed = guests.clone();
                let taken_up = scene.taking_up(proposal, &mut changed);
                player.play_out(&changed, &taken_up, &mut tried.taken_up)?;
                player.play_out(
                    &guests,
                    &scene.passing_over(proposal),
                    &mut tried.passed_over,
                )?;
            }
            options.progress.advance(1)?;
        }
        let finish = |tried: Tried<Recorder<'_>>| Tried {
            taken_up: tried.taken_up.finish(),
            passed_over: tried.passed_over.finish(),
        };
        Ok(Answers {
            waits,
            evening: evening.finish(),
            tries: tries.into_iter().map(finish).collect(),
        })
    }
}

/// How and when a party's wait ended.
#[derive(Clone, Copy)]
struct End {
    outcome: Outcome,
    at: Millis,
}

impl End {
    fn wait_from(self, now: Millis) -> Millis {
        match self.outcome {
            Outcome::Seated => self.at - now,
            _ => Millis::NEVER,
        }
    }
}

struct Player<'s> {
    scene: &'s Scene,
    room: Room<'s>,
}

impl<'s> Player<'s> {
    /// Returns the end of each attendee's wait.
    fn play_out(
        &mut self,
        guests: &[Guest],
        midway: &Midway,
        recorder: &mut Recorder<'s>,
    ) -> Result<Vec<Option<End>>> {
        let mut watch = Watch {
            scene: self.scene,
            ends: vec![None; midway.tables.len()],
            recorder: Some(recorder),
        };
        guests.clone_into(self.room.guest_list());
        self.room.open_midway(midway, &mut watch)?;
        self.room.run_until(Millis::NEVER, &mut watch)?;
        let ends = watch.ends;
        recorder.end_run();
        Ok(ends)
    }

    fn wait_of_a_newcomer(&mut self, guests: &[Guest], size: u16) -> Result<Millis> {
        let mut midway = self.scene.midway.clone();
        let position = midway.tables.len();
        midway.tables.push(Setup::NONE);
        let newcomer = Guest {
            time: midway.now,
            party: Party {
                size,
                wish: Wish::default(),
            },
            source: Source::WalkIn,
            order: 0,
            // Nothing after it sits is asked.
            conduct: Conduct::patient(Millis::HOUR),
        };
        let guests = [&guests[..position], &[newcomer], &guests[position..]].concat();
        self.wait_with_patience(guests, &midway, position)
    }

    /// The wait of one party, if it never gives up.
    fn wait_with_patience(
        &mut self,
        mut guests: Vec<Guest>,
        midway: &Midway,
        party: usize,
    ) -> Result<Millis> {
        guests[party].conduct.patience = Millis::NEVER;
        *self.room.guest_list() = guests;
        let mut watch = Watch {
            scene: self.scene,
            ends: vec![None; midway.tables.len()],
            recorder: None,
        };
        self.room.open_midway(midway, &mut watch)?;
        let mut ahead = Millis::ZERO;
        while ahead < Millis::HORIZON {
            self.room.run_until(midway.now + ahead, &mut watch)?;
            if let Some(end) = watch.ends[party] {
                return Ok(end.wait_from(midway.now));
            }
            ahead = ahead + STEP.max(Millis(ahead.0 / 4));
        }
        Ok(Millis::NEVER)
    }
}

/// Notes the end of each attendee's wait, and tallies all who were not yet seated.
struct Watch<'a, 's> {
    scene: &'s Scene,
    ends: Vec<Option<End>>,
    recorder: Option<&'a mut Recorder<'s>>,
}

impl Monitor for Watch<'_, '_> {
    fn record(&mut self, mut record: Record) {
        let position = record.guest as usize;
        if let Some(end) = self.ends.get_mut(position) {
            *end = Some(End {
                outcome: record.outcome,
                at: record.waited.end,
            });
        }
        if let Some(attendee) = self.scene.attendees.get(position) {
            if attendee.is_seated() {
                return;
            }
            // A party that is seated as a proposal has waited all the same.
            if !attendee.row.is_booked() {
                record.waited = Span::new(attendee.row.time, record.waited.end);
            }
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.record(record);
        }
    }

    fn idle(&mut self, idle: Idle) {
        if let Some(recorder) = &mut self.recorder {
            recorder.idle(idle);
        }
    }
}
