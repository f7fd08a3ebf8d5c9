import { groupBy } from "../model/collections.js";
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import { formatPlace } from "../model/location.js";
import { quoted } from "../model/wording.js";
import {
  type Block,
  type Cell,
  type CodeBlock,
  type Part,
  type Passage,
  parseMarkdown,
  type TableBlock,
} from "./markdown/parse.js";
import { type Prose, replaceProse, type Source, sliceProse, written } from "./markdown/prose.js";
import { bareRange, splitSentences } from "./markdown/sentences.js";
import {
  type ExampleFailure,
  type ExampleHeading,
  failure,
  type Position,
  type RecordedSentence,
  type Section,
} from "./report.js";
import type { Match, StepLibrary } from "./steps/library.js";
import type { NearMissFinder } from "./steps/near-miss.js";

export interface PlannedStep extends Match {
  readonly sentence: string;
  readonly position: Position;
  readonly attachment?: Block;
  readonly expectedError?: CodeBlock;
}

export interface Example {
  readonly heading: ExampleHeading;
  readonly source: Source;
  readonly steps: readonly PlannedStep[];
  /** Why it fails without being run. */
  readonly faults: readonly ExampleFailure[];
}

/** A passage as drift detection sees it, executable or not. */
export interface Paragraph {
  readonly position: Position;
  readonly sentences: readonly (RecordedSentence & { readonly position: Position })[];
}

interface DocumentPlan {
  readonly source: Source;
  readonly sections: readonly Section[];
  readonly examples: readonly Example[];
  readonly paragraphs: readonly Paragraph[];
  readonly warnings: readonly Diagnostic[];
}

interface Sentence {
  readonly prose: Prose;
  /** What it matches in each row. */
  readonly matches: readonly (readonly Match[])[];
  /** The first expression that it matches in any row. */
  readonly step?: string;
  /** The last step of a paragraph receives the blocks that follow it. */
  blocks: readonly Block[];
}

export function planDocument(source: Source, library: StepLibrary, finder: NearMissFinder): DocumentPlan {
  const { passages, sections } = parseMarkdown(source);
  const plans = passages.map((passage) => new PassagePlan(passage, source, library));
  return {
    source,
    sections,
    examples: plans.flatMap((plan) => plan.examples()),
    paragraphs: plans.map((plan) => plan.paragraph()),
    warnings: plans.flatMap((plan) => [...plan.warnings(), ...plan.nearMisses(finder)]),
  };
}

class PassagePlan {
  private readonly table: TableBlock | undefined;
  private readonly rows: readonly Row[];
  private readonly sentences: readonly Sentence[];
  private readonly executable: readonly Sentence[];

  constructor(
    private readonly passage: Passage,
    private readonly source: Source,
    private readonly library: StepLibrary,
  ) {
    this.table = tableOfExamples(passage);
    this.rows = this.table ? rowsOf(this.table) : [{ cells: new Map(), start: passage.start }];
    this.sentences = passage.parts.flatMap((part) => this.sentencesOf(part));
    this.executable = this.sentences.filter(({ step }) => step !== undefined);
  }

  paragraph(): Paragraph {
    return {
      position: this.source.position(this.passage.start),
      sentences: this.sentences.map(({ prose, step }) => ({
        text: written(prose),
        step,
        position: this.source.span(prose),
      })),
    };
  }

  examples(): Example[] {
    return this.executable.length === 0 ? [] : this.rows.map((row, index) => this.example(row, index));
  }

  warnings(): Diagnostic[] {
    const { source, executable } = this;
    const at = (offset: number): Position & { file: string } => ({ file: source.file, ...source.position(offset) });
    if (this.table?.rows.length === 0) return [diagnostic("empty-table", {}, at(this.table.start))];
    if (executable.length === 0) return [];
    const blocks = executable.flatMap((sentence) => sentence.blocks);
    const checks =
      blocks.some(({ kind }) => kind === "error") ||
      executable.some(({ matches }) => matches.flat().some(({ step }) => step.kind === "sensor"));
    const used = new Set([...executable.map(({ prose }) => prose), ...blocks.flatMap(proseOf)].flatMap(placeholdersIn));
    return [
      ...(checks ? [] : [diagnostic("no-sensor", {}, at(this.passage.start))]),
      ...(this.table?.headers ?? [])
        .filter(({ text }) => !used.has(text))
        .map(({ text, offsets, start }) => diagnostic("unused-column", { header: text }, at(offsets[0] ?? start))),
      ...executable
        .flatMap((sentence) => spareBlocks(sentence.blocks))
        .map(({ start }) => diagnostic("unused-attachment", {}, at(start))),
    ];
  }

  nearMisses(finder: NearMissFinder): Diagnostic[] {
    const { source, rows } = this;
    return this.sentences.flatMap(({ prose, step }) => {
      const miss = step === undefined && rows[0] && finder.check(filled(bare(prose), rows[0]));
      return miss ? [diagnostic("near-miss", miss, { file: source.file, ...source.span(prose) })] : [];
    });
  }

  /** The first column that a namesake hides, and the first cell that has no column. */
  private lostCells(headers: readonly Cell[], extraCells: readonly (Cell | undefined)[]): ExampleFailure[] {
    const repeated = [...groupBy(headers, ({ text }) => text).values()].find((same) => same.length > 1)?.[1];
    const extra = extraCells.find((cell) => cell !== undefined);
    const at = (cell: Cell): Position => this.source.span(cell, cell.start);
    return [
      ...(repeated ? [failure("repeated-column", { header: repeated.text }, at(repeated))] : []),
      ...(extra ? [failure("extra-cell", { text: extra.text }, at(extra))] : []),
    ];
  }

