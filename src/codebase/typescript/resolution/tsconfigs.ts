import { posix } from "node:path";
import type { Position } from "../../../model/code-index.js";
import { inputError } from "../../../model/diagnostic.js";
import { quoted } from "../../../model/wording.js";
import type { Sources } from "../../connector.js";
import { digestOf } from "../../summaries.js";
import { loadCompiler, type TS, ts } from "../compiler.js";
import { exportedAs, isAbsolute, isRelative, joinPath, type ResolutionOptions, targetsOf, withStar } from "./lookup.js";
import { foldersAbove, type Packages, packageNameOf } from "./packages.js";

const optionNames = [
  "paths",
  "baseUrl",
  "rootDirs",
  "moduleSuffixes",
  "customConditions",
  "rootDir",
  "outDir",
  "declarationDir",
  "verbatimModuleSyntax",
  "emitDecoratorMetadata",
] as const;

/** What a file sets, which replaces what the files that it extends set. */
type Settings = Pick<TS.CompilerOptions, (typeof optionNames)[number]> &
  Partial<Record<"files" | "include" | "exclude", readonly string[]>> &
  Partial<Record<"pathsFolder" | "module" | "moduleResolution", string>> & {
    /** It extends a package that is not installed, so more may be set than is known. */
    readonly isIncomplete?: boolean;
  };

export interface Tsconfig {
  readonly path: string;
  readonly folder: string;
  readonly options: Settings & ResolutionOptions;
  /** The paths of the configurations that it references. */
  readonly references: readonly string[];
  includes(file: string): boolean;
}

/** What one file says by itself. */
interface TsconfigFile {
  readonly settings: Settings;
  readonly bases: readonly string[];
  readonly references: readonly string[];
  readonly fault?: Partial<Position> & { readonly cause: string };
}

const configNames: readonly string[] = ["tsconfig.json", "jsconfig.json"];

/** Finds, reads and remembers TypeScript configurations. Paths are absolute, with `/`. */
export class Tsconfigs {
  private readonly byPath = new Map<string, Tsconfig>();
  private readonly byFolder = new Map<string, readonly Tsconfig[]>();

  constructor(
    private readonly sources: Sources<unknown>,
    private readonly packages: Packages,
  ) {}

  /** The nearest one that includes the file, itself or through its references. Failing that, simply the nearest. */
  ownerOf(file: string): Tsconfig | undefined {
    let nearest: Tsconfig | undefined;
    for (const folder of foldersAbove(file)) {
      const configs = this.in(folder);
      const owner = configs.find((config) => config.includes(file));
      if (owner) return owner;
      // A project that is missing matters only to a file that it might have owned.
      for (const { path, references } of configs) {
        const missing = references.find((reference) => !this.isFile(reference));
        if (missing) throw this.broken(path, `It references '${this.shown(missing)}', which does not exist.`);
      }
      nearest ??= configs.find(({ options }) => options.paths) ?? configs[0];
    }
    return nearest;
  }

  /** The folder's own configuration, then all that it references, however indirectly. */
  in(folder: string): readonly Tsconfig[] {
    const known = this.byFolder.get(folder);
    if (known) return known;
    const own = configNames.map((name) => posix.join(folder, name)).find(this.isFile);
    const paths = new Set(own === undefined ? [] : [own]);
    for (const path of paths)
      for (const reference of this.at(path).references.filter(this.isFile)) paths.add(reference);
    const configs = [...paths].map((path) => this.at(path));
    this.byFolder.set(folder, configs);
    return configs;
  }

  private at(path: string): Tsconfig {
    const known = this.byPath.get(path);
    if (known) return known;
    const folder = posix.dirname(path);
    const file = this.read(path, folder);
    // A setting of `null` takes back what a base has set.
    const settings: Settings = Object.fromEntries(
      Object.entries(this.extended(file, [path])).filter(([, value]) => value !== null),
    );
    const { files, include = files ? [] : [folder], outDir, declarationDir, customConditions = [] } = settings;
    const included = include.map(matcherFor);
    const excluded = (settings.exclude ?? [outDir ?? [], declarationDir ?? []].flat()).map(matcherFor);
    const isNode = /^node(?:1[6-9]|2|next)/i.test(settings.moduleResolution ?? settings.module ?? "");
    const named = new Set(files);
    const config: Tsconfig = {
      path,
      folder,
      options: { ...settings, conditions: isNode ? [...customConditions, "node"] : customConditions },
      references: file.references,
      includes: (source) =>
        named.has(source) ||
        (included.some((each) => each.test(source)) && !excluded.some((each) => each.test(source))),
    };
    this.byPath.set(path, config);
    return config;
  }

  /** `chain` leads from the configuration that is wanted to this file. */
  private extended({ settings, bases }: TsconfigFile, chain: readonly [string, ...string[]]): Settings {
    const path = chain.at(-1) ?? chain[0];
    const inherited = bases.map((written): Settings => {
      const base = this.baseNamed(written, path);
      if (base === undefined) return { isIncomplete: true };
      if (!chain.includes(base)) return this.extended(this.read(base, posix.dirname(chain[0])), [...chain, base]);
      const circle = [...chain, base].map(this.shown).join(" -> ");
      throw this.broken(path, `Circularity detected while resolving configuration: ${circle}.`);
    });
    return Object.assign({}, ...inherited, settings);
  }

