import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cli, type Job, scalesInStep, scratchProject, sideBySide, target } from "./measure.js";

/** `intent check` on a rate limiter whose spec has ten states for each second of its window. */
function check(windowSeconds: number, ...flags: string[]): Job {
  const application = `apply RateLimiter(limit: 9, window: ${windowSeconds}s) to Limiter { refines "RateLimiter.tla" }`;
  const cwd = scratchProject({
    "src/limiter.ts": "export class Limiter {}\n",
    "intent/limits.intent": `concern Limits { ${application} }\n`,
    "RateLimiter.tla": readFileSync("tla/RateLimiter.tla", "utf8"),
  });
  return { command: cli("intent", "check", ...flags), cwd };
}

const afresh: readonly string[] = ["--engine=embedded", "--no-cache"];
scalesInStep("10,000 to 100,000 states", check(999, ...afresh), check(9999, ...afresh));

// The first round fills the cache, and the median is one of the later ones.
const [unchecked, cached] = sideBySide([check(999, "--engine=none"), check(999, "--engine=embedded")]);
target(
  "a cached verdict, against no engine",
  cached.seconds / unchecked.seconds,
  1.2,
  `${unchecked.seconds.toFixed(2)} s and ${cached.seconds.toFixed(2)} s`,
);

/** The example's one obligation, decided afresh, with the code index cached as it is for a user. */
function breaker(withDriver: boolean): Job {
  const cwd = scratchProject({});
  cpSync("examples/shop", cwd, { recursive: true, filter: (path) => !/node_modules|\.loom/.test(path) });
  const concern = join(cwd, "intent/resilient-payments.intent");
  writeFileSync(
    concern,
    readFileSync(concern, "utf8").replace(withDriver ? /traces ".*/g : /(driver|traces) ".*/g, ""),
  );
  return {
    command: cli("intent", "check", "--concern=ResilientPayments", "--engine=embedded", "--run"),
    cwd,
    prepare: () => rmSync(join(cwd, ".loom/cache/obligations"), { recursive: true, force: true }),
  };
}

const [decided, driven] = sideBySide([breaker(false), breaker(true)]);
target(
  "deciding and driving the example's breaker, against deciding it",
  driven.seconds / decided.seconds,
  3,
  `${decided.seconds.toFixed(2)} s and ${driven.seconds.toFixed(2)} s`,
);

/** A trace that names no action and hides the clock, so that many states of the spec fit each line. */
function traced(steps: number): Job {
  const line = (step: number): string => `${JSON.stringify({ state: { admitted: Math.floor(step / 10) % 4 } })}\n`;
  const cwd = scratchProject({
    "src/limiter.ts": "export class Limiter {}\n",
    "intent/limits.intent":
      'concern Limits { apply RateLimiter(limit: 3, window: 9s) to Limiter { refines "RateLimiter.tla" traces "run.ndjson" } }\n',
    "RateLimiter.tla": readFileSync("tla/RateLimiter.tla", "utf8"),
    "run.ndjson": Array.from({ length: steps + 1 }, (_, step) => line(step)).join(""),
  });
  return { command: cli("intent", "check", "--engine=embedded"), cwd };
}

scalesInStep("a trace of 10,000 to 100,000 steps", traced(10_000), traced(100_000));
