// Making elements. Text only ever becomes a text node or an attribute's value, never markup.

/** @typedef {Node | string | false | 0 | undefined} Child */

/** More than fits on a screen; the rest of a list comes on request. */
const ITEMS_AT_ONCE = 100;

/** @type {(id: string) => HTMLElement} */
const part = id => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(flags: Record<string, unknown>) => string} */
const classesOf = flags => Object.keys(flags).filter(name => name && flags[name]).join(' ');

/**
 * @param {string} tag
 * @param {string} classes
 * @param {(Child | Child[])[]} children
 */
function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  if (classes) made.className = classes;
  for (const child of children.flat()) if (child) made.append(child);
  return made;
}

/**
 * @param {string} classes
 * @param {string} address
 * @param {(Child | Child[])[]} children
 */
function link(classes, address, ...children) {
  const made = element('a', classes, ...children);
  made.setAttribute('href', address);
  return made;
}

/**
 * @param {string} classes
 * @param {string} text
 * @param {() => void} action
 */
function button(classes, text, action) {
  const made = element('button', classes, text);
  made.setAttribute('type', 'button');
  made.addEventListener('click', action);
  return made;
}

/** Gives words to an element that shows too few of its own. @type {(made: HTMLElement, words: string) => HTMLElement} */
function described(made, words) {
  made.title = words;
  made.setAttribute('aria-label', words);
  return made;
}

/** A line must not break within a short name such as "rack4-rail0". @type {(text: string) => Child[]} */
const unbroken = text => text.split(/(\S+)/).map(word => /^(?=.*-).{1,28}$/.test(word) ? element('span', 'name', word) : word);

/** @type {(severity: string) => Child} */
const sign = severity => severity && described(element('span', `sign ${severity}`, SIGNS[severity]), severity);

/** Nothing where there is no content. @type {(title: string, ...content: Child[]) => Child} */
const section = (title, ...content) => content.some(Boolean) && element('section', '', element('h3', '', title), content);

/** Pairs of a name and a value; one with no value is left out. @param {[string, Child | Child[]][]} pairs */
function facts(pairs) {
  const known = pairs.filter(([, value]) => [value].flat().some(Boolean));
  return known.length > 0 && element('dl', '', known.flatMap(([name, value]) => [element('dt', '', name), element('dd', '', value)]));
}

/** Text for a terminal, with a button that copies it. @param {string} text */
function copyable(text) {
  const code = element('code', '', text);
  const copy = button('copy', 'Copy', async () => {
    getSelection()?.selectAllChildren(code);
    // A page that is served without TLS has no clipboard. The text is then left selected.
    await navigator.clipboard?.writeText(text);
    part('status').textContent = navigator.clipboard ? 'Copied.' : 'Selected.';
  });
  return element('div', 'copyable', code, copy);
}

/** For each list that is not shown whole, what shows the rest. @type {WeakMap<Element, (upTo: number) => void>} */
const growers = new WeakMap();

/**
 * Puts the first items into `list`, and after them a button for more. Returns both in one element.
 * @template T
 * @param {HTMLElement} list
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} make
 */
function growing(list, items, make, atFirst = ITEMS_AT_ONCE) {
  let shown = 0;
  const more = button('more', '', () => {
    const next = list.children.length;
    grow(shown + ITEMS_AT_ONCE);
    focusWithin(list.children[next]);
  });
  const whole = element('div', 'growing', list, more);

  /** @param {number} upTo */
  const grow = upTo => {
    for (; shown < Math.min(upTo, items.length); shown++) list.append(make(items[shown]));
    more.textContent = shown + ITEMS_AT_ONCE < items.length
      ? `Show more (${count(items.length - shown)} left)` : `Show ${count(items.length - shown)} more`;
    if (shown === items.length) more.remove();
    keepOneTabStop(whole);
  };
  growers.set(whole, grow);
  grow(atFirst);
  return whole;
}

/**
 * @template T
 * @param {string[]} headings
 * @param {T[]} items
 * @param {(item: T) => (Child | Child[])[]} cellsOf
 * @param {number} [atFirst]
 */
function table(headings, items, cellsOf, atFirst) {
  const list = element('table', '', element('thead', '', element('tr', '', headings.map(heading => element('th', '', heading)))));
  return items.length > 0 &&
    withArrowKeys(growing(list, items, item => element('tr', '', cellsOf(item).map(cell => element('td', '', cell))), atFirst));
}
