use std::fmt;
use std::str::FromStr;

use sudoku_kit::Value;

/// How a file spells its values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Alphabet {
    /// `1` to `9`, then `A` for 10 up to `P` for 25.
    #[default]
    Digits,
    /// From `0`, which is the value 1, through `9` and `A` to `F`, and beyond for larger grids.
    Hex,
    /// `A` for 1 up to `Y` for 25.
    Letters,
    /// `1` to `25`, with something between them.
    Numbers,
}

impl Alphabet {
    const ALL: [Self; 4] = [Self::Digits, Self::Hex, Self::Letters, Self::Numbers];

    /// How `value` is spelt, or `?` if no grid can hold it.
    ///
    /// ```
    /// use sudoku_tools::Alphabet;
    ///
    /// assert_eq!(Alphabet::Digits.spell(16), "G");
    /// assert_eq!(Alphabet::Hex.spell(16), "F");
    /// assert_eq!(Alphabet::Letters.spell(16), "P");
    /// assert_eq!(Alphabet::Numbers.spell(16), "16");
    /// ```
    pub fn spell(self, value: Value) -> &'static str {
        const FROM_TEN: [&str; 16] = [
            "10", "11", "12", "13", "14", "15", "16", "17", "18", "19", "20", "21", "22", "23",
            "24", "25",
        ];
        let value = usize::from(value);
        if value == 0 {
            return "?";
        }
        if self == Self::Numbers && value >= 10 {
            return FROM_TEN.get(value - 10).unwrap_or(&"?");
        }
        self.symbols().get(value - 1..value).unwrap_or("?")
    }

    /// The values that take one character, in order.
    fn symbols(self) -> &'static str {
        match self {
            Self::Digits => "123456789ABCDEFGHIJKLMNOP",
            Self::Hex => "0123456789ABCDEFGHIJKLMNO",
            Self::Letters => "ABCDEFGHIJKLMNOPQRSTUVWXY",
            Self::Numbers => "123456789",
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Digits => "digits",
            Self::Hex => "hex",
            Self::Letters => "letters",
            Self::Numbers => "numbers",
        }
    }
}

/// The name that `--alphabet` takes.
impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Alphabet {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| {
            "the alphabets are digits (1-9, A-P), hex (0-9, A-F), letters (A-Y) and numbers (1-25)"
                .into()
        })
    }
}
