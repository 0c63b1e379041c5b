//! What checkpoint 6 must do, from the smallest step up.

use lab6_generator::{count_solutions, fill, generate, is_unique, rate, remove_clues};
use rstest::{fixture, rstest};
use sudoku_harness::Exam;
use sudoku_harness::boards::{board, compare, explained, pair, puzzles, thinned};
use sudoku_harness::judge::generator as judge;
use sudoku_harness::judge::moves::keeps_budget;
use sudoku_kit::board::Moves;
use sudoku_kit::generating::{Random, Rating};
use sudoku_kit::{Cell, Puzzle, Shape};

const SHAPES: &[Shape] = &[Shape::FOUR, Shape::SIX, Shape::new(3, 2).unwrap()];

fn puzzle(cells: &str) -> Puzzle {
    cells.parse().unwrap()
}

fn plenty() -> Moves {
    Moves::with_budget(100_000)
}

#[fixture]
fn exam() -> Exam {
    Exam::begin(6)
}

mod task_1_count_solutions {
    use super::*;
    use pretty_assertions::assert_eq;

    fn expect_the_basics(exam: &Exam) {
        judge::count(count_solutions, &exam.example("chain-4x4").solution(), 100);
        for name in ["several-4x4", "chain-4x4", "hopeless-6x6", "wall-6x6"] {
            judge::count(count_solutions, &exam.example(name).puzzle, 100);
        }
        judge::count(count_solutions, &thinned(exam, "chain-9x9", 40), 100);
    }

    #[rstest]
    fn example_of_count_solutions(exam: Exam) {
        let mut mine = board(&puzzle("..34 3412 ..43 4321"));
        assert_eq!(
            count_solutions(&mut mine, 10, &mut plenty()),
            Ok(2),
            "{}",
            explained(&exam, expect_the_basics, "The four blanks take 1 and 2 in two ways.")
        );
    }

    #[rstest]
    fn counts_none_one_or_several(exam: Exam) {
        expect_the_basics(&exam);
    }

    #[rstest]
    fn stops_at_the_limit(exam: Exam) {
        for limit in 1..=12 {
            judge::count(count_solutions, &thinned(&exam, "chain-4x4", 15), limit);
        }
        judge::count(count_solutions, &Puzzle::blank(Shape::SIX), 5);
    }

    #[rstest]
    fn gives_up_past_its_budget(exam: Exam) {
        let start = board(&exam.example("wall-6x6").puzzle);
        keeps_budget("count_solutions", |moves| count_solutions(&mut start.clone(), 2, moves));
    }

    #[rstest]
    fn count_solutions_on_generated_puzzles(exam: Exam) {
        compare(&exam, SHAPES, 12, &|puzzle| judge::count(count_solutions, puzzle, 7));
    }
}

mod task_2_is_unique {
    use super::*;
    use pretty_assertions::assert_eq;

    fn expect_the_basics(exam: &Exam) {
        for name in ["chain-4x4", "several-4x4", "wall-6x6", "hopeless-6x6"] {
            judge::uniqueness(is_unique, &exam.example(name).puzzle);
        }
        let repeated =
            pair(Shape::FOUR, [Cell::new(0, 0), Cell::new(0, 3)], exam.value(Shape::FOUR));
        judge::uniqueness(is_unique, &repeated);
        judge::uniqueness(is_unique, &Puzzle::blank(Shape::SIX));
        let puzzle = exam.example("wall-6x6").puzzle;
        keeps_budget("is_unique", |moves| is_unique(&puzzle, moves));
    }

    #[rstest]
    fn example_of_is_unique(exam: Exam) {
        let answers = ["1.34 3412 ..43 4321", "..34 3412 ..43 4321"]
            .map(|cells| is_unique(&puzzle(cells), &mut plenty()));
        assert_eq!(
            answers,
            [Ok(true), Ok(false)],
            "{}",
            explained(
                &exam,
                expect_the_basics,
                "The first puzzle has one solution, and the second has two."
            )
        );
    }

