//! The natural order of table ids: numbers first, 2 before 10, B2 before B10.

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Piece<'a> {
    /// Without leading zeros, a longer number is a larger one, however long.
    Number {
        length: usize,
        digits: &'a [u8],
    },
    Word(Vec<u8>),
}

fn pieces(id: &str) -> Vec<Piece<'_>> {
    let chunks = id
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    chunks
        .map(|chunk| {
            if !chunk[0].is_ascii_digit() {
                return Piece::Word(chunk.to_ascii_lowercase());
            }
            let leading_zeros = chunk.iter().take_while(|digit| **digit == b'0').count();
            let digits = &chunk[leading_zeros..];
            Piece::Number {
                length: digits.len(),
                digits,
            }
        })
        .collect()
}

/// The positions of `ids`, from the first in order.
pub(crate) fn natural_order(ids: &[String]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..ids.len()).collect();
    order.sort_by_cached_key(|&index| (pieces(&ids[index]), &ids[index]));
    order
}

pub(super) fn natural_ranks(ids: &[String]) -> Vec<u16> {
    let mut ranks = vec![0; ids.len()];
    for (rank, index) in natural_order(ids).into_iter().enumerate() {
        ranks[index] = rank as u16;
    }
    ranks
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_come_first_and_count_by_value() {
        let ids = ["B10", "10", "b2", "2", "A", "2a"].map(String::from);
        assert_eq!(super::natural_ranks(&ids), [5, 2, 4, 0, 3, 1]);
    }
}
