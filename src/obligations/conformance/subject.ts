import { groupBy, uniqueBy } from "../../model/collections.js";
import type { CounterexampleStep, DriverVerdict } from "../../model/obligations.js";
import { nearestName } from "../../model/suggestion.js";
import { didYouMean, listed } from "../../model/wording.js";
import type { Driver } from "./define.js";
import { type Action, describeMismatch, type Node, type StateGraph, type Transition } from "./graph.js";
import { asJson, isObject, type Json, type Observation, toJson } from "./json-values.js";

/** What the process around a driver does for it. */
export interface Harness {
  /** Told before each action, and with none before each start, so that a hang can be named from outside. */
  announce(action?: string): Promise<void>;
  describe(error: unknown): string;
}

/** The states that the spec may be in, given what has been done and observed. With all variables observed, it is one. */
export interface PossibleStates {
  readonly nodes: readonly Node[];
  /** The actions that all of them allow. Any other might blame the code for a call that it never had to take. */
  readonly moves: readonly Action[];
  readonly untried: Action[];
  /** Where each move led when it was last made, by its label. */
  readonly leadsTo: Map<string, PossibleStates>;
}

/** The code did not do what the spec does. `positions[n]` is where `run[n]` was taken. */
export class Deviation extends Error {
  constructor(
    readonly run: readonly Action[],
    readonly positions: readonly PossibleStates[],
    readonly verdict: DriverVerdict,
  ) {
    super(verdict.detail);
  }
}

/** The real code behind its driver, kept in step with the spec. It throws a `Deviation` when the two part. */
export class Subject {
  /** Over all runs. */
  steps = 0;
  readonly observed: Set<string> = new Set();
  /** Whether `observe` has ever returned anything but what it did first. */
  sawChange = false;
  /** The actions that were held back, since only some of a position's states allow them. */
  readonly uncertain: Set<string> = new Set();
  /** The definitions whose steps change the state and belong to no action with a handler. */
  readonly unhandled: Set<string> = new Set();
  private readonly known = new Map<string, PossibleStates>();
  private firstSeen?: string;
  private running?: { readonly system: unknown };
  private run: Action[] = [];
  private positions: PossibleStates[] = [];

  constructor(
    readonly graph: StateGraph,
    private readonly driver: Driver<unknown>,
    private readonly harness: Harness,
  ) {}

  /** A sentence, if some action of the spec has no handler. */
  missingHandlers(): string | undefined {
    const paths = this.graph.machine.actions.filter((path) => !path.some((name) => this.handles(name)));
    const names = [...new Set(paths.flatMap((path) => path.at(-1) ?? []))];
    if (names.length === 0) return undefined;
    const spare = Object.keys(this.driver.actions).filter((name) => !this.graph.actions.includes(name));
    const [misspelt] = spare.filter((name) => nearestName(name, names));
    const advice = misspelt ? ` It has one for ${misspelt}.${didYouMean(nearestName(misspelt, names))}` : "";
    return `The driver has no handler for ${listed(names)}.${advice}`;
  }

  /** What the driver could be asked to do in a state. */
  movesFrom(node: Node): Action[] {
    const moves = this.graph.transitionsFrom(node).flatMap((transition) => {
      const move = this.moveOf(transition);
      if (!move && transition.to !== node) this.unhandled.add(transition.path.at(-1)?.name ?? "");
      return move ?? [];
    });
    return uniqueBy(moves, ({ label }) => label);
  }

  async start(): Promise<PossibleStates> {
    await this.stop();
    [this.run, this.positions] = [[], []];
    const constants = Object.fromEntries(this.graph.machine.constants().map(([name, value]) => [name, toJson(value)]));
    this.running = { system: await this.calling("start", () => this.driver.start(constants)) };
    return this.arriveIn(this.graph.initial);
  }

  async take(move: Action): Promise<PossibleStates> {
    const from = this.positions.at(-1) as PossibleStates;
    this.steps++;
    this.run.push(move);
    await this.harness.announce(move.label);
    const values = move.arguments.map(toJson) as never[];
    await this.calling(move.label, () => this.driver.actions[move.name]?.(this.running?.system, ...values));
    const to = await this.arriveIn(from.nodes.flatMap((node) => this.outcomes(node, move)));
    from.leadsTo.set(move.label, to);
    return to;
  }

  async stop(): Promise<void> {
    const { running } = this;
    this.running = undefined;
    await this.harness.announce();
    if (running) await this.calling("stop", () => this.driver.stop?.(running.system));
  }

