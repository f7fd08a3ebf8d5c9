import { listed } from "../wording.js";
import { error } from "./definition.js";

export const codebaseDiagnostics = {
  "codebase-not-a-folder": error(
    "The codebase is a file.",
    (_: object) => "The codebase must be a folder, and this is a file. Name the folder that holds the source code.",
  ),
  "no-source-files": error(
    "The codebase holds no source file that rules could examine.",
    ({ onlyTests, extensions }: { onlyTests: boolean; extensions: readonly string[] }) =>
      onlyTests
        ? "The codebase has no source files but tests. Pass --include-tests, or name another folder with --codebase."
        : `The codebase has no source files (${listed(extensions, "or")}) that .gitignore and "exclude" leave in. Name the folder of source code with --codebase.`,
  ),
  "dangling-link": error(
    "A symbolic link among the source files leads nowhere, so the code that it stands for cannot be read.",
    (_: object) =>
      'This link leads nowhere, so the code that it stands for cannot be checked. Restore its target, remove it, or list it under "exclude".',
  ),
  "barrels-too-deep": error(
    "Rules examine the files of a chain of re-exports that is well over a thousand long.",
    ({ length }: { length: number }) =>
      `This re-export starts a chain of ${length}, and following so long a chain from each of its files is past the limit. Shorten it, or list its files under "exclude".`,
  ),
  "types-too-deep": error(
    "A rule names a member, and the type checker that finds its uses ran out of stack.",
    ({ members }: { members: readonly string[] }) =>
      `The type checker ran out of stack looking for uses of ${listed(members)} here: imports or expressions are chained too deeply. Let the rule name the whole symbol instead of its member.`,
  ),
  "broken-tsconfig": error(
    "A tsconfig.json or jsconfig.json that owns a source file cannot be used, so imports cannot be resolved.",
    ({ cause }: { cause: string }) => `This TypeScript configuration is broken: ${cause}`,
  ),
};
