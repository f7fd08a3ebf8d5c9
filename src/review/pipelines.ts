import { splitLines } from "../host/files.js";
import { plainText } from "../model/requirements.js";
import type { Branch, Side } from "./branch.js";
import { ignoredFailure } from "./commands.js";
import { relaxedKeys, settingsOf } from "./configuration.js";
import type { Findings } from "./findings.js";
import { textOf } from "./renames.js";

/** One run of a gating command in a workflow or a script. */
interface Call {
  readonly command: string;
  readonly flags: string;
  /** Why its failure does not count. */
  readonly excuse?: string;
  readonly path: string;
}

const isYaml = (path: string): boolean => /\.ya?ml$/.test(path);
const script = /\.sh$|[\\/](?:package\.json|Makefile|Jenkinsfile|justfile|\.(?:ci|husky)[\\/][\w-]+)$/;
const gatingCall =
  /(?<![\w-])(ddd|intent)(?:\.js)? +(verify|review|validate|specs|criteria|replay|strength|check|structural)\b((?:\$\{\{.*?\}\}|[^\n;&|]|(?<=>)&)*)(\|\|.*)?/g;

/** Finds a gate that CI no longer runs, or runs with easier flags. A flag may move to the configuration. */
export async function comparePipelines(branch: Branch, findings: Findings): Promise<void> {
  const { before, after, changes, renames } = branch;
  const changed = [...changes.earlier.keys()];
  const former = (await callsIn(before, changed)).filter(({ excuse }) => !excuse);
  const calls = former.length > 0 ? await callsIn(after, changed) : [];
  for (const was of former) {
    const path = renames.laterPath(was.path);
    const isAlike = ({ command }: Call): boolean => command === was.command;
    let heirs = calls.filter(isAlike);
    if (heirs.length === 0 && (!isYaml(path) || hasNewLines(branch, path)))
      heirs = (await callsIn(after, changes.listed)).filter(isAlike);
    if (heirs.some((is) => asksAsMuch(branch, was, is))) continue;
    const line = ({ command, flags, excuse }: Call): string =>
      plainText(`${command} ${flags} ${excuse ? `(${excuse})` : ""}`);
    const text = textOf(after.project.files, path);
    const at = splitLines(text).findIndex((each) => each.includes(was.command) || /uses:.*throughline/.test(each));
    findings.weaken("configuration-relaxed", {
      subject: `${was.command} in ${before.project.fromRoot(was.path)}`,
      location: { file: after.project.files.shown(path), line: at < 0 ? undefined : at + 1 },
      before: [line(was)],
      after: heirs.map(line),
    });
  }
}

/** One of them may start a script that runs the gate. */
function hasNewLines({ before, after }: Branch, path: string): boolean {
  const known = new Set(splitLines(textOf(before.project.files, path)));
  return splitLines(textOf(after.project.files, path)).some((line) => /^\s*[^\s#]/.test(line) && !known.has(line));
}

function asksAsMuch(branch: Branch, was: Call, is: Call): boolean {
  if (is.excuse) return false;
  const settingsWith = ({ flags }: Call): Map<string, unknown> => {
    const gate: Record<string, unknown> = { ...branch.after.project.configuration.gate };
    for (const [, flag = "", value] of flags.matchAll(
      /--(strict|no-regressions|(?:allow|require|fail-on|min)[\w-]*)(?:[= ]+([\d.]+)(?![\d>]))?/g,
    ))
      gate[flag.replace(/-(\w)/g, (_, letter) => letter.toUpperCase())] = value ? Number(value) : true;
    return settingsOf({ gate });
  };
  const narrowings = ({ flags }: Call): string[] =>
    flags.match(/--(?:where|concern|grep|update-baseline|accept|waive|engine[= ]+none)/g) ?? [];
  if (!narrowings(is).every((flag) => narrowings(was).includes(flag))) return false;
  // A new variable may hold the flags that went.
  const variables = ({ flags }: Call): number => flags.split("$").length;
  const relaxed = relaxedKeys(branch, settingsWith(was), settingsWith(is));
  return relaxed.every((key) => variables(is) > variables(was) && !key.startsWith("gate.allow"));
}

async function callsIn({ project }: Side, paths: readonly string[]): Promise<Call[]> {
  const calls: Call[] = [];
  for (const path of paths.filter((each) => (isYaml(each) || script.test(each)) && !/lock\.ya?ml$/.test(each))) {
    const text = textOf(project.files, path);
    if (!/\b(?:ddd|intent|throughline)\b/.test(text)) continue;
    const values = isYaml(path) || path.endsWith(".json") ? await documentsIn(text) : [text];
    calls.push(...callsUnder(values).map((call) => ({ ...call, path })));
  }
  return calls;
}

/** A text that is no YAML, such as a template, is read as a script. */
async function documentsIn(text: string): Promise<unknown[]> {
  const documents = (await import("yaml")).default.parseAllDocuments(text, { merge: true, logLevel: "silent" });
  try {
    return documents.some(({ errors }) => errors.length > 0) ? [text] : documents.map((each) => each.toJS());
  } catch {
    return [text];
  }
}

function callsUnder(root: unknown): Omit<Call, "path">[] {
  const calls: Omit<Call, "path">[] = [];
  const pending = new Map<unknown, string | undefined>([[root, undefined]]);
  const read = (text: string, excuse: string | undefined): void => {
    const code = splitLines(text)
      .join("\n")
      .replace(/(?:^|\s)#.*/gm, "")
      .replaceAll("\\\n", " ");
    for (const [, program, verb, flags = "", otherwise = ""] of code.matchAll(gatingCall))
      calls.push({ command: `${program} ${verb}`, flags, excuse: ignoredFailure.test(otherwise) ? otherwise : excuse });
  };
  for (const [value, outer] of pending) {
    const fields = new Map<string, unknown>(Object.entries(value ?? {}));
    const lenient = ["continue-on-error", "allow_failure"].find((key) => fields.get(key) === true);
    const excuse = outer ?? lenient ?? (fields.get("if") === false ? "if: false" : undefined);
    if (/(?:^|\/)throughline(?:@|$)/i.test(String(fields.get("uses")))) read(linesOfAction(fields.get("with")), excuse);
    for (const [key, each] of fields) {
      if (typeof each === "object") pending.set(each, excuse);
      else if (typeof each === "string" && !/^(?:name|description)$/.test(key)) read(each, excuse);
    }
  }
  return calls;
}

/** What Throughline's GitHub Action runs with these inputs. */
function linesOfAction(inputs: unknown): string {
  const given = new Map(Object.entries(inputs ?? {}).map(([key, value]) => [key, plainText(String(value ?? ""))]));
  return [
    given.get("base") === "" ? "" : "ddd review",
    given.get("verify-flags") === "skip" ? "" : `ddd verify ${given.get("verify-flags") ?? "--run"}`,
    given.get("check-flags") === "skip" ? "" : `intent check ${given.get("check-flags") ?? "--run"}`,
  ].join("\n");
}
