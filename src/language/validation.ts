import {
  type AstNode,
  type CstNode,
  DefaultDocumentValidator,
  GrammarUtils,
  type LangiumCoreServices,
  type LangiumDocument,
  type Reference,
  type ReferenceInfo,
  type ValidationAcceptor,
  type ValidationOptions,
} from "langium";
import type { Diagnostic } from "vscode-languageserver";
import { type CatalogueCode, type DiagnosticFacts, diagnostic, isError } from "../model/diagnostic.js";
import { formatPlace, type Location } from "../model/location.js";
import { cstOf, groupOf, hasSyntaxErrors, locationOf, rangeOf, syntaxErrorsIn, unreadLinesIn } from "./documents.js";
import { type Fix, type FixableDiagnostic, replacing } from "./fixes.js";

/** The checks of one language. */
export interface Validator {
  /** Says why the linker found nothing for a reference. */
  explainUnresolved(info: ReferenceInfo, written: Written, accept: ValidationAcceptor): void;
}

/** Words syntax and linking errors in our own way. Each diagnostic carries ours, with its fix, as its `data`. */
export class DocumentValidator extends DefaultDocumentValidator {
  constructor(
    services: LangiumCoreServices,
    private readonly validator: Validator,
  ) {
    super(services);
  }

  /** A syntax error hides declarations, so while the group has one, no other check can be trusted. */
  override async validateDocument(document: LangiumDocument, options?: ValidationOptions): Promise<Diagnostic[]> {
    const root = document.parseResult.value;
    const isBroken = hasSyntaxErrors(groupOf(root));
    const diagnostics = isBroken ? [] : await super.validateDocument(document, options);
    for (const found of isBroken ? syntaxErrorsIn(document) : unreadLinesIn(document))
      pass(this.collector(diagnostics), root, found);
    return diagnostics;
  }

  protected override processLinkingErrors(document: LangiumDocument, diagnostics: Diagnostic[]): void {
    // Without one of its files, a model's unresolved references say nothing.
    if (groupOf(document.parseResult.value).importDiagnostics.some(isError)) return;
    for (const { error } of document.references) {
      if (!error) continue;
      const { container, reference } = error.info;
      this.validator.explainUnresolved(error.info, referenceIn(container, reference), this.collector(diagnostics));
    }
  }

  private collector(diagnostics: Diagnostic[]): ValidationAcceptor {
    return (severity, message, info) => diagnostics.push(this.toDiagnostic(severity, message, info));
  }
}

function pass(accept: ValidationAcceptor, node: AstNode, data: FixableDiagnostic): void {
  accept(data.severity, data.message, { node, range: rangeOf(data.location ?? {}), code: data.code, data });
}

/** Reports a diagnostic of the catalogue. Unless a fix is given, its suggestion is the fix. */
export function report<Code extends CatalogueCode>(
  accept: ValidationAcceptor,
  code: Code,
  facts: DiagnosticFacts<Code>,
  at: CstNode,
  fix?: Fix,
): void {
  const found = diagnostic(code, facts, locationOf(at));
  pass(accept, at.astNode, fix ? { ...found, fix } : replacing(found, found.suggestion));
}

/** A name, and where it is written. */
export interface Written {
  readonly name: string;
  readonly at: CstNode;
}

export function nameOf(node: AstNode & { readonly name: string }): Written {
  return {
    name: node.name,
    get at() {
      return cstOf(node, "name");
    },
  };
}

export function referenceIn(node: AstNode, { $refText, $refNode }: Pick<Reference, "$refText" | "$refNode">): Written {
  return { name: $refText, at: $refNode ?? cstOf(node) };
}

/** Reports each property, argument or block that has the name of an earlier one. */
export function reportRepeats(accept: ValidationAcceptor, names: readonly Written[]): void {
  for (const [written] of repeatsAmong(names)) report(accept, "repeated-property", { name: written.name }, written.at);
}

export function reportDuplicates(accept: ValidationAcceptor, what: string, names: readonly Written[]): void {
  for (const [written, first] of repeatsAmong(names)) reportDuplicate(accept, what, written, first);
}

export function reportDuplicate(accept: ValidationAcceptor, what: string, { name, at }: Written, first: Written): void {
  report(accept, "duplicate-name", { what, name, first: formatPlace(locationOf(first.at)) }, at);
}

function* repeatsAmong(names: readonly Written[]): Iterable<[repeat: Written, first: Written]> {
  const firsts = new Map<string, Written>();
  for (const written of names) {
    const first = firsts.get(written.name);
    if (first) yield [written, first];
    else firsts.set(written.name, written);
  }
}

/** The empty place right after a token. */
export function placeAfter(token: CstNode): Location {
  const { file, endLine: line, endColumn: column } = locationOf(token);
  return { file, line, column, endLine: line, endColumn: column };
}

/** Adds an entry at the start of a node's braces, on a line of its own if the others have theirs. */
export function insertion(node: AstNode, title: string, entry: string): Fix | undefined {
  const brace = GrammarUtils.findNodeForKeyword(node.$cstNode, "{");
  if (!brace) return undefined;
  const space = /^(\r?\n)([ \t]*)(\}?)/.exec(brace.root.fullText.slice(brace.end, brace.end + 200));
  const lead = space ? `${space[1]}${space[2]}${space[3] ? "  " : ""}` : " ";
  return { title, location: placeAfter(brace), text: lead + entry };
}
