//! The floor as written: `[[tables]]` and `[[combinations]]`.

use super::cursor::Cursor;
use super::document::{Node, Value};
use crate::error::{expected, quote};
use crate::floor::{
    Combination, Floor, Join, LARGEST_PARTY, MOST_TABLES, Names, Table, TableIndex, TableRow,
};
use crate::time::{Hours, Millis, Span};

const ROW_KEYS: [&str; 9] = [
    "name",
    "ids",
    "seats",
    "kind",
    "section",
    "min_party",
    "join",
    "blocked",
    "walk_ins_only",
];
const TOO_MANY: &str = "a floor may have 4,096 tables at most";
const MOST_SEATS: u32 = LARGEST_PARTY as u32;
/// Each table of a row gets its own copy of the row's blocks.
const MOST_BLOCKS: usize = 1000;

/// An id as its prefix and the digits that end it.
pub(super) fn split_id(id: &str) -> (&str, &str) {
    id.split_at(id.trim_end_matches(|c: char| c.is_ascii_digit()).len())
}

/// Expands `11-20`, `B1-B4`, `B1-4` or `1, 3, 7-9`.
pub(crate) fn expand_ids(text: &str) -> Result<Vec<String>, String> {
    let mut ids = Vec::new();
    for part in text.split(',').map(str::trim) {
        let range = part.split_once(['-', '–']).and_then(|(first, last)| {
            let ((prefix, digits), (last_prefix, last)) =
                (split_id(first.trim()), split_id(last.trim()));
            let same_series = last_prefix.is_empty() || last_prefix.eq_ignore_ascii_case(prefix);
            same_series.then_some((
                prefix,
                digits.len(),
                digits.parse::<u128>().ok()?,
                last.parse::<u128>().ok()?,
            ))
        });
        match range {
            Some((_, _, first, last)) if last < first => {
                return Err(expected("a range from low to high", part));
            }
            Some((_, _, first, last)) if last - first >= MOST_TABLES as u128 => {
                return Err(format!("{TOO_MANY}, found {}", quote(part)));
            }
            Some((prefix, width, first, last)) => {
                ids.extend((first..=last).map(|number| format!("{prefix}{number:0width$}")))
            }
            None => ids.push(part.to_owned()),
        }
        if ids.len() > MOST_TABLES {
            return Err(TOO_MANY.to_owned());
        }
    }
    Ok(ids)
}

/// The ids of a range, or of a list taken word for word.
pub(super) fn ids_of(node: &Node) -> Result<Vec<String>, String> {
    let ids = match &node.value {
        Value::List(items) => items
            .iter()
            .map(|item| item.as_word().unwrap_or_default())
            .collect(),
        _ => expand_ids(&node.as_word().unwrap_or_default())?,
    };
    if ids
        .iter()
        .any(|id| id.is_empty() || id.len() > 200 || id.contains(char::is_control))
    {
        return Err(format!(
            "expected table ids such as \"11-20\" or [\"B1\", \"B2\"], found {}",
            node.describe()
        ));
    }
    Ok(ids)
}

fn read_ids(field: Cursor<'_>) -> Option<Vec<String>> {
    ids_of(field.node).map_or_else(|problem| field.fault(problem), Some)
}

