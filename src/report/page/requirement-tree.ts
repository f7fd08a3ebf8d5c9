import { byRequirement } from "../../model/requirements.js";
import { childrenOf } from "../../model/tree.js";
import { describeProof, requirementTree } from "../../output/verdicts.js";
import type { RequirementsData } from "../report-data.js";
import { html } from "./dom.js";
import { evidenceOf, type RequirementDetail } from "./evidence.js";
import { badge, tag } from "./parts.js";

const deepestIndent = 8;
const mostOpenAtFirst = 20;

/** One requirement in the list. Its row is built when first shown, and its evidence when first opened. */
export class RequirementRow {
  private disclosure?: HTMLDetailsElement;
  private searchText?: string;

  constructor(
    readonly detail: RequirementDetail,
    private readonly depth: number,
    private readonly root: string,
  ) {}

  /** `asContext` dims a row that is there only as the ancestor of a match. */
  item(asContext: boolean): HTMLElement {
    const style = `--depth:${Math.min(this.depth, deepestIndent)}`;
    return html("li", { class: asContext && "context", "aria-level": this.depth + 1, style }, this.built());
  }

  /** Whether its own evidence, as opposed to a child's, keeps it from being verified. */
  get fallsShort(): boolean {
    const { testCases, requirement } = this.detail;
    return testCases.some(({ status }) => status !== "VERIFIED") || requirement.proof?.status === "fail";
  }

  open(): void {
    this.addEvidence();
    this.built().open = true;
  }

  focus(): void {
    this.built().scrollIntoView({ block: "center" });
    this.built().querySelector("summary")?.focus({ preventScroll: true });
  }

  mentions(words: readonly string[]): boolean {
    const { requirement, testCases } = this.detail;
    this.searchText ??= searchable(
      [
        requirement.id,
        requirement.title,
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
    const { id, title, verdict, proof } = this.detail.requirement;
    const marked = proof && (proof.stale || proof.waived || proof.status !== "pass");
    const summary = html(
      "summary",
      {},
      html("code", {}, id),
      html("span", { class: "title" }, title),
      marked && tag(describeProof(proof), proof.status === "fail" ? "bad" : "doubtful"),
      badge(verdict),
    );
    summary.addEventListener("click", () => this.addEvidence());
    this.disclosure = html("details", {}, summary);
    return this.disclosure;
  }

  private addEvidence(): void {
    if (this.built().childElementCount === 1) this.built().append(evidenceOf(this.detail, this.root));
  }
}

/** Search ignores case and accents. */
export function searchable(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** The rows in tree order, with the first few that fall short already open. */
export function requirementRows({ verification, root }: RequirementsData): RequirementRow[] {
  const tree = requirementTree(verification);
  const children = childrenOf(tree.map(({ item }) => item));
  const testCases = byRequirement(
    Object.entries(verification.testCases).map(([id, testCase]) => ({ id, ...testCase })),
  );
  const rows = tree.map(
    ({ item, depth }) =>
      new RequirementRow(
        { requirement: item, testCases: testCases.get(item.id) ?? [], children: children.get(item.id) ?? [] },
        depth,
        root,
      ),
  );
  for (const row of rows.filter(({ fallsShort }) => fallsShort).slice(0, mostOpenAtFirst)) row.open();
  return rows;
}
