//! Random models, each with a solution.

use fastrand::Rng;

use super::inquiry::Inquiry;
use super::model::{Model, ModelKind};
use super::sets::{Set, random_choice, random_set_from_one};

/// The values of one solved Sudoku with these boxes, in reading order.
pub fn solved_sudoku(box_height: usize, box_width: usize) -> Vec<u8> {
    let size = box_height * box_width;
    let shift = |row: usize| row % box_height * box_width + row / box_height;
    (0..size * size).map(|cell| ((shift(cell / size) + cell % size) % size + 1) as u8).collect()
}

pub fn random_sudoku(random: &mut Rng, scale: usize, kind: ModelKind) -> Inquiry {
    let (box_height, box_width) = match scale {
        ..=4 => (2, 2),
        5 => (2, 3),
        _ => (3, 2),
    };
    let size = box_height * box_width;
    let names = random_choice(random, size, size);
    let rename = |value: u8| names[usize::from(value) - 1] as u8 + 1;
    let values: Vec<u8> = solved_sudoku(box_height, box_width).into_iter().map(rename).collect();
    let mut givens = vec![None; values.len()];
    for cell in random_choice(random, values.len(), scale / 2) {
        givens[cell] = Some(values[cell]);
    }
    let model = match kind {
        ModelKind::Jigsaw => {
            Model::Jigsaw { size, regions: random_regions(random, size, &values), givens }
        }
        ModelKind::Killer => {
            let cells = random_choice(random, values.len(), 2 * scale + 1);
            let total = |cells: &[usize]| cells.iter().map(|&cell| u32::from(values[cell])).sum();
            let cages = cells.chunks(3).map(|cells| (cells.to_vec(), total(cells))).collect();
            Model::Killer { box_height, box_width, cages }
        }
        _ => Model::Classic { box_height, box_width, givens },
    };
    Inquiry::new(model, &values)
}

/// The cells of each of the `values` are dealt out to the regions, one to each.
pub fn random_regions(random: &mut Rng, size: usize, values: &[u8]) -> Vec<usize> {
    let mut unused: Vec<_> = (0..size).map(|_| random_choice(random, size, size)).collect();
    values.iter().filter_map(|&value| unused[usize::from(value) - 1].pop()).collect()
}

/// Some of the ordered pairs of variables whose `values` pass `test`.
pub fn random_pairs(
    random: &mut Rng,
    values: &[u8],
    test: fn(&u8, &u8) -> bool,
) -> Vec<(usize, usize)> {
    let mut pairs = Vec::new();
    for _ in 0..2 * values.len() {
        let pair = (random.usize(..values.len()), random.usize(..values.len()));
        if test(&values[pair.0], &values[pair.1]) {
            pairs.push(pair);
        }
    }
    pairs
}

pub fn random_map(random: &mut Rng, size: usize) -> Inquiry {
    let colours = random.u8(2..=4);
    let values: Vec<u8> = (0..=size).map(|_| random.u8(1..=colours)).collect();
    let borders = random_pairs(random, &values, u8::ne);
    Inquiry::new(Model::Colouring { countries: values.len(), borders, colours }, &values)
}

pub fn random_timetable(random: &mut Rng, size: usize) -> Inquiry {
    let exams = 2 + size / 2;
    let mut range = || random_set_from_one(random, 4);
    let times: Vec<Set> = (0..exams).map(|_| range()).collect();
    let values: Vec<u8> = times.iter().map(|set| set[random.usize(..set.len())]).collect();
    let mut students = Vec::new();
    for _ in 0..random.usize(..3) {
        let mut own: Vec<usize> = Vec::new();
        for exam in random_choice(random, exams, 3) {
            if own.iter().all(|&other| values[other] != values[exam]) {
                own.push(exam);
            }
        }
        students.push(own);
    }
    let order = random_pairs(random, &values, u8::lt);
    Inquiry::new(Model::Timetable { times, students, order }, &values)
}
