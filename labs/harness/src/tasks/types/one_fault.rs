//! Many small models, each asked about one filling that breaks at most one of its rules.
//!
//! The model is made to fit the filling, so the broken rule can have any shape, and any place in its
//! list. That finds a model which leaves out a rule that it takes to follow from the others.

use fastrand::Rng;

use super::fillings::near;
use super::inquiry::Inquiry;
use super::model::{Model, ModelKind};
use super::model_inputs::{random_pairs, random_regions, solved_sudoku};
use super::sets::{Set, fixed_sample, random_choice, with_awkward_values};

/// The height and width of a box, for each size of input.
const BOXES: [(usize, usize); 6] = [(2, 2), (2, 2), (2, 2), (1, 3), (2, 3), (3, 2)];

/// The inquiries for one of the five functions.
pub fn inquiries(kind: ModelKind) -> Vec<Inquiry> {
    match kind {
        ModelKind::Jigsaw => {
            let mut inquiries = fixed_sample(120, jigsaw);
            inquiries.extend(fixed_sample(120, |random, _| jigsaw_of_shifted_lines(random)));
            inquiries
        }
        ModelKind::Classic => fixed_sample(72, classic),
        ModelKind::Killer => fixed_sample(300, killer),
        ModelKind::Colouring => fixed_sample(120, map),
        ModelKind::Timetable => fixed_sample(240, timetable),
    }
}

/// A solved Sudoku whose rows, columns and values are shuffled.
fn shuffled_sudoku(random: &mut Rng, box_height: usize, box_width: usize) -> Vec<u8> {
    let size = box_height * box_width;
    let mut lines = |in_a_box: usize| {
        let mut lines = Vec::new();
        for group in random_choice(random, size / in_a_box, size) {
            let inside = random_choice(random, in_a_box, in_a_box);
            lines.extend(inside.iter().map(|line| group * in_a_box + line));
        }
        lines
    };
    let rows = lines(box_height);
    let columns = lines(box_width);
    let names = random_choice(random, size, size);
    let solved = solved_sudoku(box_height, box_width);
    let old_value = |cell: usize| solved[rows[cell / size] * size + columns[cell % size]];
    (0..size * size).map(|cell| names[usize::from(old_value(cell)) - 1] as u8 + 1).collect()
}

/// None, half or all of `values` as givens. In one list of three, a given is another value.
fn givens_of(random: &mut Rng, size: usize, values: &[u8]) -> Vec<Option<u8>> {
    let halves = random.u8(..=2);
    let mut givens: Vec<_> =
        values.iter().map(|&it| (random.u8(..2) < halves).then_some(it)).collect();
    if random.u8(..3) == 0 {
        givens[random.usize(..values.len())] = Some(random.u8(1..=size as u8));
    }
    givens
}

/// A solution of the `blank` Sudoku, or a filling near it that breaks as few rules as it can.
fn right_or_nearly(random: &mut Rng, blank: &Model, solution: Vec<u8>) -> Vec<u8> {
    if random.bool() {
        return solution;
    }
    let mut fillings = near(blank, &solution);
    let range = 1..=blank.size().unwrap_or_default() as u8;
    fillings.retain(|filling| filling.values.iter().all(|value| range.contains(value)));
    fillings.swap_remove(random.usize(..fillings.len())).values
}

fn classic(random: &mut Rng, scale: usize) -> Inquiry {
    let (box_height, box_width) = BOXES[scale - 1];
    let solution = shuffled_sudoku(random, box_height, box_width);
    let blank = Model::blank(box_height, box_width);
    let values = right_or_nearly(random, &blank, solution);
    let givens = givens_of(random, box_height * box_width, &values);
    Inquiry::only(Model::Classic { box_height, box_width, givens }, &values)
}

fn jigsaw(random: &mut Rng, scale: usize) -> Inquiry {
    let size = scale + 1;
    let mut values = shuffled_sudoku(random, 1, size);
    let mut regions = random_regions(random, size, &values);
    if random.bool() {
        regions.swap(random.usize(..values.len()), random.usize(..values.len()));
    } else {
        let blank =
            Model::Jigsaw { size, regions: regions.clone(), givens: vec![None; size * size] };
        values = right_or_nearly(random, &blank, values);
    }
    let givens = givens_of(random, size, &values);
    Inquiry::only(Model::Jigsaw { size, regions, givens }, &values)
}

/// A 4x4 whose regions look like rows or like columns, but most run on into the next line.
fn jigsaw_of_shifted_lines(random: &mut Rng) -> Inquiry {
    let size = 4;
    let cells = size * size;
    let transposed = |cell: usize| cell % size * size + cell / size;
    let mut values = shuffled_sudoku(random, 2, 2);
    if random.bool() {
        values = (0..cells).map(|cell| values[transposed(cell)]).collect();
    }
    let shift = random.usize(..cells);
    let down_the_columns = random.bool();
    let mut regions = Vec::new();
    for cell in 0..cells {
        let position = if down_the_columns { transposed(cell) } else { cell };
        regions.push((position + shift) % cells / size);
    }
    Inquiry::only(Model::Jigsaw { size, regions, givens: vec![None; cells] }, &values)
}

