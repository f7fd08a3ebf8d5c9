import { type CatalogueCode, type DiagnosticFacts, diagnostic } from "../../model/diagnostic.js";
import { compareText } from "../../model/location.js";
import type { Paragraph } from "../plan.js";
import type { Baseline, Drift, RecordedParagraph } from "../report.js";
import {
  type Bag,
  isSlipOf,
  lacking,
  letterPairsOf,
  mostAlike,
  newProse,
  pairParagraphs,
  reach,
  stepsOf,
  textOf,
} from "./pairing.js";

/** The steps and every paragraph as they are now. Files are named as the baseline names them. */
interface Present {
  readonly steps: readonly string[];
  readonly documents: readonly { readonly file: string; readonly paragraphs: readonly Paragraph[] }[];
}

export function baselineOf({ steps, documents }: Present): Baseline {
  const recorded = documents.map(({ file, paragraphs }) => ({
    file,
    paragraphs: paragraphs
      .filter((paragraph) => stepsOf(paragraph).length > 0)
      .map(({ sentences }) => ({ sentences: sentences.map(({ text, step }) => ({ text, step })) })),
  }));
  return {
    version: 1,
    steps: [...new Set(steps)].sort(compareText),
    documents: recorded.filter(({ paragraphs }) => paragraphs.length > 0),
  };
}

export function findDrift(baseline: Baseline, present: Present): Drift[] {
  const steps = new Steps(present.steps);
  const documents = new Map(present.documents.map(({ file, paragraphs }) => [file.normalize(), paragraphs]));
  const inDocuments = baseline.documents.flatMap(({ file, paragraphs }): Drift[] => {
    const now = documents.get(file.normalize());
    if (!now) return [{ ...drift("removed-spec", { count: paragraphs.length }), file }];
    const pairs = pairParagraphs(paragraphs, now);
    return paragraphs.flatMap((old) => driftIn(old, pairs.get(old), steps)).map((found) => ({ ...found, file }));
  });
  // A step that was reworded is not removed, so only a fall in their number counts.
  const removed = steps.count < baseline.steps.length ? baseline.steps.filter((step) => !steps.has(step)) : [];
  const unreported = removed.filter((expression) => !steps.missed.has(expression));
  return [...inDocuments, ...unreported.map((expression) => drift("removed-step", { expression }))];
}

function driftIn(old: RecordedParagraph, now: Paragraph | undefined, steps: Steps): Drift[] {
  if (!now) return [drift("removed-paragraph", { text: textOf(stepsOf(old)) })];
  const [had, has] = [stepsOf(old), stepsOf(now)];
  const lost = lacking(had, has).slice(0, reach);
  if (lost.length === 0) return [];
  const suspects = new Map(newProse(old, now).map((sentence) => [sentence, letterPairsOf(sentence.text)]));
  const found: Drift[] = [];
  const blame = (sentence: Paragraph["sentences"][number], step: string = ""): void => {
    suspects.delete(sentence);
    const removed = steps.has(step) ? undefined : step;
    if (removed !== undefined) steps.missed.add(removed);
    const facts = { sentence: sentence.text, removed, nearest: steps.nearest(sentence.text) };
    found.push({ ...drift("drifted-sentence", facts), position: sentence.position });
  };

  // A slip is drift even when a sentence added beside it keeps the count up.
  const unexplained = lost.filter((sentence) => {
    const slip = [...suspects.keys()].find((suspect) => isSlipOf(sentence, suspect));
    if (slip) blame(slip, sentence.step);
    return !slip;
  });
  // One whose step a new sentence uses had only its values edited, so it is the last to be blamed.
  const gained = new Set(lacking(has, had).map(({ step }) => step));
  unexplained.sort((a, b) => Number(gained.has(a.step)) - Number(gained.has(b.step)));
  for (const { text, step } of unexplained.slice(0, Math.max(0, had.length - has.length - found.length))) {
    const suspect = mostAlike(letterPairsOf(text), suspects);
    const counts = { sentence: text, before: had.length, now: has.length };
    if (suspect) blame(suspect, step);
    else found.push({ ...drift("removed-sentence", counts), position: now.position });
  }
  return found;
}

function drift<Code extends CatalogueCode>(code: Code, facts: DiagnosticFacts<Code>): Drift {
  return { code, message: diagnostic(code, facts).message };
}

class Steps {
  /** Removed steps that a drifted sentence has named already. */
  readonly missed: Set<string> = new Set();
  private readonly letters: ReadonlyMap<string, Bag>;

  constructor(expressions: readonly string[]) {
    this.letters = new Map(expressions.map((text) => [text, letterPairsOf(text.replace(/\{[^}]*\}/g, ""))]));
  }

  get count(): number {
    return this.letters.size;
  }

  has(expression: string): boolean {
    return this.letters.has(expression);
  }

  nearest(sentence: string): string | undefined {
    return mostAlike(letterPairsOf(sentence), this.letters);
  }
}