pub(super) fn read_floor(root: Cursor<'_>, hours: Hours) -> Floor {
    let (mut tables, mut rows) = (Vec::new(), Vec::new());
    let [mut sections, mut kinds, mut used_ids, mut row_names] =
        std::array::from_fn(|_| Names::default());
    let listed = root
        .need("tables")
        .map(|rows| rows.list("rows of [[tables]]"));
    let mut all_read = listed.is_some();
    for row in listed
        .into_iter()
        .flatten()
        .filter_map(|row| row.table(&ROW_KEYS))
    {
        let ids = row.need("ids").and_then(read_ids);
        all_read &= ids.is_some();
        let ids = ids.unwrap_or_default();
        if tables.len() + ids.len() > MOST_TABLES || rows.len() == MOST_TABLES {
            row.fault::<()>(TOO_MANY);
            all_read = false;
            break;
        }
        if let Some(name) = row.read("name", Cursor::word) {
            if row_names.find(&name).is_some() {
                row.fault::<()>(format!("two rows of tables are named {}", quote(&name)));
            }
            row_names.intern(&name);
        }
        let seats = row
            .need("seats")
            .and_then(|seats| seats.whole(1..=MOST_SEATS))
            .unwrap_or(LARGEST_PARTY);
        let name_of = |key, default| {
            row.read(key, Cursor::word)
                .unwrap_or_else(|| String::from(default))
        };
        let like = Table {
            id: String::new(),
            seats,
            min_party: row
                .read("min_party", |least| least.whole(1..=seats.into()))
                .unwrap_or(1),
            section: sections.intern(&name_of("section", "main")),
            kind: kinds.intern(&name_of("kind", "table")),
            walk_ins_only: row.read("walk_ins_only", Cursor::flag).unwrap_or(false),
            blocked: row
                .read("blocked", |blocked| read_blocked(blocked, hours))
                .unwrap_or_default(),
        };
        let first = tables.len() as TableIndex;
        for id in ids {
            if usize::from(used_ids.intern(&id)) < tables.len() {
                row.read::<()>("ids", |ids| {
                    ids.fault(format!(
                        "duplicate table id {}: each table needs its own",
                        quote(&id)
                    ))
                });
            } else {
                tables.push(Table { id, ..like.clone() });
            }
        }
        rows.push(TableRow {
            tables: first..tables.len() as TableIndex,
            join: row.read("join", read_join),
        });
    }
    if tables.is_empty() && all_read {
        root.read::<()>("tables", |rows| {
            rows.fault("the floor needs at least one table")
        });
    }
    let mut floor = Floor::new(tables, rows, sections, kinds);
    for field in root
        .get("combinations")
        .filter(|_| all_read)
        .into_iter()
        .flat_map(|rows| rows.list("rows of [[combinations]]"))
    {
        let combination = read_combination(field, &mut floor);
        floor.combinations.extend(combination);
    }
    floor
}

fn read_join(field: Cursor<'_>) -> Option<Join> {
    field.table(&["max", "seats_lost"])?;
    let seats_lost = field
        .read("seats_lost", |lost| lost.whole(0..=MOST_SEATS))
        .unwrap_or(0);
    Some(Join {
        max: field.need("max")?.whole(1..=MOST_TABLES as u32)?,
        seats_lost,
    })
}

fn read_blocked(field: Cursor<'_>, hours: Hours) -> Option<Vec<Span>> {
    const PAIRS: &str = "up to 1,000 pairs of times such as [[\"17:00\", \"19:00\"]]";
    let mut spans = Vec::new();
    for pair in field.list(PAIRS) {
        let ends: Vec<Cursor<'_>> = pair
            .node
            .items()
            .iter()
            .map(|node| Cursor { node, ..pair })
            .collect();
        let (&[from, to], true) = (&ends[..], spans.len() < MOST_BLOCKS) else {
            return pair.expected(PAIRS);
        };
        let (mut start, mut end) = (from.time(hours)?, to.time(hours)?);
        // A long block can have an end so far from the service that its nearest reading is the wrong day's.
        if end < start && end < Millis::ZERO && to.as_clock().is_some() {
            end = end + Millis::DAY;
        } else if end < start && start > hours.last_arrival && from.as_clock().is_some() {
            start = start - Millis::DAY;
        }
        if end <= start {
            return pair.fault(format!(
                "a block must end after it begins, found {} to {}",
                from.node.describe(),
                to.node.describe()
            ));
        }
        spans.extend(Span::new(start, end).common(Span::new(Millis::ZERO, Millis::NEVER)));
    }
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|later, earlier| {
        let touches = later.start <= earlier.end;
        if touches {
            earlier.end = earlier.end.max(later.end);
        }
        touches
    });
    Some(spans)
}

fn read_combination(field: Cursor<'_>, floor: &mut Floor) -> Option<Combination> {
    let list = field
        .table(&["tables", "seats", "min_party"])?
        .need("tables")?;
    let find = |id: &String| {
        floor
            .find(id)
            .or_else(|| list.fault(format!("the floor has no table {}", quote(id))))
    };
    let mut tables: Vec<TableIndex> = read_ids(list)?.iter().map(find).collect::<Option<_>>()?;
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
            return field
                .fault("this combination seats no more than its largest table; give it more seats or a min_party");
        }
    };
    Some(Combination {
        setup: floor.adopt(&tables),
        seats,
        min_party,
    })
}
