//! What checkpoint 6 must do, from the smallest step up.
//!
//! Each task begins with an example. You can copy the lines inside it into a test of your own,
//! with `use sudoku_kit::*;`.
//!
//! In the other cases, `TASK.on(...)` calls your function and checks its whole contract.

use lab5_bitsets::{load, options, place};
use lab6_generator::{count_solutions, fill, generate, is_unique, rate, remove_clues};
use rstest::{fixture, rstest};
use sudoku_harness::setup::{
    EIGHT, EIGHTEEN, TALL_SIX, TWELVE, finished, forced, last_cell, late_dead_end, puzzle_with,
    two_solutions, without,
};
use sudoku_harness::tasks::bitsets::{Boards, with_groups_blank, with_large_options};
use sudoku_harness::tasks::generator::{
    CountSolutions, Fill, Generate, IsUnique, Made, Rate, RemoveClues,
};
use sudoku_harness::{Exam, Example, check};
use sudoku_kit::board::Moves;
use sudoku_kit::generating::{Random, Rating};
use sudoku_kit::{GaveUp, Puzzle, Shape};

const BOARDS: Boards = Boards::NumberedAsIn { place, options };
const COUNT: CountSolutions = CountSolutions { function: count_solutions, boards: BOARDS };
const IS_UNIQUE: IsUnique = IsUnique { function: is_unique, built_on: &[&COUNT] };
const FILL: Fill = Fill { function: fill, boards: BOARDS };
const REMOVE_CLUES: RemoveClues =
    RemoveClues { function: remove_clues, built_on: &[&COUNT, &IS_UNIQUE] };
const GENERATE: Generate =
    Generate { function: generate, built_on: &[&COUNT, &IS_UNIQUE, &FILL, &REMOVE_CLUES] };
const RATE: Rate = Rate { function: rate };

/// Enough for most ways of making a 9x9. The others may give up.
const MOVES_FOR_A_9X9: u64 = 12_000;

#[fixture]
fn exam() -> Exam {
    Exam::begin(6)
}

fn puzzle(cells: &str) -> Puzzle {
    cells.parse().unwrap()
}

fn example(name: &str) -> Puzzle {
    Example::named(name).puzzle
}

mod task_1_count_solutions {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_count_solutions(_exam: Exam) {
        check::example(&COUNT, || {
            let mut board = load(&"..34 3412 ..43 4321".parse().unwrap()).unwrap();
            let answer = count_solutions(&mut board, 10, &mut Moves::with_budget(1000));
            assert_eq!(answer, Ok(2), "The four blanks take 1 and 2 in two ways.");
        });
    }

    #[rstest]
    fn counts_none_one_or_several(_exam: Exam) {
        COUNT.on(&finished(Shape::FOUR), 100).returns(Ok(1));
        COUNT.on(&example("wall-6x6"), 100).returns(Ok(1));
        COUNT.on(&example("hopeless-6x6"), 100).returns(Ok(0));
        COUNT.on(&two_solutions(Shape::NINE), 100).returns(Ok(2));
        // In each, some blanks can be filled in two ways, and others in none.
        for Example { puzzle, .. } in Example::fixed("half-hopeless-6x6", 6) {
            COUNT.on(&puzzle, 1).returns(Ok(0));
        }
    }

    #[rstest]
    fn counts_every_solution_once(_exam: Exam) {
        // Two ways of beginning give each row and column the same values, but only one can be finished.
        for Example { puzzle, .. } in Example::fixed("lookalikes-6x6", 40) {
            COUNT.on(&puzzle, 100).returns(Ok(2));
        }
        for Example { puzzle, .. } in Example::fixed("many-6x6", 3) {
            COUNT.on(&puzzle, 1000).returns(Ok(82));
        }
        let two_values = puzzle("56.... ....56 ..6..5 .5..6. 6..5.. ..56..");
        COUNT.on(&two_values, 1000).with_budget(100_000).returns(Ok(768));
    }

