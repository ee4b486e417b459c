// The shortest ways between hosts or switches, along the cables. No way leads through a host.

/**
 * @typedef {object} Ways
 * @property {Set<Device>} switches All that lie on a shortest way between two of the places.
 * @property {[Device, Device][]} steps The steps of those ways that lead from a leaf to a leaf.
 * @property {Port[]} example Where there are just two places, one of the ways.
 * @property {number} longest How many switches the longest of them crosses; 0 where there is none.
 * @property {boolean} isSplit No way joins some two of the places.
 * @property {boolean} isComplete False where there were too many places to start from each.
 */

/** So many cables can be walked in about a tenth of a second. */
const CABLES_TO_WALK = 8e6;

/** By device: the other switches that a switch is cabled to, as indexes. */
const neighbours = once(() => devices.map(device => device.group
  ? unique(cabledPorts(device).flatMap(({far}) => far?.device.group && far.device !== device ? [far.device.index] : []))
  : []));

/**
 * By device, the number of switches on a shortest way to it, or 0; and the switches, nearest first.
 * @param {Device[]} starts
 */
function walkFrom(starts) {
  const next = neighbours(), distance = new Int32Array(devices.length), order = starts.map(start => start.index);

  for (const start of order) distance[start] = 1;
  for (const here of order)
    for (const there of next[here])
      if (distance[there] === 0) {
        distance[there] = distance[here] + 1;
        order.push(there);
      }
  return {distance, order};
}

/** @type {(place: Device[], distance: Int32Array) => Device[]} */
function nearestOf(place, distance) {
  const reached = place.filter(device => distance[device.index] > 0);
  const least = reached.reduce((so, device) => Math.min(so, distance[device.index]), Infinity);
  return reached.filter(device => distance[device.index] === least);
}

/**
 * @param {Ways} ways
 * @param {Map<number, [Device, Device]>} steps
 * @param {Device[]} start
 * @param {Device[][]} places
 */
function addWaysFrom(ways, steps, start, places) {
  const next = neighbours(), {distance, order} = walkFrom(start), isOnWay = new Uint8Array(devices.length);

  for (const place of places.filter(other => other !== start)) {
    const nearest = nearestOf(place, distance);
    ways.isSplit ||= nearest.length === 0;
    for (const {index} of nearest) {
      isOnWay[index] = 1;
      ways.longest = Math.max(ways.longest, distance[index]);
    }
  }
  for (const here of order.reverse()) {
    if (!isOnWay[here]) continue;
    ways.switches.add(devices[here]);
    for (const there of next[here]) {
      if (distance[there] !== distance[here] - 1) continue;
      isOnWay[there] = 1;
      if (isLeafSwitch(devices[here]) && isLeafSwitch(devices[there]))
        steps.set(Math.min(here, there) * devices.length + Math.max(here, there), [devices[here], devices[there]]);
    }
  }
}

/** @type {(device: Device) => boolean} */
const isLeafSwitch = device => device.group?.level === 0 && device.group !== outside;

/**
 * @param {(Host | Device)[]} things
 * @returns {Ways}
 */
function waysBetween(things) {
  const places = [...listsBy(things.map(switchesAt).filter(place => place.length > 0),
    place => place.map(device => device.index).sort().join()).values()].map(([place]) => place);
  const stride = Math.ceil(places.length * (cables.length + devices.length) / CABLES_TO_WALK);
  const steps = new Map();

  /** @type {Ways} */
  const ways = {switches: new Set(), steps: [], example: [], longest: 0, isSplit: false, isComplete: stride <= 1};
  for (let i = 0; places.length > 1 && i < places.length; i += stride) addWaysFrom(ways, steps, places[i], places);
  ways.steps = [...steps.values()];
  if (things.length === 2) ways.example = oneWay(things[0], things[1]);
  return ways;
}

/**
 * One shortest way, as the port by which it leaves each device. Empty where there is none.
 * @param {Host | Device} from
 * @param {Host | Device} to
 */
function oneWay(from, to) {
  const {distance} = walkFrom(switchesAt(to));

  /** @type {(thing: Host | Device, device: Device) => Port[]} */
  const cableTo = (thing, device) => thing === device ? []
    : (thing.is === 'host' ? thing.adapters : [thing]).flatMap(cabledPorts).filter(port => port.far?.device === device).slice(0, 1);
  let [here] = nearestOf(switchesAt(from), distance);
  if (!here) return [];

  const way = cableTo(from, here);
  while (distance[here.index] > 1) {
    const nearer = distance[here.index] - 1;
    const there = devices[neighbours()[here.index].find(index => distance[index] === nearer) ?? 0];
    way.push(...cableTo(here, there));
    here = there;
  }
  return [...way, ...cableTo(to, here).flatMap(port => port.far ?? [])];
}
