// What is wrong?
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {choose, find, settled} from './browser.js';
import {copyable, isOnScreen, onPage, ports, text, texts} from './pages.js';

const linted = JSON.parse(readFileSync('findings.json', 'utf8')).findings;
const ends = page => texts(page, '#details .end :is(b, .at)');

onPage('it opens on the worst finding, with every finding whole and the cable beside the list', 'sample.html', async page => {
  assert.equal(await text(page, '#verdict'), '▲ 5 warnings● 1 note');
  assert.equal((await texts(page, '#findings .finding')).length, linted.length);
  assert.match(await text(page, '#findings [aria-current]'), /^cn042 mlx5_1 port 1 is on rack5-rail1 port 9.*\.$/);
  assert.ok(await isOnScreen(page, '#findings .finding'));
  assert.ok(await isOnScreen(page, '#details :is(.cable, .panel)'));
});

onPage('each finding has the key and the hosts that graph-lint gives', 'sample.html', async page => {
  for (const {key, code, drain} of linted) {
    await find(page, key);
    assert.equal(await text(page, '.label code'), code);
    assert.equal(await copyable(page, '--accept'), key);
    assert.equal(await copyable(page, 'to drain'), drain.join());
  }
});

onPage('findings are grouped by cause and kind, and 300 of one kind do not bury the others', 'crowded.html', async page => {
  assert.deepEqual(await texts(page, '.kind .total'), ['1', '1', '300']);
  assert.equal(new Set(await texts(page, '#findings h3')).size, 3);
  assert.ok(await isOnScreen(page, '.kind'));
  assert.ok((await texts(page, '#findings .finding')).length < 10);
  await choose(page, '.kind', '300');
  assert.match(await text(page, '#details table'), /leaf-1-\d+-18/);
  for (let i = 0; i < 3; i++) await choose(page, '#findings .more');
  assert.equal(new Set(await texts(page, '#findings .finding')).size, 302);
});

onPage('a slow cable marks its port and its leaf', 'sample.html', async page => {
  await choose(page, '#findings .finding', 'cn027');
  assert.deepEqual(await ends(page), ['cn027', 'mlx5_0 port 1', 'rack4-rail0', 'port 3']);
  assert.equal(await ports(page), 'rack4-rail0:3');
  assert.equal(await text(page, '#map a.lit b'), 'rack4-rail[0-3]');
});

onPage('a missing uplink marks empty ports at both ends, and lists the hosts that it slows', 'crowded.html', async page => {
  await choose(page, '#findings .finding', 'uplinks');
  assert.match(await text(page, '#details .wire'), /missing/);
  assert.equal(await copyable(page, 'slowed'), 'cn[0033-0036]');
  assert.equal(await ports(page), 'leaf-1-9-1:6 spine-1-2:9');
  assert.equal(await ports(page, 'marked.free'), 'leaf-1-9-1:6 spine-1-2:9');
});

onPage('empty uplink ports are marked also where nothing shows which spine each leads to', 'shuffled.html', async page => {
  assert.match(await ports(page, 'marked.free'), /^l3:2,3 /);
});

onPage('a missing cable marks no port that has a cable', 'sample.html', async page => {
  await choose(page, '#findings .finding', 'uplinks');
  assert.match(await ports(page, 'marked.free'), /^rack3-rail1:15,16 spine-a4:/);
  assert.equal(await ports(page), await ports(page, 'marked.free'));
  await choose(page, '#findings .finding', 'cn013');
  assert.equal(await ports(page), await ports(page, 'marked.free'));
});

onPage('with a plan, a missing cable and a misplaced one mark the planned ports', 'planned.html', async page => {
  await choose(page, '#findings .finding', 'swp32');
  assert.equal(await ports(page, 'marked.free'), 'leaf1:swp32 spine1:swp2');
  await choose(page, '#findings .finding', 'cn02');
  assert.deepEqual(await ends(page), ['cn02', 'ens1', 'leaf2', 'port swp7', 'leaf1', 'port swp2']);
  assert.equal(await ports(page), 'leaf2:swp7 leaf1:swp2');
  assert.equal(await ports(page, 'wanted'), 'leaf2: leaf1:swp2');
  await choose(page, '#findings .finding', 'cn04');
  assert.equal(await ports(page, 'marked.free'), 'leaf2:swp2');
  assert.equal(await copyable(page, 'absent'), 'cn04');
});

onPage('with a baseline only what is new is listed, and counters show on their ports', 'counted.html', async page => {
  assert.equal(await text(page, '#verdict'), '▲ 1 warning');
  assert.match(await text(page, '.end .over'), /^SymbolErrorCounter 9,000 \(\+8,000\)$/);
  assert.match(await ports(page, 'counted'), /rack4-rail0:5,9/);
  await choose(page, '.port.counted', '5');
  assert.equal(await text(page, '.end .counter'), 'PortRcvErrors 2 (+0)');
  assert.equal(await text(page, '#details .over'), '');
});

onPage('accepted and ignored findings are left out, and the overview says so', 'accepted.html', async page => {
  const {key} = linted.find(finding => finding.code === 'miscabled-rail');

  assert.equal(await text(page, '#verdict'), '▲ 4 warnings');
  await choose(page, '.accepted');
  assert.match(await text(page, '#details'), /left out: host-on-spine.*Accepted findings.*cn042/);
  assert.equal(await copyable(page, 'match nothing'), 'slow-link/gone');
  await page.goto(`${page.url().split('#')[0]}#finding=${key}`);
  await settled(page);
  assert.equal(await text(page, '#details h2'), 'This finding is accepted.');
});

onPage('a sound fabric says so, and shows its figures', 'sound.html', async page => {
  assert.equal(await text(page, '#details h2'), 'No faults were found.');
  assert.equal(await text(page, '#figures'), '16 hosts · 6 switches · 24 cables✔ No faults');
  assert.match(await text(page, '#details dl'), /Oversubscription.*2:1/);
});