    #[rstest]
    fn means_exactly_one(exam: Exam) {
        expect_the_basics(&exam);
    }

    #[rstest]
    fn is_unique_on_generated_puzzles(exam: Exam) {
        compare(&exam, SHAPES, 12, &|puzzle| judge::uniqueness(is_unique, puzzle));
    }
}

mod task_3_fill {
    use super::*;
    use pretty_assertions::assert_eq;

    fn expect_the_basics(exam: &Exam) {
        for puzzle in puzzles(exam, "wall-6x6") {
            judge::filling(fill, &puzzle, exam.number());
        }
        judge::filling(fill, &exam.example("hopeless-6x6").puzzle, exam.number());
        judge::filling(fill, &Puzzle::blank(Shape::NINE), exam.number());
        let start = board(&exam.example("wall-6x6").puzzle);
        keeps_budget("fill", |moves| fill(&mut start.clone(), &mut Random::from_seed(1), moves));
    }

    #[rstest]
    fn example_of_fill(exam: Exam) {
        let mut mine = board(&puzzle("12.. .4.2 2.4. ..21"));
        let answer = fill(&mut mine, &mut Random::from_seed(1), &mut plenty());
        assert_eq!(
            (answer, mine.to_puzzle()),
            (Ok(true), puzzle("1234 3412 2143 4321")),
            "{}",
            explained(&exam, expect_the_basics, "`12.. .4.2 2.4. ..21` has one solution.")
        );
    }

    #[rstest]
    fn finds_a_solution_if_there_is_one(exam: Exam) {
        expect_the_basics(&exam);
    }

    #[rstest]
    fn picks_its_grid_by_the_seed(exam: Exam) {
        let blank = Puzzle::blank(Shape::SIX);
        judge::follows_seed(&exam, "fill", "grid", |seed| judge::filling(fill, &blank, seed));
    }

    #[rstest]
    fn fill_on_generated_puzzles(exam: Exam) {
        compare(&exam, SHAPES, 12, &|puzzle| _ = judge::filling(fill, puzzle, 1));
    }
}

mod task_4_remove_clues {
    use super::*;
    use pretty_assertions::assert_eq;

    fn expect_the_basics(exam: &Exam) {
        for example in exam.shuffles("chain-4x4") {
            judge::thinning(remove_clues, &example.solution(), exam.number());
        }
        judge::thinning(remove_clues, &exam.example("chain-6x6").puzzle, exam.number());
        let full = exam.example("chain-4x4").solution();
        keeps_budget("remove_clues", |moves| {
            remove_clues(full.clone(), &mut Random::from_seed(1), moves)
        });
    }

    #[rstest]
    fn example_of_remove_clues(exam: Exam) {
        let minimal = puzzle("2... ...4 ...1 4...");
        let answer = remove_clues(minimal.clone(), &mut Random::from_seed(1), &mut plenty());
        assert_eq!(
            answer,
            Ok(minimal),
            "{}",
            explained(&exam, expect_the_basics, "A 4x4 needs four clues, so none of these can go.")
        );
        let full = puzzle("1234 3412 2143 4321");
        let answer = remove_clues(full, &mut Random::from_seed(1), &mut plenty());
        assert_eq!(
            answer.map(|thinned| thinned.givens().count() <= 6),
            Ok(true),
            "{}",
            explained(&exam, expect_the_basics, "A minimal 4x4 has six clues at most.")
        );
    }

    #[rstest]
    fn leaves_a_minimal_unique_puzzle(exam: Exam) {
        expect_the_basics(&exam);
    }

    #[rstest]
    fn picks_its_clues_by_the_seed(exam: Exam) {
        let full = exam.example("chain-4x4").solution();
        let thin = |seed| judge::thinning(remove_clues, &full, seed);
        judge::follows_seed(&exam, "remove_clues", "puzzle", thin);
    }

