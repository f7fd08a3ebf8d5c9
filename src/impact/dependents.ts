import { splitLines } from "../host/files.js";
import type { CodeIndex, SourceFile, Use } from "../model/code-index.js";
import { tokensOf, withoutComments } from "../model/code-text.js";
import { appendTo } from "../model/collections.js";
import { type FileEdit, wholeFile } from "./changed-symbols.js";

/** Some code that a change reaches. */
export interface Affected {
  /** As the index names it. */
  readonly path: string;
  /** `Symbol`, `Symbol.member`, `wholeFile` or `onLoad`. */
  readonly name: string;
  /** What it uses that is affected. Without one, it changed itself. */
  readonly through?: Affected;
}

/** Stands for the statements of a file that belong to no declaration. */
export const onLoad = " ";

export interface Sources {
  readonly index: CodeIndex;
  text(path: string): string;
  hasChanged(path: string): boolean;
  edit(file: SourceFile): FileEdit;
}

/**
 * Follows changes to all that depends on them. Only the files that `named` rests on are read, and of those only the
 * ones that a change reaches are looked at by symbol.
 */
export class Dependents {
  /** By file and name, the nearest to a change first. */
  readonly affected = new Map<string, Map<string, Affected>>();
  private readonly queue: Affected[] = [];
  private readonly indexed: ReadonlyMap<string, SourceFile>;
  private readonly importers = new Map<string, SourceFile[]>();
  private readonly uses = new Map<SourceFile, ReadonlyMap<string, readonly Use[]>>();
  private readonly words = new Map<SourceFile, ReadonlyMap<string, ReadonlySet<string>>>();

  constructor(
    private readonly sources: Sources,
    named: Iterable<string>,
  ) {
    const { index } = sources;
    this.indexed = new Map(index.files.map((file) => [file.path, file]));
    const reached = new Set(named);
    for (const path of reached) {
      const file = this.indexed.get(path);
      for (const target of file ? index.reachOf(file).files : []) {
        if (file && target !== path) appendTo(this.importers, target, file);
        reached.add(target);
      }
    }
    const edits = [...reached].filter(sources.hasChanged).map((path) => [path, this.start(path)] as const);
    for (const each of this.queue) this.spread(each);
    for (const [path, reworded] of edits) for (const name of reworded) this.mark({ path, name });
  }

  /** Marks what changed in a file, and gives the names of what was only reworded. */
  private start(path: string): Iterable<string> {
    const file = this.indexed.get(path);
    if (!file) {
      this.mark({ path, name: wholeFile });
      return [];
    }
    const { changed, reworded, redirected } = this.sources.edit(file);
    for (const name of changed) this.mark({ path, name });
    if (redirected.size === 0) return reworded;
    for (const [name, words] of this.wordsIn(file)) {
      if ([...redirected].some((word) => words.has(word))) this.mark({ path, name });
    }
    const isPassedOn = ({ via, target }: Use): boolean =>
      via.some((hop) => hop.path === path) &&
      (redirected.has("*") || (target.kind !== "global" && redirected.has(target.symbol ?? "")));
    for (const user of this.importers.get(path) ?? []) {
      for (const use of this.sources.index.usesIn(user).filter(isPassedOn))
        this.markUser(user, use, { path, name: onLoad });
    }
    return reworded;
  }

  private spread(through: Affected): void {
    const { path, name } = through;
    const [symbol, member] = name.split(".");
    const own = this.indexed.get(path);
    for (const user of [...(own ? [own] : []), ...(this.importers.get(path) ?? [])]) {
      for (const use of this.usesOf(user).get(path) ?? []) {
        if (use.target.kind !== "file") continue;
        const { symbol: usedSymbol, member: usedMember } = use.target;
        const isOtherMember = member !== undefined && usedMember !== undefined && usedMember !== member;
        const isBareImport = use.kind === "import" && !use.owner;
        const isUsed = usedSymbol === undefined ? !isBareImport || name === onLoad : usedSymbol === symbol;
        const isOwnType = user === own && use.owner?.symbol === symbol;
        if (name === wholeFile || (isUsed && !isOtherMember && !isOwnType)) this.markUser(user, use, through);
      }
    }
    if (!own || member === undefined) return;
    // The index does not follow `this.pay()`, so a member is taken to use the members whose names it holds.
    for (const [sibling, words] of this.wordsIn(own)) {
      if (sibling.startsWith(`${symbol}.`) && (words.has(member) || member === "constructor")) {
        this.mark({ path, name: sibling, through });
      }
    }
  }

  private markUser({ path }: SourceFile, { owner, onLoad: isOnLoad }: Use, through: Affected): void {
    const home = owner?.declaredIn?.kind === "file" ? owner.declaredIn.path : path;
    if (owner) this.mark({ path: home, name: [owner.symbol, owner.member].filter(Boolean).join("."), through });
    else if (isOnLoad) this.mark({ path, name: onLoad, through });
  }

  private mark(code: Affected): void {
    const names = this.affected.get(code.path) ?? new Map<string, Affected>();
    if (names.has(code.name)) return;
    this.affected.set(code.path, names.set(code.name, code));
    this.queue.push(code);
  }

  /** By the file that each leads to. */
  private usesOf(file: SourceFile): ReadonlyMap<string, readonly Use[]> {
    const known = this.uses.get(file);
    if (known) return known;
    const byTarget = new Map<string, Use[]>();
    for (const use of this.sources.index.usesIn(file)) {
      if (use.target.kind === "file") appendTo(byTarget, use.target.path, use);
    }
    this.uses.set(file, byTarget);
    return byTarget;
  }

  /** For each member, and each symbol apart from its members, the words in its code. */
  private wordsIn(file: SourceFile): ReadonlyMap<string, ReadonlySet<string>> {
    const known = this.words.get(file);
    if (known) return known;
    const lines = splitLines(withoutComments(this.sources.text(file.path), file.path));
    const words = new Map<string, ReadonlySet<string>>();
    const wordsOf = (code: readonly string[]): Set<string> => new Set(tokensOf(code.join("\n").replaceAll("`", " ")));
    for (const { name, line, endLine, members } of this.sources.index.symbolsIn(file)) {
      const own = lines.slice(line - 1, endLine);
      for (const member of members) {
        words.set(`${name}.${member.name}`, wordsOf(lines.slice(member.line - 1, member.endLine)));
        if (member.line > line) own.fill("", member.line - line, member.endLine - line + 1);
      }
      words.set(name, wordsOf(own));
    }
    this.words.set(file, words);
    return words;
  }
}
