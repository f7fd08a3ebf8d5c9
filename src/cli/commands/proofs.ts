import { type Command, Option } from "commander";
import {
  captureProof,
  listDueProofs,
  type ProofOptions,
  type ProofReport,
  readProofHistory,
  replayProofs,
  vouchForProof,
  waiveProof,
} from "../../api/proofs.js";
import { inputError } from "../../model/diagnostic.js";
import { addSynonym, type CommonFlags, defineCommand, jsonOption, modelOption, terminalFor } from "../command.js";

interface ProofFlags extends CommonFlags {
  readonly model?: string;
  readonly json?: boolean;
}

interface ReplayFlags extends ProofFlags {
  readonly force?: boolean;
  readonly stale?: boolean;
  readonly history?: boolean;
  readonly manual?: boolean;
  readonly notes?: string;
  readonly waive?: boolean;
  readonly reason?: string;
}

export function proofCommands(): Command[] {
  return [
    proofCommand("done", "Record a finished requirement's checks and files as its proof.", "ddd done US-001")
      .argument("<id>", "the requirement")
      .action(done),
    addSynonym(proofCommand("replay", "Check that recorded proofs still hold.", "ddd replay --force"), "note", "notes")
      .argument("[id]", "one requirement (default: those whose proofs are due)")
      .addOption(mode("force", "replay every proof, due or not"))
      .addOption(mode("stale", "list the proofs that are due, and run nothing"))
      .addOption(mode("history", "show the audit log"))
      .addOption(mode("manual", "record that you checked the proof yourself; needs --notes"))
      .option("--notes <text>", "what you checked")
      .addOption(mode("waive", "accept the failures that the proof has now; needs --reason"))
      .option("--reason <text>", "why they are acceptable")
      .action((id: string | undefined, flags: ReplayFlags) => {
        if (flags.notes !== undefined && !flags.manual) throw misuse("--notes goes with --manual.");
        if (flags.reason !== undefined && !flags.waive) throw misuse("--reason goes with --waive.");
        return (flags.history ? showHistory : flags.stale ? showDue : replay)(id, flags);
      }),
  ];
}

function proofCommand(name: string, description: string, example: string): Command {
  return defineCommand(name, description, example).addOption(modelOption()).addOption(jsonOption());
}

function mode(name: string, description: string): Option {
  const others = ["force", "stale", "history", "manual", "waive"].filter((other) => other !== name);
  return new Option(`--${name}`, description).conflicts(others);
}

function misuse(cause: string): Error {
  return inputError("invalid-usage", { cause });
}

async function done(id: string, flags: ProofFlags): Promise<void> {
  const terminal = terminalFor(flags);
  const { renderCapture } = await import("../../proofs/text.js");
  const report = await captureProof({ id, model: flags.model, onProgress: terminal.onProgress });
  terminal.gate("Proof", report, () =>
    flags.json ? terminal.answerJson(report) : terminal.answer(renderCapture(report, terminal.paint)),
  );
}

async function replay(id: string | undefined, flags: ReplayFlags): Promise<void> {
  const terminal = terminalFor(flags);
  const { renderReplay } = await import("../../proofs/text.js");
  const report = await verify(id, flags, { model: flags.model, onProgress: terminal.onProgress });
  terminal.gate("Proof", report, () =>
    flags.json ? terminal.answerJson(report) : terminal.answer(renderReplay(report, terminal.paint)),
  );
}

function verify(id: string | undefined, flags: ReplayFlags, options: ProofOptions): Promise<ProofReport> {
  const { force, manual, waive, notes = "", reason = "" } = flags;
  if (!manual && !waive) return replayProofs({ ...options, id, force });
  if (id === undefined) throw misuse(`${manual ? "--manual" : "--waive"} needs the id of one requirement.`);
  return manual ? vouchForProof({ ...options, id, notes }) : waiveProof({ ...options, id, reason });
}

async function showDue(id: string | undefined, flags: ProofFlags): Promise<void> {
  const terminal = terminalFor(flags);
  const { renderDue } = await import("../../proofs/text.js");
  const report = await listDueProofs({ id, model: flags.model });
  terminal.diagnostics(report.warnings);
  if (flags.json) terminal.answerJson(report);
  else terminal.answer(renderDue(report.due, report.summary.total));
}

async function showHistory(id: string | undefined, flags: ProofFlags): Promise<void> {
  const terminal = terminalFor(flags);
  const { renderHistory } = await import("../../proofs/text.js");
  const report = await readProofHistory({ id, model: flags.model });
  terminal.diagnostics(report.warnings);
  if (flags.json) terminal.answerJson(report);
  else terminal.answer(renderHistory(report.events, id));
}
