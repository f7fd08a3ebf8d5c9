import { Files } from "../../host/files.js";
import { moduleLoader } from "../../host/module-loader.js";
import { exit, receiveJob, tellParent } from "../../host/parent-process.js";
import { ownFrames } from "../../host/user-errors.js";
import { InputError } from "../../model/diagnostic.js";
import { Project } from "../../project/project.js";
import { steps } from "../steps/define.js";
import { openSuite, selectExamples } from "../suite.js";
import { runExample } from "./example.js";
import type { Job, Progress } from "./supervise.js";

// The process in which a project's steps run. `supervise.ts` starts it, times it and ends it.

const tell = tellParent<Progress>;

async function work({ cwd, root, inputs, filter, from }: Job): Promise<void> {
  const project = new Project(new Files(cwd), root, {});
  const jiti = moduleLoader(root, { "throughline/specs": { steps } });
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
      framesOf: (stack) => ownFrames(stack, project.files),
    });
    await tell({ kind: "ran", index, run });
  }
}

const job = await receiveJob<Job>();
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
