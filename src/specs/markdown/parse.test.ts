import { expect, test } from "vitest";
import { parseMarkdown } from "./parse.js";
import { Source, written } from "./prose.js";

test("colour codes are no part of a heading or a sentence, but a code span keeps them", () => {
  const green = (text) => `\x1b[32m${text}\x1b[0m`;
  const text = `# ${green("Sums")}\n\n${green("The total is 5.")} It prints \`${green("5")}\` at\n[5m].`;
  const [{ headings, parts }] = parseMarkdown(new Source("a.md", text)).passages;
  expect(headings).toEqual(["Sums"]);
  expect(written(parts[0].prose)).toBe(`The total is 5. It prints \`${green("5")}\` at [5m].`);
});
