import { createHash } from "node:crypto";
import { lstatSync, readlinkSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { inputError } from "../model/diagnostic.js";
import { limits } from "../model/limits.js";
import { compareText } from "../model/location.js";
import { Files } from "./files.js";
import { git, gitBytes } from "./git.js";

/** How a file stood where the branch began. */
export type Earlier =
  | { readonly kind: "absent" }
  | { readonly kind: "file"; readonly bytes: Buffer }
  /** Past `limits.reportBytes`, or past `limits.fileBytes` and no log. */
  | { readonly kind: "too-large" }
  | { readonly kind: "link"; readonly target: string };

/** What a branch did to a whole repository and its submodules. Paths are absolute. */
export interface BranchChanges {
  /** The commit at which it began. */
  readonly base: string;
  /** Each file that was added, edited or deleted, committed or not, in the order of their paths. */
  readonly earlier: ReadonlyMap<string, Earlier>;
  /** Every file that git tracks now, or does not ignore. */
  readonly listed: readonly string[];
  /** The submodules that changed, and are not checked out. */
  readonly unread: readonly string[];
}

/** What differs from the commit at which HEAD left `ref`, so that later work on `ref` is left out. */
export async function changesSince(folder: string, ref: string): Promise<BranchChanges> {
  const [place, common] = await Promise.all([
    git(folder, "rev-parse", "--is-shallow-repository", "--show-toplevel"),
    git(folder, "merge-base", "--end-of-options", ref, "HEAD"),
  ]);
  const [shallow, top = ""] = place.stdout.split("\n");
  if (!place.ok) throw refusal(ref, `${place.complaint}. Run this in a git checkout of the project`);
  if (!common.ok) {
    const deepen = "This clone is shallow: run `git fetch --unshallow`, or check out with `fetch-depth: 0`";
    const otherwise = common.complaint ? "Check its spelling, or fetch it" : "Name the branch that this one came from";
    const cause = common.complaint || "it shares no history with HEAD here";
    throw refusal(ref, `${cause}. ${shallow === "true" ? deepen : otherwise}`);
  }
  const base = common.stdout.trim();
  const found = await new Repository(top, ref).changesSince(base);
  // Git answers with real paths, and the folder may have been reached through a link.
  const real = new Files(folder).real(".");
  const spelled = (path: string): string => (real === folder ? path : resolve(folder, relative(real, path)));
  const earlier = found.earlier.map(([path, was]) => [spelled(path), was] as const);
  return {
    base,
    earlier: new Map(earlier.sort(([a], [b]) => compareText(a, b))),
    listed: found.listed.map(spelled),
    unread: found.unread.map(spelled),
  };
}

function refusal(ref: string, cause: string): Error {
  return inputError("unknown-git-ref", { ref, cause });
}

interface Found {
  readonly earlier: readonly (readonly [string, Earlier])[];
  readonly listed: readonly string[];
  readonly unread: readonly string[];
}

/** A path's entry in a commit or in the index. */
interface Entry {
  readonly mode: string;
  readonly object: string;
}

const modes = { absent: "000000", link: "120000", submodule: "160000" } as const;

/** It asks only git's plumbing, which refreshes no index, and lets no filter of the repository's run. */
class Repository {
  private readonly files: Files;

  constructor(
    private readonly top: string,
    private readonly ref: string,
  ) {
    this.files = new Files(top);
  }

  /** Without a commit, everything is new. */
  async changesSince(commit?: string): Promise<Found> {
    const list = ["ls-files", "-z", "-v", "--stage", "--others", "--exclude-standard"];
    const [suspects, listing] = await Promise.all([
      commit === undefined ? new Map<string, Entry>() : this.differingFrom(commit),
      this.ask([...list, "--exclude=node_modules", "--exclude=.loom"]),
    ]);
    const listed = new Set<string>();
    const submodules = new Map<string, string | undefined>();
    for (const line of listing.toString().split("\0")) {
      const [, tag = "", mode = modes.absent, object = "", name] = /^(.) (?:(\d{6}) (\w+) \d\t)?(.*)/s.exec(line) ?? [];
      // An untracked repository, such as another worktree, ends in a slash.
      if (name === undefined || name.endsWith("/")) continue;
      const path = join(this.top, name);
      if (mode === modes.submodule) submodules.set(path, commit && object);
      else listed.add(path);
      // Git does not look at a file that it was told to assume unchanged, or that a sparse checkout leaves out.
      const isUnwatched = /[a-z]/.test(tag) || (tag === "S" && this.files.kind(path) !== undefined);
      if (suspects.has(path) || mode === modes.submodule) continue;
      if (commit === undefined) suspects.set(path, { mode: modes.absent, object });
      else if (tag === "?" || isUnwatched) suspects.set(path, { mode, object });
    }
    const moved = new Set<string>();
    for (const [path, { mode, object }] of suspects) {
      if (mode !== modes.submodule && !submodules.has(path)) continue;
      submodules.set(path, mode === modes.submodule ? object : undefined);
      suspects.delete(path);
      moved.add(path);
    }
    const changed = [...suspects].filter(([path, entry]) => !this.stillHolds(path, entry));
    const parts: Found[] = [{ earlier: await this.contentsOf(changed), listed: [...listed], unread: [] }];
    for (const [path, was] of submodules) {
      if (this.files.kind(join(path, ".git"))) parts.push(await new Repository(path, this.ref).changesSince(was));
      else if (moved.has(path)) parts.push({ earlier: [], listed: [], unread: [path] });
    }
    return {
      earlier: parts.flatMap(({ earlier }) => earlier),
      listed: parts.flatMap(({ listed }) => listed),
      unread: parts.flatMap(({ unread }) => unread),
    };
  }

  /** The commit's entry for each tracked path that may differ from it. A file that was only touched is among them. */
  private async differingFrom(commit: string): Promise<Map<string, Entry>> {
    const { stdout } = await git(this.top, "config", "-z", "--name-only", "--get-regexp", "^filter\\.");
    const noFilters = stdout.split("\0").flatMap((key) => (key === "" ? [] : ["-c", `${key}=`]));
    const compare = ["diff-index", "-z", "--raw", "--no-abbrev", "--no-renames", "--ignore-submodules=dirty"];
    const raw = (await this.ask([...noFilters, ...compare, commit, "--"])).toString();
    const rows = Array.from(raw.matchAll(/:(\d{6}) \d{6} (\w+) [^\0]*\0([^\0]*)\0/g));
    return new Map(rows.map(([, mode = "", object = "", name = ""]) => [join(this.top, name), { mode, object }]));
  }

  /** Whether the path holds what the entry says, whichever line ends it was checked out with. */
  private stillHolds(path: string, { mode, object }: Entry): boolean {
    const status = this.files.kind(dirname(path)) === "folder" && lstatSync(path, { throwIfNoEntry: false });
    if (!status || status.isDirectory()) return mode === modes.absent;
    const isObject = (bytes: Buffer): boolean =>
      createHash(object.length === 40 ? "sha1" : "sha256")
        .update(`blob ${bytes.length}\0`)
        .update(bytes)
        .digest("hex") === object;
    if (status.isSymbolicLink()) return mode === modes.link && isObject(readlinkSync(path, "buffer"));
    if (mode === modes.absent || !status.isFile() || status.size > limits.reportBytes) return false;
    const bytes = this.files.readBytes(path, "changed file", limits.reportBytes);
    return isObject(bytes) || isObject(Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1"));
  }

  private async contentsOf(changed: readonly (readonly [string, Entry])[]): Promise<[string, Earlier][]> {
    const request = (entries: typeof changed): string => entries.map(([, { object }]) => `${object}\n`).join("");
    const stored = changed.filter(([, { mode }]) => mode !== modes.absent);
    const sizes = stored.length > 0 ? await this.ask(["cat-file", "--batch-check"], request(stored)) : "";
    const rows = sizes.toString().split("\n");
    const sized = stored.map(([path, entry], at) => [path, entry, Number(rows[at]?.split(" ")[2])] as const);
    const missing = sized.find(([, , size]) => Number.isNaN(size));
    if (missing) throw refusal(this.ref, `this clone lacks the earlier ${this.files.shown(missing[0])}. Fetch it`);
    const wanted = sized.filter(
      ([path, , size]) => size <= limits[path.endsWith(".jsonl") ? "reportBytes" : "fileBytes"],
    );
    const objects = request(wanted.map(([path, entry]) => [path, entry]));
    const all = wanted.length > 0 ? await this.ask(["cat-file", "--batch"], objects) : Buffer.alloc(0);
    const contents = new Map<string, Earlier>();
    let offset = 0;
    for (const [path, { mode }, size] of wanted) {
      const start = all.indexOf("\n", offset) + 1;
      const bytes = all.subarray(start, start + size);
      contents.set(path, mode === modes.link ? { kind: "link", target: bytes.toString() } : { kind: "file", bytes });
      offset = start + size + 1;
    }
    return changed.map(([path, { mode }]) => [
      path,
      contents.get(path) ?? { kind: mode === modes.absent ? "absent" : "too-large" },
    ]);
  }

  private async ask(args: readonly string[], input?: string): Promise<Buffer> {
    const { ok, stdout, complaint } = await gitBytes(this.top, ["--no-replace-objects", ...args], input);
    if (ok) return stdout;
    throw refusal(this.ref, `${complaint}. If that commit is a submodule's, fetch more of the submodule's history`);
  }
}
