//! The rest of the evening, played many times over from one stand.

use rayon::prelude::*;

use super::proposal::Proposal;
use crate::engine::{Idle, Monitor, Record, Room, Unwatched};
use crate::error::Result;
use crate::floor::{Party, Wish};
use crate::guests::{Conduct, Guest, Source, draw_present, draw_walk_ins};
use crate::measure::{BATCHES, Batches, Periods, Recorder, Tally};
use crate::policy::PartyId;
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

            let (of_sizes, of_waiting) = waits.split_at_mut(self.sizes.len());
            for (&size, waits) in self.sizes.iter().zip(of_sizes) {
                waits.push(self.wait_of_a_newcomer(scene.clone(), size)?);
            }
            for (&party, waits) in self.waiting.iter().zip(of_waiting) {
                waits.push(match played.stand().entry(party).presence {
                    Presence::WentWithout(Outcome::GaveUp) => {
                        self.wait_with_patience(scene.clone(), party)?
                    }
                    _ => self.wait_of(party, played.stand()),
                });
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

    fn wait_of_a_newcomer(&self, mut room: Room<'_>, size: u16) -> Result<Millis> {
        let newcomer = Guest {
            time: self.stand.time(),
            party: Party {
                size,
                wish: Wish::default(),
            },
            source: Source::WalkIn,
            order: 0,
            // Nothing after it sits is asked.
            conduct: Conduct::patient(Millis::HOUR),
        };
        let party = room.add_to_the_list(newcomer, &mut Unwatched)?;
        self.wait_with_patience(room, party)
    }

    /// The wait of one party, if it never gives up.
    fn wait_with_patience(&self, mut room: Room<'_>, party: PartyId) -> Result<Millis> {
        room.make_patient(party);
        room.run_while(
            |stand, _| stand.entry(party).presence.is_to_sit(),
            &mut Unwatched,
        )?;
        Ok(self.wait_of(party, room.stand()))
    }

    /// As a `later` stand has it.
    fn wait_of(&self, party: PartyId, later: &Stand) -> Millis {
        match later.entry(party).sat {
            Millis::NEVER => Millis::NEVER,
            sat => sat - self.stand.time(),
        }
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
