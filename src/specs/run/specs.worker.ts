import { once } from "node:events";
import { join } from "node:path";
import { createJiti, type JitiOptions } from "jiti";
import { Files } from "../../host/files.js";
import { packagePath } from "../../host/package.js";
import { InputError } from "../../model/diagnostic.js";
import { Project } from "../../project/project.js";
import { steps } from "../steps/define.js";
import { framesOf } from "../steps/load.js";
import { openSuite, selectExamples } from "../suite.js";
import { runExample } from "./example.js";
import { withTypeScriptSources } from "./plug-and-play.js";
import type { Envelope, Job, Progress } from "./supervise.js";

// The process in which a project's steps run. `supervise.ts` starts it, times it and ends it.

const send = process.send?.bind(process);
const exit = process.exit.bind(process);

/** Resolves once the message has left, so that it arrives even if the next step never yields. */
function tell(progress: Progress): Promise<void> {
  const envelope: Envelope = { throughline: progress };
  return new Promise((resolve) => send?.(envelope, undefined, undefined, () => resolve()));
}

async function work({ cwd, root, inputs, filter, from }: Job): Promise<void> {
  const project = new Project(new Files(cwd), root, {});
  const options: JitiOptions = {
    // The project need not have installed the package that this command came from.
    virtualModules: { "throughline/specs": { steps } },
    tsconfigPaths: true,
    jsx: true,
    // Its cache lies outside the project, where a damaged entry would decide what a step does.
    fsCache: false,
  };
  const manifest = join(root, "package.json");
  if (process.versions.pnp) options.transform = withTypeScriptSources(createJiti(manifest, options));
  const jiti = createJiti(manifest, options);
  const { outline, examples } = await openSuite(project, inputs, async (path) => {
    await tell({ kind: "loading", path });
    await jiti.import(path);
  });
  const selected = selectExamples(outline, filter);
  await tell({ kind: "outlined", outline });
  for (const index of selected) {
    const example = examples[index];
    if (!example || index < from) continue;
    const run = await runExample(example, {
      stepSeconds: inputs.stepSeconds,
      onStep: ({ sentence, position }, seconds) => tell({ kind: "step", step: { index, sentence, position, seconds } }),
      framesOf: (stack) => ownFrames(stack, project),
    });
    await tell({ kind: "ran", index, run });
  }
}

function ownFrames(stack: string, { files }: Project): string[] {
  return framesOf(stack)
    .filter(({ file }) => !file.includes("node_modules") && !file.startsWith(packagePath("dist")))
    .map(({ file, line }) => `${files.shown(file)}:${line}`);
}

process.on("disconnect", () => exit(1));
const [job] = await once(process, "message");
try {
  await work(job);
  await tell({ kind: "finished" });
} catch (error) {
  await tell(
    error instanceof InputError ? { kind: "refused", diagnostics: error.diagnostics } : { kind: "faulted", error },
  );
}
// Timers and servers that the steps left behind would keep it alive.
exit(0);
