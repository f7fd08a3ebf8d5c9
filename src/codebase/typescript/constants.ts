import { posix } from "node:path";
import { splitLines } from "../../host/files.js";
import type { Constant, ConstantPlace, Position } from "../../model/code-index.js";
import { limits } from "../../model/limits.js";
import { nearestName } from "../../model/suggestion.js";
import { didYouMean, quoted } from "../../model/wording.js";
import { digestOf } from "../summaries.js";
import type { ModuleGraph } from "./module-graph.js";
import { type Field, type FileTerms, type Term, termsOf } from "./syntax/constant-terms.js";

type Unknown = Exclude<Constant, { value: unknown }> & {
  /** The object is known, and has no such member. */
  readonly absent?: boolean;
};
type Reading = Extract<Constant, { value: unknown }> | Unknown;

const operations: Readonly<Record<string, (a: number, b: number) => number>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "**": (a, b) => a ** b,
  "<<": (a, b) => a << b,
};

/** Works out the value of `Symbol.member` from the source alone. It gives up wherever running the code could differ. */
export class ConstantReader {
  private readonly files = new Map<string, FileTerms>();
  private readonly readings = new Map<string, Reading>();
  private depth = 0;

  constructor(private readonly graph: ModuleGraph) {}

  read(path: string, [name = "", ...keys]: readonly string[]): Constant {
    const { locals, exports } = this.termsIn(path);
    if (locals.some(({ key }) => key === name)) return this.local(path, name, keys);
    return this.field(path, [...locals, ...exports], [name, ...keys], undefined, "the file");
  }

  /** The value of `term.keys`. */
  private term(path: string, term: Term, keys: readonly string[]): Reading {
    const at = { path, line: term.line, column: term.column };
    switch (term.kind) {
      case "unknown":
        return { cause: term.cause, at };
      case "name":
        return this.local(path, term.name, keys, term);
      case "member":
        return this.term(path, term.of, [term.key, ...keys]);
      case "object":
        return this.field(path, term.fields, keys, at, "the object");
      case "module": {
        const target = this.graph.importer(path).resolve("import", term.specifier);
        if (target.kind !== "file") return { cause: `${quoted(term.specifier)} is no source file of the project`, at };
        const file = target.script ?? target.path;
        return this.once(["exports", file, ...keys], at, () =>
          this.field(file, this.termsIn(file).exports, keys, at, quoted(term.specifier)),
        );
      }
      default:
        if (keys.length > 0) return { cause: `it has no member ${quoted(keys[0] ?? "")}`, at };
        return term.kind === "literal" ? { value: term.value, at } : this.operation(term, at);
    }
  }

  private operation({ operator, operands }: Extract<Term, { kind: "operation" }>, at: ConstantPlace): Reading {
    const values: (number | string)[] = [];
    for (const operand of operands) {
      const reading = this.term(at.path, operand, []);
      if (!("value" in reading)) return { cause: reading.cause, at: reading.at };
      values.push(reading.value);
    }
    const [a, b] = values.length === 1 ? [0, ...values] : values;
    const operation = operations[operator];
    if (operation && typeof a === "number" && typeof b === "number") return { value: operation(a, b), at };
    if (operator === "+" && values.length === 2) return { value: `${a}${b}`, at };
    return { cause: `this use of ${operator} is not plain arithmetic`, at };
  }

  private local(path: string, name: string, keys: readonly string[], use?: Position): Reading {
    const { locals, writes, syntaxError } = this.termsIn(path);
    const place = ({ line, column }: Position): ConstantPlace => ({ path, line, column });
    if (syntaxError) return { cause: "the file has a syntax error", at: place(syntaxError) };
    const wanted = [name, ...keys];
    const write = writes.find((it) =>
      it.path.every((key, index) => index < wanted.length && (key === "*" || key === wanted[index])),
    );
    if (write) return { cause: "the code changes it when it runs", at: place(write) };
    const term = locals.find(({ key }) => key === name)?.term;
    if (!term) return { cause: `${name} is known only when the code runs`, at: use && place(use) };
    return this.once(["local", path, ...wanted], place(term), () => this.term(path, term, keys));
  }

  private field(
    path: string,
    fields: readonly Field[],
    [key, ...rest]: readonly string[],
    at: ConstantPlace | undefined,
    what: string,
  ): Reading {
    if (key === undefined) return { cause: "it is an object. Name one of its members", at };
    for (const field of fields.toReversed()) {
      if (field.key === key) {
        const reading = this.term(path, field.term, rest);
        return "value" in reading ? reading : { cause: reading.cause, at: reading.at };
      }
      const spread = field.key === undefined ? this.term(path, field.term, [key, ...rest]) : undefined;
      if (spread && !("absent" in spread)) return spread;
    }
    const suggestion = didYouMean(
      nearestName(
        key,
        fields.flatMap((field) => field.key ?? []),
      ),
    );
    return { cause: `${what} has no ${quoted(key)}${suggestion && `.${suggestion}`}`, at, absent: true };
  }

  /** Each question is answered once, and one that leads back to itself has no answer. */
  private once(question: readonly string[], at: ConstantPlace, answer: () => Reading): Reading {
    const key = question.join("\n");
    const known = this.readings.get(key);
    if (known) return known;
    const endless = { cause: "its definition goes round in a circle, or is nested too deeply", at };
    if (this.depth >= limits.nesting) return endless;
    // Files that `export *` from each other are an ordinary circle, and add nothing the second time round.
    this.readings.set(key, question[0] === "exports" ? { ...endless, absent: true } : endless);
    this.depth++;
    const reading = answer();
    this.depth--;
    this.readings.set(key, reading);
    return reading;
  }

  /** Cached by the file's text, which spares an unchanged project the loading of the compiler. */
  private termsIn(path: string): FileTerms {
    const known = this.files.get(path);
    if (known) return known;
    const { sources } = this.graph;
    const text = splitLines(sources.files.readText(posix.join(sources.tree.root, path), "source file")).join("\n");
    const entry = sources.cacheEntry<FileTerms>(`constants-${digestOf(path).slice(0, 16)}`, text);
    const cached = entry?.read();
    const terms = cached ?? termsOf(path, text);
    if (!cached) entry?.write(terms);
    this.files.set(path, terms);
    return terms;
  }
}
