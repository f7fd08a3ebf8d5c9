import type { Action } from "./graph.js";
import { Deviation, type PossibleStates, type Subject } from "./subject.js";

const mostSteps = 20_000;

/** The shortest run that shows a deviation, as far as `mostSteps` more steps can find it. */
export async function shortest(subject: Subject, found: Deviation): Promise<Deviation> {
  const limit = subject.steps + mostSteps;

  /** Nothing if the code chose other outcomes this time, so that the run cannot be made. */
  async function replay(run: readonly Action[]): Promise<PossibleStates | Deviation | undefined> {
    if (subject.steps >= limit) return undefined;
    try {
      let at = await subject.start();
      for (const move of run) {
        if (!at.moves.some(({ label }) => label === move.label)) return undefined;
        at = await subject.take(move);
      }
      return at;
    } catch (error) {
      if (error instanceof Deviation) return error;
      throw error;
    }
  }

  /** A loop in the spec may be no loop in the code, so each cut is tried. */
  async function withoutLoops(deviation: Deviation): Promise<Deviation> {
    let best = deviation;
    for (let start = 0; start < best.run.length && subject.steps < limit; start++) {
      for (let end = best.run.length - 1; end > start; end--) {
        if (best.positions[end] !== best.positions[start]) continue;
        const result = await replay(best.run.toSpliced(start, end - start));
        if (result instanceof Deviation) [best, end] = [result, result.run.length];
      }
    }
    return best;
  }

  /** Breadth first through the spec's states. What the code is known to get right in one is not tried again. */
  async function byState(best: Deviation): Promise<Deviation> {
    const routes = new Map<PossibleStates | undefined, readonly Action[]>([[best.positions[0], []]]);
    for (const [from, route] of routes) {
      if (route.length + 1 >= best.run.length || subject.steps >= limit) break;
      for (const move of from?.moves ?? []) {
        const run = [...route, move];
        const result = from?.leadsTo.get(move.label) ?? (await replay(run));
        if (result instanceof Deviation) return result;
        if (result && !routes.has(result)) routes.set(result, run);
      }
    }
    // If a shorter way to the same state shows nothing, the code remembers something that the spec does not.
    const direct = routes.get(best.positions[best.run.length - 1]);
    return direct && direct.length + 1 < best.run.length ? byHistory(best) : best;
  }

  /** Breadth first through every run. */
  async function byHistory(best: Deviation): Promise<Deviation> {
    const routes: [PossibleStates | undefined, readonly Action[]][] = [[best.positions[0], []]];
    for (const [from, route] of routes) {
      if (route.length + 1 >= best.run.length || subject.steps >= limit) break;
      for (const move of from?.moves ?? []) {
        const result = await replay([...route, move]);
        if (result instanceof Deviation) return result;
        if (result) routes.push([result, [...route, move]]);
      }
    }
    return best;
  }

  return byState(await withoutLoops(found));
}
