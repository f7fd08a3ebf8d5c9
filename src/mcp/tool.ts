import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult, ToolAnnotations } from "@modelcontextprotocol/sdk/types.js";
import * as z from "zod/mini";
import { InputError } from "../model/diagnostic.js";
import { openProject, type ProjectOptions } from "../project/project.js";
import { bounded } from "./bounded.js";
import { described } from "./shapes.js";

type Shape = z.core.$ZodShape;
type ValueOf<Fields extends Shape> = z.output<z.ZodMiniObject<Fields>>;

/** One call's view of the project. */
export interface Call {
  /** What every workflow is given. The working directory is the project root. */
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
  server.registerTool(name, { ...about, inputSchema, outputSchema }, async (given, { _meta, sendNotification }) => {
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
        options: { cwd: project.root, confined: true, onProgress },
        inside: (path) => project.confinedPath(path),
        shown: (path) => project.fromRoot(path),
      };
      const structuredContent = bounded(await answer(given as ValueOf<Input>, call));
      return { structuredContent, content: [{ type: "text", text: JSON.stringify(structuredContent) }] };
    } catch (error) {
      return failure(error);
    }
  });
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
