// Puzzles as people type, save and paste them. same-puzzles.js gives each text to both readers.
import { ALPHABETS } from "../../book/theme/workbench/model/alphabet.mjs";
import { range, shapeOf } from "../../book/theme/workbench/model/shape.mjs";

/**
 * @typedef {{size: number, alphabet: string, givens: number[]}} Sample
 * @typedef {{name: string, text: string, sample: Sample}} Case
 */

/**
 * Some cells of a solved grid.
 * @param {number} size
 * @param {string} alphabet
 * @param {() => number} random
 * @param {boolean} isAwkward whether it is sparse, with an empty row and column
 * @returns {Sample}
 */
export function sampleOf(size, alphabet, random, isAwkward) {
  const { boxHeight, boxWidth } = shapeOf(size);
  const values = range(size)
    .map((at) => ({ value: at + 1, order: random() }))
    .sort((a, b) => a.order - b.order);
  const emptyLine = () => (isAwkward ? [0, size - 1, boxHeight, -1][Math.floor(random() * 4)] : -1);
  const emptyRow = emptyLine();
  const emptyColumn = emptyLine();
  const givens = range(size * size).map((at) => {
    const row = Math.floor(at / size);
    const column = at % size;
    const isGiven = isAwkward ? random() < 0.25 : random() < 0.4 || row === (column + 1) % size;
    if (!isGiven || row === emptyRow || column === emptyColumn) return 0;
    return values[((row % boxHeight) * boxWidth + Math.floor(row / boxHeight) + column) % size].value;
  });
  return { size, alphabet, givens };
}

/** @type {<T>(items: T[], length: number) => T[][]} */
const chunks = (items, length) =>
  range(items.length / length).map((at) => items.slice(at * length, (at + 1) * length));

/**
 * Each way to write the sample's cells, by name.
 * @param {Sample} sample
 * @returns {Record<string, string>}
 */
