import { execFile } from "node:child_process";
import { userInfo } from "node:os";
import type { Files } from "./files.js";
import { repositoryRoot } from "./project-folder.js";

export interface GitAnswer<Output = string> {
  readonly ok: boolean;
  readonly stdout: Output;
  /** The first line of what git complained of. */
  readonly complaint: string;
}

/** Asks git something in `cwd`. It starts no file monitor that the repository names, and leaves the index alone. */
export async function git(cwd: string, ...args: string[]): Promise<GitAnswer> {
  const answer = await gitBytes(cwd, args);
  return { ...answer, stdout: answer.stdout.toString() };
}

/** Like `git`, for an answer that need not be text. `input` goes to its stdin. */
export function gitBytes(cwd: string, args: readonly string[], input?: string): Promise<GitAnswer<Buffer>> {
  const settings = ["--no-optional-locks", "-c", "core.fsmonitor=false"];
  const options = { cwd, timeout: 120_000, maxBuffer: Infinity, encoding: "buffer" } as const;
  return new Promise((resolve) => {
    const child = execFile("git", [...settings, ...args], options, (error, stdout, stderr) => {
      const unstarted = typeof error?.code === "string" ? `git could not start (${error.code})` : "";
      const [said = ""] = stderr.toString().split("\n", 1);
      resolve({ ok: error === null, stdout, complaint: said.replace(/^(fatal|error): /, "") || unstarted });
    });
    // If it ends before it has read everything, its exit code says why.
    child.stdin?.on("error", () => {}).end(input);
  });
}

export interface Checkout {
  /** Null outside a repository, and before its first commit. */
  readonly commit: string | null;
  /** Whether a file under the folder differs from that commit. */
  readonly dirty: boolean;
}

/** Which commit a folder holds. The files that `ignored` names, as git's globs from the folder, do not make it dirty. */
export async function checkoutOf(files: Files, folder: string, ignored: readonly string[]): Promise<Checkout> {
  if (!repositoryRoot(files, folder)) return { commit: null, dirty: false };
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
