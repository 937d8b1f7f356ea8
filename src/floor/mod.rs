//! Tables, and the setups in which a party can take them.

mod class;
mod classes;
mod closures;
mod names;
mod pieces;
mod places;
mod preference;
mod quick_check;
mod rank;
mod table_set;

pub(crate) use class::Class;
pub(crate) use classes::{ClassId, Classes};
pub(crate) use closures::{Closure, MOST_CLOSURES, Shut};
pub(crate) use names::Names;
pub(crate) use pieces::{Piece, SharedTable};
pub(crate) use rank::natural_order;
pub(crate) use table_set::{TableBits, TableSet};

use serde::{Deserialize, Serialize};

use crate::time::{Millis, Span};

pub(crate) const MOST_TABLES: usize = 4096;
pub(crate) const LARGEST_PARTY: u16 = 1000;

/// The tables in one word of a bit set, such as a [`TableSet`].
pub(crate) const WORD_BITS: usize = u64::BITS as usize;

/// A table's position in [`Floor::tables`]. Neighbours in a row have consecutive positions.
pub(crate) type TableIndex = u16;

/// Seats to the number of such tables.
pub(crate) type Mix = std::collections::BTreeMap<u16, usize>;

/// The section and kind that a party asks for, as positions in the floor's [`Names`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Wish {
    pub(crate) section: Option<u16>,
    pub(crate) kind: Option<u16>,
}

/// All that the host can see of a party.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Party {
    pub(crate) size: u16,
    pub(crate) wish: Wish,
}

impl Party {
    /// With no wish.
    pub(crate) fn of(size: u16) -> Self {
        let wish = Wish::default();
        Self { size, wish }
    }
}

/// An ordinary table, or one seat of a shared table, with an id such as `Bar:3`. See [`Floor::pieces`] for whole tables.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub(crate) id: String,
    pub(crate) seats: u16,
    pub(crate) min_party: u16,
    /// Alone, joined or combined.
    pub(crate) max_party: Option<u16>,
    pub(crate) section: u16,
    pub(crate) kind: u16,
    pub(crate) walk_ins_only: bool,
    /// In time order, none touching another.
    pub(crate) blocked: Vec<Span>,
    pub(crate) is_closed: bool,
    /// For a seat, its table's position in [`Floor::shared`].
    pub(crate) seat_of: Option<u16>,
}

impl Table {
    pub(crate) fn is_seat(&self) -> bool {
        self.seat_of.is_some()
    }
}

/// How the neighbours of a row join.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Join {
    pub(crate) max: u16,
    /// At each joint. If that is all that a table seats, joining gains nothing.
    pub(crate) seats_lost: u16,
}

/// One `[[tables]]` row: tables side by side, alike but that some may be closed or kept for walk-ins. In a row of shared
/// tables these are the seats of one after those of another, and there is no `join`.
#[derive(Clone, Debug)]
pub(crate) struct TableRow {
    pub(crate) tables: std::ops::Range<TableIndex>,
    pub(crate) join: Option<Join>,
}

#[derive(Clone, Debug)]
pub(crate) struct Combination {
    pub(crate) setup: Setup,
    pub(crate) seats: u16,
    pub(crate) min_party: u16,
}

/// A set of tables that a party takes, as a stretch of the floor's member list.
/// That list starts with every table in order, so a run of neighbours needs no entry of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Setup {
    first: u32,
    count: u16,
}

impl Setup {
    pub(crate) const NONE: Self = Self { first: 0, count: 0 };

    fn run(first: usize, count: usize) -> Self {
        Self {
            first: first as u32,
            count: count as u16,
        }
    }

    #[inline]
    pub(crate) fn is_none(self) -> bool {
        self.count == 0
    }

    #[inline]
    pub(crate) fn count(self) -> u16 {
        self.count
    }
}

/// Which of several free setups is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Choice {
    #[default]
    BestFit,
    LowestNumber,
}

impl Choice {
    pub(crate) const ALL: [Self; 2] = [Self::BestFit, Self::LowestNumber];

    /// What a scenario calls it.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::BestFit => "best-fit",
            Self::LowestNumber => "lowest-number",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Floor {
    pub(crate) tables: Vec<Table>,
    pub(crate) rows: Vec<TableRow>,
    pub(crate) combinations: Vec<Combination>,
    pub(crate) sections: Names,
    pub(crate) kinds: Names,
    pub(crate) choice: Choice,
    /// Sections in the order in which they are offered.
    pub(crate) fill: Vec<u16>,
    /// `sometimes_closed`. Their tables are open here, and closed in the copy for a night on which they are shut.
    pub(crate) closures: Vec<Closure>,
    pub(crate) shared: Vec<SharedTable>,
    shared_ids: Names,
    ids: Names,
    ranks: Vec<u16>,
    /// The list that each [`Setup`] is a stretch of.
    members: Vec<TableIndex>,
    blocks: Vec<(Setup, Span)>,
    /// When the last of them ends.
    blocks_end: Option<Millis>,
}

impl Floor {
    /// `tables` have distinct ids.
    pub(crate) fn new(
        tables: Vec<Table>,
        rows: Vec<TableRow>,
        shared: Vec<SharedTable>,
        sections: Names,
        kinds: Names,
    ) -> Self {
        let mut ids = Names::default();
        let members = tables.iter().map(|table| ids.intern(&table.id)).collect();
        // Seats rank as their table does, and among themselves by position.
        let mut ranked_as = ids.words().to_vec();
        let mut shared_ids = Names::default();
        for table in &shared {
            shared_ids.intern(&table.id);
            for seat in table.seats.clone() {
                ranked_as[usize::from(seat)].clone_from(&table.id);
            }
        }
        let ranks = rank::natural_ranks(&ranked_as);
        let mut blocks = Vec::new();
        for (index, table) in tables.iter().enumerate() {
            for &span in &table.blocked {
                blocks.push((Setup::run(index, 1), span));
            }
        }
        Self {
            tables,
            rows,
            combinations: Vec::new(),
            sections,
            kinds,
            choice: Choice::default(),
            fill: Vec::new(),
            closures: Vec::new(),
            shared,
            shared_ids,
            ids,
            ranks,
            members,
            blocks_end: blocks.iter().map(|(_, span)| span.end).max(),
            blocks,
        }
    }

