import type { Session } from "../state/session.ts";
import { focusPages } from "./text-geometry.ts";

type Keys = Record<string, (() => void) | false | undefined>;

const FIELDS = "input, textarea, select, [contenteditable]";
const LINE = 48;
/** A screenful leaves its last lines in sight. */
const SCREEN_SHARE = 0.9;

function focus(id: string): void {
  document.getElementById(id)?.focus();
}

export function closeSearch({ reading }: Session): void {
  reading.search.close();
  focus("search-toggle");
}

/** Closes one thing: whatever is on top, or has the keyboard. */
function closeTopmost(session: Session, target: Element): void {
  const { reading, panels, selector, host } = session;
  const panel = panels.open.value;
  if (reading.links.card.value) {
    if (target.closest(".card")) focusPages();
    reading.links.card.value = undefined;
  } else if (reading.isAsking.value) {
    reading.isAsking.value = false;
    focusPages();
  } else if (reading.showsViewOptions.value) {
    reading.showsViewOptions.value = false;
    focus("view-toggle");
  } else if (target.closest(".search-bar")) closeSearch(session);
  else if (panel && !target.closest(".sidebar")) {
    focus(`${panel}-toggle`);
    panels.close();
  } else if (selector.selection.value) selector.clear();
  else if (reading.search.isOpen.value && !target.closest(".sidebar")) reading.search.close();
  else if (reading.sidebar.value) {
    reading.wantsSidebar.value = false;
    focus("sidebar-toggle");
  } else if (target.closest(FIELDS)) focusPages();
  else if (host.display.value.fullscreen && host.display.value.canToggleFullscreen) session.toggleFullscreen();
}

function zoomKeys({ viewport }: Session): Keys {
  const zoomIn = (): void => viewport.stepZoom(1);
  if (!viewport.isContinuous.value) return {};
  return { "+": zoomIn, "=": zoomIn, "-": () => viewport.stepZoom(-1), "0": () => viewport.setZoom(undefined) };
}

function movingKeys({ viewport }: Session, back: boolean, target: Element): Keys {
  const turn = (by: number) => (): void => viewport.goTo(viewport.page.value + by);
  const scroll = (by: number) => (): void => viewport.scrollBy(by);
  const isContinuous = viewport.isContinuous.value;
  const byScreen = isContinuous && viewport.fit.value !== "page";
  const leaf = (by: number): (() => void) =>
    byScreen ? scroll(by * viewport.pane.value.height * SCREEN_SHARE) : turn(by);
  const turnsSideways = !back && !(isContinuous && viewport.overhang.value > 1);
  // With the focus in the pages, the browser scrolls them itself, and smoothly.
  const isNative = isContinuous && target.closest(".pages") !== null;
  return {
    home: () => viewport.goTo(1),
    end: () => viewport.goTo(viewport.pageCount.value),
    arrowleft: turnsSideways && turn(-1),
    arrowright: turnsSideways && turn(1),
    ...(isContinuous && !isNative && { arrowup: scroll(-LINE), arrowdown: scroll(LINE) }),
    ...(!(isNative && byScreen) && {
      pageup: leaf(-1),
      pagedown: leaf(1),
      " ": !target.closest("button") && leaf(back ? -1 : 1),
    }),
  };
}

function keysFor(session: Session, event: KeyboardEvent, target: Element): Keys {
  const { reading, viewport, selector } = session;
  const { search, links } = reading;
  const direction = event.shiftKey ? -1 : 1;
  const find = (): void => {
    reading.makeRoom();
    search.summon();
  };
  const findAgain = search.words.value ? (): void => search.step(direction) : find;
  const isTyping = target.closest(FIELDS) !== null;
  const isReading = !isTyping && !target.closest(".panel, .sidebar, .card");
  if (event.altKey) return { arrowleft: isReading && links.waysBack.value.length > 0 && (() => links.goBack()) };
  if (event.ctrlKey || event.metaKey) {
    const { home, end } = isReading ? movingKeys(session, false, target) : {};
    return { ...zoomKeys(session), home, end, f: find, g: findAgain, a: isReading && (() => selector.selectPage()) };
  }
  return {
    f3: findAgain,
    escape: !target.closest("[data-takes-escape]") && (() => closeTopmost(session, target)),
    ...(isReading && {
      ...zoomKeys(session),
      ...movingKeys(session, event.shiftKey, target),
      r: () => viewport.rotate(direction),
      enter: Boolean(search.words.value) && target.matches(".pages") && findAgain,
    }),
  };
}

/** The keys that work all over the view. A control that has used a key keeps it. */
export function runKey(session: Session, event: KeyboardEvent): void {
  if (event.defaultPrevented || event.isComposing || !(event.target instanceof Element)) return;
  // On a keyboard with other letters, the key in the place of F still finds.
  const name = /^[^ -~]$/u.test(event.key) ? event.code.replace("Key", "") : event.key;
  const action = keysFor(session, event, event.target)[name.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}
