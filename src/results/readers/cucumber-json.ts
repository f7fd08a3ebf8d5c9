import * as z from "zod/mini";
import type { TestResult } from "../../model/results.js";
import { featurePath, type StepOutcome, scenarioOutcome } from "./cucumber-steps.js";
import { checkShape, maybe, parseDocument } from "./json-document.js";
import type { Reading } from "./reading.js";
import { placeIn } from "./stack.js";
import { titleIn } from "./titles.js";

const hookSchema = z.object({
  result: maybe(z.object({ status: z.string(), error_message: maybe(z.unknown()) })),
});
const hooks = { before: maybe(z.array(hookSchema)), after: maybe(z.array(hookSchema)) };
const stepSchema = z.extend(hookSchema, { name: maybe(z.string()), hidden: maybe(z.boolean()), ...hooks });
const tags = maybe(z.array(z.union([z.string(), z.object({ name: z.string() })])));

const elementSchema = z.object({
  name: maybe(z.string()),
  type: maybe(z.string()),
  line: maybe(z.number()),
  tags,
  steps: maybe(z.array(stepSchema)),
  ...hooks,
});

const featureSchema = z.object({
  name: z.string(),
  uri: z.string(),
  elements: maybe(z.array(elementSchema)),
});

/** Cucumber's older report, a JSON list of features. */
export function readCucumberJson(text: string, file: string): Reading {
  const features = checkShape(z.array(featureSchema), parseDocument(text, file).value, { file });
  return { results: features.flatMap(resultsOf), runErrors: [] };
}

function resultsOf({ name, uri, elements = [] }: z.output<typeof featureSchema>): TestResult[] {
  const results: TestResult[] = [];
  // A background is an element of its own, before each scenario that it ran for.
  let background: StepOutcome[] = [];
  for (const element of elements) {
    if (element.type === "background") {
      background = stepsOf(element);
      continue;
    }
    results.push({
      ...titleIn([name], element.name ?? ""),
      ...scenarioOutcome([...background, ...stepsOf(element)]),
      tags: element.tags?.map((tag) => (typeof tag === "string" ? tag : tag.name)),
      location: placeIn(featurePath(uri), element.line),
    });
    background = [];
  }
  return results;
}

function stepsOf({ before = [], steps = [], after = [] }: z.output<typeof elementSchema>): StepOutcome[] {
  const ofHooks = (list: readonly z.output<typeof hookSchema>[] = []): StepOutcome[] =>
    list.map((hook) => outcomeOf(hook));
  const ofSteps = steps.flatMap((step) => [
    ...ofHooks(step.before),
    outcomeOf(step, step.hidden ? undefined : (step.name ?? "")),
    ...ofHooks(step.after),
  ]);
  return [...ofHooks(before), ...ofSteps, ...ofHooks(after)];
}

function outcomeOf({ result }: z.output<typeof hookSchema>, text?: string): StepOutcome {
  const message = typeof result?.error_message === "string" ? result.error_message : undefined;
  return { text, status: result?.status.toLowerCase() ?? "skipped", message };
}
