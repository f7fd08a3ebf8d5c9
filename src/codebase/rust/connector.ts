import { posix } from "node:path";
import type { Dependencies, SourceFile } from "../../model/code-index.js";
import type { Connector, LanguageIndex, Sources } from "../connector.js";
import { dependenciesIn, type Manifest, Manifests } from "./crates/manifests.js";
import type { RustSources } from "./crates/module-tree.js";
import type { RustFile } from "./crates/scope.js";
import { Workspace } from "./crates/workspace.js";
import { Resolver } from "./names/resolver.js";
import type { Summary } from "./summary.js";
import { Symbols } from "./symbols.js";
import { summariser } from "./syntax/summarise.js";
import { blindSpotsOf, FileUses } from "./uses.js";

export const connector: Connector<Summary> = {
  summariser,
  link,
  tests: {
    mayHoldTests: (path) => !/(?:^|\/)(?:target|vendor)\//.test(path),
    read: async (source) => (await import("./tests.js")).readTests(source),
  },
};

function link({ tree: { root }, paths, files, summaries, includeTests }: Sources<Summary>): LanguageIndex {
  const listed = paths.map((path) => posix.join(root, path));
  const spellings = new Map(listed.map((path) => [path.normalize(), path]));
  const sources: RustSources = {
    root,
    includeTests,
    locate: (path) => spellings.get(path.normalize()) ?? (files.kind(path) === "file" ? path : undefined),
    summaryOf: (path) => summaries.of(path),
  };
  const manifests = new Manifests(files);
  const dependencies = new Map<Manifest, Dependencies>();
  const workspace = new Workspace(sources, manifests, listed);
  const resolver = new Resolver(workspace);
  // Imports that form a cycle settle by the order they are met in, which must not depend on which rules ran.
  for (const { imports } of workspace.files) for (const entry of imports) resolver.ofImport(entry);
  const symbols = new Symbols(workspace.files, resolver);

  const byPath = new Map(workspace.files.map((file) => [file.path, file]));
  const about = <Answer>({ path }: SourceFile, answer: (file: RustFile) => Answer[]): Answer[] => {
    const file = byPath.get(path);
    return file ? answer(file) : [];
  };
  return {
    files: workspace.files.map(describe),
    usesIn: (source) => about(source, (file) => new FileUses(file, resolver, symbols).all()),
    memberUsesIn: (source, members) =>
      about(source, (file) => new FileUses(file, resolver, symbols).ofMembers(members)),
    blindSpotsIn: (source) => about(source, (file) => blindSpotsOf(file, resolver)),
    symbolsIn: (source) => about(source, (file) => symbols.in(file)),
    importsIn: (source) => about(source, (file) => new FileUses(file, resolver, symbols).imports()),
    dependenciesOf({ path }) {
      const manifest = manifests.around(posix.dirname(posix.join(root, path)));
      if (manifest && !dependencies.has(manifest)) dependencies.set(manifest, dependenciesIn(manifest));
      return manifest && dependencies.get(manifest);
    },
  };
}

function describe({ path, module, scopes }: RustFile): SourceFile {
  const innerModules = scopes.flatMap(({ outer, module: { innerModule } }) =>
    !outer && innerModule ? [innerModule] : [],
  );
  return { path, module, opens: module, innerModules };
}
