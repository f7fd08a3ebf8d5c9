import { splitLines } from "../host/files.js";
import { spelledOnDisk } from "../host/project-folder.js";
import { type OutsideName, outsideNamesIn } from "../language/editing/outside-names.js";
import { importsOf } from "../language/load-model.js";
import { readSource } from "../language/sources.js";
import type { Declaration } from "../language/symbols.js";
import { uniqueBy } from "../model/collections.js";
import { comparePlaces, formatPlace, type Location, type Place } from "../model/location.js";
import type { Project } from "../project/project.js";
import { filesAt } from "../verify/code-references.js";
import type { Point, Subject } from "./session.js";
import { type Target, targetAt } from "./target.js";
import type { Unit } from "./workspace.js";

/** More than an editor's list is any use for. */
const mostPlaces = 500;

export async function definitionsAt(subject: Subject, point: Point): Promise<Place[]> {
  const target = targetAt(subject, point);
  return target ? definitionsOf(subject, target) : [];
}

async function definitionsOf(subject: Subject, target: Target): Promise<Place[]> {
  if (target.kind === "declaration") return [target.declaration.location];
  if (target.kind === "outside") return (await placesNamed(subject, target.name)).slice(0, mostPlaces);
  const matches = await subject.indexer.ask("matches", subject.unit.project, target.selector);
  return matches.slice(0, mostPlaces).map(({ location }) => location);
}

async function placesNamed({ unit: { project }, indexer, source }: Subject, outside: OutsideName): Promise<Place[]> {
  const { files } = project;
  if (outside.kind === "import") {
    const imports = importsOf(files, readSource(files, source.file, "ddd"));
    const path = imports.find(({ location }) => comparePlaces(location, outside.location) === 0)?.path;
    return path !== undefined && files.kind(path) === "file" ? [{ file: path }] : [];
  }
  if (outside.kind !== "code") return partOfFile(project, outside);
  const [path = "", symbol] = outside.name.split("#");
  const paths = filesAt(project, path);
  const declared = symbol === undefined ? [] : await indexer.ask("declarations", project, paths, symbol);
  return declared.length > 0 ? declared : paths.map((found) => ({ file: project.path(found) }));
}

/** A scenario's or a heading's line ends with its title, after a keyword and a colon or after `#`. */
function partOfFile(project: Project, { name, part }: OutsideName): Place[] {
  const file = project.path(spelledOnDisk(project, name));
  if (project.files.kind(file) !== "file") return [];
  const lines = part === undefined ? [] : splitLines(project.files.readText(file, "file"));
  const titles = lines.map((line) =>
    line
      .replace(/^\s*#+|^[^:]*:/, "")
      .trim()
      .normalize(),
  );
  const whole = part?.name.normalize() ?? "";
  // A section may be named through its parents, as in "Prices > Discounts".
  const path = titles.includes(whole) ? [whole] : whole.split(" > ");
  const at = path.reduce((from, title) => titles.indexOf(title, from + 1), -1);
  return [{ file, line: Math.max(0, at) + 1 }];
}

export async function referencesAt(subject: Subject, point: Point, withDeclaration: boolean): Promise<Place[]> {
  const target = targetAt(subject, point);
  if (!target) return [];
  const uses =
    target.kind === "declaration" ? await mentionsOf(subject, target.unit, target.declaration) : alike(subject, target);
  return [...(withDeclaration ? await definitionsOf(subject, target) : []), ...uses];
}

/** Every place that names the declaration: in its own unit and, for a concern, in the project's models. */
export async function mentionsOf({ workspace }: Subject, unit: Unit, declaration: Declaration): Promise<Location[]> {
  const own = unit.symbols.mentions.filter((mention) => mention.declaration === declaration);
  const isEvidence = declaration.kind === "concern" && unit.path === unit.project.intentPath();
  const models = isEvidence ? await workspace.everyUnit() : [];
  const inModels = models
    .filter(({ language, project }) => language === "ddd" && project.root === unit.project.root)
    .flatMap(outsideNamesOf)
    .filter(({ kind, name }) => kind === "concern" && name === declaration.name);
  return uniqueBy(
    [...own, ...inModels].map(({ location }) => location),
    formatPlace,
  ).sort(comparePlaces);
}

/** The places that name the same code or file. */
function alike({ unit }: Subject, target: Exclude<Target, { kind: "declaration" }>): Location[] {
  const wanted = target.kind === "selector" ? target.selector.text : target.name.name;
  const selectors = unit.symbols.selectors.filter(({ text }) => text === wanted);
  const outside = outsideNamesOf(unit).filter(({ name }) => name === wanted);
  return [...selectors, ...outside].map(({ location }) => location).sort(comparePlaces);
}

function outsideNamesOf({ project, model, language }: Unit): OutsideName[] {
  return model.files.flatMap((file) => outsideNamesIn(readSource(project.files, file, language)));
}
