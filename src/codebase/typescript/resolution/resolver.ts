import { isBuiltin } from "node:module";
import { posix } from "node:path";
import { isWithin } from "../../../host/confined-files.js";
import type { Disk } from "../../../host/disk.js";
import { relativePath } from "../../../host/files.js";
import type { Sources, SourceTree } from "../../connector.js";
import { componentExtensions, isDeclarationFile, isSource } from "../file-kinds.js";
import type { RequestKind } from "../summary.js";
import { BuildOutput } from "./build-output.js";
import { bestMatch, isRelative, Lookup, type ResolutionOptions, type Search } from "./lookup.js";
import { Packages, packageNameOf } from "./packages.js";
import { type Tsconfig, Tsconfigs } from "./tsconfigs.js";

export type Resolution =
  | {
      readonly kind: "file";
      /** Relative to the codebase root. */
      readonly path: string;
      /** The file that runs, where `path` only declares its types. */
      readonly script?: string;
      readonly importedAs?: string;
    }
  | { readonly kind: "package"; readonly name: string }
  | { readonly kind: "asset" | "unresolved"; readonly path?: string };

/** Resolution as it is for one file. */
export interface Importer {
  /** The compiler leaves in an import that only types use. */
  readonly keepsImports: boolean;
  resolve(kind: RequestKind, specifier: string): Resolution;
  /** Whether `paths` or `baseUrl` led a specifier that is no path to a file. */
  aliasForm(specifier: string): "alias" | "base-url";
}

const withoutTsconfig: ResolutionOptions = { conditions: ["node"] };

/** What bundlers and Node add to a specifier beyond what TypeScript does. */
const impliedSuffixes: readonly string[] = [
  ...componentExtensions.flatMap((extension) => [extension, `/index${extension}`]),
  ...[".mjs", ".cjs", ".mts", ".cts", ".json", "/index.json", ".node"],
];

/** From a module specifier to what it means. Files are named by their paths from the codebase root. */
export class Resolver {
  private readonly packages: Packages;
  private readonly tsconfigs: Tsconfigs;
  private readonly output: BuildOutput;
  private readonly disk: Disk;
  private readonly tree: SourceTree;
  private readonly listed: ReadonlySet<string>;
  private readonly importers = new Map<string, Importer>();

  constructor(sources: Sources<unknown>) {
    const { files, disk, tree } = sources;
    this.disk = disk;
    this.tree = tree;
    this.listed = new Set(tree.paths);
    this.packages = new Packages(files, disk, tree);
    this.tsconfigs = new Tsconfigs(sources, this.packages);
    this.output = new BuildOutput(disk, this.packages, this.tsconfigs);
  }

  from(path: string): Importer {
    const importer = posix.join(this.tree.root, path);
    const config = this.tsconfigs.ownerOf(importer);
    const isCommonJs = /\.c[jt]s$/.test(path);
    // The files of one folder mostly ask for the same few modules.
    const place = `${config?.path}\n${isCommonJs}\n${posix.dirname(path)}`;
    const shared = this.importers.get(place) ?? this.importerAt(importer, config, isCommonJs);
    this.importers.set(place, shared);
    return shared;
  }

  private importerAt(importer: string, config: Tsconfig | undefined, isCommonJs: boolean): Importer {
    const known = new Map<string, Resolution>();
    return {
      keepsImports: Boolean(config?.options.verbatimModuleSyntax || config?.options.emitDecoratorMetadata),
      aliasForm: (specifier) =>
        config?.options.baseUrl === undefined || bestMatch(config.options.paths, specifier) ? "alias" : "base-url",
      resolve: (kind, written) => {
        // There is a package called `node`, but it is never the one meant.
        if (kind === "types" && written === "node") return { kind: "package", name: "@types/node" };
        const key = kind === "import" ? written : `${kind}\n${written}`;
        let resolution = known.get(key);
        if (!resolution) {
          const specifier = (kind === "path" || kind === "url") && !cannotBePackage(written) ? `./${written}` : written;
          const options = config?.options ?? withoutTsconfig;
          resolution = this.resolve(
            { specifier, importer, options, isRequire: kind === "require" || isCommonJs },
            config,
          );
          if (kind === "url" && resolution.kind !== "file") resolution = { kind: "asset" };
          known.set(key, resolution);
        }
        return resolution;
      },
    };
  }

  private resolve(written: Search, config: Tsconfig | undefined): Resolution {
    const { specifier, isText } = withoutBundlerSyntax(written.specifier);
    const search = { ...written, specifier };
    const { importer, options } = search;
    const isPath = cannotBePackage(specifier);
    // `*` alone claims packages too, and so says nothing.
    const isLocal = isPath || (bestMatch(options.paths, specifier)?.[2] ?? "*") !== "*";
    if (isText && isLocal) return { kind: "asset" };

    const name = packageNameOf(specifier);
    const folders = isPath ? [] : this.packages.workspaceFolders(name, importer);
    const isOutside = folders.length === 0 && !isPath;
    const looksLocal = isLocal || (isOutside && this.startsInBaseUrl(specifier, options.baseUrl));
    const mayBeLocal = isLocal || (isOutside && (options.baseUrl !== undefined || options.paths?.["*"]));
    const find = (sought: Search): string | undefined =>
      (mayBeLocal ? this.findLocal(sought, looksLocal) : undefined) ??
      (folders.length === 1 ? this.findInWorkspace(sought, folders.join()) : undefined);
    const found = find(search);
    if (found !== undefined) {
      if (isText || !isSource(found)) return { kind: "asset", path: this.listedPath(found) };
      const runs = isDeclarationFile(found) ? find({ ...search, atRunTime: true }) : undefined;
      const script = runs && isSource(runs) && !isDeclarationFile(runs) ? this.listedPath(runs) : undefined;
      return {
        kind: "file",
        path: this.listedPath(found),
        script,
        importedAs: folders.length > 0 ? specifier : undefined,
      };
    }

    if (isOutside) {
      const isDoubtful = looksLocal || (config?.options.isIncomplete && this.mayBeUnknownAlias(search, config));
      if (!isDoubtful || isBuiltin(specifier) || this.packages.isDependency(name, importer))
        return packageNamed(specifier);
    }
    // An alias may lead to a package: `"#db": "pg"`, or `"react": ["./node_modules/preact/compat"]`.
    const sought = isLocal ? this.lookUp(search).soughtPackage : undefined;
    if (sought !== undefined && sought !== name) return packageNamed(sought);
    return { kind: isAsset(specifier) ? "asset" : "unresolved" };
  }

