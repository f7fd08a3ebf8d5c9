import * as z from "zod/mini";
import type { Configuration } from "../model/configuration.js";
import type { GateSettings } from "../model/gate.js";
import { measurementFormats, reportFormats } from "../model/results.js";
import type { Files } from "./files.js";
import { readSettings } from "./settings.js";

export function readConfiguration(files: Files, path: string): Configuration {
  return readSettings(files, path, "configuration", configurationSchema);
}

function setting<Schema extends z.ZodMiniType>(description: string, schema: Schema): z.ZodMiniOptional<Schema> {
  const optional = z.optional(schema);
  z.globalRegistry.add(optional, { description });
  return optional;
}

const path = z.string().check(z.minLength(1));
const globs = z.array(path);
const percentage = z.number().check(z.minimum(0), z.maximum(100));
const seconds = z.number().check(z.positive(), z.maximum(2_000_000));

const inputs = setting(
  "Globs of the files whose change makes a run stale. Default: all that git does not ignore, less specifications and markdown.",
  globs.check(z.minLength(1)),
);
const flag = (name: string): z.ZodMiniOptional<z.ZodMiniBoolean> => setting(`The default of ${name}.`, z.boolean());

const gateSchema = z.strictObject({
  strict: flag("--strict"),
  requireAll: flag("--require-all"),
  min: setting("The default of --min.", percentage),
  minStrength: setting("The default of --min-strength.", percentage),
  requireFresh: flag("--require-fresh"),
  requireApproved: flag("--require-approved"),
  noRegressions: flag("--no-regressions, wherever --compare is given"),
  allowMissing: flag("--allow-missing"),
  allowRunErrors: flag("--allow-run-errors"),
  allowStale: flag("--allow-stale"),
  allowSuspect: flag("--allow-suspect"),
  allowUnresolved: flag("--allow-unresolved"),
  allowUnread: flag("--allow-unread"),
  allowSkipped: flag("--allow-skipped"),
  failOnRevisit: flag("--fail-on-revisit"),
} satisfies Record<keyof GateSettings, unknown>);

export const reportSourceSchema = z.strictObject({
  adapter: z.enum([...reportFormats, ...measurementFormats]),
  reportPath: path,
  command: setting("Writes the report. It is started only by --run.", path),
  inputs,
});

export const configurationSchema = z.strictObject({
  $schema: z.optional(z.string()),
  model: setting("The .ddd file.", path),
  intent: setting("The folder or file of concerns. Default: intent.", path),
  codebase: setting(
    "The folder of source code, or several. Default: src.",
    z.union([path, globs.check(z.minLength(1))]),
  ),
  includeTests: setting("Whether architecture rules examine test code too. Default: false.", z.boolean()),
  exclude: setting("Globs of source files that architecture rules leave out.", globs),
  reports: setting(
    "The test, mutation and coverage reports that are read when no flag gives one of that kind.",
    z.array(reportSourceSchema),
  ),
  docs: setting("The executable markdown.", z.strictObject({ include: globs, exclude: z.optional(globs), inputs })),
  steps: setting("Globs of the files that define steps for executable markdown.", globs),
  baseline: setting("Records which paragraphs are executable. Default: .verification/baseline.json.", path),
  gate: setting("The defaults of the flags that decide a gate.", gateSchema),
  proofs: z.optional(
    z.strictObject({
      enforce: setting(
        "How `ddd validate` treats proofs that were never captured and critical ones gone stale. Default: off.",
        z.enum(["off", "warn", "fail"]),
      ),
    }),
  ),
  timeouts: z.optional(
    z.strictObject({
      commandSeconds: setting("For each of the project's commands. Default: 600.", seconds),
      stepSeconds: setting("For each step of executable markdown or of a driver. Default: 5.", seconds),
      mutationSeconds: setting("For each run of Stryker by `ddd strength`. Default: 21600.", seconds),
      obligationSeconds: setting("For each run of a model checker. Default: 120.", seconds),
    }),
  ),
}) satisfies z.ZodMiniType<Configuration>;
