import { basename, dirname, join, resolve } from "node:path";
import { languageOf } from "../codebase/languages.js";
import { isWithin } from "../host/confined-files.js";
import { splitLines } from "../host/files.js";
import { isPython, significantTokens, tokensOf, withoutComments } from "../model/code-text.js";
import { plainText } from "../model/requirements.js";
import { quoted } from "../model/wording.js";
import type { Project } from "../project/project.js";
import { type Branch, textIn } from "./branch.js";
import { type ChangedLines, difference, differs, type Findings, type FoundWeakening } from "./findings.js";
import { isNamedAsTest, textOf } from "./renames.js";

const interpreter = /^(?:node|tsx|jiti|ts-node|bun|deno|(?:ba|z)?sh|python3?|ruby|perl|pwsh)$/;
const taskRunner = /^(?:npm|pnpm|yarn|bun|turbo|lerna|nx|npm-run-all|run-[sp]|make)$/;
const everyPackage = /\s(?:-r|--recursive|-ws|(?:--)?workspaces)(?:\s|$)|\b(?:turbo|lerna|nx)\s/;

/** What follows a command that is to pass whatever it finds. */
export const ignoredFailure = /\|\|\s*(?:true\b|:|echo\b|exit 0|\[)/;

/**
 * For a command that reads as it did, compares what it stands for: `npm test` is whatever `package.json` says, and
 * `node scripts/audit.js` is that script.
 */
export function compareCommand(
  branch: Branch,
  findings: Findings,
  command: string,
  { requirements }: Pick<FoundWeakening, "requirements">,
): void {
  const { before, after, renames, changes, follow } = branch;
  // A package that comes or goes is judged by its tests.
  const packages = changes.listed
    .filter((path) => basename(path) === "package.json" && before.project.files.kind(path))
    .map((path) => dirname(path))
    .filter((folder) => folder !== after.project.root && isWithin(after.project.root, folder));
  const [was, is] = [startedBy(before.project, command, packages), startedBy(after.project, follow(command), packages)];
  const scripts = difference([...was.scripts.keys()], [...is.scripts.keys()], (old, now) => follow(old) === now);
  if (differs(scripts)) {
    const path = is.scripts.get(scripts.after[0] ?? "") ?? was.scripts.get(scripts.before[0] ?? "") ?? ".";
    const location = { file: after.project.files.shown(path) };
    findings.weaken("command-changed", { subject: `what ${quoted(command)} runs`, location, requirements, ...scripts });
  }
  for (const path of was.files) {
    const lines = codeDifference(branch, path);
    const location = { file: after.project.files.shown(renames.laterPath(path)) };
    const subject = `the script ${before.project.fromRoot(path)}`;
    if (differs(lines)) findings.weaken("command-changed", { subject, location, requirements, ...lines });
  }
}

interface Started {
  /** Each package script and target of `make` as a line, with the file that has it. */
  readonly scripts: Map<string, string>;
  /** The files outside the codebase that are interpreted. */
  readonly files: Set<string>;
}

function startedBy(project: Project, command: string, packages: readonly string[]): Started {
  const { scripts, files }: Started = { scripts: new Map(), files: new Set() };
  const pending = [{ line: command, folder: project.root }];
  for (let { line, folder } of pending) {
    for (const simple of line.split(/[&|;\n()]+/)) {
      const [program = "", ...words] = simple
        .replace(/--(?:workspace|prefix|filter|dir|cwd)=/g, "")
        .split(/[\s"']+/)
        .filter((word) => /^[^-]/.test(word) && !/^\w+=|^(?:npx|run|run-script|exec)$/.test(word))
        .map((word) => word.replace(/^@(?!.*\/)/, ""));
      const [first = ""] = words;
      if (program === "cd") folder = resolve(folder, first);
      const isNamed = (each: string): boolean =>
        words.some((word) => resolve(folder, word) === each || word === manifestIn(project, each).name);
      const named = taskRunner.test(program) && words.length > 1 ? packages.filter(isNamed) : [];
      const folders = named.length > 0 ? named : everyPackage.test(simple) ? packages : [folder];
      for (const home of taskRunner.test(program) ? folders : []) {
        const source = join(home, program === "make" ? "Makefile" : "package.json");
        const defined = program === "make" ? targetsIn(project, source) : manifestIn(project, home).scripts;
        // A build on the way changes for reasons of its own, and is not what checks anything.
        const started = words
          .map((word) => word.replace(/^t$/, "test"))
          .filter(
            (name) => defined.has(name) && (line === command || !/^(?:build|bundle|compile|generate)\b/.test(name)),
          );
        for (const name of started.flatMap((each) => [`pre${each}`, each, `post${each}`])) {
          const text = defined.get(name);
          const where = home === project.root ? "" : ` in ${project.fromRoot(home)}`;
          const entry = `script ${name}${where}: ${plainText(text ?? "")}`;
          if (text === undefined || scripts.has(entry)) continue;
          scripts.set(entry, source);
          pending.push({ line: text, folder: home });
        }
      }
      const path = resolve(folder, (interpreter.test(program) ? first : program).replaceAll("\\", "/"));
      const isChecked = project.codebaseFolders().some((each) => each !== project.root && isWithin(each, path));
      if (project.files.kind(path) === "file" && !isChecked && !isNamedAsTest(project.fromRoot(path))) files.add(path);
    }
  }
  return { scripts, files };
}

function manifestIn(project: Project, folder: string): { name?: unknown; scripts: Map<string, string> } {
  const text = textOf(project.files, join(folder, "package.json"));
  try {
    const { name, scripts } = JSON.parse(text);
    return { name, scripts: new Map(Object.entries(scripts).map(([key, line]) => [key, String(line)])) };
  } catch {
    // Then it starts no script, and that shows as a difference.
    return { scripts: new Map() };
  }
}

/** The recipe of each, after a line that makes the targets that it needs. */
function targetsIn(project: Project, path: string): Map<string, string> {
  const text = splitLines(textOf(project.files, path).replace(/(?:^|[ \t])#.*/gm, ""))
    .filter((line) => line.trim())
    .join("\n");
  const rules = Array.from(text.matchAll(/^([\w-]+) *:(?!=)(.*)((?:\n\t.*)*)/gm));
  const targets = new Set(rules.map(([, name]) => name));
  return new Map(
    rules.map(([, name = "", needs = "", recipe = ""]) => {
      const others = needs.split(/\s+/).filter((each) => targets.has(each));
      return [name, others.length > 0 ? `make ${others.join(" ")};${recipe}` : recipe];
    }),
  );
}

/** How a file of the base differs on the branch, apart from comments, layout, and what follows a refactoring. */
export function codeDifference({ before, after, renames, changes }: Branch, path: string): ChangedLines {
  if (!changes.earlier.has(path)) return {};
  const linesOf = (project: Project, file: string): string[] => {
    const text = textIn(project, file, "script");
    const code = languageOf(path) ? withoutComments(text, path) : text.replace(/^[ \t]*#(?!!).*/gm, "");
    // Where a module lies, and when it is imported, is no part of what it does.
    const lines = splitLines(code.replace(/(from ["'])\.[^"'\n]*\/([^"'\n]+)/g, "$1…/$2"));
    const written = lines.filter((line) => line.trim() !== "");
    const isImport = (line: string): boolean => /^(?:import .* from ["']|from \S+ import [^(]*$)/.test(line);
    const ordered = [...written.filter(isImport).sort(), ...written.filter((line) => !isImport(line))];
    return isPython(path) ? withDepths(ordered) : ordered.map((line) => line.trim());
  };
  const [was, is] = [linesOf(before.project, path), linesOf(after.project, renames.laterPath(path))];
  if (renames.isSameCode(was.join("\n"), is.join("\n"))) return {};
  const meaning = (line: string): string => significantTokens(line).join(" ");
  const lines = difference(was, is, (old, now) => meaning(old) === meaning(now));
  return differs(lines) ? lines : difference(was, is);
}

/** In Python the block that a statement is in is part of its meaning. Each level is shown as a dot. */
function withDepths(lines: readonly string[]): string[] {
  let indents: number[] = [];
  let brackets = 0;
  return lines.map((line) => {
    const isContinued = brackets > 0;
    for (const token of tokensOf(line)) brackets += Number("([{".includes(token)) - Number(")]}".includes(token));
    if (isContinued) return line.trim();
    const indent = line.search(/\S/);
    indents = [...indents.filter((each) => each < indent), indent];
    return "· ".repeat(indents.length - 1) + line.trim();
  });
}