  /** `src/db/pool` is a path, not a package, when `baseUrl` holds a folder `src`. */
  private startsInBaseUrl(specifier: string, baseUrl: string | undefined): boolean {
    const name = packageNameOf(specifier);
    return baseUrl !== undefined && name !== specifier && this.disk.kind(posix.join(baseUrl, name)) === "folder";
  }

  /** Whether a `baseUrl` or `paths` that cannot be read could make it a file: `db/pool`, `@db/pool`, `@app/db/pool`. */
  private mayBeUnknownAlias(search: Search, { folder }: Tsconfig): boolean {
    const spellings = [/^[@~$]/, /^[@~$][^/]*\//].map((prefix) => search.specifier.replace(prefix, ""));
    return [folder, `${folder}/src`, this.tree.root].some((base) =>
      spellings.some((path) => this.lookUp({ ...search, specifier: `${base}/${path}` }).file !== undefined),
    );
  }

  private findLocal(search: Search, thoroughly: boolean): string | undefined {
    const { file } = this.lookUp(search);
    if (file !== undefined) return this.output.configuredSource(file) ?? file;
    return thoroughly ? (this.findSource(search) ?? this.findWithSuffix(search)) : undefined;
  }

  /** Takes build output, present or not, for its source, and workspace packages as installed. */
  private findSource(search: Search): string | undefined {
    const isPath = isRelative(search.specifier);
    return this.lookUp({
      ...search,
      inWorkspace: true,
      sourceOf: (path) => (isPath ? this.output.configuredSource(path) : this.output.likelySource(path)),
    }).file;
  }

  private findWithSuffix(search: Search): string | undefined {
    for (const suffix of impliedSuffixes) {
      const { file } = this.lookUp({ ...search, specifier: search.specifier.replace(/\/?$/, suffix) });
      if (file !== undefined) return file;
    }
    return undefined;
  }

  /** By the manifest, or else by the subpath itself: reaching past `exports` is still a dependency. */
  private findInWorkspace(search: Search, folder: string): string | undefined {
    const subpath = search.specifier.slice(packageNameOf(search.specifier).length);
    const under = (base: string): string | undefined => this.lookUp({ ...search, specifier: base + subpath }).file;
    return this.findSource(search) ?? under(`${folder}/src`) ?? under(folder);
  }

  private lookUp(search: Search): Lookup {
    return new Lookup({ disk: this.disk, packages: this.packages, root: this.tree.root }, search);
  }

  /** The one path under which the tree lists a file, by whichever links it was reached. */
  private listedPath(file: string): string {
    const { root, mounts } = this.tree;
    const inside = file.slice(root.length + 1);
    if (file.startsWith(`${root}/`) && this.listed.has(inside)) return inside;
    const real = this.disk.real(file);
    for (const [target, path] of mounts) if (isWithin(target, real)) return path + real.slice(target.length);
    return relativePath(root, real);
  }
}

function packageNamed(name: string): Resolution {
  return { kind: "package", name: isBuiltin(name) && !name.startsWith("node:") ? `node:${name}` : name };
}

const assetExtensions = new Set(
  `css scss sass less styl pcss postcss json json5 jsonc yaml yml toml xml csv tsv txt md mdx html htm hbs ejs pug
   svg png jpg jpeg gif webp avif ico bmp tiff woff woff2 ttf otf eot mp3 mp4 webm ogg wav flac mov pdf
   wasm node graphql gql sql glsl vert frag wgsl webmanifest po properties`.split(/\s+/),
);

/** Whether it names something that is not code, which may well be generated and need not exist. */
function isAsset(specifier: string): boolean {
  return assetExtensions.has(/\.(\w+)$/.exec(specifier)?.[1]?.toLowerCase() ?? "");
}

/** Takes off what tools add: `loader!./a.ts?query`, `npm:pg@8`. Some of that turns code into mere text or an address. */
function withoutBundlerSyntax(written: string): { specifier: string; isText: boolean } {
  const [specifier = "", query = ""] = written.slice(written.lastIndexOf("!") + 1).split("?", 2);
  return {
    specifier: specifier.replace(/^npm:(@?[^@]+)(?:@[^/]*)?/, "$1"),
    isText: (/(?:^|&)(?:raw|url|inline)\b/.test(query) && !/worker/.test(query)) || /^!*raw-loader/.test(written),
  };
}

/** Whether no package could have this name, so that it must be a path or an alias of one. */
function cannotBePackage(specifier: string): boolean {
  return isRelative(specifier) || /^(?:$|[/#]|[A-Z]:[\\/]|[@~$](?:\/|$)|~~|\$lib(?:\/|$))/.test(specifier);
}
