//! What stands around a grid and is none of its cells: the names of its rows and columns.

use sudoku_kit::Shape;

use super::draft::Row;
use crate::Alphabet;
use crate::read::recognise::{Token, cells};
use crate::read::spelling::Symbol;

/// Many people leave the letter I out of their labels, because it looks like a 1.
const LETTER_I: u8 = 9;

/// Whether the cells count up from `0`, `1` or `A`.
pub fn count_up(tokens: &[Token]) -> bool {
    let spell = |alphabet: Alphabet, values: &mut dyn Iterator<Item = u8>| {
        tokens.iter().all(|token| token.symbol.value(alphabet, Shape::MAX_SIZE) == values.next())
    };
    let alphabets = [Alphabet::Numbers, Alphabet::Digits, Alphabet::Hex, Alphabet::Letters];
    alphabets.into_iter().any(|alphabet| spell(alphabet, &mut (1..u8::MAX)))
        || spell(Alphabet::Letters, &mut (1..u8::MAX).filter(|&letter| letter != LETTER_I))
}

/// The square grid that is left of `rows` without the labels or closing marks at their ends.
pub fn remove(mut rows: Vec<Row>) -> Option<Vec<Row>> {
    let size = rows.len();
    let mut columns = 0..rows.first()?.tokens.len();
    let has_left_labels = count_up(&column(&rows, 0));
    if has_left_labels {
        columns.start += 1;
    }
    if columns.len() > size {
        let last = column(&rows, columns.end - 1);
        if count_up(&last) || is_closing_mark(&last, &rows) {
            columns.end -= 1;
        }
    }
    if columns.len() != size {
        return None;
    }
    for row in &mut rows {
        row.tokens = row.tokens[columns.clone()].to_vec();
    }
    rows.iter().all(|row| cells::is_row(&row.tokens)).then_some(rows)
}

fn column(rows: &[Row], index: usize) -> Vec<Token> {
    rows.iter().map(|row| row.tokens[index]).collect()
}

/// Whether every row ends in one sign that stands nowhere else, as rows do in LaTeX.
fn is_closing_mark(last: &[Token], rows: &[Row]) -> bool {
    let sign = last[0].symbol;
    let uses = rows.iter().flat_map(|row| &row.tokens).filter(|token| token.symbol == sign).count();
    matches!(sign, Symbol::Blank(_) | Symbol::Other)
        && last.iter().all(|token| token.symbol == sign)
        && uses == last.len()
}
