import type { IntentReport } from "../../model/architecture.js";
import { groupByEach } from "../../model/collections.js";
import { describeChanges } from "../../model/fingerprint.js";
import type { Place } from "../../model/location.js";
import type { ProofStanding } from "../../model/proofs.js";
import { detailOf } from "../../model/requirements.js";
import type { HollowTest } from "../../model/strength.js";
import type {
  ApprovalStanding,
  Backing,
  ReportedTest,
  ReportProvenance,
  TestCaseVerdict,
} from "../../model/verification.js";
import { describeProof, type IdentifiedVerdict } from "../../output/verdicts.js";
import type { Doubt, RequirementsData } from "../report-data.js";
import { leniencies } from "./architecture.js";
import { type Content, html } from "./dom.js";
import { heldToSpec } from "./obligations.js";
import {
  badge,
  difference,
  linkTo,
  longList,
  mark,
  place,
  quiet,
  row,
  sentence,
  signature,
  tag,
  testName,
  time,
  verbatim,
  words,
} from "./parts.js";
import { proofBadge } from "./proofs.js";
import { stampOf } from "./provenance.js";
import { coverageOf, strengthOf } from "./strength.js";

export type IdentifiedTestCase = TestCaseVerdict & { readonly id: string };

export interface RequirementDetail {
  readonly requirement: IdentifiedVerdict;
  readonly testCases: readonly IdentifiedTestCase[];
  readonly children: readonly IdentifiedVerdict[];
  readonly doubts: readonly Doubt[];
}

/** What an opened requirement shows: the answer to "why should I believe this?". */
export class EvidenceView {
  private readonly reports: ReadonlyMap<string, ReportProvenance>;
  private readonly hollowTests: ReadonlyMap<string, readonly HollowTest[]>;
  private readonly unnamedTests: ReadonlyMap<string, readonly ReportedTest[]>;

  constructor(
    private readonly data: RequirementsData,
    private readonly architecture: IntentReport | undefined,
  ) {
    this.reports = new Map(data.verification.provenance.reports.map((report) => [report.path, report]));
    this.unnamedTests = new Map(data.unnamedTests);
    this.hollowTests = groupByEach(data.hollowTests, ({ testCases }) => testCases);
  }

  of({ requirement, testCases, children, doubts }: RequirementDetail): HTMLElement {
    const { approval, proof, strength, coverage } = requirement;
    const alone = testCases.length + children.length === 0 && !proof;
    const parts: [string, Content][] = [
      ["Requirement", this.statement(requirement)],
      ["Approval", approvalOf(approval)],
      ["Evidence", testCases.length > 0 && testCases.map((testCase) => this.testCase(testCase))],
      ["Evidence", alone && quiet("No test case verifies it.")],
      ["Children", longList("inline", children, ({ id, verdict }) => [linkTo(id), " ", badge(verdict)], 20)],
      ["Proof", proof && proofOf(proof)],
      ["Strength", strength && strengthOf(strength, doubts.includes("weak"), (location) => this.at(location))],
      ["Strength", !strength && testCases.some(({ reports }) => reports) && quiet("It was not measured.")],
      ["Code run", coverage && coverageOf(coverage)],
    ];
    return html(
      "dl",
      { class: "evidence" },
      parts.map(([label, content]) => content && [html("dt", {}, label), html("dd", {}, content)]),
    );
  }

  /** The verification's paths start at the project root, and the reader's at the working directory. */
  private at(location: Place): HTMLElement {
    const { root } = this.data;
    return place(root === "." ? location : { ...location, file: `${root}/${location.file}` });
  }

  private statement(requirement: IdentifiedVerdict): Content {
    const { id, type, status, parents, attributes = {}, location } = requirement;
    const description = detailOf(requirement);
    return [
      row(
        linkTo(id),
        tag(words(type)),
        status && tag(status),
        Object.entries(attributes).map(([name, value]) => tag([words(name), ": ", words(value)])),
        parents.length > 0 && [html("span", { class: "quiet" }, "part of"), parents.map(linkTo)],
        this.at(location),
      ),
      description && html("p", { class: "description" }, description),
    ];
  }

