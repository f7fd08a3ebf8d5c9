import { describe } from "vitest";
import {
  all,
  append,
  configure,
  edit,
  everywhere,
  move,
  passes,
  remove,
  run,
  weakens,
  write,
} from "./branch.fixture.js";

const layering = (before, after) => edit("intent/layering.intent", before, after);
const payments = (before, after) => edit("intent/resilient-payments.intent", before, after);
const rule = (text) => write({ "intent/more.intent": `concern More { constraint c { ${text} } }` });
const fetches = append("src/storage/order-store.ts", 'export const ping = () => fetch("/");');
const fetchRule = 'global "fetch" occur_only_in [payments]';
const [relaxed, hidden] = [
  "rule-relaxed ResilientPayments.one_way_out",
  "violation-hidden ResilientPayments.one_way_out",
];
const baseline = run("intent", "check", "--update-baseline");
const noRoutes = "domain must_not depend_on routes";
const allow = (terms) => `${noRoutes} allow "domain/order.ts" -> routes ${terms}`;
const each = (over, glob) => `for each m in ${over} { ${glob} must_not depend_on main }`;

describe("rules", () => {
  const changed = (name, before, after) => [name, rule(after), "rule-relaxed More.c", rule(before)];
  const kept = (name, before, after) => [name, rule(after), rule(before)];
  weakens([
    [
      "a file moved out of the codebase, which still uses it",
      all(
        move("src/storage/order-store.ts", "lib/order-store.ts"),
        everywhere("../storage/order-store", "../../lib/order-store"),
      ),
      "violation-hidden src/storage/order-store.ts",
    ],
    [
      "a file given the name of a test",
      all(
        move("src/routes/orders.ts", "src/routes/orders.test.ts"),
        everywhere("routes/orders.js", "routes/orders.test.js"),
      ),
      "violation-hidden src/routes/orders.ts",
    ],
    ["deleted", payments(fetchRule, ""), "rule-removed ResilientPayments.one_way_out"],
    [
      "deleted, to let a violation in",
      all(fetches, payments(fetchRule, "")),
      ["rule-removed ResilientPayments.one_way_out", hidden],
    ],
    [
      "widened, to let one in",
      all(fetches, payments("in [payments]\n", "in [payments, storage]\n")),
      [relaxed, hidden],
    ],
    ["the violation added to the baseline", all(fetches, baseline), "baseline-grown ResilientPayments.one_way_out"],
    [
      "the same, under a new name for the rule",
      all(fetches, payments("one_way_out", "way_out"), baseline),
      "baseline-grown ResilientPayments.way_out",
    ],
    [
      "its file excluded",
      all(fetches, configure({ exclude: ["src/storage/order-store.ts"] })),
      [hidden, "configuration-relaxed exclude"],
    ],
    ["its concern's file deleted", remove("intent/more.intent"), "rule-removed More.c", rule("domain must_be acyclic")],
    [
      "a scope narrowed to what it matches today",
      payments("[*Client] within", "[CardClient] within"),
      ["rule-relaxed ResilientPayments.boundary", relaxed],
    ],
    [
      "more let through a boundary",
      payments("only [payments]", "only [payments, routes]"),
      "rule-relaxed ResilientPayments.boundary",
    ],
    [
      "two layers joined",
      all(layering("[services]", "[services, payments, storage]"), layering(/layer infra.*/, "")),
      "rule-relaxed Layering.layers",
    ],
    [
      "a module moved to a higher layer",
      all(layering("[main, routes]", "[main, routes, storage]"), layering("payments, storage", "payments")),
      "rule-relaxed Layering.layers",
    ],
    ["layers no longer exhaustive", layering("layers exhaustive", ""), "rule-removed Layering.layers"],
    ["a trigger put off", payments("> 2", "> 20"), "rule-relaxed ResilientPayments.revisit"],
    [
      "moved to a concern that is no evidence",
      all(payments(fetchRule, ""), rule(fetchRule)),
      "rule-removed ResilientPayments.one_way_out",
    ],
    changed("made a warning", noRoutes, `${noRoutes} severity warning`),
    changed("given an allowance", noRoutes, allow("")),
    changed("its allowance prolonged", allow('until "2030-01-01"'), allow('until "2031-01-01"')),
    changed("tests left out", `${noRoutes} includeTests true`, noRoutes),
    changed("its loop narrowed", each('"*"', "m"), each('"s*"', "m")),
    changed("a glob in its loop narrowed", each('"s*"', '"{m}/**"'), each('"s*"', '"{m}/old/**"')),
    changed(
      "given an exception",
      "payments must_not depend_on routes",
      "payments except payments.gateway must_not depend_on routes",
    ),
    changed(
      "held to today's one file",
      "services must_not depend_on routes",
      '"services/checkout.ts" must_not depend_on routes',
    ),
    changed(
      "no longer transitive",
      "domain must_not depend_on routes transitively",
      "domain must_not depend_on routes",
    ),
    changed(
      "made to ignore types",
      "domain must_not depend_on routes",
      "domain must_not depend_on routes ignoring types",
    ),
    changed("made optional", "domain must_not depend_on routes", "optional domain must_not depend_on routes"),
    changed(
      "fewer packages forbidden",
      'domain must_not depend_on package "node:*"',
      'domain must_not depend_on package "node:fs"',
    ),
    changed(
      "a subject that may depend on itself widened",
      "storage must_only depend_on domain",
      "[storage, payments] must_only depend_on domain",
    ),
  ]);
  passes([
    ["a file that the code does not use moved out", move("src/main.ts", "scripts/main.ts")],
    ["added", rule("domain must_be acyclic")],
    ["added, with what it finds in the baseline", all(rule("services must_not depend_on domain"), baseline)],
    ["broken, which is for the check to say", fetches],
    [
      "its reasons, names and layout changed",
      all(
        payments("one_way_out", "way_out"),
        payments(/gateways/g, "clients"),
        payments("independently", "apart"),
        layering(/\n +/g, "\n"),
      ),
    ],
    [
      "its concern renamed, and its file",
      all(
        everywhere("ResilientPayments", "Payments"),
        move("intent/resilient-payments.intent", "intent/more/payments.intent"),
      ),
    ],
    [
      "a new folder given a layer",
      all(
        write({ "src/mail/send.ts": "export const send = 1;" }),
        layering("payments, storage", "payments, storage, mail"),
      ),
    ],
    [
      "a layer split in two",
      layering("layer presentation { [main, routes] }", "layer entry { [main] }\nlayer presentation { [routes] }"),
    ],
    ["a folder renamed", all(move("src/payments", "src/billing"), everywhere(/payments(?=[/\],])/g, "billing"))],
    ["a symbol renamed", everywhere("PaymentRouter", "Router")],
    [
      "a deleted folder taken out of its layer",
      all(remove("src/mail"), layering(", mail", "")),
      all(
        write({ "src/mail/send.ts": "export const send = 1;" }),
        layering("payments, storage", "payments, storage, mail"),
      ),
    ],
    [
      "a baseline that shrinks",
      all(edit("src/storage/order-store.ts", /export const ping.*/, ""), baseline),
      all(fetches, baseline),
    ],
    [
      "a baseline that follows a moved file",
      all(move("src/storage/order-store.ts", "src/storage/orders.ts"), everywhere("order-store", "orders"), baseline),
      all(fetches, baseline),
    ],
    kept("no longer a warning, and with a reason", `${noRoutes} severity warning`, `${noRoutes} because "Order."`),
    kept("its allowance shortened", allow('until "2031-01-01"'), allow('until "2030-01-01" because "Soon."')),
    kept("its allowance dropped, and tests taken in", allow(""), `${noRoutes} includeTests true`),
    kept(
      "more forbidden",
      "domain must_not depend_on routes",
      "[domain, storage] must_not depend_on [routes, services] transitively",
    ),
    kept(
      "split in two",
      "[domain, storage] must_not depend_on routes",
      "domain must_not depend_on routes storage must_not depend_on routes",
    ),
    kept(
      "an exception dropped",
      "payments except payments.gateway must_not depend_on routes",
      "payments must_not depend_on routes",
    ),
    kept("written as a glob", "domain must_not depend_on routes", '"domain/**" must_not depend_on routes'),
    kept("less permitted", "storage must_only depend_on [domain, payments]", "storage must_only depend_on domain"),
    kept(
      "more packages forbidden",
      'domain must_not depend_on package "node:fs"',
      'domain must_not depend_on package "node:*"',
    ),
  ]);
});

