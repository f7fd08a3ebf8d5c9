import { posix } from "node:path";
import type { Import, ImportForm } from "../../model/code-index.js";
import type { ManifestDependencies } from "./dependencies.js";
import type { ModuleGraph } from "./module-graph.js";
import { isRelative } from "./resolution/lookup.js";
import type { RequestKind } from "./summary.js";

const formsByKind: Readonly<Partial<Record<RequestKind, ImportForm>>> = {
  require: "require",
  path: "directive",
  types: "directive",
};

/** The imports of a file as they are written, each with the file, asset or package that it names. */
export function importsIn(graph: ModuleGraph, dependencies: ManifestDependencies, path: string): Import[] {
  const importer = graph.importer(path);
  const { requests, documented } = graph.summaryOf(path).body;
  return [...requests, ...documented].map(({ kind, specifier, line, column, forms: written = [] }) => {
    const resolution = importer.resolve(kind, specifier);
    const isPath = isRelative(specifier) || kind === "path" || kind === "url";
    const forms = [written, formsByKind[kind] ?? [], isPath ? ("relative" as const) : []].flat();
    if (specifier.startsWith("#")) forms.push("subpath");
    if (resolution.kind === "package") {
      if (!dependencies.isInstalled(resolution.name, path)) forms.push("unresolved");
      return { line, column, forms, target: resolution };
    }
    if (resolution.kind === "unresolved") forms.push("unresolved");
    const { importedAs, script } = resolution.kind === "file" ? resolution : {};
    const runs = written.includes("type") || written.includes("inline-type") ? undefined : script;
    const found = runs ?? resolution.path ?? (isPath ? posix.join(posix.dirname(path), specifier) : undefined);
    if (found === undefined) return { line, column, forms, target: { kind: "package", name: specifier } };
    if (!isPath && !specifier.startsWith("#") && importedAs === undefined) forms.push(importer.aliasForm(specifier));
    return { line, column, forms, importedAs, target: { kind: "file", path: found } };
  });
}
