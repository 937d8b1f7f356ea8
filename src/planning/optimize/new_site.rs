//! A site with no tables yet is first given a floor by rule of thumb, which then stands where today's would.

use super::layout::MixFloors;
use super::mixes::Mixes;
use super::search::Search;
use crate::engine::Stop;
use crate::error::{Diagnostic, Error, Remedy, Result, Setting};
use crate::floor::Join;
use crate::scenario::{Scenario, Written};

const USUAL_SIZES: [u16; 4] = [2, 4, 6, 8];
/// The ids of each size begin at a multiple of this, so that a row has room to grow.
const IDS_APART: usize = 100;

/// Fills in the `search`'s sizes if it has none.
pub(super) fn furnished(site: &Scenario, search: &mut Search, stop: Stop<'_>) -> Result<Scenario> {
    if search.seats.is_none() && search.area.is_none() {
        let fault = Diagnostic::in_scenario(
            site.file(),
            "it has no [[tables]], so the size of the room is not known",
        )
        .remedy(Remedy::new("give its seats", Setting::Seats))
        .remedy(Remedy::new("or its area", Setting::Area));
        return Err(fault.into());
    }
    for (is_given, setting) in [
        (search.max_changes.is_some(), Setting::MaxChanges),
        (!search.keep.is_empty(), Setting::Keep),
    ] {
        if is_given {
            return Err(Error::in_setting(
                setting,
                "a new site has no tables to keep",
            ));
        }
    }
    if search.sizes.is_empty() && search.space.is_empty() {
        search.sizes = USUAL_SIZES.to_vec();
    }
    let Mixes { space, listed, .. } = Mixes::list(&MixFloors::new(site, search)?, search, stop)?;
    let counts = space
        .in_proportion(site)
        .unwrap_or_else(|| listed[0].clone());

    let most_joined = search.join.filter(|&max| max > 1);
    let join = most_joined.map(|max| Join { max, seats_lost: 0 });
    let mut rows = Vec::new();
    let mut before = 0;
    for (&size, &count) in space
        .sizes
        .iter()
        .zip(&counts)
        .filter(|(_, count)| **count > 0)
    {
        let last = before + usize::from(count);
        let row = Written::table()
            .with("ids", format!("{}-{last}", before + 1))
            .with("seats", size)
            .with_some("join", join);
        rows.push(row);
        before = (last + 1).next_multiple_of(IDS_APART);
    }
    site.edited(|editor| editor.set("tables", rows))
}
