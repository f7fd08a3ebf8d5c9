import { crc32, deflateRawSync } from "node:zlib";

/** A zip of one file, whose header may lie about its size. */
export function zip(name: string, content: Buffer, declaredSize: number = content.length): Buffer {
  const [packed, path] = [deflateRawSync(content), Buffer.from(name)];
  const fields = (...pairs: [size: number, value: number][]): Buffer =>
    Buffer.concat(pairs.map(([size, value]) => Buffer.from(Uint32Array.of(value).buffer, 0, size)));
  const sizes = fields([4, crc32(content)], [4, packed.length], [4, declaredSize], [2, path.length], [2, 0]);
  const common = Buffer.concat([fields([2, 20], [2, 0], [2, 8], [4, 0]), sizes]);
  const local = Buffer.concat([fields([4, 0x04034b50]), common, path, packed]);
  const central = Buffer.concat([fields([4, 0x02014b50], [2, 20]), common, Buffer.alloc(14), path]);
  const end = fields([4, 0x06054b50], [4, 0], [2, 1], [2, 1], [4, central.length], [4, local.length], [2, 0]);
  return Buffer.concat([local, central, end]);
}
