// Source text where no parser is at hand.

const comment = String.raw`\/\/.*|\/\*[\s\S]*?\*\/`;
const literal = String.raw`\\.|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\`(?:\\[\s\S]|[^\`\\])*\``.replaceAll(
  "\\`",
  "`",
);
const commentOrLiteral = new RegExp(`(${comment})|${literal}`, "g");
const hashCommentOrLiteral = new RegExp(`(#.*)|${literal}`, "g");
const token = new RegExp(String.raw`${literal}|[\p{L}\p{N}_$]+|\S`, "gu");

/** There `#` begins a comment, `//` divides, and indentation has a meaning. */
export function isPython(path: string): boolean {
  return /\.pyi?$/.test(path);
}

/** Every line keeps its number. Without a path, comments are those of C. */
export function withoutComments(text: string, path: string = ""): string {
  return text.replace(isPython(path) ? hashCommentOrLiteral : commentOrLiteral, (found, isComment) =>
    isComment ? found.replace(/[^\n]/g, "") : found,
  );
}

/** The words, strings and marks of a text that has no comments. */
export function tokensOf(text: string): string[] {
  return text.match(token) ?? [];
}

/** The tokens, less what a formatter decides: semicolons, last commas and the kind of quotes. */
export function significantTokens(text: string): string[] {
  return tokensOf(text)
    .filter((each, at, all) => each !== ";" && !(each === "," && /^[)\]}]$/.test(all[at + 1] ?? "")))
    .map((each) => each.replace(/^'(.*)'$/, '"$1"'));
}

/** From inside a pair of round brackets, the text up to the one that closes it, less a last comma. */
export function untilClosed(text: string): string {
  let depth = 0;
  for (const { 0: mark, index } of text.matchAll(token)) {
    depth += Number(mark === "(") - Number(mark === ")");
    if (depth < 0) return text.slice(0, index).trimEnd().replace(/,$/, "");
  }
  return text;
}

export function isName(token: string): boolean {
  return /^[\p{L}_$]/u.test(token) && !/^(?:true|false|null|undefined|NaN|Infinity|True|False|None|nil)$/.test(token);
}

/** Whether a path looks like that of a file with tests in it. Rust keeps them beside the code. */
export function mayHoldTests(path: string): boolean {
  return (
    /(?:^|[/._-])(?:tests?|specs?|e2e|__tests__)[/._-]|(?:Tests?|Spec)\.\w+$|\.rs$/.test(path) &&
    !/\.(?:md|json|xml|png|jpe?g|snap|feature)$/.test(path)
  );
}
