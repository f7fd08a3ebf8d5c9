import { parentPort, workerData } from "node:worker_threads";
import { InputError } from "../model/diagnostic.js";
import { Project } from "../project/project.js";
import { CodeQuestions } from "./code-questions.js";
import type { IndexerReply, IndexerRequest } from "./indexer.js";
import { OpenFiles } from "./open-files.js";

/** Storing an index takes longer than answering from it, so it waits for a pause. */
const pauseMilliseconds = 3000;

const files = new OpenFiles(workerData);
const questions = new CodeQuestions();
const saveAtPause = setTimeout(() => questions.save(), pauseMilliseconds);
let queue = Promise.resolve();

async function answer({ id, question, details, root, configuration, texts }: IndexerRequest): Promise<IndexerReply> {
  files.texts = texts;
  try {
    const project = new Project(files, root, configuration);
    return { id, answer: await Reflect.apply(questions[question], questions, [project, ...details]) };
  } catch (error) {
    return error instanceof InputError ? { id, problems: error.diagnostics } : { id, fault: error };
  }
}

parentPort?.on("message", (request: IndexerRequest) => {
  queue = queue.then(async () => {
    parentPort?.postMessage(await answer(request));
    saveAtPause.refresh();
  });
});
