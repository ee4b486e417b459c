// The fabric as objects.

/**
 * @typedef {{is: 'group', name: string, level: number, shape: string, point?: number[], parent?: Group, children: Group[],
 *   hosts: Host[], switches: Device[], hostCount: number}} Group A virtual switch.
 * @typedef {{is: 'host', name: string, leaf: Group, adapters: Device[]}} Host
 * @typedef {{is: 'device', index: number, id: string, name: string, description: string, flags: number, chassisEnding: string,
 *   group?: Group, host?: Host, panel: number, ports: Port[]}} Device
 *   Only a switch has a group. `ports` is by number, and has gaps.
 * @typedef {{is: 'port', device: Device, number: number, far?: Port, rate: number, lid: number, lmc: number,
 *   guidEnding: string, isCut: boolean}} Port
 * @typedef {Port} Cable A cable goes by its first end.
 * @typedef {Group | Host | Device | Port} Thing
 */

/** @type {(name: string, level: number, shape?: string, point?: number[]) => Group} */
const newGroup = (name, level, shape = '', point = undefined) =>
  ({is: 'group', name, level, shape, point, children: [], hosts: [], switches: [], hostCount: 0});

/** Hosts on no switch, and switches that lead to no host. */
const outside = newGroup('Outside the tree', 0);
const groups = rows.groups.map(([name, , level, shape, point]) => newGroup(name, level, shape, point));

/** @type {Host[]} */
const hosts = rows.hosts.map(([name, leaf]) => ({is: 'host', name, leaf: groups[leaf] ?? outside, adapters: []}));

/** @type {Device[]} */
const devices = rows.devices.map(([id, name = '', owner = 0, panel = 0, chassisEnding = '', description = '', flags = 0], index) => ({
  is: 'device', index, id, name, description, flags, chassisEnding, panel, ports: [],
  group: id.startsWith('S') ? groups[owner] ?? outside : undefined,
  host: id.startsWith('S') ? undefined : hosts[owner],
}));

const switches = devices.filter(device => device.group);
const panels = rows.panels.map(ports => new Map(ports.map(([number, label, words]) => [number, {label, words}])));

/** @type {(device: Device, number: number) => Port} */
const portAt = (device, number) => device.ports[number] ??=
  {is: 'port', device, number, far: undefined, rate: 0, lid: 0, lmc: 0, guidEnding: '', isCut: false};

/** Its ports, with a cable or without. @type {(device: Device) => Port[]} */
const portsOf = device => [...panels[device.panel].keys()].map(number => portAt(device, number));

/** @type {(device: Device) => Port[]} */
const cabledPorts = device => Object.values(device.ports).filter(port => port.far);

/** What the panel shows. @type {(port: Port) => string} */
const portLabel = port => panels[port.device.panel].get(port.number)?.label ?? '';

/** Empty where the device's name says it all. @type {(port: Port) => string} */
const portWords = port => panels[port.device.panel].get(port.number)?.words ?? '';

/** @type {(device: Device) => boolean} */
const isAggregation = device => (device.flags & FLAGS.isAggregation) > 0;

/** Its GUID, or one that differs from it in this ending. @type {(device: Device, ending?: string) => string} */
const guidOf = (device, ending = '') =>
  device.flags & FLAGS.hasNoGuid ? '' : device.id.slice(2, device.id.length - ending.length) + ending;

/** @param {Device} device */
function deviceName(device) {
  if (isAggregation(device)) return 'Aggregation node';
  return device.host ? `${device.host.name} ${device.name}`.trim() : device.name;
}

/** @type {(port: Port) => string} */
const portName = port => `${deviceName(port.device)} ${portWords(port)}`.trim();

/** The switches that a host or a device is cabled to, or the switch itself. @type {(thing: Host | Device) => Device[]} */
function switchesAt(thing) {
  if (thing.is === 'host') return unique(thing.adapters.flatMap(switchesAt));
  return thing.group ? [thing] : cabledPorts(thing).flatMap(port => port.far?.device.group ? [port.far.device] : []);
}

/** Where a thing is on the map. @type {(thing: Thing) => Group} */
function groupOf(thing) {
  if (thing.is === 'group') return thing;
  if (thing.is === 'host') return thing.leaf;
  if (thing.is === 'port') return groupOf(thing.device);
  return thing.group ?? thing.host?.leaf ?? switchesAt(thing)[0]?.group ?? outside;
}

/** @type {(thing: Thing) => Device | undefined} */
const deviceOf = thing => thing.is === 'port' ? thing.device : thing.is === 'device' ? thing : undefined;

/** @type {(thing: Thing) => Host | undefined} */
const hostOf = thing => thing.is === 'host' ? thing : deviceOf(thing)?.host;

/** The group and all above it. @param {Group | undefined} group */
function pathUp(group) {
  const path = [];
  for (; group; group = group.parent) path.push(group);
  return path;
}

/** The group and all below it. @param {Group} group */
function groupsBelow(group) {
  const below = [group];
  for (const next of below) for (const child of next.children) below.push(child);
  return below;
}

/** Whether the group is a part of a torus or the like, whose border no cable shows. @type {(group: Group) => boolean} */
const isRegion = group => group.shape === 'region' && group.children.length > 0 && group.parent !== undefined;

function linkGroups() {
  rows.groups.forEach(([, parent], i) => groups[i].parent = groups[parent]);
  for (const host of hosts) host.leaf.hosts.push(host);

  // Children come in the order of their first hosts, since switches often have no names.
  for (const leaf of unique(hosts.map(host => host.leaf)))
    for (const group of pathUp(leaf)) {
      if (group.hostCount === 0) group.parent?.children.push(group);
      group.hostCount += leaf.hosts.length;
    }
  for (const group of groups) if (group.hostCount === 0) group.parent?.children.push(group);
  for (const device of devices) {
    device.group?.switches.push(device);
    device.host?.adapters.push(device);
  }
  for (const group of [...groups, outside]) group.switches.sort(byName);
  for (const host of hosts) host.adapters.sort(byName);
}

function linkPorts() {
  /** @type {Cable[]} */
  const linked = [];

  for (let i = 0, first = 0, row = rows.cables; i < row.length; i += 5) {
    first += row[i];

    const a = portAt(devices[first], row[i + 1]), b = portAt(devices[row[i + 2]], row[i + 3]);
    a.far = b;
    b.far = a;
    a.rate = b.rate = row[i + 4];
    linked.push(a);
  }
  for (const [device, number = 0, lid = 0, guidEnding = '', lmc = 0, isCut = 0] of rows.ports)
    Object.assign(portAt(devices[device], number), {lid, guidEnding, lmc, isCut: isCut > 0});
  return linked;
}

linkGroups();

const cables = linkPorts();
const roots = groups.filter(group => !group.parent);
