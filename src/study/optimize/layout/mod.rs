//! A mix laid out as a floor: today's floor, changed no more than the mix asks.

mod joining;
mod recut;
mod rows;
mod stock;
mod warnings;

pub(super) use self::joining::Rejoined;
use self::recut::Recut;
use self::stock::Stock;
use super::search::Search;
use crate::error::{Error, Fault, Result, Setting, quote};
use crate::floor::{Floor, Mix, Table};
use crate::scenario::{Scenario, expand_ids};

pub(super) struct Layout<'a> {
    pub(super) today: &'a Scenario,
    stock: Stock<'a>,
    /// How many new tables may be joined, where that is not to be as today.
    join: Option<u16>,
}

impl<'a> Layout<'a> {
    pub(super) fn new(today: &'a Scenario, search: &Search) -> Result<Self> {
        let keeps = tables_to_keep(&today.floor, &search.keep)?;
        Ok(Self {
            today,
            stock: Stock::new(&today.floor, keeps),
            join: search.join,
        })
    }

    /// The tables that no mix may change.
    pub(super) fn kept(&self) -> impl Iterator<Item = &Table> {
        self.stock.tables(true)
    }

    /// The tables that a mix may take out.
    pub(super) fn replaceable(&self) -> impl Iterator<Item = &Table> {
        self.stock.tables(false)
    }

    /// Today's scenario with `counts` tables of `sizes`, beside the kept ones.
    pub(super) fn scenario(&self, sizes: &[u16], counts: &[u16]) -> Result<Scenario> {
        self.applied_to(self.today, sizes, counts)
    }

    /// The same for `today`, which is today's scenario or one of its shifts.
    pub(super) fn applied_to(
        &self,
        today: &Scenario,
        sizes: &[u16],
        counts: &[u16],
    ) -> Result<Scenario> {
        let counts = counts.iter().map(|&count| usize::from(count));
        let mix: Mix = sizes.iter().copied().zip(counts).collect();
        let recut = Recut::new(&self.stock, &mix, self.join);
        if recut.changes_nothing() {
            return Ok(today.clone());
        }
        today.edited(|document| {
            rows::write(document, &self.today.floor, &recut);
            today.forget_lost_sections(document);
            Ok(())
        })
    }

    /// What holds for every mix of the `sizes` on offer.
    pub(super) fn warnings(&self, sizes: &[u16]) -> Vec<Fault> {
        Vec::from_iter(warnings::of_new_sizes(&self.stock, sizes, self.join))
    }

    /// What could not carry over to `laid_out`, which came from [`Self::scenario`].
    pub(super) fn warnings_for(&self, laid_out: &Scenario) -> Vec<Fault> {
        let mut mix = laid_out.floor.mix();
        for table in self.kept() {
            mix.entry(table.seats).and_modify(|count| *count -= 1);
        }
        let recut = Recut::new(&self.stock, &mix, self.join);
        let mut warnings = warnings::of_recut(&self.stock, &recut, &laid_out.floor);
        let known = self.today.cautions();
        let cautions = laid_out.cautions().into_iter();
        warnings.extend(
            cautions
                .filter(|caution| !known.contains(caution))
                .map(|caution| Fault::new(format!("in the best mix, {}", caution.message))),
        );
        warnings.extend(laid_out.loss_of_layout());
        warnings
    }
}

/// For each table, whether `lists` such as `1-4,B1` name it.
fn tables_to_keep(floor: &Floor, lists: &[String]) -> Result<Vec<bool>> {
    let fault = |problem: String| Error::in_setting(Setting::Keep, problem);
    let mut keeps = vec![false; floor.tables.len()];
    for list in lists {
        // An id may itself look like a range.
        let ids = match floor.find(list) {
            Some(_) => vec![list.clone()],
            None => expand_ids(list).map_err(fault)?,
        };
        for id in ids {
            let Some(table) = floor.find(&id) else {
                return Err(fault(format!("the floor has no table {}", quote(&id))));
            };
            keeps[usize::from(table)] = true;
        }
    }
    Ok(keeps)
}