    #[rstest]
    fn stops_at_the_limit(_exam: Exam) {
        for limit in 1..=12 {
            COUNT.on(&puzzle("1... .... .... ...."), limit).returns(Ok(limit));
        }
        COUNT.on(&Puzzle::blank(Shape::SIX), 5).returns(Ok(5));
        // A limit may be any number, however large.
        for limit in [(1 << 16) + 1, usize::MAX] {
            COUNT.on(&puzzle("1234 .... .... ...."), limit).returns(Ok(12));
        }
    }

    #[rstest]
    fn counting_gives_up_if_a_move_is_refused(_exam: Exam) {
        for budget in 0..8 {
            COUNT.on(&example("wall-6x6"), 2).with_budget(budget).returns(Err(GaveUp));
        }
        COUNT.on(&example("wall-6x6"), 2).returns(Ok(1));
        // Any move may be the one that is refused, also one that follows a solution.
        for budget in 0..80 {
            COUNT.on(&puzzle("1234 .... .... ...."), 6).with_budget(budget).keeps_its_contract();
        }
    }

    /// The 25x25 has 289 blanks.
    #[rstest]
    fn counts_past_255_in_every_shape(_exam: Exam) {
        check::every_shape(&COUNT);
        COUNT.on(&Puzzle::blank(Shape::FOUR), 1000).returns(Ok(288));
        COUNT.on(&Puzzle::blank(Shape::FOUR), 260).returns(Ok(260));
        COUNT.on(&forced(Shape::TWENTY_FIVE), 2).returns(Ok(1));
        for puzzle in with_large_options(&two_solutions(Shape::TWENTY_FIVE)) {
            COUNT.on(&puzzle, 3).returns(Ok(2));
        }
    }

    #[rstest]
    fn counts_on_generated_boards(exam: Exam) {
        check::generated_inputs(&COUNT, &exam);
        for shape in [TALL_SIX, EIGHT, Shape::NINE] {
            check::more_inputs(&COUNT, shape, 40);
        }
    }
}

/// A puzzle with no solution is the worst that a generator could let through, so each case has one.
mod task_2_is_unique {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_is_unique(_exam: Exam) {
        check::example(&IS_UNIQUE, || {
            let puzzles = ["1.34 3412 ..43 4321", "..34 3412 ..43 4321", "123. ...4 .... ...."];
            assert_eq!(
                puzzles
                    .map(|cells| is_unique(&cells.parse().unwrap(), &mut Moves::with_budget(1000))),
                [Ok(true), Ok(false), Ok(false)],
                "The first puzzle has one solution, the second has two, and the third has none."
            );
        });
    }

    #[rstest]
    fn unique_means_exactly_one_solution(_exam: Exam) {
        IS_UNIQUE.on(&finished(Shape::FOUR)).returns(Ok(true));
        IS_UNIQUE.on(&example("wall-6x6")).returns(Ok(true));
        IS_UNIQUE.on(&Puzzle::blank(Shape::SIX)).returns(Ok(false));
        IS_UNIQUE.on(&example("hopeless-6x6")).returns(Ok(false));
        IS_UNIQUE.on(&puzzle("1..1 .... .... ....")).returns(Ok(false));
        IS_UNIQUE.on(&puzzle("1234 1234 1234 1234")).returns(Ok(false));
        IS_UNIQUE.on(&example("wall-6x6")).with_budget(1).returns(Err(GaveUp));
        // Any move may be the one that is refused, also one that follows the solution.
        for budget in 2..80 {
            IS_UNIQUE.on(&example("wall-6x6")).with_budget(budget).keeps_its_contract();
        }
    }

    #[rstest]
    fn few_givens_or_empty_lines_decide_nothing(_exam: Exam) {
        IS_UNIQUE.on(&example("hopeless-6x6")).returns(Ok(false));
        for puzzle in [Shape::SIX, TALL_SIX].into_iter().flat_map(with_groups_blank) {
            IS_UNIQUE.on(&puzzle).keeps_its_contract();
        }
        // No 4x4, 6x6 or 9x9 with one solution has fewer givens than these.
        IS_UNIQUE.on(&puzzle("2... ...4 ...1 4...")).returns(Ok(true));
        IS_UNIQUE.on(&example("eight-6x6")).with_budget(100_000).returns(Ok(true));
        IS_UNIQUE.on(&example("seventeen-9x9")).with_budget(1000).keeps_its_contract();
    }

