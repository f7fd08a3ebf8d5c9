import type { Files } from "../host/files.js";
import type { UnreadFile } from "../model/code-index.js";
import type { SourceTree } from "./connector.js";
import { unreadLanguageOf } from "./languages.js";
import { sourceText } from "./summaries.js";

const notOurs = /(?:^|\/)(?:vendor|third[_-]party|Pods|site-packages|testdata|(?:__)?fixtures(?:__)?|_*generated_*)\//i;
const test = /(?:^|\/)(?:tests?|spec|__tests__|src\/\w+Test|[^/]+\.Tests?)\/|(?:_test|_spec|Tests?)\.\w+$/;
const generatedName = /\.(?:g|g\.i|designer|generated|freezed|pb)\.\w+$|_pb\.rb$/i;
const generatedMark =
  /@generated|<auto-?generated|\b(?:auto-?generated|generated\b[\s\S]{0,200}\bdo not (?:edit|modify))/i;
/** `.fs` is also a fragment shader. */
const shader = /^\s*#version\b|\bvoid\s+main\s*\(/;

/** The hand-written source that no connector reads. */
export function unreadSource(files: Files, { root, paths }: SourceTree, includeTests: boolean): UnreadFile[] {
  return paths.flatMap((path) => {
    const language = unreadLanguageOf(path);
    if (!language || notOurs.test(path) || generatedName.test(path) || (!includeTests && test.test(path))) return [];
    const text = sourceText(files.readBytes(`${root}/${path}`, "source file"));
    return generatedMark.test(text.slice(0, 1000)) || (language === "F#" && shader.test(text))
      ? []
      : [{ path, language }];
  });
}
