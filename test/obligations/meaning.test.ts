import { describe, expect, test } from "vitest";
import { claiming, engines, resultOf, tla } from "./obligations.fixture.js";

const counter = "VARIABLE x\nInit == x = 0\nNext == x < 3 /\\ x' = x + 1";

/** True formulas that are easy to misread. */
const truths = String.raw`
  1000 \in Nat /\ -1 \notin Nat /\ -1000 \in Int /\ 0 \notin Nat \ {0} /\ {1000} \subseteq Nat
  [i \in {1} |-> 1000] \in [{1} -> Nat] /\ <<1000>> \in Seq(Nat) /\ <<-1>> \notin Seq(Nat) /\ {{500}} \subseteq SUBSET Nat
  [a |-> 1000] \in [a : Nat] /\ [a |-> -1] \notin [a : Nat] /\ [a |-> 1, b |-> 1] \notin [a : Nat]
  (-7) % 3 = 2 /\ (-7) \div 2 = -4 /\ -7 \div 2 = -3 /\ 7 \div 2 = 3 /\ -2^2 = -4
  5 \in 1..2 \cup {5} /\ {1, 2}\{1} = {2} /\ 10 - 2 + 3 = 11
  <<1, 2, 3>> \in {1} \X {2} \X {3} /\ <<<<1, 2>>, 3>> \in ({1} \X {2}) \X {3} /\ <<1, <<2, 3>>>> \in {1} \X ({2} \X {3})
  [i \in {1}, j \in {2} |-> i - j][1, 2] = -1 /\ \E <<i, j>> \in {<<1, 2>>} : i < j
  "a\"b" # "a\"c" /\ "a\\" # "a" /\ "(*" # "\\*"
  [[a |-> <<1, 2>>] EXCEPT !.a[1] = @ + 1, !.a[1] = @ * 5].a = <<10, 2>>
  [<<1>> EXCEPT ![1] = Replaced(@)] = <<<<1>>>>
  Twice(LAMBDA n : n * 3, 2) = 18 /\ Twice(Double, 1) = 4
  SelectSeq(<<1, 2, 3>>, LAMBDA n : n > 1) = <<2, 3>> /\ Sum({1, 2, 3}) = 6
  \A i \in {1} : ~Shadowing(i)
  "ab" \o "c" = "abc" /\ Len("a\"b") = 3 /\ Tail("ab") = "b" /\ SubSeq("abc", 2, 3) = "bc" /\ SubSeq(<<1>>, 3, 2) = <<>>
  [<<1>> EXCEPT ![2] = 1 \div 0] = <<1>> /\ [[a |-> [b |-> 1]] EXCEPT !.a.c = 2, !.z = 3] = [a |-> [b |-> 1]]
  None \notin 1..3 /\ None # "None" /\ None = None /\ None \notin Nat /\ None \in Nat \cup {None}
  Factorial[5] = 120 /\ [Len |-> 1].Len = 1 /\ (ENABLED Next) = (x < 3)
  7 \div (-2) = -4 /\ 0 * (-1) = 0 /\ \b101 + \o17 + \hFF = 275 /\ 2^30 = 1073741824
  (1 :> "a" @@ 2 :> "b" @@ 1 :> "c") = <<"a", "b">> /\ [k \in {"a"} |-> 1] = [a |-> 1] /\ [k \in {} |-> 1] = <<>>
  Cardinality(SUBSET (1..4)) = 16 /\ Cardinality([1..2 -> 1..3]) = 9 /\ Cardinality(Permutations(1..3)) = 6
  UNION {{1}, 2..3} = 1..3 /\ {1..2, {2, 1}} = {{1, 2}} /\ 3..1 = {} /\ Nat \cap {-1, 1} = {1} /\ "a" \in STRING
  (CHOOSE n \in {3, 1, 2} : n > 1) = 2 /\ ToString(<<1, "a">>) = "<<1, \"a\">>"
  (CASE x > 9 -> 1 [] OTHER -> 2) = 2 /\ LET f(n) == n + 1 g == f(1) IN g = 2
  {i + j : i \in {1}, j \in {2, 3}} = {i \in 1..4 : i > 2} /\ 1 ++ 2 = 21
`
  .trim()
  .split(/\n\s*/);

