import { expect, test } from "vitest";
import { explainRationale } from "../../src/architecture/rationale.js";
import { db, payments, project } from "./project.js";

function shop() {
  const items = `constraint isolation { [app] must_not depend_on db ignoring types }
    decided because { "Storage may change." }
    rejected alternatives { orm: "It hides the queries." }
    revisit when { "We keep one database for good" }`;
  return project(items, { ...db, ...payments, "app/a.ts": 'import "../db/pool";', "app/a.test.ts": "" }).write({
    "intent/d.intent": `concern D {
      constraint alone { *Client must_not depend_on app }
      apply CircuitBreaker(threshold: 3, timeout: 30s, probe_limit: 2) to StripeClient.pay { refines "B.tla" }
    }`,
  });
}

test("the JSON document needs no codebase, and --output writes the same one", () => {
  const code = shop().remove("src");
  const { status, stdout } = code.intent("rationale", "--json", "--output", "out/why.json");
  expect(status).toBe(0);
  expect(JSON.parse(stdout).concerns).toMatchObject([
    {
      name: "C",
      decided_because: ["Storage may change."],
      rejected_alternatives: [{ name: "orm", reason: "It hides the queries." }],
      revisit_when: ["We keep one database for good"],
      structural_constraints: [{ name: "isolation", status: "unchecked" }],
      behavioral_obligations: [],
    },
    {
      behavioral_obligations: [
        { pattern: "CircuitBreaker", target: "StripeClient.pay", refines: "B.tla", status: "unchecked" },
      ],
    },
  ]);
  expect(code.read("out/why.json")).toBe(stdout);
});

test("with a codebase, each rule and obligation has its status", async () => {
  const { concerns } = await explainRationale({ cwd: shop().root, codebase: "src" });
  expect(concerns).toMatchObject([
    { structural_constraints: [{ status: "fail" }] },
    { structural_constraints: [{ status: "pass" }], behavioral_obligations: [{ status: "error" }] },
  ]);
});

test("--for gives what to read before editing a file, with the rules in words", () => {
  expect(shop().intent("rationale", "--for", "src/app/a.ts").stdout).toBe(`C  intent/c.intent:1:9
  Decided because:
    - Storage may change.
  Rules:
    - isolation: app must not depend on db (types aside).
  Already rejected:
    - orm: It hides the queries.
  Revisit when:
    - We keep one database for good
`);
});

test.each([
  ["src/payments/stripe.ts", ["D"]],
  ["src\\app\\not-written-yet.ts", ["C"]],
  ["B.tla", ["D"]],
  ["src/payments/ok.ts", []],
  ["src/app/a.test.ts", []],
  ["README.md", []],
])("%s is governed by %j", async (file, names) => {
  const { concerns } = await explainRationale({ cwd: shop().root, for: file });
  expect(concerns.map(({ name }) => name)).toEqual(names);
});
