import { once } from "node:events";
import { delimiter, join } from "node:path";
import { execa } from "execa";
import { onExit } from "signal-exit";
import { limits } from "../model/limits.js";
import { decode } from "./files.js";
import { hashText } from "./hashes.js";
import { bundledPath } from "./package.js";
import { endTree } from "./process-tree.js";
import { foldersFrom, type ProjectFolder } from "./project-folder.js";

export interface CommandResult {
  /** It exited with 0, in time. */
  readonly ok: boolean;
  /** Absent when it was ended by a signal or never started. */
  readonly exitCode?: number;
  readonly timedOut: boolean;
  /** How it ended, as a predicate: "exited with 3". */
  readonly ending: string;
  /** The end of stdout and stderr together, in the order they arrived. */
  readonly output: string;
}

export interface RunOptions {
  readonly cwd: string;
  readonly timeoutSeconds: number;
  readonly env?: Readonly<Record<string, string>>;
  /** How much of the end of the output is kept. Default: 1 MiB. */
  readonly keptBytes?: number;
  /** Sees all of the output as it arrives, including what is later dropped. */
  readonly onOutput?: (chunk: Buffer, stream: "stdout" | "stderr") => void;
  /** Ends it, and all that it started. */
  readonly signal?: AbortSignal;
  /** For a Node program: the first message that it receives, and a listener to those that it sends. */
  readonly channel?: { readonly input: object; readonly onMessage: (message: unknown) => void };
}

/** Lists the project commands that this process is running under. */
const enclosingVariable = "THROUGHLINE_COMMANDS";

/** Runs one of the user's command lines in a shell at the project root, with its installed tools on the PATH. */
export async function runCommand(
  project: ProjectFolder,
  command: string,
  options: Partial<RunOptions> = {},
): Promise<CommandResult> {
  project.signal?.throwIfAborted();
  project.progress(`Running ${command}`);
  const cwd = options.cwd ?? project.root;
  const enclosing = process.env[enclosingVariable] ?? "";
  const key = hashText(`${cwd}\n${command}`);
  if (enclosing.includes(key)) return unstarted("it runs itself, which would never end");
  const tools = foldersFrom(cwd).map((folder) => join(folder, "node_modules", ".bin"));
  const result = await run(command, undefined, {
    timeoutSeconds: project.configuration.timeouts?.commandSeconds ?? limits.commandSeconds,
    signal: project.signal,
    ...options,
    cwd,
    env: {
      PATH: [...tools, process.env.PATH].join(delimiter),
      [enclosingVariable]: `${enclosing} ${key}`,
      ...options.env,
    },
  });
  project.commandsRun++;
  project.signal?.throwIfAborted();
  return result;
}

/** Runs a program with no shell, so that its arguments stay text. */
export function runProgram(program: string, args: readonly string[], options: RunOptions): Promise<CommandResult> {
  return run(program, args, options);
}

/** Runs one of our workers, which loads the user's code, at the project root. The project's signal ends it, and rejects. */
export async function runWorker(
  project: ProjectFolder,
  name: string,
  nodeFlags: readonly string[],
  options: Omit<RunOptions, "cwd">,
): Promise<CommandResult> {
  project.signal?.throwIfAborted();
  const signal = AbortSignal.any([project.signal, options.signal].filter((each) => each !== undefined));
  const args = [...nodeFlags, bundledPath(`${name}.worker.js`)];
  const result = await run(process.execPath, args, { ...options, cwd: project.root, signal });
  project.signal?.throwIfAborted();
  return result;
}

async function run(command: string, args: readonly string[] | undefined, options: RunOptions): Promise<CommandResult> {
  if (command.includes("\0")) return unstarted("it has a NUL character");
  const child = execa(command, args ?? [], {
    cwd: options.cwd,
    env: options.env,
    shell: args === undefined,
    stdin: "ignore",
    buffer: false,
    reject: false,
    ipcInput: options.channel?.input,
    // Its own process group, so that everything it starts can be ended with it.
    detached: process.platform !== "win32",
  });
  const tail = new OutputTail(options.keptBytes ?? limits.commandOutputBytes);
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream]?.on("data", (chunk: Buffer) => {
      tail.push(chunk);
      options.onOutput?.(chunk, stream);
    });
  }

  if (options.channel) child.on("message", options.channel.onMessage);

  const end = (): void => endTree(child.pid, child.exitCode === null && child.signalCode === null);
  options.signal?.addEventListener("abort", end);
  let timedOut = false;
  const deadline = setTimeout(() => {
    timedOut = true;
    end();
  }, options.timeoutSeconds * 1000);
  child.once("exit", () => {
    clearTimeout(deadline);
    // What it left running would hold the pipes open for ever; one that left the group is not waited for.
    end();
    setTimeout(() => {
      child.stdout.destroy();
      child.stderr.destroy();
    }, 2000).unref();
  });
  // A detached group does not hear Ctrl-C, so it is ended on the way out.
  const release = onExit(end);
  const { exitCode, signal, code } = await child;
  clearTimeout(deadline);
  release();
  options.signal?.removeEventListener("abort", end);
  // Its last messages may still be on their way.
  if (child.connected) await once(child, "disconnect");

  let ending = exitCode === undefined ? `could not start (${code})` : `exited with ${exitCode}`;
  if (signal) ending = `was ended by ${signal}`;
  if (timedOut) ending = `was ended at the time limit of ${options.timeoutSeconds} s`;
  return { ok: exitCode === 0 && !timedOut, exitCode, timedOut, ending, output: tail.read() };
}

function unstarted(cause: string): CommandResult {
  return { ok: false, timedOut: false, ending: `could not start (${cause})`, output: "" };
}

/** Keeps the last bytes of a stream, however much goes by. */
class OutputTail {
  private chunks: Buffer[] = [];
  private held = 0;

  constructor(private readonly limit: number) {}

  push(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.held += chunk.length;
    if (this.held < 2 * this.limit) return;
    this.chunks = [this.last()];
    this.held = this.limit;
  }

  read(): string {
    return decode(this.last());
  }

  private last(): Buffer {
    return Buffer.concat(this.chunks).subarray(-this.limit);
  }
}
