import { posix } from "node:path";
import type { Sources, SourceTree } from "../connector.js";

const buildFiles: readonly string[] = ["pom.xml", "build.gradle", "build.gradle.kts"];

/** A Maven module or a Gradle project. */
interface Build {
  /** What other builds call it: its folder's name, and its `artifactId`. */
  readonly names: readonly string[];
  /** The names of the builds that it says it depends on. */
  readonly needs: ReadonlySet<string>;
}

/** Tells apart the types of one name that several modules declare. */
export class Builds {
  private readonly known = new Map<string, Build | undefined>();

  constructor(private readonly sources: Pick<Sources<unknown>, "tree" | "files" | "disk">) {}

  /** Those of the user's own module, or else of the modules that it depends on. Failing that, any may be meant. */
  nearest<Item extends { readonly path: string }>(user: string, items: readonly Item[]): readonly Item[] {
    const own = this.around(posix.dirname(user));
    const among = (accepts: (build: Build | undefined) => boolean): Item[] | undefined => {
      const kept = items.filter(({ path }) => accepts(this.around(posix.dirname(path))));
      return kept.length > 0 ? kept : undefined;
    };
    return (
      among((build) => build === own) ?? among((build) => !!build?.names.some((name) => own?.needs.has(name))) ?? items
    );
  }

  private around(folder: string): Build | undefined {
    if (!this.known.has(folder)) {
      this.known.set(folder, this.read(folder) ?? (folder === "." ? undefined : this.around(posix.dirname(folder))));
    }
    return this.known.get(folder);
  }

  private read(folder: string): Build | undefined {
    const { tree, disk, files } = this.sources;
    const path = buildFiles.map((name) => posix.join(tree.root, folder, name)).find((it) => disk.kind(it) === "file");
    // A Gradle project needs no build file of its own.
    if (!path && disk.kind(posix.join(tree.root, folder, "src/main")) !== "folder") return undefined;
    const text = path
      ? files.readText(path, "build file").replace(/<!--[\s\S]*?-->|<parent>[\s\S]*?<\/parent>/g, "")
      : "";
    const [artifact, ...artifacts] = Array.from(text.matchAll(/<artifactId>\s*([^<\s]+)/g), (match) => match[1] ?? "");
    const projects = Array.from(text.matchAll(/\bproject\s*\([^)]*:([\w.-]+)["']/g), (match) => match[1] ?? "");
    return {
      names: [posix.basename(folder), ...(artifact ? [artifact] : [])],
      needs: new Set([...artifacts, ...projects]),
    };
  }
}

/** Whether the file lies in the `target` or `build` folder of a build, or is Maven's wrapper. A package may have either name. */
export function isBuildOutput(path: string, { paths }: SourceTree): boolean {
  const home = /^(.*?\/|)(?:target|build|\.mvn)\//.exec(path)?.[1];
  return home !== undefined && !/(?:^|\/)java\//.test(home) && buildFiles.some((name) => paths.includes(home + name));
}

/** The source sets for tests, whether the codebase is a project, or its `src` folder. */
export function isTest(path: string): boolean {
  return /(?:^|(?:^|\/)src\/)(?:test|it|testFixtures|\w+Test)\/java\/|(?:^|\/)src\/test\//.test(path);
}
