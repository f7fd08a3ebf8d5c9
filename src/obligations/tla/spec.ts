import { dirname, join } from "node:path";
import { type Files, splitLines } from "../../host/files.js";
import { InputError } from "../../model/diagnostic.js";
import { Parser } from "./parser.js";
import { type Definition, type Expression, type Node, SpecProblem } from "./syntax.js";
import { infixOperators, standardModules, type Token, tokenize } from "./tokens.js";

/** A module and every module beside it that it uses, directly or not. */
export class Spec {
  readonly modules: ReadonlyMap<string, TlaModule>;

  constructor(
    readonly root: TlaModule,
    others: Iterable<TlaModule>,
  ) {
    this.modules = new Map([root, ...others].map((module) => [module.name, module]));
  }

  /** The root module and those that `EXTENDS` gathers into it. */
  private get gathered(): TlaModule[] {
    const reached = new Set([this.root]);
    for (const { extended } of reached) {
      for (const { text } of extended) reached.add(this.modules.get(text) ?? this.root);
    }
    return [...reached];
  }

  get units(): Unit[] {
    return this.gathered.flatMap(({ units }) => units);
  }

  /** The standard modules that the root module can use. */
  get standardModules(): string[] {
    const reached = new Set([this.root.name]);
    for (const name of reached) {
      const module = this.modules.get(name);
      for (const { text } of module ? modulesUsedBy(module) : []) reached.add(text);
    }
    return [...reached].filter((name) => standardModules.has(name));
  }

  declared(kind: "constant" | "variable" | "definition"): string[] {
    return this.units.flatMap((unit) => (unit.kind === kind ? [unit.name.text] : []));
  }

  /** Where it uses modules that are neither beside it nor standard. A checker may have them in its library. */
  get foreignModules(): Token[] {
    return [...this.modules.values()]
      .flatMap(modulesUsedBy)
      .filter(({ text }) => !this.modules.has(text) && !standardModules.has(text));
  }

  get tokens(): Token[] {
    return [...this.modules.values()].flatMap(({ tokens }) => tokens);
  }
}

/** Throws a `SpecProblem` if there is no such module. */
export function readSpec(files: Files, path: string): Spec {
  const root = readModule(files, path);
  const modules = new Map([[root.name, root]]);
  for (const module of modules.values()) {
    for (const { text } of modulesUsedBy(module)) {
      const sibling = join(dirname(path), `${text}.tla`);
      if (!modules.has(text) && files.kind(sibling)) modules.set(text, readModule(files, sibling));
    }
  }
  return new Spec(root, modules.values());
}

function readModule(files: Files, path: string): TlaModule {
  const file = files.shown(path);
  const module = parseModule(readSource(files, path), file);
  if (`/${file}`.endsWith(`/${module.name}.tla`)) return module;
  throw new SpecProblem("invalid", `it holds the module ${module.name}, so it must be named ${module.name}.tla`, {
    file,
  });
}

/** A file's text with LF line ends. Throws a `SpecProblem` if it cannot be read. */
export function readSource(files: Files, path: string): string {
  try {
    return splitLines(files.readText(path, "TLA+ spec")).join("\n");
  } catch (error) {
    throw error instanceof InputError ? new SpecProblem("invalid", error.message.replace(/\.$/, "")) : error;
  }
}

export type Unit =
  | { readonly kind: "constant" | "variable" | "recursive"; readonly name: Token }
  | ({ readonly kind: "definition"; readonly local: boolean } & Definition)
  | { readonly kind: "assumption"; readonly at: Token; readonly body: Expression }
  /** An `INSTANCE` without a name, which brings in the module's definitions under their own. */
  | (Node<"instance"> & { readonly local: boolean })
  /** `name` is what it would have defined. */
  | { readonly kind: "unreadable"; readonly name?: Token; readonly problem: SpecProblem };

export interface TlaModule {
  readonly name: string;
  /** As shown to the user. */
  readonly file: string;
  readonly text: string;
  readonly tokens: readonly Token[];
  readonly extended: readonly Token[];
  readonly units: readonly Unit[];
  /** Each use of a name that must come from another module. */
  readonly free: readonly Token[];
}

const unitKeywords: readonly string[] = ["CONSTANT", "VARIABLE", "ASSUME", "THEOREM", "RECURSIVE", "LOCAL", "INSTANCE"];

