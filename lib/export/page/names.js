// Looking things up by name, GUID and LID.

/** @type {(digits: string) => string} */
const guidKey = digits => digits.toLowerCase().replace(/^0+/, '');

/** Without its domain. An address, or a name such as leaf1.2, has none. @type {(name: string) => string} */
const shortName = name => /\.[a-z][^.]*$/.test(name) ? name.split('.')[0] : name;

/** What is left of a host's name without its case, domain, "-ib" ending and leading zeros. @type {(name: string) => string} */
const looseKey = name => shortName(name.toLowerCase()).replace(/(?<=.)-ib0?$/, '').replace(/(?<!\d)0+(?=\d)/g, '');

/** What the hosts of one series have in common. @type {(name: string) => string} */
const seriesKey = name => looseKey(name).replace(/\d+/g, '#');

const hostsByName = once(() => new Map(hosts.map(host => [host.name, host])));
const hostsByLooseKey = once(() => listsBy(hosts, host => looseKey(host.name)));
const hostSeries = once(() => new Set(hosts.map(host => seriesKey(host.name))));
const groupsByName = once(() => new Map(groups.map(group => [group.name, group])));

/** By name, by description, and for the chips of a director by its name. */
const switchesByName = once(() => {
  /** @type {Map<string, Device[]>} */
  const named = new Map();

  for (const device of devices.filter(one => !one.host && !isAggregation(one))) {
    const description = device.description.replace(/^MF0;/, '');
    const names = [device.name, description, description.split(':')[0]];
    for (const name of unique(names.map(one => one.trim().toLowerCase()))) if (name) addTo(named, name, device);
  }
  return named;
});

const thingsByGuid = once(() => {
  /** @type {Map<string, Device | Port>} */
  const own = new Map();
  const withGuid = devices.filter(device => guidOf(device));

  for (const device of withGuid)
    for (const port of Object.values(device.ports))
      if (port.guidEnding) own.set(guidKey(guidOf(device, port.guidEnding)), port.number > 0 ? port : device);
  for (const device of withGuid) own.set(guidKey(guidOf(device)), device);
  return {own, chassis: listsBy(withGuid, device => guidKey(guidOf(device, device.chassisEnding)))};
});

/**
 * The device or port with this GUID, and then the rest of the chassis that has it. An adapter's own GUID means that
 * adapter alone, though it is also the system GUID of the card's other ports.
 * @param {string} digits
 * @returns {Thing[]}
 */
function withGuid(digits) {
  const own = thingsByGuid().own.get(guidKey(digits));
  const chassis = (thingsByGuid().chassis.get(guidKey(digits)) ?? []).filter(device => !isAggregation(device));

  return own && !deviceOf(own)?.group ? [own] : unique([...own ? [own] : [], ...chassis]);
}

const portsByLid = once(() => {
  /** @type {Map<number, Thing[]>} */
  const owners = new Map();

  for (const [device, number = 0, lid = 0, , lmc = 0] of rows.ports)
    for (let i = 0; lid > 0 && i < 2 ** lmc; i++) addTo(owners, lid + i, number > 0 ? portAt(devices[device], number) : devices[device]);
  return owners;
});

/** Each subnet has LIDs of its own, so there may be several. @type {(lid: number) => Thing[]} */
const withLid = lid => portsByLid().get(lid) ?? [];

/**
 * What has exactly this name; else the one host whose name differs only as lib/same/hosts.h allows.
 * @param {string} name
 * @returns {Thing[]}
 */
function withName(name) {
  const host = hostsByName().get(name);
  if (host) return [host];

  const exact = switchesByName().get(name.toLowerCase()) ?? groupsByName().get(name);
  if (exact) return [exact].flat();

  const alike = hostsByLooseKey().get(looseKey(name)) ?? [];
  return alike.length === 1 ? alike : switchesByName().get(shortName(name.toLowerCase())) ?? [];
}

/** What has a name or a description that fits a pattern with "*" in it. @type {(pattern: string) => Thing[]} */
function withPattern(pattern) {
  const [first, ...rest] = pattern.toLowerCase().split('*');

  /** @param {string} name */
  const fits = name => {
    const text = name.toLowerCase();
    let at = text.startsWith(first) ? first.length : -1;
    for (const part of rest.slice(0, -1)) at = at < 0 || !text.includes(part, at) ? -1 : text.indexOf(part, at) + part.length;
    return at >= 0 && text.slice(at).endsWith(rest[rest.length - 1]);
  };
  return [...hosts.filter(host => fits(host.name)),
    ...devices.filter(device => device.host ? device.description && fits(device.description) : fits(device.name) || fits(device.description))];
}
