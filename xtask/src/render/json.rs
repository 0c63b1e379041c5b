//! The report as JSON, which holds all of it.

use anyhow::Result;

use crate::model::Report;

/// The report as JSON.
pub fn render(report: &Report) -> Result<String> {
    Ok(serde_json::to_string_pretty(report)?)
}
