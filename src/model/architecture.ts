import type { Diagnostic } from "./diagnostic.js";
import type { ViolationCode } from "./diagnostics/architecture.js";
import type { Gated } from "./gate.js";
import type { Location } from "./location.js";
import type { ObligationResult } from "./obligations.js";

/** A rule as the user wrote it. */
export interface RuleSummary {
  readonly text: string;
  readonly inWords: string;
  /** The constraint's own reasons, if it gives any. */
  readonly because?: readonly string[];
  readonly location: Location;
}

/** One place where a rule is broken. It is located in the code, or in the concern when no file is to blame. */
export interface Violation extends Location {
  readonly concern: string;
  /** A constraint's or a scope's name, `layers`, or `apply`. */
  readonly constraint: string;
  readonly code: ViolationCode;
  readonly message: string;
  /** The name that the message suggests in place of the one written. */
  readonly suggestion?: string;
  readonly nextStep: string;
  readonly rule: RuleSummary;
  /** The file, or the `package "…"` or `global "…"`, that must not be used. */
  readonly target?: string;
  /** The places that lead from here to the declaration, or around the cycle. */
  readonly chain: readonly Location[];
  readonly sourceLine?: string;
}

/** An `allow` that is needed. */
export interface AllowedDependency {
  readonly concern: string;
  readonly constraint: string;
  readonly text: string;
  readonly until?: string;
  readonly because?: string;
  readonly location: Location;
  /** The violations that start with the dependency that it excuses. One on a package has no `target`. */
  readonly edges: readonly { readonly file: string; readonly target?: string }[];
}

/** A place that a rule had to examine and could not see past. */
export interface BlindSpotReport extends Diagnostic {
  readonly location: Location;
  readonly concerns: readonly string[];
  /** Of `unread-source`: all the files that it stands for. */
  readonly files?: readonly string[];
}

export interface ConstraintResult {
  readonly name: string;
  /** `incomplete`: no violation was found, but some of the code could not be followed. */
  readonly status: "pass" | "fail" | "incomplete";
  readonly rules: readonly RuleSummary[];
  /** Present under `severity warning`: how many violations it has that do not fail it. */
  readonly advisories?: number;
}

/** An `apply`. Its obligation, if it `refines` a spec, is decided apart from its target. */
export interface ApplicationResult {
  readonly pattern: string;
  readonly target: string;
  readonly targetExists: boolean;
  readonly refines?: string;
  readonly location: Location;
}

export interface ConcernResult {
  readonly name: string;
  /** Of its rules and its obligations together. */
  readonly status: ConstraintResult["status"];
  /** How many of its violations the baseline excuses. */
  readonly excused: number;
  readonly decidedBecause: readonly string[];
  readonly rejectedAlternatives: readonly { readonly name: string; readonly reason: string }[];
  readonly revisitWhen: readonly string[];
  readonly constraints: readonly ConstraintResult[];
  readonly applications: readonly ApplicationResult[];
  /** Present when it passes with no obligation, and no rule that the code could break. Then it is no evidence. */
  readonly checksNothing?: true;
  readonly location: Location;
}

/** A `revisit when` whose condition holds. */
export interface Revisit {
  readonly concern: string;
  readonly reason: string;
  readonly condition: string;
  readonly count: number;
  readonly location: Location;
}

/** What the baseline remembers of one occurrence of a violation. It holds no line, so it survives code moving within a file. */
export interface BaselineEntry {
  readonly concern: string;
  readonly constraint: string;
  readonly code: string;
  readonly file: string;
  /** The file that is depended on. */
  readonly target?: string;
  /** The symbol, package, global or module at fault. */
  readonly name?: string;
}

export interface BaselineSummary {
  readonly file: string;
  /** How many violations it excused. */
  readonly excused: number;
  /** Entries that no longer occur, with paths from the project root. */
  readonly fixed: readonly BaselineEntry[];
  /** Present when this run wrote the file. */
  readonly updated?: { readonly entries: number; readonly added: number; readonly removed: number };
}

