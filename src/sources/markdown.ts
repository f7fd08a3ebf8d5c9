import { basename, dirname, join } from "node:path";
import type { Found } from "./item.js";
import { type Opening, readOutline } from "./outline.js";
import type { PassedOver, SourceContent, SourceRequest } from "./requirement-source.js";

/** `REQ-12`, `FR-001a`, `SYS-4.1`, `REQ-AUTH-007`, `SYS.4.1`: capitals, a hyphen or a dot, and a number at the end. */
const id = String.raw`\p{Lu}(?:[\p{Lu}\d]*(?:[-_][\p{L}\d]+)*?-|\p{Lu}+\.)\d+[a-z]?(?:[.-]\d+[a-z]?)*`;
/** A task's box or a section's number. */
const lead = String.raw`^(?:\[[ xX]\] |\d+(?:\.\d+)*\.? )?`;
/** The id may have brackets around it, or a sign after it. */
const startsWithId = new RegExp(String.raw`${lead}\[?(${id})\]?(?: ?[:：] ?|(?:[.)]| -| ?[–—])?(?: |$))(.*)$`, "u");
/** An id that runs on into other text, or what would be one with a hyphen. */
const startsWithNearId = new RegExp(String.raw`${lead}[[(]?(${id}(?![\p{L}\d])|\p{Lu}{2,}(?:_\d+|0\d+)(?=:))`, "u");
const struckOut = new RegExp(`${lead}~~(${id})`, "u");
const standard = /^(UTF|UCS|SHA|AES|RSA|CRC|ISO|IEC|IEEE|RFC|CVE|CWE)[-_.]?\d/;
const userStory = /^User Story (\d+)\b(?: ?[-–—:])? ?(.*?)(?: \(Priority: P(\d+)\).*)?$/;

/** What spec-kit writes beside a feature's `spec.md`. */
const workingNote = /[\\/](?:plan|tasks|research|data-model|quickstart|(?:checklists|contracts)[\\/][^\\/]+)\.md$/;

/** Headings and list items that start with an id, nested by level. */
export function readMarkdown({ paths, files }: SourceRequest): SourceContent {
  const features = new Set(paths.filter(featureOf).map((path) => join(path)));
  const passedOver: PassedOver[] = [];
  const lookalikes: PassedOver[] = [];
  const requirements = paths.flatMap((path) => {
    if (workingNote.test(path) && features.has(join(path.replace(workingNote, ""), "spec.md"))) {
      const file = files.shown(path);
      passedOver.push({ name: file, cause: "it is a file of spec-kit's working notes", location: { file } });
      return [];
    }
    const feature = featureOf(path);
    const prefix = feature === undefined ? "" : `${feature}/`;
    return readOutline(files, path, (opening) => {
      const found = requirementIn(opening, prefix);
      if (found && opening.kind !== "prose") return found;
      const { location, hiddenBecause: cause = "only a heading or a list item declares one" } = opening;
      const lookalike = found ? { name: found.id, cause, location, isSuspicious: true } : nearMissIn(opening, prefix);
      if (lookalike) lookalikes.push(lookalike);
      return undefined;
    });
  });
  // A table or a paragraph that only mentions a requirement loses nothing.
  const ids = new Set(requirements.map((requirement) => requirement.id));
  return { requirements, passedOver: [...passedOver, ...lookalikes.filter(({ name }) => !ids.has(name))] };
}

/** spec-kit writes `specs/001-photo-albums/spec.md`, and numbers the items of each feature from 1. */
function featureOf(path: string): string | undefined {
  const folder = basename(dirname(path));
  return basename(path) === "spec.md" && /^\d{3,}-/.test(folder) ? folder : undefined;
}

function requirementIn({ kind, text, location, hiddenBecause }: Opening, prefix: string): Found | undefined {
  const [, number, story, priority] = ((kind === "heading" || hiddenBecause) && userStory.exec(text)) || [];
  if (number !== undefined) {
    const rank = priority === undefined ? undefined : Number(priority);
    return { id: `${prefix}US-${number}`, title: story, priority: rank, location };
  }
  const [, name, title] = startsWithId.exec(text) ?? [];
  return name === undefined || standard.test(name) ? undefined : { id: prefix + name, title, location };
}

function nearMissIn({ kind, text, location }: Opening, prefix: string): PassedOver | undefined {
  if (kind === "prose") return undefined;
  const [, struck] = struckOut.exec(text) ?? [];
  if (struck !== undefined) return { name: prefix + struck, cause: "it is struck out", location };
  const [, name] = startsWithNearId.exec(text) ?? [];
  if (name === undefined || standard.test(name)) return undefined;
  const cause = 'it must start with one id such as "REQ-12", and then a space or a colon';
  return { name: prefix + name, cause, location, isSuspicious: true };
}
