/**
 * The one dialect of globs, as docs/configuration.md describes it. A glob is a list of steps, and all the ways to
 * match advance through them together, so that no pattern backtracks.
 */
export class Glob {
  private readonly steps: readonly Step[];
  /** Text that every match holds. It rules out most paths at little cost. */
  private readonly needed: readonly string[];
  private readonly endsInStar: boolean;
  /** `*.js/**` also lists a file of that name, as the globs of stored proofs do. */
  private readonly endsInWholeFolder: boolean;

  /**
   * Routers name folders `[id]` and `(shop)`, so the glob is read with literal brackets if `isThere` finds that it
   * then matches something. Otherwise they are character classes and groups as well.
   */
  static of(pattern: string, isThere: (literal: Glob) => boolean): Glob {
    const literal = new Glob(pattern, "literal");
    return !/[([]|\\[{!]/.test(pattern) || isThere(literal) ? literal : new Glob(pattern, "patterns");
  }

  private constructor(pattern: string, brackets: Brackets) {
    const text = pattern
      .normalize()
      .replace(brackets === "literal" ? /\\/g : /\\(?![()[\]{}!])/g, "/")
      .replace(/^\.?\/|\/$/g, "");
    this.steps = parse(text, brackets, 0);
    this.endsInStar = text.endsWith("*");
    this.endsInWholeFolder = /[^*](?:\/\*\*)+$/.test(text);
    this.needed = this.steps.flatMap((step) => (step.text && /^[ -~]+$/.test(step.text) ? step.text : []));
  }

  /** The folders of a path that match, outermost first, and then the path itself if that matches. */
  matchesIn(given: string): string[] {
    if (!this.needed.every((text) => given.includes(text))) return [];
    const path = given.normalize();
    return advance(this.steps, { path }, [0])
      .filter((end) => end === path.length || path[end] === "/")
      .map((end) => path.slice(0, end));
  }

  /** A glob that matches a folder selects all that is in it. */
  selects(path: string): boolean {
    return this.matchesIn(path).length > 0;
  }

  /** Like `selects`, for a list of files, in which `src/*` is only those directly in `src`. */
  lists(file: string): boolean {
    if (this.endsInWholeFolder) return this.selects(`${file}/`);
    const innermost = this.matchesIn(file).at(-1);
    return innermost !== undefined && (!this.endsInStar || innermost === file.normalize());
  }

  /** Whether it could list anything in the folder. */
  enters(folder: string): boolean {
    const scan: Scan = { path: `${folder.normalize()}/` };
    const ends = advance(this.steps, scan, [0]);
    return scan.reachedEnd ?? (!this.endsInStar && ends.some((end) => scan.path[end] === "/"));
  }
}

/** A glob, read for a set of paths that are known. */
export function globAmong(pattern: string, paths: readonly string[]): Glob {
  return Glob.of(pattern, (literal) => paths.some((path) => literal.selects(path)));
}

/** `!dist/**`, which takes files out of a list of globs. `!(a|b)` is a group. */
export function isNegation(pattern: string): boolean {
  return pattern.startsWith("!") && !pattern.startsWith("!(");
}

type Brackets = "literal" | "patterns";

/** One path on its way through the steps. */
interface Scan {
  readonly path: string;
  reachedEnd?: boolean;
  known?: Map<Step, (readonly number[])[]>;
}

/** From the positions in the path reached so far, ascending, to those reached after one more token. */
type Step = ((scan: Scan, reached: readonly number[]) => readonly number[]) & { readonly text?: string };

function advance(steps: readonly Step[], scan: Scan, start: readonly number[]): readonly number[] {
  let reached = start;
  for (const step of steps) {
    if (reached.length === 0) break;
    reached = step(scan, reached);
    if (reached.at(-1) === scan.path.length) scan.reachedEnd = true;
  }
  return reached;
}

const tokens: Readonly<Record<Brackets, RegExp>> = {
  literal: /(?<=^|\/)\*\*(?:\/|$)|\*+|[^*?{/]+|./sy,
  patterns:
    /(?<=^|\/)\*\*(?:\/|$)|[@?*+!]?\(|\*+(?!\()|\\.|\[[!^]?\]?(?:\[:\w+:\]|[^\]/[]|\[(?!:))*\]|[^*?{/@+!([\\]+|./sy,
};

/** Groups that lie deeper are text. */
const deepestGroup = 100;

function parse(text: string, brackets: Brackets, depth: number): Step[] {
  const steps: Step[] = [];
  const next = new RegExp(tokens[brackets]);
  for (let match = next.exec(text); match; match = next.exec(text)) {
    const [token] = match;
    const opens = token === "{" || (brackets === "patterns" && /^[@?*+!]?\($/.test(token));
    const parts = opens && depth < deepestGroup ? alternativesAt(text, next.lastIndex - 1) : undefined;
    const isWholeName = (text[match.index - 1] ?? "/") === "/" && (text[next.lastIndex] ?? "/") === "/";
    if (parts) {
      next.lastIndex += parts.join().length + 1;
      const alternatives = parts.map((part) => parse(part, brackets, depth + 1));
      steps.push(token === "{" ? braces(parts, alternatives) : group(token, alternatives));
    } else if (token === "**/") steps.push(anyFolders);
    else if (token === "**" && isWholeName) steps.push(depth === 0 ? ({ path }) => [path.length] : anyNames);
    else if (/^\*+$/.test(token)) steps.push(...(isWholeName && depth === 0 ? [anyCharacter] : []), anyName);
    else if (token === "?") steps.push(anyCharacter);
    else if (brackets === "literal") steps.push(exactly(token));
    else if (/^\[.+\]$/s.test(token)) steps.push(anyOf([[exactly(token)], [characterClass(token.slice(1, -1))]]));
    else steps.push(exactly(token.replace(/^\\/, "")));
  }
  return steps;
}

/** The parts of the `{a,b}` or `(a|b)` that opens at a position; nothing if it never closes. */
function alternativesAt(text: string, opening: number): string[] | undefined {
  const [open, separator, close] = text[opening] === "{" ? "{,}" : "(|)";
  const parts: string[] = [];
  for (let at = opening + 1, start = at, depth = 0; at < text.length; at++) {
    if (text[at] === "\\") at++;
    else if (text[at] === open) depth++;
    else if (text[at] === close && depth-- === 0) return [...parts, text.slice(start, at)];
    else if (text[at] === separator && depth === 0) {
      parts.push(text.slice(start, at));
      start = at + 1;
    }
  }
  return undefined;
}

function braces([first = "", second]: readonly string[], alternatives: readonly Step[][]): Step {
  if (second !== undefined) return anyOf(alternatives);
  if (/^\w\.\.\w$/.test(first)) return characterClass(first.replace("..", "-"));
  // Templates name folders `{{name}}`.
  return remembered(anyOf([...alternatives, [exactly("{"), ...alternatives.flat(), exactly("}")]]));
}

function group(opening: string, alternatives: readonly Step[][]): Step {
  const once = remembered(anyOf(alternatives));
  const repeated: Step = (scan, reached) => {
    const ends = new Set(reached);
    for (const start of ends) for (const end of once(scan, [start])) ends.add(end);
    return ascending(ends);
  };
  const unlike: Step = (scan, reached) => reached.filter((at) => once(scan, [at]).length === 0);
  const readings: Readonly<Record<string, Step[][]>> = {
    "(": [[once], [exactly("("), once, exactly(")")]],
    "?(": [[once], []],
    "*(": [[repeated]],
    "+(": [[once, repeated]],
    "!(": [[unlike, anyName]],
  };
  return anyOf(readings[opening] ?? [[once]]);
}

/** Takes a step once from each position, however often the groups around it ask. */
function remembered(step: Step): Step {
  return (scan, reached) => {
    scan.known ??= new Map();
    const ends = scan.known.get(step) ?? [];
    scan.known.set(step, ends);
    return ascending(reached.flatMap((at) => (ends[at] ??= step(scan, [at]))));
  };
}

function anyOf(alternatives: readonly (readonly Step[])[]): Step {
  return (scan, reached) => ascending(alternatives.flatMap((steps) => advance(steps, scan, reached)));
}

function ascending(positions: Iterable<number>): number[] {
  return [...new Set(positions)].sort((a, b) => a - b);
}

function exactly(text: string): Step {
  const step: Step = ({ path }, reached) =>
    reached.filter((at) => path.startsWith(text, at)).map((at) => at + text.length);
  return Object.assign(step, { text });
}

function character(fits: (found: string) => boolean): Step {
  return ({ path }, reached) =>
    reached.filter((at) => (path[at] ?? "/") !== "/" && fits(path.charAt(at))).map((at) => at + 1);
}

const anyCharacter = character(() => true);

const namedClasses: Readonly<Record<string, string>> = {
  "[:alnum:]": "a-zA-Z0-9",
  "[:alpha:]": "a-zA-Z",
  "[:digit:]": "0-9",
  "[:lower:]": "a-z",
  "[:upper:]": "A-Z",
  "[:word:]": "a-zA-Z0-9_",
  "[:xdigit:]": "a-fA-F0-9",
};

function characterClass(body: string): Step {
  const members = body.replace(/^[!^]/, "").replace(/\[:\w+:\]/g, (name) => namedClasses[name] ?? name);
  const ranges = [...members.matchAll(/(.)(?:-(.))?/gs)];
  const negated = /^[!^]/.test(body);
  return character((found) => negated !== ranges.some(([, low = "", high = low]) => low <= found && found <= high));
}

function anyName({ path }: Scan, reached: readonly number[]): number[] {
  const next: number[] = [];
  for (const start of reached) {
    if (start <= (next.at(-1) ?? -1)) continue;
    next.push(start);
    for (let at = start; at < path.length && path[at] !== "/"; at++) next.push(at + 1);
  }
  return next;
}

function anyFolders({ path }: Scan, [start = 0]: readonly number[]): number[] {
  const next = [start];
  for (let at = path.indexOf("/", start); at >= 0; at = path.indexOf("/", at + 1)) next.push(at + 1);
  return next;
}

/** `**` as the last of a group, which more of the glob may follow. */
function anyNames(scan: Scan, reached: readonly number[]): number[] {
  return anyName(scan, anyFolders(scan, reached));
}
