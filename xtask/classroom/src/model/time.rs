//! Times and lengths of time, as the systems write them and as people type them.

use std::str::FromStr;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::fmt::friendly::SpanParser;
use jiff::fmt::strtime;
use jiff::tz::Offset;
use serde::{Deserialize, Serialize};

pub const DAY: i64 = 86_400;
const UNITS: [(&str, i64); 4] = [("day", DAY), ("hour", 3600), ("minute", 60), ("second", 1)];
/// Both orders of day and month are tried, so a date that fits both is noticed.
const DATES: [&str; 12] = [
    "%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y",
    "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y",
];
const CLOCKS: [&str; 4] = ["%H:%M", "%H:%M:%S%.f", "%I:%M %p", "%I:%M:%S %p"];
const WEEKDAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/// What a clock showed, in a zone that nothing names. No download names its zone.
///
/// It is stored as the seconds since that clock showed 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "i64", try_from = "i64")]
pub struct LocalTime(pub DateTime);

/// A time that a person typed. A local time and a zoned one cannot be compared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Time {
    Local(LocalTime),
    Zoned(Timestamp),
}

impl From<LocalTime> for i64 {
    fn from(time: LocalTime) -> Self {
        time.0.duration_since(Offset::UTC.to_datetime(Timestamp::UNIX_EPOCH)).as_secs()
    }
}

impl TryFrom<i64> for LocalTime {
    type Error = jiff::Error;

    fn try_from(seconds: i64) -> Result<Self, jiff::Error> {
        Ok(Self(Offset::UTC.to_datetime(Timestamp::from_second(seconds)?)))
    }
}

impl Time {
    /// How many seconds after `due` this is, unless only one of the two has a zone. Work that is
    /// due at 23:59 is on time at 23:59:59.
    pub fn after(self, due: Self) -> Option<i64> {
        let seconds = match (self, due) {
            (Self::Local(time), Self::Local(due)) => time.0.duration_since(due.0).as_secs(),
            (Self::Zoned(time), Self::Zoned(due)) => time.duration_since(due).as_secs(),
            _ => return None,
        };
        let is_whole_minute = due.seconds() % 60 == 0;
        Some(if is_whole_minute { seconds - seconds.rem_euclid(60) } else { seconds })
    }

    /// The seconds since 1970, on its own clock.
    pub fn seconds(self) -> i64 {
        match self {
            Self::Local(time) => time.into(),
            Self::Zoned(time) => time.as_second(),
        }
    }

    pub fn local(self) -> Option<LocalTime> {
        if let Self::Local(time) = self { Some(time) } else { None }
    }
}

impl FromStr for Time {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let cure = "write a date and a time such as 2026-10-05 23:59";
        let unreadable = || format!("`{text}` cannot be read; {cure}");
        let (local, offset) = split_zone(text.trim());
        let readings = readings(local);
        let &time = readings.first().ok_or_else(unreadable)?;
        if readings.iter().any(|&other| other != time) {
            return Err(format!("`{text}` could have the day or the month first; {cure}"));
        }
        match offset {
            Some(offset) => offset.to_timestamp(time).map(Self::Zoned).map_err(|_| unreadable()),
            None => Ok(Self::Local(LocalTime(time))),
        }
    }
}

/// Each way in which `text` can be read as a date and a time.
fn readings(text: &str) -> Vec<DateTime> {
    let text = text.replace(',', " ");
    let words = text.split_whitespace().filter(|word| *word != "at" && !is_weekday(word));
    let mut text = Vec::from_iter(words).join(" ");
    if text.get(10..11) == Some("T") {
        text.replace_range(10..11, " ");
    }
    let mut readings = Vec::new();
    for date in DATES.iter().filter(|date| fits_start(date, &text)) {
        for clock in CLOCKS {
            readings.extend(DateTime::strptime(format!("{date} {clock}"), &text));
        }
    }
    // A year of two digits could be a day or a month too.
    readings.retain(|time| time.year() >= 2000);
    readings
}

fn fits_start(format: &str, text: &str) -> bool {
    strtime::BrokenDownTime::parse_prefix(format, text).is_ok()
}

