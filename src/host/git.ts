import { userInfo } from "node:os";
import { inputError } from "../model/diagnostic.js";
import { compareText } from "../model/location.js";
import { type CommandResult, runProgram } from "./commands.js";
import { decode } from "./files.js";

/** Runs git in `cwd`. `stdout` is whole, and apart from the warnings in `output`. */
export async function git(cwd: string, ...args: string[]): Promise<CommandResult & { readonly stdout: string }> {
  const chunks: Buffer[] = [];
  const result = await runProgram("git", args, {
    cwd,
    timeoutSeconds: 120,
    onOutput: (chunk, stream) => stream === "stdout" && chunks.push(chunk),
  });
  return { ...result, stdout: decode(Buffer.concat(chunks)) };
}

/** The commit that is checked out; nothing outside a repository, or before its first commit. */
export async function headCommit(cwd: string): Promise<string | undefined> {
  const { ok, stdout } = await git(cwd, "rev-parse", "--verify", "--quiet", "HEAD^{commit}");
  return ok ? stdout.trim() : undefined;
}

/** Whether HEAD descends from a commit. A shallow clone that does not show it may have cut it off. */
export async function descendsFrom(cwd: string, commit: string): Promise<"yes" | "no" | "shallow"> {
  if ((await git(cwd, "merge-base", "--is-ancestor", commit, "HEAD")).ok) return "yes";
  return (await git(cwd, "rev-parse", "--is-shallow-repository")).stdout.trim() === "true" ? "shallow" : "no";
}

/** Who git would name as the author of a commit made now, else the system's user. */
export async function currentAuthor(cwd: string): Promise<string> {
  const { ok, stdout } = await git(cwd, "-c", "user.useConfigOnly=true", "var", "GIT_AUTHOR_IDENT");
  if (ok) return stdout.slice(0, stdout.lastIndexOf(">") + 1);
  try {
    return userInfo().username;
  } catch {
    // A container may run as a user that has no name.
    return "unknown";
  }
}

export interface BranchChanges {
  /** Added, edited or deleted, committed or not; relative to the folder asked about. */
  readonly files: readonly string[];
  /** A file's text where the branch began; empty if it was not there. */
  textBefore(file: string): Promise<string>;
}

/** What differs under `folder` from the commit at which HEAD left `ref`, so that later work on `ref` is left out. */
export async function changesSince(folder: string, ref: string): Promise<BranchChanges> {
  const ask = async (...args: string[]): Promise<string> => {
    const { ok, stdout, output, ending, exitCode } = await git(folder, ...args);
    if (ok) return stdout;
    const unrelated = "it shares no history with HEAD here; in a shallow clone, fetch more of it";
    const said = output
      .split("\n", 1)
      .join()
      .replace(/^(fatal|error): /, "");
    throw inputError("unknown-git-ref", { ref, cause: said || (exitCode === 1 ? unrelated : `git ${ending}`) });
  };
  const base = (await ask("merge-base", "--end-of-options", ref, "HEAD")).trim();
  const tracked = await ask("diff", "--name-only", "--no-renames", "--relative", "-z", base, "--");
  const untracked = await ask("ls-files", "--others", "--exclude-standard", "-z");
  return {
    files: [...new Set(`${tracked}${untracked}`.split("\0"))].filter((file) => file !== "").sort(compareText),
    textBefore: async (file) => (await git(folder, "cat-file", "blob", `${base}:./${file}`)).stdout,
  };
}
