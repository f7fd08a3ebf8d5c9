/**
 * vitest's diagnostics are not YAML: it escapes only quotes, leaves the later lines of a message unindented, where they
 * would be read as TAP, and repeats its keys for each error. Each such block is replaced by one that says the same.
 */
export function* withVitestBlocksMended(lines: readonly string[]): Generator<string> {
  let block: { indent: string; lines: string[] } | undefined;
  for (const [index, line] of lines.entries()) {
    if (block && line === `${block.indent}...`) {
      yield* mended(block.lines.join("\n"), block.indent);
      block = undefined;
    } else if (block) block.lines.push(line);
    else {
      const indent = line.slice(0, -"---".length);
      const opens = line.trimStart() === "---" && lines[index + 2]?.startsWith(`${indent}    name: "`);
      if (opens && lines[index + 1] === `${indent}error:`) block = { indent, lines: [] };
      else yield line;
    }
  }
  // A block that never closes may hide test points, so they are left for the parser to find.
  yield* block?.lines ?? [];
}

function mended(block: string, indent: string): string[] {
  const valuesOf = (key: string): string[] =>
    block
      .split(`\n${indent}${key}: "`)
      .slice(1)
      .map((rest) => (rest.split(/(?<!\\)"$/m, 1)[0] ?? "").replaceAll('\\"', '"'));
  const diagnostics = { message: valuesOf("    message").join("\n"), at: valuesOf("at")[0] };
  return ["---", JSON.stringify(diagnostics), "..."].map((line) => indent + line);
}