const operators = String.raw`
Double(n) == 2 * n
Twice(F(_), n) == F(F(n))
Replaced(v) == [<<0>> EXCEPT ![1] = v]
Shadowing(v) == \E i \in {2} : v = i
a ++ b == a + 10 * b
None == CHOOSE v : v \notin 1..3
Factorial[n \in Nat] == IF n = 0 THEN 1 ELSE n * Factorial[n - 1]
RECURSIVE Sum(_)
Sum(S) == IF S = {} THEN 0 ELSE LET e == CHOOSE e \in S : TRUE IN e + Sum(S \ {e})
`;

const behaviours = {
  "a list ends where its indentation does": [
    6,
    String.raw`
VARIABLE x
Init == x = 0
Next == \/ /\ x < 2
           /\ \/ x' = x + 1
              \/ x' = x + 2
        \/ /\ \E n \in {} : x = n
           /\ x' = 99
        \/ /\ IF x = 3 THEN TRUE ELSE FALSE
           /\ x' \in {7, 8}`,
  ],
  "a tab reaches the next multiple of eight": [
    3,
    "VARIABLE x\nInit == x = 0\nNext ==\n\t/\\ x = 0 \\/ x = 1\n        /\\ x' = x + 1",
  ],
  "an operator can prime its parameter": [
    4,
    "VARIABLE x\nVARIABLE y\nSet(v, e) == v' = e\nrest == <<<<y>>>>\nInit == x = 0 /\\ y = 0\nNext == x < 3 /\\ Set(x, x + 1) /\\ UNCHANGED rest",
  ],
  "a definition after a theorem counts, however it is indented": [
    2,
    "VARIABLE x\nTHEOREM TRUE\n  Init == x = 0\nLEMMA Proved == TRUE\n<1>1. TRUE\n  OBVIOUS\n<1> QED BY <1>1\nNext == x' = 1",
  ],
  "comments nest, and temporal formulas are left alone": [
    4,
    `(* a (* nested *) Next == FALSE *)\n${counter} \\* /\\ FALSE\nSpec == Init /\\ [][Next]_x /\\ WF_x(Next)\nLive == <>(x = 3) ~> <><<Next>>_x`,
  ],
  "a path may be longer than a hundred steps": [
    501,
    "VARIABLE x\nInit == x = 0\nNext == x + 1 \\in Nat /\\ x < 500 /\\ x' = x + 1",
  ],
};

