/** Where no glob says the same as a regular expression, whether it should rather match more or less. */
export type Lean = "wider" | "narrower";

/** Stands in a regular expression for the variable of a `for each`, and comes through as it is. */
export const variableMark = "\uE000";

const [start, end, anything, anyName] = ["\uE001", "\uE002", "\uE003", "\uE004"];
const mostGlobs = 200;

export class Untranslatable extends Error {}

export interface Globs {
  readonly globs: readonly string[];
  /** What it matches whole, without an extension: no file, but the name that an import gives. It may have braces. */
  readonly names: readonly string[];
  readonly isExact: boolean;
}

/** The globs that select the paths in which a regular expression finds a match. With `flat` they have no braces. */
export function globsFor(regex: string, lean: Lean, flat: boolean = false): Globs {
  const reader = new RegexReader(regex, lean, flat);
  const alternatives = reader.read();
  const isName = (alternative: string): boolean => /^\uE001[\w@/{},-]+\uE002$/.test(alternative);
  const names = alternatives.filter(isName).map((name) => name.slice(1, -1));
  const globs = new Set(alternatives.filter((it) => !isName(it)).flatMap(toGlobs));
  // `(^|/)name` is at the top or below it.
  for (const glob of [...globs]) {
    if (globs.has(glob) && globs.delete(`*/**/${glob}`) && globs.delete(glob)) globs.add(`**/${glob}`);
  }
  return { globs: [...globs], names, isExact: reader.isExact };
}

const classes: Readonly<Record<string, string>> = { "\\d": "[0-9]", "\\w": "[a-zA-Z0-9_]" };

/** Reads a regular expression as the list of its alternatives, each a glob with marks for what globs say by position. */
class RegexReader {
  isExact = true;
  private readonly tokens: string[];

  constructor(
    private readonly regex: string,
    private readonly lean: Lean,
    private readonly flat: boolean,
  ) {
    this.tokens = regex.match(/\((?:\?:)?|\[(?:\\.|[^\]\\])*\]|\\.|./gs)?.reverse() ?? [];
  }

  read(): string[] {
    const alternatives = this.alternatives();
    if (this.tokens.length > 0) this.refuse("a bracket that is not opened");
    return alternatives;
  }

  private alternatives(): string[] {
    const found: string[] = [];
    let sequences = [""];
    for (let token = this.tokens.at(-1); token !== undefined && token !== ")"; token = this.tokens.at(-1)) {
      this.tokens.pop();
      if (token === "|") found.push(...sequences);
      const next = token === "|" ? undefined : this.repeated(token);
      sequences = next ? sequences.flatMap((before) => next.map((after) => before + after)) : [""];
      if (sequences.length + found.length > mostGlobs) this.refuse(`over ${mostGlobs} alternatives`);
    }
    return [...found, ...sequences];
  }

  private repeated(token: string): string[] {
    const options = this.atom(token);
    const times = /^[*+?]$/.test(this.tokens.at(-1) ?? "") ? this.tokens.pop() : undefined;
    // Laziness changes where a match ends, not whether there is one.
    if (times && this.tokens.at(-1) === "?") this.tokens.pop();
    if (times === undefined || times === "?") return this.either(times ? [...options, ""] : options);
    if (token === ".") return [anything];
    if (/^\[\^\\?\/\]$/.test(token)) return [anyName];
    if (options.some((option) => /[/\uE001-\uE004]/.test(option))) this.refuse("a repeated group with folders");
    if (token.startsWith("[^") && !token.includes("/")) {
      this.isExact = false;
      if (this.lean === "wider") return [anything];
    }
    return [`${times}(${options.join("|")})`];
  }

  private either(options: string[]): string[] {
    const isPlain = !this.flat && options.length > 1 && !options.some((it) => /[/,\uE001-\uE004]/.test(it));
    return isPlain ? [`{${options.join(",")}}`] : options;
  }

  private atom(token: string): string[] {
    if (token.startsWith("(")) {
      if (this.tokens.at(-1) === "?") this.refuse("a look-around or a named group");
      const inside = this.alternatives();
      return this.tokens.pop() === ")" ? inside : this.refuse("a bracket that is not closed");
    }
    if (token === "^" || token === "$") return [token === "^" ? start : end];
    if (token === ".") return ["?"];
    if (token.startsWith("[")) {
      const members = token.slice(1, -1).replace(/\\(\W)/g, "$1");
      if (members.includes("\\")) this.refuse(token);
      if (members.startsWith("^") || /.-./.test(members)) return [`[${members.replace("/", "")}]`];
      return [...members].map((member) => this.literal(member));
    }
    return [classes[token] ?? (/^\\\w/.test(token) ? this.refuse(token) : this.literal(token.slice(-1)))];
  }

  private literal(character: string): string {
    return /[*?{}\\]/.test(character) ? this.refuse(character) : character;
  }

  private refuse(what: string): never {
    throw new Untranslatable(`no glob says ${this.regex.replaceAll(variableMark, "$1")}, which has ${what}`);
  }
}

function toGlobs(alternative: string): string[] {
  const whole = `${anything}${alternative}${anything}`
    .replace(/^[\uE001\uE003]*\uE001/, "")
    .replace(/\uE002[\uE002\uE003]*$/, "")
    .replace(/\uE004*\uE003[\uE003\uE004]*/g, anything);
  // An anchor in the middle never matches.
  if (whole.includes(start) || whole.includes(end)) return [];
  // A glob takes in all that is under a folder, which is right unless the expression ends there.
  const closed = whole
    .replace(/\uE004$/, "*.*")
    .replace(/^\uE003$/, "**")
    .replace(/(?<=(?:^|\/)[\w.@\uE000-]+)\/\uE003$/, "")
    .replace(/\/\uE003$/, "/**")
    .replace(/\uE003$/, "*")
    .replace(/\uE003(?=\/)/g, "*/**")
    .replace(/(?<=^|\/)\uE003/g, "**/*")
    .replace(/\uE004+/g, "*");
  const [first = "", ...rest] = closed.split(anything);
  return rest.reduce((globs, part) => globs.flatMap((it) => [`${it}*${part}`, `${it}*/**/*${part}`]), [first]);
}
