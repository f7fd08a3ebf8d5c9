import { cli, type Job, scalesInStep, scratchProject } from "./measure.js";

type Sources = Record<string, string>;

function numbered<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

function job(rules: readonly string[], sources: Sources): Job {
  const intent = `concern Bench { constraint rules {\n${rules.join("\n")}\n} }\n`;
  const cwd = scratchProject({ "package.json": "{}", "intent/bench.intent": intent, ...sources });
  return { command: cli("intent", "check", "--no-cache"), cwd, exits: [0, 1] };
}

/** Features of ten files each. One file in a hundred reaches into the next feature. */
function features(files: number): Sources {
  const entries = numbered(files, (index) => {
    const feature = Math.floor(index / 10);
    const stray = index % 100 === 0 ? `import "../f${feature + 1}/h${index + 10}";` : "";
    const text = `import { Logger, type Port } from "../../core";${stray}
      export class H${index}Handler implements Port { log = new Logger(); }`;
    return [`src/features/f${feature}/h${index}.ts`, text];
  });
  return { ...Object.fromEntries(entries), "src/core.ts": "export class Logger {}\nexport interface Port {}" };
}

const everyKindOfRule: readonly string[] = [
  "core must_not depend_on features transitively",
  "features must_not reference Logger",
  "features must_only depend_on core",
  "*Handler must_reference Logger",
  "*Handler must_implement Port",
  "*Handler occur_only_in features",
  "only features accesses core",
  "features must_be acyclic",
  '"features/*" must_be independent',
];

function manyRules(count: number): Job {
  const rule = (index: number): string =>
    `features.f${index % 50} must_not depend_on ${index % 2 === 0 ? `H${index % 500}Handler` : `Missing${index}`}`;
  return job(numbered(count, rule), features(500));
}

/** Each file imports the next and extends its class, and the last imports the first. */
function chain(length: number): Job {
  const link = (index: number): string =>
    index + 1 < length
      ? `import { C${index + 1} } from "./n${index + 1}";\nexport class C${index} extends C${index + 1} {}`
      : `import { Root } from "../end";\nimport "./n0";\nexport class C${index} extends Root {}`;
  return job(["start must_not depend_on end transitively", "chain must_be acyclic", "C* must_implement Root"], {
    ...Object.fromEntries(numbered(length, (index) => [`src/chain/n${index}.ts`, link(index)])),
    "src/start.ts": 'import "./chain/n0";',
    "src/end.ts": "export class Root {}",
  });
}

/** Patterns that almost match, which make a backtracking matcher take exponential time. */
function wildcards(stars: number): Job {
  const name = "a".repeat(200);
  const pattern = `${"*a".repeat(stars)}*b*`;
  return job(
    [`app must_not depend_on ${pattern}`, `app must_not depend_on "**/${pattern}"`],
    Object.fromEntries(numbered(200, (index) => [`src/app/${name}${index}.ts`, `export const ${name}${index} = 1;`])),
  );
}

/** Folders of five files behind an entry point, each of which uses the folder before it. */
function forEach(folders: number): Job {
  const folder = (index: number): [string, string][] => [
    [`src/features/f${index}/index.ts`, `import "../f${Math.max(0, index - 1)}";\nexport * from "./ui/p0";`],
    ...numbered(4, (part): [string, string] => [
      `src/features/f${index}/ui/p${part}.ts`,
      part < 3 ? `import "./p${part + 1}";` : "export {};",
    ]),
  ];
  const rules = [
    'feature must_be accessed_through "features/{feature}/index.ts"',
    'feature must_be reachable from "**/{feature}/index.ts"',
    'feature must_not depend_on "features/*/ui" except feature as written',
    '"features/*" except feature must_not depend_on "features/{feature}/ui" as written',
    'only feature accesses "features/{feature}/ui" as written',
    "feature must_be acyclic by module",
  ];
  const sources = Object.fromEntries(numbered(folders, folder).flat());
  return { ...job(['for each feature in "features/*" {', ...rules, "}"], sources), exits: [0] };
}

scalesInStep("for each over 100 to 1,000 folders", forEach(100), forEach(1000));
scalesInStep("1,000 to 10,000 files", job(everyKindOfRule, features(1000)), job(everyKindOfRule, features(10_000)));
scalesInStep("500 to 5,000 rules", manyRules(500), manyRules(5000));
scalesInStep("a chain of 1,000 to 10,000 imports", chain(1000), chain(10_000));
scalesInStep("wildcards of 10 to 100 stars", wildcards(10), wildcards(100));
