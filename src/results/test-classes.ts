import { groupBy, uniqueBy } from "../model/collections.js";
import type { PlacedTest, TestClass, TestFile, TestMethod } from "../model/source-tests.js";
import type { Project } from "../project/project.js";

/** What a file must hold for parsing it to be worth while: an id, or a base class that could hand one down. */
const mayCarryIds = /\bmark\.(?:test_?case|req|verifies|tag)|\brecord_property\b|@(?:[\w.]+\.)?(?:Tag|DisplayName)\b/i;
const mayInherit =
  /\b(?:class|interface)\s+[^\s(:{]+(?:\s*\((?!(?:[\w.]+\.)?TestCase\))|[^(:{;]*\b(?:extends|implements)\b)/;

/** A test as some class runs it, wherever it is written. */
export type TestOfClass = TestMethod & Pick<PlacedTest, "className" | "file">;

type PlacedClass = TestClass & Pick<PlacedTest, "file">;

export interface ClassSources {
  /** A class with a base has one with no name too, which stands for the tests that it may inherit from a library. */
  readonly tests: readonly TestOfClass[];
  /** The files that may hold ids. */
  readonly withIds: readonly TestFile[];
  /** The paths of the files that were not worth parsing. */
  readonly unparsed: readonly string[];
}

/** The Python and Java tests of the classes that a report names, with all that they inherit. */
export async function readClasses(project: Project, classNames: readonly string[]): Promise<ClassSources> {
  const unread = groupBy(
    (await project.inputs.paths()).filter((path) => /\.(?:py|java)$/.test(path)),
    (path) => lastPart(moduleOf(path)),
  );
  const take = (stem: string): string[] => {
    const paths = unread.get(stem) ?? [];
    unread.delete(stem);
    return paths;
  };
  const [read, unparsed, hasIds]: [TestFile[], string[], Set<string>] = [[], [], new Set()];
  const wanted = (path: string, text: string): boolean => {
    if (mayCarryIds.test(text)) hasIds.add(path);
    const isWanted = hasIds.has(path) || mayInherit.test(text);
    if (!isWanted) unparsed.push(path);
    return isWanted;
  };
  for (let names = classNames; names.length > 0; ) {
    const paths = names.flatMap((name) => dotted(name).split(".")).flatMap(take);
    if (paths.length === 0) break;
    const { findSourceTests } = await import("../codebase/source-tests.js");
    const files = await findSourceTests(project, { paths, wanted, cache: project.cachesModels });
    read.push(...files);
    names = files.flatMap(({ classes = [] }) => classes.flatMap(({ bases }) => bases));
  }
  return { tests: withInherited(read), withIds: read.filter(({ path }) => hasIds.has(path)), unparsed };
}

function withInherited(files: readonly TestFile[]): TestOfClass[] {
  const classes = files.flatMap(({ path, classes = [] }) => classes.map((each) => ({ ...each, file: path })));
  const byName = groupBy(classes, ({ className }) => lastPart(className));
  const lineageOf = (heir: PlacedClass): PlacedClass[] => {
    const lineage = new Set<PlacedClass>();
    const follow = (each: PlacedClass): void => {
      const { bases, file } = each;
      lineage.add(each);
      for (const base of bases) {
        const [nearest] = (byName.get(lastPart(base)) ?? [])
          .filter(({ className }) => isCalled(className, base))
          .sort((a, b) => sharedFolders(b.file, file) - sharedFolders(a.file, file));
        if (nearest && !lineage.has(nearest)) follow(nearest);
      }
    };
    follow(heir);
    return [...lineage];
  };

  const byFile = groupBy(classes, ({ file }) => file);
  return files.flatMap(({ path: file, tests }) => {
    const written = groupBy(tests, ({ className }) => className);
    const ofClasses = (byFile.get(file) ?? []).flatMap((each) => {
      const { className } = each;
      const lineage = lineageOf(each);
      const own = written.get(className) ?? [];
      written.delete(className);
      const inherited = uniqueBy(
        lineage.flatMap(({ methods }) => methods),
        ({ name }) => name,
      ).filter(({ name }) => !own.some((test) => test.name === name));
      const shared = [...each.tags, ...lineage.flatMap(({ handedDown }) => handedDown)];
      const unseen = each.bases.length > 0 ? [{ name: "", tags: [], skipped: false }] : [];
      return [...own, ...inherited, ...unseen].map((test) => ({
        ...test,
        className,
        file,
        tags: [...test.tags, ...shared],
      }));
    });
    return [...ofClasses, ...[...written.values()].flat().map((test) => ({ ...test, file }))];
  });
}

function dotted(className: string): string {
  return className.normalize().replaceAll("$", ".");
}

export function lastPart(className: string): string {
  return dotted(className).replace(/.*\./, "");
}

/** A report or an import leaves out the folders above its own root. */
export function isCalled(className: string, name: string): boolean {
  return `.${dotted(className)}`.endsWith(`.${dotted(name)}`);
}

/** Whether the class is that of this file, or one in it. */
export function mayHold(path: string, className: string): boolean {
  const parts = dotted(className).split(".");
  return parts.some((_, last) => isCalled(moduleOf(path), parts.slice(0, last + 1).join(".")));
}

function moduleOf(path: string): string {
  return path.replace(/(?:\/__init__)?\.\w+$/, "").replaceAll("/", ".");
}

export function sharedFolders(a: string, b: string): number {
  const [own, others] = [a.split("/"), b.split("/")];
  const shared = own.findIndex((part, index) => part !== others[index]);
  return shared < 0 ? own.length : shared;
}
