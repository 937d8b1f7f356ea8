//! The `[servers]` of a shift, from a column of servers or from the most parties that it ever has.

use std::collections::BTreeMap;

use super::peaks;
use crate::error::Result;
use crate::history::evidence::nights::FEWEST_SERVICES;
use crate::history::fit::shifts::ShiftHistory;
use crate::read::Visit;
use crate::scenario::{Editor, noted};
use crate::stats::{at_share, median};

const TYPICAL_PARTIES_EACH: u32 = 4;

/// Gives each shift that has no servers those of its history, if that names any.
pub(in crate::history::fit) fn measure(shifts: &mut [ShiftHistory]) -> Result<()> {
    for shift in shifts
        .iter_mut()
        .filter(|shift| shift.service().servers.is_none())
    {
        if let Some(crew) = Crew::of(shift) {
            let count = noted(
                crew.count,
                format!("measured: the median of {} services", shift.services()),
            );
            let each = noted(crew.parties_each, "measured: hardly ever more at once");
            shift.floor = shift.floor.edited(|editor| {
                editor.set("servers.count", count);
                editor.set("servers.parties_each", each);
            })?;
        }
    }
    Ok(())
}

struct Crew {
    count: u32,
    parties_each: u32,
}

impl Crew {
    /// The usual crew is given what the busiest nights took, so that it holds up nobody whom history seated.
    fn of(shift: &ShiftHistory) -> Option<Self> {
        const HARDLY_EXCEEDED: f64 = 0.99;
        let named = shift.seated().filter(|visit| visit.server.is_some());
        if 2 * named.count() <= shift.seated().count() || shift.services() < FEWEST_SERVICES {
            return None;
        }
        let (mut counts, mut loads) = (Vec::new(), Vec::new());
        for night in shift.nights() {
            let mut by_server: BTreeMap<u32, Vec<&Visit>> = BTreeMap::new();
            for visit in night {
                if let Some(server) = visit.server {
                    by_server.entry(server).or_default().push(visit);
                }
            }
            counts.push(by_server.len() as u32);
            loads.extend(by_server.values().flat_map(|parties| peaks::loads(parties)));
        }
        // One name may be a login that all share.
        let count = median(&mut counts).filter(|&count| count > 1)?;
        let of_one = at_share(&mut loads, HARDLY_EXCEEDED)? as u32;
        let of_all = at_share(&mut peaks::parties_at_once(shift), HARDLY_EXCEEDED)? as u32;
        Some(Self {
            count,
            parties_each: of_one.max(of_all.div_ceil(count)),
        })
    }
}

/// Writes a crew that can have about so many `parties` at once, and no fewer. It keeps a measured count if that
/// comes as near.
pub(super) fn hold_to(editor: &mut Editor<'_>, shift: &ShiftHistory, parties: u32) {
    let note = format!("assumed: history levels off at {parties} parties at once");
    let measured = shift
        .service()
        .get("servers.count")
        .and_then(|count| count.as_u64());
    let fitting = measured
        .map(|count| count as u32)
        .filter(|&count| parties.next_multiple_of(count) <= parties + 1);
    let parties_each = match fitting {
        Some(count) => parties.div_ceil(count),
        None => {
            let spare_and_oddness = |each: &u32| {
                (
                    parties.next_multiple_of(*each),
                    each.abs_diff(TYPICAL_PARTIES_EACH),
                )
            };
            let parties_each = (2..=7)
                .min_by_key(spare_and_oddness)
                .unwrap_or(TYPICAL_PARTIES_EACH);
            editor.set(
                "servers.count",
                noted(parties.div_ceil(parties_each), &note),
            );
            parties_each
        }
    };
    editor.set("servers.parties_each", noted(parties_each, note));
}
