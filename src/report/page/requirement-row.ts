import { groupByEach } from "../../model/collections.js";
import { byRequirement } from "../../model/requirements.js";
import { childrenOf } from "../../model/tree.js";
import { describeProof } from "../../output/verdicts.js";
import { doubts, type RequirementsData } from "../report-data.js";
import { html } from "./dom.js";
import type { EvidenceView, RequirementDetail } from "./evidence.js";
import { outline } from "./outline.js";
import { badge, tag } from "./parts.js";

const deepestIndent = 8;

/** One requirement at one place in the tree. Its row is built when first shown, and its evidence when first opened. */
export class RequirementRow {
  private disclosure?: HTMLDetailsElement;
  private searchText?: string;
  private opened = false;

  constructor(
    readonly detail: RequirementDetail,
    readonly depth: number,
    private readonly under: string | undefined,
    private readonly evidence: EvidenceView,
  ) {}

  /** Tells apart the places of a requirement that has several parents. */
  get key(): string {
    return JSON.stringify([this.under, this.detail.requirement.id]);
  }

  /** Whether this is its place under its first parent, where its children follow it. */
  get isHome(): boolean {
    return this.under === this.detail.requirement.parents[0];
  }

  /** `asContext` dims a row that is there only as the ancestor of a match. */
  item(asContext: boolean): HTMLElement {
    const style = `--depth:${Math.min(this.depth, deepestIndent)}`;
    const attributes = {
      class: asContext && "context",
      "aria-level": this.depth + 1,
      "data-landmark": this.key,
      style,
    };
    return html("li", attributes, this.built());
  }

  /** Whether something of its own, as opposed to a child's, keeps it from being verified. */
  get fallsShort(): boolean {
    const {
      testCases,
      requirement: { proof, approval },
    } = this.detail;
    return (
      testCases.some(({ status }) => status !== "VERIFIED") ||
      (proof?.verifiedAt !== undefined && proof.status !== "pass") ||
      approval?.status === "suspect"
    );
  }

  get open(): boolean {
    return this.disclosure?.open ?? this.opened;
  }

  set open(open: boolean) {
    this.opened = open;
    if (!this.disclosure) return;
    this.disclosure.open = open;
    if (open) this.addEvidence();
  }

  /** Moves the keyboard to the row, or to one of its test cases, and returns that element. */
  focus(testCase?: string): HTMLElement | null {
    const target =
      [...this.built().querySelectorAll<HTMLElement>(".test-case")].find(({ dataset }) => dataset.id === testCase) ??
      this.built().querySelector("summary");
    target?.focus({ preventScroll: true });
    return target;
  }

  mentions(words: readonly string[]): boolean {
    if (words.length === 0) return true;
    const { requirement, testCases } = this.detail;
    this.searchText ??= searchable(
      [
        requirement.id,
        requirement.title,
        requirement.description,
        ...Object.values(requirement.attributes ?? {}),
        ...testCases.flatMap(({ id, title, backing }) => [
          id,
          title,
          ...backing.flatMap(({ name, suite, message }) => [name, suite, message]),
        ]),
      ].join("\n"),
    );
    return words.every((word) => this.searchText?.includes(word));
  }

  private built(): HTMLDetailsElement {
    if (this.disclosure) return this.disclosure;
    const { id, title, verdict, proof, parents } = this.detail.requirement;
    const marked = proof && (proof.stale || proof.waived || proof.manual || proof.status !== "pass");
    const summary = html(
      "summary",
      {},
      html("code", {}, id),
      html("span", { class: "title", dir: "auto" }, title),
      parents.length > 1 && tag("shared"),
      marked && tag(describeProof(proof), proof.status === "fail" ? "bad" : "doubtful"),
      this.detail.doubts.map((doubt) => tag(doubt, "doubtful")),
      badge(verdict),
    );
    summary.addEventListener("click", () => this.addEvidence());
    this.disclosure = html("details", {}, summary);
    this.open = this.opened;
    return this.disclosure;
  }

  private addEvidence(): void {
    if (this.built().childElementCount === 1) this.built().append(this.evidence.of(this.detail));
  }
}

/** Search ignores case and accents. */
export function searchable(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** The rows in tree order. */
export function requirementRows(data: RequirementsData, evidence: EvidenceView): RequirementRow[] {
  // The model's order: an object puts ids that are numbers before all others.
  const requirements = data.traceability.requirements.flatMap(({ id }) => {
    const verdict = data.verification.requirements[id];
    return verdict ? { id, ...verdict } : [];
  });
  const children = childrenOf(requirements);
  const testCases = byRequirement(Object.entries(data.verification.testCases).map(([id, it]) => ({ id, ...it })));
  const raised = groupByEach(doubts, (doubt) => data.doubted[doubt]);
  return outline(requirements).map(
    ({ item, depth, under }) =>
      new RequirementRow(
        {
          requirement: item,
          testCases: testCases.get(item.id) ?? [],
          children: children.get(item.id) ?? [],
          doubts: raised.get(item.id) ?? [],
        },
        depth,
        under,
        evidence,
      ),
  );
}
