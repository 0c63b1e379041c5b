//! The tree of a search's guesses, as SVG. Each node says when it grows and when it is cut.

use sudoku_kit::steps::{Reason, Trace};
use sudoku_kit::{Cell, Shape, Value, symbol};

/// With more leaves than this, the guesses are drawn as dots.
const MOST_LABELLED_LEAVES: usize = 16;
const CAPTION: &str = "The tree of guesses. A thick line leads to a guess that is in use, and a \
    broken line to one that was taken back. Click a guess to go to it.";

struct Node {
    cell: Cell,
    value: Value,
    parent: Option<usize>,
    depth: usize,
    /// The positions at which the guess is made and taken back.
    grown: usize,
    cut: Option<usize>,
    /// The first and the last leaf below it, counted from the left.
    leaves: [usize; 2],
}

impl Node {
    /// The same three names as in viewer.js.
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
        let (mut nodes, mut path) = (Vec::<Node>::new(), Vec::<usize>::new());
        let mut leaf = 0;
        for (position, step) in (1..).zip(&trace.steps) {
            match step.reason {
                Reason::Guess { cell, value } => {
                    // A first child stands under its parent. Any other guess starts a new column.
                    leaf += usize::from(nodes.last().is_some_and(|last| last.cut.is_some()));
                    path.iter().for_each(|&ancestor| nodes[ancestor].leaves[1] = leaf);
                    let (parent, depth) = (path.last().copied(), path.len() + 1);
                    path.push(nodes.len());
                    let (grown, leaves) = (position, [leaf; 2]);
                    nodes.push(Node { cell, value, parent, depth, grown, cut: None, leaves });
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
    pub(super) fn standing(&self, position: usize) -> Vec<Cell> {
        let standing = self.nodes.iter().filter(|node| node.state(position) == "standing");
        standing.map(|node| node.cell).collect()
    }

    /// The tree as it is at `position`, or nothing if the solver never guessed.
    pub(super) fn html(&self, position: usize) -> String {
        let Some(last_leaf) = self.nodes.last().map(|node| node.leaves[1]) else {
            return String::new();
        };
        let is_labelled = last_leaf < MOST_LABELLED_LEAVES;
        let (column, row, half_height) = if is_labelled { (84, 44, 12) } else { (12, 20, 4) };
        let place = |[first, last]: [usize; 2], depth: usize| {
            ((first + last + 1) * column / 2, depth * row + 6)
        };
        let root = place([0, last_leaf], 0);
        let mut svg = format!(r#"<circle class="root" cx="{}" cy="6" r="4"></circle>"#, root.0);
        for node in &self.nodes {
            let (x, y) = place(node.leaves, node.depth);
            let (from_x, from_y) = node.parent.map_or(root, |parent| {
                let (x, y) = place(self.nodes[parent].leaves, node.depth - 1);
                (x, y + half_height)
            });
            let name = format!("{} = {}", node.cell, symbol(node.value));
            let body = if is_labelled {
                format!(
                    r#"<rect x="{}" y="{}" width="78" height="24" rx="12"></rect><text x="{x}" y="{y}">{name}</text>"#,
                    x - 39,
                    y - 12
                )
            } else {
                format!(r#"<circle cx="{x}" cy="{y}" r="4"></circle>"#)
            };
            svg += &format!(
                r#"<g class="{}" aria-label="{name}" data-cell="{}" data-grown="{}" data-cut="{}"><path d="M{from_x} {from_y}L{x} {}"></path>{body}</g>"#,
                node.state(position),
                self.shape.index_of(node.cell),
                node.grown,
                node.cut.map_or("Infinity".into(), |cut| cut.to_string()),
                y - half_height,
            );
        }
        let deepest = self.nodes.iter().map(|node| node.depth).max().unwrap_or(0);
        let (width, height) = ((last_leaf + 1) * column, deepest * row + 8 + half_height);
        let narrow = if last_leaf < 4 { " narrow" } else { "" };
        format!(
            r#"<div class="guesses"><div class="sudoku-tree{narrow}"><svg viewBox="0 0 {width} {height}" style="--width:{width}px" role="img" aria-label="The tree of guesses">{svg}</svg></div><p>{CAPTION}</p></div>"#
        )
    }
}