  private testCase({ id, title, implicit, backing, reports = [], location }: IdentifiedTestCase): HTMLElement {
    return html(
      "div",
      { class: "test-case", "data-id": id, tabindex: -1 },
      html("p", {}, html("code", {}, id), " ", implicit ? "The tests that carry its id" : words(title)),
      backing.length === 0 && quiet("It has no evidence. Give it a test, or an evidence block, at ", this.at(location)),
      longList("backing", backing, (entry) => this.entry(entry)),
      longList(
        "tests quiet",
        this.unnamedTests.get(id) ?? [],
        (test) => row("Reported:", testName(test), tag(test.status)),
        10,
      ),
      longList("backing", this.hollowTests.get(id) ?? [], ({ warning: { message, location } }) =>
        html("p", { class: "caution" }, mark("hollow"), sentence(message), " ", location && place(location)),
      ),
      reports
        .flatMap((path) => this.reports.get(path) ?? [])
        .map((report) =>
          html(
            "p",
            { class: "row origin" },
            "Read from",
            this.at({ file: report.path }),
            badge(report.freshness),
            html("span", {}, stampOf(report)),
          ),
        ),
    );
  }

  private entry(backing: Backing): Content {
    const { kind, name, file, status, flaky, stale, message, location, attestation } = backing;
    return [
      row(
        (!stale || status === "pass") && badge(status),
        stale && badge("stale"),
        tag(kind),
        testName(backing),
        file && place({ file }),
        flaky && tag("flaky", "doubtful"),
        location && this.at(location),
      ),
      attestation ? this.attested(attestation) : status !== "pass" && message && verbatim(message),
      kind === "concern" && this.architecture && concernOf(name, this.architecture),
    ];
  }

  private attested(attestation: NonNullable<Backing["attestation"]>): Content {
    const { wayToRoot, pictures } = this.data;
    return [
      quiet("Attested ", signature(attestation)),
      attestation.note && html("blockquote", { dir: "auto" }, attestation.note),
      longList("attachments", attestation.attachments, ({ path, hash }) => {
        const href = `./${wayToRoot}/${path}`.split("/").map(encodeURIComponent).join("/");
        return [
          pictures[hash] && html("img", { src: pictures[hash], alt: `The attachment ${path}` }),
          row(html("a", { class: "id", href }, path), html("code", { class: "place" }, hash)),
        ];
      }),
    ];
  }
}

/** What a concern's pass lets through, and whether the code was held to its specs. */
function concernOf(name: string, report: IntentReport): Content {
  const letThrough = report.concerns.flatMap((concern) => (concern.name === name ? leniencies(concern, report) : []));
  const obligations = report.obligations.filter(({ concern }) => concern === name);
  return [
    letThrough.length > 0 && row(letThrough),
    longList("obligations", obligations, (it) =>
      row(html("a", { href: "#/architecture" }, `${it.pattern} on ${it.target}`), heldToSpec(it)),
    ),
  ];
}

function approvalOf(approval: ApprovalStanding | undefined): Content {
  if (!approval) return quiet("Nobody has approved it.");
  const { status, reason, changes } = approval;
  return [
    row(
      badge(status),
      html("span", { class: "quiet" }, status === "suspect" && "It was approved ", signature(approval)),
    ),
    reason && html("blockquote", { dir: "auto" }, reason),
    changes.map((change) => [
      html("p", {}, `Since then, ${describeChanges([change])}:`),
      difference(change.before, change.after),
    ]),
  ];
}

function proofOf(proof: ProofStanding): Content {
  return [
    row(
      proofBadge(proof),
      describeProof(proof),
      proof.verifiedAt !== undefined && html("span", { class: "quiet" }, time(proof.verifiedAt)),
      html("a", { href: "#/proofs" }, "History"),
    ),
    proof.notes && verbatim(proof.notes),
  ];
}