    #[rstest]
    fn decides_in_every_shape(_exam: Exam) {
        check::every_shape(&IS_UNIQUE);
        // The same values break a rule if the boxes are turned.
        let solved = finished(Shape::SIX);
        let givens: Vec<_> = solved.givens().collect();
        IS_UNIQUE.on(&solved).returns(Ok(true));
        IS_UNIQUE.on(&puzzle_with(TALL_SIX, &givens)).returns(Ok(false));
        IS_UNIQUE.on(&example("hopeless-6x6")).returns(Ok(false));
        IS_UNIQUE.on(&forced(Shape::TWENTY_FIVE)).returns(Ok(true));
    }

    #[rstest]
    fn decides_on_generated_puzzles(exam: Exam) {
        check::generated_inputs(&IS_UNIQUE, &exam);
        for shape in [TALL_SIX, EIGHT, Shape::NINE] {
            check::more_inputs(&IS_UNIQUE, shape, 40);
        }
    }
}

mod task_3_fill {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_fill(_exam: Exam) {
        check::example(&FILL, || {
            let mut board = load(&"12.. .4.2 2.4. ..21".parse().unwrap()).unwrap();
            let answer = fill(&mut board, &mut Random::from_seed(1), &mut Moves::with_budget(1000));
            assert_eq!(answer, Ok(true), "`12.. .4.2 2.4. ..21` has a solution.");
            let solution = "1234 3412 2143 4321".parse().unwrap();
            assert_eq!(board.to_puzzle(), solution, "`12.. .4.2 2.4. ..21` has only one solution.");
        });
    }

    #[rstest]
    fn finds_a_solution_if_there_is_one(_exam: Exam) {
        for (seed, wall) in (0..).zip(Example::fixed("wall-6x6", 12)) {
            FILL.on(&wall.puzzle, seed).returns(Ok(true)).and_leaves_values(&wall.solution());
        }
        let hopeless = example("hopeless-6x6");
        FILL.on(&hopeless, 1).returns(Ok(false)).and_leaves_values(&hopeless);
        FILL.on(&Puzzle::blank(Shape::NINE), 1).returns(Ok(true));
        // Even on a blank board, some random choices lead to a dead end.
        for seed in 0..20 {
            FILL.on(&Puzzle::blank(Shape::FOUR), seed).returns(Ok(true));
            FILL.on(&Puzzle::blank(Shape::SIX), seed).returns(Ok(true));
        }
        for budget in 0..8 {
            FILL.on(&example("wall-6x6"), 1).with_budget(budget).returns(Err(GaveUp));
        }
    }

    /// Most first choices on this board fail only after thousands of dead ends.
    #[rstest]
    fn goes_on_through_many_dead_ends(_exam: Exam) {
        let traps =
            puzzle("6.8.37.2 .....4.. 31...... .....183 1....... ....6... ........ .......1");
        FILL.on(&traps, 9).with_budget(45_000).keeps_its_contract();
    }

    #[rstest]
    fn the_seed_picks_the_solution(_exam: Exam) {
        FILL.expect_the_seed_to_decide(&Puzzle::blank(Shape::SIX));
    }

    #[rstest]
    fn fills_boards_of_every_shape(_exam: Exam) {
        check::every_shape(&FILL);
        FILL.on(&forced(Shape::TWENTY_FIVE), 1).with_budget(9).returns(Err(GaveUp));
        FILL.on(&Puzzle::blank(Shape::TWENTY_FIVE), 1).with_budget(400).returns(Err(GaveUp));
        FILL.on(&late_dead_end(Shape::TWENTY_FIVE), 1).returns(Ok(false));
    }

    #[rstest]
    fn fills_generated_boards(exam: Exam) {
        check::generated_inputs(&FILL, &exam);
        for shape in [TALL_SIX, EIGHT, Shape::NINE] {
            check::more_inputs(&FILL, shape, 40);
        }
    }
}