    /// Makes a setup of any tables, such as a combination or those that a booking names.
    pub(crate) fn adopt(&mut self, tables: &[TableIndex]) -> Setup {
        let is_run = tables.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        if is_run {
            let first = tables.first().map_or(0, |&first| first.into());
            return Setup::run(first, tables.len());
        }
        // Starting past the first word keeps it from being taken for a run there.
        let first = self.members.len().max(WORD_BITS);
        self.members.resize(first, 0);
        self.members.extend(tables);
        Setup::run(first, tables.len())
    }

    #[inline]
    pub(crate) fn members(&self, setup: Setup) -> &[TableIndex] {
        &self.members[setup.first as usize..][..setup.count.into()]
    }

    /// Whether the setup's tables follow each other in [`tables`](Self::tables).
    #[inline]
    fn is_run(&self, setup: Setup) -> bool {
        (setup.first as usize) < self.tables.len()
    }

    /// Its word of a [`TableSet`] and its bits there, if it is a run that lies within one. Most setups are.
    #[inline]
    fn in_one_word(&self, setup: Setup) -> Option<(usize, u64)> {
        let (position, offset) = (setup.first as usize / WORD_BITS, setup.first % u64::BITS);
        let is_within = offset + u32::from(setup.count) < u64::BITS;
        (is_within && self.is_run(setup)).then(|| (position, ((1 << setup.count) - 1) << offset))
    }

    #[inline]
    pub(crate) fn first_member(&self, setup: Setup) -> TableIndex {
        // Only runs start in the first word, and there a member is its own position.
        if setup.first < WORD_BITS as u32 {
            setup.first as TableIndex
        } else {
            self.members[setup.first as usize]
        }
    }

    /// Whether [`members`](Self::members) can be asked. A setup of another floor may lie outside this one.
    pub(crate) fn has(&self, setup: Setup) -> bool {
        setup.first as usize + usize::from(setup.count) <= self.members.len()
    }

    /// The setup of `tables`, which are in floor order, if they are a combination or side by side in a row.
    pub(crate) fn setup_of(&self, tables: &[TableIndex]) -> Option<Setup> {
        let first = tables.first()?;
        let last = tables.last()?;
        let is_one_row = self
            .rows
            .iter()
            .any(|row| row.tables.contains(first) && row.tables.contains(last));
        let is_one_piece = self.table(*first).seat_of == self.table(*last).seat_of;
        if is_one_row && is_one_piece && usize::from(last - first) + 1 == tables.len() {
            return Some(Setup::run(usize::from(*first), tables.len()));
        }
        let mut combined = self
            .combinations
            .iter()
            .map(|combination| combination.setup);
        combined.find(|setup| self.members(*setup) == tables)
    }

    pub(crate) fn table(&self, index: TableIndex) -> &Table {
        &self.tables[usize::from(index)]
    }

    pub(crate) fn find(&self, id: &str) -> Option<TableIndex> {
        self.ids.find(id)
    }

    /// Such a table cannot be moved.
    pub(crate) fn is_booth(&self, kind: u16) -> bool {
        self.kinds.word(Some(kind)).eq_ignore_ascii_case("booth")
    }

    /// A table's place in the natural order of ids.
    pub(crate) fn rank(&self, table: TableIndex) -> u16 {
        self.ranks[usize::from(table)]
    }

    /// The ids of `tables` in rank order, each seat apart. Results use [`names`](Self::names).
    pub(crate) fn ids(&self, tables: &[TableIndex]) -> Vec<&str> {
        let mut tables = tables.to_vec();
        tables.sort_unstable_by_key(|&table| self.rank(table));
        tables
            .into_iter()
            .map(|table| self.table(table).id.as_str())
            .collect()
    }

    /// Whether any table is blocked at `time` or later. Most blocks end early in a service.
    #[inline]
    pub(crate) fn has_blocks_after(&self, time: Millis) -> bool {
        self.blocks_end.is_some_and(|end| time <= end)
    }

    #[inline]
    pub(crate) fn is_blocked(&self, setup: Setup, span: Span) -> bool {
        let has_a_block = |&table: &TableIndex| {
            self.table(table)
                .blocked
                .iter()
                .any(|block| block.overlaps(span))
        };
        self.has_blocks_after(span.start) && self.members(setup).iter().any(has_a_block)
    }

    /// Every blocked stretch, with its table.
    pub(crate) fn blocks(&self) -> &[(Setup, Span)] {
        &self.blocks
    }
}
