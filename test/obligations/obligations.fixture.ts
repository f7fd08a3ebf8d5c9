import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compileConcerns } from "../../src/obligations/compile.js";
import { countTransitions, drive } from "../../src/obligations/conformance/drive.js";
import { StateGraph } from "../../src/obligations/conformance/graph.js";
import { Subject } from "../../src/obligations/conformance/subject.js";
import { Machine } from "../../src/obligations/embedded/machine.js";
import { decideObligations } from "../../src/obligations/index.js";
import { openProject } from "../../src/project/project.js";
import { repository, sandbox } from "../support/sandbox.js";

/** With `TLA2TOOLS_JAR` set, every case must come out the same on TLC. */
export const engines = process.env.TLA2TOOLS_JAR ? ["embedded", "tlc"] : ["embedded"];

export function referenceSpec(pattern) {
  return readFileSync(join(repository, "tla", `${pattern}.tla`), "utf8");
}

export function tla(name, body, extended = "Integers, FiniteSets, Sequences, TLC") {
  return `---- MODULE ${name} ----\nEXTENDS ${extended}\n${body}\n====\n`;
}

export async function decideIn(folder, options) {
  const project = await openProject({ cwd: folder.root });
  const { intent } = await project.concerns();
  return decideObligations(project, intent.concerns, options);
}

/** A project that holds `Spec.tla` to a pattern of these properties. */
export function claiming(body, properties, bindings = "") {
  return sandbox({
    "Spec.tla": tla("Spec", body),
    "intent/a.intent": `pattern Claim() {\n${properties}\n}
concern C { apply Claim() to T { refines "Spec.tla" ${bindings && `with { ${bindings} }`} } }`,
  });
}

export async function resultOf(folder, engine, options = {}) {
  return (await decideIn(folder, { engine, ...options })).obligations[0];
}

/** The machine of a project's first obligation, in this thread. */
export async function machineOf(folder) {
  const project = await openProject({ cwd: folder.root });
  const [{ obligation, problem }] = await compileConcerns(project, (await project.concerns()).intent.concerns);
  if (problem) throw new Error(problem);
  return new Machine(obligation);
}

/** Drives without a process of its own. */
export function driveHere(machine, driver, mostSteps) {
  const subject = new Subject(new StateGraph(machine), driver, { announce: async () => {}, describe: String });
  return drive(subject, countTransitions(subject), mostSteps);
}
