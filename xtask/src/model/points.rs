//! Points that add up exactly.

use std::fmt;
use std::iter::Sum;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Points, kept in hundredths so that parts always add up to their whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(u64);

impl Points {
    /// The nearest number of points to `value`.
    pub fn new(value: f64) -> Self {
        Self((value * 100.0).round() as u64)
    }

    /// The points as a plain number.
    pub fn value(self) -> f64 {
        self.0 as f64 / 100.0
    }

    /// `count` shares that are as even as can be.
    pub fn split(self, count: usize) -> impl Iterator<Item = Self> {
        let count = count as u64;
        (0..count).map(move |index| {
            // The first shares each get one of the hundredths that are left over.
            let extra = u64::from(index < self.0 % count);
            Self(self.0 / count + extra)
        })
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        Self(points.map(|points| points.0).sum())
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}

/// Whole points are written as `20`, not `20.0`.
impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_multiple_of(100) {
            serializer.serialize_u64(self.0 / 100)
        } else {
            serializer.serialize_f64(self.value())
        }
    }
}

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        f64::deserialize(deserializer).map(Self::new)
    }
}
