import { requirementTypes } from "../../model/requirements.js";
import { editDistance } from "../../model/suggestion.js";
import { requirementSources } from "../../sources/sources.js";
import type { LostDeclaration } from "../syntax/lexer.js";
import { containerKeywords, idKeywords, type TokenList } from "./token-list.js";

// Passing over text must never lose a requirement or a test. These are the signs that it is about to.

/** For a token among a container's members that starts no declaration. */
export function lostAmongMembers(list: TokenList, index: number, atRoot: boolean): LostDeclaration | undefined {
  const block = misspeltHead(list, index) ?? headlessBlock(list, index, atRoot);
  return block ?? strayImport(list, index) ?? strayClause(list, index);
}

/** For a block that is passed over whole. */
export function lostInBlock(list: TokenList, open: number): LostDeclaration | undefined {
  for (let index = open + 1, end = list.closer(open); index < end; index++) {
    const lost = startsOurs(list, index) ? at(list, index, list.text(index), "misplaced") : strayClause(list, index);
    if (lost) return misspeltContainer(list, open) ?? lost;
  }
  return undefined;
}

function at(
  list: TokenList,
  index: number,
  keyword: string,
  cause: LostDeclaration["cause"],
): LostDeclaration | undefined {
  const token = list.tokens[index];
  return token && { token, keyword, cause };
}

function resembles(word: string, keyword: string): boolean {
  const tolerance = keyword.length > 6 ? 2 : 1;
  return word !== keyword && editDistance(word.toLowerCase(), keyword.toLowerCase(), tolerance) <= tolerance;
}

function startsOurs(list: TokenList, index: number): boolean {
  const word = list.text(index);
  if (list.text(index - 1) === ".") return false;
  if (word === "test") return list.isString(index + 1) || list.text(index + 1) === "e2e";
  if (word === "import") return namesModel(list, index + 1) || namesSource(list, index + 1);
  if (!idKeywords.has(word) || !list.isId(index + 1)) return false;
  if (list.isString(index + 1) && /^(parent|for|verifies)$/.test(list.text(index + 2))) return true;
  if (list.text(index + 2) === "{" && holdsRequirement(list, index + 2)) return true;
  return list.isHyphenatedId(index + 1) && /^(\{|parent|for|verifies)$/.test(list.text(index + 2));
}

function namesModel(list: TokenList, index: number): boolean {
  return list.isString(index) && /\.ddd"$/i.test(list.text(index));
}

function namesSource(list: TokenList, index: number): boolean {
  return list.isString(index + 1) && requirementSources.some(({ kind }) => kind === list.text(index));
}

/** `requirment US-1 {`, `req R2 {`, `tset "pays" {`, `imprt "./billing.ddd"`. */
function misspeltHead(list: TokenList, index: number): LostDeclaration | undefined {
  if (!list.isWord(index) || list.isValue(index)) return undefined;
  const word = list.text(index);
  const abbreviates = (keyword: string): boolean =>
    /^(req|sol)/i.test(word) && keyword !== word && keyword.startsWith(word.toLowerCase());
  const keyword = keywordsThatFit(list, index).find((fitting) => resembles(word, fitting) || abbreviates(fitting));
  return keyword === undefined ? undefined : at(list, index, keyword, "misspelt");
}

/** The keywords that what follows `index` would suit. */
function keywordsThatFit(list: TokenList, index: number): string[] {
  const third = list.text(index + 2);
  if (list.text(index + 1) === "e2e") return ["test"];
  const withId = list.isId(index + 1) && /^(\{|parent|for|verifies)$/.test(third) ? [...idKeywords] : [];
  if (!list.isString(index + 1)) return withId;
  return [/^(\{|for|as|verifies)$/.test(third) ? "test" : "import", ...withId];
}

/** `agregate Order {` with a test inside. */
function misspeltContainer(list: TokenList, open: number): LostDeclaration | undefined {
  for (let index = open - 2; !/^[{}]?$/.test(list.text(index)); index--) {
    const keyword = [...containerKeywords].find((container) => resembles(list.text(index), container));
    if (keyword && list.isWord(index + 1) && !list.isValue(index)) return at(list, index, keyword, "misspelt");
  }
  return undefined;
}

/** A block with the content of one of ours, whatever stands before it. */
function headlessBlock(list: TokenList, open: number, atRoot: boolean): LostDeclaration | undefined {
  if (list.text(open) !== "{") return undefined;
  const head = list.isHyphenatedId(open - 1) ? open - 1 : open;
  if (holdsRequirement(list, open, atRoot)) return at(list, head, "requirement", "malformed");
  const entitles = list.findInBlock(open, (index) => list.text(index) === "entitles" && list.text(index + 1) === "[");
  const isSolution = entitles !== undefined || (head < open && list.text(open - 2) === "for");
  return isSolution ? at(list, head, "solution", "malformed") : undefined;
}

/** Not `description`, which too many other blocks have beside a title. */
const tellingProperty = /^(type|title|status|priority)$/;

/** At the root of a file, a title or a type is sign enough when the block has no property that is not ours. */
function holdsRequirement(list: TokenList, open: number, atRoot: boolean = false): boolean {
  const has = (name: string, fits: (value: number) => boolean): boolean =>
    list.findInBlock(open, (at) => list.text(at) === name && list.text(at + 1) === ":" && fits(at + 2)) !== undefined;
  const typed = has("type", (value) => requirementTypes.some((type) => type === list.text(value)));
  const titled = has("title", (value) => list.isString(value));
  const isForeign = (at: number): boolean => list.text(at + 1) === ":" && !tellingProperty.test(list.text(at));
  const isOurs = (): boolean =>
    list.isHyphenatedId(open - 1) || (atRoot && list.findInBlock(open, isForeign) === undefined);
  return (typed && titled) || ((typed || titled) && isOurs());
}

function strayImport(list: TokenList, index: number): LostDeclaration | undefined {
  if (list.text(index) === "import" && namesSource(list, index + 1)) return at(list, index, "import", "misplaced");
  if (!namesModel(list, index) || list.isValue(index) || list.text(index - 1) === ",") return undefined;
  return at(list, index, "import", list.text(index - 1) === "import" ? "misplaced" : "malformed");
}

/** Words that only our declarations put together. */
function strayClause(list: TokenList, index: number): LostDeclaration | undefined {
  const word = list.text(index);
  if (word === "e2e" && list.isString(index + 1)) return at(list, index, "test", "malformed");
  if (word !== "verifies" || list.isValue(index) || !list.isId(index + 1)) return undefined;
  const links = list.isHyphenatedId(index + 1) || /^(\{|as)$/.test(list.text(index + 2));
  return links ? at(list, index, list.isHyphenatedId(index - 1) ? "testCase" : "test", "malformed") : undefined;
}
