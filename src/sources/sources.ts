import type { RequirementSource } from "./requirement-source.js";

/** Every kind of `import`. A source's parser is loaded only when a model asks for it. */
export const requirementSources: readonly RequirementSource[] = [
  {
    kind: "markdown",
    filesInFolder: ["**/*.md"],
    expected: 'a heading or list item that starts with an id, such as "## REQ-12 Title"',
    read: async (request) => (await import("./markdown.js")).readMarkdown(request),
  },
];
