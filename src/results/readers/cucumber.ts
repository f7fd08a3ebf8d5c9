import { inputError } from "../../model/diagnostic.js";
import { readCucumberJson } from "./cucumber-json.js";
import { readCucumberMessages } from "./cucumber-messages.js";
import { isCucumberMessages } from "./detect.js";
import type { Reading } from "./reading.js";

/** Either of Cucumber's reports. A result's groups are its feature and rule, and its place is in the feature file. */
export function readCucumber(text: string, file: string): Reading {
  if (isCucumberMessages(text)) return readCucumberMessages(text, file);
  if (text.trimStart().startsWith("[")) return readCucumberJson(text, file);
  const cause = "it is neither a stream of messages nor a JSON list of features";
  throw inputError("not-a-report", { format: "cucumber", cause }, { file });
}
