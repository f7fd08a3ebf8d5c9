import type { SelectorMatch } from "../model/architecture.js";
import type { Concern, Pattern } from "../model/intent.js";
import { formatPlace } from "../model/location.js";
import { detailOf, type Requirement, type Solution, type TestCase } from "../model/requirements.js";
import type { Verdict } from "../model/verification.js";
import { counted } from "../model/wording.js";
import { markdownText } from "../output/markup.js";
import { verdictIcons } from "../output/verdicts.js";

/** What the latest `ddd verify` found for a requirement or a test case. */
export interface LatestVerdict {
  readonly verdict: Verdict;
  readonly evidence: readonly { readonly testCase: string; readonly name: string; readonly status: string }[];
  /** The score, if it was measured. */
  readonly strength?: number;
}

const mostBullets = 15;

function bullets(heading: string, items: readonly string[]): string[] {
  const rest = items.length > mostBullets ? [`and ${items.length - mostBullets} more`] : [];
  const shown = [...items.slice(0, mostBullets), ...rest];
  return items.length === 0 ? [] : [heading, shown.map((item) => `- ${markdownText(item)}`).join("\n")];
}

function paragraphs(...texts: readonly string[]): string {
  return texts.filter((text) => text !== "").join("\n\n");
}

function heading(name: string, title: string = ""): string {
  return `**${markdownText(name)}** ${markdownText(title)}`.trimEnd();
}

function verdictLines(latest: LatestVerdict | undefined): string[] {
  if (!latest) return ["No verdict yet: run `ddd verify`."];
  const evidence = latest.evidence.map(({ testCase, name, status }) => `${testCase}: ${name} (${status})`);
  return [`${verdictIcons[latest.verdict]} ${latest.verdict}`, ...bullets("Evidence:", evidence)];
}

/** `✅ VERIFIED · 2 of 2 passed · strength 80%`. */
export function lensTitle({ verdict, evidence, strength }: LatestVerdict): string {
  const passed = evidence.filter(({ status }) => status === "pass").length;
  const notes = [
    evidence.length > 0 && `${passed} of ${evidence.length} passed`,
    strength !== undefined && `strength ${strength}%`,
  ];
  return [`${verdictIcons[verdict]} ${verdict}`, ...notes.filter(Boolean)].join(" · ");
}

export function requirementHover(
  requirement: Requirement,
  testCases: readonly TestCase[],
  latest?: LatestVerdict,
): string {
  const { id, title, type, status, priority, attributes = {} } = requirement;
  const named = Object.entries(attributes).map(([name, value]) => `${name}: ${value}`);
  const facts = [type, status, priority === undefined ? undefined : `priority ${priority}`, ...named].filter(Boolean);
  const detail = detailOf(requirement)?.split(/\n\s*\n/) ?? [];
  const planned = latest
    ? []
    : bullets(
        "Test cases:",
        testCases.map((it) => `${it.id} ${it.title ?? ""}`.trimEnd()),
      );
  return paragraphs(
    heading(id, title),
    markdownText(facts.join(" · ")),
    ...detail.map(markdownText),
    ...verdictLines(latest),
    ...planned,
  );
}

export function testCaseHover({ id, title, requirements }: TestCase, latest?: LatestVerdict): string {
  return paragraphs(heading(id, title), `Verifies ${markdownText(requirements.join(", "))}`, ...verdictLines(latest));
}

export function solutionHover({ id, title, requirement }: Solution): string {
  return paragraphs(heading(id, title), `Solution for ${markdownText(requirement)}`);
}

export function concernHover({ name, decidedBecause, rejectedAlternatives, revisitWhen }: Concern): string {
  return paragraphs(
    `concern ${heading(name)}`,
    ...bullets("Decided because:", decidedBecause),
    ...bullets(
      "Rejected:",
      rejectedAlternatives.map((rejected) => `${rejected.name}: ${rejected.reason}`),
    ),
    ...bullets(
      "Revisit when:",
      revisitWhen.map(({ reason }) => reason),
    ),
  );
}

export function patternHover({ name, parameters, observes, properties }: Pattern): string {
  const takes = parameters.map(
    (it) => `${it.name}: ${it.type}${it.constant === undefined ? "" : ` as ${it.constant}`}`,
  );
  return paragraphs(
    `pattern ${heading(name)}`,
    ...bullets("Parameters:", takes),
    ...bullets("Observes:", observes),
    ...bullets(
      "Requires:",
      properties.map((property) => `${property.kind} ${property.name}`),
    ),
  );
}

/** `matches` is missing while the codebase is being indexed, or when there is none. */
export function selectorHover(
  name: string,
  meaning: string | undefined,
  matches: readonly SelectorMatch[] | undefined,
): string {
  if (!matches) return heading(name, meaning);
  const items = matches.map((match) =>
    match.kind === "file" || match.kind === "folder"
      ? match.location.file
      : `${match.name} (${formatPlace(match.location)})`,
  );
  const found = bullets(`${counted(matches.length, "match", "matches")}:`, items);
  return paragraphs(heading(name, meaning), ...(found.length > 0 ? found : ["Matches nothing."]));
}

export function declarationHover(kind: string, name: string): string {
  return `${kind} ${heading(name)}`;
}
