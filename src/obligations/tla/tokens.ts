import type { Location } from "../../model/location.js";

function words(text: string): string[] {
  return text.trim().split(/\s+/);
}

export const keywords: ReadonlySet<string> = new Set(
  words(`
    ACTION ASSUME ASSUMPTION AXIOM BY CASE CHOOSE CONSTANT CONSTANTS COROLLARY DEF DEFINE DEFS DOMAIN ELSE ENABLED
    EXCEPT EXTENDS HAVE HIDE IF IN INSTANCE LAMBDA LEMMA LET LOCAL MODULE NEW OBVIOUS OMITTED ONLY OTHER PICK PROOF
    PROPOSITION PROVE QED RECURSIVE STATE SUBSET SUFFICES TAKE TEMPORAL THEN THEOREM UNCHANGED UNION USE VARIABLE
    VARIABLES WITH WITNESS`),
);

export const configurationKeywords: readonly string[] = words(`
  ACTION_CONSTRAINT ACTION_CONSTRAINTS ALIAS CHECK_DEADLOCK CONSTRAINT CONSTRAINTS INIT INVARIANT INVARIANTS NEXT
  POSTCONDITION POSTCONDITIONS PROPERTIES PROPERTY SPECIFICATION SYMMETRY VIEW`);

export const builtInNames: readonly string[] = words("TRUE FALSE BOOLEAN STRING");

/** The modules that every checker has, and the names that each defines. */
export const standardModules: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries({
    Naturals: "Nat",
    Integers: "Nat Int",
    Reals: "Nat Int Real Infinity",
    FiniteSets: "Cardinality IsFiniteSet",
    Sequences: "Seq Len Append Head Tail SubSeq SelectSeq",
    Bags: `IsABag BagToSet SetToBag BagIn EmptyBag CopiesIn BagUnion SubBag BagOfAll BagCardinality`,
    TLC: "Print PrintT Assert JavaTime TLCGet TLCSet Permutations SortSeq RandomElement Any ToString TLCEval",
  }).map(([name, defined]) => [name, words(defined)]),
);

export const standardNames: ReadonlySet<string> = new Set([...builtInNames, ...[...standardModules.values()].flat()]);

/** Two operators whose ranges overlap need parentheses, unless they are the same one and it chains. */
export interface Precedence {
  readonly low: number;
  readonly high: number;
  readonly chains: boolean;
}

function precedences(rows: readonly (readonly [number, number, boolean, string])[]): ReadonlyMap<string, Precedence> {
  return new Map(
    rows.flatMap(([low, high, chains, symbols]) => words(symbols).map((symbol) => [symbol, { low, high, chains }])),
  );
}

export const infixOperators: ReadonlyMap<string, Precedence> = precedences([
  [1, 1, false, "=>"],
  [2, 2, false, "<=> ~> -+->"],
  [3, 3, true, String.raw`/\ \/`],
  [5, 5, false, String.raw`= # < > <= >= \in \notin \subseteq \subset \supseteq \supset := ::= |- -| |= =| \doteq`],
  [5, 5, false, String.raw`\prec \preceq \succ \succeq \sqsubset \sqsubseteq \sqsupset \sqsupseteq \ll \gg`],
  [5, 5, false, String.raw`\sim \simeq \asymp \approx \cong \propto`],
  [5, 14, true, String.raw`\cdot`],
  [6, 6, true, "@@"],
  [7, 7, false, ":> <:"],
  [8, 8, false, "\\"],
  [8, 8, true, String.raw`\cup \cap`],
  [9, 9, false, ".. ..."],
  [9, 13, true, String.raw`$ $$ ?? ## !! \uplus \sqcap \sqcup \wr`],
  [10, 10, true, String.raw`+ ++ (+) \oplus`],
  [10, 11, false, String.raw`% \mod`],
  [10, 11, true, "%% | ||"],
  [10, 13, true, String.raw`\X`],
  [11, 11, true, String.raw`- -- (-) \ominus`],
  [13, 13, true, String.raw`* ** & && \o \star \bullet \bigcirc (.) \odot (\X) \otimes`],
  [13, 13, false, String.raw`/ // \div (/) \oslash`],
  [14, 14, false, "^ ^^"],
]);

export const prefixOperators: ReadonlyMap<string, Precedence> = precedences([
  [4, 4, false, "~"],
  [4, 15, false, "[] <> ENABLED UNCHANGED"],
  [10, 13, false, "SUBSET UNION DOMAIN"],
  [12, 12, false, "-"],
]);

export const postfixOperators: readonly string[] = words("' ^+ ^* ^#");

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

/** The text that a string literal stands for. */
export function stringValue(written: string): string {
  const character = (letter: string): string => Object.keys(escapes).find((key) => escapes[key] === letter) ?? letter;
  return written.slice(1, -1).replace(/\\(.)/g, (_, letter) => character(letter));
}
