import { posix } from "node:path";
import type { Disk } from "../../host/disk.js";
import type { Files } from "../../host/files.js";
import type { Dependencies, DependencyKind } from "../../model/code-index.js";
import { readToml, type Table, tableOf, textOf } from "../toml.js";
import { standardModules } from "./standard.js";

export const manifestNames: readonly string[] = ["pyproject.toml", "setup.py", "setup.cfg", "requirements.txt"];

/** A folder with a Python manifest. Paths are absolute. */
export interface PythonProject {
  readonly folder: string;
  /** The folders that its top-level packages lie in. */
  readonly roots: readonly string[];
  /** By normalised name. */
  readonly requirements: ReadonlyMap<string, readonly DependencyKind[]>;
}

export function readProject(files: Files, disk: Disk, folder: string): PythonProject | undefined {
  const has = (name: string): boolean => disk.kind(posix.join(folder, name)) === "file";
  // A package may well have a module called `setup`.
  if (!manifestNames.some(has) || (has("__init__.py") && !has("pyproject.toml"))) return undefined;
  const manifest = readToml(files, posix.join(folder, "pyproject.toml"), "Python manifest") ?? {};
  const tool = tableOf(manifest.tool);
  const configured = [
    tableOf(tool, "setuptools", "package-dir")[""],
    tableOf(tool, "setuptools", "packages", "find").where,
    Object.values(tableOf(tool, "poetry", "packages")).map((entry) => tableOf(entry).from),
    texts(tableOf(tool, "hatch", "build", "targets", "wheel").packages).map((path) => posix.dirname(path)),
    tableOf(tool, "pdm", "build")["package-dir"],
    tableOf(tool, "maturin")["python-source"],
    tableOf(tool, "pytest", "ini_options").pythonpath,
  ].flatMap(texts);
  const roots = [...configured, ...(has("src/__init__.py") ? [] : ["src"]), "."]
    .map((path) => posix.join(folder, path.replaceAll("\\", "/")).replace(/(?<=.)\/$/, ""))
    .filter((path) => disk.kind(path) === "folder");
  const lines = (name: string): string[] =>
    has(name) ? files.readText(posix.join(folder, name), "requirements file").split("\n") : [];
  return { folder, roots: [...new Set(roots)], requirements: requirementsIn(manifest, lines) };
}

function requirementsIn(manifest: Table, lines: (file: string) => string[]): PythonProject["requirements"] {
  const poetry = tableOf(manifest, "tool", "poetry");
  const lists: Readonly<Record<Exclude<DependencyKind, "peer">, unknown[]>> = {
    production: [
      tableOf(manifest.project).dependencies,
      Object.keys(tableOf(poetry.dependencies)).filter((name) => name !== "python"),
      lines("requirements.txt"),
    ],
    optional: Object.values(tableOf(manifest, "project", "optional-dependencies")),
    dev: [
      ...Object.values(tableOf(manifest, "dependency-groups")),
      ...Object.values(tableOf(poetry.group)).map((group) => Object.keys(tableOf(group, "dependencies"))),
      Object.keys(tableOf(poetry, "dev-dependencies")),
      tableOf(manifest, "tool", "uv")["dev-dependencies"],
      lines("requirements-dev.txt"),
    ],
  };
  const requirements = new Map<string, DependencyKind[]>();
  for (const kind of ["production", "optional", "dev"] as const) {
    for (const requirement of lists[kind].flatMap(texts)) {
      const name = normalised(/^\s*(\w[\w.-]*)\s*(?:$|[[(<>=!~;@#])/.exec(requirement)?.[1] ?? "");
      if (name) requirements.set(name, [...new Set([...(requirements.get(name) ?? []), kind])]);
    }
  }
  return requirements;
}

function texts(value: unknown): string[] {
  return [value].flat().flatMap((item) => textOf(item) ?? []);
}

export function normalised(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}

/** Distributions whose name does not suggest the module that they install. */
const modulesOf: ReadonlyMap<string, string> = new Map([
  ["attrs", "attr"],
  ["beautifulsoup4", "bs4"],
  ["djangorestframework", "rest-framework"],
  ["grpcio", "grpc"],
  ["opencv-python", "cv2"],
  ["pillow", "pil"],
  ["protobuf", "google-protobuf"],
  ["pymongo", "bson"],
  ["scikit-image", "skimage"],
  ["scikit-learn", "sklearn"],
  ["setuptools", "pkg-resources"],
]);

/** The names under which a distribution is likely to be imported: `yaml` for PyYAML, `dotenv` for python-dotenv. */
function importNames(distribution: string): string[] {
  const bare = distribution.replace(/^py(?:thon-)?|-?python$|-(?:py|binary|sdk|api|client)$/g, "");
  return [distribution, bare, modulesOf.get(distribution) ?? bare];
}

export function dependenciesIn({ requirements }: PythonProject): Dependencies {
  return {
    declared: [...requirements.keys()],
    about(name) {
      const imported = `${normalised(name)}-`;
      // `from google.cloud import storage` names only the start of `google-cloud-storage`.
      const provides = (module: string): boolean =>
        imported.startsWith(`${module}-`) || (name.includes(".") && module.startsWith(imported));
      const kinds = [...requirements].flatMap(([each, kinds]) => (importNames(each).some(provides) ? kinds : []));
      return { declaredAs: [...new Set(kinds)], isBuiltIn: standardModules.has(name.replace(/\..*/, "")) };
    },
  };
}
