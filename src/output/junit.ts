import type { Place } from "../model/location.js";
import { xmlText } from "./markup.js";
import { linesOf } from "./text.js";

export interface JunitCase {
  readonly name: string;
  readonly className: string;
  readonly place?: Place;
  /** Absent when it passed. */
  readonly problem?: { readonly kind: "failure" | "skipped"; readonly message: string; readonly detail?: string };
  /** Shown beside it, whatever its result. */
  readonly note?: string;
}

/** One suite of cases as JUnit XML, which every CI system can show. */
export function renderJunit(suite: string, cases: readonly JunitCase[]): string {
  const count = (kind: string): number => cases.filter(({ problem }) => problem?.kind === kind).length;
  const totals = attributes({
    name: suite,
    tests: cases.length,
    failures: count("failure"),
    skipped: count("skipped"),
  });
  return linesOf([
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${totals}>`,
    `  <testsuite${totals}>`,
    ...cases.flatMap(testCaseLines),
    "  </testsuite>",
    "</testsuites>",
  ]);
}

function testCaseLines({ name, className, place, problem, note }: JunitCase): string[] {
  const opening = `    <testcase${attributes({ name, classname: className, file: place?.file, line: place?.line })}`;
  const { kind, message, detail = "" } = problem ?? {};
  const inside = [
    ...(kind ? [`      <${kind}${attributes({ message })}>${xmlText(detail)}</${kind}>`] : []),
    ...(note ? [`      <system-out>${xmlText(note)}</system-out>`] : []),
  ];
  return inside.length > 0 ? [`${opening}>`, ...inside, "    </testcase>"] : [`${opening}/>`];
}

function attributes(values: Readonly<Record<string, string | number | undefined>>): string {
  return Object.entries(values)
    .map(([name, value]) => (value === undefined ? "" : ` ${name}="${xmlText(String(value))}"`))
    .join("");
}