mod task_4_remove_clues {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_remove_clues(_exam: Exam) {
        check::example(&REMOVE_CLUES, || {
            let thinned = |cells: &str| {
                let mut moves = Moves::with_budget(100_000);
                remove_clues(cells.parse().unwrap(), &mut Random::from_seed(1), &mut moves)
            };
            let minimal = "2... ...4 ...1 4...";
            assert_eq!(
                thinned(minimal),
                Ok(minimal.parse().unwrap()),
                "A 4x4 needs four clues, so none of these can go."
            );
            let clues = thinned("1234 3412 2143 4321").map(|puzzle| puzzle.givens().count());
            assert_eq!(
                clues,
                clues.map(|count| count.clamp(4, 6)),
                "A minimal 4x4 has four to six clues."
            );
        });
    }

    #[rstest]
    fn leaves_a_minimal_puzzle_with_one_solution(_exam: Exam) {
        for (seed, example) in (0..).zip(Example::fixed("chain-4x4", 12)) {
            REMOVE_CLUES.on(&example.solution(), seed).returns(Made::AMinimalPuzzle);
        }
        REMOVE_CLUES.on(&example("chain-6x6"), 1).returns(Made::AMinimalPuzzle);
        // Only three clues are gone, and yet r3c2 is needed.
        for seed in 0..40 {
            REMOVE_CLUES.on(&puzzle("..34 3412 .143 4321"), seed).returns(Made::AMinimalPuzzle);
        }
        REMOVE_CLUES
            .on(&finished(Shape::NINE), 1)
            .with_budget(MOVES_FOR_A_9X9)
            .keeps_its_contract();
        for budget in 0..4 {
            REMOVE_CLUES.on(&finished(Shape::FOUR), 1).with_budget(budget).returns(Made::GaveUp);
        }
        // The move that is refused may belong to any clue, also the last.
        for budget in (4..200).step_by(3) {
            REMOVE_CLUES.on(&finished(Shape::FOUR), 1).with_budget(budget).keeps_its_contract();
        }
    }

    /// Each of these has one clue more than the fewest that its shape can have.
    #[rstest]
    fn the_last_spare_clue_goes_too(_exam: Exam) {
        for (seed, eight) in (0..).zip(Example::fixed("eight-6x6", 4)) {
            REMOVE_CLUES.on(&with_a_spare_clue(&eight), seed).returns(Made::AMinimalPuzzle);
        }
        let eighteen = with_a_spare_clue(&Example::named("seventeen-9x9"));
        REMOVE_CLUES.on(&eighteen, 1).with_budget(1000).keeps_its_contract();
    }

    fn with_a_spare_clue(example: &Example) -> Puzzle {
        let mut puzzle = example.puzzle.clone();
        let blank = puzzle.shape().cells().find(|&cell| puzzle.given(cell).is_none()).unwrap();
        puzzle.set(blank, example.solution().given(blank));
        puzzle
    }

    #[rstest]
    fn the_seed_picks_the_clues(_exam: Exam) {
        REMOVE_CLUES.expect_the_seed_to_decide(&finished(Shape::FOUR));
        REMOVE_CLUES.expect_any_clue_to_be_tried(&finished(Shape::TWENTY_FIVE));
    }

    /// A large puzzle takes long to make, so it is enough to work until the budget is spent.
    #[rstest]
    fn removes_clues_in_every_shape(_exam: Exam) {
        check::every_shape(&REMOVE_CLUES);
        REMOVE_CLUES.on(&finished(TWELVE), 1).with_budget(4000).keeps_its_contract();
        // Without its clue, r1c1 could be 10, and nothing else. This takes about 3,000 moves.
        let minimal = puzzle(
            "6......5.2 34..7..... ...A13...7 ..86...2.5 ..2...A...
             ....4.318. 594..6.... 1.A..5.8.. ..3.....A6 ..........",
        );
        REMOVE_CLUES.on(&minimal, 1).with_budget(15_000).keeps_its_contract();
    }

    #[rstest]
    fn removes_clues_from_generated_puzzles(exam: Exam) {
        check::generated_inputs(&REMOVE_CLUES, &exam);
    }
}

mod task_5_generate {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_generate(_exam: Exam) {
        check::example(&GENERATE, || {
            let made = generate(Shape::FOUR, 1, &mut Moves::with_budget(100_000));
            assert_eq!(made.as_ref().map(Puzzle::shape), Ok(Shape::FOUR), "The puzzle is a 4x4.");
            let clues = made.map(|puzzle| puzzle.givens().count());
            assert_eq!(
                clues,
                clues.map(|count| count.clamp(4, 6)),
                "A minimal 4x4 has four to six clues."
            );
        });
    }

