import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { counter, outcomes, plan, run } from "./specs.fixture.js";
import { steps } from "./steps/define.js";

describe("a step matches a whole sentence", () => {
  test.each([
    "I add 5. The total is 5.",
    "i add 5! the total is 5",
    "I **add** _5_. *The total\nis* `5`:",
    "I [add](http://example.com/a.b) <b>5</b>. <!-- note --> The total is&nbsp;5.",
    "> [!NOTE]\n> I add\n> 5. The total is 5.".replace("\n> 5.", " 5.\n>"),
    "- [x] I add 5. Some prose. The total is 5.",
    "I add 5.[^why] The total is 5[^2].",
  ])("%j", async (markdown) => {
    counter();
    expect(await run(markdown)).toMatchObject([{ status: "pass", steps: [{ kind: "stimulus" }, { kind: "sensor" }] }]);
  });

  test.each([
    "Then I add 5 more.",
    "I ADD 5.",
    "# I add 5",
    "```\nI add 5.\n```",
    "<!--\nI add 5.\n-->",
    "---\nnote: x\n\nI add 5.\n\n---",
    "+++\nI add 5.\n+++",
  ])("and not %j", (markdown) => {
    counter();
    expect(plan(markdown).examples).toEqual([]);
  });

  test("whatever the punctuation, apostrophes and accents of the expression", async () => {
    steps().sensor("The cafe\u0301's name is {string}.", () => "l'Été");
    expect(await outcomes("the café’s name is “l'E\u0301te\u0301”")).toEqual(["pass"]);
  });

  test("in other scripts", async () => {
    const { stimulus, sensor } = steps(() => ({ count: 0 }));
    stimulus("я добавляю {int}", (_, count) => ({ count }));
    sensor("合計は{int}です", ({ count }) => count);
    expect(await outcomes("Я добавляю 5. 合計は5です。\n\n合計は7です。")).toEqual([
      "pass",
      '3:4 In "合計は7です。", the value differs. 7 / 0',
    ]);
  });
});

describe("parameters", () => {
  test("arrive as values of their types", async () => {
    let seen = null;
    const colour = { pattern: /(r)ed|\p{Script=Greek}+/u, parse: (text) => ({ colour: text }) };
    const { stimulus } = steps(() => ({}), { parameters: { colour } });
    stimulus("{colour} cup(s) cost/costs {float} for {word} in {string} of {biginteger}", (_, ...values) => {
      seen = values;
    });
    await run("Red cups cost 1.5 for ann in `a b` of 9007199254740993.");
    expect(seen).toEqual([{ colour: "red" }, 1.5, "ann", "a b", 9007199254740993n]);
    stimulus("I like {colour}", (_, value) => {
      seen = value;
    });
    await run("I like μπλε.");
    expect(seen).toEqual({ colour: "μπλε" });
  });

  test.each([
    [
      "I add {itn}",
      'there is no parameter type {itn}. Add it to the "parameters" option of steps(). Did you mean "int"?',
    ],
    ["I add {int", "The '{' does not have a matching '}'."],
    ["...", "it has no words."],
  ])("the expression %j is refused at its definition", (expression, cause) => {
    steps().stimulus(expression, () => {});
    expect(() => plan("")).toThrow(`steps.ts:1: "${expression}" cannot be used: ${cause}`);
  });
});

