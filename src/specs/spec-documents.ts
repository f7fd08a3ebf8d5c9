import { spelledOnDisk } from "../host/project-folder.js";
import { appendTo, groupBy } from "../model/collections.js";
import type { Project } from "../project/project.js";
import type { DocumentResult, Drift, Section, SpecsRecord } from "./report.js";
import { namesOf } from "./sections.js";
import { Source } from "./source.js";

/** A document that evidence names, beside what the last run found in it. */
export interface SpecDocument {
  /** As shown. */
  readonly file: string;
  /** By each of their names. */
  readonly sections: ReadonlyMap<string, readonly Section[]>;
  readonly lastRun?: DocumentResult;
  /** The last run was of the present text. */
  readonly current: boolean;
  readonly drift: readonly Drift[];
}

/** Reads each document once, and parses it only if the report does not already hold its headings. */
export class SpecDocuments {
  private readonly read: Map<string, SpecDocument> = new Map();
  private readonly results: ReadonlyMap<string, DocumentResult>;
  private readonly drift: ReadonlyMap<string | undefined, Drift[]>;

  constructor(
    private readonly project: Project,
    report: SpecsRecord | undefined,
  ) {
    this.results = new Map(report?.documents.map((document) => [document.file.normalize(), document]));
    this.drift = groupBy(report?.drift ?? [], ({ file }) => file?.normalize());
  }

  /** Nothing if there is no such file. */
  async at(pathFromRoot: string): Promise<SpecDocument | undefined> {
    const { project } = this;
    const path = project.path(spelledOnDisk(project, pathFromRoot));
    if (project.files.kind(path) !== "file") return undefined;
    const document = this.read.get(path) ?? (await this.open(path));
    this.read.set(path, document);
    return document;
  }

  private async open(path: string): Promise<SpecDocument> {
    const { files } = this.project;
    const source = new Source(files.shown(path), files.readText(path, "document"));
    const stored = this.project.fromRoot(path).normalize();
    const lastRun = this.results.get(stored);
    const current = lastRun?.digest === source.digest;
    const { sections } = current ? lastRun : (await import("./markdown.js")).parseMarkdown(source);
    const byName = new Map<string, Section[]>();
    for (const section of sections) for (const name of namesOf(section)) appendTo(byName, name, section);
    return { file: source.file, sections: byName, lastRun, current, drift: this.drift.get(stored) ?? [] };
  }
}
