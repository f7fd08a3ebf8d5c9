import type { DriverVerdict } from "../../model/obligations.js";
import { percentOf } from "../../model/verification.js";
import { counted, listed } from "../../model/wording.js";
import type { Action } from "./graph.js";
import { shortest } from "./shorten.js";
import { Deviation, type PossibleStates, type Subject } from "./subject.js";

export const driving = {
  /** Past this, what has been walked is a sample. */
  mostSteps: 100_000,
  /** How much of the spec is counted, to say what share was covered. */
  mostStates: 250_000,
  /** Taken at random after the tour, to come upon state that the code keeps and the spec does not. */
  wanderingSteps: 500,
  seed: 1,
} as const;

/** How many transitions there are to take, or nothing if there are too many to count. */
export function countTransitions(subject: Subject): number | undefined {
  let total = 0;
  for (const node of subject.graph.nodes.values()) {
    if (node.id >= driving.mostStates) return undefined;
    total += subject.movesFrom(node).length;
  }
  return total;
}

/** Has the code take every transition of the spec, and compares the two after each. */
export async function drive(
  subject: Subject,
  total: number | undefined,
  mostSteps: number = driving.mostSteps,
): Promise<DriverVerdict> {
  const walk = new Walk(subject, mostSteps);
  try {
    await walk.tour();
    const sampled = subject.steps >= mostSteps;
    if (!sampled) await walk.wander();
    await subject.stop();
    return verdictOf(walk, subject, total, sampled);
  } catch (error) {
    if (!(error instanceof Deviation)) throw error;
    const { verdict } = await shortest(subject, error);
    // The deviation is the news, whatever `stop` makes of a system in that state.
    await subject.stop().catch(() => {});
    return verdict;
  }
}

function verdictOf(walk: Walk, subject: Subject, total: number | undefined, sampled: boolean): DriverVerdict {
  const { graph, steps, uncertain, unhandled } = subject;
  if (unhandled.size > 0) {
    const detail = `${listed([...unhandled])} takes steps in which none of its actions sets a variable, and the driver has no handler for it.`;
    return { status: "error", detail };
  }
  const unknowable = [...uncertain].filter((name) => !walk.actions.has(name));
  if (unknowable.length > 0) {
    const detail = `What observe returns never tells whether the spec allows ${listed(unknowable, "or")}. Return more of its variables.`;
    return { status: "error", detail };
  }
  const taken = walk.transitions.size;
  if (taken === 0) return { status: "error", detail: "The spec allows no action in the state that start makes." };
  const { variables, actions } = graph.machine;
  const unobserved = variables.filter((name) => !subject.observed.has(name));
  if (unobserved.length > 0 && !subject.sawChange) {
    const detail = `What observe returns never changes, so code that does nothing would pass. Return ${listed(unobserved, "or")} too.`;
    return { status: "error", detail };
  }
  const untaken = graph.actions.filter(
    (name) => !actions.some((path) => path.at(-1) === name && path.some((each) => walk.actions.has(each))),
  );
  const share =
    total === undefined
      ? `, in a spec of over ${driving.mostStates} states`
      : ` of ${total} (${percentOf(taken, total)}%)`;
  const rest = sampled
    ? `That is a sample of ${steps} steps, with the seed ${driving.seed}.`
    : "The rest lie behind outcomes that the code did not choose, or that observe does not tell apart.";
  const sentences = [
    taken === total
      ? `The code follows the spec in all ${counted(taken, "transition")}.`
      : `The code follows the spec in ${counted(taken, "transition")}${share}. ${rest}`,
    untaken.length > 0 && `It never took ${listed(untaken, "or")}.`,
    unobserved.length > 0 && `Not observed: ${listed(unobserved)}.`,
  ];
  const coverage = {
    taken,
    total,
    steps,
    seed: sampled && taken !== total ? driving.seed : undefined,
    untaken,
    unobserved,
  };
  return { status: "pass", detail: sentences.filter(Boolean).join(" "), coverage };
}

