import * as z from "zod/mini";
import { checkSettings } from "../../host/settings.js";
import { groupBy } from "../../model/collections.js";
import { quoted } from "../../model/wording.js";
import { type CruisedCode, CruiserSelectors, opposite, variable } from "./cruiser-selectors.js";
import { type Lean, Untranslatable, variableMark } from "./regex-globs.js";
import {
  anyOf,
  block,
  RuleDraft,
  refuseUnknownKeys,
  ruleLines,
  type Translation,
  without,
  wrapped,
} from "./translation.js";

const regexes = z.optional(
  z.union([z.string(), z.array(z.string())]).check(z.refine(areRegexes, "must be a regular expression")),
);
const conditions = z.optional(z.looseObject({ path: regexes, pathNot: regexes }));
const severities = z.optional(z.enum(["error", "warn", "info", "ignore"]));
const ruleSchema = z.looseObject({
  name: z.optional(z.string()),
  comment: z.optional(z.string()),
  severity: severities,
  scope: z.optional(z.string()),
  from: conditions,
  to: conditions,
  module: conditions,
});
const rules = z.optional(z.array(ruleSchema));
const configurationSchema = z.looseObject({
  forbidden: rules,
  allowed: rules,
  required: rules,
  allowedSeverity: severities,
  options: conditions,
});

type Conditions = Readonly<Record<string, unknown>>;
type CruiserRule = z.output<typeof ruleSchema>;

/** The options by which it sees dependencies that are not seen here. */
const unseen = ["exoticRequireStrings", "extraExtensionsToScan", "webpackConfig", "babelConfig"];

/** Takes a configuration, or the JSON report of a run, which holds the rules with every `extends` resolved. */
export function translateCruiser(json: unknown, file: string, code: CruisedCode): Translation {
  const { ruleSetUsed, optionsUsed } = Object(Object(json).summary);
  const given = ruleSetUsed ? { ...ruleSetUsed, options: optionsUsed } : json;
  const configuration = checkSettings(configurationSchema, given, "dependency-cruiser configuration", file);
  const { forbidden = [], required = [], allowed = [], allowedSeverity, options = {} } = configuration;

  const exclusion = new RuleDraft("options.exclude").attempt((draft) => {
    const selectors = new CruiserSelectors(code, draft);
    return selectors.inside(selectors.globs(textsOf(Object(options.exclude).path ?? options.exclude), "narrower"));
  });
  const leftOut = exclusion.lines.length > 0 ? ["left_out"] : [];
  const translate = (rule: CruiserRule, body: (translator: RuleTranslator) => string[]): RuleDraft => {
    const { name = "unnamed", comment, severity = "warn" } = rule;
    if (severity === "ignore") return new RuleDraft(name).leaveOut("off", 'its severity is "ignore"');
    return new RuleDraft(name).attempt((draft) => [
      ...body(new RuleTranslator(new CruiserSelectors(code, draft), draft, leftOut)),
      "includeTests",
      ...(severity === "error" ? [] : ["severity warning"]),
      ...(comment ? [`because ${quoted(comment.replace(/\s+/g, " ").trim())}`] : []),
    ]);
  };
  const allowList = { name: "not-in-allowed", severity: allowedSeverity };
  return {
    concern: "DependencyRules",
    scopes: leftOut.flatMap((name) => block(`scope ${name}`, wrapped(anyOf(exclusion.lines)))),
    drafts: [
      ...forbidden.map((rule) => translate(rule, (it) => it.forbidden(rule))),
      ...(allowed.length > 0 ? [translate(allowList, (it) => it.allowed(allowed))] : []),
      ...required.map((rule) => translate(rule, (it) => it.required(rule))),
    ],
    notes: [
      ...textsOf(configuration.extends).map(
        (name) =>
          `The rules of ${name}, which it extends, were not read. The report of \`depcruise --output-type json\` has them: translate that.`,
      ),
      ...exclusion.outcome.notes.map((note) => `options.exclude is not all carried over: ${note}.`),
      ...(options.detectJSDocImports
        ? []
        : ["Imports in JSDoc count here, as they would under options.detectJSDocImports."]),
      ...(options.includeOnly ? ["options.includeOnly is not carried over: the rules see the whole codebase."] : []),
      ...unseen
        .filter((name) => [options[name] || []].flat().length > 0)
        .map((name) => `options.${name} is not carried over: what only it finds is not seen.`),
    ],
  };
}

