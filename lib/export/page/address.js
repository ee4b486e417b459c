// The address holds what is chosen, by names that last from one scan's page to the next.

/**
 * What the page shows for one address.
 * @typedef {object} View
 * @property {string} title
 * @property {Child[]} [label] What sort of thing it is.
 * @property {Child[]} body
 * @property {Thing[]} [things] What the map lights up.
 * @property {Host[]} [slowed]
 * @property {Ways} [ways]
 * @property {Finding} [finding]
 * @property {Kind} [kind]
 * @property {string} [query]
 */

/** @type {(key: string, value: string) => string} */
const address = (key, value) => `#${new URLSearchParams({[key]: value}).toString().replaceAll('%3A', ':')}`;

/** @param {Thing} thing */
function addressOf(thing) {
  if (thing.is === 'port') return address('port', `${thing.device.id}:${thing.number}`);
  return thing.is === 'device' ? address('device', thing.id) : address(thing.is, thing.name);
}

/** @type {(finding: Finding) => string} */
const findingAddress = finding => address('finding', finding.key);

/** @type {(kind: Kind) => string} */
const kindAddress = kind => address('kind', `${kind.severity}:${kind.code}`);

/** For each key of an address, the view of what its value names. @type {Map<string, (value: string) => View | undefined>} */
const VIEWS = new Map(Object.entries({
  q: foundView,
  overview: overviewView,
  finding: key => viewOf(findings.find(finding => finding.key === key), findingView),
  kind: name => viewOf(kinds.get(name.replace(':', ' ')), kindView),
  host: name => viewOf(hostsByName().get(name), thingView),
  group: name => viewOf(groupsByName().get(name) ?? (name === outside.name ? outside : undefined), thingView),
  device: id => viewOf(devicesById().get(id), thingView),
  port: name => {
    const [id, number] = name.split(':'), device = devicesById().get(id);
    return viewOf(device && portsOf(device).find(port => String(port.number) === number), thingView);
  },
}));

/** @type {<T>(item: T | undefined, make: (item: T) => View) => View | undefined} */
const viewOf = (item, make) => item && make(item);

/** For a link that was made on another scan's page. @type {(key: string, value: string) => View} */
function goneView(key, value) {
  const accepted = key === 'finding' && rows.accepted.find(([own]) => own === value);

  if (accepted) return {title: 'This finding is accepted.', label: [element('code', '', value)], body: [element('p', 'message', sentence(accepted[1]))]};
  return {title: `This ${key} is not on this page.`, label: [element('code', '', value)],
    body: [element('p', 'message', 'The link may be from the page of another scan.')]};
}

/** With nothing chosen, the page shows its worst fault. @type {(hash: string) => View} */
function viewAt(hash) {
  const [[key, value] = ['', '']] = new URLSearchParams(hash.slice(1));
  const make = VIEWS.get(key);

  if (make) return make(value) ?? goneView(key, value);
  return faultCount > 0 ? findingView(findings[0]) : overviewView();
}
