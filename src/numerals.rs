//! Numbers in sentences.

/// With thousands set off by commas.
pub(crate) fn number(value: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", value.abs());
    let (whole, fraction) = digits.split_at(digits.find('.').unwrap_or(digits.len()));
    let groups: Vec<_> = whole
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy)
        .collect();
    let sign = if value < 0.0 && digits.contains(|c| ('1'..='9').contains(&c)) {
        "-"
    } else {
        ""
    };
    format!("{sign}{}{fraction}", groups.join(","))
}

/// `1 service`, `1,000 services`, `2 parties`.
pub(crate) fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    match (count.try_into().unwrap_or(u64::MAX), noun) {
        (1, _) => format!("1 {noun}"),
        (count, "party") => format!("{} parties", number(count as f64, 0)),
        (count, "mix") => format!("{} mixes", number(count as f64, 0)),
        (count, _) => format!("{} {noun}s", number(count as f64, 0)),
    }
}
