import { tokensOf, untilClosed, withoutComments } from "../model/code-text.js";
import { groupBy, uniqueBy } from "../model/collections.js";
import { diagnosticsOf } from "../model/diagnostic.js";
import type { Place } from "../model/location.js";
import { plainText } from "../model/requirements.js";
import { quoted } from "../model/wording.js";
import { namesOf, sectionName } from "../specs/evidence.js";
import { defaultSteps, documentGlobs } from "../specs/inputs.js";
import type { Block } from "../specs/markdown/parse.js";
import { Source, withoutCodeMarks } from "../specs/markdown/prose.js";
import { bareRange } from "../specs/markdown/sentences.js";
import { type PlannedStep, planDocument } from "../specs/plan.js";
import { readBaseline } from "../specs/records.js";
import type { ParameterType } from "../specs/steps/define.js";
import { type PlacedStep, StepLibrary } from "../specs/steps/library.js";
import { NearMissFinder } from "../specs/steps/near-miss.js";
import { type Branch, type Side, textIn } from "./branch.js";
import { type Check, compareSteps, followChecks, namedBy } from "./checks.js";
import type { Citations } from "./evidence.js";
import type { Findings } from "./findings.js";
import type { Citation } from "./lineage.js";
import { localRenames } from "./renamed-names.js";

/** Compares the examples of executable markdown, whether or not evidence names them: `ddd specs` is a gate too. */
export function compareExamples(branch: Branch, findings: Findings, citations: Citations): void {
  const { before, after, lineage } = branch;
  let former: Check[] = [];
  try {
    former = examplesOf(before, lineage.before);
  } catch (error) {
    findings.unreadable.push(...diagnosticsOf(error));
  }
  const kind = { noun: "example", before: former, after: examplesOf(after, lineage.after) } as const;
  for (const pair of followChecks(branch, findings, citations, kind)) compareSteps(findings, "example", ...pair);
  if (former.length > 0) compareSensors(branch, findings);
}

/** A sensor is to an example what an assertion is to a test. */
function compareSensors({ before, after, renames }: Branch, findings: Findings): void {
  const now = sensorsOf(after);
  for (const [expression, was] of sensorsOf(before)) {
    const is = now.get(expression);
    if (!is || renames.isSameCode(was.code, is.code, localRenames(tokensOf(was.code), tokensOf(is.code)))) continue;
    findings.weaken("example-changed", {
      subject: `the sensor ${quoted(expression)}`,
      location: is.location,
      before: [was.code],
      after: [is.code],
    });
  }
}

/** By expression, the rest of the call that defines each. */
function sensorsOf({ project }: Side): Map<string, { code: string; location: Place }> {
  const sensors = stepFilesOf(project).flatMap(({ file, code }) =>
    Array.from(code.matchAll(definition)).flatMap(({ 0: head, 1: kind, 3: expression = "", index }) => {
      if (kind !== "sensor") return [];
      const location = { file, line: code.slice(0, index).split("\n").length };
      return [
        [
          expression,
          { code: plainText(untilClosed(code.slice(index + head.length)).replace(/^\s*,/, "")), location },
        ] as const,
      ];
    }),
  );
  return new Map(sensors);
}

function stepFilesOf(project: Side["project"]): { file: string; code: string }[] {
  return project.files
    .glob(project.configuration.steps ?? defaultSteps, project.root)
    .map((path) => ({ file: project.files.shown(path), code: withoutComments(textIn(project, path, "step file")) }));
}

function examplesOf({ project }: Side, citations: readonly Citation[]): Check[] {
  const { files } = project;
  const steps = declaredSteps(project);
  if (steps.length === 0) return [];
  const library = new StepLibrary(steps);
  const finder = new NearMissFinder(new StepLibrary([]));
  const byDocument = groupBy(citations, ({ entry }) => entry.kind === "spec" && project.path(entry.file).normalize());
  return documentGlobs(project).paths.flatMap((path) => {
    const source = new Source(files.shown(path), files.readText(path, "document"));
    return planDocument(source, library, finder).examples.map(({ heading, steps }) => {
      const { headings } = heading;
      const sections = new Set(headings.flatMap((_, last) => namesOf({ headings: headings.slice(0, last + 1) })));
      const own = byDocument
        .get(files.absolute(path).normalize())
        ?.filter(
          ({ entry }) =>
            entry.kind === "spec" && (entry.section === undefined || sections.has(sectionName(entry.section))),
        );
      return {
        name: `${quoted(headings.join(" > "))} in ${project.fromRoot(path)}`,
        location: { file: source.file, ...heading.position },
        lines: steps.flatMap(linesOf),
        ...namedBy(own ?? []),
      };
    });
  });
}

function linesOf({ sentence, step, attachment, expectedError }: PlannedStep): string[] {
  const plain = sentence.replaceAll("`", "");
  const blockLines = (block: Block | undefined): string[] => {
    if (!block) return [];
    if (block.kind !== "table") return [`${block.kind} ${quoted(block.content.text)}`];
    return [block.headers, ...block.rows].map(
      (row) => `| ${row.map((cell) => withoutCodeMarks(cell).text).join(" | ")} |`,
    );
  };
  const said = `${plain.slice(...bareRange(plain))}${step.kind === "sensor" ? " (checked)" : ""}`;
  return [said, ...blockLines(attachment), ...blockLines(expectedError)];
}

const definition = /\b(stimulus|sensor)(?:<[^()\n]*>)?\(\s*(["'`])((?:\\.|(?!\2).)*)\2/g;
const parameterType = /(\w+)["']?\s*:\s*\{\s*pattern:\s*\/((?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\[\n])+)\/(\w*)/g;
const builtInTypes = /^(?:int|float|double|byte|short|long|biginteger|bigdecimal|word|string|)$/;

/**
 * The steps as far as the text of their files shows them, since loading those would run the project's code. The
 * baseline adds the ones that are defined in a roundabout way. A parameter type that cannot be read takes any text.
 */
function declaredSteps(project: Side["project"]): PlacedStep[] {
  const files = stepFilesOf(project);
  const code = files.map(({ code }) => code).join("\n");
  const written = Array.from(code.matchAll(definition), ([, kind, , text = ""]) => ({
    kind: kind === "sensor" ? ("sensor" as const) : ("stimulus" as const),
    expression: text.replace(/\\(.)/g, "$1"),
  })).filter(({ expression }) => !expression.includes("${"));
  const recorded = (readBaseline(project)?.steps ?? []).map((expression) => ({
    kind: "stimulus" as const,
    expression,
  }));
  const steps = uniqueBy([...written, ...recorded], ({ expression }) => expression);

  const typed = (pattern: RegExp): ParameterType => ({ pattern, parse: String });
  const names = steps.flatMap(({ expression }) =>
    Array.from(expression.matchAll(/\{([^{}]*)\}/g), ([, name = ""]) => name),
  );
  const parameters = Object.fromEntries([
    ...names.filter((name) => !builtInTypes.test(name)).map((name) => [name, typed(/.+/)]),
    ...Array.from(code.matchAll(parameterType), ([, name, source = "", flags = ""]) => [
      name,
      typed(patternOf(source, flags)),
    ]),
  ]);
  const unloaded = { group: { createState: () => ({}), parameters }, handler: () => undefined, stack: "" };
  return steps.map((step) => ({
    ...step,
    ...unloaded,
    place: { file: files[0]?.file ?? "." },
  }));
}

function patternOf(source: string, flags: string): RegExp {
  try {
    return new RegExp(source, flags.includes("u") ? "u" : "");
  } catch {
    return /.+/;
  }
}