export function layoutsOf({ size, alphabet, givens }) {
  const { boxHeight, boxWidth } = shapeOf(size);
  const rows = (blank) =>
    chunks(
      givens.map((value) => ALPHABETS[alphabet][value - 1] ?? blank),
      size,
    );
  const lines = (blank, write) => rows(blank).map(write).join("\n");
  const grid = (blank, between) => lines(blank, (row) => row.join(between));
  const boxes = (row, between, wall) =>
    chunks(row, boxWidth)
      .map((box) => box.join(between))
      .join(wall);
  const drawing = (blank, between, edge, label = () => "") => {
    const drawn = rows(blank).map(
      (row, at) => `${label(at)}${edge && "| "}${boxes(row, between, " | ")}${edge && " |"}`,
    );
    const border = drawn[0].replace(/[^|]/g, "-").replaceAll("|", "+");
    const bands = chunks(drawn, boxHeight)
      .map((band) => band.join("\n"))
      .join(`\n${border}\n`);
    return edge ? `${border}\n${bands}\n${border}` : bands;
  };
  const letters = ALPHABETS.letters.slice(0, size);
  const numbers = ALPHABETS.numbers.slice(0, size);

  const layouts = {
    "rows with spaces": grid(".", " "),
    "rows with commas": grid(".", ","),
    "a drawing": drawing(".", " ", "|"),
    "a sheet": grid("", "\t"),
    "a sheet with semicolons": grid("", ";"),
    "a sheet with quotes": lines("", (row) => `"${row.join('","')}"`),
    "a sheet with headings": `\t${letters.join("\t")}\n${lines("", (row, at) => `${at + 1}\t${row.join("\t")}`)}`,
    "a sheet with numbered columns": `,${numbers.join(",")}\n${lines("", (row, at) => `${at + 1},${row.join(",")}`)}`,
    "a Markdown table": lines(" ", (row) => `| ${row.join(" | ")} |`),
    "one line with commas": rows(".").flat().join(","),
  };
  if (alphabet !== "hex") {
    layouts["zeros"] = grid("0", " ");
    layouts["an array"] = `board = [\n${lines("0", (row) => `  [${row.join(", ")}],`)}\n]`;
  }
  if (alphabet !== "numbers") {
    Object.assign(layouts, {
      rows: grid(".", ""),
      "one line": rows(".").flat().join(""),
      "bands and boxes": chunks(
        rows(".").map((row) => boxes(row, "", " ")),
        boxHeight,
      )
        .map((band) => band.join("\n"))
        .join("\n\n"),
      "dashes for blanks": grid("-", ""),
      "a quotation": lines(".", (row) => `> ${row.join("")}`),
      "box-drawing characters": drawing("·", " ", "|")
        .replaceAll("|", "│")
        .replaceAll("-", "─")
        .replaceAll("+", "┼"),
    });
  }
  if (size !== 9 || alphabet !== "digits") return layouts;

  const line = rows(".").flat().join("");
  const heading = "    1 2 3   4 5 6   7 8 9\n";
  return Object.assign(layouts, {
    "a sheet with a margin": `${"\t".repeat(9)}\n${lines("", (row) => `\t${row.join("\t")}`)}`,
    "a sheet with a left margin": lines("", (row) => `,,${row.join(",")}`),
    "a sheet with a comma after each cell": lines("0", (row) => `${row.join(",")},`),
    "a sheet with column headings": `${letters.join(",")}\n${grid("", ",")}`,
    "a trimmed sheet": lines("", (row) => row.join("\t").trimEnd()),
    "spaces in a drawing": drawing(" ", " ", "|"),
    "spaces in a drawing with no frame": drawing(" ", " ", ""),
    "spaces in rows": grid(" ", ""),
    "spaces on one line": line.replaceAll(".", " "),
    "rows A to I": heading + drawing(".", " ", "", (at) => `${letters[at]} | `),
    "rows A to J": heading + lines(".", (row, at) => `${"ABCDEFGHJ"[at]} | ${boxes(row, " ", " | ")}`),
    "rows A to I with no heading": lines(".", (row, at) => `${letters[at]} ${row.join(" ")}`),
    "numbered rows": lines(".", (row, at) => `${at + 1}: ${row.join("")}`),
    "named rows": lines(".", (row, at) => `Row ${at + 1}: ${row.join(" ")}`),
    LaTeX: `\\begin{sudoku}\n${lines(" ", (row) => `|${row.join("|")}|.`)}\n\\end{sudoku}`,
    "a LaTeX table": `\\begin{tabular}{|c|c|}\n\\hline\n${lines(" ", (row) => `${row.join(" & ")} \\\\ \\hline`)}\n\\end{tabular}`,
    "a sheet with headings and a margin": [
      ["", ...letters, "J"],
      ...[Array(9).fill(""), ...rows("")].map((row, at) => [at + 1, "", ...row]),
    ]
      .map((row) => row.join("\t"))
      .join("\n"),
    "a Markdown table with labels": `|   | ${numbers.join(" | ")} |\n${"|:-:".repeat(10)}|\n${lines(" ", (row, at) => `| ${letters[at]} | ${row.join(" | ")} |`)}`,
    "a numbered list": lines(".", (row, at) => `${at + 1}. ${row.join(" ")}`),
    "a sheet with named rows": lines("", (row, at) => `r${at + 1},${row.join(",")}`),
    "indented rows": lines(".", (row) => `\t${row.join(" ")}`),
    "a matrix": `A = [${lines("0", (row) => row.join(" ")).replaceAll("\n", ";\n")}];`,
    "a letter for a blank": grid("e", " "),
    "x for a blank": grid("x", ""),
    "null for a blank": `[${lines("null", (row) => `[${row.join(", ")}]`).replaceAll("\n", ",\n")}]`,
    "an array in C": `int board[9][9] = {\n${lines("0", (row) => `  {${row.join(", ")}},`)}\n};`,
    "from a word processor": grid(".", "").replaceAll("...", "…"),
    "a size above": `9\n${grid(".", "")}`,
    "a shape above": `9 3 3\n${grid("-", "")}`,
    "a rating after one line": `${line} 7.2`,
    "an index and a rating": `12,${line},hard`,
    "a wrapped line": line.match(/.{1,27}/g).join("\n"),
    "slashes between rows": grid(".", "").replaceAll("\n", "/"),
    HoDoKu: `:0000:x:${line.replace(/[1-3]/g, "+$&")}:::`,
  });
}

/** What may stand around any layout. */
export const SURROUNDINGS = {
  "a number as its title": (text) => `No. 4312\n${text}`,
  "a date": (text) => `2031-04-05\n${text}\n`,
  "a short date": (text) => `5/4/2031\n${text}\n`,
  "two titles": (text) => `Daily Sudoku\nSaturday 5 April 2031, hard\n\n${text}`,
  "an underlined title": (text) => `Puzzle of the week\n==================\n${text}`,
  "a footer": (text) => `${text}\n\nCopyright 2031, all rights reserved\n`,
  "Windows' line ends": (text) => `\ufeffGrid 01\n${text}\n\n`.replaceAll("\n", "\r\n"),
  "a comment": (text) => `# from a newspaper\n${text}\n`,
};
