//! Opens a results folder of any format. An older one is turned into today's, in memory.

mod course;
mod exported;
mod format_1;
mod format_2;
mod old_reports;
mod open;

pub use old_reports::OldReports;
pub use open::{OpenContext, Opened, open};
