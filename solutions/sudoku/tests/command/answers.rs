use std::collections::HashSet;

use crate::*;

#[test]
fn solve_answers_each_puzzle_and_sums_up() {
    let ran = sudoku("solve --format line", &[PUZZLE, &repeated_given(), PUZZLE].concat());
    assert_eq!((ran.status, ran.out), (0, [SOLUTION, "no solution\n", SOLUTION].concat()));
    assert_says(&ran.err, "<stdin>:2: 7 is given twice in row 1, at r1c1 and r1c5\n");
    assert_says(&ran.err, "3 puzzles: 2 solved, 1 with no solution. Mean ");
    assert_eq!(sudoku("solve --quiet", PUZZLE).err, "");
}

#[test]
fn check_unique_tells_one_solution_from_several() {
    for strategy in ["", "--strategy fewest-options"] {
        let arguments = format!("solve --check-unique {strategy}");
        assert_eq!(printed(&arguments, PUZZLE), SOLUTION);
        let ran = sudoku(&arguments, &(blank() + PUZZLE));
        assert_eq!((ran.status, ran.out), (1, format!("several solutions\n{SOLUTION}")));
    }
}

#[test]
fn giving_up_is_not_no_solution() {
    // Plain order meets the flaw in the last row only after filling all the others.
    let flawed = ".".repeat(71) + "9" + "12345678.\n";
    assert_eq!(printed("solve", &flawed), "no solution\n");
    for (arguments, input) in [
        ("solve --strategy plain-order --timeout 20ms", flawed),
        ("count --limit 999999999999 --timeout 20ms", blank()),
    ] {
        let ran = sudoku(arguments, &input);
        assert_eq!((ran.status, &*ran.out), (3, "gave up\n"));
        assert_says(&ran.err, "--timeout");
    }
}

#[test]
fn slow_puzzles_are_listed_with_their_place() {
    let listed = sudoku("solve --quiet --slow 0", PUZZLE).err;
    assert!(listed.starts_with("<stdin>:1: took ") && listed.ends_with(PUZZLE), "{listed}");
    assert_eq!(sudoku("solve --quiet --slow 1h", PUZZLE).err, "");
}

#[test]
fn count_and_rate_print_a_line_for_each_puzzle() {
    let input = [PUZZLE, &blank(), &repeated_given()].concat();
    assert_eq!(printed("count --limit 7 --format line", &input), "1\n7\n0\n");
    assert_eq!(printed("rate", &input), "easy (propagation)\nseveral solutions\nno solution\n");
    assert_eq!(printed("count --size 4 --diagonals", &".".repeat(16)), "48\n");
}

#[test]
fn what_is_printed_is_read_back() {
    for shape in ["--size 4", "--box 3x2", "--size 9 --diagonals", "--size 12"] {
        let puzzles = printed(&format!("generate --seed 1 --count 2 {shape}"), "");
        let solutions = printed(&format!("solve --check-unique {shape}"), &puzzles);
        for format in ["line", "numbers", "grid", "csv"] {
            let converted = printed(&format!("convert --format {format} {shape}"), &puzzles);
            assert_eq!(printed(&format!("convert --spell digits {shape}"), &converted), puzzles);
            assert_eq!(printed(&format!("solve --spell digits {shape}"), &converted), solutions);
        }
    }
}

#[test]
fn a_puzzle_carries_its_shape_down_a_pipe_and_a_solution_is_bare() {
    let puzzle = printed("generate --seed 1 --box 3x2 --diagonals", "");
    assert_eq!(printed("count", &puzzle), "1\n");
    assert_eq!(printed("solve --format line", &puzzle).len(), 36 + 1);
    assert_eq!(printed("solve --format numbers", &puzzle).len(), 2 * 36);
}

#[test]
fn a_solution_is_spelt_as_its_puzzle_was() {
    let in_letters = |text| printed("convert --spell letters", text);
    assert!(in_letters(PUZZLE).starts_with("EC..G"));
    assert_eq!(printed("solve", &in_letters(PUZZLE)), in_letters(SOLUTION));
    assert!(printed("solve --format numbers", &in_letters(PUZZLE)).starts_with("5,3,4,6,"));
}

#[test]
fn generate_follows_its_seed_on_any_number_of_threads() {
    let first = sudoku("generate --count 6 --difficulty medium --threads 3", "");
    let seed = first.err.trim().strip_prefix("Using ").unwrap().trim_end_matches('.');
    let again = printed(&format!("generate --count 6 --difficulty medium --threads 1 {seed}"), "");
    assert_eq!(again, first.out, "{seed}");
    assert_eq!(again.lines().collect::<HashSet<_>>().len(), 6);
    assert_eq!(printed("rate --brief", &again), "medium\n".repeat(6));
}

#[test]
fn generate_fails_clearly_and_once() {
    let ran = sudoku("generate --size 4 --difficulty hard --attempts 5 --count 99999 --seed 1", "");
    assert_eq!((ran.status, &*ran.out, ran.err.lines().count()), (3, "", 1));
    assert_says(&ran.err, "found no hard 4x4 puzzle in 5 attempts");
}