    #[rstest]
    fn remove_clues_on_generated_puzzles(exam: Exam) {
        compare(&exam, &SHAPES[..1], 12, &|puzzle| {
            if judge::has_one_solution(puzzle) {
                judge::thinning(remove_clues, puzzle, 1);
            }
        });
    }
}

mod task_5_generate {
    use super::*;
    use pretty_assertions::assert_eq;

    fn expect_the_basics(exam: &Exam) {
        for shape in [Shape::FOUR; 8].into_iter().chain([Shape::SIX]) {
            judge::generating(generate, shape, exam.number());
        }
        keeps_budget("generate", |moves| generate(Shape::FOUR, exam.number(), moves));
        judge::one_budget(generate, Shape::FOUR, exam.number());
    }

    #[rstest]
    fn example_of_generate(exam: Exam) {
        let made = generate(Shape::FOUR, 1, &mut plenty());
        assert_eq!(
            made.map(|made| (made.shape(), (4..=6).contains(&made.givens().count()))),
            Ok((Shape::FOUR, true)),
            "{}",
            explained(&exam, expect_the_basics, "A minimal 4x4 has four to six clues.")
        );
    }

    #[rstest]
    fn makes_a_minimal_unique_puzzle(exam: Exam) {
        expect_the_basics(&exam);
    }

    #[rstest]
    fn picks_its_puzzle_by_the_seed(exam: Exam) {
        let puzzle = |seed| judge::generating(generate, Shape::FOUR, seed);
        judge::follows_seed(&exam, "generate", "puzzle", puzzle);
        judge::follows_seed(&exam, "generate", "solution", |seed| {
            judge::solution_of(&puzzle(seed))
        });
        judge::clues_fall_anywhere(&exam, generate, Shape::FOUR);
    }

    #[rstest]
    fn generate_from_many_seeds(exam: Exam) {
        for seed in 0..12 {
            judge::generating(generate, Shape::FOUR, seed);
        }
        judge::generating(generate, Shape::FOUR, exam.number());
    }
}

mod task_6_rate {
    use super::*;
    use pretty_assertions::assert_eq;

    fn expect_the_basics(exam: &Exam) {
        for name in ["chain-4x4", "chain-6x6"] {
            let example = exam.example(name);
            judge::rates(rate, &example.solution());
            judge::rates(rate, &example.puzzle);
        }
    }

    #[rstest]
    fn example_of_rate(exam: Exam) {
        let ratings =
            ["1234 3412 2143 4321", "2... ...4 ...1 4..."].map(|cells| rate(&puzzle(cells)));
        assert_eq!(
            ratings,
            [Rating::Finished, Rating::Propagation],
            "{}",
            explained(
                &exam,
                expect_the_basics,
                "The first has no blank, and propagation solves the second."
            )
        );
    }

    #[rstest]
    #[case::in_6x6(["chain-6x6", "hidden-6x6", "wall-6x6"])]
    #[case::in_9x9(["chain-9x9", "hidden-9x9", "wall-9x9"])]
    fn names_the_weakest(exam: Exam, #[case] examples: [&str; 3]) {
        let full = exam.example(examples[0]).solution();
        judge::rating(&full, rate(&full), Rating::Finished);
        let ratings = [Rating::Propagation, Rating::HiddenSingles, Rating::Backtracking];
        for (name, expected) in examples.into_iter().zip(ratings) {
            let puzzle = exam.example(name).puzzle;
            judge::rating(&puzzle, rate(&puzzle), expected);
        }
    }

    #[rstest]
    fn does_not_call_the_impossible_solved(exam: Exam) {
        for name in ["dead-end-6x6", "no-place-6x6"] {
            let puzzle = exam.example(name).puzzle;
            judge::rating_of_the_impossible(&puzzle, rate(&puzzle));
        }
    }

    #[rstest]
    fn rate_on_generated_puzzles(exam: Exam) {
        compare(&exam, SHAPES, 10, &|puzzle| judge::rates(rate, puzzle));
    }
}
