import type { LangiumDocument } from "langium";
import { uniqueBy } from "../../model/collections.js";
import { type Diagnostic, diagnostic } from "../../model/diagnostic.js";
import { limits } from "../../model/limits.js";
import type { Location } from "../../model/location.js";
import { nearestName } from "../../model/suggestion.js";
import { didYouMean, listed, quoted } from "../../model/wording.js";
import { type FixableDiagnostic, replacing } from "../fixes.js";
import { type Expectation, endOfFile, pathOf } from "./expectations.js";
import { type LostDeclaration, scanOf } from "./lexer.js";
import type { Mistake } from "./recovery.js";
import { isKind, isString, isWord, locateToken, matchBraces, strayKinds, type Token } from "./tokens.js";

const curlyQuote = /[“”„‟‘’«»]/;

const terminalNames: ReadonlyMap<string, string> = new Map([
  ["ID", "a name"],
  ["STRING", "a string"],
  ["INT", "a whole number"],
  ["DURATION", "a duration such as 30s"],
  ["WILDCARD", "a wildcard"],
  ["FORMULA", "a formula in backticks"],
  [endOfFile, "the end of the file"],
]);

/** At most one for a line. A quote or brace left open is the only one, since all that follows is its echo. */
export function syntaxErrorsOf(document: LangiumDocument, file: string): FixableDiagnostic[] {
  const scan = scanOf(document);
  if (!scan) return [];
  const { tokens, own, lost, mistakes, tooDeep } = scan;
  if (tooDeep) return [diagnostic("nested-too-deep", { limit: limits.nesting }, locateToken(file, tooDeep))];
  const unclosed = unclosedText(file, tokens) ?? unclosedBrace(file, tokens);
  if (unclosed) return [unclosed];
  // The grammar allows these tokens, and only the parser's choice between a keyword and a name was wrong.
  const cause = "A name just before this was read as a keyword. Put that name in brackets, as in [optional].";
  const all = [
    ...lost.map((declaration) => explainLoss(file, declaration)),
    ...mistakes.map((mistake) => explainMistake(file, own, mistake)),
    ...document.parseResult.parserErrors.map(({ token }) =>
      diagnostic("syntax-error", { cause }, locateOrStart(file, token.image ? token : own.at(-1))),
    ),
  ];
  const lineOf = ({ location }: Diagnostic): number => location?.line ?? 1;
  const errors = uniqueBy(all, lineOf).sort((a, b) => lineOf(a) - lineOf(b));
  return errors.slice(0, errors.findIndex(({ code }) => code === "unclosed") + 1 || undefined);
}

export function unreadLinesOf(document: LangiumDocument, file: string): Diagnostic[] {
  const { unread = [] } = scanOf(document) ?? {};
  return unread.map((token) => diagnostic("unread-line", { word: token.image }, locateToken(file, token)));
}

function explainMistake(file: string, tokens: readonly Token[], mistake: Mistake): FixableDiagnostic {
  const { index: read, expected: next, insteadOfPrevious: instead } = mistake;
  const [previous, found] = [tokens[read - 1], tokens[read]];
  if (found?.image === "'") return diagnostic("wrong-quotes", { quote: "'" }, locateToken(file, found));
  if (previous && spansLines(previous)) return unclosedString(file, previous);
  const atFound = found && misspelling(file, found, next);
  // A misspelt keyword can pass for a name, and then the parser only objects to the token after it.
  const atPrevious = previous && isKind(previous, "ID") ? misspelling(file, previous, instead) : undefined;
  const slip = slipInRule(file, previous ? tokens.slice(read - 1, read + 2) : [], next);
  return (
    slip ??
    needlessColon(file, tokens.slice(Math.max(0, read - 2), read + 1)) ??
    atFound ??
    atPrevious ??
    unexpected(file, found, next, previous)
  );
}

