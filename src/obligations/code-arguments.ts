import { join } from "node:path";
import { relativePath } from "../host/files.js";
import type { ConstantPlace } from "../model/code-index.js";
import type { CodeArgument, PatternApplication, PatternParameter } from "../model/intent.js";
import { formatPlace, type Location } from "../model/location.js";
import type { CodeParameter } from "../model/obligations.js";
import { quoted } from "../model/wording.js";
import type { CodebaseOptions, Project } from "../project/project.js";
import { SpecProblem } from "./tla/syntax.js";

export interface ReadArguments {
  /** With a value for every parameter. One that `==` pins has that value, whatever the code says. */
  readonly application: PatternApplication;
  readonly parameters: readonly CodeParameter[];
  /** A sentence for each value that is not the one that `==` pins. */
  readonly departures: readonly string[];
}

/** Reads each `code "…"` argument from the source. Throws a `SpecProblem` if one cannot be known. */
export async function readArguments(
  project: Project,
  application: PatternApplication,
  options: CodebaseOptions,
): Promise<ReadArguments> {
  const values = new Map(application.arguments);
  const parameters: CodeParameter[] = [];
  const departures: string[] = [];
  for (const argument of application.codeArguments) {
    const { parameter, pinned } = argument;
    const read = await readArgument(project, argument, options);
    values.set(parameter.name, pinned ?? read.value);
    const departs = pinned !== undefined && pinned !== read.value;
    parameters.push(departs ? { ...read, expected: pinned } : read);
    if (!departs) continue;
    const [found, wanted] = [read.value, pinned].map((value) => written(value, parameter));
    departures.push(
      `${parameter.name} must be ${wanted}, and ${argument.name} is ${found} at ${formatPlace(read.location)}.`,
    );
  }
  return { application: { ...application, arguments: values }, parameters, departures };
}

async function readArgument(
  project: Project,
  argument: CodeArgument,
  options: CodebaseOptions,
): Promise<CodeParameter> {
  const { files } = project;
  const { parameter, path, name, unitMilliseconds = 1000, location } = argument;
  const refused = (cause: string): SpecProblem =>
    new SpecProblem("invalid", `${parameter.name} cannot be read from ${name}: ${cause}`, location);
  if (files.kind(project.path(path)) !== "file") throw refused(`there is no file ${files.shown(project.path(path))}`);
  const { index } = await project.codebase(options);
  const root = files.absolute(index.root);
  const constant = index.constantIn(relativePath(root, project.path(path)), name.split("."));
  const placed = ({ path, line, column }: ConstantPlace): Location => ({
    file: files.shown(join(root, path)),
    line,
    column,
  });
  if (!("value" in constant))
    throw refused(constant.cause + (constant.at ? ` (${formatPlace(placed(constant.at))})` : ""));

  const { value: raw } = constant;
  const value = typeof raw === "number" && parameter.type === "duration" ? (raw * unitMilliseconds) / 1000 : raw;
  const fitsType =
    parameter.type === "string" ? typeof value === "string" : Number.isSafeInteger(value) && Number(value) >= 0;
  const source = placed(constant.at);
  if (fitsType) return { name: parameter.name, value, code: `${path}#${name}`, location: source };
  const wanted = { int: "a whole number from 0 up", duration: "a whole number of seconds", string: "a string" }[
    parameter.type
  ];
  throw refused(`it is ${written(value, parameter)} (${formatPlace(source)}), which is not ${wanted}`);
}

function written(value: number | string, { type }: PatternParameter): string {
  return typeof value === "string" ? quoted(value) : `${value}${type === "duration" ? "s" : ""}`;
}
