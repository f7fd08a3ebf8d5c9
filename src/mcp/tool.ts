import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult, ToolAnnotations } from "@modelcontextprotocol/sdk/types.js";
import * as z from "zod/mini";
import { type Diagnostic, InputError } from "../model/diagnostic.js";
import type { Gated } from "../model/gate.js";
import { formatPlace } from "../model/location.js";
import { openProject, type ProjectOptions } from "../project/project.js";
import { bounded } from "./bounded.js";

type Shape = z.core.$ZodShape;
type ValueOf<Fields extends Shape> = z.output<z.ZodMiniObject<Fields>>;

/** One call's view of the project. */
export interface Call {
  /** What every function of the API is given. The working directory is the project root. */
  readonly options: ProjectOptions;
  /** The absolute form of a path that the client gave. It throws if that leaves the root. */
  inside(path: string): string;
  /** An absolute path as answers show it. */
  shown(path: string): string;
}

export interface Tool<Input extends Shape, Output extends Shape> {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly annotations: ToolAnnotations;
  readonly input: Input;
  readonly output: Output;
  answer(input: ValueOf<Input>, call: Call): Promise<ValueOf<Output>>;
}

/** Types a tool's `answer` by its own schemas. */
export function defineTool<Input extends Shape, Output extends Shape>(tool: Tool<Input, Output>): Tool<Input, Output> {
  return tool;
}

/** For a tool that writes nothing but the derived files in `.loom/`. */
export const onlyReads: ToolAnnotations = { readOnlyHint: true, openWorldHint: false };

const omitted = described(
  z.optional(z.record(z.string(), z.number())),
  "Present when the answer was too long: how many entries were left off each list. Narrow the question to see them.",
);

/** Registers a tool for the project around `folder`. Nothing is kept from one call to the next. */
export function offer<Input extends Shape, Output extends Shape>(
  server: McpServer,
  folder: string,
  { name, input, output, answer, ...about }: Tool<Input, Output>,
): void {
  // Strict, so that a misspelt argument is an error and not a different question.
  const inputSchema: z.ZodMiniType = z.strictObject(input);
  const outputSchema: z.ZodMiniType = z.object({ ...output, omitted });
  server.registerTool(
    name,
    { ...about, inputSchema, outputSchema },
    async (given, { _meta, sendNotification, signal }) => {
      const progressToken = _meta?.progressToken;
      let progress = 0;
      const onProgress = (message: string): void => {
        if (progressToken === undefined) return;
        const params = { progressToken, progress: ++progress, message };
        // Sending fails only when the client has gone, and then there is nobody to tell.
        sendNotification({ method: "notifications/progress", params }).catch(() => {});
      };
      try {
        const project = await openProject({ cwd: folder });
        const call: Call = {
          options: { cwd: project.root, confined: true, onProgress, signal },
          inside: (path) => project.confinedPath(path),
          shown: (path) => project.fromRoot(path),
        };
        const structuredContent = bounded(await answer(given as ValueOf<Input>, call));
        return { structuredContent, content: [{ type: "text", text: JSON.stringify(structuredContent) }] };
      } catch (error) {
        // Nobody waits for the answer to a call that was cancelled.
        return signal.aborted ? { content: [] } : failure(error);
      }
    },
  );
}

const mostErrors = 20;

function failure(error: unknown): CallToolResult {
  const toolError = (text: string): CallToolResult => ({ isError: true, content: [{ type: "text", text }] });
  if (error instanceof InputError) {
    const { message } = new InputError(error.diagnostics.slice(0, mostErrors));
    const others = error.diagnostics.length - mostErrors;
    return toolError(others > 0 ? `${message}\n… and ${others} more.` : message);
  }
  process.stderr.write(`${error instanceof Error ? error.stack : error}\n`);
  return toolError(`Throughline has a fault; please report it. ${error}`);
}

export function described<Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema {
  return schema.check(z.describe(description));
}

/** A path, id or ref from the client. */
export const name = z.string().check(
  z.minLength(1, "Expected text that is not empty"),
  z.refine((text) => !text.includes("\0"), "Expected text with no NUL character"),
);

export const modelArgument = described(
  z.optional(name),
  "The .ddd file. Default: the configured one, else the only one in the project root.",
);

export const place = described(z.string(), "file:line:column");
export const sentences = z.readonly(z.array(z.string()));

export const notice = z.object({ at: z.optional(place), code: z.string(), message: z.string() });

export function noticeOf({ location, code, message }: Diagnostic): z.output<typeof notice> {
  return { at: location && formatPlace(location), code, message };
}

/** Why a concern is as it is. */
export const reasons = {
  decidedBecause: sentences,
  rejectedAlternatives: described(
    z.readonly(z.array(z.object({ name: z.string(), reason: z.string() }))),
    "Designs that were considered and turned down. Do not propose them again without a new reason.",
  ),
};

export const gate = {
  ok: described(z.boolean(), "Whether the gate passes, as it would in CI. No filter changes it."),
  gateFailures: sentences,
  optOuts: described(sentences, "What was let through, such as by a baseline."),
  warnings: z.array(notice),
};

export function gateOf({ ok, gateFailures, optOuts, warnings }: Gated): z.output<z.ZodMiniObject<typeof gate>> {
  return { ok, gateFailures, optOuts, warnings: warnings.map(noticeOf) };
}

/** A list that is too long loses its end, so that is where the good news goes. */
export function passingLast<Result extends { readonly status: string }>(results: readonly Result[]): Result[] {
  return results.toSorted((a, b) => Number(a.status === "pass") - Number(b.status === "pass"));
}
