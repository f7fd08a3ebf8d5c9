import { posix } from "node:path";
import { relativePath } from "../../host/files.js";
import type { Target, Use } from "../../model/code-index.js";
import { uniqueBy } from "../../model/collections.js";
import { inputError } from "../../model/diagnostic.js";
import type { Sources } from "../connector.js";
import { sourceText } from "../summaries.js";
import { loadCompiler, type TS, ts } from "./compiler.js";
import type { ModuleGraph } from "./module-graph.js";
import type { Summary } from "./summary.js";
import { nameText } from "./syntax/nodes.js";
import { Outline } from "./syntax/outline.js";
import { emptyHost, ParsedFile } from "./syntax/parse.js";
import { isInSourceTest } from "./syntax/reference-visitors.js";

/** Finds the members that code reaches through values, which only types can tell. */
export class MemberFinder {
  private program: TypedProgram | undefined;
  private readonly outlines = new Map<ParsedFile, Outline>();

  private readonly sources: Sources<Summary>;

  constructor(private readonly graph: ModuleGraph) {
    this.sources = graph.sources;
  }

  usesIn(path: string, members: ReadonlySet<string>): Use[] {
    const text = sourceText(this.sources.summaries.bytes(path));
    if (![...members].some((member) => text.includes(member))) return [];
    try {
      this.program ??= new TypedProgram(this.sources, this.graph);
      return this.typedUsesIn(this.program, path, members);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      const file = this.sources.files.shown(posix.join(this.sources.tree.root, path));
      throw inputError("types-too-deep", { members: [...members] }, { file });
    }
  }

  private typedUsesIn(program: TypedProgram, path: string, members: ReadonlySet<string>): Use[] {
    const file = program.parsed(posix.join(this.sources.tree.root, path));
    return this.accessesIn(file, members).flatMap(({ name, member, object }) => {
      const type = program.checker.getNonNullableType(program.checker.getTypeAtLocation(object));
      const targets = (type.isUnion() ? type.types : [type]).flatMap((part) => this.targetsOf(program, part, member));
      const owner = this.outlineOf(file).ownerAt(name.getStart(file.tree));
      const typeOnly =
        ts.findAncestor(name, ts.isTypeNode) !== undefined && !ts.findAncestor(name, ts.isHeritageClause);
      return uniqueBy(targets, (target) => JSON.stringify(target)).map(
        (target): Use => ({ kind: "reference", ...file.positionOf(name), target, via: [], typeOnly, owner }),
      );
    });
  }

  /** `object.member`, `object["member"]` and `{ member } = object`, in the order of the text. */
  private accessesIn(
    { tree }: ParsedFile,
    members: ReadonlySet<string>,
  ): { name: TS.Node; member: string; object: TS.Node }[] {
    const accesses: { name: TS.Node; member: string; object: TS.Node }[] = [];
    const note = (name: TS.Node, object: TS.Node): void => {
      const member = nameText(name);
      if (member !== undefined && members.has(member)) accesses.push({ name, member, object });
    };
    const pending: TS.Node[] = [tree];
    for (let node = pending.pop(); node; node = pending.pop()) {
      if (ts.isPropertyAccessExpression(node)) note(node.name, node.expression);
      else if (ts.isElementAccessExpression(node) && ts.isStringLiteralLike(node.argumentExpression)) {
        note(node.argumentExpression, node.expression);
      } else if (ts.isObjectBindingPattern(node)) {
        for (const each of node.elements) if (!each.dotDotDotToken) note(each.propertyName ?? each.name, node);
      } else if (isDestructuringAssignment(node)) {
        for (const { name } of node.left.properties) if (name) note(name, node.right);
      }
      if (ts.isIfStatement(node) && !this.sources.includeTests && isInSourceTest(node.expression)) {
        if (node.elseStatement) pending.push(node.elseStatement);
      } else ts.forEachChild(node, (child) => void pending.push(child));
    }
    return accesses.sort((a, b) => a.name.pos - b.name.pos);
  }

  /** The symbol that declares the member, and the value's own type too where that only inherits it. */
  private targetsOf(program: TypedProgram, type: TS.Type, member: string): Target[] {
    const apparent = program.checker.getApparentType(type);
    const property = apparent.getProperties().find(({ name }) => name === member);
    if (!property) return [];
    const ownTypes = apparent
      .getSymbol()
      ?.declarations?.filter((node) => isNamedType(node) && ts.isSourceFile(node.parent));
    return [
      ...(property.declarations ?? []).flatMap((node) => this.targetAt(program, node, member, member)),
      ...(ownTypes ?? []).flatMap((node) => this.targetAt(program, node, member, undefined)),
    ];
  }

