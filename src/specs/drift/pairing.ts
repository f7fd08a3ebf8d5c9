import { groupBy } from "../../model/collections.js";
import { editDistance } from "../../model/suggestion.js";
import type { Paragraph } from "../plan.js";
import type { RecordedParagraph, RecordedSentence } from "../report.js";

/** How many candidates one paragraph or sentence is weighed against, so that editing all of them is not quadratic. */
export const reach = 40;
/** While no more pairs than this are weighed, each paragraph may reach further. */
const fewPairs = 20_000;

export function stepsOf<Sentence extends RecordedSentence>(paragraph: { sentences: readonly Sentence[] }): Sentence[] {
  return paragraph.sentences.filter(({ step }) => step !== undefined);
}

export function textOf(sentences: readonly RecordedSentence[]): string {
  return sentences.map(({ text }) => text).join(" ");
}

/** Those of `sentences` that `others` does not have. A repeated one counts each time. */
export function lacking<Sentence extends RecordedSentence>(
  sentences: readonly Sentence[],
  others: readonly RecordedSentence[],
): Sentence[] {
  const remaining = groupBy(others, ({ text }) => text);
  return sentences.filter(({ text }) => !remaining.get(text)?.pop());
}

/** The prose in a paragraph that it did not have before. */
export function newProse(before: RecordedParagraph, now: Paragraph): Paragraph["sentences"] {
  const isProse = ({ step }: RecordedSentence): boolean => step === undefined;
  return lacking(now.sentences.filter(isProse), before.sentences.filter(isProse));
}

/** Whether a sentence has the values of one that was executable, and all but a letter or two of its words. */
export function isSlipOf(lost: RecordedSentence, { text }: RecordedSentence): boolean {
  return editDistance(lost.text, text, 2) <= 2 && digitsOf(lost.text) === digitsOf(text);
}

function digitsOf(text: string): string {
  return text.replace(/\D/g, "");
}

/** Finds what each paragraph of the baseline has become, from the surest sign to the weakest. */
export function pairParagraphs(
  before: readonly RecordedParagraph[],
  now: readonly Paragraph[],
): ReadonlyMap<RecordedParagraph, Paragraph> {
  const pairing = new Pairing(before, now);
  pairing.byKey(({ sentences }) => JSON.stringify(sentences.map(({ text, step }) => [text, step !== undefined])));
  pairing.byKey(({ sentences }) => textOf(sentences));
  pairing.byLikeness();
  pairing.byPlace();
  return pairing.pairs;
}

interface Worded<Item> {
  readonly paragraph: Item;
  readonly words: Bag;
}

class Pairing {
  readonly pairs: Map<RecordedParagraph, Paragraph> = new Map();
  private readonly taken: Set<Paragraph> = new Set();

  constructor(
    private readonly before: readonly RecordedParagraph[],
    private readonly now: readonly Paragraph[],
  ) {}

  byKey(keyOf: (paragraph: RecordedParagraph) => string): void {
    const waiting = groupBy(this.untaken().reverse(), keyOf);
    for (const old of this.unpaired()) this.pair(old, waiting.get(keyOf(old))?.pop());
  }

  /** Prose competes too: a paragraph that died must not be taken for edited because a new one resembles it. */
  byLikeness(): void {
    const olds = this.unpaired().map(worded);
    if (olds.length === 0) return;
    const kinds = groupBy(this.untaken().map(worded), ({ paragraph }) => stepsOf(paragraph).length > 0);
    const candidates = olds.flatMap((old, index) =>
      [...kinds.values()]
        .flatMap((kind) => around(kind, index / olds.length, Math.max(reach, fewPairs / olds.length)))
        .map((other) => ({ old: old.paragraph, now: other.paragraph, score: scoreOf(old, other) }))
        .filter(({ score }) => score >= 0.5),
    );
    for (const { old, now } of candidates.sort((a, b) => b.score - a.score)) {
      if (!this.pairs.has(old) && !this.taken.has(now)) this.pair(old, now);
    }
  }