describe.each(engines)("on the %s engine", (engine) => {
  test("operators mean what TLA+ says", async () => {
    const properties = truths.map((truth, index) => `invariant Truth${index} \`${truth}\``).join("\n");
    expect(await resultOf(claiming(counter + operators, properties), engine)).toMatchObject({
      detail: `${truths.length} properties hold over all 4 states.`,
    });
  });

  test.each(Object.entries(behaviours))("%s", async (_, [states, body]) => {
    expect(await resultOf(claiming(body, "invariant Counts `x >= 0`"), engine)).toMatchObject({
      status: "pass",
      states,
    });
  });

  test("a prime reaches every variable of a mapped expression", async () => {
    const project = claiming(counter, "observes [level]\nstep Gentle `level' <= level + 3`", "level: `x * x`");
    expect(await resultOf(project, engine)).toMatchObject({
      detail: "Gentle is violated by step 3.",
      counterexample: [
        { state: { x: "0" } },
        { state: { x: "1" } },
        { state: { x: "2" } },
        { action: "Next", state: { x: "3" } },
      ],
    });
  });

  test("a set of model values, one of its members and an operator can each be given to a constant", async () => {
    const body = String.raw`CONSTANTS Workers, First, Rank(_)
VARIABLE busy
None == CHOOSE w : w \notin Workers
Flat(w) == 1
Init == busy = None
Next == \E w \in Workers : Rank(w) = 1 /\ (busy = None => w = First) /\ busy' = w`;
    const bindings = "Workers: `{w1, w2}`, First: w1, Rank: Flat, None: None";
    expect(await resultOf(claiming(body, "invariant Stays `busy \\in {None, First}`", bindings), engine)).toMatchObject(
      {
        counterexample: [{ state: { busy: "None" } }, { state: { busy: "w1" } }, { state: { busy: "w2" } }],
      },
    );
  });

  test.each([
    [
      12,
      "A == INSTANCE Count WITH n <- x, Top <- 2\nB(v) == INSTANCE Count WITH n <- v, Top <- 3",
      "A!Start /\\ B(y)!Start",
      "(A!Up(1) /\\ UNCHANGED y) \\/ (B(y)!Up(1) /\\ UNCHANGED x)",
    ],
    [3, "Top == 4\nINSTANCE Count WITH n <- x", "Start /\\ y = Len(<<>>)", "Up(2) /\\ y' = y"],
    [
      4,
      "Top == 6\nSum == INSTANCE Count WITH n <- x + y",
      "x = 0 /\\ y = 0",
      "x' = x + 1 /\\ y' = y + 1 /\\ Sum!Up(2)",
    ],
  ])("an INSTANCE stands for its module with the names replaced: %i states", async (states, instances, init, next) => {
    const count =
      "CONSTANT Top\nVARIABLE n\nASSUME Top > 3\nvars == <<n>>\nStart == n = 0\nUp(by) == n < Top /\\ n' = n + by";
    const project = claiming(
      `VARIABLES x, y\n${instances}\nInit == ${init}\nNext == ${next}`,
      "invariant Counts `x >= 0`",
    );
    expect(await resultOf(project.write({ "Count.tla": tla("Count", count) }), engine)).toMatchObject({
      status: "pass",
      states,
    });
  });

  test("a step that changes nothing breaks no step property", async () => {
    const project = claiming(`${counter}\nIdle == Next \\/ UNCHANGED x`, "step Rises `x' > x`", "Next: Idle");
    expect(await resultOf(project, engine)).toMatchObject({ status: "pass" });
  });

  test("a step back to a known state is checked too", async () => {
    const project = claiming(`${counter}\nLoop == Next \\/ (x = 3 /\\ x' = 0)`, "step Rises `x' > x`", "Next: Loop");
    expect(await resultOf(project, engine)).toMatchObject({ detail: "Rises is violated by step 4." });
  });

  test("a counterexample shows values as TLA+, whatever is in its strings", async () => {
    const body = String.raw`CONSTANTS Text, None
VARIABLES text, more
Init == text = Text /\ more = <<TRUE, {1}, [a |-> None]>>
Next == UNCHANGED <<text, more>>`;
    const project = claiming(
      body,
      'invariant Impossible `text = ""`',
      String.raw`Text: "say \"true\" \\ *)", None: None`,
    );
    expect(await resultOf(project, engine)).toMatchObject({
      detail: "Impossible is violated in an initial state.",
      counterexample: [{ state: { text: String.raw`"say \"true\" \\ *)"`, more: "<<TRUE, {1}, [a |-> None]>>" } }],
    });
  });

  test.each([
    ["a false assumption", `ASSUME 1000 \\notin Nat\n${counter}`, /^Spec\.tla:3:\d+: this ASSUME is false/],
    ["a syntax error in a definition that nothing uses", `${counter}\nUnused == 1 + * 2`, /Spec\.tla.*(6:15|line 6)/],
    ["operators that need parentheses", `${counter} \\/ x' = 0`, /Spec\.tla/],
    ["an unknown name in a definition that nothing uses", `${counter}\nUnused == Missing`, /Spec\.tla:6:11.*Missing/],
    ["a name that is defined twice", `${counter}\nNext == FALSE`, /Next/],
    ["an overflow", "VARIABLE x\nInit == x = 1\nNext == x' = x * 65536", /does not evaluate.*overflow/i],
    ["a negative divisor of %", `${counter} /\\ 7 % (-2) < 9`, /does not evaluate.*positive/],
    ["a key outside the domain", `${counter} /\\ <<1>>[2] = 1`, /does not evaluate.*(domain|out of bounds)/],
    ["a CHOOSE that nothing fits", `${counter} /\\ CHOOSE b \\in BOOLEAN : FALSE`, /does not evaluate.*CHOOSE/],
    ["a value of the wrong kind", `${counter} /\\ x.field`, /does not evaluate/],
    [
      "a step that leaves a variable open",
      `VARIABLE y\n${counter.replace("x = 0", "x = 0 /\\ y = 0")}`,
      /does not evaluate/,
    ],
  ])("%s is an error", async (_, body, detail) => {
    const result = await resultOf(claiming(body, "invariant Counts `x >= 0`"), engine);
    expect(result).toMatchObject({ status: "error", detail: expect.stringMatching(detail) });
  });

  test.each([
    ["has no initial state", counter.replace("x = 0", "x \\in {}")],
    ["never leaves its first state", counter.replace("x < 3", "x < 0")],
  ])("a spec that %s is vacuous even to a pattern with no reachable", async (cause, body) => {
    expect(await resultOf(claiming(body, "invariant Counts `x >= 0`"), engine)).toMatchObject({
      status: "fail",
      detail: `The obligation is vacuous: the spec ${cause}.`,
    });
  });

  test("a search that does not end is skipped at the time limit", async () => {
    const body = "VARIABLE x\nInit == x = 0\nNext == x' = x + 1 /\\ \\A i, j \\in 1..300 : i + j > 0";
    expect(await resultOf(claiming(body, "invariant Counts `x >= 0`"), engine, { timeout: 1 })).toMatchObject({
      status: "skipped",
      detail: expect.stringContaining("the time limit of 1 s"),
    });
  });
});

