import { execFile } from "node:child_process";
import { userInfo } from "node:os";
import { join } from "node:path";
import { inputError } from "../model/diagnostic.js";
import { compareText } from "../model/location.js";
import type { Files } from "./files.js";
import { foldersFrom } from "./project-folder.js";

export interface GitAnswer {
  readonly ok: boolean;
  readonly stdout: string;
  /** The first line of what git complained of. */
  readonly complaint: string;
}

/** Asks git something in `cwd`. It starts no file monitor that the repository names, and leaves the index alone. */
export function git(cwd: string, ...args: string[]): Promise<GitAnswer> {
  const settings = ["--no-optional-locks", "-c", "core.fsmonitor=false"];
  return new Promise((resolve) => {
    execFile("git", [...settings, ...args], { cwd, timeout: 120_000, maxBuffer: Infinity }, (error, stdout, stderr) => {
      const unstarted = typeof error?.code === "string" ? `git could not start (${error.code})` : "";
      const complaint =
        stderr
          .split("\n", 1)
          .join()
          .replace(/^(fatal|error): /, "") || unstarted;
      resolve({ ok: error === null, stdout, complaint });
    });
  });
}

/** Saves starting git where it has nothing to say. */
export function isInRepository(files: Files, folder: string): boolean {
  return foldersFrom(folder).some((each) => files.kind(join(each, ".git")));
}

export interface Checkout {
  /** Null outside a repository, and before its first commit. */
  readonly commit: string | null;
  /** Whether a file under the folder differs from that commit. */
  readonly dirty: boolean;
}

/** Which commit a folder holds. The files that `ignored` names, as git's globs from the folder, do not make it dirty. */
export async function checkoutOf(files: Files, folder: string, ignored: readonly string[]): Promise<Checkout> {
  if (!isInRepository(files, folder)) return { commit: null, dirty: false };
  const status = ["status", "--porcelain=v2", "--branch", "--no-ahead-behind", "--untracked-files=all"];
  const { stdout } = await git(folder, ...status, "--", ".", ...ignored.map((glob) => `:(exclude,glob)${glob}`));
  return { commit: /^# branch\.oid (\w+)$/m.exec(stdout)?.[1] ?? null, dirty: /^[^#\n]/m.test(stdout) };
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
    const { ok, stdout, complaint } = await git(folder, ...args);
    if (ok) return stdout;
    const unrelated = "it shares no history with HEAD here; in a shallow clone, fetch more of it";
    throw inputError("unknown-git-ref", { ref, cause: complaint || unrelated });
  };
  const base = (await ask("merge-base", "--end-of-options", ref, "HEAD")).trim();
  const tracked = await ask("diff", "--name-only", "--no-renames", "--relative", "-z", base, "--");
  const untracked = await ask("ls-files", "--others", "--exclude-standard", "-z");
  return {
    files: [...new Set(`${tracked}${untracked}`.split("\0"))].filter((file) => file !== "").sort(compareText),
    textBefore: async (file) => (await git(folder, "cat-file", "blob", `${base}:./${file}`)).stdout,
  };
}
