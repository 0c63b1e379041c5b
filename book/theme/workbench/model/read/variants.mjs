// Finds a line that names other rules. The words are those of labs/tools/src/read/variants.txt.

/** @param {string} words */
const wordSet = (words) => new Set(words.trim().split(/\s+/));

const ALWAYS_A_VARIANT = wordSet(`
  diagonal diagonals jigsaw irregular squiggly nonomino killer killercage killercages sumdoku samurai
  gattai twodoku windoku antiknight knightsmove knightmove antiking kingsmove kingmove antiqueen
  queensmove antidiagonal argyle betweenline betweenlines centerdot centredot nonconsecutive
  disjointgroups extraregion extraregions girandola greaterthan futoshiki kropki magicsquare oddeven
  evenodd xsums outsideclue renban sandwichsum sandwichsums thermo thermos thermometer thermometers
  toroidal germanwhispers dutchwhispers`);
/** These need "Sudoku" beside them, or "Rules:" before them. */
const EVERYDAY_WORDS = wordSet(`
  geometric chaos cage cages sum butterfly flower windmill twin overlapping hyper window windows nrc
  knight knights chess touchless notouch arrow arrows clone clones consecutive disjoint offset asterisk
  fortress inequality comparison miracle parity outside frame palindrome palindromes quadruple quadruples
  sandwich skyscraper skyscrapers whisper whispers xv`);
/** At the start of a line, these head a variant's extra data. */
const DATA_HEADINGS = wordSet("regions cage cages zones arrows thermo thermos thermometers");
const RULE_LABEL = /^\W*(rules?|variants?|constraints?|type)\W*[:=]/i;
const CLASSIC_NAME =
  /standard|classic|normal|regular|default|basic|vanilla|plain|ordinary|traditional|original|none/i;

/**
 * Whether a line says that its puzzle is not a classic one.
 * @param {string} line
 */
export function namesVariant(line) {
  const label = line.match(RULE_LABEL);
  const rest = line.slice(label?.[0].length ?? 0);
  if (/^variant/i.test(label?.[1] ?? "") && /[a-z]/i.test(rest) && !CLASSIC_NAME.test(rest)) return true;
  const words = variantWords(rest);
  return words.some((word, at) => {
    const bySudoku = words[at - 1] === "sudoku" || words[at + 1] === "sudoku";
    const isDenied = /\b(no|non)$|\b(not|without)\b/.test(words.slice(Math.max(0, at - 2), at).join(" "));
    // The givens of a classic puzzle may be symmetric about a diagonal.
    if (isDenied || (/^(x$|diagonal)/.test(word) && /symmetr/i.test(line))) return false;
    if (word === "x") return bySudoku || (label !== null && words.length === 1);
    if (EVERYDAY_WORDS.has(word) && (bySudoku || label !== null)) return true;
    return ALWAYS_A_VARIANT.has(word) || (DATA_HEADINGS.has(word) && (bySudoku || at === 0));
  });
}

/**
 * The words of `text` in lower case. Two that together name a variant are joined.
 * @param {string} text
 */
function variantWords(text) {
  const spaced = text
    .toLowerCase()
    .replace(/['’]|x-wing/g, "")
    .replaceAll("sudoku", " sudoku ");
  /** @type {string[]} */
  const words = [];
  for (const word of spaced.match(/[\p{L}\d]+/gu) ?? []) {
    const joined = `${words.at(-1)}${word}`;
    if (ALWAYS_A_VARIANT.has(joined) || EVERYDAY_WORDS.has(joined)) words[words.length - 1] = joined;
    else words.push(word);
  }
  return words;
}
