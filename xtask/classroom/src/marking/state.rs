//! `class.json`: all that a results folder knows. It is one file, so it changes all at once.

use serde::{Deserialize, Serialize};

use super::deadline::ListedTimes;
use super::history::History;
use super::ledger::Ledger;
use super::settings::Settings;

pub const FORMAT: u32 = 2;

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    pub format: u32,
    /// How many runs there have been, this one included.
    pub run: u32,
    #[serde(flatten)]
    pub settings: Settings,
    pub ledger: Ledger,
    pub history: History,
    #[serde(default)]
    pub listed_times: ListedTimes,
}

impl State {
    pub fn new(settings: Settings) -> Self {
        let (ledger, history) = (Ledger::default(), History::default());
        Self {
            format: FORMAT,
            run: 0,
            settings,
            ledger,
            history,
            listed_times: ListedTimes::default(),
        }
    }
}