test.each([
  ["\\A n \\in Nat : n < 1000", "the infinite set Nat, other than to test membership (Spec.tla:6:18)"],
  ["RandomElement({1, 2}) > 0", "does not support RandomElement"],
  ["SUBSET (1..40) = {}", "listing a set of over 2097152 elements"],
  ["Deep(0)", "it ran out of stack"],
])("the embedded engine skips %s, and says how to get TLC", async (formula, cause) => {
  const body = `${counter} RECURSIVE Deep(_) Deep(n) == Deep(n + 1)\nHard == ${formula}`;
  const { status, detail } = await resultOf(claiming(body, "invariant Holds `Hard`"), "embedded");
  expect([status, detail]).toEqual(["skipped", expect.stringContaining(cause)]);
  expect(detail).toContain("TLA2TOOLS_JAR");
});

test.each([
  ["x' \\in Nat", "the infinite set Nat"],
  ["x' > 0", "x' is read before an equation gives it a value"],
])("the embedded engine never passes over the action %s", async (action, cause) => {
  const project = claiming(`${counter}\nWider == Next \\/ ${action}`, "invariant Counts `x >= 0`", "Next: Wider");
  expect(await resultOf(project, "embedded")).toMatchObject({
    status: "skipped",
    detail: expect.stringContaining(cause),
  });
});

test("the embedded engine decides what TLC refuses, where the meaning is plain", async () => {
  const body = String.raw`VARIABLES x, y
Init == y = x + 1 /\ 0 = x
Next == x' < 3 /\ y' = x' * 5000000000 /\ x' = x + 1 /\ x # "a" /\ \A i, j \in 1..9 : i > 0 \/ j > 0`;
  expect(await resultOf(claiming(body, "invariant Counts `x >= 0`"), "embedded")).toMatchObject({
    status: "pass",
    states: 3,
  });
});
