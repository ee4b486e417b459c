// Making elements. Text only ever becomes a text node or an attribute's value, never markup.

/** @typedef {Node | string | false | undefined} Child */

/** More than fits on a screen; the rest of a list comes on request. */
const ITEMS_AT_ONCE = 100;

/** @type {Record<string, string>} */
const SIGNS = {error: '✖', warning: '▲', note: '●'};

/**
 * @param {string} tag
 * @param {string} classes
 * @param {Child[]} children
 */
function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  if (classes) made.className = classes;
  for (const child of children) if (child) made.append(child);
  return made;
}

/**
 * @param {string} classes
 * @param {() => void} action
 * @param {Child[]} children
 */
function button(classes, action, ...children) {
  const made = element('button', classes, ...children);
  made.setAttribute('type', 'button');
  made.addEventListener('click', action);
  return made;
}

/**
 * A list that shows a part of many items, and a button for more.
 * @template T
 * @param {HTMLElement} list
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} make
 */
function fill(list, items, make, size = ITEMS_AT_ONCE) {
  const rest = items.slice(size);
  list.append(...items.slice(0, size).map(item => element('li', '', make(item))));
  if (rest.length === 0) return list;

  const more = element('li', 'rest', button('', () => {
    const first = list.children.length - 1;
    more.remove();
    fill(list, rest, make, size).children[first].querySelector('button')?.focus();
  }, `Show more (${count(rest.length)} left)`));
  list.append(more);
  return list;
}

/** @type {(id: string) => HTMLElement} */
const part = id => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(number: number) => string} */
const count = number => number.toLocaleString('en');

/** @type {(number: number, one: string, many?: string) => string} */
const counted = (number, one, many = `${one}s`) => `${count(number)} ${number === 1 ? one : many}`;

/** @type {(flags: Record<string, unknown>) => string} */
const classesOf = flags => Object.keys(flags).filter(name => flags[name]).join(' ');