    #[rstest]
    fn makes_a_minimal_puzzle_with_one_solution(_exam: Exam) {
        for shape in [Shape::FOUR, Shape::SIX, TALL_SIX] {
            GENERATE.on(shape, u64::MAX).returns(Made::AMinimalPuzzle);
        }
        GENERATE.on(Shape::NINE, 1).with_budget(MOVES_FOR_A_9X9).keeps_its_contract();
        for budget in 0..8 {
            GENERATE.on(Shape::FOUR, 0).with_budget(budget).returns(Made::GaveUp);
        }
    }

    #[rstest]
    fn the_seed_picks_the_puzzle(_exam: Exam) {
        GENERATE.expect_the_seed_to_decide(Shape::FOUR);
    }

    /// A large puzzle takes long to make, so it is enough to work until the budget is spent.
    #[rstest]
    fn generates_in_every_shape(_exam: Exam) {
        check::every_shape(&GENERATE);
    }

    #[rstest]
    fn generates_from_many_seeds(exam: Exam) {
        check::generated_inputs(&GENERATE, &exam);
    }
}

mod task_6_rate {
    use super::*;
    use pretty_assertions::assert_eq;

    #[rstest]
    fn example_of_rate(_exam: Exam) {
        check::example(&RATE, || {
            let puzzles = ["1234 3412 2143 4321", "2... ...4 ...1 4..."];
            assert_eq!(
                puzzles.map(|cells| rate(&cells.parse().unwrap())),
                [Rating::Finished, Rating::Propagation],
                "The first puzzle has no blank, and propagation solves the second."
            );
        });
    }

    #[rstest]
    #[case::in_6x6(["chain-6x6", "hidden-6x6", "wall-6x6"])]
    #[case::in_9x9(["chain-9x9", "hidden-9x9", "wall-9x9"])]
    fn names_the_weakest_rule(_exam: Exam, #[case] names: [&str; 3]) {
        let [chain, hidden, wall] = names.map(example);
        RATE.on(&finished(chain.shape())).returns(Rating::Finished);
        RATE.on(&chain).returns(Rating::Propagation);
        RATE.on(&hidden).returns(Rating::HiddenSingles);
        RATE.on(&wall).returns(Rating::Backtracking);
    }

    #[rstest]
    fn no_rule_solves_an_impossible_puzzle(_exam: Exam) {
        RATE.on(&example("chain-4x4")).returns(Rating::Propagation);
        RATE.on(&example("dead-end-6x6")).returns(Rating::Backtracking);
        RATE.on(&example("no-place-6x6")).returns(Rating::Backtracking);
        // These have only two blanks and one blank.
        RATE.on(&puzzle("1.34 3412 .243 4321")).returns(Rating::Backtracking);
        RATE.on(&puzzle("1134 3412 2143 432.")).returns(Rating::Backtracking);
        // A full grid that breaks a rule may be Finished or Backtracking.
        RATE.on(&puzzle("1234 1234 1234 1234")).keeps_its_contract();
    }

    #[rstest]
    fn rates_puzzles_of_every_shape(_exam: Exam) {
        check::every_shape(&RATE);
        let shape = Shape::SIXTEEN;
        RATE.on(&without(&finished(shape), &[last_cell(shape)])).returns(Rating::Propagation);
        RATE.on(&Puzzle::blank(shape)).returns(Rating::Backtracking);
        RATE.on(&two_solutions(EIGHTEEN)).returns(Rating::Backtracking);
        RATE.on(&example("hidden-18x18")).returns(Rating::HiddenSingles);
        RATE.on(&example("seventeen-9x9")).returns(Rating::HiddenSingles);
    }

    #[rstest]
    fn rates_generated_puzzles(exam: Exam) {
        check::generated_inputs(&RATE, &exam);
        for shape in [TALL_SIX, EIGHT, Shape::NINE] {
            check::more_inputs(&RATE, shape, 10);
        }
    }
}
