import { basename, dirname } from "node:path";
import { relativePath } from "../host/files.js";
import { type Recogniser, readOutline } from "./outline.js";
import type { PassedOver, SourceContent, SourceRequest } from "./requirement-source.js";

/** Each `### Requirement:` of a capability, with each `#### Scenario:` as its child. */
export function readOpenSpec({ paths, files, folder }: SourceRequest): SourceContent {
  // From the model's folder down, so that an id does not depend on where the project is checked out.
  const foldersOf = (path: string): string[] => [basename(folder), ...relativePath(folder, dirname(path)).split("/")];
  const places = paths.map((path) => {
    const folders = foldersOf(path);
    const specs = folders.lastIndexOf("specs", -2);
    if (specs < 0) return { path, capability: basename(dirname(path)), rank: 2 };
    const isChange = folders.slice(0, specs).includes("changes");
    return { path, capability: folders.slice(specs + 1).join("/"), rank: isChange ? 1 : 0 };
  });
  // What is not yet the truth is read only when the import names nothing that is.
  const wanted = places.reduce((best, { rank }) => Math.min(best, rank), 2);
  const passedOver: PassedOver[] = [];
  const requirements = places.flatMap(({ path, capability, rank }) => {
    if (rank > wanted) {
      const file = files.shown(path);
      const cause = `it is a file ${rank === 1 ? "of a proposed or archived change" : "outside a specs folder"}`;
      passedOver.push({ name: file, cause, location: { file } });
      return [];
    }
    return readOutline(files, path, recogniser(capability, passedOver));
  });
  return { requirements, passedOver };
}

function recogniser(capability: string, passedOver: PassedOver[]): Recogniser {
  const attributes = [["capability", capability]] as const;
  let isWithdrawn = false;
  return ({ kind, depth = 0, text, location, hiddenBecause }, parent) => {
    const [, word, title = ""] = /^(requirement|scenario) ?: ?(.*)$/i.exec(text) ?? [];
    const skip = (cause: string, isSuspicious: boolean = true): undefined => {
      passedOver.push({ name: text, cause, location, isSuspicious });
    };
    if (word === undefined) {
      if (depth >= 3 && /^(requirement|scenario)\b/i.test(text)) return skip("a colon must follow its first word");
      if (kind === "heading" && depth <= 2) isWithdrawn = /^(REMOVED|RENAMED) Requirements$/i.test(text);
      return undefined;
    }
    if (isWithdrawn) return skip("the change removes or renames it", false);
    if (kind !== "heading") return skip(hiddenBecause ?? "only a heading declares one");
    const slug = slugOf(title);
    if (slug === "") return skip("its heading has no name");
    if (word.toLowerCase() === "requirement")
      return { id: `${capability}/${slug}`, title, type: "BusinessReq", attributes, location };
    if (!parent) return skip("it is under no requirement");
    return { id: `${parent.id}/${slug}`, title, type: "AcceptanceCriteria", attributes, location };
  };
}

function slugOf(heading: string): string {
  return (heading.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-");
}
