//! The rest of the evening, played many times over from one scene.

use super::scene::{Proposal, Scene};
use crate::engine::{Idle, Midway, Monitor, Outcome, Record, Room, Stop};
use crate::error::Result;
use crate::floor::{Party, Setup, Wish};
use crate::guests::{Conduct, Guest, Source};
use crate::measure::{Periods, Recorder, Tally};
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

/// What some runs came to. A wait counts from now, and is [`Millis::NEVER`] if the party never sat.
pub(super) struct Answers {
    /// For each size, and then for each who waits.
    pub(super) waits: Vec<Vec<Millis>>,
    /// The evening as the host would play it; then, for each proposal, taken up and passed over.
    pub(super) tallies: Vec<Tally>,
}

impl Questions<'_> {
    pub(super) fn answer(
        &self,
        runs: impl Iterator<Item = u64>,
        options: &Options,
    ) -> Result<Answers> {
        let scene = self.scene;
        let scenario = &scene.scenario;
        let mut player = Player {
            scene,
            room: Room::new(scenario),
            stop: options.progress.stop(),
        };
        let recorder = || Recorder::new(scenario, self.periods, scene.midway.booked.len());
        let mut recorders: Vec<Recorder<'_>> =
            (0..=2 * self.proposals.len()).map(|_| recorder()).collect();
        let mut waits = vec![Vec::new(); self.sizes.len() + self.waiting.len()];
        for run in runs {
            let guests = scene.guests(options.seed, run);
            let ends = player.play_out(&guests, &scene.midway, &mut recorders[0])?;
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
            for (&proposal, pair) in self.proposals.iter().zip(recorders[1..].chunks_mut(2)) {
                let mut changed = guests.clone();
                let taken_up = scene.taking_up(proposal, &mut changed);
                player.play_out(&changed, &taken_up, &mut pair[0])?;
                player.play_out(&guests, &scene.passing_over(proposal), &mut pair[1])?;
            }
            options.progress.advance(1)?;
        }
        Ok(Answers {
            waits,
            tallies: recorders.into_iter().map(Recorder::finish).collect(),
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
    /// One run plays the evening many times over, so it is heeded at each.
    stop: Stop<'s>,
}

impl<'s> Player<'s> {
    /// Returns the end of each attendee's wait.
    fn play_out(
        &mut self,
        guests: &[Guest],
        midway: &Midway,
        recorder: &mut Recorder<'s>,
    ) -> Result<Vec<Option<End>>> {
        self.stop.check()?;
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
            conduct: Conduct {
                stay: Millis::HOUR,
                patience: Millis::NEVER,
                late: Millis::ZERO,
                no_show: false,
            },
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
            self.stop.check()?;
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
