// A switch's ports, drawn in two rows as on its front panel.

/** @typedef {Map<Port, string>} Marks The class of each port that a view is about. */

/** Enough for both ends of two swapped cables, or for four rails. */
const PANELS_AT_ONCE = 4;

/** A panel wraps between blocks of so many ports. */
const PORTS_IN_A_BLOCK = 8;

/** The words of the legend, for each class of port. */
const PORT_CLASSES = {
  host: 'to a host', trunk: 'to a switch', other: 'to another device', inner: 'aggregation node', free: 'no link',
  cut: 'left out by graph-select', unsure: 'no link, or left out', counted: 'has counted errors', wanted: 'belongs here',
};

/** @param {Port} port */
function portClass(port) {
  const far = port.far?.device;

  if (!far) return port.isCut ? 'cut' : port.device.flags & FLAGS.lostUnmarkedCables ? 'unsure' : 'free';
  return far.group ? 'trunk' : far.host ? 'host' : isAggregation(far) ? 'inner' : 'other';
}

/** A counter with no limit, such as of waiting, grows on every busy port. @type {(port: Port) => boolean} */
const hasErrors = port => (counters.get(port) ?? []).some(counter => counter.limit !== undefined);

/** @type {(port: Port, marks: Marks) => HTMLElement} */
function portBox(port, marks) {
  const classes = classesOf({port: true, [portClass(port)]: true, [severityAt(port)]: true, counted: hasErrors(port), [marks.get(port) ?? '']: true});

  return described(link(classes, addressOf(port), portLabel(port)), [
    port.far ? `${portWords(port)} to ${portName(port.far)}, ${rateWords(port)}` : `${portWords(port)}: ${emptyWords(port)}`,
    ...(counters.get(port) ?? []).map(counterWords),
    ...unique(findingsAt(port).map(finding => finding.kind.title)),
  ].join('\n'));
}

/** @type {(device: Device, marks: Marks) => HTMLElement} */
function frontPanel(device, marks) {
  const ports = portsOf(device).filter(port => port.number > 0).sort((a, b) => naturalOrder(portLabel(a), portLabel(b)));
  const blocks = listsBy(ports.entries(), ([i]) => Math.floor(i / PORTS_IN_A_BLOCK));

  return withArrowKeys(element('div', 'panel',
    element('p', '', linkTo(device, device.name), device.name !== device.id && element('small', '', guidWords(device))),
    element('div', 'ports', [...blocks.values()].map(block => element('div', 'block', block.map(([, port]) => portBox(port, marks)))))));
}

/**
 * The panels of the switches among these devices.
 * @param {Device[]} some
 * @param {Marks} marks
 */
function panelSection(some, marks) {
  const shown = unique(some).filter(device => device.group && panels[device.panel].size > 0);
  if (shown.length === 0) return false;

  const list = growing(element('div', ''), shown, device => frontPanel(device, marks), PANELS_AT_ONCE);
  const legend = Object.entries(PORT_CLASSES).filter(([name]) => list.querySelector(`.port.${name}`))
    .map(([name, words]) => element('span', '', element('i', `swatch ${name}`), words));
  return section('Ports', list, element('p', 'legend', legend));
}

/** Marks these ports, and the other ends of their cables. @type {(ports: Port[]) => Marks} */
const marksOn = ports => new Map(ports.flatMap(port => port.far ? [port, port.far] : [port]).map(port => [port, 'marked']));
