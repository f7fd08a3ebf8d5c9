import { describe, expect, test } from "vitest";
import { claiming, engines, resultOf } from "./obligations.fixture.js";

const counter = "VARIABLE x\nInit == x = 0\nNext == x < 3 /\\ x' = x + 1";

/** True formulas, most of which the embedded checker would misread or refuse if it were handed them as written. */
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
  ["ENABLED Next", "does not support ENABLED"],
  ["RandomElement({1, 2}) > 0", "does not support RandomElement"],
  ["LET f[n \\in 0..3] == IF n = 0 THEN 1 ELSE f[n - 1] IN f[3] = 1", "the recursive function or LET definition f"],
  ["[Len |-> 1] = [Len |-> 2]", "its parser dropped a definition"],
  ["Deep(0)", "it ran out of stack"],
])("the embedded engine skips %s, and says how to get TLC", async (formula, cause) => {
  const body = `${counter} RECURSIVE Deep(_) Deep(n) == Deep(n + 1)\nHard == ${formula}`;
  const { status, detail } = await resultOf(claiming(body, "invariant Holds `Hard`"), "embedded");
  expect([status, detail]).toEqual(["skipped", expect.stringContaining(cause)]);
  expect(detail).toContain("TLA2TOOLS_JAR");
});

test.each([
  ["x' = [Len |-> 1].Len", "its parser dropped a definition"],
  ["x' \\in Nat", "x' is read before an equation gives it a value"],
])("the embedded engine never passes over the action %s", async (action, cause) => {
  const project = claiming(`${counter}\nWider == Next \\/ ${action}`, "invariant Counts `x >= 0`", "Next: Wider");
  expect(await resultOf(project, "embedded")).toMatchObject({
    status: "skipped",
    detail: expect.stringContaining(cause),
  });
});
