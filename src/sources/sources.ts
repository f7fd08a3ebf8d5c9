import type { RequirementSource } from "./requirement-source.js";

/** Globs for the files with these extensions, in either letter case. */
function endingIn(...extensions: string[]): string[] {
  return extensions.flatMap((extension) => [`**/*.${extension}`, `**/*.${extension.toUpperCase()}`]);
}

/** Every kind of `import`. A source's parser is loaded only when a model asks for it. */
export const requirementSources: readonly RequirementSource[] = [
  {
    kind: "markdown",
    filesInFolder: endingIn("md", "markdown"),
    expected: 'a heading or list item that starts with an id, such as "## REQ-12 Title"',
    read: async (request) => (await import("./markdown.js")).readMarkdown(request),
  },
  {
    kind: "openspec",
    filesInFolder: ["**/spec.md"],
    expected: 'a heading such as "### Requirement: Sign in", in specs/<capability>/spec.md',
    read: async (request) => (await import("./openspec.js")).readOpenSpec(request),
  },
  {
    kind: "doorstop",
    filesInFolder: endingIn("yml", "yaml", "md"),
    expected: "an active, normative item in a folder that has a .doorstop.yml",
    read: async (request) => (await import("./doorstop.js")).readDoorstop(request),
  },
  {
    kind: "reqif",
    filesInFolder: endingIn("reqif", "reqifz"),
    expected: "a SPEC-OBJECT that is not a chapter",
    takesMapping: true,
    read: async (request) => (await import("./reqif/reqif.js")).readReqif(request),
  },
  {
    kind: "csv",
    filesInFolder: endingIn("csv", "tsv"),
    expected: "a row with an id, under the header",
    takesMapping: true,
    read: async (request) => (await import("./csv.js")).readCsv(request),
  },
  {
    kind: "json",
    filesInFolder: endingIn("json"),
    expected: 'an entry of "requirements", as ddd export writes it',
    read: async (request) => (await import("./json.js")).readJson(request),
  },
];
