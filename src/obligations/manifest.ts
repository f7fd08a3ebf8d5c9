import * as z from "zod/mini";
import type { RecordFormat } from "../host/records.js";

export const manifestName = "obligations.json";
export const defaultFolder = ".loom/obligations";

const name = z.string().check(z.regex(/^\w+$/));
/** A file of the folder, or of a folder directly in it. Nothing outside is ever read or removed on a manifest's word. */
const ownFile = z.string().check(z.regex(/^(\w+\/)?\w+\.(tla|cfg)$/));

const plan = z.object({
  init: name,
  next: name,
  constants: z.readonly(z.array(z.object({ name, by: z.enum(["=", "<-"]), value: name }))),
  checks: z.readonly(
    z.array(
      z.object({
        property: z.string(),
        kind: z.enum(["invariant", "step", "reachable"]),
        operator: name,
        always: z.optional(name),
      }),
    ),
  ),
  length: z.number(),
});

const entry = z.object({
  concern: z.string(),
  pattern: z.string(),
  target: z.string(),
  refines: z.string(),
  location: z.object({ file: z.string(), line: z.number(), column: z.number() }),
  compiled: z.union([
    z.object({
      module: ownFile,
      hash: z.string(),
      plan,
      sources: z.array(z.object({ file: z.string(), hash: z.string() })),
    }),
    z.object({ problem: z.string() }),
  ]),
});

const schema = z.object({
  version: z.number(),
  /** The project root, from the folder. The paths of sources start there. */
  root: z.string(),
  written: z.array(ownFile),
  obligations: z.array(entry),
});

export type Manifest = z.output<typeof schema>;
export type ManifestEntry = z.output<typeof entry>;

export const manifestFormat: RecordFormat<Manifest> = { what: "list of obligations", version: 1, schema };
