//! Numbers in sentences.

/// With thousands set off by commas.
pub(crate) fn number(value: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", value.abs());
    let point = digits.find('.').unwrap_or(digits.len());
    let (whole, fraction) = digits.split_at(point);

    let mut text = String::new();
    let rounds_to_zero = !digits.contains(|digit| ('1'..='9').contains(&digit));
    if value < 0.0 && !rounds_to_zero {
        text.push('-');
    }
    for (position, digit) in whole.char_indices() {
        let digits_left = whole.len() - position;
        if position > 0 && digits_left.is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text + fraction
}

/// `1 service`, `1,000 services`, `2 parties`.
pub(crate) fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    if count == 1 {
        return format!("1 {noun}");
    }
    format!("{} {}", number(count as f64, 0), plural(noun))
}

fn plural(noun: &str) -> String {
    match noun {
        "party" => "parties".to_owned(),
        "mix" => "mixes".to_owned(),
        _ => format!("{noun}s"),
    }
}
