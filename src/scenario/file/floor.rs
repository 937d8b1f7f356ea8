//! The floor as written: `[[tables]]` and `[[combinations]]`.

use super::cursor::Cursor;
use super::ids::{TOO_MANY, ids_of};
use super::node::Value;
use super::{closures, parts};
use crate::error::quote;
use crate::floor::{
    Choice, Combination, Floor, Join, LARGEST_PARTY, MOST_TABLES, Names, SharedTable, Table,
    TableIndex, TableRow,
};
use crate::scenario::drawing::spots;
use crate::scenario::{area, keys};
use crate::time::{Millis, Span};
const MOST_SEATS: u32 = LARGEST_PARTY as u32;
/// Each table of a row gets its own copy of the row's blocks.
const MOST_BLOCKS: usize = 1000;

/// Whether a document may leave out `[[tables]]`, as that of a new site does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Furnishing {
    Needed,
    Optional,
}

pub(super) fn read_floor(root: Cursor<'_>, furnishing: Furnishing) -> Floor {
    let mut draft = RowsRead::default();
    if furnishing == Furnishing::Optional && root.get("tables").is_none() {
        // The tables that are found for a site stand here, so `fill` may name it.
        draft.sections.intern("main");
    } else if let Some(rows) = root.need("tables") {
        draft.add_rows(rows);
    } else {
        draft.lacks_tables = true;
    }
    let mut floor = Floor::new(
        draft.tables,
        draft.rows,
        draft.shared,
        draft.sections,
        draft.kinds,
    );
    let seating = root.get("seating").unwrap_or(root.emptied());
    let choices = Choice::ALL.map(|choice| (choice.word(), choice));
    floor.choice = seating.or("choice", Choice::default(), |word| word.one_of(&choices));
    if draft.lacks_tables {
        return floor;
    }
    if let Some(rows) = root.get("combinations") {
        for row in rows.list("rows of [[combinations]]") {
            let combination = read_combination(row, &mut floor);
            floor.combinations.extend(combination);
        }
    }
    if let Some(closed) = root.get("closed") {
        parts::close(closed, &mut floor);
    }
    floor.closures = closures::read(root, &floor);
    if let Some(fill) = seating.get("fill") {
        floor.fill = parts::read_fill(fill, &floor);
    }
    floor
}

/// The `[[tables]]` rows that have been read so far.
#[derive(Default)]
struct RowsRead {
    tables: Vec<Table>,
    rows: Vec<TableRow>,
    shared: Vec<SharedTable>,
    sections: Names,
    kinds: Names,
    ids: Names,
    row_names: Names,
    /// Whether a fault has kept some tables out, so that complaints of missing tables would mislead.
    lacks_tables: bool,
}

impl RowsRead {
    fn add_rows(&mut self, rows: Cursor<'_>) {
        for row in rows.list("rows of [[tables]]") {
            let Some(row) = row.table(keys::TABLE_ROW) else {
                continue;
            };
            let ids = row.need("ids").and_then(read_ids);
            self.lacks_tables |= ids.is_none();
            if let Some(ids) = &ids {
                spots::check(row, ids.len());
            }
            area::check(row);
            let ids = ids.unwrap_or_default();
            if self.tables.len() + ids.len() > MOST_TABLES || self.rows.len() == MOST_TABLES {
                self.lacks_tables = true;
                return row.complain(TOO_MANY);
            }
            self.add_row(row, ids);
        }
        if self.tables.is_empty() && !self.lacks_tables {
            rows.complain("the floor needs at least one table");
        }
    }

    fn add_row(&mut self, row: Cursor<'_>, ids: Vec<String>) {
        if let Some(name) = row.read("name", Cursor::word) {
            if self.row_names.find(&name).is_some() {
                row.complain(format!("two rows of tables are named {}", quote(&name)));
            }
            self.row_names.intern(&name);
        }
        let like = self.read_table(row);
        let first = self.tables.len() as TableIndex;
        let is_shared = row.or("shared", false, Cursor::flag);
        let kept = row.read("walk_ins_only", |kept| read_kept(kept, ids.len()));
        let first_kept = ids.len() - kept.unwrap_or(0);
        for (position, id) in ids.into_iter().enumerate() {
            let table = Table {
                id,
                walk_ins_only: position >= first_kept,
                ..like.clone()
            };
            if !self.claim_id(row, &table.id) {
                continue;
            }
            if !is_shared {
                self.tables.push(table);
            } else if self.tables.len() + usize::from(table.seats) <= MOST_TABLES {
                self.add_shared(row, table);
            } else {
                self.lacks_tables = true;
                row.complain(format!("{TOO_MANY}, and each shared seat counts as one"));
                break;
            }
        }
        let join = row.read("join", |join| {
            if is_shared {
                return join.fault("shared tables cannot be joined; give one table all the seats");
            }
            read_join(join)
        });
        self.rows.push(TableRow {
            tables: first..self.tables.len() as TableIndex,
            join,
        });
    }

    fn add_shared(&mut self, row: Cursor<'_>, table: Table) {
        let first = self.tables.len() as TableIndex;
        for number in 1..=table.seats {
            let id = format!("{}:{number}", table.id);
            if !self.claim_id(row, &id) {
                self.lacks_tables = true;
                return self.tables.truncate(first.into());
            }
            self.tables.push(Table {
                id,
                seats: 1,
                seat_of: Some(self.shared.len() as u16),
                ..table.clone()
            });
        }
        self.shared.push(SharedTable {
            id: table.id,
            seats: first..first + table.seats,
        });
    }

