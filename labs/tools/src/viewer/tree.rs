//! The tree of a search's guesses, as SVG. Each node says when its guess is made and taken back.

use sudoku_kit::steps::{Reason, Trace};
use sudoku_kit::{Cell, Shape, Value, symbol};

/// With more leaves than this, the guesses are drawn as dots.
const MOST_LABELLED_LEAVES: usize = 16;
const CAPTION: &str = "The tree of guesses. A thick line leads to a guess that is in use, and a \
    broken line to one that was taken back. Click a guess to go to it.";

const LABELS: Spacing = Spacing { column: 84, row: 44, half_height: 12 };
const DOTS: Spacing = Spacing { column: 12, row: 20, half_height: 4 };

/// The room that each node takes.
struct Spacing {
    column: usize,
    row: usize,
    half_height: usize,
}

impl Spacing {
    /// The x and y of a node that has these leaves below it.
    fn centre(&self, [first, last]: [usize; 2], depth: usize) -> (usize, usize) {
        ((first + last + 1) * self.column / 2, depth * self.row + 6)
    }

    fn bottom(&self, node: &Node) -> (usize, usize) {
        let (x, y) = self.centre(node.leaves, node.depth);
        (x, y + self.half_height)
    }
}

struct Node {
    cell: Cell,
    value: Value,
    parent: Option<usize>,
    depth: usize,
    /// The position at which the guess is made.
    grown: usize,
    /// The position at which it is taken back.
    cut: Option<usize>,
    /// The first and the last leaf below it, counted from the left.
    leaves: [usize; 2],
}

impl Node {
    /// The CSS class of the node at `position`. viewer.js uses the same three names.
    fn state(&self, position: usize) -> &'static str {
        match self.cut {
            _ if position < self.grown => "unborn",
            Some(cut) if position >= cut => "cut",
            _ => "standing",
        }
    }
}

pub(super) struct Tree {
    shape: Shape,
    nodes: Vec<Node>,
}

impl Tree {
    pub(super) fn of(trace: &Trace) -> Self {
        let mut nodes: Vec<Node> = Vec::new();
        // The indices of the guesses that are in use, oldest first.
        let mut path: Vec<usize> = Vec::new();
        let mut leaf = 0;
        for (position, step) in (1..).zip(&trace.steps) {
            match step.reason {
                Reason::Guess { cell, value } => {
                    // A first child stands under its parent. Any other guess starts a new column.
                    if nodes.last().is_some_and(|last| last.cut.is_some()) {
                        leaf += 1;
                    }
                    for &ancestor in &path {
                        nodes[ancestor].leaves[1] = leaf;
                    }
                    nodes.push(Node {
                        cell,
                        value,
                        parent: path.last().copied(),
                        depth: path.len() + 1,
                        grown: position,
                        cut: None,
                        leaves: [leaf, leaf],
                    });
                    path.push(nodes.len() - 1);
                }
                Reason::Undo { .. } => {
                    if let Some(latest) = path.pop() {
                        nodes[latest].cut = Some(position);
                    }
                }
                _ => {}
            }
        }
        Self { shape: trace.start.shape(), nodes }
    }

    /// The cells that hold a guess at `position`.
    pub(super) fn guessed_cells(&self, position: usize) -> Vec<Cell> {
        let standing = self.nodes.iter().filter(|node| node.state(position) == "standing");
        standing.map(|node| node.cell).collect()
    }

    /// The tree as it is at `position`, or nothing if the solver never guessed.
    pub(super) fn html(&self, position: usize) -> String {
        let Some(last_leaf) = self.nodes.last().map(|node| node.leaves[1]) else {
            return String::new();
        };
        let is_labelled = last_leaf < MOST_LABELLED_LEAVES;
        let spacing = if is_labelled { LABELS } else { DOTS };
        let root = spacing.centre([0, last_leaf], 0);
        let mut svg = format!(r#"<circle class="root" cx="{}" cy="6" r="4"></circle>"#, root.0);
        for node in &self.nodes {
            let (x, y) = spacing.centre(node.leaves, node.depth);
            let (from_x, from_y) = match node.parent {
                Some(parent) => spacing.bottom(&self.nodes[parent]),
                None => root,
            };
            let top = y - spacing.half_height;
            let edge = format!(r#"<path d="M{from_x} {from_y}L{x} {top}"></path>"#);
            let name = format!("{} = {}", node.cell, symbol(node.value));
            let body = if is_labelled {
                let left = x - 39;
                let outline =
                    format!(r#"<rect x="{left}" y="{top}" width="78" height="24" rx="12"></rect>"#);
                format!(r#"{outline}<text x="{x}" y="{y}">{name}</text>"#)
            } else {
                format!(r#"<circle cx="{x}" cy="{y}" r="4"></circle>"#)
            };
            let state = node.state(position);
            let cell = self.shape.index_of(node.cell);
            let cut = node.cut.map_or("Infinity".into(), |cut| cut.to_string());
            let data =
                format!(r#"data-cell="{cell}" data-grown="{}" data-cut="{cut}""#, node.grown);
            svg += &format!(r#"<g class="{state}" aria-label="{name}" {data}>{edge}{body}</g>"#);
        }
        let deepest = self.nodes.iter().map(|node| node.depth).max().unwrap_or(0);
        let width = (last_leaf + 1) * spacing.column;
        let height = deepest * spacing.row + 8 + spacing.half_height;
        let narrow = if last_leaf < 4 { " narrow" } else { "" };
        format!(
            r#"<div class="guesses"><div class="sudoku-tree{narrow}"><svg viewBox="0 0 {width} {height}" style="--width:{width}px" role="img" aria-label="The tree of guesses">{svg}</svg></div><p>{CAPTION}</p></div>"#
        )
    }
}
