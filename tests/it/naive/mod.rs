//! The seating rules again, as plainly as they can be written: a minute at a time, with lists and no shortcuts.

mod book;
mod crew;
mod floor;
mod room;

pub(crate) const LAST_ARRIVAL: i64 = 180;
pub(crate) const SECTIONS: [&str; 3] = ["main", "patio", "bar"];
pub(crate) const CAUSES: [&str; 4] = ["table", "server", "kitchen", "kept"];

#[derive(Clone, Debug)]
pub(crate) struct TableRow {
    pub(crate) count: usize,
    pub(crate) seats: i64,
    pub(crate) min_party: i64,
    pub(crate) max_party: Option<i64>,
    pub(crate) shared: bool,
    /// The most tables, and the seats lost at a joint.
    pub(crate) join: Option<(usize, i64)>,
    pub(crate) section: usize,
    pub(crate) blocked: Option<(i64, i64)>,
    /// So many tables, from the end.
    pub(crate) walk_ins_only: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Guest {
    pub(crate) time: i64,
    pub(crate) size: i64,
    pub(crate) stay: i64,
    pub(crate) patience: Option<i64>,
    pub(crate) section: Option<usize>,
    pub(crate) booked: bool,
    pub(crate) late: i64,
    pub(crate) no_show: bool,
    pub(crate) order: u8,
}

#[derive(Clone, Debug)]
pub(crate) struct Kitchen {
    pub(crate) minutes_a_cover: i64,
    pub(crate) max_delay: Option<i64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Servers {
    /// From each time on, in time order.
    pub(crate) count: Vec<(i64, usize)>,
    pub(crate) parties_each: usize,
    pub(crate) gap: i64,
}

#[derive(Clone, Debug)]
pub(crate) struct Keep {
    pub(crate) seats: i64,
    pub(crate) last: usize,
    pub(crate) smallest: i64,
    pub(crate) until: Option<i64>,
    pub(crate) unless_waited: Option<i64>,
}

/// A group of `sometimes_closed`, with its luck tonight.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub(crate) ids: Vec<usize>,
    pub(crate) section: Option<usize>,
    pub(crate) is_shut: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) rows: Vec<TableRow>,
    /// Each table's id, which is also its rank.
    pub(crate) ids: Vec<usize>,
    /// The ids of two tables, their seats and their smallest party.
    pub(crate) combination: Option<([usize; 2], i64, i64)>,
    pub(crate) closed_ids: Vec<usize>,
    pub(crate) closed_section: Option<usize>,
    pub(crate) sometimes_closed: Vec<Group>,
    pub(crate) fill: Vec<usize>,
    pub(crate) best_fit: bool,
    pub(crate) queue: &'static str,
    pub(crate) blend_after: i64,
    pub(crate) reset: i64,
    pub(crate) last_seating: Option<i64>,
    pub(crate) max_waiting: Option<usize>,
    pub(crate) hold_after: Option<i64>,
    pub(crate) keep: Vec<Keep>,
    pub(crate) flexibility: Option<i64>,
    pub(crate) pacing: Option<i64>,
    /// In time order. With none, the book has slots.
    pub(crate) sittings: Vec<i64>,
    pub(crate) overbook: i64,
    pub(crate) grace: i64,
    pub(crate) pooled: bool,
    pub(crate) kitchen: Option<Kitchen>,
    pub(crate) servers: Option<Servers>,
    pub(crate) guests: Vec<Guest>,
}

/// What became of a guest.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Fate {
    /// Its tables, or another outcome.
    pub(crate) end: String,
    pub(crate) booked_for: Option<i64>,
    pub(crate) wait: Option<i64>,
    pub(crate) kitchen_delay: i64,
    /// From 1.
    pub(crate) server: Option<usize>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Night {
    pub(crate) fates: Vec<Fate>,
    /// The minutes waited for each of [`CAUSES`].
    pub(crate) waited_for: [i64; 4],
}

pub(crate) fn planned_stay(size: i64) -> i64 {
    30 + 5 * size
}

impl Case {
    fn length(&self, guest: &Guest) -> i64 {
        planned_stay(guest.size) + self.reset
    }

    fn is_closed(&self, id: usize, section: usize) -> bool {
        let shuts_it = |group: &Group| {
            group.is_shut && (group.ids.contains(&id) || group.section == Some(section))
        };
        self.closed_ids.contains(&id)
            || self.closed_section == Some(section)
            || self.sometimes_closed.iter().any(shuts_it)
    }

    /// Every time in a case is a multiple of 5, but for the kitchen's work.
    fn step(&self) -> usize {
        if self.kitchen.is_some() { 1 } else { 5 }
    }

    /// The last seating, or the going of the last server if that is sooner.
    pub(crate) fn closes(&self) -> Option<i64> {
        let counts = self.servers.iter().flat_map(|servers| &servers.count);
        let final_zeros = counts.rev().take_while(|(_, count)| *count == 0);
        final_zeros
            .map(|(from, _)| *from)
            .chain(self.last_seating)
            .min()
    }
}
