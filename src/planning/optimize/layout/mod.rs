//! A mix laid out as a floor: today's floor, changed no more than the mix asks.

mod joining;
mod recut;
mod stock;
mod warnings;

pub(super) use joining::Rejoined;

use super::search::Search;
use crate::error::{Diagnostic, Error, Result, Setting, quote};
use crate::floor::{Floor, Mix, Piece, Table};
use crate::scenario::{Scenario, expand_ids};
use recut::Recut;
use stock::Stock;

pub(super) struct MixFloors<'a> {
    pub(super) today: &'a Scenario,
    stock: Stock<'a>,
    /// How many new tables may be joined, where that is not to be as today.
    join: Option<u16>,
}

impl<'a> MixFloors<'a> {
    pub(super) fn new(today: &'a Scenario, search: &Search) -> Result<Self> {
        let mut keeps = tables_to_keep(&today.floor, &search.keep)?;
        // Seats must not move to or from tables that are never used.
        for (keep, table) in keeps.iter_mut().zip(&today.floor.tables) {
            *keep |= table.is_closed;
        }
        // Nor may they leave a group that is sometimes shut, and so be open every night.
        let services = today.services_of_its_file().iter();
        let closures = services.flat_map(|service| &service.floor.closures);
        for closure in closures.filter(|closure| closure.share > 0.0) {
            for &table in &closure.tables {
                keeps[usize::from(table)] = true;
            }
        }
        Ok(Self {
            today,
            stock: Stock::new(&today.floor, keeps),
            join: search.join,
        })
    }

    /// The tables that no mix may change.
    pub(super) fn kept(&self) -> impl Iterator<Item = Piece<'_>> {
        self.stock.tables(true)
    }

    /// The tables that a mix may take out.
    pub(super) fn replaceable(&self) -> impl Iterator<Item = Piece<'_>> {
        self.stock.tables(false)
    }

    /// `today`, which is today's scenario or one of its shifts, with `counts` tables of `sizes` beside the kept ones.
    pub(super) fn applied_to(
        &self,
        today: &Scenario,
        sizes: &[u16],
        counts: &[u16],
    ) -> Result<Scenario> {
        let recut = self.recut(sizes, counts);
        if recut.changes_nothing() {
            return Ok(today.clone());
        }
        today.with_tables_replaced(&recut.goes, &recut.newcomers)
    }

    fn recut(&self, sizes: &[u16], counts: &[u16]) -> Recut {
        let counts = counts.iter().map(|&count| usize::from(count));
        let mix: Mix = sizes.iter().copied().zip(counts).collect();
        Recut::new(&self.stock, &mix, self.join)
    }

    /// Tells whether a mix of `sizes` leaves every shift a table, since it could put all in sections that one closes.
    pub(super) fn test_of_mixes(&self, sizes: &[u16]) -> impl Fn(&[u16]) -> bool {
        let could_be_emptied = |floor: &&Floor| {
            self.replaceable().any(|piece| !is_open(floor, &piece))
                && self.kept().all(|piece| !is_open(floor, &piece))
        };
        // A mix must be valid for every shift of the file, even if only one is searched.
        let services = self.today.services_of_its_file().iter();
        let floors = services.map(|service| &service.floor);
        let at_risk: Vec<&Floor> = floors.filter(could_be_emptied).collect();
        move |counts| {
            if at_risk.is_empty() {
                return true;
            }
            let recut = self.recut(sizes, counts);
            at_risk
                .iter()
                .all(|floor| self.leaves_a_table(&recut, floor))
        }
    }

    /// Whether some table that stays or is new is open on the `floor` of a shift.
    fn leaves_a_table(&self, recut: &Recut, floor: &Floor) -> bool {
        let stays = |piece: Piece<'_>| is_open(floor, &piece) && !recut.goes(piece.tables.start);
        let has_open = |section: u16| {
            let mut pieces = floor.pieces();
            pieces.any(|piece| piece.first.section == section && is_open(floor, &piece))
        };
        self.replaceable().any(stays) || recut.newcomers.iter().any(|new| has_open(new.section))
    }

    /// What holds for every mix of the `sizes` on offer.
    pub(super) fn warnings(&self, sizes: &[u16]) -> Vec<Diagnostic> {
        Vec::from_iter(warnings::of_new_sizes(&self.stock, sizes, self.join))
    }

    /// What could not carry over to `laid_out`, which came from [`Self::applied_to`] and is `called` so.
    pub(super) fn warnings_for(&self, laid_out: &Scenario, called: &str) -> Vec<Diagnostic> {
        let mut mix = laid_out.floor.mix();
        for table in self.kept() {
            mix.entry(table.seats).and_modify(|count| *count -= 1);
        }
        let recut = Recut::new(&self.stock, &mix, self.join);
        let mut warnings = warnings::of_recut(&self.stock, &recut, &laid_out.floor, called);
        let known = self.today.warnings();
        let own = laid_out.warnings().into_iter();
        warnings.extend(
            own.filter(|warning| !known.contains(warning))
                .map(|warning| Diagnostic::new(format!("in {called}, {}", warning.message))),
        );
        warnings.extend(laid_out.loss_of_layout());
        warnings
    }
}

fn is_open(floor: &Floor, piece: &Piece<'_>) -> bool {
    !floor.table(piece.tables.start).is_closed
}

/// For each table, whether it is shared, or `lists` such as `1-4,B1` name it.
fn tables_to_keep(floor: &Floor, lists: &[String]) -> Result<Vec<bool>> {
    let fault = |problem: String| Error::in_setting(Setting::Keep, problem);
    let mut keeps: Vec<bool> = floor.tables.iter().map(Table::is_seat).collect();
    for list in lists {
        // An id may itself look like a range.
        let ids = match floor.find_piece(list) {
            Some(_) => vec![list.clone()],
            None => expand_ids(list).map_err(fault)?,
        };
        for id in ids {
            let Some(piece) = floor.find_piece(&id) else {
                return Err(fault(format!("the floor has no table {}", quote(&id))));
            };
            keeps[usize::from(piece.tables.start)] = true;
        }
    }
    Ok(keeps)
}
