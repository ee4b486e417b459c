// What a query names.

/** @typedef {{hosts: Set<Host>, devices: Set<Device>, groups: Set<Group>, unknown: string[]}} Found */

/** Twenty full subnets. */
const NAME_LIMIT = 1000000;

/**
 * The names of one item of a hostlist, such as "r[1-2]n[01-04,9]". Throws where there are too many.
 * @param {string} item
 * @param {number} room
 */
function expandItem(item, room) {
  let names = [''];
  for (const part of item.split(/(\[\d+(?:[-,]\d+)*\])/)) {
    const endings = [];
    for (const range of /^\[\d/.test(part) && part.endsWith(']') ? part.slice(1, -1).split(',') : []) {
      const [first, last = first] = range.split('-');
      for (let i = 0; i <= Number(last) - Number(first); i++) {
        endings.push(String(Number(first) + i).padStart(first.length, '0'));
        if (names.length * endings.length > room) throw new RangeError('That list has over a million names.');
      }
    }
    const choices = endings.length > 0 ? endings : [part];
    names = names.flatMap(name => choices.map(ending => name + ending));
  }
  return names;
}

/**
 * A GUID without its prefix, colons and leading zeros; or the word as it is.
 * @param {string} word
 */
function guidKey(word) {
  const digits = word.replace(/^(0x|[shr]-)/, '').replaceAll(':', '');
  return /^[0-9a-f]{9,16}$/.test(digits) ? digits.replace(/^0+/, '') : word;
}

/** @type {Map<string, (Host | Device | Group)[]>} */
const named = new Map();

function indexNames() {
  /** @type {(name: string, item: Host | Device | Group) => void} */
  const add = (name, item) => {
    const key = guidKey(name.toLowerCase());
    if (!named.get(key)?.push(item)) named.set(key, [item]);
  };
  for (const host of hosts) add(host.name, host);
  for (const device of devices) {
    for (const guid of [device.id, ...device.portGuids]) add(guid, device);
    if (device.group) add(device.name, device);
  }
  for (const group of groups) add(group.name, group);
}

/**
 * What has this name; where a lone word names nothing, what has it in its name or description.
 * @param {string} name
 * @param {boolean} isAlone
 */
function lookUp(name, isAlone) {
  const word = name.toLowerCase();
  const exact = named.get(guidKey(word)) ?? named.get(word.split('.')[0]);
  if (exact || !isAlone) return exact ?? [];
  return [
    ...hosts.filter(host => host.name.toLowerCase().includes(word)),
    ...devices.filter(device => !device.host && `${device.name} ${device.description}`.toLowerCase().includes(word)),
  ];
}

/**
 * @param {string} query
 * @returns {Found}
 */
function search(query) {
  /** @type {Found} */
  const found = {hosts: new Set(), devices: new Set(), groups: new Set(), unknown: []};
  const items = query.replace(/^\s*\w*nodelist=/i, '').match(/(?:\[[^\]]*\]|[^\s,])+/gi) ?? [];
  let room = NAME_LIMIT;

  if (named.size === 0) indexNames();
  for (const item of items)
    for (const name of expandItem(item, room)) {
      const things = lookUp(name, items.length === 1 && name === item);
      room--;
      if (things.length === 0) found.unknown.push(name);
      for (const thing of things)
        if ('leaf' in thing) found.hosts.add(thing);
        else if ('level' in thing) found.groups.add(thing);
        else found.devices.add(thing);
    }
  for (const device of found.devices) if (device.host) found.hosts.add(device.host);
  return found;
}
