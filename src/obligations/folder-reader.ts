import { basename, dirname, join, resolve } from "node:path";
import type { Files } from "../host/files.js";
import { hashText } from "../host/hashes.js";
import { readRecord } from "../host/records.js";
import { inputError } from "../model/diagnostic.js";
import { type Compiled, compiledOrProblem } from "./compile.js";
import { manifestFormat, manifestName } from "./manifest.js";
import { handConfigurationText } from "./obligation.js";
import { readSource, readSpec } from "./tla/spec.js";
import { SpecProblem } from "./tla/syntax.js";

/** What `writeFolder` wrote. A copy that no longer equals its spec proves nothing of that spec, and is refused. */
export function readFolder(files: Files, folder: string): Compiled[] {
  const manifest = readRecord(files, join(folder, manifestName), manifestFormat);
  if (!manifest) throw inputError("not-compiled", {}, { file: files.shown(folder) });
  const shown = (pathFromRoot: string): string => files.shown(resolve(folder, manifest.root, pathFromRoot));

  return manifest.obligations.map(({ compiled, location, ...names }) => {
    const claim = { ...names, location: { ...location, file: shown(location.file) } };
    if ("problem" in compiled) return { claim, problem: compiled.problem };
    return compiledOrProblem(claim, () => {
      const { module, plan, sources } = compiled;
      const path = join(folder, module);
      // A folder that was moved away from its project has no sources to compare with.
      if (files.kind(claim.location.file)) {
        for (const { file, hash } of sources) requireUnchanged(files, shown(file), hash);
      }
      for (const { file, hash } of sources) requireUnchanged(files, join(dirname(path), basename(file)), hash);
      requireUnchanged(files, path, compiled.hash);
      requireUnchanged(files, path.replace(/tla$/, "cfg"), hashText(handConfigurationText(plan)));
      return { spec: readSpec(files, path), plan };
    });
  });
}

function requireUnchanged(files: Files, path: string, hash: string): void {
  if (hashText(readSource(files, path)) === hash) return;
  const cause = "it has changed since the obligation was compiled. Run `intent compile` again";
  throw new SpecProblem("invalid", cause, { file: files.shown(path) });
}
