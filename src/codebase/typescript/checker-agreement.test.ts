import { realpathSync } from "node:fs";
import { join, relative } from "node:path";
import { Project, ts } from "ts-morph";
import { expect, it } from "vitest";
import { repository } from "../../../test/support/sandbox.js";
import { reachOfUses } from "../codebase.js";
import { inspect, open } from "../index.fixture.js";

const root = realpathSync(join(repository, "node_modules/langium/src"));
const codebase = inspect((await open({ root: repository, path: () => root })).index);

function bindingsOf(sourceFile) {
  return sourceFile.statements.filter(ts.isImportDeclaration).flatMap(({ importClause }) => {
    const named = importClause?.namedBindings?.elements ?? [];
    return [importClause?.name ?? [], named.map(({ name }) => name)].flat();
  });
}

it("finds the declaring file that the type checker finds, for every import binding in Langium's source", () => {
  const project = new Project({
    compilerOptions: { module: ts.ModuleKind.NodeNext, types: [] },
    skipLoadingLibFiles: true,
  });
  const sourceFiles = codebase.paths.map((path) => project.addSourceFileAtPath(join(root, path)).compilerNode);
  const checker = project.getTypeChecker().compilerObject;
  const ours = {};
  const theirs = {};
  for (const sourceFile of sourceFiles) {
    const path = relative(root, sourceFile.fileName);
    for (const name of bindingsOf(sourceFile)) {
      const declaration = checker.getAliasedSymbol(checker.getSymbolAtLocation(name)).declarations?.[0];
      const declaredIn = declaration && relative(root, declaration.getSourceFile().fileName);
      const { line, character } = sourceFile.getLineAndCharacterOfPosition(name.getStart());
      const [{ target }] = codebase.uses(path).filter((use) => use.line === line + 1 && use.column === character + 1);
      theirs[`${path} ${name.text}`] = declaredIn && !declaredIn.startsWith("..") ? declaredIn : "a package";
      ours[`${path} ${name.text}`] = target.path ?? "a package";
    }
  }
  expect(Object.keys(theirs).length).toBeGreaterThan(1500);
  expect(ours).toEqual(theirs);
  expect(codebase.paths.flatMap(codebase.blindSpots)).toEqual([]);
});

it("gives each of those files the reach that its uses have", () => {
  const { index } = codebase;
  const sorted = (reach) => Object.values(reach).map((names) => names.toSorted());
  for (const file of index.files) expect(sorted(index.reachOf(file))).toEqual(sorted(reachOfUses(index.usesIn(file))));
});
