//! The members of a JSON array or object, one at a time, so that a long one takes no memory.

use serde_json::value::RawValue;
use serde_json::{Deserializer, from_str};

/// Each member in order, with its key in lower case. In an array, every key is empty.
#[derive(Clone)]
pub struct Members<'a> {
    rest: &'a str,
    has_keys: bool,
}

impl<'a> Members<'a> {
    /// `json` must be one valid value. If it is no array or object, it has no members.
    pub fn of(json: &'a str) -> Self {
        let rest = json.strip_prefix(['[', '{']).unwrap_or_default();
        Self { rest, has_keys: json.starts_with('{') }
    }

    /// The value of the first of `keys` that is there.
    pub fn get(&self, keys: &[&str]) -> Option<&'a str> {
        keys.iter().find_map(|wanted| Some(self.clone().find(|(key, _)| key == wanted)?.1))
    }

    fn next_value(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_start().trim_start_matches([',', ':']);
        if text.is_empty() || text.starts_with([']', '}']) {
            return None;
        }
        let mut values = Deserializer::from_str(text).into_iter::<&RawValue>();
        let value = values.next()?.ok()?;
        self.rest = &text[values.byte_offset()..];
        Some(value.get())
    }
}

impl<'a> Iterator for Members<'a> {
    type Item = (String, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        let mut key = String::new();
        if self.has_keys {
            key = from_str::<String>(self.next_value()?).unwrap_or_default().to_lowercase();
        }
        Some((key, self.next_value()?))
    }
}
