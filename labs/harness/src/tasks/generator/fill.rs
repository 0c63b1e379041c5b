//! `fill`.

use sudoku_kit::board::{Board, Moves};
use sudoku_kit::generating::Random;
use sudoku_kit::{GaveUp, Puzzle};

use super::seeds;
use crate::check::{Call, fail_with};
use crate::diagnose::{Clue, Condition, Output, Samples, Task};
use crate::inputs::{Generator, Input};
use crate::reference::Masks;
use crate::runtime::Failure;
use crate::tasks::bitsets::Boards;
use crate::tasks::bitsets::moves::{self, Follower, counter, with_earlier_moves, wrong_budget};
use crate::tasks::bitsets::search::{OF_A_SEARCH, SAMPLES, is_a_quick_board, to_search};
use crate::tasks::common::conditions::OF_A_SHAPE;

/// The length of a random search is a matter of luck, so it gets more moves than others.
const PLENTY: u64 = 200_000;

/// The task `fill`.
pub struct Fill {
    /// The student's function.
    pub function: fn(&mut Board, &mut Random, &mut Moves) -> Result<bool, GaveUp>,
    /// How boxes are numbered.
    pub boards: Boards,
}

impl Fill {
    /// A call on the board that holds `puzzle`, with plenty of moves.
    pub fn on(&self, puzzle: &Puzzle, seed: u64) -> Call<'_, Result<bool, GaveUp>> {
        Call::new(self, Input { seed, ..Input::of_puzzle(puzzle) })
    }

    /// Expects the same solution of `puzzle` from the same seed, and others from other seeds.
    pub fn expect_the_seed_to_decide(&self, puzzle: &Puzzle) {
        let input = Input::of_puzzle(puzzle);
        seeds::expect_repeatable(self, &input);
        seeds::expect_variety(self, &input, "solution", |solution| solution);
        self.expect_every_choice_to_be_random(&input);
    }

    /// A search that shuffles only its first blank has no more results than there are values.
    fn expect_every_choice_to_be_random(&self, input: &Input) {
        let size = input.grid.shape.size();
        let mut found: Vec<Masks> = Vec::new();
        for seed in 0..4 * size as u64 {
            let solution = seeds::made_from(self, input, seed);
            if !found.contains(&solution) {
                found.push(solution);
            }
            if found.len() > size {
                return;
            }
        }
        let sentence = format!(
            "`fill` ran from {} different seeds, and returned only {} different solutions. A blank board has millions.",
            4 * size,
            found.len()
        );
        let text = "Only one choice is random. Shuffle the options of every blank, with the same `Random`.";
        fail_with(self, Failure::new(sentence).caused_by("seed-ignored", text));
    }
}

impl Task for Fill {
    fn signature(&self) -> &'static str {
        "fill(board, random, moves)"
    }

    fn call(&self, input: &Input) -> Output {
        let numbering = self.boards.numbering(input.grid.shape);
        let mut board = numbering.board(&input.grid);
        let follower = Follower::new(&input.grid, 1);
        let mut moves = follower.following(counter(input, PLENTY), Box::new(|_, _, _| None));
        let answer = (self.function)(&mut board, &mut Random::from_seed(input.seed), &mut moves);

        let output = numbering.output(answer, &board);
        if output.grid.shape != input.grid.shape {
            return output;
        }
        let breach = wrong_budget(input, answer.is_err(), &moves)
            .or_else(|| follower.trail().wrong_board(answer.ok()?, &output));
        output.with_breach(breach.map(|it| with_earlier_moves(input.earlier_moves, it)))
    }

    /// A search is checked as it is called, because that is when its moves are known.
    fn check(&self, _: &Input, _: &Output) -> Option<Failure> {
        None
    }

    fn generate(&self, source: &mut Generator) -> Input {
        to_search(source)
    }

    fn accepts(&self, input: &Input) -> bool {
        is_a_quick_board(input)
    }

    fn samples(&self) -> Samples {
        SAMPLES
    }

    fn clues(&self) -> Vec<Clue> {
        moves::CLUES.to_vec()
    }

    fn conditions(&self) -> &'static [&'static [Condition]] {
        &[OF_A_SEARCH, OF_A_SHAPE]
    }
}
