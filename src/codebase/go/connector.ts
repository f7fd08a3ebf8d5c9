import { posix } from "node:path";
import type { CodeSymbol } from "../../model/code-index.js";
import { uniqueBy } from "../../model/collections.js";
import type { Connector, LanguageIndex, Sources } from "../connector.js";
import { type FileNames, inFile, linkOutlines } from "../outline/link.js";
import { MethodSets } from "./method-sets.js";
import { isLeftOut, Modules } from "./modules.js";
import { type GoFile, isTest, Packages } from "./packages.js";
import { type GoOutline, summariser } from "./syntax.js";

export const connector: Connector<GoOutline> = {
  isTest,
  isForeign: isLeftOut,
  summariser,
  link,
  tests: {
    mayHoldTests: (path) => isTest(path) && !isLeftOut(path),
    read: async (source) => (await import("./tests.js")).readTests(source),
  },
};

function link(sources: Sources<GoOutline>): LanguageIndex {
  const modules = new Modules(sources);
  const packages = new Packages(sources, modules);
  const methodSets = new MethodSets(packages);
  return {
    ...linkOutlines(sources, (path) => namesIn(packages.fileAt(path), packages, methodSets)),
    dependenciesOf: ({ path }) => modules.around(posix.dirname(posix.join(sources.tree.root, path)))?.dependencies,
  };
}

function namesIn(file: GoFile, packages: Packages, methodSets: MethodSets): FileNames {
  const { declarations, methods } = packages.of(file);
  return {
    outline: file.outline,
    ofImport: (written) => packages.ofImport(file, written),
    ofName: ({ path }) => packages.ofName(file, path),
    isWholesale: () => true,
    declarationOf({ symbol }) {
      const homes = declarations.get(symbol)?.map((each) => each.file) ?? [];
      return homes[0] && !homes.includes(file) ? inFile(homes[0].path, [symbol]) : undefined;
    },
    complete(symbol): CodeSymbol {
      const { name, kind, line, column, endLine, supertypes } = symbol;
      if (kind === "function" || kind === "variable") return symbol;
      const own = methods.get(name) ?? [];
      // A position is within the symbol's own file, so a method written in another points at the type.
      const members = own.map(({ file: home, method: { receiver, signature, ...method } }) =>
        home === file
          ? method
          : { name: method.name, line, column, endLine, writtenAt: { ...method, path: home.path } },
      );
      let implemented: CodeSymbol["supertypes"] | undefined;
      return {
        ...symbol,
        members: uniqueBy([...symbol.members, ...members], (member) => member.name),
        continuedIn: [...new Set(own.filter((each) => each.file !== file).map((each) => each.file.path))],
        // This reads every package, and only `must_implement` asks.
        get supertypes() {
          implemented ??= [...supertypes, ...methodSets.implementedBy(file, name)];
          return implemented;
        },
      };
    },
  };
}