export interface IntentReport extends Gated {
  readonly version: 1;
  readonly summary: {
    readonly files: number;
    readonly concerns: number;
    readonly constraints: number;
    readonly rules: number;
    readonly violations: number;
    readonly computedImports: number;
  };
  readonly violations: readonly Violation[];
  /** The violations of constraints with `severity warning`. Each is among the warnings too. */
  readonly advisories: readonly Violation[];
  readonly allowed: readonly AllowedDependency[];
  /** Those that fail the gate. Allowed ones and computed imports are among the warnings. */
  readonly blindSpots: readonly BlindSpotReport[];
  readonly obligations: readonly ObligationResult[];
  readonly revisit: readonly Revisit[];
  readonly concerns: readonly ConcernResult[];
  readonly baseline?: BaselineSummary;
  /** Present when it was asked for. */
  readonly graph?: ModuleGraph;
}

/** Something that a selector matches. A package or a global is located at its first use in each file. */
export interface SelectorMatch {
  readonly kind: "file" | "folder" | "symbol" | "package" | "global";
  readonly name: string;
  readonly location: Location;
}

export interface ModuleGraph {
  /** Top layer first. */
  readonly layers: readonly { readonly concern: string; readonly name: string }[];
  readonly nodes: readonly ModuleNode[];
  readonly edges: readonly ModuleEdge[];
}

export interface ModuleNode {
  /** Safe as an identifier in any diagram language. */
  readonly id: string;
  readonly name: string;
  /** A package or a global is drawn only where a rule is broken by using it. */
  readonly kind: "module" | "outside";
  readonly files: number;
  /** An index into `layers`. */
  readonly layer?: number;
  /** Each `Concern.constraint` that one of its files breaks by itself, as by being unreachable. Absent if none. */
  readonly violates?: readonly string[];
}

export interface ModuleEdge {
  readonly from: string;
  readonly to: string;
  /** How many files of `from` depend on `to`. */
  readonly files: number;
  /** Each `Concern.constraint` that it breaks. */
  readonly violates: readonly string[];
  /** Each that it breaks without failing, through `allow`, `severity warning` or the baseline. Absent if none. */
  readonly toleratedBy?: readonly string[];
}

export type RationaleStatus = "unchecked" | "warning" | ConstraintResult["status"] | ObligationResult["status"];

/** The keys are those of version 0.1 of the language, which agents already read. */
export interface ConcernRationale {
  readonly name: string;
  readonly location: Location;
  readonly decided_because: readonly string[];
  readonly rejected_alternatives: readonly { readonly name: string; readonly reason: string }[];
  readonly revisit_when: readonly string[];
  readonly structural_constraints: readonly {
    readonly name: string;
    readonly status: RationaleStatus;
    readonly rules: readonly RuleSummary[];
  }[];
  readonly behavioral_obligations: readonly {
    readonly pattern: string;
    readonly target: string;
    readonly refines?: string;
    readonly driver?: string;
    readonly traces?: string;
    readonly status: RationaleStatus;
    /** Whether the code was held to the spec. Given when the concerns were checked. */
    readonly checked?: ObligationResult["checked"];
  }[];
}

export interface RationaleReport {
  /** The file that was asked about, if one was. */
  readonly for?: string;
  readonly concerns: readonly ConcernRationale[];
  readonly warnings: readonly Diagnostic[];
}

/** One layer of a drafted concern. Its modules are written as selectors. */
export interface DraftLayer {
  readonly modules: readonly string[];
  /** Groups of its modules that depend on each other in a circle, and so cannot be ordered. */
  readonly tangles: readonly (readonly string[])[];
}

/** How one rule of another tool came over. */
export interface TranslatedRule {
  readonly name: string;
  /** `partial`: the constraint may pass where the rule failed. `off`: the other tool did not check it either. */
  readonly status: "exact" | "stricter" | "partial" | "untranslated" | "off";
  /** Each way in which it differs. */
  readonly notes: readonly string[];
}
