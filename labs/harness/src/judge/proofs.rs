//! Checkpoint 7. A proof is checked without knowing which rule found it.

use std::collections::BTreeSet;

use fastrand::Rng;
use sudoku_kit::proofs::{Candidate, Need, Proof, placements};
use sudoku_kit::{Cell, Grid, Outcome, Shape};

use crate::masks::Masks;
use crate::oracle::{self, Deduction};
use crate::{Exam, Failure};

/// The named example, shuffled, where deduction stalls.
pub fn stalled(exam: &Exam, name: &str) -> Grid {
    wall_of(&exam.example(name).start()).expect("deduction stalls on this example")
}

/// Where deduction stalls, if it does.
fn wall_of(grid: &Grid) -> Option<Grid> {
    let end = oracle::closure(&Masks::of(grid), Deduction::Both);
    Some(end.filter(|end| oracle::outcome(Some(end)) == Outcome::Stalled)?.to_grid())
}

/// The cells' needs, and then the units'.
fn needs(shape: Shape) -> Vec<Need> {
    let mut needs: Vec<Need> = shape.cells().map(Need::Cell).collect();
    for unit in shape.units() {
        needs.extend(shape.values().map(|value| Need::Unit(unit, value)));
    }
    needs
}

fn cells_of(candidates: &[Candidate]) -> Vec<Cell> {
    candidates.iter().map(|&(cell, _)| cell).collect()
}

/// Asks for the ways to meet every need of `grid`.
pub fn ways(ways: fn(&Grid, Need) -> Vec<Candidate>, grid: &Grid) {
    for need in needs(grid.shape()) {
        let (answer, right) = (ways(grid, need), need.ways_in(grid));
        if answer.len() != right.len() || !right.iter().all(|way| answer.contains(way)) {
            Failure::new(format!("The ways for {need:?} are {right:?}, but you gave {answer:?}."))
                .showing("The grid", grid)
                .focus(cells_of(&right))
                .raise();
        }
    }
}

/// Asks whether `one` clashes with each candidate of an open `grid`.
pub fn clashes(clash: fn(Shape, Candidate, Candidate) -> bool, grid: &Grid, one: Candidate) {
    let shape = grid.shape();
    for cell in shape.cells() {
        for other in shape.values().map(|value| (cell, value)) {
            let shared = Need::shared(grid, one, other).filter(|_| one != other);
            if clash(shape, one, other) != shared.is_some() {
                let both = placements(&[one, other]);
                Failure::new(match shared {
                    Some(need) => format!("In a {shape} grid, {both} clash: {need} just once."),
                    None if one == other => format!("{both} are one candidate, so do not clash."),
                    None => format!("In a {shape} grid, {both} share no need, so do not clash."),
                })
                .raise();
            }
        }
    }
}

type Checker = fn(&Grid, &Proof) -> Option<Vec<Candidate>>;

/// Asks `checker` about one proof.
pub fn verdict(checker: Checker, grid: &Grid, proof: &Proof) {
    let (answer, overlooked) = (checker(grid, proof), proof.overlooked(grid));
    let (why, shown) = match (answer, overlooked) {
        (None, None) => return,
        (None, Some(choice)) => {
            let used: BTreeSet<&Candidate> = choice.iter().chain([&proof.removes]).collect();
            let twice =
                if used.len() > choice.len() { "" } else { ". A candidate may be used twice" };
            (
                format!("you found no counterexample. Here is one: {}{twice}", placements(&choice)),
                choice,
            )
        }
        (Some(choice), _) => match fault_in(&choice, grid, proof) {
            Some(why) => (format!("you gave the counterexample {choice:?}. But {why}"), Vec::new()),
            None => return,
        },
    };
    Failure::new(format!("For the proof \"{proof}\", {why}."))
        .showing("The grid", grid)
        .focus([proof.removes.0])
        .evidence(cells_of(&shown))
        .raise()
}

fn fault_in(choice: &[Candidate], grid: &Grid, proof: &Proof) -> Option<String> {
    if choice.len() != proof.needs.len() {
        return Some(format!("it should have one way for each need: {}", proof.needs.len()));
    }
    let mut placed = vec![proof.removes];
    for (need, &way) in proof.needs.iter().zip(choice) {
        if !need.ways_in(grid).contains(&way) {
            return Some(format!("{way:?} stands where {need}, and is not a way to meet that"));
        }
        let clashes =
            |&&other: &&Candidate| other != way && Need::shared(grid, other, way).is_some();
        if let Some(&other) = placed.iter().find(clashes) {
            return Some(format!("{} clash", placements(&[other, way])));
        }
        placed.push(way);
    }
    None
}

/// Asks `checker` about proofs with `count` needs, right and wrong, on grids with few candidates.
///
/// The first grids are the same on every seed, so that a mistake always costs the same cases.
pub fn verdicts(checker: Checker, exam: &Exam, shape: Shape, count: usize) {
    let all = needs(shape);
    for seed in (0..12).chain([exam.number()]) {
        let (mut rng, mut grid) = (Rng::with_seed(seed), Grid::empty(shape));
        for cell in shape.cells() {
            grid.set(cell, (0..rng.u8(2..=3)).map(|_| rng.u8(shape.values())).collect());
        }
        for _ in 0..30 {
            let cell = Cell::new(usize::from(rng.u8(shape.values())) - 1, rng.u8(..4).into());
            let mut last = pick(&mut rng, &Need::Cell(cell).ways_in(&grid));
            let mut proof = Proof { removes: last, needs: Vec::new() };
            // Each need has a way that bears on the one before, or most proofs would be wrong.
            while proof.needs.len() < count {
                let need = pick(&mut rng, &all);
                let ways = need.ways_in(&grid);
                if ways.iter().any(|&way| Need::shared(&grid, way, last).is_some()) {
                    last = pick(&mut rng, &ways);
                    proof.needs.insert(rng.u8(..=proof.needs.len() as u8).into(), need);
                }
            }
            verdict(checker, &grid, &proof);
        }
    }
}

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.u32(..items.len() as u32) as usize]
}