/**
 * A unit that cannot be read does not stop the reading: TLC may well understand it, and the names that the other
 * units declare are all that compiling needs. `text` has LF line ends.
 */
export function parseModule(text: string, file: string): TlaModule {
  const header = /-{4,}\s*MODULE\b/.exec(text);
  if (!header) throw new SpecProblem("invalid", 'there is no "---- MODULE Name ----" line', { file });
  const preamble = text.slice(0, header.index).replace(/[^\n]/g, " ");
  const tokens = tokenize(preamble + text.slice(header.index), { file, line: 1, column: 1 });
  const parser = new Parser(tokens);
  parser.expect("----");
  parser.expect("MODULE");
  const name = parser.name().text;
  parser.expect("----");
  const extended = parser.accept("EXTENDS") ? parser.separated(() => parser.name()) : [];
  const units: Unit[][] = [];
  while (!parser.sees("====")) {
    if (parser.peek().kind === "end") throw parser.unexpected('the closing line "===="');
    units.push(readOrSkipUnit(parser));
  }
  return {
    name,
    file,
    text,
    tokens: tokens.slice(0, parser.position),
    extended,
    units: units.flat(),
    free: parser.free,
  };
}

/** The modules that it extends or instantiates. */
function modulesUsedBy({ extended, tokens }: TlaModule): Token[] {
  return [...extended, ...tokens.filter((_, index) => tokens[index - 1]?.text === "INSTANCE")];
}

function readOrSkipUnit(parser: Parser): Unit[] {
  const start = parser.position;
  try {
    return readUnit(parser);
  } catch (problem) {
    if (!(problem instanceof SpecProblem)) throw problem;
    parser.position = start;
    const name = seesDefinition(parser) ? parser.peek() : undefined;
    skipToNextUnit(parser, parser.next());
    return [{ kind: "unreadable", name, problem }];
  }
}

function readUnit(parser: Parser): Unit[] {
  const at = parser.peek();
  if (parser.accept("----")) return [];
  if (at.text === "MODULE") throw new SpecProblem("unsupported", "a module inside a module", at);
  if (["THEOREM", "USE", "HIDE"].includes(at.text)) {
    skipTheorem(parser);
    return [];
  }
  for (const kind of ["constant", "variable", "recursive"] as const) {
    if (parser.accept(kind.toUpperCase())) return parser.declarations().map((name) => ({ kind, name }));
  }
  if (parser.accept("ASSUME")) {
    return [{ kind: "assumption", at, body: parser.sees("==", 1) ? parser.definition().body : parser.expression() }];
  }
  const local = parser.accept("LOCAL");
  if (!parser.sees("INSTANCE")) return [{ kind: "definition", local, ...parser.definition() }];
  return [{ ...parser.instance(), local }];
}

/** A checker ignores theorems. One with a proof is passed over by its layout; a plain one is read to its exact end. */
function skipTheorem(parser: Parser): void {
  const first = parser.next();
  if (parser.sees("==", 1)) {
    parser.introduced.add(parser.next().text);
    parser.next();
  }
  if (first.text === "THEOREM" && !parser.accept("ASSUME")) {
    parser.expression();
    if (!/^(<\d|(PROOF|BY|OBVIOUS|OMITTED)$)/.test(parser.peek().text)) return;
  }
  skipToNextUnit(parser, first);
}

/** Goes on to the next unit that is indented no further than the present one. */
function skipToNextUnit(parser: Parser, { indent }: Token): void {
  for (; parser.peek().kind !== "end" && !parser.sees("====") && !parser.sees("----"); parser.next()) {
    const token = parser.peek();
    if (token.indent <= indent && (unitKeywords.includes(token.text) || seesDefinition(parser))) return;
  }
}

function seesDefinition(parser: Parser): boolean {
  if (!parser.seesName()) return false;
  const closer = parser.sees("(", 1) ? ")" : parser.sees("[", 1) ? "]" : undefined;
  if (closer === undefined) return parser.sees("==", infixOperators.has(parser.peek(1).text) ? 3 : 1);
  for (let ahead = 2; parser.peek(ahead).line === parser.peek().line && parser.peek(ahead).kind !== "end"; ahead++) {
    if (parser.sees(closer, ahead) && parser.sees("==", ahead + 1)) return true;
  }
  return false;
}