  /** A paragraph that was rewritten altogether is the new executable one that follows the same neighbour. */
  byPlace(): void {
    const executable = this.now.filter((paragraph) => stepsOf(paragraph).length > 0);
    const following = new Map(executable.map((paragraph, index) => [executable[index - 1], paragraph]));
    let neighbour: Paragraph | undefined;
    for (const old of this.before) {
      const next = following.get(neighbour);
      if (!this.pairs.has(old) && next && !this.taken.has(next)) this.pair(old, next);
      neighbour = this.pairs.get(old) ?? neighbour;
    }
  }

  private pair(old: RecordedParagraph, now: Paragraph | undefined): void {
    if (!now) return;
    this.pairs.set(old, now);
    this.taken.add(now);
  }

  private unpaired(): RecordedParagraph[] {
    return this.before.filter((paragraph) => !this.pairs.has(paragraph));
  }

  private untaken(): Paragraph[] {
    return this.now.filter((paragraph) => !this.taken.has(paragraph));
  }
}

function worded<Item extends RecordedParagraph>(paragraph: Item): Worded<Item> {
  return { paragraph, words: wordsOf(textOf(paragraph.sentences)) };
}

/** Up to `count` items on each side of the point that lies `fraction` of the way through. */
function around<Item>(items: readonly Item[], fraction: number, count: number): Item[] {
  const centre = fraction * items.length;
  return items.slice(Math.max(0, centre - count), centre + count);
}

function scoreOf(old: Worded<RecordedParagraph>, now: Worded<Paragraph>): number {
  const [had, has] = [stepsOf(old.paragraph), stepsOf(now.paragraph)];
  const score = likeness(old.words, now.words);
  if (score === 0) return 0;
  const lost = lacking(had, has).slice(0, reach);
  if (lost.length === 0) return 2 + score;
  const prose = newProse(old.paragraph, now.paragraph);
  if (prose.some((sentence) => lost.some((step) => isSlipOf(step, sentence)))) return 1 + score;
  if (score >= 0.5 && hasValuesOf(old.paragraph, now.paragraph)) return 1 + score;
  // The same steps with other values are an edit, however little of the wording is left; a tie goes to them.
  const sameSteps = had.length === has.length && had.every(({ step }, index) => step === has[index]?.step);
  return sameSteps ? Math.max(score, 0.7) + 0.01 * score : score;
}

/** Sentence for sentence the same numbers: it was reworded, whether or not the new words match steps. */
function hasValuesOf(old: RecordedParagraph, now: Paragraph): boolean {
  const values = ({ sentences }: RecordedParagraph): string => sentences.map(({ text }) => digitsOf(text)).join();
  return /\d/.test(values(old)) && values(old) === values(now);
}

/** How often each token occurs in a text. */
export interface Bag {
  readonly counts: ReadonlyMap<string, number>;
  readonly size: number;
}

function bagOf(tokens: readonly string[]): Bag {
  const counts = new Map<string, number>();
  for (const token of tokens) counts.set(token, (counts.get(token) ?? 0) + 1);
  return { counts, size: tokens.length };
}

/** In scripts that are written without spaces, each character counts as a word. */
function wordsOf(text: string): Bag {
  return bagOf(
    text.toLowerCase().match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\p{M}\p{N}]+/gu) ?? [],
  );
}

export function letterPairsOf(text: string): Bag {
  const lower = text.toLowerCase();
  return bagOf(Array.from({ length: Math.max(0, lower.length - 1) }, (_, index) => lower.slice(index, index + 2)));
}

/** The share of their tokens that two texts have in common, from 0 to 1. */
function likeness(a: Bag, b: Bag): number {
  const [small, large] = a.size < b.size ? [a, b] : [b, a];
  let common = 0;
  for (const [token, count] of small.counts) common += Math.min(count, large.counts.get(token) ?? 0);
  return common === 0 ? 0 : (2 * common) / (a.size + b.size);
}

/** The most alike of the candidates, the first among equals; none if none has anything in common. */
export function mostAlike<Item>(bag: Bag, candidates: Iterable<readonly [Item, Bag]>): Item | undefined {
  let best: Item | undefined;
  let highest = 0;
  for (const [item, other] of candidates) {
    const score = likeness(bag, other);
    if (score > highest) [best, highest] = [item, score];
  }
  return best;
}
