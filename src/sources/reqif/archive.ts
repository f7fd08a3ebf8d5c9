import { buffer } from "node:stream/consumers";
import { fromBufferPromise } from "yauzl";
import { InputError, inputError } from "../../model/diagnostic.js";
import { limits } from "../../model/limits.js";
import { malformed } from "../item.js";

/** The ReqIF documents in a `.reqifz`. Its pictures and other attachments are never unpacked. */
export async function unpack(bytes: Buffer, file: string): Promise<Buffer[]> {
  try {
    const zip = await fromBufferPromise(bytes);
    const entries = [];
    for await (const entry of zip.eachEntry()) {
      if (/\.reqifz$/i.test(entry.fileName))
        throw malformed("ReqIF", `it holds another archive, ${entry.fileName}. Unpack it first`, { file });
      if (/\.reqif$/i.test(entry.fileName) && !entry.fileName.startsWith("__MACOSX/")) entries.push(entry);
    }
    if (entries.length === 0) throw malformed("ReqIF", "the archive holds no .reqif file", { file });
    // The library stops an entry as soon as it outgrows the size that it declares.
    if (entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > limits.sourceBytes)
      throw inputError("file-too-large", { what: "unpacked archive", limitBytes: limits.sourceBytes }, { file });
    const documents: Buffer[] = [];
    for (const entry of entries) documents.push(await buffer(await zip.openReadStreamPromise(entry)));
    return documents;
  } catch (error) {
    if (error instanceof InputError || !(error instanceof Error)) throw error;
    throw malformed("ReqIF", `the archive is damaged (${error.message.replace(/\.$/, "")})`, { file });
  }
}
