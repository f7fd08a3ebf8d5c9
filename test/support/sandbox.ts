import { spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";
import { onTestFinished } from "vitest";

export const repository = fileURLToPath(new URL("../..", import.meta.url));

// Node reads extra certificates at each start, which doubles its cost. Only an install needs them.
const leftOut = /^(VITEST|GITHUB_|npm_|NODE_ENV$|TEST$|FORCE_COLOR$|NODE_EXTRA_CA_CERTS$)/;

/** The environment of a user's shell: nothing of the vitest run or the CI job that this test is part of. */
export const userEnvironment = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !leftOut.test(name))),
  // Vitest would compile a linked bundle as the project's own source. This has it loaded as an installed one is.
  VITEST_MODULE_DIRECTORIES: join(repository, "dist"),
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

let commandLine = null;

function startCommandLine() {
  const { port1, port2: answers } = new MessageChannel();
  const finished = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(new URL("command-line.mjs", import.meta.url), {
    workerData: { answers, finished },
    transferList: [answers],
    execArgv: [],
  });
  worker.unref();
  return { worker, answers: port1, finished };
}

/** Runs the command line in this process, and waits for it as for a child process. */
function runInProcess(request) {
  commandLine ??= startCommandLine();
  const { worker, answers, finished } = commandLine;
  Atomics.store(finished, 0, 0);
  worker.postMessage(request);
  const waited = Atomics.wait(finished, 0, 0, 200_000);
  if (waited !== "timed-out") return receiveMessageOnPort(answers).message;
  commandLine = null;
  throw new Error(`The command line crashed or hung on: ${request.args.join(" ")}`);
}

/** A throwaway project in which the built CLI runs. Its path has a space and an accent, as users' paths do. */
export class Sandbox {
  env = { ...userEnvironment };
  startsProcesses = false;

  constructor(readonly root = realpathSync(mkdtempSync(join(tmpdir(), "throughline é ")))) {}

  /** The same project, with one of its folders as the working directory. */
  in(folder) {
    return new Sandbox(this.path(folder));
  }

  path(...segments) {
    return join(this.root, ...segments);
  }

  /** Writes files by path. Text and bytes are written as they are, anything else as JSON. */
  write(files) {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(path)), { recursive: true });
      const asIs = typeof content === "string" || content instanceof Uint8Array;
      writeFileSync(this.path(path), asIs ? content : JSON.stringify(content));
    }
    return this;
  }

  /** Replaces text in a file, and fails if it is not there. */
  edit(path, before, after) {
    const text = this.read(path);
    if (!text.includes(before)) throw new Error(`${path} does not contain ${before}`);
    return this.write({ [path]: text.replace(before, () => after) });
  }

  read(path) {
    return readFileSync(this.path(path), "utf8");
  }

  readJson(path) {
    return JSON.parse(this.read(path));
  }

  exists(path) {
    return existsSync(this.path(path));
  }

  remove(path) {
    rmSync(this.path(path), { recursive: true });
    return this;
  }

  /** Links this checkout's `throughline` and `vitest` in, as if they were installed. */
  linkPackages() {
    mkdirSync(this.path("node_modules/.bin"), { recursive: true });
    symlinkSync(repository, this.path("node_modules/throughline"));
    symlinkSync(join(repository, "node_modules/vitest"), this.path("node_modules/vitest"));
    symlinkSync("../vitest/vitest.mjs", this.path("node_modules/.bin/vitest"));
    // The real npx takes a third of a second to find what is on a command's PATH already.
    writeFileSync(this.path("node_modules/.bin/npx"), '#!/bin/sh\n[ "$1" = --no-install ] && shift\nexec "$@"\n', {
      mode: 0o755,
    });
    return this;
  }

  run(program, args, options = {}) {
    const { status, stdout, stderr } = spawnSync(program, args, {
      cwd: this.root,
      env: this.env,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
      ...options,
    });
    return { status, stdout, stderr };
  }

  /** From now on each command is a process of its own, as it is for a user. That is slower, so few tests ask for it. */
  endToEnd() {
    this.startsProcesses = true;
    return this;
  }

  command(program, args) {
    if (this.startsProcesses) return this.run(process.execPath, [join(repository, `bin/${program}.js`), ...args]);
    const group = program === "throughline" ? undefined : program;
    return runInProcess({ args, group, cwd: this.root, env: this.env });
  }

  ddd(...args) {
    return this.command("ddd", args);
  }

  intent(...args) {
    return this.command("intent", args);
  }

  throughline(...args) {
    return this.command("throughline", args);
  }

  /** Stamps reports as they are, so that `ddd verify` has nothing to say of their freshness. */
  stamped(...reports) {
    const soon = new Date(Date.now() + 1000);
    for (const report of reports) utimesSync(this.path(report), soon, soon);
    this.ddd("stamp", ...reports);
    return this;
  }

  git(...args) {
    return this.run("git", args);
  }
}

/** A project with these files, removed when the test ends. */
export function sandbox(files = {}) {
  const project = new Sandbox();
  onTestFinished(() => rmSync(project.root, { recursive: true, force: true }));
  return project.write(files);
}

/** A copy of one of `examples/`, without anything that a run left in it, and with nothing installed. */
export function copyOfExample(name) {
  const project = sandbox();
  cpSync(join(repository, "examples", name), project.root, {
    recursive: true,
    filter: (path) => !/[\\/](\.loom|reports|node_modules|report\.json)$/.test(path),
  });
  return project;
}

/** An example that is ready to run. Its test files share one thread, which halves the cost of running them. */
export function example(name) {
  const project = copyOfExample(name).linkPackages();
  if (!project.exists("vitest.config.ts")) return project;
  return project.edit("vitest.config.ts", "test: {", 'test: { pool: "threads", isolate: false, maxWorkers: 1,');
}

/** The same text as different editors and shells save it. */
export function savedForms(text) {
  const crlf = text.replaceAll("\n", "\r\n");
  return {
    CRLF: crlf,
    "UTF-8 with a byte-order mark": `\uFEFF${text}`,
    "UTF-16 from PowerShell": Buffer.from(`\uFEFF${crlf}`, "utf16le"),
    "no final newline": text.trimEnd(),
  };
}
