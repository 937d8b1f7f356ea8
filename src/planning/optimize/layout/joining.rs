//! Today's floor with the joins that a search asks for.

use super::recut::usual_loss;
use super::stock::Stock;
use super::tables_to_keep;
use super::warnings::named;
use crate::error::{Diagnostic, Error, Result, Setting};
use crate::floor::{Join, MOST_TABLES};
use crate::planning::optimize::search::Search;
use crate::scenario::Scenario;

/// The floor from which every mix is made.
pub(crate) struct Rejoined {
    pub(in crate::planning::optimize) scenario: Scenario,
    /// It names the tables that no longer join as they do today.
    pub(in crate::planning::optimize) warning: Option<Diagnostic>,
}

impl Rejoined {
    /// Booths, and rows with a table that is kept, stay as they are.
    pub(in crate::planning::optimize) fn new(today: &Scenario, search: &Search) -> Result<Self> {
        let Some(max) = search.join else {
            return Ok(Self {
                scenario: today.clone(),
                warning: None,
            });
        };
        if !(1..=MOST_TABLES).contains(&usize::from(max)) {
            let problem = format!("expected from 1 to 4,096, found {max}");
            return Err(Error::in_setting(Setting::Join, problem));
        }
        let floor = &today.floor;
        let keeps = tables_to_keep(floor, &search.keep)?;
        let stock = Stock::new(floor, keeps.clone());
        let mut joins = Vec::new();
        let mut changed = Vec::new();
        for (position, row) in floor.rows.iter().enumerate() {
            let tables = || row.tables.clone().map(|table| floor.table(table));
            let has_kept_table = row.tables.clone().any(|table| keeps[usize::from(table)]);
            let joins_alike = row.join.map_or(1, |join| join.max) == max;
            let Some(first) = tables().next() else {
                continue;
            };
            if has_kept_table || joins_alike || floor.is_booth(first.kind) || row.tables.len() == 1
            {
                continue;
            }
            let seats_lost = row
                .join
                .map_or_else(|| usual_loss(&stock, first.seats), |join| join.seats_lost);
            joins.push((position, Join { max, seats_lost }));
            changed.extend(tables().map(|table| table.id.clone()));
        }
        let scenario = today.edited(|editor| {
            for (row, join) in joins {
                editor.set(&format!("tables.{row}.join"), join);
            }
        })?;
        let warning = (!changed.is_empty()).then(|| {
            Diagnostic::new(format!(
                "in every mix, up to {max} of these tables can be joined, which is not so today: {}",
                named(changed.into_iter())
            ))
        });
        Ok(Self { scenario, warning })
    }
}
