import { pathToFileURL } from "node:url";
import { plainOutput } from "../../output/text.js";
import { untimedTest, withoutRunnerNoise, withoutSlowTests } from "./runners.js";

/** The lines of one stream without what varies between two runs of an unchanged project, in the order printed. */
export function normalise(printed: string, machine: MachineFolders): string[] {
  const withoutPaths = pathMasker(machine);
  const lines = plainOutput(printed)
    .split("\n")
    .map((line) => withoutPaths(lastDrawn(line)).replace(/\s+/g, " ").trim());
  return withoutSlowTests(lines)
    .map(withoutRunnerNoise)
    .map(withoutTimes)
    .filter((line) => line !== "");
}

/** A progress bar redraws its line after each carriage return. */
function lastDrawn(line: string): string {
  const ended = line.trimEnd();
  return ended.slice(ended.lastIndexOf("\r") + 1);
}

function withoutTimes(line: string): string {
  return /\d/.test(line) ? withoutMoments(untimedTest(line) ?? withoutDurations(line)) : line;
}

/** The folders of one machine that show up in what its commands print. All are absolute. */
export interface MachineFolders {
  /** The project root, as it was given and with its links resolved. */
  readonly roots: readonly string[];
  readonly home: string;
  readonly temporary: string;
}

/** Other text that starts with a slash, such as the route `/orders/42`, is content. */
const systemFolders =
  "Applications Library System Users Volumes bin etc home mnt nix opt private root rustc snap srv usr var";

const installedPackages = String.raw`(?:/[\w.@-]+){1,20}/(?:node_modules|site-packages)`;
const windowsFolder = String.raw`/?[A-Za-z]:[\\/]+[\w.@-]+`;

const start = String.raw`(?<![\w.~/\\-]|<root>)(?:file://)?`;
const end = String.raw`(?![\p{L}\p{N}_-]|\.\w)`;
const rest = String.raw`[^\s"'\x60()<>\[\]:,;]*`;

/** A function that takes this machine's paths out of a line. A path in the project keeps its part below the root. */
function pathMasker({ roots, home, temporary }: MachineFolders): (line: string) => string {
  const matching = (folders: string): RegExp => new RegExp(`${start}(?:${folders})${end}(${rest})`, "gu");
  const inProject = matching(spellings(roots));
  const scratch = matching(spellings([temporary, "/tmp", "/private/tmp", "/var/folders", "/private/var/folders"]));
  // What lies above the root matters too: a workspace keeps its packages there.
  const above = roots.flatMap((root) => /^\/[^/]+(?=\/)/.exec(root) ?? []);
  const tops = spellings([...systemFolders.split(" ").map((name) => `/${name}`), ...above]);
  const elsewhere = matching(
    [spellings([home]), String.raw`(?:${tops})/[\w.@-]+`, installedPackages, windowsFolder].join("|"),
  );
  return (line) =>
    line.includes("/") || line.includes("\\")
      ? line
          .replace(inProject, (_, below: string) => `<root>${below.replace(/\\+/g, "/")}`)
          .replace(scratch, "<tmp>")
          .replace(elsewhere, (_, below: string) => (below === "" ? "<path>" : `<path>/${below.split(/[\\/]/).at(-1)}`))
      : line;
}

/** A pattern for the folders as programs print them: plainly, with `/`, inside JSON and inside a URL. */
function spellings(folders: readonly string[]): string {
  const forms = folders
    .filter((folder) => folder.length > 1)
    .flatMap((folder) => [
      folder,
      folder.replaceAll("\\", "/"),
      folder.replaceAll("\\", "\\\\"),
      pathToFileURL(folder).pathname,
    ]);
  const longestFirst = [...new Set(forms.map((form) => form.normalize("NFC")))].sort((a, b) => b.length - a.length);
  return longestFirst.map((form) => form.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|") || "(?!)";
}

// Times of day are always noise. A duration is noise only where it reads as a measurement, not as a setting.

const day = String.raw`\d{4}[-/]\d\d[-/]\d\d[T ]|(?:[A-Z][a-z]{2},? )?(?:\d\d? [A-Z][a-z]{2}(?: \d{4})?|[A-Z][a-z]{2} \d\d?(?:,? \d{4})?),? |\d\d?/\d\d?/\d{4},? `;
const zone = String.raw`Z| ?[+-]\d\d:?\d\d| (?:UTC|GMT)(?:[+-]\d{4}(?: \([\w ]{1,60}\))?)?`;
const moment = new RegExp(
  String.raw`(?<![\w.]|\d:|\.\w{1,5}:)(?:${day})?\d\d?:[0-5]\d:[0-5]\d(?:[.,]\d+)?(?: [AP]M)?(?:${zone})?(?![\d:])`,
  "g",
);

const unit = "(?:[nuµμm]s|milliseconds?|seconds?|secs?|s|minutes?|mins?|m)";
const amount = String.raw`\d{1,12}(?:\.\d{1,20})?`;
const duration = String.raw`(?<![\w.])(?:< ?)?(?:\d{1,4} ?(?:h|m|min) ?){0,2}${amount} ?${unit}(?![\w/])`;

/** `(12 ms)`, `[0.31s]` */
const bracketed = new RegExp(String.raw` ?[(\[] ?${duration} ?[)\]]`, "g");
/** `Done in 1.2s`, `took 35 ms`, `Time: 2 s`, but not `delivery in 30 minutes` */
const announced = new RegExp(
  String.raw`((?:\b(?:took|time|duration|elapsed|runtime|real|user|sys)\b["':= ]{1,4}|(?<!(?:expires?|retr\w{1,5}|due|out|again) )\bin (?!\d+ minutes?(?! \d))))${duration}`,
  "gi",
);
/** `✓ pays 12ms`, `ok shop/cart 0.004s`, `12ms elapsed`: whole seconds are too coarse to be a stopwatch's. */
const stopwatch = new RegExp(
  `(?<!(?:timeout|limit|delay|ttl|interval|budget|backoff|every|after|within|max|min)["':= ]{1,4})` +
    String.raw`(?<![\w.])(?:${amount} ?[nuµμm]s|\d{1,9}\.\d{1,20} ?s(?:ec(?:ond)?s?)?)(?=\.?$| (?:elapsed|total)| coverage:)`,
  "i",
);
/** `duration_ms: 1.2`, `"elapsedMs": 40`, `time="0.003"` */
const field =
  /\b((?:duration|elapsed|took)(?:_?ms)?"?:? |(?:duration|elapsed|took)(?:_?ms)?"?[:=]|time=")\d[\d.]*(?![\w.]| \w)/gi;

function withoutMoments(line: string): string {
  return line.replace(moment, "<time>");
}

function withoutDurations(line: string): string {
  return line
    .replace(bracketed, "")
    .replace(announced, "$1<time>")
    .replace(field, "$1<time>")
    .replace(stopwatch, "<time>");
}
