import { join } from "node:path";
import { languageOf } from "../codebase/languages.js";
import { isWithin } from "../host/confined-files.js";
import { splitLines } from "../host/files.js";
import { isPython, significantTokens, tokensOf, withoutComments } from "../model/code-text.js";
import { plainText } from "../model/requirements.js";
import { quoted } from "../model/wording.js";
import type { Project } from "../project/project.js";
import { type Branch, textIn } from "./branch.js";
import { difference, differs, type Finding, type Findings, type Lines } from "./findings.js";

const interpreter = /^(?:node|tsx|jiti|ts-node|bun|deno|(?:ba|z)?sh|python3?|ruby|perl|pwsh)$/;
const packageManager = /^(?:npm|pnpm|yarn|bun)$/;

/**
 * For a command that reads as it did, compares what it stands for: `npm test` is whatever `package.json` says, and
 * `node scripts/audit.js` is that script.
 */
export function compareCommand(
  branch: Branch,
  findings: Findings,
  command: string,
  { requirements }: Pick<Finding, "requirements">,
): void {
  const { before, after, renames } = branch;
  const follow = (text: string): string => renames.followedIn(text, before.project, after.project);
  const [was, is] = [startedBy(before.project, command), startedBy(after.project, follow(command))];
  const scripts = difference(was.scripts, is.scripts, (old, now) => follow(old) === now);
  if (differs(scripts)) {
    const location = { file: after.project.files.shown(join(after.project.root, "package.json")) };
    findings.weaken("command-changed", { subject: `what ${quoted(command)} runs`, location, requirements, ...scripts });
  }
  for (const path of was.files) {
    const lines = codeDifference(branch, path);
    const location = { file: after.project.files.shown(renames.laterPath(path)) };
    const subject = `the script ${before.project.fromRoot(path)}`;
    if (differs(lines)) findings.weaken("command-changed", { subject, location, requirements, ...lines });
  }
}

/** The package scripts that a command starts, and the files outside the codebase that it has interpreted. */
function startedBy(project: Project, command: string): { scripts: string[]; files: string[] } {
  const defined = packageScripts(project);
  const [names, files] = [new Set<string>(), new Set<string>()];
  const lines = new Set([command]);
  for (const line of lines) {
    for (const simple of line.split(/[&|;\n()]+/)) {
      const words = simple
        .split(/[\s"']+/)
        .filter((word) => /^[^-]/.test(word) && !/^\w+=|^(?:npx|run|run-script|exec)$/.test(word));
      const [program = "", first = ""] = words;
      const script = packageManager.test(program) ? first.replace(/^t$/, "test") : "";
      // A build on the way changes for reasons of its own, and is not what checks anything.
      const isBuild = line !== command && /^(?:build|bundle|compile|generate)\b/.test(script);
      for (const name of defined.has(script) && !isBuild ? [`pre${script}`, script, `post${script}`] : []) {
        const text = defined.get(name);
        if (text === undefined) continue;
        names.add(name);
        lines.add(text);
      }
      const path = project.path(interpreter.test(program) ? first : program);
      const isChecked = project.codebaseFolders().some((folder) => folder !== project.root && isWithin(folder, path));
      const isTest = /\.(?:test|spec)\.\w+$/.test(path);
      if (project.files.kind(path) === "file" && !isChecked && !isTest) files.add(path);
    }
  }
  return {
    scripts: [...names].map((name) => `script ${name}: ${plainText(defined.get(name) ?? "")}`),
    files: [...files],
  };
}

function packageScripts(project: Project): Map<string, string> {
  const text = textIn(project, join(project.root, "package.json"), "package manifest");
  try {
    return new Map(Object.entries(JSON.parse(text).scripts).map(([name, line]) => [name, String(line)]));
  } catch {
    // Then it starts no script, and that shows as a difference.
    return new Map();
  }
}

/** How a file of the base differs on the branch, apart from comments, layout, and what follows a refactoring. */
export function codeDifference({ before, after, renames, changes }: Branch, path: string): Lines {
  if (!changes.earlier.has(path)) return {};
  const linesOf = (project: Project, file: string): string[] => {
    const text = textIn(project, file, "script");
    const code = languageOf(path) ? withoutComments(text, path) : text.replace(/^[ \t]*#(?!!).*/gm, "");
    // Where a module lies is no part of what it does.
    const lines = splitLines(code.replace(/(from ["'])\.[^"'\n]*\/([^"'\n]+)/g, "$1…/$2"));
    const written = lines.filter((line) => line.trim() !== "");
    return isPython(path) ? withDepths(written) : written.map((line) => line.trim());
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
