import { chmodSync, symlinkSync, truncateSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { readResults } from "../../src/api/evidence.js";
import { reportFlag } from "../../src/model/results.js";
import { samples } from "../../src/results/formats/formats.fixture.js";
import { sandbox, savedForms } from "../support/sandbox.js";

const junit = (name, inside = "") => `<testsuite name="S"><testcase name="${name}">${inside}</testcase></testsuite>`;
const namesIn = ({ stdout }) => JSON.parse(stdout).results.map(({ name }) => name);

describe("ddd results", () => {
  it("lists what was read, and exits 0 although a test failed", () => {
    const project = sandbox({ "r.json": samples.vitest });
    expect(project.ddd("results", "--from-vitest", "r.json")).toEqual({
      status: 0,
      stderr: "",
      stdout: `pass  Cart > paie à la caisse
fail  Cart > 拒否する
      no
      luck
      at cart.test.ts
2 results: 1 pass, 1 fail, 0 skip.
`,
    });
  });

  it("mixes every flag, and prints JSON that --results reads back unchanged, run errors included", () => {
    const project = sandbox({ ...samples, broken: "1..1\nBail out! No database\n" });
    const flags = Object.keys(samples).flatMap((format) => [reportFlag(format), format]);
    const { stdout } = project.ddd("results", ...flags, "--from-tap", "broken", "--json");
    expect(JSON.parse(stdout)).toMatchObject({
      version: 1,
      runErrors: [{ message: "The run bailed out. No database" }],
    });
    expect(JSON.parse(stdout).results).toHaveLength(18);
    expect(project.write({ "all.json": stdout }).ddd("results", "--results", "all.json", "--json").stdout).toBe(stdout);
  });

  it("takes a folder or a glob, and passes over a runner's summary in a folder", () => {
    const project = sandbox({
      "out (1)/b/TEST-b.xml": junit("b"),
      "out (1)/TEST-a.xml": junit("a"),
      "out (1)/failsafe-summary.xml": "<failsafe-summary/>",
      "out (1)/a.txt": "log",
    });
    const folder = project.ddd("results", "--from-junit", "out (1)", "--json");
    expect(namesIn(folder)).toEqual(["a", "b"]);
    expect(folder.stderr).toContain("out (1)/failsafe-summary.xml: warning:");
    for (const glob of ["**/TEST-*.xml", "out (1)/**/TEST-*.xml", project.path("out (1)/**/TEST-*.xml")]) {
      expect(namesIn(project.ddd("results", "--from-junit", glob, "--json"))).toEqual(["a", "b"]);
    }
  });

  it.each([
    [[], "No test report was given"],
    [["--from-junit", "gone.xml"], "gone.xml: error: Cannot read the test report"],
    [["--from-junit", "*.trx"], "--from-junit *.trx matches no report"],
    [["--from-trx", "out"], "--from-trx out matches no report"],
    [["--from-junit", "out"], "out/cut.xml: error: The test report is malformed"],
    [["--results", "r.json"], "Pass it with --from-vitest"],
  ])("exits 2 for %j", (flags, message) => {
    const project = sandbox({ "r.json": samples.vitest, "out/a.xml": junit("a"), "out/cut.xml": "<testsuite>" });
    expect(project.ddd("results", ...flags)).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });

  it("refuses a report over 128 MiB", () => {
    const project = sandbox({ "r.xml": "" });
    truncateSync(project.path("r.xml"), 128 * 2 ** 20 + 1);
    const stderr = expect.stringMatching(/r\.xml: .* limit of 128 MiB/);
    expect(project.ddd("results", "--from-junit", "r.xml")).toMatchObject({ status: 2, stderr });
  });
});

describe("a report as users save it", () => {
  it.each(Object.keys(samples))("reads the same in every form, for %s", async (adapter) => {
    const project = sandbox();
    const read = (content) =>
      readResults({ cwd: project.write({ r: content }).root, reports: [{ adapter, reportPath: "r" }] });
    const clean = await read(samples[adapter]);
    for (const content of Object.values(savedForms(samples[adapter]))) expect(await read(content)).toEqual(clean);
  });
});

describe("paths and colours in a report", () => {
  async function failureFrom(project, name, frame = name, cwd = project.root) {
    const failureMessages = [
      `\x1b[31mno\x1b[39m\r\n    at ${frame}:7:3\n    at run (/x/node_modules/vitest/run.js:1:1)`,
    ];
    const testResults = [{ name, assertionResults: [{ title: "t", status: "failed", failureMessages }] }];
    project.write({ "package.json": {}, "tests/a.test.ts": "", "r.json": { testResults } });
    const { results } = await readResults({
      cwd,
      reports: [{ adapter: "vitest", reportPath: project.path("r.json") }],
    });
    return results[0];
  }
  const shown = {
    message: "no\n    at tests/a.test.ts:7:3",
    location: { file: "tests/a.test.ts", line: 7, column: 3 },
  };

  it("are shown from the working directory, as a path or a URL", async () => {
    const project = sandbox();
    const path = project.path("tests/a.test.ts");
    expect(await failureFrom(project, path)).toMatchObject(shown);
    expect(await failureFrom(project, path, pathToFileURL(path).href)).toMatchObject(shown);
    expect((await failureFrom(project, path, path, project.path("tests"))).location.file).toBe("a.test.ts");
  });

  it.each(["C:\\work\\my shop\\tests\\a.test.ts", "/home/ci/shop/tests/a.test.ts"])(
    "are the same when the tests ran at %s",
    async (path) => {
      expect(await failureFrom(sandbox(), path)).toMatchObject(shown);
    },
  );

  it("are the same when the project is reached by a symbolic link", async () => {
    const [project, link] = [sandbox(), sandbox().path("link")];
    symlinkSync(project.root, link);
    expect(await failureFrom(project, project.path("tests/a.test.ts"), undefined, link)).toMatchObject(shown);
  });
});

describe("a very long message", () => {
  it("is cut", async () => {
    const { root } = sandbox({ r: { results: [{ name: "t", status: "fail", message: "x".repeat(20_000) }] } });
    const { results } = await readResults({ cwd: root, reports: [{ adapter: "results", reportPath: "r" }] });
    expect(results[0].message).toBe(`${"x".repeat(10_000)}…`);
  });
});

describe("--run", () => {
  const writes = (path, content) => `fs.writeFileSync(${JSON.stringify(path)}, ${JSON.stringify(content)});`;
  const configured = (script, paths = ["out/r.xml"], more = {}) =>
    sandbox({
      "run.cjs": `const fs = require("fs"); fs.appendFileSync("runs", "x"); ${script}`,
      "out/r.xml": junit("old"),
      "verification.config.json": {
        reports: paths.map((reportPath) => ({ adapter: "junit", reportPath, command: "node run.cjs" })),
        ...more,
      },
    });
  const run = (project) => project.ddd("results", "--run", "--json");

  it("is the only thing that starts a command, and starts a shared one once", () => {
    const project = configured(writes("out/r.xml", junit("new")), ["out/r.xml", "out"]);
    expect(namesIn(project.ddd("results", "--json"))).toEqual(["old", "old"]);
    expect(project.exists("runs")).toBe(false);
    expect(namesIn(run(project))).toEqual(["new", "new"]);
    expect(project.read("runs")).toBe("x");
  });

  it("never reads a report left from an earlier run, and leaves it where it is", () => {
    const project = configured('console.error("no database"); process.exit(3);');
    const { status, stderr } = run(project);
    expect(status).toBe(2);
    expect(stderr).toMatch(/exited with 3 and did not write this report.*earlier run.*no database/s);
    expect(project.read("out/r.xml")).toBe(junit("old"));
  });

  it("reads a report that was written again with the same content", () => {
    expect(namesIn(run(configured(writes("out/r.xml", junit("old")))))).toEqual(["old"]);
  });

  it("leaves out the files of a folder that the run did not write", () => {
    const outcome = run(configured(writes("out/new.xml", junit("new")), ["out"]));
    expect(namesIn(outcome)).toEqual(["new"]);
    expect(outcome.stderr).toContain("Left out 1 report that this run did not write: out/r.xml.");
  });

  it("makes a run error of an exit code that no failing row explains", () => {
    const errorsAfter = (row) =>
      JSON.parse(run(configured(`${writes("out/r.xml", row)} process.exit(1);`)).stdout).runErrors;
    expect(errorsAfter(junit("t"))).toEqual([{ message: expect.stringContaining("exited with 1") }]);
    expect(errorsAfter(junit("t", "<failure/>"))).toEqual([]);
  });
});

describe("--run with a report flag", () => {
  const project = () =>
    sandbox({
      "verification.config.json": { reports: [{ adapter: "junit", reportPath: "r.xml", command: "node run.cjs" }] },
      "run.cjs": `require("fs").writeFileSync("r.xml", ${JSON.stringify(junit("new"))});`,
      "r.xml": junit("old"),
      "other.xml": junit("other"),
    });

  it("runs the command of a configured report", () => {
    const read = project().ddd("results", "--run", "--from-junit", "./r.xml", "--json");
    expect([namesIn(read), read.stderr]).toEqual([["new"], ""]);
  });

  it("says that it ran nothing for any other", () => {
    const read = project().ddd("results", "--run", "--from-junit", "other.xml", "--json");
    expect([namesIn(read), read.stderr]).toEqual([
      ["other"],
      expect.stringMatching(/^other.xml: warning: --run started no tests/),
    ]);
  });
});

describe("the encoding of a report", () => {
  const namesOf = (bytes) => namesIn(sandbox({ "r.xml": bytes }).ddd("results", "--from-junit", "r.xml", "--json"));

  it.each([
    ['"ISO-8859-1"', "latin1"],
    ["'windows-1252'", "latin1"],
    ['"UTF-8"', "utf8"],
    ['"UTF-16"', "utf8"],
  ])("is the one that XML declares: %s", (declared, encoding) => {
    expect(namesOf(Buffer.from(`<?xml version="1.0" encoding=${declared}?>${junit("déjà payé")}`, encoding))).toEqual([
      "déjà payé",
    ]);
  });

  it("is refused when it cannot be decoded", () => {
    const project = sandbox({ "r.xml": `<?xml version="1.0" encoding="ISO-2022-KR"?>${junit("a")}` });
    expect(project.ddd("results", "--from-junit", "r.xml")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("encoding is not supported"),
    });
  });

  it("is not one that a failure quotes", () => {
    expect(namesOf(junit("déjà", '<failure><![CDATA[<b><meta charset="iso-8859-1">]]></failure>'))).toEqual(["déjà"]);
  });
});

describe("a part of a folder of reports that cannot be read", () => {
  const refusal = (path) => ({ status: 2, stderr: expect.stringContaining(`${path}: error: Cannot read`) });

  // Root reads everything.
  it.skipIf(process.getuid?.() === 0)("is refused when it is a folder", () => {
    const project = sandbox({ "out/a.xml": junit("a"), "out/locked/b.xml": junit("b") });
    chmodSync(project.path("out/locked"), 0);
    const read = project.ddd("results", "--from-junit", "out");
    chmodSync(project.path("out/locked"), 0o700);
    expect(read).toMatchObject(refusal("out/locked"));
  });

  it("is refused when it is a link to nothing", () => {
    const project = sandbox({ "out/a.xml": junit("a") });
    symlinkSync("gone.xml", project.path("out/b.xml"));
    expect(project.ddd("results", "--from-junit", "out")).toMatchObject(refusal("out/b.xml"));
  });
});
