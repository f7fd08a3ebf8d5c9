import assert from "node:assert";
import { expect, test } from "vitest";
import { claiming, driveHere, machineOf } from "./obligations.fixture.js";

const driven = async (body, driver, { bindings, mostSteps } = {}) =>
  driveHere(await machineOf(claiming(body, "invariant Holds `TRUE`", bindings)), driver, mostSteps);

const dice =
  "VARIABLE x\nInit == x = 0\nRoll == x < 4 /\\ x' \\in {x + 1, x + 2}\nReset == x >= 4 /\\ x' = 0\nNext == Roll \\/ Reset";
const rolling = (roll) => ({
  start: () => ({ x: 0 }),
  actions: { Roll: (it) => Object.assign(it, { x: it.x + roll() }), Reset: (it) => Object.assign(it, { x: 0 }) },
  observe: (it) => it,
});

test("any outcome that the spec allows is right, and what lies behind the others is reported", async () => {
  expect(
    await driven(
      dice,
      rolling(() => 2),
    ),
  ).toMatchObject({
    status: "pass",
    detail: expect.stringContaining(
      "in 3 transitions of 6 (50%). The rest lie behind outcomes that the code did not choose",
    ),
  });
  let turn = 0;
  const erratic = rolling(() => [1, 1, 2, 1, 2, 2, 2][turn++ % 7]);
  expect(await driven(dice, erratic)).toMatchObject({ status: "pass", coverage: { taken: 6, total: 6 } });
});

test("an outcome that the spec does not allow is shown against the nearest that it does", async () => {
  const { detail, mismatch } = await driven(
    dice,
    rolling(() => 3),
  );
  expect(detail).toBe("After step 1, Roll, the code has x = 3 where the spec has 1.");
  expect(mismatch).toMatchObject({ observed: { x: "3" }, allowed: [{ state: { x: "1" } }, { state: { x: "2" } }] });
});

test("a system that starts in another state fails at the start", async () => {
  expect(await driven(dice, { ...rolling(() => 1), start: () => ({ x: "0" }) })).toMatchObject({
    status: "fail",
    detail: 'At the start, the code has x = "0" where the spec has 0.',
  });
});

test("past the limit it walks a sample, the same each time, and says what share that was", async () => {
  const grid =
    "VARIABLES x, y\nInit == x = 0 /\\ y = 0\nMove(a, b) == x' = (x + a) % 30 /\\ y' = (y + b) % 30\nNext == \\E a, b \\in 0..1 : Move(a, b)";
  const walk = async () => {
    const moves = [];
    const Move = (it, a, b) => moves.push([a, b]) && Object.assign(it, { x: (it.x + a) % 30, y: (it.y + b) % 30 });
    return [
      await driven(grid, { start: () => ({ x: 0, y: 0 }), actions: { Move }, observe: (it) => it }, { mostSteps: 360 }),
      moves,
    ];
  };
  const [first, second] = [await walk(), await walk()];
  expect(first[0].detail).toMatch(
    /in 3\d\d transitions of 3600 \((9|10)%\)\. That is a sample of 36\d steps, with the seed 1\./,
  );
  expect(second).toEqual(first);
});

test("an action is not called where only some of the possible states allow it", async () => {
  const coin = `VARIABLES done, heads\nInit == done = FALSE /\\ heads \\in BOOLEAN
Wait == UNCHANGED <<done, heads>>\nWin == heads /\\ done' = TRUE /\\ heads' = heads\nNext == Wait \\/ Win`;
  const driver = {
    start: () => ({}),
    actions: { Wait() {}, Win: () => assert.fail("Called") },
    observe: () => ({ done: false }),
  };
  expect(await driven(coin, driver)).toEqual({
    status: "error",
    detail: "What observe returns never tells whether the spec allows Win. Return more of its variables.",
  });
});

test("to observe only what never changes shows nothing", async () => {
  const body =
    "VARIABLES x, size\nInit == x = 0 /\\ size = 2\nUp == x < size /\\ x' = x + 1 /\\ UNCHANGED size\nNext == Up";
  const driver = { start: () => ({ x: 0 }), actions: { Up: (it) => it.x++ } };
  expect(await driven(body, { ...driver, observe: () => ({ size: 2 }) })).toEqual({
    status: "error",
    detail: "What observe returns never changes, so code that does nothing would pass. Return x too.",
  });
  expect(await driven(body, { ...driver, observe: (it) => it })).toMatchObject({ status: "pass" });
});

