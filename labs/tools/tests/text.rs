//! Decoding a file.

use sudoku_tools::text::decode;

#[test]
fn western_names_keep_their_letters() {
    for name in ["Zoë", "José Muñoz", "Søren Ågård", "Müller, Jürgen", "François", "Þór", "João"]
    {
        let row = format!("Student,ID\n{name},7\n");
        let latin1: Vec<u8> = row.chars().map(|letter| letter as u8).collect();
        assert_eq!(decode(&latin1), row);
        assert_eq!(decode(row.as_bytes()), row);
        assert_eq!(decode(format!("\u{feff}{row}").as_bytes()), row);
    }
    assert_eq!(decode(b"O\x92Brien, \x8aimon"), "O’Brien, Šimon");
}
