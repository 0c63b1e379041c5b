//! What the pages share. Each is one file, with no script and nothing to fetch.

use anyhow::Result;
use askama::Template;
use serde::{Deserialize, Serialize};
use xtask::system::text::printable;

/// The page. The templates escape markup, and this takes out control characters.
pub fn render(page: &impl Template) -> Result<String> {
    Ok(printable(&page.render()?))
}

/// So many out of so many, which a page draws as a bar.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Fraction {
    pub part: usize,
    pub whole: usize,
}

impl Fraction {
    pub fn percent(self) -> f64 {
        100.0 * self.part as f64 / self.whole.max(1) as f64
    }
}