function unexpected(file: string, found: Token | undefined, next: readonly Expectation[], last?: Token): Diagnostic {
  // When one token is missing at the end of a line, the next line is not to blame.
  const [only, ...others] = describeAll(next);
  if (last && found && last.endLine !== found.startLine && others.length === 0 && !isBetweenDeclarations(next)) {
    return diagnostic("syntax-error", { cause: `Expected ${only} after ${describe(last)}.` }, locateToken(file, last));
  }
  return diagnostic("syntax-error", { cause: mismatch(next, found) }, locateOrStart(file, found ?? last));
}

function locateOrStart(file: string, token: Token | undefined): Location {
  return token ? locateToken(file, token) : { file, line: 1, column: 1 };
}

function mismatch(expected: readonly Expectation[], found: Token | undefined): string {
  return `Expected ${listed(describeAll(expected), "or")}, but found ${found ? describe(found) : "the end of the file"}.`;
}

function misspelling(file: string, token: Token, expected: readonly Expectation[]): FixableDiagnostic | undefined {
  if (!isWord(token)) return undefined;
  const keywords = expected.filter(({ isKeyword, token }) => isKeyword && /^\w/.test(token)).map(({ token }) => token);
  const keyword = nearestName(token.image, keywords);
  if (keyword === undefined) return undefined;
  const location = locateToken(file, token);
  const cause =
    mismatch(
      expected.filter(({ token }) => token !== "ID"),
      token,
    ) + didYouMean(keyword);
  return wrongCase(token, keyword, location) ?? replacing(diagnostic("syntax-error", { cause }, location), keyword);
}

/** Slips in a rule that a list of expected tokens would not explain. */
function slipInRule(
  file: string,
  [name, found, after]: readonly Token[],
  next: readonly Expectation[],
): Diagnostic | undefined {
  if (!name || !next.some((it) => pathOf(it).includes("IntentFile.concerns"))) return undefined;
  const said = (cause: string): Diagnostic => diagnostic("syntax-error", { cause }, locateToken(file, name));
  if (name.image === "transitively") return said('"transitively" can only follow "must_not depend_on" and its target.');
  const within = [found, name].find((token) => token?.image === "within");
  if (within && next.some((it) => pathOf(it).includes("Constraint.rules"))) {
    const cause =
      '"within" belongs in a scope, as in scope errors { *Error within [api] }, or in brackets: [*Error within api].';
    return diagnostic("syntax-error", { cause }, locateToken(file, within));
  }
  if (found?.image !== "/" || !isWord(name) || !isWord(after)) return undefined;
  const glob = quoted(`${name.image}/${after?.image}/**`);
  return said(`A module's name has dots, as in ${name.image}.${after?.image}, and a glob has quotes, as in ${glob}.`);
}

/** `covers: [ … ]` reads as a property, whose value cannot be a list or a block. */
function needlessColon(file: string, [name, colon, opener]: readonly Token[]): Diagnostic | undefined {
  if (!name || colon?.image !== ":" || !/^(entitles|covers|evidence|proof|attributes)$/.test(name.image))
    return undefined;
  if (opener?.image !== "[" && opener?.image !== "{") return undefined;
  const cause = `${quoted(name.image)} takes no colon. Remove it.`;
  return diagnostic("syntax-error", { cause }, locateToken(file, colon));
}

function wrongCase({ image: found }: Token, keyword: string, location: Location): FixableDiagnostic | undefined {
  if (found === keyword || found.toLowerCase() !== keyword.toLowerCase()) return undefined;
  return replacing(diagnostic("keyword-case", { found, keyword }, location), keyword);
}

/** There, a list of every keyword would bury the point. */
function isBetweenDeclarations(expected: readonly Expectation[]): boolean {
  return ["requirement", "aggregate"].every((keyword) => expected.some(({ token }) => token === keyword));
}

function describeAll(expected: readonly Expectation[]): string[] {
  if (isBetweenDeclarations(expected)) return ['a declaration such as "requirement" or "testCase"'];
  const words = expected.map(({ token, isKeyword }) =>
    isKeyword ? quoted(token) : (terminalNames.get(token) ?? token),
  );
  return [...new Set(words)];
}

