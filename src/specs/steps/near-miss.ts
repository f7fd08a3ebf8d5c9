import { appendTo } from "../../model/collections.js";
import { joinProse, type Prose, proseAt, replaceProse, sliceProse } from "../markdown/prose.js";
import type { StepLibrary } from "./library.js";

interface NearMiss {
  readonly word: string;
  /** Absent when `word` is a value that no parameter takes. */
  readonly meant?: string;
  readonly expression: string;
}

/** Shorter words are one letter from too many others. */
const words = /\p{L}{3,30}/gu;
/** What `{int}` does not take: `1,000`, `2.5`, a typographer's minus, or a `<header>` that no table fills. */
const awkwardValues = /<[^<>]+>|[−–]?\d+(?:[,._' ]\d+)+|[−–]\d+/g;
const longestSentence = 300;

/** A word, and each word that is one letter shorter. Two words that share one of these are a slip apart. */
function shortenings(word: string): string[] {
  return [word, ...Array.from(word, (_, index) => word.slice(0, index) + word.slice(index + 1))];
}

/** Finds the sentences that were mistyped before they ever ran, which no baseline can know about. */
export class NearMissFinder {
  private readonly vocabulary: Set<string> = new Set();
  private readonly byShortening: Map<string, string[]> = new Map();

  constructor(private readonly library: StepLibrary) {
    for (const { expression } of library.steps) {
      const literal = expression
        .normalize()
        .toLowerCase()
        .replace(/\{[^}]*\}/g, " ");
      for (const [word] of literal.matchAll(words)) this.vocabulary.add(word);
    }
    for (const word of this.vocabulary) for (const key of shortenings(word)) appendTo(this.byShortening, key, word);
  }

  /** For a sentence that matches nothing, given without its closing punctuation. */
  check(sentence: Prose): NearMiss | undefined {
    if (sentence.text.length > longestSentence) return undefined;
    return this.misspelling(sentence) ?? this.unfitValue(sentence);
  }

  private misspelling(sentence: Prose): NearMiss | undefined {
    for (const { 0: word, index } of sentence.text.matchAll(words)) {
      const typed = word.toLowerCase();
      const alike = this.vocabulary.has(typed)
        ? [typed]
        : shortenings(typed).flatMap((key) => this.byShortening.get(key) ?? []);
      for (const meant of new Set(alike.filter((other) => other !== word))) {
        const [before, after] = [sliceProse(sentence, 0, index), sliceProse(sentence, index + word.length)];
        const [match] = this.library.match(joinProse([before, proseAt(meant, 0), after]));
        if (match) return { word, meant, expression: match.step.expression };
      }
    }
    return undefined;
  }

  /** Tries a plain number for each awkward value alone, and then for all of them. */
  private unfitValue(sentence: Prose): NearMiss | undefined {
    const values = [...new Set(sentence.text.match(awkwardValues))];
    for (const [index, word] of [...values, ...values.slice(0, 1)].entries()) {
      const isSuspect = (value: string): boolean => value === word || index === values.length;
      const [match] = this.library.match(
        replaceProse(sentence, awkwardValues, ([value]) => (isSuspect(value) ? "1" : undefined)),
      );
      if (match) return { word, expression: match.step.expression };
    }
    return undefined;
  }
}
