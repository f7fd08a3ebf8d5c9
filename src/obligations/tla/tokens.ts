import type { Location } from "../../model/location.js";
import { infixOperators } from "./vocabulary.js";

export interface Token extends Location {
  readonly kind: "word" | "number" | "string" | "symbol" | "end";
  /** One spelling for all the synonyms of an operator. */
  readonly text: string;
  readonly written: string;
  /** The column by which `/\` and `\/` lists align, with tabs expanded. */
  readonly indent: number;
  readonly offset: number;
}

const synonyms: ReadonlyMap<string, string> = new Map(
  Object.entries({
    "/\\": "\\land ∧",
    "\\/": "\\lor ∨",
    "~": "\\lnot \\neg ¬",
    "#": "/= ≠",
    "<=": "=< \\leq ≤",
    ">=": "\\geq ≥",
    "<=>": "\\equiv ≡ ⇔",
    "=>": "⇒",
    "==": "≜",
    "\\A": "\\forall ∀",
    "\\E": "\\exists ∃",
    "\\in": "∈",
    "\\notin": "∉",
    "\\subseteq": "⊆",
    "\\cup": "\\union ∪",
    "\\cap": "\\intersect ∩",
    "\\X": "\\times ×",
    "\\o": "\\circ ∘",
    "|->": "↦",
    "->": "→",
    "<<": "⟨",
    ">>": "⟩",
    "[]": "□",
    CONSTANT: "CONSTANTS",
    VARIABLE: "VARIABLES",
    ASSUME: "ASSUMPTION AXIOM",
    THEOREM: "LEMMA PROPOSITION COROLLARY",
  }).flatMap(([text, others]) => others.split(" ").map((other) => [other, text] as const)),
);

/** Longest first. After any other backslash a name begins, as in `S\T`. */
const namedOperators = [...synonyms.keys(), ...synonyms.values(), ...infixOperators.keys(), "\\AA", "\\EE"]
  .filter((symbol) => /^\\[A-Za-z]/.test(symbol))
  .sort((a, b) => b.length - a.length);

const lexemes: readonly (readonly [Token["kind"] | "blank", RegExp])[] = [
  ["blank", /\s+|\\\*.*/y],
  ["string", /"(?:[^"\\\n]|\\.)*"/y],
  ["symbol", /[WS]F_/y],
  ["word", /[\d_]*[A-Za-z]\w*/y],
  ["number", /\d+(?:\.\d+)?|\\(?:[bB][01]+|[oO][0-7]+|[hH][\da-fA-F]+)/y],
  ["symbol", new RegExp(namedOperators.map((symbol) => `\\${symbol}`).join("|"), "y")],
  ["symbol", /-{4,}|={4,}|<\d+>\w*|\([-+./]\)|\(\\X\)|-\+->|<=>|\|->|>>_|::=|\.\.\./y],
  ["symbol", /\/\\|\\\/|<[<=>:-]|>[>=]|=[=><|]|-[>|]|~>|:[>:=]|\/=|\|[-=]|\[\]|\]_|\^[+*#]|([-+*/.@|&$?%#^!])\1|./suy],
];

/**
 * Any text has tokens: what TLA+ does not allow becomes a symbol that the parser refuses.
 * `start` is where the text lies in its file, and TLC's tab stops are 8 columns apart.
 */
export function tokenize(text: string, start: Location, tabWidth: number = 8): Token[] {
  const tokens: Token[] = [];
  let { line, column } = start;
  let indent = column;
  let offset = 0;
  const token = (kind: Token["kind"], written: string): Token => {
    const canonical = /^(-{4}|={4})/.test(written) ? written.slice(0, 4) : (synonyms.get(written) ?? written);
    return { kind, text: canonical, written, file: start.file, line, column, indent, offset };
  };
  while (offset < text.length) {
    const [kind, written] = lexemeAt(text, offset);
    if (kind !== "blank") tokens.push(token(kind, written));
    for (const character of written) {
      if (character === "\n") [line, column, indent] = [line + 1, 0, 0];
      column += character.length;
      indent += character === "\t" ? tabWidth - ((indent - 1) % tabWidth) : 1;
    }
    offset += written.length;
  }
  tokens.push(token("end", ""));
  return tokens;
}

function lexemeAt(text: string, offset: number): readonly [Token["kind"] | "blank", string] {
  if (text.startsWith("(*", offset)) {
    const end = commentEnd(text, offset);
    return end === undefined ? ["symbol", "(*"] : ["blank", text.slice(offset, end)];
  }
  for (const [kind, pattern] of lexemes) {
    pattern.lastIndex = offset;
    const match = pattern.exec(text);
    if (match) return [kind, match[0]];
  }
  return ["symbol", text.charAt(offset)];
}

/** Comments nest. */
function commentEnd(text: string, offset: number): number | undefined {
  const bracket = /\(\*|\*\)/g;
  bracket.lastIndex = offset;
  let depth = 0;
  for (let match = bracket.exec(text); match; match = bracket.exec(text)) {
    depth += match[0] === "(*" ? 1 : -1;
    if (depth === 0) return bracket.lastIndex;
  }
  return undefined;
}

const escapes: Readonly<Record<string, string>> = { "\n": "n", "\r": "r", "\t": "t", "\f": "f" };

/** A number or a user's text as a TLA+ literal. */
export function literal(value: number | string): string {
  if (typeof value === "number") return String(value);
  return `"${value.replace(/["\\\n\r\t\f]/g, (character) => `\\${escapes[character] ?? character}`)}"`;
}
