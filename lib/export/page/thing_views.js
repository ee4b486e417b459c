// The views of a host, a device, a port and a group.

/** The groups that a thing is in, from the top, as links. @type {(group: Group | undefined) => Child[]} */
const pathLinks = group => pathUp(group).filter(above => !isRegion(above)).reverse()
  .flatMap((above, i) => [i > 0 && ' › ', linkTo(above, groupTitle(above))]);

/** @type {(ports: Port[]) => Device[]} */
const farDevices = ports => ports.flatMap(port => port.far?.device ?? []);

/** @type {(host: Host) => View} */
function hostView(host) {
  const ports = host.adapters.flatMap(portsOf), hasLids = ports.some(lidWords);

  return {title: host.name, label: ['Host'], body: [
    host.leaf === outside ? element('p', 'message', 'It is cabled to no switch.') : facts([['Under', pathLinks(host.leaf)]]),
    findingSection(findingsAbout([host])),
    section('Cables', table(['Adapter', ...hasLids ? ['LID'] : [], 'To', 'Rate'], ports, port => [
      [sign(severityAt(port)), linkTo(port, `${port.device.name} ${portWords(port)}`.trim() || port.device.id)],
      ...hasLids ? [lidWords(port)] : [],
      port.far ? portLink(port.far) : element('span', 'quiet', emptyWords(port)),
      port.far && element('span', 'rate', rateWords(port)),
    ])),
    panelSection(farDevices(ports), marksOn(ports)),
    counterSection([...marksOn(ports).keys()]),
  ]};
}

/** @param {Device} device */
function deviceLabel(device) {
  if (isAggregation(device)) return 'Part of a switch, for SHARP';
  return device.group ? 'Switch' : device.id.startsWith('R') ? 'Router' : device.host ? 'Adapter' : 'Adapter that names no host';
}

/** @type {(device: Device, port?: Port) => Child} */
function deviceFacts(device, port) {
  const chassis = device.chassisEnding && `0x${guidOf(device, device.chassisEnding)}`;

  return facts([
    ['Host', device.host && linkTo(device.host, device.host.name)],
    ['Description', device.description && element('span', 'description', device.description)],
    ['GUID', guidWords(device)],
    ['Port GUID', port?.guidEnding && `0x${guidOf(device, port.guidEnding)}`],
    ['System GUID', chassis && link('', address('q', chassis), chassis)],
    ['LID', device.group && lidWords(portAt(device, 0))],
    ['Under', pathLinks(device.group?.switches.length === 1 ? device.group.parent : groupOf(device))],
  ]);
}

/** @type {(device: Device) => View} */
function deviceView(device) {
  const ports = portsOf(device);

  return {title: deviceName(device), label: [deviceLabel(device)], body: device.group ? [
    deviceFacts(device), panelSection([device], new Map()), findingSection(findingsAt(device)), counterSection(ports),
    section('Cables', cableTable(ports.filter(port => port.far || port.isCut), portWords)),
  ] : [
    ...ports.map(port => cableFigure(port)), deviceFacts(device), findingSection(findingsAt(device)),
    panelSection(farDevices(ports), marksOn(ports)), counterSection([...marksOn(ports).keys()]),
  ]};
}

/** @type {(port: Port) => View} */
function portView(port) {
  const marks = marksOn([port]), ends = [...marks.keys()];

  return {title: portName(port), label: ['Port'], things: ends, body: [
    cableFigure(port),
    panelSection(ends.map(end => end.device), marks),
    findingSection(unique(ends.flatMap(findingsAt))),
    counterSection(ends),
    section(deviceLabel(port.device), deviceFacts(port.device, port)),
  ]};
}

/** "32 × 400 Gb/s" for the cables that lead out of these groups to other switches. @param {Group[]} some */
function uplinkWords(some) {
  const inside = new Set(some);
  const out = some.flatMap(group => group.switches).flatMap(cabledPorts).filter(({far}) => far?.device.group && !inside.has(far.device.group));

  return [...listsBy(out, port => rows.rates[port.rate][0])]
    .map(([rate, ports]) => rate ? `${count(ports.length)} × ${rate}` : counted(ports.length, 'cable')).join(', ');
}

/** @param {Group} group */
function groupLabel(group) {
  if (group === outside) return 'Hosts on no switch, and switches that lead to no host';
  if (cables.length === 0) return 'Switch of the tree';
  if (group.shape === 'mesh') return 'Leaves that are cabled to each other, with no switch above them';
  if (group.switches.length === 0) return group.level === 0 ? 'Hosts that are not on a leaf' : 'Leaves that are near each other, with no switch above them';
  return group.level === 0 ? 'Leaf' : `Level ${group.level} above the leaves`;
}

/** @type {(some: Host[]) => Child} */
const hostChips = some => some.length > 0 && withArrowKeys(growing(element('div', 'chips'), some,
  host => link('chip', addressOf(host), sign(severityAt(host)), host.name)));

/** @type {(group: Group) => View} */
function groupView(group) {
  const below = groupsBelow(group), names = below.flatMap(one => one.hosts).map(host => host.name);

  return {title: groupTitle(group), label: [groupLabel(group)], body: [
    facts([
      ['Switches', group.switches.length > 1 && hostlistOf(group.switches)],
      ['Cables out', group !== outside && uplinkWords(below)],
      ['Under', pathLinks(group.parent)],
      ['Virtual switch', group !== outside && group.name],
    ]),
    findingSection(findingsAt(group)),
    namesSection('Hosts', names),
    hostChips(group.hosts),
    panelSection(group.switches, new Map()),
  ]};
}

/** @type {(thing: Thing) => View} */
function thingView(thing) {
  const view = thing.is === 'host' ? hostView(thing) : thing.is === 'device' ? deviceView(thing) : thing.is === 'port' ? portView(thing) : groupView(thing);
  return {things: [thing], ...view};
}
