import type { Place } from "../../model/location.js";
import type { ProofStanding } from "../../model/proofs.js";
import { detailOf } from "../../model/requirements.js";
import type { Backing, TestCaseVerdict } from "../../model/verification.js";
import { describeProof, type IdentifiedVerdict } from "../../output/verdicts.js";
import { type Content, html } from "./dom.js";
import { badge, linkTo, longList, place, tag } from "./parts.js";

export type IdentifiedTestCase = TestCaseVerdict & { readonly id: string };

export interface RequirementDetail {
  readonly requirement: IdentifiedVerdict;
  readonly testCases: readonly IdentifiedTestCase[];
  readonly children: readonly IdentifiedVerdict[];
}

/** What an opened requirement shows. `root` is where the verification's paths start. */
export function evidenceOf({ requirement, testCases, children }: RequirementDetail, root: string): HTMLElement {
  const at = (location: Place): HTMLElement =>
    place(root === "." ? location : { ...location, file: `${root}/${location.file}` });
  const { id, type, status, proof, parents, location, verdict } = requirement;
  const detail = detailOf(requirement);
  const attributes = Object.entries(requirement.attributes ?? {}).map(([name, value]) => tag(`${name}: ${value}`));
  const behind = verdict === "VERIFIED" ? [] : children.filter((child) => child.verdict === verdict);
  return html(
    "div",
    { class: "evidence" },
    html("p", { class: "facts" }, linkTo(id), tag(type), status && tag(status), attributes, at(location)),
    detail && html("p", { class: "description" }, detail),
    parents.length > 1 &&
      html(
        "div",
        { class: "through" },
        "Its parents are",
        longList("inline", parents, (parent) => linkTo(parent)),
      ),
    testCases.map((testCase) =>
      html(
        "div",
        { class: "test-case" },
        html("p", {}, html("code", {}, testCase.id), " ", testCase.title),
        testCase.backing.length === 0 &&
          html(
            "p",
            { class: "quiet" },
            "It has no evidence. Give it a test, or an evidence block, at ",
            at(testCase.location),
          ),
        longList("backing", testCase.backing, (row) => backingRow(row, at)),
      ),
    ),
    proof && proofRow(proof),
    behind.length > 0 &&
      html(
        "div",
        { class: "through" },
        `It is ${verdict.toLowerCase()} through`,
        longList("inline", behind, (child) => linkTo(child.id)),
      ),
    verdict === "UNTESTED" && children.length === 0 && html("p", { class: "quiet" }, "No test case verifies it."),
  );
}

function backingRow(
  { kind, name, suite, file, status, flaky, message, location }: Backing,
  at: (location: Place) => Content,
): Content {
  return [
    html(
      "p",
      { class: "row" },
      badge(status),
      tag(kind),
      html("span", {}, suite && html("span", { class: "quiet" }, `${suite} › `), name),
      file && html("span", { class: "quiet" }, file),
      flaky && tag("flaky", "doubtful"),
      location && at(location),
    ),
    status !== "pass" && message && html("pre", { tabindex: 0 }, message),
  ];
}

function proofRow(proof: ProofStanding): HTMLElement {
  return html(
    "div",
    { class: "test-case" },
    html(
      "p",
      { class: "row" },
      badge(proof.status),
      tag("proof"),
      describeProof(proof),
      html("a", { href: "#/proofs" }, "History"),
    ),
    proof.notes && html("pre", { tabindex: 0 }, proof.notes),
  );
}
