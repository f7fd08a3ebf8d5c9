import * as z from "zod/mini";
import { inputError } from "../../model/diagnostic.js";
import { checkShape, endOfValue, maybe } from "./json-document.js";

const id = z.string();
const text = maybe(z.string());
const location = maybe(z.object({ line: z.number() }));
const exception = maybe(z.object({ message: text }));
const stepResult = z.object({ status: z.string(), message: text, exception });
const scenario = maybe(z.object({ id, name: z.string(), location }));
const rule = maybe(z.object({ name: z.string(), children: z.array(z.object({ scenario })) }));

/** The part of the Cucumber Messages protocol that decides outcomes. An envelope holds one message. */
const envelopeSchema = z.partial(
  z.object({
    gherkinDocument: z.object({
      feature: maybe(z.object({ name: z.string(), children: z.array(z.object({ scenario, rule })) })),
    }),
    parseError: z.object({ message: z.string(), source: maybe(z.object({ uri: text, location })) }),
    pickle: z.object({
      id,
      uri: z.string(),
      name: z.string(),
      location,
      astNodeIds: maybe(z.array(id)),
      tags: maybe(z.array(z.object({ name: z.string() }))),
      steps: z.array(z.object({ id, text: z.string() })),
    }),
    testCase: z.object({ id, pickleId: id, testSteps: z.array(z.object({ id, pickleStepId: maybe(id) })) }),
    testCaseStarted: z.object({ id, testCaseId: id, attempt: maybe(z.number()) }),
    testStepFinished: z.object({ testCaseStartedId: id, testStepId: id, testStepResult: stepResult }),
    testCaseFinished: z.object({ testCaseStartedId: id, willBeRetried: maybe(z.boolean()) }),
    testRunStarted: z.object({}),
    testRunHookFinished: z.object({ result: stepResult }),
    testRunFinished: z.object({ success: maybe(z.boolean()), message: text, exception }),
  }),
);

export type Envelope = z.output<typeof envelopeSchema>;
export type Message<Kind extends keyof Envelope> = NonNullable<Envelope[Kind]>;

export function* envelopesOf(ndjson: string, file: string): Generator<Envelope> {
  for (const [index, line] of ndjson.split("\n").entries()) {
    if (line.trim() === "") continue;
    const place = { file, line: index + 1 };
    endOfValue(line, 0, place);
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch {
      throw inputError("malformed-report", { cause: "this line is cut off, or is not a JSON message" }, place);
    }
    yield checkShape(envelopeSchema, value, place);
  }
}
