import type { Diagnostic } from "../model/diagnostic.js";
import { quoted } from "../model/wording.js";
import { columns, linesOf, type Paint } from "../output/text.js";

export interface InitReport {
  readonly version: 1;
  readonly runner?: string;
  readonly files: readonly { readonly file: string; readonly action: "wrote" | "updated" | "kept" }[];
  readonly nextCommand: string;
  readonly warnings: readonly Diagnostic[];
}

export interface StarterEvidence {
  readonly concern?: string;
  /** The title of one of the project's tests. */
  readonly test?: string;
  /** What runs them all, for when no single test can be named. */
  readonly command?: string;
}

/** A first model, whose every requirement already has real evidence. */
export function starterModel({ concern, test, command }: StarterEvidence): string {
  const claims: [title: string, evidence: string][] = [];
  if (test !== undefined) claims.push([test, `test ${quoted(test)}`]);
  else if (command !== undefined) claims.push(["The tests pass", `command ${quoted(command)}`]);
  if (concern !== undefined) claims.push(["The code keeps to its architecture", `concern ${concern}`]);
  const blocks = claims.map(
    ([title, evidence], index) => `
requirement US-00${index + 1} {
  type: UserStory
  title: ${quoted(title)}
}

testCase TC-00${index + 1} verifies US-00${index + 1} {
  evidence { ${evidence} }
}
`,
  );
  return `// What must be true of this project. Reword these, and add your own.
// A test counts for a test case when it is named in its evidence, or has its id in its title: it("pays @TC-001").
// "npx ddd results" lists the tests of the last run, as evidence must name them.
${blocks.join("")}`;
}

export function renderInit({ runner, files, nextCommand }: InitReport, paint: Paint): string {
  return linesOf([
    ...columns([
      ...(runner === undefined ? [] : [["found", runner]]),
      ...files.map(({ action, file }) => [action, file]),
    ]),
    "",
    `Next: ${paint("bold", nextCommand)}`,
  ]);
}
