// The panel beside the picture: a group's switches, a switch's ports, a host, a cable or a finding.

/** Enough for all rails of a leaf, or for the switches of a finding. */
const PANELS_AT_ONCE = 8;

/** Ports with no cable are drawn up to the most that InfiniBand numbers. */
const FREE_PORT_LIMIT = 254;

/**
 * Where the keyboard was in the panel, it stays there.
 * @param {string} title
 * @param {Child[]} children
 */
function show(title, ...children) {
  const panel = part('details');
  const hadFocus = panel.contains(document.activeElement);

  panel.replaceChildren(element('div', '', element('h2', '', title), ...children));
  panel.scrollTop = 0;
  if (hadFocus) panel.focus({preventScroll: true});
}

/**
 * @template T
 * @param {string} title
 * @param {string} classes
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} make
 * @param {number} [size]
 */
function listOf(title, classes, items, make, size) {
  return items.length > 0 && element('div', '', element('h3', '', title), fill(element('ul', classes), items, make, size));
}

/** @param {Finding} finding */
function findingButton(finding) {
  const made = button(`finding ${finding.severity}`, () => {
    part('findings').querySelector('[aria-current]')?.removeAttribute('aria-current');
    made.setAttribute('aria-current', 'true');
    chooseFinding(finding);
  },
  element('span', 'severity', `${SIGNS[finding.severity]} ${finding.severity}`),
  element('b', '', finding.code),
  element('span', 'message', finding.message.replace(/ ([SHR]-[0-9a-f]{16})\b/g, (all, id) => bareIds.has(id) ? all : '')));
  return made;
}

/** @type {(some: Finding[]) => Child} */
const findingList = some => listOf('Findings', 'findings', [...new Set(some)], findingButton);

/** @param {End} end */
function endBox({device, port}) {
  return button('end', () => device.host ? showHost(device.host) : showSwitch(device),
    element('b', '', deviceName(device)),
    element('span', '', `port ${portName(device, port)}`),
    element('small', '', device.guid && `0x${device.guid}`));
}

/** @param {Cable} cable */
function cableFigure(cable) {
  return element('div', classesOf({cable: true, faulty: isFaulty(cable)}),
    endBox(cable.ends[0]),
    element('span', 'wire', isFaulty(cable) && `${SIGNS.warning} `, cable.rate || 'rate unknown'),
    endBox(cable.ends[1]));
}

/** @param {End} end */
function portButton(end) {
  const far = farEnd(end);
  const label = portName(end.device, end.port);
  const isLit = far.device.host ? view.hosts.has(far.device.host) : view.devices.has(far.device) && view.devices.has(end.device);
  const made = button(classesOf({port: true, trunk: far.device.group, lit: isLit, faulty: isFaulty(end.cable)}),
    () => showCable(end.cable), label);

  made.title = [`port ${label} to ${deviceName(far.device)} port ${portName(far.device, far.port)}`, end.cable.rate,
    ...end.cable.findings.map(finding => finding.code)].filter(Boolean).join(', ');
  made.setAttribute('aria-label', made.title);
  return made;
}

/** @param {Device} device */
function frontPanel(device) {
  const ports = new Map(device.ends.map(end => [end.port, portButton(end)]));

  for (let port = 1; port <= Math.min(device.portCount, FREE_PORT_LIMIT); port++)
    if (!ports.has(port)) {
      const free = element('span', 'port free', portName(device, port));
      free.title = 'no link';
      ports.set(port, free);
    }
  return element('div', 'panel',
    element('p', '', button('link', () => showSwitch(device), isFaulty(device) && `${SIGNS.warning} `, device.name),
      element('small', '', device.guid && `0x${device.guid}`)),
    element('div', 'ports', ...[...ports].sort(([a], [b]) => a - b).map(([, made]) => made)));
}

/** @type {(some: Device[]) => Child} */
const panelList = some => listOf('Ports: round to a host, square to a switch, dashed with no link', 'panels', some, frontPanel, PANELS_AT_ONCE);

/** @type {(host: Host) => HTMLElement} */
const hostButton = host => button(classesOf({chip: true, lit: view.hosts.has(host), faulty: isFaulty(host)}),
  () => showHost(host), isFaulty(host) && `${SIGNS.warning} `, host.name);

/** @param {Group} group */
function showGroup(group) {
  const facts = [counted(group.hostCount, 'host')];

  if (group !== outside) facts.unshift(group.level === 0 ? 'A leaf' : `Level ${group.level}`);
  if (group.uplinks.length > 0) facts.push(`${cableWords(group.uplinks)} lead out`);
  show(group.name, element('p', '', facts.join(' · ')),
    listOf('Hosts', 'chips', group.hosts, hostButton), panelList(group.switches), findingList([...group.findings]));
}

/** @param {Device} device */
function showSwitch(device) {
  const own = device.ends.map(end => end.cable);

  show(device.name, element('p', 'description', device.description), device.group && panelList([device]),
    findingList([...device.findings, ...own.flatMap(cable => cable.findings)]), listOf('Cables', 'cables', own, cableFigure));
}

/** @param {Host} host */
function showHost(host) {
  show(host.name, element('p', '', host.leaf === outside ? 'It is cabled to no switch.' : `Under ${host.leaf.name}`),
    ...host.adapters.filter(adapter => adapter.description).map(adapter => element('p', 'description', adapter.description)),
    findingList(findings.filter(finding => finding.hosts.includes(host))),
    listOf('Cables', 'cables', host.adapters.flatMap(adapter => adapter.ends.map(end => end.cable)), cableFigure));
}

/** @param {Cable} cable */
function showCable(cable) {
  show('Cable', cableFigure(cable), findingList(cable.findings),
    panelList(cable.ends.map(end => end.device).filter(device => device.group)));
}

/** @param {Finding} finding */
function showFinding(finding) {
  show(`${SIGNS[finding.severity]} ${finding.code}`, element('p', '', finding.message),
    listOf(finding.cables.length === 1 ? 'The cable' : 'The cables', 'cables', finding.cables, cableFigure),
    panelList(devicesOf(finding).filter(device => device.group)),
    listOf('The cables that remain', 'cables', finding.remaining, cableFigure),
    listOf('Hosts', 'chips', finding.hosts, hostButton));
}

/** @param {Found} found */
function showFound(found) {
  const [host] = found.hosts, [group] = found.groups;
  const others = [...found.devices].filter(device => !device.host);

  if (found.hosts.size === 1 && others.length === 0) showHost(host);
  else if (found.hosts.size === 0 && others.length === 1) showSwitch(others[0]);
  else if (found.hosts.size === 0 && others.length === 0 && group) showGroup(group);
  else {
    const leaves = [...found.hosts].flatMap(one => one.adapters.flatMap(adapter => adapter.ends.map(end => farEnd(end).device)));
    const switches = [...new Set([...others, ...leaves])].filter(device => device.group);

    show('Found', listOf('Hosts', 'chips', [...found.hosts], hostButton),
      findingList([...found.hosts, ...switches].flatMap(item => item.findings)), panelList(switches));
  }
}
