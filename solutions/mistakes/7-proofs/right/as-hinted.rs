//! The hints of tasks 1 to 5, and a finder that tries linked sets of needs. It has lists and no bits.

use sudoku_kit::proofs::{Candidate, Need, Proof};
use sudoku_kit::{Grid, Shape};

/// With pushes.
pub fn ways(grid: &Grid, need: Need) -> Vec<Candidate> {
    let mut found = Vec::new();
    match need {
        Need::Cell(at) => grid.candidates(at).iter().for_each(|&it| found.push((at, it))),
        Need::Unit(unit, wanted) => {
            for at in lab3_hidden_singles::places(grid, unit, wanted) {
                found.push((at, wanted));
            }
        }
    }
    found
}

/// By the units that hold both.
pub fn clash(shape: Shape, one: Candidate, other: Candidate) -> bool {
    match (one.0 == other.0, one.1 == other.1) {
        (false, true) => shape.units_of(one.0).zip(shape.units_of(other.0)).any(|(a, b)| a == b),
        (same_cell, same_value) => same_cell && !same_value,
    }
}

fn choices(shape: Shape, lists: &[&Vec<Candidate>]) -> Vec<Vec<Candidate>> {
    let Some((last, others)) = lists.split_last() else { return vec![Vec::new()] };
    let mut all = Vec::new();
    for choice in choices(shape, others) {
        for &way in *last {
            if !hits(shape, &choice, way) {
                all.push(choice.iter().copied().chain([way]).collect());
            }
        }
    }
    all
}

fn hits(shape: Shape, choice: &[Candidate], target: Candidate) -> bool {
    choice.iter().any(|&way| clash(shape, way, target))
}

/// The first of all the choices.
pub fn counterexample(grid: &Grid, proof: &Proof) -> Option<Vec<Candidate>> {
    let lists: Vec<Vec<Candidate>> = proof.needs.iter().map(|&need| ways(grid, need)).collect();
    let all = choices(grid.shape(), &Vec::from_iter(&lists));
    all.into_iter().find(|choice| !hits(grid.shape(), choice, proof.removes))
}

type Open = (Need, Vec<Candidate>);

/// The needs with two ways or more, fewest first, and the candidates of the open cells.
fn survey(grid: &Grid) -> (Vec<Open>, Vec<Candidate>) {
    let with_ways = |need| (need, ways(grid, need));
    let mut open: Vec<Open> = grid.shape().cells().map(Need::Cell).map(with_ways).collect();
    open.retain(|it| it.1.len() > 1);
    let targets = open.iter().flat_map(|it| it.1.clone()).collect();
    for unit in grid.shape().units() {
        open.extend(grid.shape().values().map(|value| with_ways(Need::Unit(unit, value))));
    }
    open.retain(|it| it.1.len() > 1);
    open.sort_by_key(|it| it.1.len());
    (open, targets)
}

fn proved_by(shape: Shape, set: &[&Open], targets: &[Candidate]) -> Vec<Proof> {
    let all = choices(shape, &Vec::from_iter(set.iter().map(|it| &it.1)));
    let gone = targets.iter().filter(|&&it| all.iter().all(|choice| hits(shape, choice, it)));
    gone.map(|&removes| Proof { removes, needs: set.iter().map(|it| it.0).collect() }).collect()
}

/// Each need alone.
pub fn locked_candidates(grid: &Grid) -> Vec<Proof> {
    let (open, targets) = survey(grid);
    open.iter().flat_map(|need| proved_by(grid.shape(), &[need], &targets)).collect()
}

/// Each two cells that are alike.
pub fn naked_pairs(grid: &Grid) -> Vec<Proof> {
    let (open, targets) = survey(grid);
    let values = |it: &Open| Vec::from_iter(it.1.iter().map(|way| way.1));
    let cells = Vec::from_iter(open.iter().filter(|it| matches!(it, (Need::Cell(_), _))));
    let mut found = Vec::new();
    for &a in cells.iter().filter(|it| it.1.len() == 2) {
        for &b in cells.iter().filter(|it| it.0 < a.0 && values(it) == values(a)) {
            found.extend(proved_by(grid.shape(), &[a, b], &targets));
        }
    }
    found
}

/// The first linked set that proves anything.
pub fn find_proofs(grid: &Grid, max_needs: usize) -> Vec<Proof> {
    let (shape, (open, targets)) = (grid.shape(), survey(grid));
    let singles = locked_candidates(grid);
    if max_needs == 1 || !singles.is_empty() {
        return singles;
    }
    let touch = |a: &Open, b: &Open| a.1.iter().any(|&way| hits(shape, &b.1, way));
    let mut links: Vec<Vec<usize>> = vec![Vec::new(); open.len()];
    for (i, a) in open.iter().enumerate() {
        for j in (0..i).filter(|&j| touch(a, &open[j])) {
            let found = proved_by(shape, &[a, &open[j]], &targets);
            if !found.is_empty() {
                return found;
            }
            links[i].push(j);
            links[j].push(i);
        }
    }
    for i in (0..open.len()).filter(|_| max_needs > 2) {
        for &j in links[i].iter().filter(|&&j| j < i) {
            let thirds = links[j].iter().filter(|k| !links[i].contains(k));
            for &k in thirds.chain(links[i].iter().filter(|&&k| k < j)).filter(|&&k| k < i) {
                let found = proved_by(shape, &[&open[i], &open[j], &open[k]], &targets);
                if !found.is_empty() {
                    return found;
                }
            }
        }
    }
    Vec::new()
}