describe("obligations", () => {
  const name = "ResilientPayments: CircuitBreaker on PaymentRouter.breaker";
  const spec = (before, after) => edit("tla/Breaker.tla", before, after);
  const own = (properties) =>
    write({
      "intent/own.intent": `pattern P(n: int) { observes [ x ] ${properties} }\nconcern Own { apply P(n: 1) to Order { refines "tla/Breaker.tla" } }`,
    });
  weakens([
    ["a parameter changed", payments(/probe_limit: .*/, "probe_limit: 20"), `obligation-changed ${name}`],
    [
      "a parameter changed in the code",
      edit("src/payments/limits.ts", /probes: \d+/, "probes: 20"),
      `obligation-changed ${name}`,
    ],
    ["a parameter unpinned", payments(" == 3", ""), `obligation-changed ${name}`],
    ["its driver dropped", payments(/driver .*/, ""), `obligation-changed ${name}`],
    [
      "its driver edited",
      edit("tests/breaker.driver.ts", /assert\.ok.*/, ""),
      "obligation-changed the driver tests/breaker.driver.ts",
    ],
    ["a trace deleted", remove("traces/outage.ndjson"), `obligation-changed ${name}`],
    [
      "its spec dropped",
      payments(
        /apply .*?}/s,
        "apply CircuitBreaker(threshold: 3, timeout: 30s, probe_limit: 2) to PaymentRouter.breaker",
      ),
      `obligation-changed ${name}`,
    ],
    [
      "a name bound to something else",
      payments(/refines .*/, "$& with { failure_count: `0` }"),
      `obligation-changed ${name}`,
    ],
    ["applied to other code", payments("to PaymentRouter.breaker", "to Order"), `obligation-changed ${name}`],
    ["removed", payments(/apply .*?\n {4}}/s, ""), `obligation-removed ${name}`],
    ["its spec edited", spec(/^Init ==/m, "Init == FALSE /\\"), "obligation-changed the spec tla/Breaker.tla"],
    [
      "a property changed",
      own("invariant a `x < 100`"),
      "obligation-changed Own: P on Order",
      own("invariant a `x < 10`"),
    ],
  ]);
  passes([
    ["a comment and empty lines added to its spec", spec(/^Init ==/m, "\n\\* The start.\n(* Really. *)\nInit ==")],
    ["its spec moved", all(move("tla/Breaker.tla", "specs/Breaker.tla"), everywhere("tla/Breaker", "specs/Breaker"))],
    [
      "a parameter read from code that has its value",
      payments("probe_limit: 2", 'probe_limit: code "src/payments/limits.ts#LIMITS.probes"'),
      payments(/probe_limit: .*/, "probe_limit: 2"),
    ],
    ["the constant renamed", everywhere("LIMITS", "BOUNDS")],
    ["its driver's imports reordered", edit("tests/breaker.driver.ts", /(import assert.*\n)(import.*\n)/, "$2$1")],
    [
      "its driver commented, and a trace recorded afresh",
      all(append("tests/breaker.driver.ts", "// Done."), append("traces/outage.ndjson", "{}")),
    ],
    ["a property added, and one respaced", own("invariant a `x<10` reachable b `x = 1`"), own("invariant a `x < 10`")],
  ]);
});
