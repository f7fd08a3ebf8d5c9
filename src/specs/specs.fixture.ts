import { Source } from "./markdown/prose.js";
import { planDocument } from "./plan.js";
import { runExample } from "./run/example.js";
import { pendingSteps, steps } from "./steps/define.js";
import { StepLibrary } from "./steps/library.js";
import { NearMissFinder } from "./steps/near-miss.js";

export function counter() {
  const defined = steps(() => ({ count: 0 }));
  defined.stimulus("I add {int}", (state, n) => ({ count: state.count + n }));
  defined.sensor("the total is {int}", (state) => state.count);
  return defined;
}

/** Plans the markdown against the steps that were defined since the last call. */
export function plan(markdown) {
  const defined = pendingSteps().splice(0);
  const library = new StepLibrary(
    defined.map((step, index) => ({ ...step, place: { file: "steps.ts", line: index + 1 } })),
  );
  return { ...planDocument(new Source("doc.md", markdown), library, new NearMissFinder(library)), library };
}

export async function run(markdown) {
  const results = [];
  for (const example of plan(markdown).examples) {
    results.push({ ...example.heading, ...(await runExample(example, { stepSeconds: 60 })) });
  }
  return results;
}

/** For each example "pass", or its failures with their places. */
export async function outcomes(markdown) {
  return (await run(markdown)).map(
    ({ failures }) =>
      failures
        .map(
          ({ position, message, expected, actual }) =>
            `${position.line}:${position.column} ${message}${expected === undefined ? "" : ` ${expected} / ${actual}`}`,
        )
        .join("\n") || "pass",
  );
}
