let forPaper = false;

/** Whether the page is being built to be printed. Paper cannot be clicked or scrolled, so it gets everything at once. */
export function isForPaper(): boolean {
  return forPaper;
}

/** While the browser prints, a complete copy stands in for `screen`, which comes back as the reader left it. */
export function printInFull(screen: HTMLElement, build: () => HTMLElement): void {
  addEventListener("beforeprint", () => {
    const [top, focused] = [scrollY, document.activeElement];
    forPaper = true;
    const copy = build();
    forPaper = false;
    screen.replaceWith(copy);
    const putBack = (): void => {
      copy.replaceWith(screen);
      if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
      scrollTo({ top });
    };
    addEventListener("afterprint", putBack, { once: true });
  });
}
