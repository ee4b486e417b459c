// Lists, numbers and names in words.

/** @type {<T>(items: Iterable<T>) => T[]} */
const unique = items => [...new Set(items)];

/** @type {<K, V>(lists: Map<K, V[]>, key: K, item: V) => void} */
const addTo = (lists, key, item) => {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
};

/**
 * The items of each key, in the order in which the keys first come.
 * @template K, V
 * @param {Iterable<V>} items
 * @param {(item: V) => K} keyOf
 */
function listsBy(items, keyOf) {
  /** @type {Map<K, V[]>} */
  const lists = new Map();
  for (const item of items) addTo(lists, keyOf(item), item);
  return lists;
}

/**
 * A value that is worked out when it is first needed.
 * @template T
 * @param {() => T} make
 */
function once(make) {
  /** @type {T | undefined} */
  let value;
  return () => value ??= make();
}

const naturalOrder = new Intl.Collator('en', {numeric: true}).compare;

/** @type {(a: {name: string}, b: {name: string}) => number} */
const byName = (a, b) => naturalOrder(a.name, b.name);

/** @type {(number: number | bigint) => string} */
const count = new Intl.NumberFormat('en').format;

/** @type {(number: number, one: string, many?: string) => string} */
const counted = (number, one, many = `${one}s`) => `${count(number)} ${number === 1 ? one : many}`;

/** @type {(text: string) => string} */
const capitalized = text => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(...parts: (string | false | 0 | undefined)[]) => string} */
const dotted = (...parts) => parts.filter(Boolean).join(' · ');
