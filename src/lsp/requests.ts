import {
  CodeActionKind,
  type Connection,
  type DocumentSymbol,
  FoldingRangeKind,
  LSPErrorCodes,
  MarkupKind,
  ResponseError,
  SemanticTokensBuilder,
  type ServerCapabilities,
  type TextDocumentIdentifier,
  TextDocumentSyncKind,
} from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { foldsOf } from "../language/editing/folding.js";
import { formatSource } from "../language/editing/format.js";
import { completionsAt } from "./completion.js";
import { fixesAt } from "./fixes.js";
import { hoverAt, lensesOf } from "./hover.js";
import { completionKind, legend, symbolKind, tokenType } from "./kinds.js";
import { definitionsAt, referencesAt } from "./navigation.js";
import { findDeclarations, highlightsOf, type OutlineEntry, outlineOf } from "./overview.js";
import { type Places, pathOf, pointOf, rangeOf } from "./places.js";
import { renamableAt, renameAt } from "./rename.js";
import { type Session, type Subject, subjectOf } from "./session.js";
import { problemsIn } from "./workspace.js";

export const capabilities: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  completionProvider: { triggerCharacters: [".", "[", "(", "#"] },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: { prepareProvider: true },
  documentSymbolProvider: true,
  workspaceSymbolProvider: true,
  foldingRangeProvider: true,
  semanticTokensProvider: { legend, full: true },
  codeLensProvider: {},
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
  documentFormattingProvider: true,
};

/** Answers each request from a workflow. */
export class Requests {
  constructor(
    private readonly connection: Connection,
    private readonly session: Session,
    private readonly places: Places,
  ) {}

  listen(): void {
    this.onNavigation();
    this.onEditing();
    this.onOverview();
  }

  /** A handler that answers nothing for a file of another language, or one that cannot be read. */
  private about<Params extends { textDocument: TextDocumentIdentifier }, Result>(
    answer: (subject: Subject, params: Params) => Result | Promise<Result>,
  ): (params: Params) => Promise<NonNullable<Result> | null> {
    return async (params) => {
      const path = pathOf(params.textDocument.uri);
      try {
        const subject = path === undefined ? undefined : await subjectOf(this.session, path);
        return (subject && (await answer(subject, params))) ?? null;
      } catch (error) {
        problemsIn(error);
        return null;
      }
    };
  }

  private onNavigation(): void {
    const { connection, places } = this;
    connection.onDefinition(
      this.about(async (subject, { position }) =>
        (await definitionsAt(subject, pointOf(position))).map((it) => places.location(it)),
      ),
    );
    connection.onReferences(
      this.about(async (subject, { position, context }) => {
        const found = await referencesAt(subject, pointOf(position), context.includeDeclaration);
        return found.map((place) => places.location(place));
      }),
    );
    connection.onHover(
      this.about(async (subject, { position }) => {
        const hover = await hoverAt(subject, pointOf(position));
        return (
          hover && { contents: { kind: MarkupKind.Markdown, value: hover.markdown }, range: rangeOf(hover.location) }
        );
      }),
    );
    connection.onWorkspaceSymbol(async ({ query }) =>
      (await findDeclarations(this.session, query)).map(({ name, kind, location, container }) => ({
        name,
        kind: symbolKind(kind),
        location: places.location(location),
        containerName: container?.name,
      })),
    );
  }

  private onEditing(): void {
    const { connection, places } = this;
    connection.onCompletion(
      this.about(async (subject, { position }) => {
        const { candidates, replaces, isPartial } = await completionsAt(
          subject,
          documentOf(subject).offsetAt(position),
        );
        const range = { start: { ...position, character: position.character - replaces }, end: position };
        const items = candidates.map(({ name, kind, detail }) => ({
          label: name,
          kind: completionKind(kind),
          detail,
          textEdit: { range, newText: name },
        }));
        return { isIncomplete: isPartial, items };
      }),
    );
    connection.onPrepareRename(
      this.about((subject, { position }) => {
        const location = renamableAt(subject, pointOf(position));
        return location && rangeOf(location);
      }),
    );
    connection.onRenameRequest(
      this.about(async (subject, { position, newName }) => {
        const edits = await renameAt(subject, pointOf(position), newName);
        if ("refusal" in edits) throw new ResponseError(LSPErrorCodes.RequestFailed, edits.refusal);
        return places.workspaceEdit(edits);
      }),
    );
    connection.onCodeAction(
      this.about(async (subject, { range, context: { diagnostics } }) => {
        const shown = diagnostics.map(({ code, message, range }) => ({
          code: String(code),
          message,
          start: pointOf(range.start),
        }));
        return (await fixesAt(subject, pointOf(range.start), pointOf(range.end), shown)).map((fix) => ({
          title: fix.title,
          kind: CodeActionKind.QuickFix,
          diagnostics: diagnostics.filter(({ code }) => code === fix.mends),
          edit: places.workspaceEdit([fix]),
        }));
      }),
    );
    connection.onDocumentFormatting(
      this.about((subject) => {
        const { source } = subject;
        const newText = source.error ? source.text : formatSource(source);
        const range = { start: { line: 0, character: 0 }, end: documentOf(subject).positionAt(source.text.length) };
        return newText === source.text ? [] : [{ range, newText }];
      }),
    );
  }

  private onOverview(): void {
    const { connection } = this;
    connection.onDocumentSymbol(this.about((subject) => outlineOf(subject).map(documentSymbol)));
    connection.onFoldingRanges(
      this.about(({ source }) =>
        foldsOf(source).map(({ line, endLine, isComment }) => ({
          startLine: line - 1,
          endLine: endLine - 1,
          kind: isComment ? FoldingRangeKind.Comment : undefined,
        })),
      ),
    );
    connection.onCodeLens(
      this.about((subject) =>
        lensesOf(subject).map(({ location, title }) => ({ range: rangeOf(location), command: { title, command: "" } })),
      ),
    );
    const semanticTokens = this.about((subject) => {
      const builder = new SemanticTokensBuilder();
      for (const { location, role, declares } of highlightsOf(subject)) {
        const { start, end } = rangeOf(location);
        builder.push(start.line, start.character, end.character - start.character, tokenType(role), declares ? 1 : 0);
      }
      return builder.build();
    });
    connection.languages.semanticTokens.on(async (params) => (await semanticTokens(params)) ?? { data: [] });
  }
}

function documentOf({ source }: Subject): TextDocument {
  return TextDocument.create(source.file, source.language, 0, source.text);
}

function documentSymbol({
  declaration: { name, kind, extent, location },
  detail,
  children,
}: OutlineEntry): DocumentSymbol {
  return {
    // The protocol forbids a blank name, and a test may have one.
    name: name.trim() || '""',
    detail,
    kind: symbolKind(kind),
    range: rangeOf(extent),
    selectionRange: rangeOf(location),
    children: children.map(documentSymbol),
  };
}
