import type { Files } from "../../host/files.js";
import { fileState, findProgram } from "../../host/files.js";
import { bundledPath } from "../../host/package.js";
import { inputError } from "../../model/diagnostic.js";
import type { EngineChoice } from "../../model/obligations.js";
import { type Engine, howToGetTlc } from "./engine.js";

/** An engine that has been found and not yet loaded: an answer from the cache needs no more. */
export interface Installation {
  readonly name: Engine["name"];
  /** Changes whenever the engine might give another answer to the same question. */
  readonly identity: string;
  load(timeoutSeconds: number): Promise<Engine>;
}

/** In the order of their turns: each gets what those before it could not decide. */
export function findEngines(
  files: Files,
  choice: Exclude<EngineChoice, "none">,
  length: number | undefined,
): Installation[] {
  if (choice === "embedded") return [embedded()];
  if (choice === "auto") return [tlc(files) ?? embedded(), apalache(files, length)].filter((it) => it !== undefined);
  const found = choice === "tlc" ? tlc(files) : apalache(files, length);
  if (found) return [found];
  const cause =
    choice === "tlc"
      ? `There is no tlc on the PATH, and TLA2TOOLS_JAR is not set. To get TLC, ${howToGetTlc}`
      : "There is no apalache-mc on the PATH. Install it from https://apalache-mc.org";
  throw inputError("engine-not-found", { cause });
}

function embedded(): Installation {
  return {
    name: "embedded",
    identity: `${fileState(bundledPath("checker.worker.js"))}`,
    load: async (seconds) => new (await import("../embedded/engine.js")).EmbeddedEngine(seconds),
  };
}

function apalache(files: Files, length: number | undefined): Installation | undefined {
  const program = findProgram(files, "apalache-mc");
  if (program === undefined) return undefined;
  return {
    name: "apalache",
    identity: `${fileState(program)} ${length}`,
    load: async (seconds) => new (await import("./apalache.js")).ApalacheEngine([program], seconds, length),
  };
}

function tlc(files: Files): Installation | undefined {
  const script = findProgram(files, "tlc");
  const jar = process.env.TLA2TOOLS_JAR;
  if (script === undefined && !jar) return undefined;
  const path = script ?? files.absolute(jar ?? "");
  const launcher = script ? [script] : javaLauncher(files, path);
  return {
    name: "tlc",
    identity: `${fileState(path)}`,
    load: async (seconds) => new (await import("./tlc.js")).TlcEngine(launcher, seconds),
  };
}

function javaLauncher(files: Files, jar: string): string[] {
  if (files.kind(jar) !== "file") {
    throw inputError("engine-not-found", {
      cause: `TLA2TOOLS_JAR is ${files.shown(jar)}, which is not a file. Correct it`,
    });
  }
  const java = findProgram(files, "java");
  if (!java)
    throw inputError("engine-not-found", {
      cause: "TLA2TOOLS_JAR is set, and there is no java on the PATH. Install Java 11 or later",
    });
  // TLC unpacks its standard modules into the temporary folder, where runs at the same time would collide.
  return [java, "-XX:+UseParallelGC", "-Djava.io.tmpdir=.", "-Dfile.encoding=UTF-8", "-cp", jar, "tlc2.TLC"];
}
