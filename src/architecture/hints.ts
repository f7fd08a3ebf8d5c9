import type { SelectorHints } from "../model/diagnostics/architecture.js";
import type { Selector } from "../model/intent.js";
import { nearestNames } from "../model/suggestion.js";
import { quoted } from "../model/wording.js";
import type { Survey } from "./survey.js";
import { composed } from "./things.js";

/** The declared names of the same shape as `name`: symbols, or members written `Symbol.member`. */
export function symbolNamesLike(survey: Survey, name: string): string[] {
  const symbols = survey.symbols();
  if (!name.includes(".")) return [...symbols.keys()];
  return [...symbols.values()].flat().flatMap(({ symbol }) => symbol.members.map((it) => `${symbol.name}.${it.name}`));
}

/** What an empty selector may have been meant to say. */
export function hintsFor(survey: Survey, selector: Selector): SelectorHints {
  const modules = survey.modules.keys();
  if (selector.kind === "name") {
    const name = composed(selector.name);
    return {
      nearest: qualifiedSymbol(survey, name) ?? nearestNames(name, [...modules, ...symbolNamesLike(survey, name)]),
      outsider: outsiderNamed(survey, name),
      deeper: modules.filter((module) => module.endsWith(`.${name}`)),
    };
  }
  if (selector.kind === "wildcard") return { nearest: nearestWildcards(selector.pattern, survey) };
  if (selector.kind !== "glob") return {};
  return { nearest: nearestGlobs(selector.pattern, survey), outsider: outsiderNamed(survey, selector.pattern) };
}

/** `StripeClient` for `payments.StripeClient`: a symbol is named without its module. */
function qualifiedSymbol(survey: Survey, name: string): string[] | undefined {
  const dot = name.lastIndexOf(".");
  const symbol = name.slice(dot + 1);
  return survey.modules.get(name.slice(0, dot)) && survey.symbols().has(symbol) ? [symbol] : undefined;
}

/** `package "pg"` for `pg`, and `global "fetch"` for `fetch`, if the code uses them. */
function outsiderNamed(survey: Survey, name: string): string | undefined {
  const dotted = (text: string): string => `${text.replace(/^node:/, "").replaceAll("/", ".")}.`;
  const found = survey.outsiders().find(({ thing }) => dotted(thing.name).startsWith(dotted(name)));
  return found && `${found.thing.kind} ${quoted(name)}`;
}

/** `*Client` for `*Cleint`: the pattern with its text replaced by a run of words from a real name. */
function nearestWildcards(pattern: string, survey: Survey): string[] {
  const [before, after] = [pattern.startsWith("*") ? "*" : "", pattern.endsWith("*") ? "*" : ""];
  const runs = [...survey.symbols().keys()].flatMap((name) => {
    const words = name.split(/(?=\p{Lu})/u);
    if (before && after) return words;
    return words.map((_, index) => (before ? words.slice(index) : words.slice(0, index + 1)).join(""));
  });
  return nearestNames(pattern.replaceAll("*", ""), runs).map((run) => `${before}${run}${after}`);
}

/** The glob with its leading folders corrected, or without the codebase's own folder in front. */
function nearestGlobs(glob: string, survey: Survey): string[] {
  const root = `${survey.index.root.split("/").at(-1)}/`;
  if (glob.startsWith(root)) return [glob.slice(root.length)];
  const [, fixed = "", rest = ""] = /^([^*?{]*)(\/.*|$)/.exec(glob) ?? [];
  const depth = fixed.split("/").length;
  const paths = survey.index.files.map(({ path }) => path.split("/", depth).join("/"));
  return nearestNames(fixed, paths).map((path) => path + rest);
}
