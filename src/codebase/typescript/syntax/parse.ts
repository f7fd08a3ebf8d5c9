import { extname } from "node:path";
import type { BlindSpot, Extent, Position } from "../../../model/code-index.js";
import { Lines } from "../../../model/lines.js";
import { loadCompiler, type TS, ts } from "../compiler.js";
import { isComponent } from "../file-kinds.js";

/** The parser reads past these without loss: `0755` and `"\033"`, and decorators in a place that JavaScript lacks. */
const harmlessCodes: ReadonlySet<number> = new Set([1121, 1487, 1488, 1489, 1206, 1486]);

/** Types in a JavaScript file, as Flow has them. */
function isAboutTypeSyntax(code: number): boolean {
  return code >= 8000 && code < 9000;
}

/** A syntax tree without JSDoc. Links to parents take time, and are there only when asked for. */
export class ParsedFile {
  readonly tree: TS.SourceFile;
  readonly externalScripts: readonly ExternalScript[];
  private readonly lines: Lines;
  private readonly tooDeep: boolean = false;

  constructor(
    readonly path: string,
    text: string,
    { linksToParents = false }: { linksToParents?: boolean } = {},
  ) {
    loadCompiler();
    this.lines = new Lines(text);
    const { code, extension, sources } = isComponent(path)
      ? scriptBlocksOf(text)
      : { code: text, extension: extname(path), sources: [] };
    this.externalScripts = sources;
    const name = isComponent(path) ? path + extension : path;
    const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
    try {
      this.tree = ts.createSourceFile(name, code, options, linksToParents);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.tree = ts.createSourceFile(name, "", options);
      this.tooDeep = true;
    }
  }

  /** The first only, since the rest mostly follow from it. */
  get syntaxError(): BlindSpot | undefined {
    const kind = "syntax-error";
    if (this.tooDeep) return { kind, line: 1, column: 1, detail: "The code is nested too deeply to parse." };
    const first = syntaxErrorsIn(this.tree).find(({ code }) => !harmlessCodes.has(code) && !isAboutTypeSyntax(code));
    if (!first) return undefined;
    return { kind, ...this.positionOf(first.start), detail: ts.flattenDiagnosticMessageText(first.messageText, " ") };
  }

  offsetOf(at: TS.Node | number): number {
    if (typeof at === "number") return at;
    // Counting back from the end of a name spares scanning the comments before it.
    return ts.isIdentifier(at) ? at.end - at.text.length : at.getStart(this.tree);
  }

  /** Of a node, or of an offset in the text. */
  positionOf(at: TS.Node | number): Position {
    return this.lines.positionAt(this.offsetOf(at));
  }

  extentOf(name: TS.Node, { end }: TS.Node): Extent {
    return { ...this.positionOf(name), endLine: this.positionOf(Math.max(0, end - 1)).line };
  }
}

let emptyProgram: TS.Program | undefined;

/** Only a program tells these, but it tells them of any tree, so one serves for all. */
function syntaxErrorsIn(tree: TS.SourceFile): readonly TS.DiagnosticWithLocation[] {
  emptyProgram ??= ts.createProgram([], { noLib: true, experimentalDecorators: true, types: [] }, emptyHost);
  return emptyProgram.getSyntacticDiagnostics(tree);
}

/** What the compiler's host does when all that it holds is the files that it is handed. */
export const emptyHost: TS.CompilerHost = {
  getSourceFile: () => undefined,
  fileExists: () => false,
  readFile: () => undefined,
  resolveModuleNameLiterals: (literals) => literals.map(() => ({ resolvedModule: undefined })),
  getDefaultLibFileName: () => "lib.d.ts",
  getCurrentDirectory: () => "/",
  getCanonicalFileName: (name) => name,
  useCaseSensitiveFileNames: () => true,
  getNewLine: () => "\n",
  writeFile: () => {},
};

interface Script {
  readonly code: string;
  /** The extension of a plain file in the same language. */
  readonly extension: string;
}

/** A comment and Vue's `<docs>` block may hold what only looks like a script. */
const proseOrOpeningTag = /<!--|<docs(?=[\s>])|<script(?=[\s>])((?:"[^"]*"|'[^']*'|[^"'>])*)>/g;

/** The script blocks of a Vue or Svelte component. All else is blanked, so that lines and columns stay true. */
function scriptBlocksOf(component: string): Script & { readonly sources: readonly ExternalScript[] } {
  const sources: ExternalScript[] = [];
  let code = "";
  let extension = ".js";
  let end = 0;
  const opening = new RegExp(proseOrOpeningTag);
  for (let match = opening.exec(component); match; match = opening.exec(component)) {
    if (isQuoted(component.slice(end, match.index))) continue;
    const attributes = match[1];
    const start = opening.lastIndex;
    const closingTag = attributes === undefined ? (match[0] === "<!--" ? "-->" : "</docs") : "</script";
    const closing = attributes?.endsWith("/") ? start : component.indexOf(closingTag, start);
    // Prose that never ends hides nothing.
    if (closing < 0 && attributes === undefined) continue;
    end = closing < 0 ? component.length : closing;
    opening.lastIndex = end;
    if (attributes === undefined || !isCode(attributes) || isInPageHead(component, match.index)) continue;
    const language = attribute(attributes, "lang") ?? attribute(attributes, "type")?.replace(/.*\/(?:x-)?/, "");
    if (language === "ts" || language === "typescript") extension = ".ts";
    if (language === "tsx") extension = ".tsx";
    const specifier = attribute(attributes, "src");
    if (specifier !== undefined) sources.push({ specifier, offset: match.index });
    // The semicolon keeps the last statement of one block from running into the next block.
    code += `${blanked(component.slice(code.length, start - 1))};${component.slice(start, end)}`;
  }
  return { code, extension, sources };
}

/** `<script src="./logic.ts">`. */
export interface ExternalScript {
  readonly specifier: string;
  readonly offset: number;
}

function attribute(attributes: string, name: string): string | undefined {
  return new RegExp(`(?:^|\\s)${name}\\s*=\\s*["']?([^"'\\s]+)`).exec(attributes)?.[1];
}

/** Only a type that is known to hold data or markup is passed over. Any other is code, or else a syntax error. */
function isCode(attributes: string): boolean {
  return !/json|importmap|speculationrules|template|html|handlebars|shader|plain|markdown|xml/i.test(
    attribute(attributes, "type") ?? "",
  );
}

/** Whether the markup ends inside an attribute or a string. An apostrophe further back is more likely prose. */
function isQuoted(markup: string): boolean {
  const line = markup.slice(markup.lastIndexOf("\n") + 1);
  return line.endsWith("'") || /["`]/.test(line.replace(/"[^"]*"|`[^`]*`/g, ""));
}

/** A script in `<svelte:head>` belongs to the page and not to the component. */
function isInPageHead(component: string, offset: number): boolean {
  return component.lastIndexOf("<svelte:head", offset) > component.lastIndexOf("</svelte:head", offset);
}

function blanked(text: string): string {
  return text.replace(/[^\n]/g, " ");
}
