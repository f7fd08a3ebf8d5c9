import { counted, didYouMean, quoted } from "../wording.js";
import { error, warning } from "./definition.js";

export const scenarioDiagnostics = {
  "malformed-feature": error(
    "A feature file is not valid Gherkin.",
    ({ cause }: { cause: string }) => `The feature is not valid Gherkin: ${cause}.`,
  ),
  "no-scenarios": error(
    "A feature file has no scenarios.",
    () => "The feature has no scenarios, so there is nothing to prove. Add one, or name another file.",
  ),
  "repeated-scenario-key": error(
    "Two scenarios of a feature have one name or one `@id:` tag.",
    ({ title, firstLine }: { title: string; firstLine: number }) =>
      `The scenario on line ${firstLine} also has the key ${quoted(title)}, so a test could not tell them apart. Rename one, or give it an @id: tag of its own.`,
  ),
  "missing-feature": error(
    "Evidence names a feature file that does not exist.",
    ({ path, suggestion }: { path: string; suggestion?: string }) =>
      `There is no feature file ${quoted(path)} under the project root.${didYouMean(suggestion)}`,
  ),
  "unknown-scenario": error(
    "Evidence names a scenario that its feature does not have.",
    ({ name, path, suggestion }: { name: string; path: string; suggestion?: string }) =>
      `${path} has no scenario ${quoted(name)}.${didYouMean(suggestion)}`,
  ),
  "ambiguous-scenario": error(
    "Evidence names several scenarios of a feature at once.",
    ({ name, path, title }: { name: string; path: string; title: string }) =>
      `${path} has several scenarios called ${quoted(name)}. Name one by its tag, as in ${quoted(title)}.`,
  ),
  "malformed-toml": error(
    "The scenario bridge's configuration is not valid TOML.",
    ({ cause }: { cause: string }) => `The bridge configuration is not valid TOML: ${cause}.`,
  ),
  "no-scenario-source": error(
    "`ddd scenarios` has no test report to read.",
    ({ config }: { config: string }) =>
      `No test report was given. Pass --report, add a [[source]] to ${config}, or set "reports" in verification.config.json.`,
  ),
  "no-features": error(
    "A folder or glob given to `ddd scenarios` holds no feature.",
    ({ path }: { path: string }) => `No .feature file matches ${quoted(path)}. Correct --feature or --feature-root.`,
  ),
  "scenario-without-colon": error(
    "A scenario's heading lacks its colon. It is a warning where the line may be prose.",
    ({ keyword }: { keyword: string }) =>
      `With no colon after ${quoted(keyword)}, Gherkin reads this line as a description, and its scenario is lost. Write ${quoted(`${keyword}:`)}, or reword the line if it is prose.`,
  ),
  "scenario-read-as-text": warning(
    "A line that looks like a scenario's heading is, to Gherkin, part of a description.",
    ({ written, keyword }: { written: string; keyword: string }) =>
      `Gherkin reads this line as a description, not as a scenario. Write ${quoted(`${keyword}:`)} in place of ${quoted(`${written}:`)}.`,
  ),
  "near-miss-wrapper": warning(
    "Tests stand under a wrapper that nearly names the node, and so bind to nothing.",
    ({ wrapper, node, count }: { wrapper: string; node: string; count: number }) =>
      `${counted(count, "test")} under ${quoted(wrapper)} cannot bind to the node ${quoted(node)}. Call the wrapper exactly ${quoted(`spec:${node}`)}, and put any other words in a group inside it.`,
  ),
  "probable-title-mismatch": warning(
    "A scenario is bound to a test whose title differs from it in punctuation.",
    ({ key, matchedKey }: { key: string; matchedKey: string }) =>
      `The scenario ${quoted(key)} is bound to the test ${quoted(matchedKey)}, whose punctuation differs. Paste the scenario's name as the test's title.`,
  ),
};
