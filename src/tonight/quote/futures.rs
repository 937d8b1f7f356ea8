//! The rest of the evening, played many times over from one stand.

use rayon::prelude::*;

use super::askers::{Asker, turns_of};
use super::proposal::Proposal;
use crate::engine::{Idle, Monitor, Record, Room};
use crate::error::Result;
use crate::guests::{Guest, draw_present, draw_walk_ins};
use crate::measure::{BATCHES, Batches, Periods, Recorder, Tally};
use crate::policy::{PartyId, QueueRule};
use crate::run::Options;
use crate::stand::{Outcome, Presence, Stand, Step};
use crate::time::Millis;

/// What is asked of the futures.
pub(super) struct Questions<'a> {
    pub(super) stand: &'a Stand,
    /// Of a walk-in who would come now.
    pub(super) sizes: &'a [u16],
    pub(super) waiting: &'a [PartyId],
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
        let stand = self.stand;
        let service = stand.service();
        let recorder = || Recorder::new(service, self.periods, stand.entries().len());
        let mut evening = recorder();
        let mut tries = self.for_each_try(recorder);
        let mut waits = vec![Vec::new(); self.sizes.len() + self.waiting.len()];
        let scene = Room::new(service, stand.clone()).stopped_by(options.progress.stop());
        for run in (first_run..options.runs).step_by(BATCHES as usize) {
            let mut scene = scene.clone();
            draw_guests(
                stand,
                service.own_seed(options.seed),
                run,
                scene.guest_list(),
            );
            for (proposal, tried) in self.proposals.iter().zip(&mut tries) {
                self.play_after(proposal.taken_up(), scene.clone(), &mut tried.taken_up)?;
                self.play_after(
                    proposal.passed_over(),
                    scene.clone(),
                    &mut tried.passed_over,
                )?;
            }
            let mut watch = Watch {
                stand,
                recorder: &mut evening,
            };
            scene.begin(stand.time(), &mut watch)?;
            let mut played = scene.clone();
            played.run_until(Millis::NEVER, &mut watch)?;
            evening.end_run();

            let of_the_run = self.waits(&scene, played.stand())?;
            for (waits, wait) in waits.iter_mut().zip(of_the_run) {
                waits.push(wait);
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

    fn play_after<'s>(
        &self,
        step: Step,
        mut room: Room<'s>,
        recorder: &mut Recorder<'s>,
    ) -> Result<()> {
        let stand = self.stand;
        let mut watch = Watch { stand, recorder };
        room.stand_mut().take(stand.time(), step);
        room.begin(stand.time(), &mut watch)?;
        room.run_until(Millis::NEVER, &mut watch)?;
        recorder.end_run();
        Ok(())
    }

    /// Of a newcomer of each size, and of each who waits, if it alone never gave up. `played` is how the `scene` ended.
    fn waits(&self, scene: &Room<'_>, played: &Stand) -> Result<Vec<Millis>> {
        let now = self.stand.time();
        let mut turns = vec![Millis::NEVER; self.sizes.len()];
        let mut askers = Vec::from_iter(
            self.sizes
                .iter()
                .map(|&size| Asker::Newcomer(size))
                .zip(0..),
        );
        for &party in self.waiting {
            let entry = played.entry(party);
            if entry.presence == Presence::WentWithout(Outcome::GaveUp) {
                askers.push((Asker::Waiting(party), turns.len()));
            }
            turns.push(entry.sat);
        }
        // Most often a party changes nothing for others until it sits, and then one evening answers all who ask.
        let (together, alone): (Vec<_>, Vec<_>) = askers
            .into_iter()
            .partition(|&(asker, _)| !self.is_in_the_way(asker));
        for askers in alone.chunks(1).chain([&together[..]]) {
            let found = turns_of(askers.iter().map(|&(asker, _)| asker), scene.clone())?;
            for (&(_, position), turn) in askers.iter().zip(found) {
                turns[position] = turn;
            }
        }
        let wait = |turn: Millis| {
            if turn == Millis::NEVER {
                turn
            } else {
                turn - now
            }
        };
        Ok(turns.into_iter().map(wait).collect())
    }

    /// Whether others could fare differently for its waiting.
    fn is_in_the_way(&self, asker: Asker) -> bool {
        let service = self.stand.service();
        let rules = &service.rules;
        rules.hold_after.is_some()
            || rules.queue.rule() == QueueRule::FirstCome
            || rules.queue.has_custom_policy()
            || service.walk_ins.max_waiting.is_some()
            || matches!(asker, Asker::Waiting(party) if self.stand.entry(party).is_booked())
    }
}

/// The stand's parties, and then the walk-ins who are yet to come.
fn draw_guests(stand: &Stand, seed: u64, run: u64, guests: &mut Vec<Guest>) {
    draw_present(stand, seed, run, guests);
    let mut later = Vec::new();
    draw_walk_ins(stand.service(), seed, run, &mut later);
    guests.extend(later.into_iter().filter(|guest| guest.time > stand.time()));
}

/// Tallies all whom the `stand` has not yet seated.
struct Watch<'a, 's> {
    stand: &'a Stand,
    recorder: &'a mut Recorder<'s>,
}

impl Monitor for Watch<'_, '_> {
    fn record(&mut self, record: Record) {
        let known = self.stand.entries().get(record.guest as usize);
        if known.is_none_or(|entry| entry.presence.is_to_sit()) {
            self.recorder.record(record);
        }
    }

    fn idle(&mut self, idle: Idle) {
        self.recorder.idle(idle);
    }
}
