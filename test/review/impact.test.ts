import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";
import { branched, edit } from "./branch.fixture.js";

const covers = {
  Pay: "order.ts#Order.pay",
  Cancel: "order.ts#Order.cancel",
  Quote: "quote.ts#quote",
  Label: "quote.ts#label",
};
const files = {
  "model.ddd": Object.entries(covers)
    .map(
      ([id, code]) =>
        `requirement ${id} { type: UserStory title: "${id}" } testCase T${id} verifies ${id} { covers [ code "src/${code}" ] }`,
    )
    .join("\n"),
  "src/rates.ts": "export const rate = 2;\n\nexport const unused = 1;\n",
  "tests/order.test.ts": 'it("pays @TPay", () => {\n  pay(1);\n});\nit("cancels @Cancel", () => {\n  cancel(2);\n});\n',
  "src/old-rates.ts": "export const rate = 1;\n",
  "src/index.ts": 'export { rate } from "./rates.js";\n',
  "src/quote.ts": `import { rate } from "./index.js";

/** The price. */
export function quote(cents: number) {
  return cents * rate;
}

export function label() {
  return "Total";
}
`,
  "src/order.ts": `import { quote } from "./quote.js";

export class Order {
  pay() {
    return this.total();
  }

  cancel() {
    return 0;
  }

  private total() {
    return quote(1);
  }
}
`,
};

function impactOf(change) {
  return JSON.parse(change(branched(sandbox(files))).ddd("trace", "--changed", "main", "--json").stdout);
}

test("a change in an imported file gives the chain that leads to each requirement", () => {
  const { symbols, requirements, testCases } = impactOf(edit("src/rates.ts", "= 2", "= 3"));
  const chain = ["src/order.ts#Order.pay", "src/order.ts#Order.total", "src/quote.ts#quote", "src/rates.ts#rate"];
  expect(symbols).toEqual(["src/rates.ts#rate"]);
  expect(requirements).toMatchObject([
    { id: "Pay", chain },
    { id: "Quote", chain: chain.slice(2) },
  ]);
  expect(testCases[0].reasons).toEqual([`covers ${chain.join(" → ")}`]);
});

test.each([
  ["one member", edit("src/order.ts", "return 0", "return 1"), "Cancel"],
  ["a line deleted from one function", edit("src/quote.ts", '  return "Total";\n', ""), "Label"],
  ["a symbol that nothing uses", edit("src/rates.ts", "= 1", "= 5"), ""],
  [
    "a new function and its import",
    edit("src/quote.ts", /{ rate }(.*)/, "{ rate, more }$1\nexport const extra = () => more;"),
    "",
  ],
  ["a comment, which reaches no dependent", edit("src/quote.ts", "The price", "A price"), "Quote"],
  ["an import that leads elsewhere", edit("src/quote.ts", "./index", "./old-rates"), "Pay Quote"],
  ["a barrel that leads elsewhere", edit("src/index.ts", "./rates", "./old-rates"), "Pay Quote"],
  ["a statement outside any declaration", edit("src/quote.ts", /$/, "setUp();\n"), "Pay Quote Label"],
  ["one test of a file", edit("tests/order.test.ts", "(2)", "(3)"), "Cancel"],
  ["what its tests share", edit("tests/order.test.ts", /^/, "setUp();\n"), "Pay Cancel"],
  ["a covered symbol deleted", edit("src/quote.ts", /\nexport function label.*/s, ""), "Label"],
])("%s", (_, change, expected) => {
  expect(
    impactOf(change)
      .requirements.map(({ id }) => id)
      .join(" "),
  ).toBe(expected);
});