test("a handler may stand for several alternatives, a bound keeps their names, and a bare stutter needs none", async () => {
  const body = `VARIABLE x\nInit == x = 0\nUp == x' = x + 1\nJump == x' = x + 2\nGrow == Up \\/ Jump\nDrop == x > 0 /\\ x' = 0
Step == Grow \\/ Drop \\/ UNCHANGED x\nNext == x < 3 /\\ Step`;
  const actions = { Grow: (it) => it.x++, Drop: (it) => Object.assign(it, { x: 0 }) };
  expect(await driven(body, { start: () => ({ x: 0 }), actions, observe: (it) => it })).toMatchObject({
    coverage: { taken: 5, total: 5, untaken: [] },
  });
});

test("a step that belongs to no action is not passed over", async () => {
  const body = "VARIABLE x\nInit == x = 0\nUp == x' = 1\nDown == x' = 0\nNext == x' \\in 0..1 /\\ (Up \\/ Down)";
  const driver = { start: () => ({ x: 0 }), actions: { Up() {}, Down() {} }, observe: (it) => it };
  expect(await driven(body, driver)).toMatchObject({
    status: "error",
    detail: expect.stringContaining("Next takes steps"),
  });
});

const shapes = `CONSTANTS Workers, Limit\nVARIABLE v
Init == v = [set |-> {2, 10}, seq |-> <<2, 1>>, owner |-> [w \\in Workers |-> w], counts |-> (0 :> 5), pairs |-> (<<1, 2>> :> {}), none |-> <<>>]
Touch(w, r) == UNCHANGED v\nNext == \\E w \\in Workers : Touch(w, [ids |-> {w}])`;
const v = { set: [10, 2], seq: [2, 1], owner: { w1: "w1" }, counts: { 0: 5 }, pairs: [[[1, 2], []]], none: [] };

test.each([
  ["pass", {}],
  ["pass", { set: new Set([2n, 10]), counts: new Map([[0, 5]]), pairs: new Map([[[1, 2], new Set()]]), none: {} }],
  ["fail", { seq: [1, 2] }],
  ["fail", { set: [2, 2] }],
  ["fail", { set: [2, 10, 11] }],
  ["fail", { counts: { 0: "5" } }],
  ["fail", { owner: { w1: "w1", w2: "w2" } }],
  ["fail", { none: undefined }],
  ["fail", { extra: undefined }],
])("sets, records and functions map to JSON: a %s with %o", async (status, change) => {
  const given = new Set();
  const driver = {
    start: (constants) => given.add(JSON.stringify(constants)),
    actions: { Touch: (_, ...values) => given.add(JSON.stringify(values)) },
    observe: () => ({ v: { ...v, ...change } }),
  };
  expect(await driven(shapes, driver, { bindings: "Workers: `{w1}`, Limit: 2" })).toMatchObject({ status });
  if (status === "pass") expect([...given]).toEqual(['{"Workers":["w1"],"Limit":2}', '["w1",{"ids":["w1"]}]']);
});

test.each([
  [() => undefined, "observe returned nothing."],
  [() => ({}), "observe returned {}."],
  [() => [0], "observe returned [0]."],
  [() => ({ x: 0, X: 0 }), 'In what observe returned, "X" is no variable of the spec. Did you mean "x"?'],
  [() => Promise.reject(new Error("Gone")), "The driver's observe threw: Error: Gone"],
])("an observe that shows nothing usable is an error: %#", async (observe, cause) => {
  expect(await driven(dice, { ...rolling(() => 1), observe })).toMatchObject({
    status: "error",
    detail: expect.stringContaining(cause),
  });
});

test("a handler's failed assertion is a failure, any other throw an error, and every system is stopped", async () => {
  let open = 0;
  const throwing = (Reset) => ({
    ...rolling(() => 2),
    start: () => ++open && { x: 0 },
    stop: () => open--,
    actions: { ...rolling(() => 2).actions, Reset },
  });
  expect(
    await driven(
      dice,
      throwing(() => assert.fail("It went through")),
    ),
  ).toMatchObject({ status: "fail" });
  const { status, detail, run } = await driven(
    dice,
    throwing(() => null.length),
  );
  expect([status, run.map(({ action }) => action), open]).toEqual(["error", [undefined, "Roll", "Roll", "Reset"], 0]);
  expect(detail).toContain("The driver's Reset threw at step 3: TypeError");
});