  private sentencesOf(part: Part): Sentence[] {
    const matchIn = (row: Row, sentence: Prose): Match[] => this.library.match(filled(bare(sentence), row));
    const isStep = (sentence: Prose): boolean => this.rows.some((row) => matchIn(row, sentence).length > 0);
    const text = withoutFormatting(part.prose, this.table?.headers ?? []);
    const sentences = splitSentences(text, isStep).map((prose): Sentence => {
      const matches = this.rows.map((row) => matchIn(row, prose));
      return { prose, matches, step: matches.flat()[0]?.step.expression, blocks: [] };
    });
    const last = sentences.findLast(({ step }) => step !== undefined);
    if (last) last.blocks = part.blocks.filter((block) => block !== this.table);
    return sentences;
  }

  private example(row: Row, index: number): Example {
    const { source, passage } = this;
    const steps: PlannedStep[] = [];
    const faults = this.lostCells(this.table?.headers.filter(({ text }) => text !== "") ?? [], [
      this.table?.extraCells[index],
    ]);
    const rowPosition = source.position(row.start);
    const texts = this.executable.map(({ prose, matches, step: expression = "", blocks }) => {
      const sentence = written(filled(prose, row));
      const position = this.table ? rowPosition : source.span(prose);
      const [match, ...others] = matches[index] ?? [];
      if (!match) faults.push(failure("unmatched-row", { sentence, expression }, position));
      else if (others.length > 0) {
        const named = [match, ...others].map(({ step }) => `${quoted(step.expression)} (${formatPlace(step.place)})`);
        faults.push(failure("ambiguous-step", { sentence, steps: named }, position));
      } else if (match.step.kind === "sensor" && match.captures.length + blocks.length === 0) {
        faults.push(failure("nothing-to-compare", { expression: match.step.expression }, position));
      } else steps.push({ ...match, sentence, position, ...attach(blocks.map((block) => filledBlock(block, row))) });
      const { attachment } = attach(blocks);
      if (match && attachment?.kind === "table") {
        // A sensor is compared with every cell, whatever its header. A stimulus gets each row by its headers.
        faults.push(...this.lostCells(match.step.kind === "stimulus" ? attachment.headers : [], attachment.extraCells));
      }
      return sentence;
    });
    return {
      heading: { name: texts.join(" "), headings: passage.headings, position: rowPosition },
      source,
      steps,
      faults,
    };
  }
}

function bare(sentence: Prose): Prose {
  return sliceProse(sentence, ...bareRange(sentence.text));
}

function attach(blocks: readonly Block[]): Pick<PlannedStep, "attachment" | "expectedError"> {
  return {
    attachment: blocks.find(({ kind }) => kind !== "error"),
    expectedError: blocks.find((block): block is CodeBlock => block.kind === "error"),
  };
}

function spareBlocks(blocks: readonly Block[]): Block[] {
  const { attachment, expectedError } = attach(blocks);
  return blocks.filter((block) => block !== attachment && block !== expectedError);
}

function proseOf(block: Block): readonly Prose[] {
  return block.kind === "table" ? block.rows.flat() : [block.content];
}

function filledBlock(block: Block, row: Row): Block {
  if (block.kind !== "table") return { ...block, content: filled(block.content, row) };
  return { ...block, rows: block.rows.map((cells) => cells.map((cell) => ({ ...cell, ...filled(cell, row) }))) };
}

/** The values that one example takes from a table of examples, by header. */
interface Row {
  readonly cells: ReadonlyMap<string, Cell>;
  readonly start: number;
}

const placeholder = /<([^<>]+)>/g;
/** A code span, which is left alone; a line break; a tag of emphasis; the mark of a footnote. */
const formatting =
  /(\uFDD0[^\uFDD0]*\uFDD0)|(\s?<br ?\/?>\s?)|<\/?(?:b|i|u|em|strong|kbd|code|mark|span|sub|sup|small)>|(?<=\S)\[\^[\w-]{1,40}\](?= |$|[.,:;!?])/g;

function placeholdersIn({ text }: Prose): string[] {
  return Array.from(text.matchAll(placeholder), ([, name = ""]) => name);
}

/** The first table that has a header which the passage echoes as `<header>`. */
function tableOfExamples({ parts }: Passage): TableBlock | undefined {
  const echoed = new Set(parts.flatMap(({ prose }) => placeholdersIn(prose)));
  return parts
    .flatMap(({ blocks }: Part): Block[] => blocks)
    .filter((block) => block.kind === "table")
    .find(({ headers }) => headers.some(({ text }) => echoed.has(text)));
}

function rowsOf({ headers, rows }: TableBlock): Row[] {
  return rows.map((cells) => ({
    cells: new Map(cells.map((cell, index) => [headers[index]?.text ?? "", cell])),
    start: cells[0]?.start ?? 0,
  }));
}

/** The text keeps its cell's place, so that a wrong value is reported in the table. */
function filled(prose: Prose, { cells }: Row): Prose {
  return cells.size === 0 ? prose : replaceProse(prose, placeholder, ([, name = ""]) => cells.get(name));
}

/** Emphasis written as HTML is ignored like any other, unless a header has the tag's name. */
function withoutFormatting(prose: Prose, headers: readonly Cell[]): Prose {
  return replaceProse(prose, formatting, ([tag, code, lineBreak]) => {
    if (code || headers.some(({ text }) => tag === `<${text}>`)) return undefined;
    return lineBreak ? " " : "";
  });
}
