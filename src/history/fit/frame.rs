//! The one file that has all shifts.

use super::estimate::ShiftModel;
use super::prepare::Prepared;
use super::shifts::ShiftHistory;
use crate::error::Result;
use crate::scenario::{Scenario, Written};

/// All of it but the guests.
#[derive(Clone, Debug)]
pub(super) struct Frame {
    pub(super) floor: Scenario,
    rows: Vec<Written>,
    /// With those in which nobody sat. None has its visits.
    shifts: Vec<ShiftHistory>,
}

impl Frame {
    pub(super) fn of(prepared: &Prepared) -> Self {
        Self {
            floor: prepared.floor.clone(),
            rows: prepared.rows.clone(),
            shifts: prepared
                .shifts
                .iter()
                .map(|shift| shift.with_visits(Vec::new()))
                .collect(),
        }
    }

    /// There is a model for each of the shifts that were `seen`.
    pub(super) fn assemble(
        &self,
        seen: &[ShiftHistory],
        models: &[ShiftModel],
    ) -> Result<Scenario> {
        if seen[0].shift.is_none() {
            return Ok(models[0].scenario.clone());
        }
        let mut services = Vec::new();
        for shift in &self.shifts {
            let position = seen.iter().position(|seen| seen.shift == shift.shift);
            services.push(position.map_or(&shift.floor, |position| &models[position].scenario));
        }
        self.floor.with_shifts(self.rows.clone(), &services)
    }
}
