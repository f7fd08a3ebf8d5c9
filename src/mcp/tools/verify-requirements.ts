import { posix } from "node:path";
import * as z from "zod/mini";
import { appendTo } from "../../model/collections.js";
import { inputError } from "../../model/diagnostic.js";
import { formatPlace, type Place } from "../../model/location.js";
import { survivorSentence } from "../../model/strength.js";
import { nearestName } from "../../model/suggestion.js";
import { withDescendants } from "../../model/tree.js";
import { type RequirementVerdict, type Verification, verdicts } from "../../model/verification.js";
import { didYouMean, quoted } from "../../model/wording.js";
import { selectionLines } from "../../output/verdicts.js";
import { survivorsOf } from "../../strength/index.js";
import { specOnlyNotes } from "../../verify/output/spec-only.js";
import { defineTool, described, gate, gateOf, modelArgument, name, onlyReads, place } from "../tool.js";

const change = z.object({ name: z.string(), before: z.optional(z.string()), after: z.optional(z.string()) });
const attestation = z.object({
  testCase: z.string(),
  status: z.string(),
  by: z.string(),
  at: z.string(),
  note: z.optional(z.string()),
});

const requirement = z.object({
  id: z.string(),
  verdict: z.enum(verdicts),
  title: z.string(),
  description: described(z.optional(z.string()), "Only for the requirement that `id` names."),
  attributes: z.optional(z.record(z.string(), z.string())),
  parents: z.optional(z.array(z.string())),
  at: place,
  proof: z.optional(z.object({ status: z.string(), stale: z.boolean(), notes: z.optional(z.string()) })),
  approval: described(
    z.optional(
      z.object({
        status: z.enum(["approved", "suspect"]),
        by: z.string(),
        at: z.string(),
        changes: z.readonly(z.array(change)),
      }),
    ),
    "It is suspect once it has changed. Only a person can approve it again.",
  ),
  attested: described(z.optional(z.array(attestation)), "Its manual checks that count."),
  strength: described(
    z.optional(z.object({ killed: z.number(), total: z.number(), score: z.number() })),
    "How many small changes to its code its own tests notice. `ddd strength` measures it.",
  ),
  coverage: described(
    z.optional(z.object({ covered: z.number(), total: z.number(), percent: z.number(), by: z.enum(["suite", "own"]) })),
    "How many lines of its code ran, under the whole suite or under its own tests.",
  ),
});

const survivor = z.object({
  requirement: z.string(),
  at: place,
  original: z.string(),
  replacement: z.string(),
  message: z.string(),
});

const problem = z.object({
  requirement: z.string(),
  testCase: z.string(),
  status: z.enum(["fail", "missing", "skip"]),
  kind: described(z.optional(z.string()), "The kind of evidence. Absent when the test case has none."),
  name: z.optional(z.string()),
  suite: z.optional(z.string()),
  message: z.optional(z.string()),
  at: place,
});

