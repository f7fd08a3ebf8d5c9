import { codeMark, type Prose, sliceProse, trimProse } from "./prose.js";

/** Each opening mark, and what closes it. An apostrophe inside a word closes nothing. */
const closers: ReadonlyMap<string, RegExp> = new Map([
  [codeMark, /\uFDD0/g],
  ['"', /(?<!\\)"/g],
  ["'", /(?<=\S)'(?![\p{L}\p{N}])/gu],
  ["“", /”/g],
  ["‘", /’(?![\p{L}\p{N}])/gu],
  ["„", /[“”]/g],
  ["«", /»/g],
  ["「", /」/g],
  ["『", /』/g],
]);

/** An opening mark, or a run of stops with the brackets that it closes. The `"` of `5"` opens nothing. */
const landmark = /[\uFDD0“‘„«「『]|(?<![\p{L}\p{N}\uFDD0.!?])["'](?=\S)|[\p{Sentence_Terminal}…]+[)\]]*/gu;
const stop = /[\p{Sentence_Terminal}…]/u;
const wideStop = /[。！？]/;

/** Abbreviations that lead into something, and so never end a sentence. */
const leading =
  /(?:^|[^\p{L}.])(?:Mrs?|Ms|Mx|Dr|Prof|Mme|Sra|[eE]\. ?g|[iI]\. ?e|[zZ]\. ?B|[dD]\. ?h|[vV]s|[cC]f|viz|[aA]pprox|bzw|ca)$/u;
/** Initials, and abbreviations that may also be a sentence's last word. */
const trailing =
  /(?:^|[\s.(])(?:\p{L}|etc|al|inc|incl|excl|ltd|co|corp|jr|sr|st|no|nr|fig|vol|sec|min|max|dept|est|ave|pp|oz|lbs?|pcs|qty|usw|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)$/iu;

interface Ending {
  readonly end: number;
  /** The text alone does not say: "plan B. Shipping is free" beside "J. Smith pays". */
  readonly doubtful: boolean;
}

/** Past this, a run of doubtful stops is not one sentence, and trying it again at each would be quadratic. */
const longestRejoined = 500;

/**
 * The sentences of a paragraph, each with its closing punctuation. A doubtful stop ends a sentence when a step follows
 * it, or when a step comes before it and would be lost by reading on.
 */
export function splitSentences(prose: Prose, isStep: (sentence: Prose) => boolean): Prose[] {
  const endings = endingsOf(prose.text);
  const between = (start: number, end: number): Prose => trimProse(sliceProse(prose, start, end));
  const sentences: Prose[] = [];
  let start = 0;
  for (const [index, { end, doubtful }] of endings.entries()) {
    const sentence = between(start, end);
    if (doubtful && end - start < longestRejoined) {
      const next = endings[index + 1]?.end ?? end;
      if (!isStep(between(end, next)) && (!isStep(sentence) || isStep(between(start, next)))) continue;
    }
    if (sentence.text !== "") sentences.push(sentence);
    start = end;
  }
  return sentences;
}

function endingsOf(text: string): Ending[] {
  const endings: Ending[] = [];
  const neverClosed = new Set<string>();
  landmark.lastIndex = 0;
  for (let found = landmark.exec(text); found; found = landmark.exec(text)) {
    const [mark] = found;
    const closer = closers.get(mark);
    if (!closer) {
      const ending = endingAtStop(text, found.index, mark);
      if (ending) endings.push(ending);
    } else if (!neverClosed.has(mark)) {
      closer.lastIndex = landmark.lastIndex;
      if (!closer.test(text)) {
        neverClosed.add(mark);
        continue;
      }
      const end = closer.lastIndex;
      landmark.lastIndex = end;
      const quotesAStop = mark !== codeMark && stop.test(text[end - 2] ?? "");
      if (quotesAStop && couldStartSentence(text, end)) endings.push({ end, doubtful: true });
    }
  }
  return [...endings, { end: text.length, doubtful: false }];
}

function endingAtStop(text: string, at: number, mark: string): Ending | undefined {
  const end = at + mark.length;
  if (wideStop.test(mark)) return { end, doubtful: false };
  if (text[end] !== " ") return undefined;
  const before = text.slice(Math.max(0, at - 8), at);
  if (mark === "." && leading.test(before)) return undefined;
  const doubtful = mark === "." ? trailing.test(before) : /^\.\.\.|…|[)\]]/.test(mark);
  return doubtful && !couldStartSentence(text, end) ? undefined : { end, doubtful };
}

function couldStartSentence(text: string, at: number): boolean {
  return /^ [^\p{Ll}]/u.test(text.slice(at, at + 3));
}

/** The range of a sentence or an expression that is left without the punctuation around it. */
export function bareRange(text: string): [start: number, end: number] {
  let end = text.length;
  while (end > 0 && /[\p{Sentence_Terminal}…:;,：\s]/u.test(text[end - 1] ?? "")) end--;
  return [/^[¿¡]/.test(text) ? 1 : 0, end];
}
