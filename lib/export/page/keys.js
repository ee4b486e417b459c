// A list, a panel or the map is one stop for the Tab key, and the arrow keys move within it.

/** @type {(set: Element) => HTMLElement[]} */
const stopsIn = set => [.../** @type {NodeListOf<HTMLElement>} */ (set.querySelectorAll('a, button'))];

/**
 * Leaves one stop in the set that holds `inner`: `wanted`, or else the one that it had.
 * @param {Element} inner
 * @param {Element} [wanted]
 */
function keepOneTabStop(inner, wanted) {
  const set = inner.closest('[data-arrows]');
  if (!set) return;

  const stops = stopsIn(set), kept = wanted ?? set.querySelector('[tabindex="0"]') ?? stops[0];
  for (const stop of stops) stop.setAttribute('tabindex', stop === kept ? '0' : '-1');
}

/** @param {Element} made */
function focusWithin(made) {
  (made.matches('a') ? /** @type {HTMLElement} */ (made) : stopsIn(made)[0])?.focus();
}

/**
 * The nearest stop in the next row up or down.
 * @param {HTMLElement[]} stops
 * @param {HTMLElement} from
 * @param {1 | -1} downwards
 */
function stopInNextRow(stops, from, downwards) {
  const here = from.getBoundingClientRect();
  let best, least = Infinity;

  for (const stop of stops) {
    const there = stop.getBoundingClientRect();
    const gap = downwards > 0 ? there.top - here.bottom : here.top - there.bottom;
    const distance = 1000 * Math.round(gap / 4) + Math.abs(there.left - here.left);
    if (stop !== from && gap > -2 && distance < least) [best, least] = [stop, distance];
  }
  return best;
}

/** @type {Record<string, (stops: HTMLElement[], from: HTMLElement) => HTMLElement | undefined>} */
const MOVES = {
  ArrowLeft: (stops, from) => stops[stops.indexOf(from) - 1],
  ArrowRight: (stops, from) => stops[stops.indexOf(from) + 1],
  ArrowUp: (stops, from) => stopInNextRow(stops, from, -1),
  ArrowDown: (stops, from) => stopInNextRow(stops, from, 1),
  Home: stops => stops[0],
  End: stops => stops[stops.length - 1],
};

/**
 * @param {HTMLElement} set
 * @param {(stop: HTMLElement) => void} [onArrival]
 */
function withArrowKeys(set, onArrival) {
  set.dataset.arrows = '';
  keepOneTabStop(set);
  set.addEventListener('focusin', ({target}) => target !== set && keepOneTabStop(set, /** @type {Element} */ (target)));
  set.addEventListener('keydown', event => {
    if (!(event.key in MOVES) || event.altKey || event.ctrlKey || event.metaKey) return;

    const next = MOVES[event.key](stopsIn(set), /** @type {HTMLElement} */ (event.target));
    event.preventDefault();
    next?.focus();
    if (next) onArrival?.(next);
  });
  return set;
}
