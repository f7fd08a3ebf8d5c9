import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { installedTools, largeCorpus, smallCorpus } from "./corpus.js";
import { type Cost, cli, type Job, sideBySide, target } from "./measure.js";

/** One rule, as each tool writes it. */
interface Rule {
  readonly name: string;
  readonly corpus: string;
  readonly intent: string;
  /** Folders under `src/`. Without `from`, the rule is about all code outside `except`. */
  readonly from?: string;
  readonly except?: string;
  readonly to: string;
}

const peers = installedTools("peers", ["dependency-cruiser@17.3.9", "rev-dep@2.19.1", "typescript@5.9.3"]);
const large = largeCorpus();

const everyFile: Rule = {
  name: "every-file",
  corpus: large,
  intent: "scope boundary { only [theia] accesses theia.browser }",
  except: "theia",
  to: "theia/browser",
};
const oneFolder = forbidding("one-folder", large, "theia/common", "theia/browser");
const small = forbidding("small", smallCorpus(), "utils", "languages");
/** Those above find few violations or none, which says little about whether two tools agree. */
const oftenBroken: readonly Rule[] = [
  forbidding("browser-common", large, "theia/browser", "theia/common"),
  forbidding("actions-utils", large, "viem/actions", "viem/utils"),
  {
    ...everyFile,
    name: "internal",
    intent: "scope boundary { only [viem] accesses effect.internal }",
    except: "viem",
    to: "effect/internal",
  },
];

function forbidding(name: string, corpus: string, from: string, to: string): Rule {
  const intent = `constraint rule { ${from.replace("/", ".")} must_not depend_on ${to.replace("/", ".")} }`;
  return { name, corpus, intent, from, to };
}

function throughline({ name, corpus, intent }: Rule): Job {
  writeFileSync(join(corpus, `${name}.intent`), `concern Bench { ${intent} }\n`);
  // The corpus leaves out declaration files, so a few of its imports lead nowhere.
  const command = cli("intent", "check", `${name}.intent`, "--json", "--include-tests", "--allow-unresolved");
  return { command, cwd: corpus, exits: [0, 1] };
}

function cruiser(rules: readonly [Rule, ...Rule[]], ...flags: string[]): Job {
  const [{ corpus }] = rules;
  const forbidden = rules.map(({ name, from, except, to }) => ({
    name,
    severity: "warn",
    from: from ? { path: `^src/${from}/` } : { pathNot: `^src/(${except}|${to})/` },
    to: { path: `^src/${to}/` },
  }));
  const options = {
    tsPreCompilationDeps: true,
    doNotFollow: { path: "node_modules" },
    tsConfig: { fileName: "tsconfig.json" },
  };
  const configuration = `${rules.map(({ name }) => name).join("+")}.cruiser.json`;
  writeFileSync(join(corpus, configuration), JSON.stringify({ forbidden, options }));
  return { command: [join(peers, "depcruise"), "src", "--config", configuration, ...flags], cwd: corpus };
}

function revDep({ corpus, to }: Rule, others: readonly string[]): Job {
  const moduleBoundaries = others.map((name) => ({ name, pattern: `src/${name}/**/*`, deny: [`src/${to}/**/*`] }));
  const configuration = { configVersion: "1.10", rules: [{ path: ".", moduleBoundaries }] };
  writeFileSync(join(corpus, "rev-dep.config.json"), JSON.stringify(configuration));
  return { command: [join(peers, "rev-dep"), "config", "run"], cwd: corpus, env: { REV_DEP_TELEMETRY_OFF: "true" } };
}

function cold(job: Job): Job {
  return { ...job, prepare: () => rmSync(join(job.cwd, ".loom"), { recursive: true, force: true }) };
}

/** Each run finds a new export in a file that some 200 others import, directly or through barrels. */
function afterAnEdit(job: Job): Job {
  const path = join(job.cwd, "src/viem/utils/encoding/toHex.ts");
  const original = readFileSync(path, "utf8");
  process.once("exit", () => writeFileSync(path, original));
  let edits = 0;
  return { ...job, prepare: () => writeFileSync(path, `${original}\nexport const edit${++edits} = 1\n`) };
}

function outputOf({ command: [program = "", ...args], cwd, env }: Job): string {
  return spawnSync(program, args, { cwd, env: { ...process.env, ...env }, encoding: "utf8", maxBuffer: 2 ** 29 })
    .stdout;
}

function compare(name: string, field: keyof Cost, ours: Cost, theirs: Cost, atMost: number): void {
  const spoken = (cost: Cost): string =>
    field === "mebibytes"
      ? `${cost.mebibytes.toFixed(0)} MiB`
      : `${cost.seconds.toFixed(2)} s, ${cost.cpuSeconds.toFixed(2)} s of CPU,`;
  target(name, ours[field] / theirs[field], atMost, `${spoken(ours)} against ${spoken(theirs)}`.replace(/,$/, ""));
}

/** Every pair of files that dependency-cruiser objects to must be in a violation here, or on the way of one. */
function compareViolations(rules: readonly [Rule, ...Rule[]]): void {
  const { summary } = JSON.parse(outputOf(cruiser(rules, "--output-type", "json")));
  const all: { from: string; to: string; rule: { name: string } }[] = summary.violations;
  for (const rule of rules) {
    const theirs = all.filter((violation) => violation.rule.name === rule.name);
    const ours: { file: string; chain?: { file: string }[] }[] = JSON.parse(outputOf(throughline(rule))).violations;
    const reported = new Set(ours.flatMap(({ file, chain = [] }) => chain.map((step) => `${file} ${step.file}`)));
    const missed = theirs.map(({ from, to }) => `${from} ${to}`).filter((pair) => !reported.has(pair));
    const detail = [`it reports ${theirs.length}, Throughline ${ours.length}`, ...missed.slice(0, 5)].join("; ");
    target(`${rule.name}: violations that only dependency-cruiser reports`, missed.length, 0, detail);
  }
}

const [allCold, folderCold, cruiserCold] = sideBySide(
  [cold(throughline(everyFile)), cold(throughline(oneFolder)), cruiser([everyFile])],
  3,
);
compare("every file, cold, time against dependency-cruiser", "seconds", allCold, cruiserCold, 0.2);
compare("every file, cold, memory against dependency-cruiser", "mebibytes", allCold, cruiserCold, 0.5);
compare("one folder, cold, time against dependency-cruiser", "seconds", folderCold, cruiserCold, 0.1);

const warm = throughline(everyFile);
const cruiserCached = cruiser([everyFile], "--cache", "--cache-strategy", "content");
outputOf(warm);
const [unchanged, revDepRun] = sideBySide([warm, revDep(everyFile, ["cloudflare", "effect", "matrix", "viem"])], 9);
compare("every file, nothing changed, time against rev-dep", "seconds", unchanged, revDepRun, 1.5);

// dependency-cruiser is timed at its best, with nothing changed, so it takes no turns with the edits.
outputOf(cruiserCached);
const [cruiserWarm] = sideBySide([cruiserCached]);
const [edited] = sideBySide([afterAnEdit(warm)]);
compare("every file, one changed, time against dependency-cruiser's cached", "seconds", edited, cruiserWarm, 0.6);

const [smallCold, smallCruiser] = sideBySide([cold(throughline(small)), cruiser([small])]);
compare("small corpus, cold, time against dependency-cruiser", "seconds", smallCold, smallCruiser, 1);

compareViolations([small]);
compareViolations([everyFile, oneFolder, ...oftenBroken]);