describe("examples", () => {
  test("each paragraph and list item is one, under its headings", async () => {
    counter();
    const results = await run(
      "# A\n\n## `B`\n\nI add 1. The total is 1.\n\n# C\n\n- I add 2.\n\n  The total is 2.\n  - The total is 0.\n- The total is 0.",
    );
    expect(results.map(({ headings, position, status }) => [headings.join("/"), position.line, status])).toEqual([
      ["A/B", 5, "pass"],
      ["C", 9, "pass"],
      ["C", 12, "pass"],
      ["C", 13, "pass"],
    ]);
  });

  test("a failure is placed past escapes, entities and the prefixes of wrapped lines", async () => {
    counter();
    expect(await outcomes("> - A \\* &amp; &copy; b.\n>   I add 5. The\n>   total is **6**.")).toEqual([
      '3:16 In "The total is 6.", the value differs. 6 / 5',
    ]);
  });

  test("two steps that match one sentence are both named", async () => {
    counter().stimulus("I add {word}", () => {});
    expect(await outcomes("I add 5.")).toEqual([
      '1:1 "I add 5." matches "I add {int}" (steps.ts:1) and "I add {word}" (steps.ts:3). Reword or remove steps until only one matches.',
    ]);
  });

  test("a sensor with nothing to compare fails", async () => {
    steps().sensor("all is well", () => true);
    expect(await run("All is well.")).toMatchObject([{ status: "fail", failures: [{ code: "nothing-to-compare" }] }]);
  });

  test.each([
    ["I add 5.", ["no-sensor"]],
    ["The total is 0. The totla is 0.", ["near-miss"]],
    ["I adds 5.", ["near-miss"]],
    ["The total is 0. The Total is 9.", ["near-miss"]],
    ["The total is 0. The total is 1,000. The total is 2.5. The total is −2.", ["near-miss", "near-miss", "near-miss"]],
    ["I add <m>. The total is <n>.\n\n| n |\n|-|\n| 0 |", ["near-miss"]],
    ["The total is what 1,000 people pay.", []],
    ["The total is <n>.\n\n| n |\n|-|", ["empty-table"]],
    ["The totals are many. And 5 more.", []],
    ["I add 5.\n\n```error\nno\n```", []],
    ["The total is <n>.\n\n| n | m |\n|-|-|\n| 0 | 1 |", ["unused-column"]],
    ["The total is 0.\n\n```\na\n```\n\n```\nb\n```", ["unused-attachment"]],
  ])("%j warns of %j", (markdown, codes) => {
    counter();
    expect(plan(markdown).warnings.map(({ code }) => code)).toEqual(codes);
  });

  test("markup inside a code span is part of the value", async () => {
    steps().sensor("the page has {string}", () => "<b>x</b>[^a]");
    expect(await run("The page has `<b>x</b>[^a]`.")).toMatchObject([{ status: "pass" }]);
  });

  test("nesting past the limit is refused", () => {
    expect(() => plan(`${">".repeat(50_000)} a`)).toThrow("doc.md:1:1: Nesting here is deeper than the limit");
  });
});

describe("a table of examples", () => {
  const table = "\n\n| a | b | sum total |\n|-|-|-|\n| 1 | 2 | 3 |\n| 2 | 2 | 5 |\n| two | 2 | 4 |";

  test.each([
    "I add <a>. I add <b>. The total is <sum total>.",
    "I add `<a>`. I add \\<b>. The total is &lt;sum total&gt;.",
  ])("gives an example for each row of %j, and places a failure in its cell", async (paragraph) => {
    counter();
    const [first, second, third] = await outcomes(paragraph + table);
    expect(first).toBe("pass");
    expect(second).toMatch(/^6:11 .* 5 \/ 4$/);
    expect(third).toMatch(/^7:1 This row gives "I add `?two`?\.", which matches no step/);
  });

  test("fills the error block too, and a stop in a cell splits nothing", async () => {
    steps().stimulus("I greet {}", (_, name) => {
      throw new Error(`No ${name} here`);
    });
    expect(await outcomes("I greet <who>.\n\n| who |\n|-|\n| Bo. Cy. |\n\n```error\nNo <who> here\n```")).toEqual([
      "pass",
    ]);
  });
});

