/** Steps that run depth first, each in the order that it was added. It keeps its own stack, so no nesting overflows it. */
export class Agenda {
  private readonly next: (() => void)[] = [];

  add(step: () => void): void {
    this.next.push(step);
  }

  run(): void {
    const pending: (() => void)[] = [];
    do {
      while (this.next.length > 0) pending.push(this.next.pop() as () => void);
      pending.pop()?.();
    } while (pending.length > 0 || this.next.length > 0);
  }
}
