import { setTimeout } from "node:timers/promises";
import type { Source } from "../language/parse.js";
import type { Location, Place } from "../model/location.js";
import type { Indexer } from "./indexer.js";
import type { Standings } from "./standings.js";
import { problemsIn, type Unit, type Workspace } from "./workspace.js";

/** One editor's state, which every feature draws on. */
export interface Session {
  readonly workspace: Workspace;
  readonly indexer: Indexer;
  readonly standings: Standings;
}

/** The file that a request is about. */
export interface Subject extends Session {
  readonly source: Source;
  readonly unit: Unit;
}

export type Point = Pick<Location, "line" | "column">;

/** An edit of one file. */
export interface Edit {
  readonly location: Place;
  readonly text: string;
}

/** Nothing for a file of neither language. */
export async function subjectOf(session: Session, path: string): Promise<Subject | undefined> {
  const unit = await session.workspace.unitOf(path);
  const source = session.workspace.source(path);
  return unit && source && { ...session, unit, source };
}

/** A cursor right after a name is still on it. */
export function touches(place: Place, file: string, from: Point, to: Point = from): boolean {
  const { line = 1, column = 1, endLine = line, endColumn = column } = place;
  const startsInTime = line < to.line || (line === to.line && column <= to.column);
  const lastsLongEnough = from.line < endLine || (from.line === endLine && from.column <= endColumn);
  return place.file === file && startsInTime && lastsLongEnough;
}

/** A cold index of a large codebase takes longer than anyone waits for a hover or a list of names. */
const patienceMilliseconds = 8000;

/** The indexer's answer, unless it is late, or the project has no code to ask about. */
export function ifPrompt<Answer>(answer: Promise<Answer>): Promise<Answer | undefined> {
  const unanswered = setTimeout(patienceMilliseconds, undefined, { ref: false });
  return Promise.race([answer.catch((error) => void problemsIn(error)), unanswered]);
}