#[test]
fn explain_gives_reasons_and_shows_where_rules_stall() {
    let puzzle = printed("generate --seed 1 --difficulty fiendish", "");
    let story = printed("explain", &puzzle);
    for part in ["only place for", "Every place for", "Guess that", "| ", "Take back", "Solved in"]
    {
        assert_says(&story, part);
    }
    assert!(story.ends_with(&printed("solve --format grid", &puzzle)));

    let stalled = printed("explain --stop-after hidden-singles", &puzzle);
    assert_says(&stalled, "The rules up to hidden singles stall after");
    assert_says(&stalled, "\nr9  | 5 ");
    assert!(!stalled.contains("Every place") && !stalled.contains("Guess"));
    assert_eq!(sudoku("explain --max-guesses 1", &puzzle).status, 3);
    assert_says(&printed("explain", &repeated_given()), "No solution: 7 is given twice in row 1");
}

#[test]
fn explain_says_when_there_is_a_second_solution() {
    assert_says(&printed("explain", "12.............."), "has a second solution");
    let proper = printed("generate --seed 1 --difficulty fiendish", "");
    assert!(!printed("explain", &proper).contains("second solution"));
}

#[test]
fn a_variant_in_a_title_is_obeyed_or_refused_unless_the_puzzle_is_classic() {
    let ran = sudoku("solve --format line", "X Sudoku\n1234341221434321");
    assert_eq!(ran.out, "no solution\n");
    assert_says(&ran.err, "<stdin>:2: line 1 seems to name diagonal Sudoku");
    let ran = sudoku(
        "solve --format line",
        include_str!("../../../../labs/tools/tests/files/jigsaw.txt"),
    );
    assert_eq!((ran.status, &*ran.out), (2, ""));
    assert_says(&ran.err, "map of regions, for jigsaw Sudoku, which is not supported");
    assert_eq!(printed("solve --format line --classic", &format!("Killer\n{PUZZLE}")), SOLUTION);
}

#[test]
fn a_page_shows_one_puzzle_and_keeps_its_title_as_text() {
    let input = format!("Puzzle: first\n{PUZZLE}Puzzle: <b>&\n{PUZZLE}");
    assert_says(&printed("explain --html --puzzle 2", &input), "<h1>&lt;b&gt;&amp;</h1>");
    assert_says(&printed("explain --html --puzzle first", &input), "<h1>first</h1>");
    for (arguments, cure) in [("explain --html", "--puzzle"), ("explain --puzzle 3", "1 to 2")] {
        let ran = sudoku(arguments, &input);
        assert_eq!((ran.status, &*ran.out), (2, ""));
        assert_says(&ran.err, cure);
    }
}

#[test]
fn bench_times_our_sets_or_a_file() {
    let table = printed("bench", "");
    let rows: Vec<Vec<&str>> = table.lines().map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(rows[1][..3], ["easy", "100", "100"]);
    assert_eq!(rows[2][..3], ["hard", "100", "100"]);
    assert_eq!(rows[3][..3], ["hardest", "100", "100"]);
    assert_eq!(rows[4][..2], ["random", "100"]);
    assert_says(&printed("bench --repeat 20 -", PUZZLE), "±");
}

#[test]
fn our_sets_have_the_ratings_that_they_claim() {
    for (set, rating) in [
        (include_str!("../../src/bin/sudoku/sets/easy.txt"), "easy\n"),
        (include_str!("../../src/bin/sudoku/sets/hard.txt"), "hard\n"),
        (include_str!("../../src/bin/sudoku/sets/hardest.txt"), "fiendish\n"),
    ] {
        assert_eq!(printed("rate --brief", set), rating.repeat(100));
    }
}

#[test]
fn mistakes_get_status_two_and_a_cure() {
    for (arguments, cure) in [
        ("solve no-such-file", "cannot open no-such-file"),
        ("solve .", "is a folder"),
        ("solve 1234341221434321", "echo 1234341221434321 | sudoku"),
        ("solve --timeout 0", "more than 0"),
        ("solve --timeout soon", "10ms"),
        ("solve --timeout 1e300", "at most a year"),
        ("solve --threads 0", "1..=1024"),
        ("solve --every 2", "--animate"),
        ("count --limit 0", "--limit"),
        ("generate --size 7", "not prime"),
        ("generate --size 9 --box 2x3", "leave one of them out"),
        ("generate --random 82", "81 cells"),
        ("enter", "needs a terminal"),
    ] {
        let ran = sudoku(arguments, PUZZLE);
        assert_eq!((ran.status, &*ran.out), (2, ""), "{arguments}");
        assert_says(&ran.err, cure);
    }
}

#[test]
fn every_command_has_examples_and_completions() {
    for command in ["solve", "count", "convert", "rate", "explain", "generate", "enter", "bench"] {
        assert_says(&printed(&format!("{command} --help"), ""), "Examples:\n  sudoku ");
    }
    for shell in ["bash", "zsh", "fish"] {
        assert_says(&printed(&format!("completions {shell}"), ""), "fewest-options");
    }
}
