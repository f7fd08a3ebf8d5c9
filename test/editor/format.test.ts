import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { formatFiles } from "../../src/api/setup.js";
import { sandbox, savedForms } from "../support/sandbox.js";

const untidy = 'requirement A {\ntype:UseCase // é\ntitle:"t" }\n';
const tidy = 'requirement A {\n  type: UseCase // é\n  title: "t"\n}\n';

test("--check names what would change and writes nothing; format then mends it", () => {
  const project = sandbox({ "model.ddd": untidy, "intent/a.intent": "concern A {}\n" });
  expect(project.throughline("format", "--check")).toEqual({
    status: 1,
    stdout: "model.ddd\n1 of 2 files not formatted.\n",
    stderr: 'Format gate failed: 1 file would change; run "throughline format".\n',
  });
  expect(project.read("model.ddd")).toBe(untidy);
  expect(project.throughline("format")).toMatchObject({ status: 0, stdout: "model.ddd\nFormatted 1 of 2 files.\n" });
  expect(project.read("model.ddd")).toBe(tidy);
  expect(JSON.parse(project.throughline("format", "--check", "--json").stdout)).toMatchObject({ ok: true });
});

test("one file that does not parse is exit 2, and no file is written", () => {
  const project = sandbox({ "a.ddd": untidy, "b.intent": "concern {" });
  expect(project.throughline("format")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("b.intent:1:9: error:"),
  });
  expect(project.read("a.ddd")).toBe(untidy);
});

test.each(["CRLF", "UTF-8 with a byte-order mark", "UTF-16 from PowerShell"])(
  "a file saved as %s stays so",
  async (form) => {
    const project = sandbox({ "model.ddd": savedForms(untidy)[form] });
    await formatFiles({ cwd: project.root });
    expect(readFileSync(project.path("model.ddd"))).toEqual(Buffer.from(savedForms(tidy)[form]));
  },
);

test.each([
  ["a file in a legacy encoding", "latin.ddd", "not-unicode"],
  ["a file of another kind", "docs/a.md", "nothing-to-format"],
  ["a folder with nothing to format", "docs", "nothing-to-format"],
  ["a missing file", "gone.ddd", "unreadable-file"],
])("%s is refused", async (_, path, code) => {
  const project = sandbox({ "latin.ddd": Buffer.from(untidy, "latin1"), "docs/a.md": "" });
  await expect(formatFiles({ cwd: project.root, paths: [path] })).rejects.toMatchObject({ diagnostics: [{ code }] });
});