  private handles(name: string): boolean {
    return Object.hasOwn(this.driver.actions, name) && typeof this.driver.actions[name] === "function";
  }

  /** A handler may stand for a definition that has several actions as its alternatives. */
  private moveOf({ path }: Transition): Action | undefined {
    return path.findLast(({ name }) => this.handles(name));
  }

  private outcomes(node: Node, { label }: Action): Node[] {
    return this.graph.transitionsFrom(node).flatMap((it) => (this.moveOf(it)?.label === label ? [it.to] : []));
  }

  private async arriveIn(expected: readonly Node[]): Promise<PossibleStates> {
    const { graph } = this;
    const observation = await this.observe();
    const nodes = [...new Set(expected)].filter((node) => graph.differences(node, observation).length === 0);
    if (nodes.length === 0) throw this.mismatch(expected, observation);
    const key = nodes
      .map(({ id }) => id)
      .sort()
      .join();
    const position = this.known.get(key) ?? this.positionOf(nodes);
    this.known.set(key, position);
    this.positions.push(position);
    return position;
  }

  private positionOf(nodes: readonly Node[]): PossibleStates {
    const all = nodes.flatMap((node) => this.movesFrom(node));
    const moves: Action[] = [];
    for (const [move, ...others] of groupBy(all, ({ label }) => label).values()) {
      if (move && others.length + 1 === nodes.length) moves.push(move);
      else if (move) this.uncertain.add(move.name);
    }
    return { nodes, moves, untried: [...moves], leadsTo: new Map() };
  }

  private async observe(): Promise<Observation> {
    const json: Json = await this.calling("observe", async () =>
      asJson(await this.driver.observe(this.running?.system)),
    );
    if (!isObject(json) || Object.keys(json).length === 0) {
      const returned = json === null ? "nothing" : JSON.stringify(json).slice(0, 80);
      throw this.fault(`observe returned ${returned}. It must return an object with some of the spec's variables.`);
    }
    const unknown = this.graph.unknownVariableIn(json);
    if (unknown) throw this.fault(`In what observe returned, ${unknown}`);
    for (const name of Object.keys(json)) this.observed.add(name);
    this.firstSeen ??= JSON.stringify(json);
    this.sawChange ||= JSON.stringify(json) !== this.firstSeen;
    return json;
  }

  private async calling<Result>(what: string, call: () => Result): Promise<Awaited<Result>> {
    try {
      return await call();
    } catch (error) {
      const when = this.run.length > 0 ? ` at step ${this.run.length}` : "";
      // With an assertion a handler checks what no variable shows.
      const status = error instanceof Error && error.name === "AssertionError" ? "fail" : "error";
      throw this.fault(`The driver's ${what} threw${when}: ${this.harness.describe(error)}`, status);
    }
  }

  private fault(detail: string, status: "fail" | "error" = "error"): Deviation {
    const last = this.run.at(-1);
    const [end] = last ? this.candidatesAfter(last) : [];
    return new Deviation(this.run, this.positions, { status, detail, run: end && this.runTo(end) });
  }

  private mismatch(expected: readonly Node[], observation: Observation): Deviation {
    const last = this.run.at(-1);
    const options = this.graph.nearest(
      expected.map((to) => ({ action: last?.label ?? "Init", to })),
      observation,
    );
    const mismatch = this.graph.mismatch(options, observation);
    const when = last ? `After step ${this.run.length}, ${last.label},` : "At the start,";
    const detail = `${when} the code has ${describeMismatch(mismatch)}.`;
    const run = options[0] && this.runTo(options[0].to);
    return new Deviation(this.run, this.positions, { status: "fail", detail, run, mismatch });
  }

  private candidatesAfter(last: Action): Node[] {
    return this.positions[this.run.length - 1]?.nodes.flatMap((node) => this.outcomes(node, last)) ?? [];
  }

  /** A behaviour of the spec that takes the run's actions and ends in this state. */
  private runTo(end: Node): CounterexampleStep[] {
    const steps: CounterexampleStep[] = [];
    for (let index = this.run.length - 1, at: Node | undefined = end; at; index--) {
      const move = this.run[index];
      const to: Node = at;
      steps.push({ ...(move && { action: move.label }), state: this.graph.machine.shown(to.state) });
      at = move && this.positions[index]?.nodes.find((node) => this.outcomes(node, move).includes(to));
    }
    return steps.reverse();
  }
}