    /// Whether the id is new.
    fn claim_id(&mut self, row: Cursor<'_>, id: &str) -> bool {
        if self.ids.find(id).is_some() {
            let problem = format!("duplicate table id {}: each table needs its own", quote(id));
            row.get("ids").unwrap_or(row).complain(problem);
            return false;
        }
        self.ids.intern(id);
        true
    }

    /// What the tables of a row have in common.
    fn read_table(&mut self, row: Cursor<'_>) -> Table {
        let seats = row.need("seats");
        let seats = seats.and_then(|seats| seats.whole(1..=MOST_SEATS));
        let seats = seats.unwrap_or(LARGEST_PARTY);
        let min_party = row.read("min_party", |least| least.whole(1..=seats.into()));
        let least_max = min_party.unwrap_or(1).into();
        let max_party = row.read("max_party", |most| most.whole(least_max..=MOST_SEATS));
        let section = row.read("section", Cursor::word);
        let kind = row.read("kind", Cursor::word);
        Table {
            id: String::new(),
            seats,
            min_party: min_party.unwrap_or(1),
            section: self.sections.intern(section.as_deref().unwrap_or("main")),
            kind: self.kinds.intern(kind.as_deref().unwrap_or("table")),
            max_party,
            walk_ins_only: false,
            is_closed: false,
            seat_of: None,
            blocked: row.or("blocked", Vec::new(), read_blocked),
        }
    }
}

/// How many of a row's `tables`, from its end, are kept for walk-ins.
fn read_kept(field: Cursor<'_>, tables: usize) -> Option<usize> {
    match field.node.value {
        Value::Flag(true) => Some(tables),
        Value::Flag(false) => Some(0),
        Value::Number(count) if count.fract() == 0.0 && (0.0..=tables as f64).contains(&count) => {
            Some(count as usize)
        }
        _ => field.expected(format!(
            "true, false or a number of this row's tables, from 0 to {tables},"
        )),
    }
}

fn read_ids(field: Cursor<'_>) -> Option<Vec<String>> {
    match ids_of(field.node) {
        Ok(ids) => Some(ids),
        Err(problem) => field.fault(problem),
    }
}

fn read_join(field: Cursor<'_>) -> Option<Join> {
    field.table(keys::JOIN)?;
    let seats_lost = field.or("seats_lost", 0, |lost| lost.whole(0..=MOST_SEATS));
    Some(Join {
        max: field.need("max")?.whole(1..=MOST_TABLES as u32)?,
        seats_lost,
    })
}

fn read_blocked(field: Cursor<'_>) -> Option<Vec<Span>> {
    const PAIRS: &str = "up to 1,000 pairs of times such as [[\"17:00\", \"19:00\"]]";
    let mut spans = Vec::new();
    for pair in field.list(PAIRS) {
        let span = match pair.items()[..] {
            [from, to] if spans.len() < MOST_BLOCKS => read_block(pair, from, to)?,
            _ => return pair.expected(PAIRS),
        };
        spans.extend(span.common(Span::new(Millis::ZERO, Millis::NEVER)));
    }
    Some(merged(spans))
}

fn read_block(pair: Cursor<'_>, from: Cursor<'_>, to: Cursor<'_>) -> Option<Span> {
    let mut start = from.time()?;
    let mut end = to.time()?;
    // A long block can have an end so far from the service that its nearest reading is the wrong day's.
    if end < start && end < Millis::ZERO && to.as_clock().is_some() {
        end = end + Millis::DAY;
    } else if end < start && start > pair.hours.last_arrival && from.as_clock().is_some() {
        start = start - Millis::DAY;
    }
    if end <= start {
        return pair.fault(format!(
            "a block must end after it begins, found {} to {}",
            from.node.describe(),
            to.node.describe()
        ));
    }
    Some(Span::new(start, end))
}

/// In time order, with those that touch made one.
fn merged(mut spans: Vec<Span>) -> Vec<Span> {
    spans.sort_by_key(|span| span.start);
    let mut merged: Vec<Span> = Vec::new();
    for span in spans {
        match merged.last_mut() {
            Some(last) if span.start <= last.end => last.end = last.end.max(span.end),
            _ => merged.push(span),
        }
    }
    merged
}

fn read_combination(field: Cursor<'_>, floor: &mut Floor) -> Option<Combination> {
    field.table(keys::COMBINATION)?;
    let list = field.need("tables")?;
    let mut tables = Vec::new();
    for id in read_ids(list)? {
        let Some(table) = floor.find_named(&id).map(|tables| tables.start) else {
            return list.fault(format!("the floor has no table {}", quote(&id)));
        };
        if floor.table(table).is_seat() {
            return list.fault(format!(
                "{} is shared, so it cannot be combined",
                quote(&id)
            ));
        }
        tables.push(table);
    }
    tables.sort_unstable();
    if tables.len() < 2 || tables.windows(2).any(|pair| pair[0] == pair[1]) {
        return list.fault("a combination needs two or more tables, each named once");
    }
    let seats: u16 = field.need("seats")?.whole(1..=MOST_SEATS)?;
    let largest = tables.iter().map(|&table| floor.table(table).seats).max()?;
    let min_party = match field.get("min_party") {
        Some(least) => least.whole(1..=seats.into())?,
        None if largest < seats => largest + 1,
        None => {
            return field.fault(
                "this combination seats no more than its largest table; \
                 give it more seats or a min_party",
            );
        }
    };
    Some(Combination {
        setup: floor.adopt(&tables),
        seats,
        min_party,
    })
}
