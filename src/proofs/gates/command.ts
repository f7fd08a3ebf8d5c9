import { homedir, tmpdir } from "node:os";
import { runCommand } from "../../host/commands.js";

import type { Project } from "../../project/project.js";
import type { Machine } from "../output/paths.js";
import { StreamRecorder, transcriptOf } from "../output/transcript.js";
import type { GateOutcome } from "./gate.js";

/** Vitest prints less when one of these says that a coding agent runs it, and an agent's capture must replay in CI. */
const agentMarkers: readonly string[] = [
  ...["AI_AGENT", "AUGMENT_AGENT", "CLAUDECODE", "CLAUDE_CODE", "CODEX_SANDBOX", "CODEX_THREAD_ID", "COPILOT_AGENT"],
  ...["COPILOT_CLI", "CURSOR_AGENT", "GEMINI_CLI", "GOOSE_PROVIDER", "JUNIE_DATA", "JUNIE_SHIM_PATH", "OPENCODE"],
  "REPL_ID",
];

const linesOfEvidence = 20;

export async function runGateCommand(project: Project, command: string): Promise<GateOutcome> {
  const streams = { stdout: new StreamRecorder(), stderr: new StreamRecorder() };
  const { ok, ending } = await runCommand(project, command, {
    env: steadyEnvironment(),
    onOutput: (chunk, stream) => streams[stream].push(chunk),
  });
  const printed = [streams.stdout, streams.stderr].map((stream) => stream.lines(machineOf(project)));
  const transcript = transcriptOf(printed.flat());
  const ran = { command, transcript, outputHash: transcript.hash };
  if (ok) return { status: "pass", ...ran };
  const details = printed.flatMap((lines) => lines.slice(-linesOfEvidence));
  return { status: "fail", ...ran, reason: ending, details, identity: transcript.hash };
}

/** The same conditions whoever starts the command, and from whatever terminal. */
function steadyEnvironment(): Record<string, string> {
  const unmarked = agentMarkers.filter((name) => process.env[name]).map((name) => [name, ""]);
  return { ...Object.fromEntries(unmarked), COLUMNS: "80" };
}

function machineOf({ root, files }: Project): Machine {
  return { roots: [root, files.real(root)], home: homedir(), temporary: tmpdir() };
}
