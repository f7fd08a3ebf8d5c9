import { describe, expect, test } from "vitest";
import { counter, plan } from "../specs.fixture.js";
import { steps } from "../steps/define.js";
import { baselineOf, findDrift } from "./drift.js";

function present(markdown, define) {
  define();
  const { paragraphs, library } = plan(markdown ?? "");
  const documents = markdown === undefined ? [] : [{ file: "doc.md", paragraphs }];
  return { steps: library.steps.map(({ expression }) => expression), documents };
}

function drift(before, after, defineAfter = counter, defineBefore = counter) {
  return findDrift(baselineOf(present(before, defineBefore)), present(after, defineAfter)).map(
    ({ position, message }) => (position ? `${position.line}:${position.column} ${message}` : message),
  );
}

const five = "I add 5. The total is 5.";
const nine = "Sums grow. I add 4. I add 5. The total is 9.";
const both = `${five}\n\n${nine}`;
const slip = '"The totl is 5." no longer matches a step. The nearest step is "the total is {int}".';

describe("it is not drift when", () => {
  test.each([
    ["text is inserted above", `# Title\n\nThe total is what matters.\n\n${both}`],
    ["paragraphs are reordered", `${nine}\n\n${five}`],
    ["paragraphs are rewrapped", `I add 5.\nThe total\nis 5.\n\n${nine}`],
    ["paragraphs become list items", `- ${five}\n- ${nine}`],
    ["values are edited", `I add 70. The total is 70.\n\n${nine}`],
    [
      "values are edited beside prose that resembles them",
      `I add 7. The total is 7.\n\nI add some. The total is more.\n\n${nine}`,
    ],
    [
      "values are edited and the paragraphs reordered",
      "Sums grow. I add 1. I add 2. The total is 3.\n\nI add 7. The total is 7.",
    ],
    ["prose in the paragraph is rewritten", `Here, at some length, is quite another way to begin. ${both}`],
    [
      "a paragraph is rewritten with as many other steps",
      `Nothing happens twice. The total is 0. The total is 0.\n\n${nine}`,
    ],
    ["steps and examples are added", `I add 0. ${both}\n\nThe total is 0.`],
  ])("%s", (_, after) => {
    expect(drift(both, after)).toEqual([]);
  });

  test("a step is reworded together with its sentences", () => {
    const reworded = () => {
      const { stimulus, sensor } = steps();
      stimulus("I add {int}", () => {});
      sensor("we end up with {int}", () => 0);
    };
    expect(drift(both, both.replaceAll("The total is", "We end up with"), reworded)).toEqual([]);
  });

  test("a table of examples loses a row", () => {
    const table = "The total is <n>.\n\n| n |\n|-|\n| 0 |";
    expect(drift(`${table}\n| 1 |`, table)).toEqual([]);
  });

  test("hundreds of paragraphs are edited at once", () => {
    const many = (offset) =>
      Array.from({ length: 300 }, (_, n) => `${`I add ${n + offset}. `.repeat(1 + (n % 3))}The total is 1.`);
    expect(drift(many(0).join("\n\n"), many(1000).join("\n\n"))).toEqual([]);
  });
});

describe("it is drift when", () => {
  test("one sentence stops matching, which is named with the nearest step", () => {
    expect(drift(both, both.replace("total", "totl"))).toEqual([`1:10 ${slip}`]);
  });

  test("a whole paragraph stops matching", () => {
    expect(drift(five, "I ad 5. The totl is 5.")).toEqual([
      '1:1 "I ad 5." no longer matches a step. The nearest step is "I add {int}".',
      `1:9 ${slip}`,
    ]);
  });

  test("a paragraph of one sentence is reworded into prose", () => {
    expect(drift("The total is 0.", "Intro.\n\nAt first the grand total equals 0.")).toEqual([
      '3:1 "At first the grand total equals 0." no longer matches a step. The nearest step is "the total is {int}".',
    ]);
  });

  test("a live paragraph slides onto the line of a dead one", () => {
    expect(drift(both, `${nine}\n\nI add 5. The totl is 5.`)).toEqual([`3:10 ${slip}`]);
  });

  test("a new live paragraph takes the place of one that was reworded into prose throughout", () => {
    expect(drift(five, "I add 7. The total is 7.\n\nI put 5. The sum is 5.")).toEqual([
      expect.stringContaining('3:1 "I put 5."'),
      expect.stringContaining('3:10 "The sum is 5."'),
    ]);
  });

  test.each(["The totl is 5.", "The sum is 5."])(
    "a new live paragraph takes the place of one that now ends %j",
    (dead) => {
      expect(drift(five, `I add 7. The total is 7.\n\nI add 5. ${dead}`)).toEqual([
        expect.stringContaining(`3:10 "${dead}"`),
      ]);
    },
  );

  test("a sentence is mistyped while another is added", () => {
    expect(drift(five, "I add 5. I add 0. The totl is 5.")).toEqual([`1:19 ${slip}`]);
  });

  test("a sentence is removed while the values are edited", () => {
    expect(drift(five, "I add 6.")).toEqual([
      '1:1 This paragraph matched 2 steps and now matches 1: "The total is 5." is no longer in it.',
    ]);
  });

  test("an executable paragraph is removed, even one of two that are alike", () => {
    expect(drift(both, nine)).toEqual([`The executable paragraph "${five}" is gone.`]);
    expect(drift(`${five}\n\n${five}`, five)).toHaveLength(1);
  });

  test("a spec file is removed", () => {
    expect(drift(both, undefined)).toEqual([expect.stringContaining("had 2 executable paragraphs, and is gone")]);
  });

  test("a step definition is removed", () => {
    expect(drift(five, five, () => steps().stimulus("I add {int}", () => {}))).toEqual([
      expect.stringContaining(
        '1:10 "The total is 5." no longer matches a step: "the total is {int}" is not defined any more.',
      ),
    ]);
  });

  test("a step definition that no sentence used is removed", () => {
    const more = () => counter().stimulus("I reset", () => {});
    expect(drift(five, five, counter, more)).toEqual(['The step "I reset" is not defined any more.']);
  });
});
