import { sandbox } from "../support/sandbox.js";

export const source = `export class Order {
  pay(cents) {
    return cents > 0;
  }
  cancel() {
    return "cancelled";
  }
}
`;

export const model = `requirement US { type: UserStory title: "Orders" }
requirement PAY parent US { type: AcceptanceCriteria title: "Pays" }
requirement CANCEL parent US { type: AcceptanceCriteria title: "Cancels" }
testCase TC-1 verifies PAY { covers [ code "src/order.ts#Order.pay" ] evidence { test "pays" in "Order" } }
testCase TC-2 verifies CANCEL { covers [ code "src/order.ts#Order.cancel" ] evidence { tagged } }
`;

const places = { pay: [3, 12, 21], cancel: [6, 12, 23] };

/** A mutant of the value that a method returns. */
export function mutant(method, replacement, status, rest = {}) {
  const [line, start, end] = places[method];
  const location = { start: { line, column: start }, end: { line, column: end } };
  return { id: `${method} ${replacement}`, mutatorName: "Change", replacement, status, location, ...rest };
}

export function mutation(mutants, rest = {}) {
  const tests = [
    { id: "pays", name: "Order pays" },
    { id: "cancels", name: "Order cancels @TC-2" },
    { id: "other", name: "Cart pays" },
  ];
  return {
    schemaVersion: "1.0",
    config: { disableBail: true },
    files: { "src/order.ts": { language: "typescript", source, mutants } },
    testFiles: { "test/order.test.ts": { tests } },
    ...rest,
  };
}

export const killedBy = (...tests) => ({ killedBy: tests, coveredBy: tests });

/** Each requirement's own test kills the one mutant of its code. */
export const allKilled = [
  mutant("pay", "true", "Killed", killedBy("pays")),
  mutant("cancel", '""', "Killed", killedBy("cancels")),
];

/** A project whose two tests have passed. */
export function orders(files = {}) {
  const results = ["pays", "cancels @TC-2"].map((name) => ({ name, suite: "Order", status: "pass" }));
  return sandbox({
    "verification.config.json": { reports: [{ adapter: "results", reportPath: "results.json" }] },
    "results.json": { results },
    "model.ddd": model,
    "src/order.ts": source,
    ...files,
  });
}

export function requirementsOf({ stdout }) {
  return JSON.parse(stdout).requirements;
}
