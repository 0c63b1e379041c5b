//! The instructor's files, parsed into values. The rows name students, but are not matched here.

pub mod adjustments;
pub mod manual_items;
pub mod marks;
pub mod pairs;
pub mod sheet;
mod table;

pub use table::RowSubject;
