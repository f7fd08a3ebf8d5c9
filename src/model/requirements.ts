import { groupByEach } from "./collections.js";
import { compareText, type Location } from "./location.js";
import { quoted } from "./wording.js";

/** What a `.ddd` file and its imports declare, in the order of declaration. Every reference in it resolves. */
export interface RequirementsModel {
  /** The entry file first, then what it imports. */
  readonly files: readonly string[];
  readonly sources: readonly ImportedSource[];
  readonly requirements: readonly Requirement[];
  readonly solutions: readonly Solution[];
  readonly testCases: readonly TestCase[];
  readonly tests: readonly DeclaredTest[];
  readonly deployables: readonly Deployable[];
  readonly elements: readonly ModelElement[];
}

export const noRequirements: RequirementsModel = {
  files: [],
  sources: [],
  requirements: [],
  solutions: [],
  testCases: [],
  tests: [],
  deployables: [],
  elements: [],
};

/** What one `import <kind> "path"` read. */
export interface SourceSummary {
  readonly kind: string;
  /** As written. */
  readonly path: string;
  readonly requirements: number;
  /** How many items were not taken as requirements, for each cause. */
  readonly passedOver: readonly { readonly cause: string; readonly count: number }[];
}

export interface ImportedSource extends SourceSummary {
  /** The files that hold its items. */
  readonly files: readonly string[];
}

export const requirementTypes = ["UserStory", "UseCase", "AcceptanceCriteria", "BusinessReq"] as const;
export const requirementStatuses = ["Draft", "Approved", "InProgress", "Done"] as const;
/** One of `requirementTypes`, or one of the user's own. */
export type RequirementType = (typeof requirementTypes)[number] | (string & {});
export type RequirementStatus = (typeof requirementStatuses)[number];

export interface Requirement {
  readonly id: string;
  /** The first of `parents`. */
  readonly parent?: string;
  readonly parents: readonly string[];
  readonly type: RequirementType;
  readonly title: string;
  readonly description?: string;
  /** No value is empty. */
  readonly attributes?: Readonly<Record<string, string>>;
  readonly status?: RequirementStatus;
  readonly priority?: number;
  readonly proof?: ProofPlan;
  readonly location: Location;
}

export interface ProofPlan {
  readonly gates: readonly string[];
  /** Paths and globs under the project root. */
  readonly artifacts: readonly string[];
  readonly critical: boolean;
  /** Only when the plan says `stale after`. */
  readonly staleAfterDays?: number;
  readonly location: Location;
}

export interface Solution {
  readonly id: string;
  readonly requirement: string;
  readonly title?: string;
  readonly entitles: readonly CodeReference[];
  readonly location: Location;
}

export interface TestCase {
  readonly id: string;
  /** The first of `requirements`. */
  readonly requirement: string;
  readonly requirements: readonly string[];
  /** Nobody wrote it, and no model has it: see `implicitTestCase`. */
  readonly implicit?: true;
  readonly title?: string;
  readonly covers: readonly CodeReference[];
  readonly evidence: readonly Evidence[];
  readonly location: Location;
}

/** An element of the model by its qualified name, or real source: `code "path#Symbol.member"`. */
export type CodeReference =
  | { readonly kind: "element"; readonly name: string; readonly location: Location }
  | {
      readonly kind: "source";
      /** The whole string, as written. */
      readonly name: string;
      /** A path or glob under the project root. */
      readonly path: string;
      readonly symbol?: string;
      readonly member?: string;
      readonly location: Location;
    };

/** One entry of an `evidence` block. Its paths are relative to the project root. */
export type Evidence = { readonly location: Location } & (
  | { readonly kind: "test"; readonly name: string; readonly suite?: string; readonly file?: string }
  | { readonly kind: "tagged" }
  | { readonly kind: "scenario"; readonly name: string; readonly file: string; readonly node?: string }
  | { readonly kind: "feature"; readonly file: string; readonly node?: string }
  | { readonly kind: "spec"; readonly file: string; readonly section?: string }
  | { readonly kind: "concern"; readonly name: string }
  | { readonly kind: "command"; readonly command: string; readonly expects?: string }
  | { readonly kind: "manual"; readonly instruction: string; readonly days?: number }
);

export type EvidenceOf<Kind extends Evidence["kind"]> = Extract<Evidence, { kind: Kind }>;

export type TestTier = "unit" | "api" | "ui";

/** A `test` or `test e2e` block. */
export interface DeclaredTest {
  readonly name: string;
  /** `Order`, `Checkout (integration)` or `Shop e2e`. */
  readonly suite: string;
  readonly tier: TestTier;
  /** For an end-to-end test, the name of the system that its deployable is in. */
  readonly system?: string;
  readonly testCase?: string;
  readonly location: Location;
}