  /** Nothing unless the declaration is just what `ownMember` says: that member of a top-level symbol, or the symbol. */
  private targetAt(program: TypedProgram, node: TS.Node, member: string, ownMember: string | undefined): Target[] {
    const { fileName } = node.getSourceFile();
    const file = program.sourceOf(fileName);
    if (file) {
      const owner = this.outlineOf(file).ownerAt(node.getStart(file.tree));
      if (!owner || owner.member !== ownMember) return [];
      return [{ kind: "file", path: relativePath(this.sources.tree.root, file.path), symbol: owner.symbol, member }];
    }
    const name = /.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(fileName)?.[1]?.replace(/^@types\//, "");
    const symbol = nameText(ts.findAncestor(node, isNamedType)?.name);
    const isStandardLibrary = name === "typescript";
    return name === undefined || isStandardLibrary || symbol === undefined
      ? []
      : [{ kind: "package", name, symbol, member }];
  }

  private outlineOf(file: ParsedFile): Outline {
    const outline = this.outlines.get(file) ?? new Outline(file);
    this.outlines.set(file, outline);
    return outline;
  }
}

function isDestructuringAssignment(node: TS.Node): node is TS.BinaryExpression & { left: TS.ObjectLiteralExpression } {
  return (
    ts.isBinaryExpression(node) &&
    node.operatorToken.kind === ts.SyntaxKind.EqualsToken &&
    ts.isObjectLiteralExpression(node.left)
  );
}

function isNamedType(node: TS.Node): node is TS.ClassLikeDeclaration | TS.InterfaceDeclaration {
  return ts.isClassLike(node) || ts.isInterfaceDeclaration(node);
}

const libraryFolder = "/node_modules/typescript/lib";

/** The whole codebase under the type checker, with imports resolved as the index resolves them. Paths are absolute. */
class TypedProgram {
  readonly checker: TS.TypeChecker;
  /** By the names that the compiler knows them by, which for a component is not its path. */
  private readonly byTreeName = new Map<string, ParsedFile>();
  private readonly byPath = new Map<string, ParsedFile>();

  constructor(
    private readonly sources: Sources<Summary>,
    private readonly graph: ModuleGraph,
  ) {
    loadCompiler();
    const options: TS.CompilerOptions = {
      target: ts.ScriptTarget.ESNext,
      module: ts.ModuleKind.Preserve,
      moduleResolution: ts.ModuleResolutionKind.Bundler,
      jsx: ts.JsxEmit.Preserve,
      allowJs: true,
      strict: true,
      types: [],
    };
    const roots = this.importedFirst(sources.paths).map(
      (path) => this.parsed(posix.join(sources.tree.root, path)).tree.fileName,
    );
    this.checker = ts.createProgram(roots, options, this.host(options)).getTypeChecker();
  }

  parsed(path: string): ParsedFile {
    const { summaries, tree } = this.sources;
    const file =
      this.byPath.get(path) ?? new ParsedFile(path, sourceText(summaries.bytes(relativePath(tree.root, path))));
    this.byPath.set(path, file);
    this.byTreeName.set(file.tree.fileName, file);
    return file;
  }

  /** Nothing for a file of the standard library or of a package. */
  sourceOf(treeName: string): ParsedFile | undefined {
    return this.byTreeName.get(treeName);
  }

  /** The compiler recurses into each import that it has not met yet, so a long chain must be met from its far end. */
  private importedFirst(paths: readonly string[]): string[] {
    const ordered = new Set<string>();
    const entered = new Set<string>();
    const pending = [...paths];
    for (let path = pending.pop(); path !== undefined; path = pending.pop()) {
      if (entered.has(path)) {
        ordered.add(path);
        continue;
      }
      entered.add(path);
      pending.push(path);
      for (const { kind, specifier } of this.graph.summaryOf(path).body.requests) {
        const target = this.graph.importer(path).resolve(kind, specifier);
        if (target.kind === "file" && !entered.has(target.path)) pending.push(target.path);
      }
    }
    return [...ordered];
  }

  private host(options: TS.CompilerOptions): TS.CompilerHost {
    const { files, tree } = this.sources;
    // An empty project in memory holds the declarations of the standard library, and nothing else.
    const library = new (loadCompiler().Project)({ useInMemoryFileSystem: true }).getModuleResolutionHost();
    const isLibrary = (path: string): boolean => path.startsWith(libraryFolder) && library.fileExists(path);
    const fileExists = (path: string): boolean => isLibrary(path) || files.kind(path) === "file";
    const readFile = (path: string): string | undefined => {
      if (isLibrary(path)) return library.readFile(path);
      return fileExists(path) ? files.readText(path, "declaration file") : undefined;
    };
    const disk = { fileExists, readFile, realpath: (path: string): string => files.real(path) };
    const packages = ts.createModuleResolutionCache(tree.root, (path) => path, options);
    return {
      ...emptyHost,
      ...disk,
      getSourceFile: (name, language) => {
        const own = this.sourceOf(name)?.tree;
        const text = own ? undefined : readFile(name);
        return text === undefined ? own : ts.createSourceFile(name, text, language);
      },
      resolveModuleNameLiterals: (literals, importer) =>
        literals.map(({ text }) => {
          const own = this.resolveInCodebase(importer, text);
          return own ? { resolvedModule: own } : ts.resolveModuleName(text, importer, options, disk, packages);
        }),
      getDefaultLibLocation: () => libraryFolder,
      getDefaultLibFileName: () => `${libraryFolder}/${ts.getDefaultLibFileName(options)}`,
      getCurrentDirectory: () => tree.root,
    };
  }

  private resolveInCodebase(importer: string, head: string): TS.ResolvedModuleFull | undefined {
    const { root } = this.sources.tree;
    const file = this.sourceOf(importer);
    for (const kind of file ? (["import", "require"] as const) : []) {
      const resolution = this.graph.resolve(relativePath(root, file?.path ?? importer), { root: kind, head });
      if (resolution.kind !== "file") continue;
      const resolvedFileName = this.parsed(posix.join(root, resolution.path)).tree.fileName;
      return { resolvedFileName, extension: posix.extname(resolvedFileName) };
    }
    return undefined;
  }
}
