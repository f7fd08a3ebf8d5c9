type Awaitable<Result> = Result | Promise<Result>;

/** Ties each action of a TLA+ spec to the real code. `System` is whatever its functions need to share. */
export interface Driver<System, Constants = Readonly<Record<string, unknown>>> {
  /** Makes a new system, in the spec's initial state. It is given the spec's constants. */
  start(constants: Constants): Awaitable<System>;
  /** A handler for each action of the spec, by its name. It is called only where the spec allows the action. */
  readonly actions: Readonly<Record<string, (system: System, ...values: never[]) => unknown>>;
  /** Some or all of the spec's variables, as the code has them. */
  observe(system: System): Awaitable<Readonly<Record<string, unknown>>>;
  /** Frees what a system holds, when its run is over. */
  stop?(system: System): unknown;
  /** Globs of files that the code reads and that are neither in the codebase nor imported, from the project root. */
  readonly inputs?: readonly string[];
}

/** Gives each function the type that `start` returns. Export the result as the module's default. */
export function defineDriver<System, Constants = Readonly<Record<string, unknown>>>(
  driver: Driver<System, Constants>,
): Driver<System, Constants> {
  return driver;
}
