import { basename, dirname } from "node:path";
import { relativePath } from "../host/files.js";
import { type Recogniser, readOutline } from "./outline.js";
import type { PassedOver, SourceContent, SourceRequest } from "./requirement-source.js";

/** Each `### Requirement:` of a capability, with each `#### Scenario:` as its child. */
export function readOpenSpec({ paths, files, folder }: SourceRequest): SourceContent {
  // From the model's folder down, so that an id does not depend on where the project is checked out.
  const foldersOf = (path: string): string[] => [basename(folder), ...relativePath(folder, dirname(path)).split("/")];
  const isProposed = (path: string): boolean => /(^|\/)changes\/.+\/specs\//.test(`${foldersOf(path).join("/")}/`);
  const wantsProposed = paths.every(isProposed);
  const passedOver: PassedOver[] = [];
  const requirements = paths.flatMap((path) => {
    if (isProposed(path) && !wantsProposed) {
      const file = files.shown(path);
      passedOver.push({ name: file, cause: "it is a file of a proposed or archived change", location: { file } });
      return [];
    }
    const folders = foldersOf(path);
    const specs = folders.lastIndexOf("specs", -2);
    const capability = specs < 0 ? basename(dirname(path)) : folders.slice(specs + 1).join("/");
    return readOutline(files, path, recogniser(capability, passedOver));
  });
  return { requirements, passedOver };
}

function recogniser(capability: string, passedOver: PassedOver[]): Recogniser {
  const attributes = [["capability", capability]] as const;
  let isWithdrawn = false;
  return ({ kind, depth = 0, text, location }, parent) => {
    const [, word, title = ""] = /^(requirement|scenario) ?: ?(.*)$/i.exec(text) ?? [];
    if (word === undefined) {
      if (kind === "heading" && depth <= 2) isWithdrawn = /^(REMOVED|RENAMED) Requirements$/i.test(text);
      return undefined;
    }
    const skip = (cause: string, isSuspicious: boolean = true): undefined => {
      passedOver.push({ name: text, cause, location, isSuspicious });
    };
    if (isWithdrawn) return skip("the change removes or renames it", false);
    if (kind !== "heading") return skip("only a heading declares one");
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
