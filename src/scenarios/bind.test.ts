import { describe, expect, it } from "vitest";
import { bindScenarios } from "./bind.js";
import { NodeIndex } from "./candidates.js";
import { parseFeature } from "./feature.js";

const test = (name, more) => ({ name, ancestors: ["spec:cart"], status: "pass", ...more });

/** Each scenario as `state×results`, then the extras. A scenario is a name, or an id and a name. */
function bind(names, results) {
  const headings = names.map((name) =>
    Array.isArray(name) ? `@id:${name[0]}\nScenario: ${name[1]}` : `Scenario: ${name}`,
  );
  const feature = parseFeature(["Feature: Cart", ...headings].join("\n"), "cart.feature");
  const { scenarios, extras } = bindScenarios(feature.scenarios, new NodeIndex(results).candidatesFor("cart"));
  return [
    ...scenarios.map(
      ({ state, resultCount, matchedKey }) => `${state}×${resultCount}${matchedKey ? ` as ${matchedKey}` : ""}`,
    ),
    ...extras.map((key) => `extra ${key}`),
  ];
}

describe("a scenario", () => {
  it("binds by its verbatim name, even one that objects have", () => {
    expect(bind(["__proto__", "constructor"], [test("__proto__")])).toEqual(["pass×1", "unbound×0"]);
  });

  it("binds by its @id: tag, and then not by its name", () => {
    expect(bind([["pay", "pays"]], [test("@id:pay"), test("pays")])).toEqual(["pass×1", "extra pays"]);
    expect(bind([["pay", "pays"]], [test("anything", { tags: ["id:pay"] })])).toEqual(["pass×1"]);
  });

  it.each([
    [["pass", "pass"], "pass×2"],
    [["pass", "skip"], "skip×2"],
    [["skip", "fail", "pass"], "fail×3"],
  ])("folds the results %j into %s", (statuses, expected) => {
    expect(
      bind(
        ["pays"],
        statuses.map((status) => test("pays", { status })),
      ),
    ).toEqual([expected]);
  });

  it("binds when its name holds the separator of groups", () => {
    const joined = test("b", { ancestors: ["spec:cart", "inner", "a"], joined: true });
    expect(bind(["a > b", "b"], [joined])).toEqual(["pass×1", "unbound×0"]);
    expect(bind(["a › b"], [joined])).toEqual(["pass×1"]);
    expect(bind(["a > b"], [test("a > b")])).toEqual(["pass×1"]);
    expect(bind(["b"], [test("a > b")])).toEqual(["unbound×0", "extra a > b"]);
  });
});

describe("the wrapper", () => {
  it.each([
    { ancestors: ["Shop", "spec:cart", "by card"] },
    { ancestors: undefined, suite: "spec:cart" },
    { ancestors: [], name: "Shop > spec:cart > by card > pays" },
    { ancestors: [], className: "spec:cart" },
    { ancestors: [], tags: ["spec:cart"] },
  ])("is found in %j", (place) => {
    expect(bind(["pays"], [test("pays", place)])).toEqual(["pass×1"]);
  });

  it.each([[[]], [["spec:other"]], [["spec:cart/items"]]])("is not %j, whose tests are dropped", (ancestors) => {
    expect(bind(["pays"], [test("pays", { ancestors })])).toEqual(["unbound×0"]);
  });

  it.each([
    ["spec:shop/cart helpers", 1],
    ["spec: shop/cart", 1],
    ["Spec:Shop/Cart", 1],
    ["spec:shop/cart/items", 0],
    ["spec:shop/card", 0],
  ])("%j beside the real one gets %i warnings", (wrapper, count) => {
    const index = new NodeIndex([wrapper, "spec:shop/cart"].map((group) => test("pays", { ancestors: [group] })));
    expect(index.nearMisses("shop/cart")).toHaveLength(count);
  });

  it("gets a warning for a slip of one letter when the node has no tests at all", () => {
    expect(new NodeIndex([test("pays")]).nearMisses("carts")).toMatchObject([{ code: "near-miss-wrapper" }]);
  });
});

describe("a title that differs in punctuation", () => {
  it("binds when quotes, dashes, the ellipsis or spaces differ", () => {
    expect(bind([`it's "a" - b...`], [test("it’s “a”  — b…")])).toEqual(["pass×1 as it’s “a”  — b…"]);
  });

  it("loses to an exact title", () => {
    expect(bind(["it's"], [test("it’s", { status: "fail" }), test("it's")])).toEqual(["pass×1", "extra it’s"]);
  });

  it("does not bind when the case differs too", () => {
    expect(bind(["it's"], [test("It’s")])).toEqual(["unbound×0", "extra It’s"]);
  });

  it("does not bind when two tests, or two scenarios, fold alike", () => {
    expect(bind(["a - b"], [test("a – b"), test("a — b")])).toEqual(["unbound×0", "extra a – b", "extra a — b"]);
    expect(bind(["a - b", "a – b"], [test("a — b")])).toEqual(["unbound×0", "unbound×0", "extra a — b"]);
  });
});