  /** Nothing for a package that is not installed. One of the workspace need not be. */
  private baseNamed(written: string, from: string): string | undefined {
    if (isRelative(written) || isAbsolute(written)) {
      const path = joinPath(posix.dirname(from), written);
      const found = [path, `${path}.json`].find(this.isFile);
      if (found) return found;
      const inPackage = /.*node_modules\/(.+)/.exec(posix.normalize(written))?.[1];
      if (inPackage) return this.baseNamed(inPackage, from);
      throw this.broken(
        from,
        path.endsWith(".json") ? `Cannot read file '${this.shown(path)}'.` : `File '${written}' not found.`,
      );
    }
    const name = packageNameOf(written);
    const installed = this.packages.installed(name, from);
    const folder = installed ? this.sources.disk.real(installed) : this.packages.workspaceFolders(name, from)[0];
    if (folder === undefined) return undefined;
    const { exports, tsconfig } = this.packages.manifestIn(folder) ?? {};
    const subpath = `.${written.slice(name.length)}`;
    const [exported, star = ""] = exportedAs(exports, subpath);
    const entries = targetsOf(exported, ["require", "types", "node"]).map((target) => withStar(target, star));
    if (subpath === "." && typeof tsconfig === "string") entries.push(tsconfig);
    return [...entries, subpath, `${subpath}.json`, `${subpath}/tsconfig.json`]
      .map((entry) => posix.join(folder, entry))
      .find((path) => path.endsWith(".json") && this.isFile(path));
  }

  private read(path: string, configDir: string): TsconfigFile {
    const text = this.sources.files.readText(path, "TypeScript configuration");
    const entry = this.sources.cacheEntry<TsconfigFile>(`tsconfig-${digestOf(`${path}\n${configDir}`)}`, text);
    const stored = entry?.read();
    const file =
      stored ??
      parse(
        path,
        text.replace(/\$\{configDir\}/g, () => JSON.stringify(configDir).slice(1, -1)),
      );
    if (!stored) entry?.write(file);
    if (!file.fault) return file;
    const { cause, ...position } = file.fault;
    throw this.broken(path, cause, position);
  }

  private readonly isFile = (path: string): boolean => this.sources.disk.kind(path) === "file";
  private readonly shown = (path: string): string => this.sources.files.shown(path);

  private broken(path: string, cause: string, position?: Partial<Position>): Error {
    return inputError("broken-tsconfig", { cause }, { file: this.shown(path), ...position });
  }
}

/** Options and values of another compiler release, no input files, and the bases, which the parser is not shown. */
const harmlessCodes: ReadonlySet<number> = new Set([
  5023, 5025, 5078, 5079, 17010, 17018, 6046, 18002, 18003, 5083, 6053,
]);

function parse(path: string, text: string): TsconfigFile {
  loadCompiler();
  const folder = posix.dirname(path);
  const host: TS.ParseConfigHost = {
    useCaseSensitiveFileNames: true,
    fileExists: () => false,
    readFile: () => undefined,
    readDirectory: () => [],
  };
  const parsed = ts.parseJsonSourceFileConfigFileContent(ts.parseJsonText(path, text), host, folder, undefined, path);
  const { options, raw, projectReferences = [] } = parsed;
  const settings: Record<string, unknown> = options.paths ? { pathsFolder: folder } : {};
  for (const [name, value] of Object.entries(raw.compilerOptions ?? {})) {
    if (name === "module" || name === "moduleResolution") settings[name] = value;
    else if (optionNames.some((wanted) => wanted === name)) settings[name] = options[name] ?? null;
  }
  for (const name of ["files", "include", "exclude"]) {
    if (isListOfText(raw[name])) settings[name] = raw[name].map((each) => joinPath(folder, each));
  }
  const bases = [raw.extends ?? []].flat();
  return { settings, bases, references: projectReferences.map(ts.resolveProjectReferencePath), fault: faultIn(parsed) };
}

function faultIn(parsed: TS.ParsedCommandLine): TsconfigFile["fault"] {
  const fault = ts.getConfigFileParsingDiagnostics(parsed).find(({ code }) => !harmlessCodes.has(code));
  if (fault) {
    const cause = ts.flattenDiagnosticMessageText(fault.messageText, " ").replace(/\.?$/, ".");
    const at = fault.start === undefined ? undefined : fault.file?.getLineAndCharacterOfPosition(fault.start);
    return at ? { cause, line: at.line + 1, column: at.character + 1 } : { cause };
  }
  const [pattern] = Object.entries(parsed.options.paths ?? {}).find(([, targets]) => !isListOfText(targets)) ?? [];
  return pattern === undefined
    ? undefined
    : { cause: `In "paths", ${quoted(pattern)} must lead to a list of strings.` };
}

function isListOfText(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

const wildcards: Readonly<Record<string, string>> = { "**/": "(?:[^/]+/)*", "*": "[^/]*", "?": "[^/]" };

/** An entry of `include` or `exclude`. Naming a folder names all that is in it. */
function matcherFor(pattern: string): RegExp {
  const source = pattern
    .replace(/\/$/, "")
    .replace(/\*\*\/|[*?.+^${}()|[\]]/g, (mark) => wildcards[mark] ?? `\\${mark}`);
  return new RegExp(`^${source}(?:/|$)`);
}
