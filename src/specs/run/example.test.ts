import { describe, expect, test } from "vitest";
import { counter, outcomes, run } from "../specs.fixture.js";
import { steps } from "../steps/define.js";

describe("state", () => {
  test("is fresh for each example, and a patch keeps the other fields", async () => {
    const { stimulus, sensor } = steps(async () => ({ count: 0, name: "a" }));
    stimulus("I add {int}", async ({ count }, n) => ({ count: count + n }));
    sensor("{word} has {int}", async ({ name, count }) => [name, count]);
    expect(await outcomes("I add 1. I add 2. a has 3.\n\na has 0.")).toEqual(["pass", "pass"]);
  });

  test("is apart for each group of steps", async () => {
    counter();
    steps(() => ({ count: 9 })).sensor("the other is {int}", ({ count }) => count);
    expect(await outcomes("I add 1. The other is 9. The total is 1.")).toEqual(["pass"]);
  });

  test.each([
    ["a field", (state) => Object.assign(state, { list: [] })],
    ["an array", (state) => state.list.push(1)],
    ["a map", (state) => state.map.set(1, 1)],
    ["what a map holds", (state) => state.map.get("k").push(1)],
    ["a date", (state) => state.date.setFullYear(2000)],
    ["what a patch added", (state) => state.added.deep.push(1)],
  ])("is frozen down to %s", async (_, change) => {
    const { stimulus } = steps(() => ({ list: [], map: new Map([["k", []]]), date: new Date(0), bytes: Buffer.of(1) }));
    stimulus("I patch", (state) => ({ added: { deep: [], cycle: state } }));
    stimulus("I change it", change);
    expect((await outcomes("I patch. I change it."))[0]).toMatch(/^1:10 .* The state is frozen/);
  });

  test("a stimulus that returns anything but a patch fails", async () => {
    steps().stimulus("I count", () => 3);
    expect((await outcomes("I count."))[0]).toContain("returned 3. A stimulus returns the fields that change");
  });
});

describe("inline values", () => {
  test("each capture is a slot, and the steps after a failure do not run", async () => {
    counter().sensor("{int} and {string} are next", () => [1, "b"]);
    const [example] = await run('1 and "a" are next. I add 1.');
    expect(example.steps).toHaveLength(1);
    expect(example.steps[0].slots).toMatchObject([
      { label: "value 1", expected: "1", actual: "1", ok: true },
      { label: "value 2", expected: '"a"', actual: '"b"', ok: false, position: { line: 1, column: 7, endColumn: 10 } },
    ]);
  });

  test.each([
    ["the total is {int}", "5", false],
    ["the total is {int}", undefined, false],
    ["the total is {int}", 5, true],
    ["the {word} is {int}", ["total"], false],
    ["the {word} is {int}", ["total", 5, 6], false],
  ])("%j that returns %j passes: %j", async (expression, value, passes) => {
    steps().sensor(expression, () => value);
    expect((await run("The total is 5."))[0].status).toBe(passes ? "pass" : "fail");
  });

  test("values of the user's types are compared deeply", async () => {
    const point = { pattern: /\d,\d/, parse: (text) => text.split(",").map(Number) };
    steps(undefined, { parameters: { point } }).sensor("I am at {point}", () => [1, 2]);
    expect((await run("I am at 1,2.\n\nI am at 1,3.")).map(({ status }) => status)).toEqual(["pass", "fail"]);
  });
});

describe("a table", () => {
  const markdown =
    "The stock of cups is:\n\n<!-- prettier-ignore -->\n| name | price |\n|-|-|\n| **a\\|b** | 1.50 |\n| c |";
  const against = (rows) => {
    steps().sensor("the stock of {word} is", () => rows);
    return outcomes(markdown);
  };

  test("is compared with rows that are objects or arrays", async () => {
    expect(await against([{ name: "a|b", price: 1.5, other: 1 }, ["c", null]])).toEqual(["pass"]);
  });

  test("fails at each cell that differs", async () => {
    expect(await against([{ name: "a|b", price: 2 }, { name: "d" }])).toEqual([
      '6:14 In "The stock of cups is:", "price" in row 1 differs. 1.50 / 2\n' +
        '7:3 In "The stock of cups is:", "name" in row 2 differs. "c" / "d"',
    ]);
  });

  test.each([
    [[["a|b", 1.5]], "the number of rows differs. 2 rows / 1 row"],
    [[["a|b", 1.5], ["c"], ["e"]], "2 rows / 3 rows; the next is [ 'e' ]"],
    [undefined, "the array of rows that the sensor must return differs"],
  ])("fails against %j", async (rows, message) => {
    expect((await against(rows))[0]).toContain(message);
  });

  test("is data for a stimulus", async () => {
    let seen = null;
    steps().stimulus("the stock of {word} is", (_, ...values) => {
      seen = values;
    });
    await run(markdown);
    expect(seen).toEqual([
      "cups",
      [
        { name: "a|b", price: "1.50" },
        { name: "c", price: "" },
      ],
    ]);
  });
});

describe("a code block", () => {
  test.each([
    ["a\n  b", "pass"],
    ["a\r\n  b\r\n", "pass"],
    ["a\n b", "5:2 "],
    ["a\n  b\n\n", "5:3 "],
    [7, "4:1 "],
  ])("against %j gives %j", async (value, outcome) => {
    steps().sensor("the receipt is", () => value);
    expect((await outcomes("The receipt is:\n\n```text\na\n  b\n```"))[0].slice(0, 4)).toBe(outcome);
  });

  test("is data for a stimulus, within a list item", async () => {
    const { stimulus, sensor } = steps(() => ({ text: "" }));
    stimulus("I write", (_, text) => ({ text }));
    sensor("it reads {string}", ({ text }) => text);
    expect(await outcomes('- I write:\n\n  ```\n  hello\n  ```\n\n  It reads "hello".')).toEqual(["pass"]);
  });
});

describe("an error block", () => {
  test.each([
    ["I fail with overdrawn.", /^pass$/],
    ["I fail with closed.", /^4:1 .* an error containing "overdrawn" \/ "Error: It is closed"$/],
    ["I add 1.", /\/ no error$/],
    ["The total is 9.", /\/ no error$/],
    ["I fail with overdrawn. I add 1.", /^1:1 "I fail with overdrawn." threw Error: It is overdrawn$/],
  ])("after %j gives %s", async (paragraph, outcome) => {
    counter().stimulus("I fail with {word}", async (_, word) => {
      throw new Error(`It is ${word}`);
    });
    expect((await outcomes(`${paragraph}\n\n\`\`\`error\noverdrawn\n\`\`\``))[0]).toMatch(outcome);
  });

  test("does not take a time-out for the error", async () => {
    steps().stimulus("I wait", () => new Promise(() => {}), { timeoutSeconds: 0.01 });
    expect((await outcomes("I wait.\n\n```error\nfinish\n```"))[0]).toContain('"I wait." did not finish in 0.01 s.');
  });
});