function areRegexes(value: unknown): boolean {
  try {
    return textsOf(value).every((regex) => new RegExp(regex));
  } catch {
    return false;
  }
}

function textsOf(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}

const pathKeys = ["path", "pathNot"];
const cycleKeys = ["via", "viaOnly", "viaNot", "viaSomeNot"];
const selectorsByFlag: Readonly<Record<string, string>> = {
  couldNotResolve: 'imported "unresolved"',
  dynamic: 'imported "dynamic"',
  ancestor: 'imported "ancestor"',
  moreThanOneDependencyType: 'dependency "duplicate"',
};
const targetKeys = [
  ...pathKeys,
  ...Object.keys(selectorsByFlag),
  "dependencyTypes",
  "dependencyTypesNot",
  "license",
  "licenseNot",
  "exoticallyRequired",
];

class RuleTranslator {
  constructor(
    private readonly selectors: CruiserSelectors,
    private readonly draft: RuleDraft,
    private readonly leftOut: readonly string[],
  ) {}

  forbidden({ from = {}, to = {}, module, scope }: CruiserRule): string[] {
    if (scope === "folder") {
      throw new Untranslatable("it is about folders at every depth; see `must_be acyclic by module`");
    }
    if (module) return this.dependents(module, from);
    if (from.orphan === true) {
      return ruleLines(this.subject({ ...from, orphan: undefined }), "must_have links >= 1 as written");
    }
    if (to.circular === true) return this.cycles(from, to);
    return this.looped(from, to, (from, { reachable, ...to }) => {
      if (reachable !== false) {
        const how = reachable ? "transitively as written" : "as written";
        return ruleLines(this.subject(from), `must_not depend_on ${this.target(to)} ${how}`);
      }
      const entries = this.files(from, "narrower");
      // There, a folder without such an entry point breaks no rule.
      const mayLack = entries.includes(`{${variable}}`) && !entries.startsWith("optional");
      return ruleLines(this.subject(to), `must_be reachable from ${mayLack ? "optional " : ""}${entries} as written`);
    });
  }

  required({ module = {}, to = {} }: CruiserRule): string[] {
    return this.looped(module, to, (module, to) => {
      const target = this.target(to, "narrower");
      return ruleLines(without(this.subject(module), [target]), `must_have dependencies >= 1 in ${target} as written`);
    });
  }

  /** Each dependency must fit one entry. Those for all files are added to each of the others. */
  allowed(entries: readonly CruiserRule[]): string[] {
    const byFrom = groupBy(entries, ({ from = {} }) => JSON.stringify(from));
    const targets = (all: readonly Conditions[]): string[] => all.map((to) => this.target(to, "narrower"));
    const common = targets(byFrom.get("{}")?.map(({ to = {} }) => to) ?? []);
    byFrom.delete("{}");
    if (byFrom.size > 1) this.draft.stricter("a file that two entries apply to must keep to each of them");
    const forbid = (subject: string, allowed: readonly string[]): string[] =>
      ruleLines(subject, `must_not depend_on ${without(anyOf(this.selectors.everything), allowed)} as written`);
    const groups = [...byFrom.values()].map((group) => ({
      from: group[0]?.from ?? {},
      all: group.map(({ to = {} }) => to),
    }));
    const others = without(
      this.subject({}),
      groups.map(({ from }) => this.files(from, "narrower")),
    );
    return [
      ...groups.flatMap(({ from, all }) =>
        this.looped(from, { all }, (from, to) => forbid(this.subject(from), [...targets(to.all), ...common])),
      ),
      ...forbid(groups.length > 0 ? `optional [${others}]` : others, common),
    ];
  }

  private dependents(module: Conditions, from: Conditions): string[] {
    const { numberOfDependentsLessThan: least, numberOfDependentsMoreThan: most, ...files } = module;
    if ((typeof least === "number") === (typeof most === "number")) {
      throw new Untranslatable("it does not limit the number of dependents on exactly one side");
    }
    const limit = typeof least === "number" ? `>= ${least}` : `<= ${most}`;
    const among = this.subject(from, typeof least === "number" ? "narrower" : "wider");
    return ruleLines(this.subject(files), `must_have dependents ${limit} in ${among} as written`);
  }

