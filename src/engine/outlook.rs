//! When the host expects each table back, going by planned stays.

use crate::floor::{TableIndex, TableSet};
use crate::time::Millis;

/// The host expects an overdue table to come free in this time.
const OVERDUE: Millis = Millis::minutes(10);

/// The tables that are due back only after some time.
#[derive(Clone, Debug)]
struct Forecast {
    time: Millis,
    not_back: TableSet,
}

#[derive(Clone, Debug)]
pub(super) struct Outlook {
    /// By table: when its party and reset are planned to be over. `None` while it is free.
    due_back: Vec<Option<Millis>>,
    in_use: TableSet,
    /// For the few coming times at which bookings start. They are kept up to date, since they are asked for often.
    forecasts: Vec<Forecast>,
    /// The answer for a time so near that overdue tables miss it too.
    not_back_soon: TableSet,
}

impl Outlook {
    pub(super) fn new(tables: usize) -> Self {
        Self {
            due_back: vec![None; tables],
            in_use: TableSet::empty(tables),
            forecasts: Vec::new(),
            not_back_soon: TableSet::empty(tables),
        }
    }

    pub(super) fn clear(&mut self) {
        self.due_back.fill(None);
        self.in_use.clear();
        self.forecasts.clear();
    }

    pub(super) fn take(&mut self, table: TableIndex, due_back: Millis) {
        self.due_back[usize::from(table)] = Some(due_back);
        self.in_use.set(table, true);
        for forecast in &mut self.forecasts {
            forecast.not_back.set(table, due_back > forecast.time);
        }
    }

    pub(super) fn free(&mut self, table: TableIndex) {
        self.due_back[usize::from(table)] = None;
        self.in_use.set(table, false);
        for forecast in &mut self.forecasts {
            forecast.not_back.set(table, false);
        }
    }

    /// `None` while it is free.
    pub(super) fn due_back(&self, table: TableIndex) -> Option<Millis> {
        self.due_back[usize::from(table)]
    }

    pub(super) fn expected_free(&self, table: TableIndex, now: Millis) -> Millis {
        match self.due_back[usize::from(table)] {
            None => now,
            Some(due_back) if due_back > now => due_back,
            Some(_) => now + OVERDUE,
        }
    }

    /// The tables that are not expected to be free at `time`.
    pub(super) fn not_back_by(&mut self, time: Millis, now: Millis) -> &TableSet {
        if time <= now {
            return &self.in_use;
        }
        let known = self
            .forecasts
            .iter()
            .position(|forecast| forecast.time == time);
        let position = known.unwrap_or_else(|| self.add_forecast(time, now));
        let not_back = &self.forecasts[position].not_back;
        if time >= now + OVERDUE {
            return not_back;
        }
        // So soon, the overdue tables will not be back either. They are among those that were due back by then.
        self.not_back_soon.assign(&self.in_use);
        self.not_back_soon.subtract(not_back);
        self.not_back_soon
            .retain(|table| self.due_back[usize::from(table)] <= Some(now));
        self.not_back_soon.add(not_back);
        &self.not_back_soon
    }

    /// Returns its position. Forecasts for times that have passed are dropped.
    fn add_forecast(&mut self, time: Millis, now: Millis) -> usize {
        self.forecasts.retain(|forecast| forecast.time > now);
        let mut not_back = self.in_use.clone();
        not_back.retain(|table| self.due_back[usize::from(table)] > Some(time));
        self.forecasts.push(Forecast { time, not_back });
        self.forecasts.len() - 1
    }
}