export interface Deployable {
  readonly name: string;
  /** `webApp` gives `web_app`. */
  readonly slug: string;
  readonly platform?: string;
}

export type ModelElementKind =
  | "subdomain"
  | "context"
  | "aggregate"
  | "valueobject"
  | "event"
  | "repository"
  | "workflow"
  | "view"
  | "operation"
  | "deployable"
  | "api";

/** Something that `entitles` and `covers` can name. */
export interface ModelElement {
  /** Its ancestors and its own name, joined with dots, without the system. */
  readonly name: string;
  readonly kind: ModelElementKind;
  readonly location: Location;
}

/** The entries of these kinds, from every test case. */
export function evidenceOfKind<Kind extends Evidence["kind"]>(
  model: RequirementsModel,
  ...kinds: Kind[]
): EvidenceOf<Kind>[] {
  const wanted = new Set<string>(kinds);
  return model.testCases.flatMap(({ evidence }) =>
    evidence.filter((entry): entry is EvidenceOf<Kind> => wanted.has(entry.kind)),
  );
}

/** A text without its layout. */
export function plainText(text: string): string {
  return text.normalize().replace(/\s+/g, " ").trim();
}

/** All that a requirement says: its title, then each paragraph of its description, a line each. */
export function wordingOf(requirement: Requirement): string {
  const paragraphs = detailOf(requirement)?.split(/\n\s*\n|\n(?=\s*[-*+] )/) ?? [];
  return [requirement.title, ...paragraphs].map(plainText).join("\n");
}

/** The description, unless it only repeats the title. */
export function detailOf({ title, description }: Pick<Requirement, "title" | "description">): string | undefined {
  return description === undefined || plainText(description) === plainText(title) ? undefined : description;
}

/** The test case that stands for the tests which carry a requirement's own id. */
export function implicitTestCase({ id, location }: Requirement): TestCase {
  return {
    id: implicitId(id),
    requirement: id,
    requirements: [id],
    implicit: true,
    covers: [],
    evidence: [],
    location,
  };
}

export function implicitId(requirement: string): string {
  return `@${requirement}`;
}

/** By requirement, the test cases that verify it. */
export function byRequirement<Item extends Pick<TestCase, "requirements">>(
  testCases: Iterable<Item>,
): Map<string, Item[]> {
  return groupByEach(testCases, ({ requirements }) => requirements);
}

/** Attributes from names and values. Space around a value is dropped, and so is an attribute with no value. */
export function attributesOf(entries: readonly (readonly [string, string])[]): Requirement["attributes"] {
  const given = entries.map(([name, value]) => [name, value.trim()]).filter(([, value]) => value !== "");
  return given.length === 0 ? undefined : Object.fromEntries(given);
}

/** An id or an attribute's name as a model must have it: in quotes, unless it is a name of the language. */
export function spelled(id: string): string {
  return /^[\p{L}_][\p{L}\p{M}\p{N}_]*(?:-[\p{L}\p{M}\p{N}_]+)*$/u.test(id) ? id : quoted(id);
}

export function summariesOf({ sources }: RequirementsModel): SourceSummary[] | undefined {
  return sources.length === 0 ? undefined : sources.map(({ files: _, ...summary }) => summary);
}

/** The words that the language puts before a field of an entry, where they differ from its name. */
const fieldWords: Readonly<Record<string, string>> = { suite: "in", file: "in", days: "valid for" };

/**
 * An entry much as the model has it: `test "pays" in "Order"`. Two that differ in any field differ here.
 * Approvals store this text, so the text of an existing entry must never change.
 */
export function describeEvidence({ kind, location: _, ...fields }: Evidence): string {
  const main = ["name", "command", "instruction", "file"].find((key) => key in fields);
  const given = Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .sort(([a], [b]) => Number(b === main) - Number(a === main) || compareText(a, b));
  const words = given.map(([key, value]) => {
    const text =
      key === "days" ? `${value} days` : JSON.stringify(key === "instruction" ? plainText(`${value}`) : value);
    return key === main ? text : `${kind === "test" && key === "file" ? key : (fieldWords[key] ?? key)} ${text}`;
  });
  return [kind, ...words].join(" ").normalize();
}

/** A value that is a list, `web, api`, also counts as each of its members. */
export function membersOf(value: string): string[] {
  return [value, ...value.split(/[,;]\s|\n/).flatMap((member) => member.trim() || [])];
}
