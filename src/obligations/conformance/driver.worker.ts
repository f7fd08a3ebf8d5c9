import { Session } from "node:inspector";
import { setImmediate } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { inspect } from "node:util";
import { Files } from "../../host/files.js";
import { moduleLoader } from "../../host/module-loader.js";
import { exit, receiveJob, tellParent } from "../../host/parent-process.js";
import { isUsersFile, loadingCause, ownFrames } from "../../host/user-errors.js";
import type { DriverVerdict } from "../../model/obligations.js";
import type { Machine } from "../embedded/machine.js";
import { withMachine } from "../embedded/search.js";
import { unpacked } from "../obligation.js";
import { type Driver, defineDriver } from "./define.js";
import { countTransitions, drive } from "./drive.js";
import { StateGraph } from "./graph.js";
import { isObject } from "./json-values.js";
import type { DriverJob, DriverProgress } from "./run-driver.js";
import { Subject } from "./subject.js";

// The process in which a driver runs. `run-driver.ts` starts it, times it and ends it.

const tell = tellParent<DriverProgress>;
const job = await receiveJob<DriverJob>();
const files = new Files(job.root);
const loader = moduleLoader(job.root, { "throughline/driver": { defineDriver } });
let globs: readonly string[] = [];

async function work(machine: Machine): Promise<DriverVerdict> {
  await tell({ kind: "loading" });
  const driver = await loadDriver();
  if (typeof driver === "string") return { status: "error", detail: driver };
  globs = driver.inputs ?? [];
  await tell({ kind: "exploring" });
  const subject = new Subject(new StateGraph(machine), driver, {
    announce: (action) => tell({ kind: "calling", action }),
    describe,
  });
  const missing = subject.missingHandlers();
  if (missing) return { status: "error", detail: missing };
  const verdict = await drive(subject, countTransitions(subject));
  if (verdict.status !== "pass") return verdict;
  // A walk that waits for no timer or file ends before Node has looked for these.
  const strays: unknown[] = [];
  process.on("unhandledRejection", (reason) => strays.push(reason));
  await setImmediate();
  if (strays.length === 0) return verdict;
  return { status: "error", detail: `A promise that nothing awaited was rejected: ${describe(strays[0])}` };
}

/** The driver, or why there is none. */
async function loadDriver(): Promise<Driver<unknown> | string> {
  let exported: Partial<Driver<unknown>> | undefined;
  try {
    exported = await loader.import(job.driver, { default: true });
  } catch (error) {
    return `The driver could not be loaded: ${loadingCause(String(error), files.real(job.root))}`;
  }
  const { start, actions, observe, inputs = [] } = exported ?? {};
  if (typeof start !== "function" || typeof observe !== "function" || !isObject(actions))
    return "The driver's default export must be { start(constants), actions: { … }, observe(system) }.";
  if (!Array.isArray(inputs) || inputs.some((glob) => typeof glob !== "string"))
    return "The driver's inputs must be an array of globs.";
  return exported as Driver<unknown>;
}

function describe(error: unknown): string {
  if (!(error instanceof Error)) return inspect(error, { breakLength: Infinity });
  const [frame] = ownFrames(error.stack ?? "", files);
  return `${error}${frame ? ` (${frame})` : ""}`;
}

/** Every module that this process has loaded. The loader knows those that it compiled, and V8 those left to Node. */
function loadedFiles(): string[] {
  const paths = Object.keys(loader.cache);
  const session = new Session();
  session.connect();
  session.on(
    "Debugger.scriptParsed",
    ({ params: { url } }) => url.startsWith("file:") && paths.push(fileURLToPath(url)),
  );
  session.post("Debugger.enable");
  session.disconnect();
  return [...new Set(paths.filter(isUsersFile))];
}

const outcome = await withMachine(unpacked(job.obligation), work);
await tell({ kind: "finished", outcome, loaded: loadedFiles(), globs });
// Timers and servers that the code left behind would keep it alive.
exit(0);