describe("nothing is lost in silence", () => {
  const statuses = async (markdown) => (await run(markdown)).map(({ status }) => status).join(" ");

  test.each([
    ":::tip\nI add 2. The total is 2.\n\nThe total is 1.\n:::",
    "::: details A title\nI add 2. The total is 2.\n:::\n::::note[More]\nThe total is 1.\n::::",
    "!!! note\n\n    I add 2. The total is 2.\n\n    The total is 1.",
    '???+ tip "A title"\n    I add 2. The total is 2.\n\n    === "Tab"\n\n        The total is 1.',
    "- Note.\n\n  !!! bug\n\n      I add 2. The total is 2.\n\n> :::tip\n> The total is 1.\n> :::",
    "---\n\nI add 2. The total is 2.\n\n---\n\nThe total is 1.",
    "---\n# Title\n\nI add 2. The total is 2.\n\n---\n\nThe total is 1.",
  ])("each paragraph of %j is an example", async (markdown) => {
    counter();
    expect(await statuses(markdown)).toBe("pass fail");
  });

  test("a failure in a callout has its own place", async () => {
    counter();
    expect(await outcomes("!!! note\n\n    The total is 1.")).toEqual([expect.stringMatching(/^3:18 /)]);
  });

  test("a code block keeps what looks like a callout, and is not run", async () => {
    const text = ":::tip\n!!! note\n\n    The total is 1.\n:::";
    counter().sensor("the page is", () => text);
    expect(await statuses(`The page is:\n\n\`\`\`\n${text}\n\`\`\``)).toBe("pass");
  });

  test.each([
    ["The total is <n>.\n\n| n | n |\n|-|-|\n| 1 | 0 |", [/^3:7 An earlier column is also called "n"/]],
    ["The total is <n>.\n\n| n |\n|-|\n| 0 | 1 |\n| 0 | |", [/^5:7 The cell "1" has no header/, /^pass$/]],
    ["I stock:\n\n| n | n |\n|-|-|\n| 1 | 0 |", [/also called "n"/]],
    ["The grid is:\n\n| n | n |\n|-|-|\n| 1 | 0 | 2 |", [/The cell "2"/]],
    ["The grid is:\n\n| n | n |\n|-|-|\n| 1 | 0 |", [/^pass$/]],
    ["Prose.\n\n| n | n |\n|-|-|\n| 1 | 0 | 2 |", []],
  ])("the table of %j gives %s", async (markdown, expected) => {
    const { stimulus, sensor } = counter();
    stimulus("I stock", () => {});
    sensor("the grid is", () => [[1, 0]]);
    expect(await outcomes(markdown)).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  });

  test.each([
    ["The int is 9007199254740992.", /^pass$/],
    ["The int is 9007199254740993.", /\{int\} cannot hold 9007199254740993 exactly. Use \{biginteger\}/],
    ["The float is 9007199254740993.", /\{float\} cannot hold/],
    ["The cell is:\n\n| n |\n|-|\n| 9007199254740993 |", /differs/],
  ])("a number is never rounded to another: %j", async (markdown, expected) => {
    const { sensor } = steps();
    for (const type of ["int", "float"]) sensor(`the ${type} is {${type}}`, () => 2 ** 53);
    sensor("the cell is", () => [{ n: 2 ** 53 }]);
    expect(await outcomes(markdown)).toEqual([expect.stringMatching(expected)]);
  });
});

test("any document is planned with no crash, and with every sentence placed inside it", () => {
  const pieces = [
    ...[
      "I add 5",
      "The total is <n>",
      "Dr",
      "e.g",
      "é",
      "😀",
      "İ",
      "合計",
      "9".repeat(400),
      "<br>",
      "&amp;",
      "&#0;",
      "[^a]",
    ],
    ...[".", "…", "!", "。", ")", '"', "'", "“", "«", "`", "*", "\\", " ", "\t", "\0", "\uFDD0", "\uFDD1", "\uD800"],
    ...[
      "\n",
      "\n\n",
      "\r",
      "\n    ",
      "- ",
      "> ",
      "# ",
      "\n---\n",
      "\n```",
      "\n:::",
      "\n!!! note\n",
      "\n\n| n |\n|-|\n| ",
      "|",
    ],
  ];
  const property = fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: "max" }), (parts) => {
    counter();
    const { paragraphs, source } = plan(parts.join(""));
    const lines = source.text.split("\n");
    for (const { text, position } of paragraphs.flatMap(({ sentences }) => sentences)) {
      expect(text).not.toBe("");
      expect(position.column).toBeLessThanOrEqual(lines[position.line - 1].length + 1);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 500 });
});
