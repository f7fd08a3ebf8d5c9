import { decode } from "../../host/files.js";
import { appendTo } from "../../model/collections.js";
import type { Sources } from "../connector.js";
import { isAlwaysModule } from "./file-kinds.js";
import type { Summary } from "./summary.js";

/** Names of the platform that projects add to or restate. Using `Window` is not depending on whoever extended it. */
const platformNames: ReadonlySet<string> = new Set(
  `Array ArrayConstructor BigInt Boolean Date DateConstructor Error ErrorConstructor Function Intl Iterable Iterator JSON Map
   Math Number NumberConstructor Object ObjectConstructor Promise PromiseConstructor ReadonlyArray Reflect RegExp Set String
   StringConstructor Symbol SymbolConstructor Uint8Array WeakMap WeakRef WeakSet ImportMeta ImportMetaEnv globalThis
   AbortSignal Blob Buffer Console Crypto Document DocumentEventMap Element Event EventTarget File FormData Headers
   HTMLElement HTMLElementEventMap HTMLElementTagNameMap Navigator Node Performance ReadableStream Request RequestInit
   Response Storage URL URLSearchParams WebSocket Window WindowEventMap Express JSX NodeJS React
   console crypto document exports fetch global localStorage location module name navigator process require self window`.split(
    /\s+/,
  ),
);

/** The files that declare each global name. */
export type DeclaredGlobals = ReadonlyMap<string, readonly string[]>;

type FileGlobals = readonly [path: string, digest: string, names: readonly string[]];

/** Every file is looked at, since any name may be a global that another declares. Few need be parsed to tell. */
export function declaredGlobals({ paths, summaries, cacheEntry }: Sources<Summary>): DeclaredGlobals {
  const entry = cacheEntry<FileGlobals[]>("globals", null);
  const stored = new Map(entry?.read()?.map((file) => [file[0], file]));
  const files = paths.map((path): FileGlobals => {
    const known = stored.get(path);
    if (known && known[1] === summaries.digestOf(path)) return known;
    const names = mayDeclareGlobals(path, summaries.bytes(path)) ? summaries.of(path).globals : [];
    return [path, summaries.digestOf(path), names];
  });
  if (files.some((file) => file !== stored.get(file[0]))) entry?.write(files);
  const declaring = new Map<string, string[]>();
  for (const [path, , names] of files) {
    for (const name of names) if (!platformNames.has(name)) appendTo(declaring, name, path);
  }
  return declaring;
}

const comment = String.raw`\/\*[^]*?\*\/|\/\/.*`;
const globalBlock = /(?:\bdeclare|\*\/)[ \t]+global\b/;
const preamble = new RegExp(String.raw`\s+|${comment}|#!.*|"[\w ]*";?|'[\w ]*';?`, "y");
const moduleStatement = /export\s|import\s*["'{*]|import\s+(?:type\s+[{*]|[\w$\s]+(?:,|\sfrom\b|=\s*require\b))/y;

const headBytes = 4096;

/** Nearly every file settles it by opening with an `import` or `export`, and having no `declare global`. */
function mayDeclareGlobals(path: string, bytes: Buffer): boolean {
  // Only UTF-16 holds a zero byte, and it cannot be searched as ASCII.
  const ascii = bytes.subarray(0, 8).includes(0) ? Buffer.from(decode(bytes)) : bytes;
  for (let at = ascii.indexOf("global"); at >= 0; at = ascii.indexOf("global", at + 1)) {
    if (globalBlock.test(ascii.toString("latin1", Math.max(0, at - 80), at + 80))) return true;
  }
  if (isAlwaysModule(path)) return false;
  return !opensAsModule(decode(ascii.subarray(0, headBytes))) && !opensAsModule(decode(ascii));
}

function opensAsModule(text: string): boolean {
  let start = 0;
  for (preamble.lastIndex = 0; preamble.test(text); ) start = preamble.lastIndex;
  moduleStatement.lastIndex = start;
  return moduleStatement.test(text);
}
