//! Times and lengths of time, as the systems write them and as people type them.

use std::str::FromStr;

use chrono::{Datelike, FixedOffset, NaiveDateTime, Weekday};

pub const DAY: i64 = 86_400;
const UNITS: [(&str, i64); 6] = [
    ("years", 365 * DAY),
    ("weeks", 7 * DAY),
    ("days", DAY),
    ("hours", 3600),
    ("minutes", 60),
    ("seconds", 1),
];
/// Both orders of day and month are tried, so a date that fits both is noticed.
const DATES: [&str; 10] = [
    "%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y",
    "%d %B %Y", "%B %d %Y",
];
const CLOCKS: [&str; 4] = ["%H:%M", "%H:%M:%S%.f", "%I:%M %p", "%I:%M:%S %p"];

/// What a clock said. No download names its time zone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Time {
    /// Seconds since that clock said 1970.
    pub wall: i64,
    /// Seconds east of UTC.
    pub offset: Option<i64>,
}

impl Time {
    pub fn on_the_wall(wall: i64) -> Self {
        Self { wall, offset: None }
    }

    /// How many seconds after `due` this is. Work that is due at 23:59 is on time at 23:59:59.
    pub fn after(self, due: Self) -> i64 {
        let zones = self.offset.zip(due.offset).map_or(0, |(own, dues)| dues - own);
        let seconds = self.wall + zones - due.wall;
        if due.wall % 60 == 0 { seconds - seconds.rem_euclid(60) } else { seconds }
    }
}

impl FromStr for Time {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (local, offset) = split_zone(text.trim());
        let spaced = local.replace(',', " ");
        let is_filler = |word: &&str| *word == "at" || word.parse::<Weekday>().is_ok();
        let mut local =
            Vec::from_iter(spaced.split_whitespace().filter(|word| !is_filler(word))).join(" ");
        if local.get(10..11) == Some("T") {
            local.replace_range(10..11, " ");
        }
        let formats = DATES.iter().flat_map(|date| CLOCKS.map(|clock| format!("{date} {clock}")));
        let mut readings = formats
            .filter_map(|format| NaiveDateTime::parse_from_str(&local, &format).ok())
            .filter(|time| time.year() >= 2000);
        let cure = "write a date and a time such as 2026-10-05 23:59";
        let time = readings.next().ok_or_else(|| format!("`{text}` cannot be read; {cure}"))?;
        if readings.any(|other| other != time) {
            return Err(format!("`{text}` could have the day or the month first; {cure}"));
        }
        Ok(Self { wall: time.and_utc().timestamp(), offset })
    }
}

fn split_zone(text: &str) -> (&str, Option<i64>) {
    if let Some(local) = ["Z", "UTC", "GMT"].iter().find_map(|zone| text.strip_suffix(zone)) {
        return (local, Some(0));
    }
    let with_offset = || {
        let (local, zone) = text.split_at(text.rfind(['+', '-'])?);
        let zone = zone.parse::<FixedOffset>().ok().filter(|_| local.contains(':'))?;
        Some((local, Some(zone.local_minus_utc().into())))
    };
    with_offset().unwrap_or((text, None))
}

/// The seconds in `15m`, `1h30m` or `2 days 3 hours`.
pub fn parse_duration(text: &str) -> Option<i64> {
    let text = text.to_lowercase().replace(' ', "");
    let (mut rest, mut seconds) = (text.as_str(), None);
    while !rest.is_empty() {
        let (count, tail) = rest.split_at(rest.find(char::is_alphabetic)?);
        let (unit, tail) = tail.split_at(tail.find(char::is_numeric).unwrap_or(tail.len()));
        let stem = unit.strip_suffix('s').filter(|stem| stem.len() > 1).unwrap_or(unit);
        let (_, size) = UNITS.iter().find(|(name, _)| name.starts_with(stem))?;
        *seconds.get_or_insert(0) += i64::from(count.parse::<u16>().ok()?) * size;
        rest = tail;
    }
    seconds
}

/// Such as `2 days 3 hours`.
pub fn describe(mut seconds: i64) -> String {
    let mut parts = Vec::new();
    for (name, size) in &UNITS[2..] {
        match seconds / size {
            0 => {}
            1 => parts.push(format!("1 {}", name.trim_end_matches('s'))),
            count => parts.push(format!("{count} {name}")),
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
    #[case("2026-10-25T20:05:00Z", 0)]
    #[case("2026-10-25 23:05:00 +0200", 3600)]
    fn times_are_read(#[case] text: &str, #[case] late_by: i64) {
        let due = "2026-10-25T16:05-04:00".parse().unwrap();
        assert_eq!(text.parse::<Time>().unwrap().after(due), late_by);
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
    #[case("15", None)]
    #[case("1 month", None)]
    fn durations_are_read(#[case] text: &str, #[case] seconds: Option<i64>) {
        assert_eq!(parse_duration(text), seconds);
    }
}
