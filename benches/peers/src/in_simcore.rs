//! M/M/20 in simcore: one component, callbacks, and events with no payload.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use rand_chacha::ChaCha8Rng;
use serde::Serialize;
use simcore::{Event, EventHandler, Simulation, SimulationContext};

use crate::{LAST_ARRIVAL, MEAN_GAP, MEAN_STAY, TABLES, Totals, exponential};

#[derive(Clone, Serialize)]
struct Arrival;

#[derive(Clone, Serialize)]
struct Departure;

struct Room {
    context: SimulationContext,
    rng: ChaCha8Rng,
    free: usize,
    waiting: VecDeque<f64>,
    totals: Totals,
}

impl EventHandler for Room {
    fn on(&mut self, event: Event) {
        if event.data.is::<Arrival>() {
            self.waiting.push_back(event.time);
            let gap = exponential(&mut self.rng, MEAN_GAP);
            if event.time + gap < LAST_ARRIVAL {
                self.context.emit_ordered_self(Arrival, gap);
            }
        } else {
            self.free += 1;
        }
        if self.free > 0
            && let Some(arrived) = self.waiting.pop_front()
        {
            self.free -= 1;
            self.totals.parties += 1;
            self.totals.wait += event.time - arrived;
            self.context
                .emit_self(Departure, exponential(&mut self.rng, MEAN_STAY));
        }
    }
}

pub fn mmc20(mut rng: ChaCha8Rng, totals: &mut Totals) {
    let mut simulation = Simulation::new(0);
    let context = simulation.create_context("room");
    context.emit_ordered_self(Arrival, exponential(&mut rng, MEAN_GAP));
    let room = Rc::new(RefCell::new(Room {
        context,
        rng,
        free: TABLES,
        waiting: VecDeque::new(),
        totals: std::mem::take(totals),
    }));
    simulation.add_handler("room", room.clone());
    simulation.step_until_no_events();
    *totals = std::mem::take(&mut room.borrow_mut().totals);
}
