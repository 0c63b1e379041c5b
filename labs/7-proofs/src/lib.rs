//! Checkpoint 7: proofs.
//!
//! Every rule of Sudoku says the same thing: with this candidate placed, these few needs cannot
//! all be met. So you may invent any rule, if you return a [`Proof`] of each removal.
//!
//! Check your work with `cargo xtask check 7`.

#[allow(unused_imports, reason = "you will want this")]
use lab3_hidden_singles::places;
use sudoku_kit::proofs::{Candidate, Need, Proof};
use sudoku_kit::{Grid, Shape};

/// The *ways* to meet `need`: the candidates of `grid` that would meet it, in any order.
///
/// The one candidate of a known cell counts like any other.
///
/// ```
/// # use lab1_grid::new_grid;
/// # use lab7_proofs::ways;
/// # use sudoku_kit::{Cell, proofs::Need};
/// let grid = new_grid(&"123. .... .... ....".parse().unwrap());
/// let (first, last) = (Cell::new(0, 0), Cell::new(0, 3));
/// assert_eq!(ways(&grid, Need::Cell(first)), [(first, 1)]);
/// assert_eq!(ways(&grid, Need::Unit(grid.shape().row_of(first), 4)), [(last, 4)]);
/// ```
pub fn ways(grid: &Grid, need: Need) -> Vec<Candidate> {
    let _ = (&grid, &need); // Replace these two lines with your code.
    todo!("ways")
}

/// Whether two candidates *clash*: they are different, and there is a need that both would meet.
///
/// ```
/// # use lab7_proofs::clash;
/// # use sudoku_kit::{Cell, Shape};
/// let (corner, beside) = (Cell::new(0, 0), Cell::new(0, 1));
/// assert!(clash(Shape::NINE, (corner, 5), (beside, 5)));
/// assert!(!clash(Shape::NINE, (corner, 5), (beside, 6)));
/// ```
pub fn clash(shape: Shape, one: Candidate, other: Candidate) -> bool {
    let _ = (&shape, &one, &other); // Replace these two lines with your code.
    todo!("clash")
}

/// A choice that shows `proof` to be wrong, or `None` if the proof is right.
///
/// A *choice* is one way for each of the proof's needs, in the order of the needs. It shows the
/// proof to be wrong if no two of its ways clash, and none clashes with the candidate that the
/// proof removes. One candidate may be chosen for several needs. If there are several such
/// choices, any one is fine.
///
/// The proof may have any number of needs. It lists none of them twice, and the candidate that it
/// removes is still in `grid`.
///
/// ```
/// # use lab1_grid::new_grid;
/// # use lab7_proofs::counterexample;
/// # use sudoku_kit::{Cell, proofs::{Need, Proof}};
/// let grid = new_grid(&"3... .... .... ....".parse().unwrap());
/// let (corner, beside) = (Cell::new(0, 0), Cell::new(0, 1));
/// let proof = |value| Proof { removes: (beside, value), needs: vec![Need::Cell(corner)] };
/// assert_eq!(counterexample(&grid, &proof(3)), None);
/// assert_eq!(counterexample(&grid, &proof(4)), Some(vec![(corner, 3)]));
/// ```
pub fn counterexample(grid: &Grid, proof: &Proof) -> Option<Vec<Candidate>> {
    let _ = (&grid, &proof); // Replace these two lines with your code.
    todo!("counterexample")
}

/// A proof, with one need, of every removal that *locked candidates* allow in `grid`.
///
/// The rule: if all the places for a value in one unit lie in a second unit too, the value can go
/// from the other cells of the second.
///
/// `deduce` has stalled on `grid`. Any order is fine, a removal may come twice, and other right
/// proofs with one need do no harm.
pub fn locked_candidates(grid: &Grid) -> Vec<Proof> {
    let _ = &grid; // Replace these two lines with your code.
    todo!("locked_candidates")
}

/// A proof, with two needs at most, of every removal that *naked pairs* allow in `grid`.
///
/// The rule: if two cells of a unit have the same two candidates and no others, those two values
/// can go from the other cells of the unit. If a third cell has just those two, the grid has no
/// solution, and you may clear that cell or not.
///
/// `deduce` has stalled on `grid`. Any order is fine, a removal may come twice, and other right
/// proofs with two needs at most do no harm.
pub fn naked_pairs(grid: &Grid) -> Vec<Proof> {
    let _ = &grid; // Replace these two lines with your code.
    todo!("naked_pairs")
}

/// Proofs of removals from `grid`, each with `max_needs` needs at most, found in any way you like.
///
/// `deduce` has stalled on `grid`, and `max_needs` is 1, 2 or 3. One proof is enough: the caller
/// makes your removals, deduces, and asks again, until the puzzle is solved or you return none.
/// Every proof must be right in `grid` as it is now, and remove one of its candidates.
///
/// It need not find every proof that exists. For full marks, it must find one wherever your two
/// rules would, and finish the puzzles that the chapter lists.
pub fn find_proofs(grid: &Grid, max_needs: usize) -> Vec<Proof> {
    let _ = (&grid, &max_needs); // Replace these two lines with your code.
    todo!("find_proofs")
}