fn is_weekday(word: &str) -> bool {
    let word = word.to_lowercase();
    word.len() >= 3 && WEEKDAYS.iter().any(|day| day.starts_with(&word))
}

fn split_zone(text: &str) -> (&str, Option<Offset>) {
    if let Some(local) = ["Z", "UTC", "GMT"].iter().find_map(|zone| text.strip_suffix(zone)) {
        return (local, Some(Offset::UTC));
    }
    let Some(sign) = text.rfind(['+', '-']) else { return (text, None) };
    let (local, zone) = text.split_at(sign);
    // A dash before the clock is part of the date.
    if !local.contains(':') {
        return (text, None);
    }
    match strtime::parse("%z", zone).or_else(|_| strtime::parse("%:::z", zone)) {
        Ok(zone) => (local, zone.offset()),
        Err(_) => (text, None),
    }
}

/// The seconds in `15m`, `1h30m` or `2 days 3 hours`.
pub fn parse_duration(text: &str) -> Option<i64> {
    let span = SpanParser::new().parse_span(text.trim().to_lowercase()).ok()?;
    // A month has no fixed length.
    if span.is_negative() || span.get_months() != 0 {
        return None;
    }
    // Moodle counts 365 days to a year, so the span begins in a year that has 365.
    let duration = span.to_duration(jiff::civil::date(2001, 1, 1)).ok()?;
    Some(duration.as_secs())
}

/// Such as `2 days 3 hours`.
pub fn describe(mut seconds: i64) -> String {
    let mut parts = Vec::new();
    for (unit, size) in UNITS {
        match seconds / size {
            0 => {}
            1 => parts.push(format!("1 {unit}")),
            count => parts.push(format!("{count} {unit}s")),
        }
        seconds %= size;
    }
    parts.truncate(2);
    parts.join(" ")
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("2026-10-25 16:05", 0)]
    #[case("2026-10-25T16:05:59.5", 0)]
    #[case("Sunday, 25 October 2026, 4:06 PM", 60)]
    #[case("Oct 25, 2026 at 5:05pm", 3600)]
    #[case("10/26/2026 4:05:00\u{202f}PM", DAY)]
    #[case("24.10.2026 16:05", -DAY)]
    #[case("26 oct 2026 12:05 AM", 8 * 3600)]
    fn local_times_are_read(#[case] text: &str, #[case] late_by: i64) {
        let time: Time = text.parse().unwrap();
        assert_eq!(time.after("2026-10-25 16:05".parse().unwrap()), Some(late_by));
        assert_eq!(time.after("2026-10-25 16:05 -04:00".parse().unwrap()), None);
    }

    #[rstest]
    #[case("2026-10-25T20:05:00Z", 0)]
    #[case("2026-10-25 23:05:00 +0200", 3600)]
    fn zoned_times_are_read(#[case] text: &str, #[case] late_by: i64) {
        let time: Time = text.parse().unwrap();
        assert_eq!(time.after("2026-10-25T16:05-04:00".parse().unwrap()), Some(late_by));
        assert_eq!(time.after("2026-10-25 16:05".parse().unwrap()), None);
    }

    #[rstest]
    #[case("05/10/2026 16:05", "day or the month first")]
    #[case("25/10/26 16:05", "cannot be read")]
    #[case("2026-10-25", "cannot be read")]
    fn a_time_in_doubt_is_refused(#[case] text: &str, #[case] why: &str) {
        assert!(text.parse::<Time>().unwrap_err().contains(why));
    }

    #[rstest]
    #[case("1h30m", Some(5400))]
    #[case("2 days 3 hours", Some(2 * DAY + 3 * 3600))]
    #[case("5 mins 1 sec", Some(301))]
    #[case("1D", Some(DAY))]
    #[case("1 week", Some(7 * DAY))]
    #[case("1 year 2 days", Some(367 * DAY))]
    #[case("-5m", None)]
    #[case("15", None)]
    #[case("1 month", None)]
    fn durations_are_read(#[case] text: &str, #[case] seconds: Option<i64>) {
        assert_eq!(parse_duration(text), seconds);
    }
}
