import { html } from "./dom.js";

/** A part of the page that the reader can change: what is open, filtered or paged to. */
export interface Changeable<View = unknown> {
  view(): View;
  restore(view: View): void;
}

/** What each entry of the browser's history holds, so that Back and reloading lead to the same place. */
interface Place {
  readonly views: readonly unknown[];
  /** The last `data-landmark` that starts above the reader, and how far above. Heights may differ after a reload. */
  readonly landmark?: string;
  readonly top: number;
  readonly focused?: string;
}

/** Browsers limit how often history may be rewritten. */
const quietMilliseconds = 120;

/** Follows the address and every link. `reveal` shows what has an id, and is false if nothing does. */
export function navigate(main: HTMLElement, parts: readonly Changeable[], reveal: (id: string) => boolean): void {
  const notice = html("p", { class: "notice doubtful", role: "alert" });
  main.prepend(notice);
  const landmarks = (): HTMLElement[] => [...main.querySelectorAll<HTMLElement>("[data-landmark]")];
  const named = (name?: string): HTMLElement | undefined => landmarks().find((it) => it.dataset.landmark === name);

  function remember(): void {
    if (!main.isConnected) return;
    const landmark = landmarks().findLast((element) => element.getBoundingClientRect().top < innerHeight / 4);
    const place: Place = {
      views: parts.map((part) => part.view()),
      landmark: landmark?.dataset.landmark,
      top: landmark?.getBoundingClientRect().top ?? 0,
      focused: document.activeElement?.closest<HTMLElement>("li[data-landmark]")?.dataset.landmark,
    };
    history.replaceState(notice.textContent ? null : place, "");
  }

  function returnTo({ views, landmark, top, focused }: Place): boolean {
    for (const [at, part] of parts.entries()) part.restore(views[at]);
    const element = named(landmark);
    if (element) scrollBy({ top: element.getBoundingClientRect().top - top });
    named(focused)?.querySelector("summary")?.focus({ preventScroll: true });
    return element !== undefined;
  }

  function follow(): void {
    const address = location.hash.slice(1);
    // Unlike decodeURIComponent, this takes a stray `%` as it stands.
    const [id = ""] = new URLSearchParams(address.replace(/[&=+]/g, encodeURIComponent)).keys();
    const section = address.startsWith("/") ? document.getElementById(id) : null;
    if (section) {
      section.scrollIntoView();
      section.focus({ preventScroll: true });
    } else if (id === "" || !reveal(id)) {
      if (id !== "") notice.textContent = `Nothing in this report is called “${id}”.`;
      scrollTo({ top: 0 });
    }
  }

  function arrive(): void {
    notice.textContent = "";
    const place: Place | null = history.state;
    if (place?.views.length !== parts.length || !returnTo(place)) follow();
    remember();
  }

  let timer: number | undefined;
  function rememberSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(remember, quietMilliseconds);
  }

  history.scrollRestoration = "manual";
  for (const event of ["scroll", "input", "click"]) addEventListener(event, rememberSoon);
  addEventListener("popstate", arrive);
  // The browser does nothing for a link to the address that it already has.
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest<HTMLAnchorElement>("a[href^='#']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    remember();
    history[link.hash === location.hash ? "replaceState" : "pushState"](null, "", link.href);
    arrive();
  });
  arrive();
}
