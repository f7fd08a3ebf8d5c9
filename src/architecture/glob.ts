/**
 * Globs with `*`, `**`, `?` and `{a,b}`. Brackets and parentheses are literal, since routers name folders `[id]` and
 * `(shop)`. All the ways to match advance together, so no pattern takes longer than its length times the path's.
 */

/** From the positions in the path reached so far, ascending, to those reached after one more token. */
type Step = (path: string, reached: readonly number[]) => number[];

/** Gives the folders of a path that the glob matches, outermost first, and then the path itself if that matches. */
export function globMatcher(glob: string): (path: string) => string[] {
  const pattern = glob.replaceAll("\\", "/").replace(/^\.?\/|\/$/g, "");
  const steps = stepsOf(pattern);
  return (path) =>
    advance(steps, path, [0])
      .filter((end) => end === path.length || path[end] === "/")
      .map((end) => path.slice(0, end));
}

function advance(steps: readonly Step[], path: string, start: readonly number[]): readonly number[] {
  let reached = start;
  for (const step of steps) {
    if (reached.length === 0) break;
    reached = step(path, reached);
  }
  return reached;
}

function stepsOf(pattern: string): Step[] {
  const tokens = pattern.match(/\{[^{}]*\}|(?<=^|\/)\*\*(?:\/|$)|\*+|\?|[^*?{]+|\{/g) ?? [];
  return tokens.map((token, index): Step => {
    if (token === "**/") return anyFolders;
    if (token === "**" && index === tokens.length - 1 && /(^|\/)\*\*$/.test(pattern)) return (path) => [path.length];
    if (token.startsWith("*")) return anyName;
    if (token === "?") return (path, reached) => reached.filter((at) => (path[at] ?? "/") !== "/").map((at) => at + 1);
    if (token.startsWith("{") && token.endsWith("}")) return anyOf(token.slice(1, -1).split(",").map(stepsOf));
    return (path, reached) => reached.filter((at) => path.startsWith(token, at)).map((at) => at + token.length);
  });
}

function anyName(path: string, reached: readonly number[]): number[] {
  const next: number[] = [];
  for (const start of reached) {
    if (start <= (next.at(-1) ?? -1)) continue;
    next.push(start);
    for (let at = start; at < path.length && path[at] !== "/"; at++) next.push(at + 1);
  }
  return next;
}

function anyFolders(path: string, [start = 0]: readonly number[]): number[] {
  const next = [start];
  for (let at = path.indexOf("/", start); at >= 0; at = path.indexOf("/", at + 1)) next.push(at + 1);
  return next;
}

function anyOf(alternatives: readonly (readonly Step[])[]): Step {
  return (path, reached) =>
    [...new Set(alternatives.flatMap((steps) => advance(steps, path, reached)))].sort((a, b) => a - b);
}