export const verifyRequirementsTool = defineTool({
  name: "verify_requirements",
  title: "Verify the requirements",
  description:
    "Each requirement's verdict, worst first, and the evidence that is failing or missing. It runs no test: it reads the configured test reports as the last run left them, so run the tests first, with `ddd verify --run` or followed by `ddd stamp`. A report that is stale verifies nothing.",
  annotations: onlyReads,
  input: {
    id: described(z.optional(name), "List only this requirement and its descendants."),
    where: described(
      z.optional(z.array(z.string())),
      'Verify only the requirements that fit each "attribute=value", and their descendants.',
    ),
    model: modelArgument,
  },
  output: {
    ...gate,
    selection: described(z.optional(z.string()), "What `where` kept."),
    summary: z.object({
      verified: z.number(),
      failing: z.number(),
      untested: z.number(),
      unverified: z.number(),
      total: z.number(),
    }),
    provenance: z.object({
      commit: z.nullable(z.string()),
      dirty: z.boolean(),
      reports: z.array(z.object({ path: z.string(), freshness: z.enum(["fresh", "stale", "unstamped"]) })),
    }),
    requirements: z.array(requirement),
    specOnly: described(
      z.optional(z.array(z.string())),
      "Obligations that passed with no driver or trace to hold the code to their spec.",
    ),
    problems: described(z.array(problem), "Each piece of evidence that did not pass, failures first."),
    survivors: described(
      z.optional(z.array(survivor)),
      "Changes to the code that a requirement's own tests did not notice. Add the assertion that each would break, then run `ddd strength`.",
    ),
  },
  async answer({ id: asked, where, model }, { options, inside }) {
    const { verifyRequirements } = await import("../../verify/verify.js");
    const report = await verifyRequirements({ ...options, where, model: model && inside(model) });
    const { verification, root } = report;
    const at = (location: Place): string => formatPlace({ ...location, file: posix.join(root, location.file) });
    const { provenance } = verification;
    const attested = attestationsOf(verification);
    const chosen = familyOf(verification, asked);
    const survivors = survivorsOf(chosen).map(({ id, survivor: { location, original, replacement, reason } }) => ({
      requirement: id,
      at: at(location),
      original,
      replacement,
      message: survivorSentence(id, reason),
    }));
    const specOnly = specOnlyNotes(verification);
    return {
      ...gateOf(report),
      selection: selectionLines(verification)[0],
      summary: verification.summary,
      provenance: { ...provenance, reports: provenance.reports.map(({ path, freshness }) => ({ path, freshness })) },
      requirements: [...chosen]
        .sort(([, a], [, b]) => verdicts.indexOf(a.verdict) - verdicts.indexOf(b.verdict))
        .map(
          ([
            id,
            { verdict, title, description, attributes, parents, location, proof, approval, strength, coverage },
          ]) => ({
            id,
            verdict,
            title,
            ...(id === asked?.normalize() && { description, attributes }),
            parents: parents.length > 0 ? [...parents] : undefined,
            at: at(location),
            proof: proof && { status: proof.status, stale: proof.stale, notes: proof.notes },
            approval: approval && {
              status: approval.status,
              by: approval.by,
              at: approval.at,
              changes: approval.changes,
            },
            attested: attested.get(id),
            strength: strength && { killed: strength.killed, total: strength.total, score: strength.score },
            coverage,
          }),
        ),
      specOnly: specOnly.length > 0 ? specOnly : undefined,
      problems: problemsOf(verification, chosen, at),
      survivors: survivors.length > 0 ? survivors : undefined,
    };
  },
});

function familyOf({ requirements }: Verification, typed?: string): Map<string, RequirementVerdict> {
  const all = new Map(Object.entries(requirements));
  if (typed === undefined) return all;
  const id = typed.normalize();
  if (!all.has(id)) {
    const cause = `There is no requirement ${quoted(id)}.${didYouMean(nearestName(id, all.keys()))}`;
    throw inputError("invalid-usage", { cause });
  }
  const family = withDescendants(
    [...all].map(([id, { parents }]) => ({ id, parents })),
    [id],
  );
  return new Map([...all].filter(([member]) => family.has(member)));
}

/** By requirement. */
function attestationsOf({ testCases }: Verification): Map<string, z.output<typeof attestation>[]> {
  const found = new Map<string, z.output<typeof attestation>[]>();
  for (const [testCase, { requirements, backing }] of Object.entries(testCases)) {
    const { status = "", attestation: signed } = backing.find((row) => row.attestation) ?? {};
    if (!signed) continue;
    for (const id of requirements)
      appendTo(found, id, { testCase, status, by: signed.by, at: signed.at, note: signed.note });
  }
  return found;
}

function problemsOf(
  { testCases }: Verification,
  chosen: ReadonlyMap<string, unknown>,
  at: (location: Place) => string,
): z.output<typeof problem>[] {
  return Object.entries(testCases)
    .flatMap(([testCase, { requirements, backing, location: declared }]): z.output<typeof problem>[] => {
      const requirement = requirements.find((id) => chosen.has(id));
      if (requirement === undefined) return [];
      if (backing.length === 0) {
        return [{ requirement, testCase, status: "missing", message: "It has no evidence.", at: at(declared) }];
      }
      return backing.flatMap(({ status, kind, name, suite, message, location = declared }) =>
        status === "pass" ? [] : [{ requirement, testCase, status, kind, name, suite, message, at: at(location) }],
      );
    })
    .sort((a, b) => Number(b.status === "fail") - Number(a.status === "fail"));
}
