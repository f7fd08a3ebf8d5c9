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
