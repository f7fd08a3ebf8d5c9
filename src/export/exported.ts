import type { Diagnostic } from "../model/diagnostic.js";
import type { Requirement } from "../model/requirements.js";
import type { Verdict } from "../model/verification.js";
import { columnFor, ownColumns, verdictColumn } from "../sources/columns.js";

/** Its location is from the project root. */
export interface Exported extends Requirement {
  readonly verdict?: Verdict;
}

export interface ExportContext {
  /** The model's path. */
  readonly title: string;
  readonly now: Date;
  warn(warning: Diagnostic): void;
}

/** One format of `ddd export`. */
export type Writer = (requirements: readonly Exported[], context: ExportContext) => string;

/** By column, what a requirement has besides its id, text, type and parents. `readAs` is how an import reads a name. */
export function otherCells(
  { status, priority, attributes = {}, verdict }: Exported,
  readAs?: (name: string) => string,
): Map<string, string> {
  const cells = [
    [verdictColumn, verdict],
    [ownColumns.status, status],
    [ownColumns.priority, priority?.toString()],
    ...Object.entries(attributes).map(([name, value]) => [columnFor(name, readAs), value] as const),
  ] as const;
  return new Map(cells.flatMap(([name, value]) => (value === undefined ? [] : [[name, value]])));
}
