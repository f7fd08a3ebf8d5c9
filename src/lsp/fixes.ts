import { type OutsideName, outsideNamesIn } from "../language/editing/outside-names.js";
import { changeTo, type Fix } from "../language/finding.js";
import type { ConcernEntry } from "../language/intent/scopes.js";
import type { Diagnostic, DiagnosticCode } from "../model/diagnostic.js";
import type { Selector } from "../model/intent.js";
import { comparePlaces } from "../model/location.js";
import { nearestNames } from "../model/suggestion.js";
import { quoted, suggestionIn } from "../model/wording.js";
import { ifPrompt, type Point, type Subject, touches } from "./session.js";

export interface QuickFix extends Fix {
  /** The code of the diagnostic that it mends. */
  readonly mends: DiagnosticCode;
}

/** A diagnostic as the editor has it. */
export interface Shown {
  readonly code: string;
  readonly message: string;
  readonly start: Point;
}

/** `shown` are the diagnostics in that stretch. Those that took the codebase to find are known only from there. */
export async function fixesAt(subject: Subject, from: Point, to: Point, shown: readonly Shown[]): Promise<QuickFix[]> {
  const { unit, source } = subject;
  const isHere = ({ location }: Pick<Diagnostic, "location">): boolean =>
    location !== undefined && touches(location, source.file, from, to);
  const own = unit.findings.filter(isHere).flatMap(({ fix, code }) => (fix ? { ...fix, mends: code } : []));
  const names = unit.symbols.selectors.filter((selector) => selector.kind === "name" && isHere(selector));
  const selectors = shown.some(({ code }) => code === "empty-selector") ? await respell(subject, names) : [];
  const outside = outsideNamesIn(source);
  return [
    ...own,
    ...names.flatMap((name) => missingUses(subject, name)),
    ...selectors,
    ...shown.flatMap((problem) => takeSuggestion(subject, problem, outside)),
  ];
}

function concernAround({ unit }: Subject, { location }: Selector): ConcernEntry | undefined {
  return unit.symbols.declarations.find(
    (declaration): declaration is ConcernEntry =>
      declaration.kind === "concern" && touches(declaration.extent, location.file, location),
  );
}

/** A name that is no scope here, but is one of another concern. */
function missingUses(subject: Subject, selector: Selector): QuickFix[] {
  const concern = concernAround(subject, selector);
  if (!concern || concern.visible.has(selector.text)) return [];
  return subject.unit.symbols.declarations
    .filter(({ kind, name }) => (kind === "scope" || kind === "layer") && name === selector.text)
    .flatMap(({ container }) => {
      const use = `use ${container?.name}.${selector.text}`;
      const fix = subject.source.insertion(concern.node, `Add ${quoted(use)}`, use);
      return fix ? { ...fix, mends: "empty-selector" } : [];
    });
}

async function respell(subject: Subject, selectors: readonly Selector[]): Promise<QuickFix[]> {
  const { modules = [], symbols = [] } = (await ifPrompt(subject.indexer.ask("codeNames", subject.unit.project))) ?? {};
  const inCode = new Set([...modules, ...symbols]);
  return selectors
    .filter(({ text }) => !inCode.has(text))
    .flatMap((selector) => {
      const scopes = concernAround(subject, selector)?.visible.keys() ?? [];
      const deeper = modules.filter((module) => module.endsWith(`.${selector.text}`));
      return [...deeper, ...nearestNames(selector.text, [...scopes, ...inCode])].map(
        (name): QuickFix => ({ ...changeTo(selector.location, name), mends: "empty-selector" }),
      );
    });
}

type Respelling = (written: OutsideName, suggestion: string) => Fix | undefined;

const asName: Respelling = ({ location }, suggestion) => changeTo(location, suggestion);
const asPart: Respelling = ({ part }, suggestion) => part && changeTo(part.location, quoted(suggestion));
const asPath: Respelling = ({ nameLocation }, suggestion) => nameLocation && changeTo(nameLocation, quoted(suggestion));

/** What the suggestion of each of these diagnostics stands for. A `code "path#Symbol"` keeps its other half. */
const respellings = new Map<DiagnosticCode, Respelling>([
  ["unknown-concern-evidence", asName],
  ["missing-target", asName],
  ["unknown-scenario", asPart],
  ["unknown-section", asPart],
  ["missing-feature", asPath],
  ["unknown-spec", asPath],
  ["unknown-code-file", (written, path) => asPath(written, path + written.name.replace(/^[^#]*/, ""))],
  ["unknown-code-symbol", (written, symbol) => asPath(written, `${written.name.replace(/#.*/s, "")}#${symbol}`)],
]);

function takeSuggestion(
  { source }: Subject,
  { code, message, start }: Shown,
  names: readonly OutsideName[],
): QuickFix[] {
  const mends = code as DiagnosticCode;
  const suggestion = suggestionIn(message);
  // A diagnostic starts at its name, or at the keyword that leads up to it.
  const written = names.find(
    ({ location }) =>
      touches(location, source.file, start) || comparePlaces(location, { file: source.file, ...start }) > 0,
  );
  const fix = written && suggestion !== undefined ? respellings.get(mends)?.(written, suggestion) : undefined;
  return fix ? [{ ...fix, mends }] : [];
}
