//! The count, mean and spread of some numbers.

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moments {
    pub(crate) count: usize,
    pub(crate) sum: f64,
    squares: f64,
}

impl Moments {
    pub(crate) fn push(&mut self, value: f64) {
        self.pool(Self {
            count: 1,
            sum: value,
            squares: value * value,
        });
    }

    pub(crate) fn pool(&mut self, other: Self) {
        *self = Self {
            count: self.count + other.count,
            sum: self.sum + other.sum,
            squares: self.squares + other.squares,
        };
    }

    pub(crate) fn mean(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }

    pub(crate) fn sd(self) -> Option<f64> {
        if self.count < 2 {
            return None;
        }
        let squared_deviations = (self.squares - self.mean()? * self.sum).max(0.0);
        Some((squared_deviations / (self.count - 1) as f64).sqrt())
    }
}

impl FromIterator<f64> for Moments {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut moments = Self::default();
        for value in values {
            moments.push(value);
        }
        moments
    }
}

/// A part of nothing is undefined.
pub(crate) fn ratio(part: f64, whole: f64) -> Option<f64> {
    (whole > 0.0).then(|| part / whole)
}