/** Code that chooses its outcomes at random gets so many tries to reach a position again. */
const mostTries = 20;
/** How many positions are searched for something new before a run is given up for a fresh one. */
const nearby = 500;

/** The last move of a route, and the route before it. */
interface Route {
  readonly to: PossibleStates;
  readonly via?: { readonly move: Action; readonly before: Route };
}

/** The walk is planned as it goes, since only the code can say which of several outcomes it takes. */
class Walk {
  readonly transitions: Set<string> = new Set();
  readonly actions: Set<string> = new Set();
  private readonly starts = new Set<PossibleStates>();
  private readonly tries = new Map<PossibleStates, number>();
  private randomState: number = driving.seed;

  constructor(
    private readonly subject: Subject,
    private readonly mostSteps: number,
  ) {}

  async tour(): Promise<void> {
    await this.explore(await this.start());
    for (let goals = this.goalsFrom(this.starts); goals.length > 0; goals = this.goalsFrom(this.starts)) {
      for (const goal of goals) {
        if (this.isOver) return;
        if (this.isGoal(goal.to)) await this.explore(await this.follow(goal, await this.start()));
      }
    }
  }

  async wander(): Promise<void> {
    for (let step = 0, at: PossibleStates | undefined; step < driving.wanderingSteps; step++) {
      if (!at?.moves.length || step % 100 === 0) at = await this.start();
      const move = at.moves[this.random(at.moves.length)];
      if (move) at = await this.take(at, move);
    }
  }

  private get isOver(): boolean {
    return this.subject.steps >= this.mostSteps;
  }

  /** Takes untried moves for as long as there are any here or nearby. */
  private async explore(from: PossibleStates): Promise<void> {
    for (let at = from; !this.isOver; ) {
      const move = at.untried[this.random(at.untried.length)];
      const [goal] = move ? [] : this.goalsFrom([at], nearby, 1);
      if (move) at = await this.take(at, move);
      else if (goal) at = await this.follow(goal, at);
      else return;
    }
  }

  /** Stops early where the code goes another way than it did before. */
  private async follow(goal: Route, from: PossibleStates): Promise<PossibleStates> {
    const legs: NonNullable<Route["via"]>[] = [];
    for (let { via } = goal; via; via = via.before.via) legs.push(via);
    let at = from;
    for (const { move, before } of legs.reverse()) {
      if (at !== before.to) break;
      at = await this.take(at, move);
    }
    if (at !== goal.to) this.tries.set(goal.to, (this.tries.get(goal.to) ?? 0) + 1);
    return at;
  }

  /** The shortest known routes to positions with untried moves, nearest first. */
  private goalsFrom(
    origins: Iterable<PossibleStates>,
    mostSearched: number = Infinity,
    mostGoals: number = Infinity,
  ): Route[] {
    const routes = new Map([...origins].map((to): [PossibleStates, Route] => [to, { to }]));
    const goals: Route[] = [];
    for (const [position, before] of routes) {
      if (this.isGoal(position) && goals.push(before) >= mostGoals) break;
      for (const move of routes.size < mostSearched ? position.moves : []) {
        const to = position.leadsTo.get(move.label);
        if (to && !routes.has(to)) routes.set(to, { to, via: { move, before } });
      }
    }
    return goals;
  }

  private isGoal(position: PossibleStates): boolean {
    return position.untried.length > 0 && (this.tries.get(position) ?? 0) < mostTries;
  }

  private async start(): Promise<PossibleStates> {
    const position = await this.subject.start();
    this.starts.add(position);
    return position;
  }

  private take({ untried, nodes }: PossibleStates, move: Action): Promise<PossibleStates> {
    if (untried.includes(move)) {
      untried.splice(untried.indexOf(move), 1);
      for (const { id } of nodes) this.transitions.add(`${id} ${move.label}`);
      this.actions.add(move.name);
    }
    return this.subject.take(move);
  }

  /** Below `bound`, and the same in every run. */
  private random(bound: number): number {
    this.randomState = (this.randomState * 48_271) % 2_147_483_647;
    return Math.floor((this.randomState / 2_147_483_647) * bound);
  }
}
