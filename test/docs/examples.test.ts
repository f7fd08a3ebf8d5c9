import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { createProgram } from "../../src/cli/program.js";
import * as api from "../../src/index.js";
import { loadIntent, readModel } from "../../src/language/load.js";
import { openProject } from "../../src/project/project.js";
import { repository, sandbox } from "../support/sandbox.js";
import { nodesOf, pages } from "./pages.fixture.js";

const everywhere = (type) => pages.flatMap((page) => nodesOf(page, type));
const blocks = (wanted) =>
  everywhere("code")
    .filter(wanted)
    .map(({ at, value }) => [at, value]);
const projectWith = (files) => openProject({ cwd: sandbox(files).root });

test.each(blocks(({ lang }) => lang === "ddd"))("the model at %s loads", async (_, text) => {
  const imported = Object.fromEntries([...text.matchAll(/^import "(.+)"/gm)].map(([, path]) => [path, ""]));
  expect((await readModel(await projectWith({ ...imported, "m.ddd": text }), "m.ddd")).diagnostics).toEqual([]);
});

test.each(blocks(({ lang }) => lang === "intent"))("the concerns at %s load", async (_, text) => {
  const project = await projectWith({ "intent/a.intent": text, "intent/b.intent": "concern AtLeastOne {}" });
  expect((await loadIntent(project, "intent")).warnings).toEqual([]);
});

test.each(blocks(({ file }) => file === "verification.config.json"))(
  "the configuration at %s is valid",
  async (_, text) => {
    expect((await projectWith({ "verification.config.json": text })).configuration).toEqual(JSON.parse(text));
  },
);

test("every command line in the manual names a real command and its real flags", () => {
  const shell = everywhere("code").filter(({ lang }) => ["sh", "console", "yaml"].includes(lang));
  const mentions = [...shell, ...everywhere("inlineCode")].flatMap(({ value, at }) =>
    [...value.replaceAll("\\\n", " ").matchAll(/(?:^|\$ |npx )(ddd|intent|throughline) ([a-z][^|>#&\n]*)/gm)].map(
      ([, group, rest]) => ({
        at,
        words: [...(group === "throughline" ? [] : [group]), ...rest.trim().split(/\s+/)],
      }),
    ),
  );
  const program = createProgram();
  const faults = mentions.flatMap(({ at, words }) => {
    const command = words.reduce(
      (parent, word) => (parent?.commands.length ? parent.commands.find((inner) => inner.name() === word) : parent),
      program,
    );
    if (!command) return [`${at}: ${words.join(" ")}`];
    const flags = words.flatMap((word) => /^\[?(--[a-z-]+)/.exec(word)?.[1] ?? []);
    return flags
      .filter((flag) => flag !== "--help" && !command.options.some(({ long }) => long === flag))
      .map((flag) => `${at}: ${flag}`);
  });
  expect(faults).toEqual([]);
  expect(mentions.length).toBeGreaterThan(50);
});

test("every link between pages leads to a file, and the README leads to every page", () => {
  const targets = (page) =>
    [...nodesOf(page, "link"), ...nodesOf(page, "image")]
      .filter(({ url }) => !/^(https:|#)/.test(url))
      .map(({ url }) => join(dirname(page), url.replace(/#.*/, "")));
  expect(pages.flatMap(targets).filter((path) => !existsSync(join(repository, path)))).toEqual([]);
  expect(pages.filter((page) => !targets("README.md").includes(page))).toEqual(["README.md"]);
});

test("every link to a heading finds it, and the index leads to every page", () => {
  const textOf = (node) => node.value ?? node.children.map(textOf).join("");
  const anchorOf = (heading) =>
    textOf(heading)
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const anchors = pages.flatMap((page) => nodesOf(page, "heading").map((heading) => `${page}#${anchorOf(heading)}`));
  const links = (page) =>
    nodesOf(page, "link")
      .filter(({ url }) => !url.startsWith("https:"))
      .map(({ url }) => (url.startsWith("#") ? page + url : join(dirname(page), url)));
  expect(pages.flatMap(links).filter((link) => link.includes("#") && !anchors.includes(link))).toEqual([]);
  expect(pages.filter((page) => !links("docs/README.md").includes(page))).toEqual(["README.md", "docs/README.md"]);
});

test("the API page names every function, and no other", () => {
  const named = nodesOf("docs/api.md", "inlineCode").map(({ value }) => value);
  const functions = named.filter(
    (name) => /^[a-z]+[A-Z]\w+$|^InputError$/.test(name) && !/^(onProgress|gateFailures|optOuts)$/.test(name),
  );
  expect([...new Set(functions)].sort()).toEqual(Object.keys(api).sort());
});
