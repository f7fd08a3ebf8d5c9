import { type FSWatcher, watch, watchFile } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { globSync } from "tinyglobby";
import { inputError } from "../model/diagnostic.js";
import { type Files, systemCause } from "./files.js";

const neverWatched: ReadonlySet<string> = new Set(["node_modules", ".git", ".loom"]);

/** An editor's save is several events, and a checkout is thousands. */
const settleMilliseconds = 80;

/** Watches folders one by one: a recursive watch would take in `node_modules`, and on Linux loses replaced files. */
export class FolderWatch {
  private readonly watchers = new Map<string, FSWatcher>();
  private changed = false;
  private wake?: () => void;

  /** `matters` is asked the name of a file. A folder that comes or goes always does. */
  constructor(
    private readonly files: Files,
    private readonly matters: (name: string) => boolean,
  ) {}

  /** Adds the trees, with every folder in them now, and the single folders. What does not exist is passed over. */
  cover(trees: readonly string[], folders: readonly string[]): void {
    const ignore = [...neverWatched].map((name) => `**/${name}/**`);
    const inner = trees
      .filter(this.isFolder)
      .flatMap((cwd) =>
        globSync("**", { cwd, ignore, onlyDirectories: true, dot: true }).map((it) => resolve(cwd, it)),
      );
    for (const folder of [...trees, ...folders, ...inner].filter(this.isFolder)) {
      if (!this.watchers.has(folder)) this.watchers.set(folder, this.start(folder));
    }
  }

  /** Resolves once something has changed since the last time, and the changes have paused. */
  async nextChange(): Promise<void> {
    if (!this.changed) await new Promise<void>((resolve) => (this.wake = resolve));
    while (this.changed) {
      this.changed = false;
      await setTimeout(settleMilliseconds);
    }
  }

  close(): void {
    for (const watcher of this.watchers.values()) watcher.close();
  }

  private readonly isFolder = (path: string): boolean => this.files.kind(path) === "folder";

  private start(folder: string): FSWatcher {
    try {
      return watch(folder, (_, name) => this.notice(folder, name ?? "")).on("error", () => this.forget(folder));
    } catch (error) {
      throw inputError(
        "unreadable-file",
        { what: "folder to watch", cause: systemCause(error) },
        { file: this.files.shown(folder) },
      );
    }
  }

  private notice(folder: string, name: string): void {
    const path = join(folder, name);
    if (neverWatched.has(name) || !(this.matters(name) || this.watchers.has(path) || this.isFolder(path))) return;
    // A folder that was replaced is another folder, and needs a watcher of its own.
    if (this.watchers.has(path)) this.forget(path);
    this.changed = true;
    this.wake?.();
  }

  private forget(tree: string): void {
    for (const [folder, watcher] of this.watchers) {
      if (folder !== tree && !folder.startsWith(join(tree, "/"))) continue;
      watcher.close();
      this.watchers.delete(folder);
    }
  }
}

/** Calls back when the file appears, changes or goes. Polling works before its folder exists, and on any drive. */
export function pollFile(path: string, onChange: () => void): void {
  watchFile(path, { interval: 400, persistent: false }, onChange);
}
