// The address holds what is chosen, by names that last from one scan's page to the next.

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

/** With nothing chosen, the page shows its worst fault. @type {(hash: string) => View} */
function viewAt(hash) {
  const [[key, value] = ['', '']] = new URLSearchParams(hash.slice(1));
  const make = VIEWS.get(key);

  if (make) return make(value) ?? goneView(key, value);
  return findings.length > 0 && findings[0].severity !== 'note' ? findingView(findings[0]) : overviewView();
}