/// Fails the case at the first of `proofs` that is wrong, and draws what it overlooked.
fn expect_right(proofs: &[Proof], grid: &Grid, max_needs: usize) {
    for proof in proofs {
        let Some(flaw) = proof.flaw(grid, max_needs) else { continue };
        let caption = if flaw.choice.is_empty() { "The grid" } else { "The way that it overlooks" };
        Failure::new(&flaw.sentence)
            .showing(caption, &proof.picture(grid, &flaw))
            .focus(Some(proof.removes.0).filter(|&cell| grid.shape().contains(cell)))
            .evidence(cells_of(&flaw.choice))
            .pattern(!flaw.choice.is_empty(), "overlooked-way", OVERLOOKED)
            .raise();
    }
}

const OVERLOOKED: &str = "Every need of the proof can be met with the candidate in place. Either \
    the candidate must stay, or these needs are not the reason.";

/// Checks `proofs`, and that they make every removal which one of the lists of `needs` proves.
fn expect_all(proofs: &[Proof], grid: &Grid, max_needs: usize, lists: Vec<Vec<Need>>) {
    expect_right(proofs, grid, max_needs);
    for needs in lists {
        let ways = needs[0].ways_in(grid);
        let mut proof = Proof { removes: ways[0], needs };
        let values: BTreeSet<_> = ways.iter().map(|&(_, value)| value).collect();
        for cell in grid.shape().cells() {
            for &value in grid.candidates(cell).intersection(&values) {
                proof.removes = (cell, value);
                if proofs.iter().all(|it| it.removes != proof.removes)
                    && proof.overlooked(grid).is_none()
                {
                    let reason = proof.needs.iter().flat_map(|need| cells_of(&need.ways_in(grid)));
                    Failure::new(format!("A removal is missing: {proof}."))
                        .showing("The grid", grid)
                        .focus([cell])
                        .evidence(reason)
                        .raise();
                }
            }
        }
    }
}

/// The candidates that `proofs` remove, in order and once each.
///
/// The case fails if one of them is wrong in `grid`, or has more than `max_needs` needs.
pub fn removals(proofs: &[Proof], grid: &Grid, max_needs: usize) -> Vec<Candidate> {
    expect_right(proofs, grid, max_needs);
    Vec::from_iter(BTreeSet::from_iter(proofs.iter().map(|proof| proof.removes)))
}

/// Judges `proofs` as all of the locked candidates of a stalled `grid`.
pub fn locked_candidates(grid: &Grid, proofs: &[Proof]) {
    let mut needs = needs(grid.shape()).split_off(grid.shape().cell_count());
    needs.retain(|need| need.ways_in(grid).len() > 1);
    expect_all(proofs, grid, 1, needs.iter().map(|&need| vec![need]).collect());
}

/// Judges `proofs` as all of the naked pairs of a stalled `grid`.
pub fn naked_pairs(grid: &Grid, proofs: &[Proof]) {
    let mut pairs = Vec::new();
    for one in grid.shape().cells().filter(|&cell| grid.candidates(cell).len() == 2) {
        for other in grid.shape().cells() {
            if one < other && grid.candidates(one) == grid.candidates(other) {
                pairs.push(vec![Need::Cell(one), Need::Cell(other)]);
            }
        }
    }
    expect_all(proofs, grid, 2, pairs);
}

type Finder = fn(&Grid, usize) -> Vec<Proof>;

/// Uses the proofs from `find` until there are no more. Returns the grid if that does not solve it.
pub fn wall(find: Finder, mut grid: Grid, max_needs: usize) -> Option<Grid> {
    loop {
        let proofs = find(&grid, max_needs);
        expect_right(&proofs, &grid, max_needs);
        if proofs.is_empty() {
            return Some(grid);
        }
        proofs.iter().for_each(|proof| _ = grid.remove(proof.removes.0, proof.removes.1));
        grid = wall_of(&grid)?;
    }
}

/// Fails the case unless the proofs from `find` solve the named example.
pub fn finishes(find: Finder, exam: &Exam, name: &str, max_needs: usize) {
    exam.explain_timeout(&format!(
        "Out of time: `find_proofs` was still looking, in a shuffled copy of `{name}` with \
         `max_needs` at {max_needs}. Unless a loop of yours never ends, it tries too many sets of \
         needs, or spends too long on each. Most needs are met already, and can be left out. Look \
         for short proofs first, and return as soon as you have one."
    ));
    if let Some(grid) = wall(find, stalled(exam, name), max_needs) {
        Failure::new(format!(
            "`find_proofs` found nothing in this shuffled copy of `{name}`, with `max_needs` at \
             {max_needs}. There is a proof to find. To see where you stall in the puzzle itself, \
             run `cargo xtask trace 7 {name}`."
        ))
        .showing("The grid", &grid)
        .raise();
    }
}
