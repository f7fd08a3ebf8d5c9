import { chmodSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { runCommand, runProgram } from "../../src/host/commands.js";
import { limits } from "../../src/model/limits.js";
import { openProject } from "../../src/project/project.js";
import { sandbox } from "../support/sandbox.js";
import { expectEnded, pidIn, startsChild } from "./processes.fixture.js";

async function run(project, command, options) {
  return runCommand(await openProject({ cwd: project.root }), command, options);
}

describe("a user's command", () => {
  test("runs in a shell at the root, with installed tools on the PATH and nothing to read", async () => {
    const project = sandbox({ "node_modules/.bin/greet": '#!/bin/sh\ncat\necho "hello from $PWD"' });
    chmodSync(project.path("node_modules/.bin/greet"), 0o755);
    expect(await run(project, "greet && exit 3")).toMatchObject({
      ok: false,
      exitCode: 3,
      ending: "exited with 3",
      output: `hello from ${project.root}\n`,
    });
  });

  test("says how it ended when it has no exit code", async () => {
    const project = sandbox();
    const options = { cwd: project.root, timeoutSeconds: 60 };
    expect((await run(project, "kill -TERM $$")).ending).toBe("was ended by SIGTERM");
    expect((await runProgram("no-such-program", [], options)).ending).toBe("could not start (ENOENT)");
    expect((await run(project, "true", { cwd: project.path("gone") })).ending).toBe("could not start (ENOENT)");
    expect((await run(project, "echo \0")).ending).toContain("could not start");
  });

  test("keeps only the end of its output", async () => {
    const { output } = await run(sandbox(), "yes | head -c 9000000; printf end");
    expect([output.length, output.slice(-5)]).toEqual([limits.commandOutputBytes, "y\nend"]);
  });

  test("is ended at the time limit, though it prints without end", async () => {
    expect(await run(sandbox(), "yes", { timeoutSeconds: 0.3 })).toMatchObject({ ok: false, timedOut: true });
  });

  test("is not waited on for what it left running, which is ended", async () => {
    const project = sandbox({ "a.cjs": `${startsChild("child.pid")} process.exit(0);` });
    expect((await run(project, "node a.cjs")).ok).toBe(true);
    await expectEnded(await pidIn(project, "child.pid"));
  });

  test("takes even a child in a process group of its own with it when it is ended", async () => {
    const project = sandbox({ "a.cjs": startsChild("child.pid", true) });
    const stop = new AbortController();
    const running = run(project, "node a.cjs", { signal: stop.signal });
    const pid = await pidIn(project, "child.pid");
    stop.abort();
    expect((await running).ok).toBe(false);
    await expectEnded(pid);
  });
});
