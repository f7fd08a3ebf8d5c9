import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { Files } from "../host/files.js";
import { version } from "../host/package.js";
import { offer } from "./tool.js";
import { checkIntentTool } from "./tools/check-intent.js";
import { impactTool } from "./tools/impact.js";
import { rationaleForTool } from "./tools/rationale-for.js";
import { reportCriteriaTool } from "./tools/report-criteria.js";
import { reviewTool } from "./tools/review.js";
import { verifyRequirementsTool } from "./tools/verify-requirements.js";

export interface McpOptions {
  /** Any folder of the project. Default: the working directory. */
  readonly folder?: string;
  /** Whether to offer the one tool that runs the user's commands. Default: false. */
  readonly allowRun?: boolean;
}

const instructions = [
  "This project states its requirements in .ddd files and its architecture in .intent files.",
  "Call rationale_for before you change or create a source file, and check_intent when you have.",
  "Call impact to learn which requirements your changes touch, run their tests, then call verify_requirements.",
  "When a rule is broken, change the code: changing the rule is the user's decision.",
  "Call review before you finish: undo each weakening that it finds, or tell the user, who alone accepts one.",
  "Paths are relative to the project root, and every call reads the files as they are saved now.",
].join(" ");

/** Serves one project over stdio, until the client closes stdin. */
export async function startMcpServer(options: McpOptions): Promise<void> {
  await createMcpServer(options).connect(new StdioServerTransport());
}

export function createMcpServer({ folder = ".", allowRun = false }: McpOptions): McpServer {
  const files = new Files(process.cwd());
  // A mistyped folder must stop the server, or it would serve whichever project lies above.
  files.list(folder, "project folder");
  const start = files.absolute(folder);

  const server = new McpServer({ name: "throughline", title: "Throughline", version }, { instructions });
  offer(server, start, rationaleForTool);
  offer(server, start, checkIntentTool);
  offer(server, start, verifyRequirementsTool);
  offer(server, start, impactTool);
  offer(server, start, reviewTool);
  if (allowRun) offer(server, start, reportCriteriaTool);
  return server;
}
