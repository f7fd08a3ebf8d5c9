import { posix } from "node:path";
import type { TranslatedRule } from "../../model/architecture.js";
import { Glob } from "../../model/glob.js";
import { quoted } from "../../model/wording.js";
import { linesOf, oneLine } from "../../output/text.js";
import { Untranslatable } from "./regex-globs.js";

/** What the translators of other tools' rules have in common. */

export interface Translation {
  readonly concern: string;
  readonly scopes: readonly string[];
  readonly drafts: readonly RuleDraft[];
  /** What was not carried over of the settings that belong to no one rule. */
  readonly notes: readonly string[];
}

/** One rule of the other tool on its way to being a constraint. It keeps count of every way in which they differ. */
export class RuleDraft {
  lines: string[] = [];
  private status: TranslatedRule["status"] = "exact";
  private readonly notes = new Set<string>();

  constructor(readonly name: string) {}

  /** Runs a translator, which throws `Untranslatable` when it must give the rule up. */
  attempt(translate: (draft: RuleDraft) => string[]): RuleDraft {
    try {
      this.lines = translate(this);
    } catch (error) {
      if (!(error instanceof Untranslatable)) throw error;
      this.leaveOut("untranslated", error.message);
    }
    return this;
  }

  stricter(note: string): void {
    if (this.status === "exact") this.status = "stricter";
    this.notes.add(note);
  }

  /** The constraint may pass where the rule failed. */
  partial(note: string): void {
    this.status = "partial";
    this.notes.add(note);
  }

  leaveOut(status: "untranslated" | "off", note: string): RuleDraft {
    this.status = status;
    this.notes.clear();
    this.notes.add(note);
    return this;
  }

  get outcome(): TranslatedRule {
    return { name: this.name, status: this.status, notes: [...this.notes] };
  }
}

export const statusWords: Readonly<Record<TranslatedRule["status"], string>> = {
  exact: "Translated",
  stricter: "Stricter here",
  partial: "Only in part",
  untranslated: "Not translated",
  off: "Switched off there",
};

export function refuseUnknownKeys(settings: object, known: readonly string[]): void {
  const unknown = Object.keys(settings).filter((key) => !known.includes(key));
  if (unknown.length > 0) throw new Untranslatable(`nothing here says ${unknown.join(" or ")}`);
}

/** A glob from the other tool's folder, as globs from the codebase's `root`. None if it lies outside. */
export function rebased(glob: string, root: string): string[] {
  const below = (names: readonly string[], folders: readonly string[]): string[] => {
    const [[name, ...rest], [folder, ...deeper]] = [names, folders];
    if (folder === undefined || name === undefined) return [names.join("/") || "**"];
    if (name === "**") return [...below(rest, folders), ...below(names, deeper)];
    return Glob.of(name, () => false).selects(folder) ? below(rest, deeper) : [];
  };
  const globs = below(
    glob.split("/"),
    root.split("/").filter((name) => name && name !== "."),
  );
  return globs.includes("**") ? ["**"] : [...new Set(globs)];
}

/** The same for one that lies outside. */
export function beside(glob: string, root: string): string {
  return posix.relative(`/${root}`, `/${glob}`);
}

export function anyOf(selectors: readonly string[]): string {
  const distinct = [...new Set(selectors)];
  const [only = ""] = distinct;
  return distinct.length === 1 && !only.includes(" except ") ? only : `[${distinct.join(", ")}]`;
}

export function without(selector: string, excluded: readonly string[]): string {
  return excluded.length === 0 ? selector : `${selector} except ${anyOf(excluded)}`;
}

const lineLength = 100;

/** A rule on one line or, if it is long, with its verb on a second, and its lists broken after commas. */
export function ruleLines(subject: string, rest: string): string[] {
  return subject.length + rest.length < lineLength ? [`${subject} ${rest}`] : [subject, rest].flatMap(wrapped);
}

export function wrapped(text: string): string[] {
  const lines = [""];
  for (const item of text.match(/(?:"(?:[^"\\]|\\.)*"|[^",])+,?/g) ?? []) {
    const line = lines.pop() ?? "";
    lines.push(...(line !== "" && line.length + item.length > lineLength ? [line, item] : [line + item]));
  }
  return lines;
}

export function block(head: string, lines: readonly string[]): string[] {
  return [`${head} {`, ...lines, "}"];
}

/** The formatter is left to indent it. */
export function renderTranslation({ scopes, drafts, notes }: Translation, concern: string, source: string): string {
  const comment = (text: string): string => `// ${oneLine(text)}`;
  const taken = new Set<string>();
  const constraints = drafts.map(({ outcome: { name, status, notes }, lines }) => {
    const comments = notes.map((note) =>
      comment(`${statusWords[status]}${lines.length > 0 ? "" : `: ${name}`}: ${note}.`),
    );
    if (lines.length === 0) return comments;
    const stem = (
      name
        .normalize()
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu) ?? ["rule"]
    )
      .join("_")
      .replace(/^(?=\d)/, "rule_");
    let free = stem;
    for (let number = 2; taken.has(free); number++) free = `${stem}_${number}`;
    taken.add(free);
    return [...comments, ...block(`constraint ${free}`, lines)];
  });
  const reason = `decided because { ${quoted(`These were the rules of ${source}.`)} }`;
  const items = [scopes, ...constraints].filter((lines) => lines.length > 0).flatMap((lines) => [...lines, ""]);
  return linesOf([
    ...[`Translated from ${source}.`, ...notes].map(comment),
    ...block(`concern ${concern}`, [...items, reason]),
  ]);
}
