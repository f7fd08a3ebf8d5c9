import type { Connector, LanguageIndex, Sources } from "../connector.js";
import { linkOutlines } from "../outline/link.js";
import { isBuildOutput, isTest } from "./builds.js";
import { Names } from "./names.js";
import { type JavaOutline, summariser } from "./syntax.js";

export const connector: Connector<JavaOutline> = {
  isTest,
  isForeign: isBuildOutput,
  summariser,
  link,
  tests: {
    mayHoldTests: (path) => isTest(path) || /(?:^|\/)Test[^/]*$|(?:Tests?|IT)\.java$/.test(path),
    read: async (source) => (await import("./tests.js")).readTests(source),
  },
};

function link(sources: Sources<JavaOutline>): LanguageIndex {
  const names = new Names(sources);
  const index = linkOutlines(sources, (path) => names.in(path));
  const files = index.files.map((file) => {
    const { package: name } = sources.summaries.of(file.path);
    return name ? { ...file, fullName: [...name.split("."), ...file.module.slice(-1)] } : file;
  });
  return { ...index, files };
}