function describe(token: Token): string {
  const shown = token.image.length > 40 ? `${token.image.slice(0, 40)}…` : token.image;
  if (isString(token)) return `the string ${shown.replace(/\s+/g, " ")}`;
  if (!/^\p{C}$/u.test(shown)) return quoted(shown);
  return `the invisible character U+${shown.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
}

const declarationForms: ReadonlyMap<string, { readonly what: string; readonly form: string }> = new Map([
  ["import", { what: "an import", form: 'import "./file.ddd"' }],
  ["requirement", { what: "a requirement", form: "requirement ID { … }" }],
  ["solution", { what: "a solution", form: "solution ID for REQUIREMENT { … }" }],
  ["testCase", { what: "a test case", form: "testCase ID verifies REQUIREMENT { … }" }],
  ["test", { what: "a test", form: 'test "name" verifies TEST-CASE { … }' }],
]);

function explainLoss(file: string, { token, keyword, cause }: LostDeclaration): FixableDiagnostic {
  const location = locateToken(file, token);
  const { what, form } = declarationForms.get(keyword) ?? { what: `a part of the model (${keyword})`, form: keyword };
  const lost = (advice: string): Diagnostic => diagnostic("lost-declaration", { what, advice }, location);
  if (cause === "malformed") return lost(`Write it as ${form}.`);
  if (cause === "misplaced") return lost("It stands in a block that is not read: move it out, or check the braces.");
  const advice = `${quoted(token.image)} is not a keyword.${didYouMean(keyword)}`;
  return wrongCase(token, keyword, location) ?? replacing(lost(advice), keyword);
}

function spansLines(token: Token): boolean {
  return isString(token) && token.startLine !== token.endLine;
}

function unclosedText(file: string, tokens: readonly Token[]): Diagnostic | undefined {
  const curly = tokens.find((token) => isKind(token, strayKinds.character) && curlyQuote.test(token.image));
  if (curly) return diagnostic("wrong-quotes", { quote: curly.image }, locateToken(file, curly));
  const last = tokens.at(-1);
  if (!last || !isKind(last, strayKinds.unclosed)) return undefined;
  // After a missing quote all later quotes pair up wrongly, and the first string to cross a line is the culprit.
  if (last.image.startsWith('"')) return unclosedString(file, tokens.find(spansLines) ?? last);
  const facts = last.image.startsWith("`") ? { what: "backtick", closer: "`" } : { what: "comment", closer: "*/" };
  return diagnostic("unclosed", facts, startOf(file, last));
}

function unclosedString(file: string, token: Token): Diagnostic {
  const curly = curlyQuote.exec(
    token.image
      .split(/[\r\n]/, 1)
      .join()
      .replace(/(?<=\p{L})’(?=\p{L})/gu, "'"),
  );
  if (curly) return diagnostic("wrong-quotes", { quote: curly[0] }, startOf(file, token, curly.index));
  return diagnostic("unclosed", { what: "string", closer: '"' }, startOf(file, token));
}

function startOf(file: string, token: Token, shift: number = 0): Location {
  const { line, column } = locateToken(file, token);
  return { file, line, column: column + shift };
}

/** The braces inside take each other's closers, so the culprit is the innermost whose closer is indented too little. */
function unclosedBrace(file: string, tokens: readonly Token[]): Diagnostic | undefined {
  const closers = matchBraces(tokens);
  const open = tokens.findLastIndex(({ image }, index) => image === "{" && !closers.has(index));
  if (open < 0) return undefined;
  const indents = new Map(tokens.toReversed().map(({ startLine, startColumn }) => [startLine, startColumn ?? 1]));
  const indent = (index: number): number => indents.get(tokens[index]?.startLine) ?? 1;
  const [outdented] = [...closers].find(([opener, closer]) => opener > open && indent(closer) < indent(opener)) ?? [];
  const brace = tokens[outdented ?? open];
  return brace && diagnostic("unclosed", { what: "brace", closer: "}" }, locateToken(file, brace));
}
