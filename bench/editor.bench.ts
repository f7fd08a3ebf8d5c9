import { spawn } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-jsonrpc/node.js";
import { largeCorpus } from "./corpus.js";
import { cli, median, scratchProject, sideBySide, target } from "./measure.js";

// A rule that examines every file, and a file that some 200 others import.
const root = scratchProject({
  "package.json": "{}",
  "intent/bench.intent": "concern Bench { scope boundary { only [theia] accesses theia.browser } }\n",
});
for (const name of ["src", "tsconfig.json"]) cpSync(join(largeCorpus(), name), join(root, name), { recursive: true });
const source = join(root, "src/viem/utils/encoding/toHex.ts");
const original = readFileSync(source, "utf8");
const forbiddenImport = 'import "../../../theia/browser/widgets/widget";\n';

const [program = "", ...args] = cli("throughline", "lsp", "--stdio");
const server = spawn(program, args, { cwd: root, stdio: ["pipe", "pipe", "inherit"] });
const connection = createMessageConnection(server.stdout, server.stdin);
const waiting = new Map<string, (count: number) => void>();
connection.onNotification("textDocument/publishDiagnostics", (params: { uri: string; diagnostics: unknown[] }) =>
  waiting.get(params.uri)?.(params.diagnostics.length),
);
connection.listen();

/** The seconds from telling the server until the file has that many diagnostics. */
async function answerTime(event: string, path: string, text: string, diagnostics: number): Promise<number> {
  const uri = pathToFileURL(path).href;
  const started = performance.now();
  await new Promise<void>((resolve) => {
    waiting.set(uri, (count) => count === diagnostics && resolve());
    const textDocument = { uri, languageId: "", version: Math.round(started), text };
    void connection.sendNotification(`textDocument/${event}`, { textDocument, contentChanges: [{ text }] });
  });
  return (performance.now() - started) / 1000;
}

const model = join(root, "model.ddd");
const keystroke = (turn: number): Promise<number> => answerTime("didChange", model, `requirement R-${turn} {`, 1);

await connection.sendRequest("initialize", {
  processId: process.pid,
  rootUri: pathToFileURL(root).href,
  capabilities: {},
});
await answerTime("didOpen", model, "requirement {", 1);
const idle: number[] = [];
for (let turn = 0; turn < 9; turn++) idle.push(await keystroke(turn));

let indexed = false;
const indexing = answerTime("didOpen", source, original, 0).finally(() => (indexed = true));
const busy: number[] = [];
while (!indexed) busy.push(await keystroke(busy.length));
const slowest = Math.max(...busy);
const indexSeconds = await indexing;
const during = `${slowest.toFixed(2)} s of ${indexSeconds.toFixed(1)} s; ${median(busy).toFixed(2)} s at the median, ${median(idle).toFixed(2)} s when idle`;
target(
  "the slowest edit of a model during the first indexing, time against that indexing",
  slowest / indexSeconds,
  0.1,
  during,
);

const saves: number[] = [];
for (let turn = 0; turn < 15; turn++) {
  await setTimeout(300);
  const offends = turn % 2 === 0;
  writeFileSync(source, `${offends ? forbiddenImport : ""}${original}\nexport const edit${turn} = 1\n`);
  saves.push(await answerTime("didSave", source, "", Number(offends)));
}
await connection.sendRequest("shutdown");
await connection.sendNotification("exit");

const [cached] = sideBySide([{ command: cli("intent", "check", "--json"), cwd: root, exits: [1] }], 9);
const save = median(saves);
target(
  "a save, time against a cached intent check",
  save / cached.seconds,
  0.5,
  `${save.toFixed(3)} s against ${cached.seconds.toFixed(3)} s`,
);
