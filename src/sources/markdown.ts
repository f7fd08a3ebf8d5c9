import { basename, dirname, join } from "node:path";
import type { Found } from "./item.js";
import { type Opening, readOutline } from "./outline.js";
import type { PassedOver, SourceContent, SourceRequest } from "./requirement-source.js";

/** `REQ-12`, `FR-001a`, `SYS-4.1`, `REQ-AUTH-007`: capitals, a hyphen, and a number at the end. */
const id = String.raw`\p{Lu}[\p{Lu}\d]*(?:[-_][\p{L}\d]+)*?-\d+[a-z]?(?:[.-]\d+[a-z]?)*`;
/** A task's box or a section's number may come first, and brackets around the id or a sign after it. */
const startsWithId = new RegExp(
  String.raw`^(?:\[[ xX]\] |\d+(?:\.\d+)*\.? )?\[?(${id})\]?(?:[:.)]| ?[–—]| [-:]|(?= |$))(?: |$)(.*)$`,
  "u",
);
const standard = /^(UTF|UCS|SHA|AES|RSA|CRC|ISO|IEC|IEEE|RFC|CVE|CWE)-\d/;
const userStory = /^User Story (\d+)\b(?: ?[-–—:])? ?(.*?)(?: \(Priority: P(\d+)\).*)?$/;

/** What spec-kit writes beside a feature's `spec.md`. */
const workingNote = /[\\/](?:plan|tasks|research|data-model|quickstart|(?:checklists|contracts)[\\/][^\\/]+)\.md$/;

/** Headings and list items that start with an id, nested by level. */
export function readMarkdown({ paths, files }: SourceRequest): SourceContent {
  const features = new Set(paths.filter(featureOf).map((path) => join(path)));
  const passedOver: PassedOver[] = [];
  const lookalikes: Found[] = [];
  const requirements = paths.flatMap((path) => {
    if (workingNote.test(path) && features.has(join(path.replace(workingNote, ""), "spec.md"))) {
      const file = files.shown(path);
      passedOver.push({ name: file, cause: "it is a file of spec-kit's working notes", location: { file } });
      return [];
    }
    const feature = featureOf(path);
    return readOutline(files, path, (opening) => {
      const found = requirementIn(opening, feature === undefined ? "" : `${feature}/`);
      if (opening.kind !== "prose") return found;
      if (found) lookalikes.push(found);
      return undefined;
    });
  });
  // A table or a paragraph that only mentions a requirement loses nothing.
  const ids = new Set(requirements.map((requirement) => requirement.id));
  for (const { id: name, location } of lookalikes.filter((found) => !ids.has(found.id)))
    passedOver.push({ name, cause: "only a heading or a list item declares one", location, isSuspicious: true });
  return { requirements, passedOver };
}

/** spec-kit writes `specs/001-photo-albums/spec.md`, and numbers the items of each feature from 1. */
function featureOf(path: string): string | undefined {
  const folder = basename(dirname(path));
  return basename(path) === "spec.md" && /^\d{3,}-/.test(folder) ? folder : undefined;
}

function requirementIn({ kind, text, location }: Opening, prefix: string): Found | undefined {
  const [, number, story, priority] = (kind === "heading" && userStory.exec(text)) || [];
  if (number !== undefined) {
    const rank = priority === undefined ? undefined : Number(priority);
    return { id: `${prefix}US-${number}`, title: story, priority: rank, location };
  }
  const [, name, title] = startsWithId.exec(text) ?? [];
  return name === undefined || standard.test(name) ? undefined : { id: prefix + name, title, location };
}
