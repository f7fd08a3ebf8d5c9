import type { Diagnostic } from "../model/diagnostic.js";
import { quoted } from "../model/wording.js";
import { columns, linesOf, type Paint } from "../output/text.js";

export interface InitReport {
  readonly version: 1;
  /** The first package's. */
  readonly runner?: string;
  /** Each package whose tests are run, by its folder from the project root. */
  readonly packages: readonly { readonly folder: string; readonly runner: string }[];
  readonly files: readonly { readonly file: string; readonly action: "wrote" | "updated" | "kept" }[];
  readonly nextCommand: string;
  readonly warnings: readonly Diagnostic[];
}

/** The tests of one package. */
export interface StarterTests {
  /** Absent for the root. */
  readonly folder?: string;
  /** The title of one of them. */
  readonly title?: string;
  /** What runs them all, for when no single test can be named. */
  readonly command?: string;
}

export interface StarterEvidence {
  /** Lines that import the requirements which the project already has. */
  readonly imports: readonly string[];
  readonly concern?: string;
  readonly tests: readonly StarterTests[];
  /** How this project starts `ddd`. */
  readonly ddd: string;
}

/** A first model, whose every requirement of its own already has real evidence. */
export function starterModel({ imports, concern, tests, ddd }: StarterEvidence): string {
  const claims = tests.flatMap(({ folder, title, command }): [title: string, evidence: string][] => {
    if (title !== undefined) return [[title, `test ${quoted(title)}${folder ? ` file ${quoted(folder)}` : ""}`]];
    return command ? [[`The tests ${folder ? `of ${folder} ` : ""}pass`, `command ${quoted(command)}`]] : [];
  });
  const number = (index: number): string => String(index + 1).padStart(3, "0");
  if (concern !== undefined) claims.push(["The code keeps to its architecture", `concern ${concern}`]);
  const blocks = claims.map(
    ([title, evidence], index) => `
requirement US-${number(index)} {
  type: UserStory
  title: ${quoted(title)}
}

testCase TC-${number(index)} verifies US-${number(index)} {
  evidence { ${evidence} }
}
`,
  );
  return `// What must be true of this project. Reword these, and add your own.
// A test counts for a test case when it is named in its evidence, or has its id in its title: it("pays @TC-001").
// "${ddd.startsWith("node ") ? "ddd" : ddd} results" lists the tests of the last run, as evidence must name them.
${imports.length > 0 ? `\n// A test verifies one of these by its own id, which "ddd export" lists.\n${linesOf(imports)}` : ""}${blocks.join("")}`;
}

export function renderInit({ packages, files, nextCommand }: InitReport, paint: Paint): string {
  return linesOf([
    ...columns([
      ...packages.map(({ folder, runner }) => ["found", folder === "." ? runner : `${runner} in ${folder}`]),
      ...files.map(({ action, file }) => [action, file]),
    ]),
    "",
    `Next: ${paint("bold", nextCommand)}`,
  ]);
}
