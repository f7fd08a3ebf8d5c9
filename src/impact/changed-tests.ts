import { sourceTestsIn } from "../codebase/source-tests.js";
import { type Files, splitLines } from "../host/files.js";
import type { Project } from "../project/project.js";

/**
 * The text in which to look for the names and tags of the tests that an edit bears on. That is the titles and code
 * of those that changed or, if anything outside the tests did, the whole file before and after.
 */
export async function changedTestText(project: Project, earlier: Files, file: string): Promise<string> {
  const path = project.path(file);
  const read = async (files: Files): Promise<{ text: string; rest: string; tests: string[] }> => {
    const text = files.kind(path) === "file" ? files.readText(path, "changed file") : "";
    const lines = splitLines(text);
    const { tests } = await sourceTestsIn(project, file, text);
    const outside = [...lines];
    for (const { line, endLine } of tests) outside.fill("", line - 1, endLine);
    return {
      text,
      rest: outside.join("").replace(/\s/g, ""),
      tests: tests.map(({ groups, tags, name, line, endLine }) =>
        [...groups, name, ...tags.map((tag) => `@${tag}`), ...lines.slice(line - 1, endLine)].join("\n"),
      ),
    };
  };
  const [was, is] = [await read(earlier), await read(project.files)];
  if (was.rest !== is.rest) return `${was.text}\n${is.text}`;
  const [had, has] = [new Set(was.tests), new Set(is.tests)];
  return [...was.tests.filter((test) => !has.has(test)), ...is.tests.filter((test) => !had.has(test))].join("\n");
}
