import { once } from "node:events";

// The other end of `runProgram`'s channel. What it needs of `process` is taken before a user's code can replace it.

const send = process.send?.bind(process);

export const exit: (code: number) => never = process.exit.bind(process);

/** The first message. From then on this process ends with its parent. */
export async function receiveJob<Job>(): Promise<Job> {
  process.on("disconnect", () => exit(1));
  const [job] = await once(process, "message");
  return job;
}

/** Resolves once the message has left, so that it arrives even if what runs next never yields. */
export function tellParent<Message>(message: Message): Promise<void> {
  return new Promise((resolve) => send?.({ throughline: message }, undefined, undefined, () => resolve()));
}