/// Up to `most` of the `variables`, in their order, no two of which have the same value.
fn with_different_values(variables: &[usize], values: &[u8], most: usize) -> Vec<usize> {
    let mut kept: Vec<usize> = Vec::new();
    for &variable in variables {
        if kept.len() < most && kept.iter().all(|&other| values[other] != values[variable]) {
            kept.push(variable);
        }
    }
    kept
}

/// Cells with different values. They are anywhere, or close in reading order, or in one column.
fn random_cage(random: &mut Rng, size: usize, values: &[u8]) -> Vec<usize> {
    let mut cells = random_choice(random, values.len(), values.len());
    let start = cells[0];
    match random.u8(..4) {
        0 => cells.sort_by_key(|cell| cell.abs_diff(start)),
        1 => cells.sort_by_key(|cell| cell % size != start % size),
        _ => {}
    }
    let most = if random.bool() { random.usize(1..=2) } else { random.usize(1..=size) };
    with_different_values(&cells, values, most)
}

/// Adds a variable with the value of one of the `group`, if there is one. It is often the nearest.
fn add_a_repeat(random: &mut Rng, group: &mut Vec<usize>, values: &[u8]) {
    let twin = group[random.usize(..group.len())];
    let mut others = random_choice(random, values.len(), values.len());
    others.retain(|&other| other != twin && values[other] == values[twin]);
    if random.bool() {
        others.sort_by_key(|other| other.abs_diff(twin));
    }
    group.extend(others.first());
    random.shuffle(group);
    if random.u8(..3) == 0 {
        group.sort_unstable();
    }
}

fn killer(random: &mut Rng, scale: usize) -> Inquiry {
    let (box_height, box_width) = BOXES[scale - 1];
    let size = box_height * box_width;
    let values = shuffled_sudoku(random, box_height, box_width);
    let with_total = |cells: Vec<usize>| {
        let total: u32 = cells.iter().map(|&cell| u32::from(values[cell])).sum();
        (cells, total)
    };
    let mut cages = Vec::new();
    for _ in 0..random.usize(..3) {
        cages.push(with_total(random_cage(random, size, &values)));
    }
    let (mut cells, total) = with_total(random_cage(random, size, &values));
    match random.u8(..6) {
        0 => cages.push((cells, total)),
        1 | 2 => {
            if random.u8(..3) == 0 {
                cages.push((cells.clone(), total));
            }
            let wrong = [total - 1, total + 1, 0, total + 256, total + 65_536];
            cages.push((cells, wrong[random.usize(..wrong.len())]));
        }
        _ => {
            add_a_repeat(random, &mut cells, &values);
            cages.push(with_total(cells));
        }
    }
    random.shuffle(&mut cages);
    Inquiry::only(Model::Killer { box_height, box_width, cages }, &values)
}

/// Puts any pair of two variables at any place in `pairs`.
fn add_any_pair(random: &mut Rng, pairs: &mut Vec<(usize, usize)>, variables: usize) {
    let pair = random_choice(random, variables, 2);
    pairs.insert(random.usize(..=pairs.len()), (pair[0], pair[1]));
}

fn map(random: &mut Rng, scale: usize) -> Inquiry {
    let countries = if scale == 6 { 70 } else { scale + 2 };
    let colours = [1, 2, 2, 3, 4, 255][random.usize(..6)];
    let values: Vec<u8> = (0..countries).map(|_| colours - random.u8(..colours.min(3))).collect();
    let mut borders = random_pairs(random, &values, u8::ne);
    add_any_pair(random, &mut borders, countries);
    Inquiry::only(Model::Colouring { countries, borders, colours }, &values)
}

fn timetable(random: &mut Rng, scale: usize) -> Inquiry {
    let exams = scale + 2;
    let range = with_awkward_values(random, &[(1..=scale as u8 + 1).collect()]).remove(0);
    let values: Vec<u8> = (0..exams).map(|_| range[random.usize(..range.len())]).collect();
    let mut times: Vec<Set> = vec![range; exams];
    for (own, value) in times.iter_mut().zip(&values) {
        own.retain(|time| time == value || random.bool());
    }
    let mut students = Vec::new();
    for _ in 0..random.usize(1..4) {
        let most = random.usize(1..=exams);
        students.push(with_different_values(&random_choice(random, exams, exams), &values, most));
    }
    let mut order = random_pairs(random, &values, u8::lt);
    order.truncate(random.usize(..=order.len()));
    if random.bool() {
        add_any_pair(random, &mut order, exams);
    } else {
        let mut clashing = students[0].clone();
        add_a_repeat(random, &mut clashing, &values);
        students.insert(random.usize(..=students.len()), clashing);
    }
    Inquiry::only(Model::Timetable { times, students, order }, &values)
}