  private cycles(from: Conditions, { circular: _, ...to }: Conditions): string[] {
    refuseUnknownKeys(to, [...targetKeys, ...cycleKeys]);
    const limits = [...Object.keys(from).map((key) => `from.${key}`), ...Object.keys(to).map((key) => `to.${key}`)];
    if (limits.length > 0) this.draft.stricter(`every cycle counts, whatever ${limits.join(" and ")} said`);
    return ruleLines(this.subject({}), "must_be acyclic as written");
  }

  /** `$1` stands for what the first group of `from.path` matched. One folder's name becomes a `for each`. */
  private looped<To extends Conditions>(
    from: Conditions,
    to: To,
    lines: (from: Conditions, to: To) => string[],
  ): string[] {
    const written = JSON.stringify(to);
    if (!/\$\d/.test(written)) return lines(from, to);
    const [path = "", another] = textsOf(from.path);
    const [, before = "", group, after = ""] = /^([^(]*)\((?!\?)([^()]*)\)(.*)$/s.exec(path) ?? [];
    if (group === undefined || another !== undefined || /\$[02-9]/.test(written) || /^[*+?]/.test(after)) {
      throw new Untranslatable("only $1, for one plain group of one from.path, can be said");
    }
    return group.split("|").flatMap((alternative) => {
      const captured = alternative.replace(/\[\^\\?\/\][+*]/, variableMark);
      const whole = before + captured + after;
      const [, folders] = /^\^(.*\/|)\uE000\\?\//s.exec(whole) ?? [];
      const isLiteral = /^\^?(?:[\w/\uE000@-]|\\\W|\[\.\])*$/.test(captured);
      if (!isLiteral || (captured.includes(variableMark) && folders === undefined)) {
        throw new Untranslatable(`$1 can be a fixed text or hold one folder's name, and (${group}) is neither`);
      }
      const filled: To = JSON.parse(written, (key, value: unknown) => {
        // What was matched is text without an anchor. Keeping the anchor makes an exception smaller, and its glob plainer.
        const text = key === "pathNot" ? captured : captured.replace(/^\^/, "");
        return key.startsWith("path") ? textsOf(value).map((it) => it.replaceAll("$1", () => text)) : value;
      });
      const rule = lines({ ...from, path: whole }, filled);
      if (folders === undefined) return rule;
      return block(
        `for each ${variable} in ${this.selectors.files([`^${folders}[^/]+/`], []).replace('/**"', '"')}`,
        rule,
      );
    });
  }

  private files(conditions: Conditions, lean?: Lean): string {
    refuseUnknownKeys(
      Object.fromEntries(Object.entries(conditions).filter(([, value]) => value !== undefined)),
      pathKeys,
    );
    return this.selectors.files(textsOf(conditions.path), textsOf(conditions.pathNot), lean);
  }

  private subject(conditions: Conditions, lean?: Lean): string {
    return without(this.files(conditions, lean), this.leftOut);
  }

  /** All of the conditions at once. */
  private target(to: Conditions, lean: Lean = "wider"): string {
    refuseUnknownKeys({ ...to, ...(to.exoticallyRequired === true && { "an exotic require": true }) }, targetKeys);
    const { selectors } = this;
    const flags = (value: boolean): string[] =>
      Object.entries(selectorsByFlag).flatMap(([key, it]) => (to[key] === value ? it : []));
    const wanted = [
      to.path === undefined ? undefined : selectors.targets(textsOf(to.path), lean),
      to.dependencyTypes === undefined ? undefined : selectors.types(textsOf(to.dependencyTypes), lean),
      to.license === undefined ? undefined : selectors.licenses(textsOf(to.license)),
      to.licenseNot === undefined ? undefined : ['license "*"'],
      ...flags(true).map((it) => [it]),
    ].filter((it) => it !== undefined);
    if (wanted.some((it) => it.length === 0)) throw new Untranslatable("none of what it names can be selected here");
    const [first = anyOf(selectors.everything), ...others] = wanted.map(anyOf);
    return without(
      others.reduce((both, next) => `[${both} within ${next}]`, first),
      [
        ...selectors.targets(textsOf(to.pathNot), opposite(lean)),
        ...selectors.types(textsOf(to.dependencyTypesNot), opposite(lean)),
        ...selectors.licenses(textsOf(to.licenseNot)),
        // There, a package that states no licence breaks no rule.
        ...(to.licenseNot === undefined ? [] : ['license ""']),
        ...flags(false),
        ...this.leftOut,
      ],
    );
  }
}
