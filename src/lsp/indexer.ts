import { setTimeout } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { bundledPath } from "../host/package.js";
import type { Configuration } from "../model/configuration.js";
import { type Diagnostic, diagnosticsOf, InputError } from "../model/diagnostic.js";
import type { Project } from "../project/project.js";
import type { CodeQuestions } from "./code-questions.js";
import type { OpenFiles } from "./open-files.js";

export type Question = Exclude<keyof CodeQuestions, "save">;
type Details<Name extends Question> = Parameters<CodeQuestions[Name]> extends [Project, ...infer Rest] ? Rest : never;
type Answer<Name extends Question> = Awaited<ReturnType<CodeQuestions[Name]>>;

export interface IndexerRequest {
  readonly id: number;
  readonly question: Question;
  readonly details: readonly unknown[];
  readonly root: string;
  readonly configuration: Configuration;
  readonly texts: Map<string, string>;
}

export interface IndexerReply {
  readonly id: number;
  readonly answer?: unknown;
  readonly problems?: readonly Diagnostic[];
  readonly fault?: unknown;
}

/** Puts `CodeQuestions` to a thread of their own, so that typing never waits for indexing. */
export class Indexer {
  private worker?: Worker;
  private readonly waiting = new Map<number, (reply: IndexerReply) => void>();
  private nextId = 0;

  constructor(private readonly files: () => OpenFiles) {}

  async ask<Name extends Question>(question: Name, project: Project, ...details: Details<Name>): Promise<Answer<Name>> {
    const id = this.nextId++;
    const { root, configuration } = project;
    const request: IndexerRequest = { id, question, details, root, configuration, texts: this.files().texts };
    const { answer, problems, fault } = await new Promise<IndexerReply>((resolve) => {
      this.waiting.set(id, resolve);
      this.worker ??= this.start();
      this.worker.postMessage(request);
    }).finally(() => this.waiting.delete(id));
    if (problems) throw new InputError(problems);
    if (fault) throw fault;
    return answer as Answer<Name>;
  }

  private start(): Worker {
    // Its own stdout, since anything printed on the server's would break the protocol.
    const worker = new Worker(bundledPath("indexer.worker.js"), { workerData: this.files().cwd, stdout: true });
    worker.on("message", (reply: IndexerReply) => this.waiting.get(reply.id)?.(reply));
    worker.on("error", (fault) => {
      this.worker = undefined;
      for (const [id, resolve] of this.waiting) resolve({ id, fault });
    });
    return worker;
  }
}

/** A cold index of a large codebase takes longer than anyone waits for a hover or a list of names. */
const patienceMilliseconds = 8000;

/** The indexer's answer, unless it is late, or the project has no code to ask about. */
export function ifPrompt<Answer>(answer: Promise<Answer>): Promise<Answer | undefined> {
  const unanswered = setTimeout(patienceMilliseconds, undefined, { ref: false });
  return Promise.race([answer.catch((error) => void diagnosticsOf(error)), unanswered]);
}
