import { basename, dirname } from "node:path";
import type { Heading, Nodes, Paragraph, TableCell } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { frontmatterFromMarkdown } from "mdast-util-frontmatter";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { frontmatter } from "micromark-extension-frontmatter";
import { gfmTable } from "micromark-extension-gfm-table";
import type { Files } from "../host/files.js";
import { diagnostic, inputError } from "../model/diagnostic.js";
import { limits } from "../model/limits.js";
import type { Location } from "../model/location.js";
import type { Requirement, RequirementType } from "../model/requirements.js";
import type { SourceContent } from "./requirement-source.js";

/** `REQ-12`, `FR-001a`, `SYS-4.1`, `REQ-AUTH-007`: capitals, a hyphen, and a number at the end. */
const id = String.raw`\p{Lu}[\p{Lu}\d]*(?:[-_][\p{L}\d]+)*?-\d+[a-z]?(?:[.-]\d+[a-z]?)*`;
/** A task's box or a section's number may come first, and brackets around the id or a sign after it. */
const startsWithId = new RegExp(
  String.raw`^(?:\[[ xX]\] |\d+(?:\.\d+)*\.? )?\[?(${id})\]?(?:[:.)]| ?[–—]| [-:]|(?= |$))(?: |$)(.*)$`,
  "u",
);
const standard = /^(UTF|UCS|SHA|AES|RSA|CRC|ISO|IEC|IEEE|RFC|CVE|CWE)-\d/;
const userStory = /^User Story (\d+)\b(?: ?[-–—:])? ?(.*?)(?: \(Priority: P(\d+)\).*)?$/;

interface Item {
  readonly id: string;
  readonly title: string;
  readonly type: RequirementType;
  readonly priority?: number;
  readonly location: Location;
}

/** Headings and list items that start with an id, nested by level. */
export function readMarkdown(paths: readonly string[], files: Files): SourceContent {
  const readers = paths.map(
    (path) => new MarkdownReader(files.shown(path), featureOf(path), files.readText(path, "requirements")),
  );
  const requirements = readers.flatMap((reader) => reader.requirements);
  // A table or a paragraph that only mentions a requirement loses nothing.
  const ids = new Set(requirements.map((requirement) => requirement.id));
  const cause = "only a heading or a list item declares one";
  const passedOver = readers
    .flatMap(({ lookalikes }) => lookalikes.filter((item) => !ids.has(item.id)))
    .map((item) => diagnostic("passed-over-item", { name: item.id, cause }, item.location));
  return { requirements, passedOver };
}

/** spec-kit writes `specs/001-photo-albums/spec.md`, and numbers the items of each feature from 1. */
function featureOf(path: string): string | undefined {
  const folder = basename(dirname(path));
  return basename(path) === "spec.md" && /^\d{3,}-/.test(folder) ? folder : undefined;
}

class MarkdownReader {
  readonly requirements: Requirement[] = [];
  /** Paragraphs and table rows that start with an id. */
  readonly lookalikes: Item[] = [];
  /** The headings with an id whose sections are open, outermost first. */
  private sections: { readonly depth: number; readonly id: string }[] = [];

  constructor(
    private readonly file: string,
    private readonly feature: string | undefined,
    text: string,
  ) {
    const root = fromMarkdown(text, {
      extensions: [gfmTable(), frontmatter()],
      mdastExtensions: [gfmTableFromMarkdown(), frontmatterFromMarkdown()],
    });
    // A document that opens with a rule is not front matter, though it parses as such.
    const [first] = root.children;
    const opensWithRule = first?.type === "yaml" && !/^\s*(#.*\s+)*[\w"'-]+:/.test(first.value);
    this.visit(
      opensWithRule
        ? fromMarkdown(text, { extensions: [gfmTable()], mdastExtensions: [gfmTableFromMarkdown()] })
        : root,
    );
  }

  /** `listParent` is the nearest list item around the node that is a requirement. */
  private visit(node: Nodes, listParent?: string, level: number = 0): void {
    if (level > limits.nesting)
      throw inputError(
        "nested-too-deep",
        { limit: limits.nesting },
        { file: this.file, line: node.position?.start.line },
      );
    if (node.type === "heading") {
      this.sections = this.sections.filter(({ depth }) => depth < node.depth);
      const added = this.add(node, listParent);
      if (added !== undefined) this.sections.push({ depth: node.depth, id: added });
    } else if (node.type === "listItem" && node.children[0]?.type === "paragraph") {
      const added = this.add(node.children[0], listParent);
      for (const child of node.children.slice(1)) this.visit(child, added ?? listParent, level + 1);
    } else if (node.type === "paragraph" || node.type === "tableRow") {
      const text = node.type === "paragraph" ? node : node.children[0];
      const item = text && this.itemIn(text);
      if (item) this.lookalikes.push(item);
    } else if ("children" in node) for (const child of node.children) this.visit(child, listParent, level + 1);
  }

  private add(node: Heading | Paragraph, listParent: string | undefined): string | undefined {
    const item = this.itemIn(node);
    if (item) this.requirements.push({ ...item, parent: listParent ?? this.sections.at(-1)?.id });
    return item?.id;
  }

  private itemIn(node: Heading | Paragraph | TableCell): Item | undefined {
    const text = plainText(node).replace(/\s+/g, " ").trim().normalize();
    const { line = 1, column = 1 } = node.children[0]?.position?.start ?? {};
    const { line: endLine, column: endColumn } = node.children[0]?.position?.end ?? {};
    const location = { file: this.file, line, column, endLine, endColumn };
    const prefix = this.feature === undefined ? "" : `${this.feature}/`;

    const [, number, story = "", priority] = (node.type === "heading" && userStory.exec(text)) || [];
    if (number !== undefined) {
      return {
        id: `${prefix}US-${number}`,
        type: "UserStory",
        title: story,
        priority: priority === undefined ? undefined : Number(priority),
        location,
      };
    }
    const [, name, title = ""] = startsWithId.exec(text) ?? [];
    if (name === undefined || standard.test(name)) return undefined;
    return { id: prefix + name, type: typeOf(name), title: title || name, location };
  }
}

function typeOf(name: string): RequirementType {
  if (/^(AC|SC)-/.test(name)) return "AcceptanceCriteria";
  if (name.startsWith("UC-")) return "UseCase";
  return name.startsWith("US-") ? "UserStory" : "BusinessReq";
}

function plainText(node: Nodes): string {
  if ("children" in node) return node.children.map(plainText).join("");
  if (node.type === "break") return " ";
  return node.type === "text" || node.type === "inlineCode" ? node.value : "";
}
