// Where is this?
import assert from 'node:assert/strict';
import {choose, find, settled} from './browser.js';
import {onPage, ports, text, texts} from './pages.js';

// Each row is a text, the heading of its answer, and what is said to be absent.
function answers(name, file, rows) {
  onPage(name, file, async page => {
    const got = await page.evaluate(async queries => {
      const all = [], shown = selector => [...document.querySelectorAll(selector)].map(one => one.textContent);
      for (const query of queries) {
        document.querySelector('#query').value = query.replaceAll('\n', ' ');
        document.querySelector('#search').requestSubmit();
        await new Promise(done => document.defaultView.addEventListener('hashchange', done, {once: true}));
        all.push([query, ...shown('#details h2'), ...shown('.absent :is(code, p)')]);
      }
      return all;
    }, rows.map(([query]) => query));

    assert.deepEqual(got, rows);
  });
}

const NOTHING = 'Nothing was found.', ADAPTER = 'cn027 mlx5_0', PORT = 'cn027 mlx5_0 port 1', LEAF_PORT = 'rack4-rail0 port 3';

answers('it takes hosts as Slurm prints them', 'sample.html', [
  ['cn[001-003,009]', '4 hosts on 2 leaves'],
  ['SLURM_JOB_NODELIST="cn[001-002],cn009"', '3 hosts on 2 leaves'],
  ['JobId=7 JobName=cn040 UserId=u1(1000) AllocNode:Sid=cn041:77 ReqNodeList=(null) ExcNodeList=cn042\n' +
    'NodeList=cn[001-002] BatchHost=cn001 NumNodes=2 TRES=cpu=8,node=2 WorkDir=/home/cn043', '2 hosts on 1 leaf'],
  ['NodeName=cn027 Arch=x86_64 CoresPerSocket=32 NodeAddr=10.0.0.27 Gres=gpu:h100:8 State=IDLE+DRAIN', 'cn027'],
  ['JOBID PARTITION NAME USER ST TIME NODES NODELIST(REASON)\n140 gpu train2 u1 R 1-02:03:04 3 cn[025-027]', '3 hosts on 1 leaf'],
  ['batch* up infinite 2 drain* cn[013,042]', '2 hosts on 2 leaves'],
  ['srun: error: cn027: tasks 8-15: Exited with exit code 1', 'cn027'],
  ['[2026-03-01T04:05:06.789] error: Nodes cn[001-002],gpu7 not responding', '2 hosts on 1 leaf', 'gpu7'],
  ['Mar  1 04:05:06 cn027 slurmd[140]: launch task StepId=17.0', 'cn027'],
  ['SwitchName=up1-rack4-rail0', 'spine-b[1-4]'],
  ['cn[001-004,009-01+', '5 hosts on 2 leaves'],
  ['cn001 slots=4\ncn002 slots=4', '2 hosts on 1 leaf'],
  ['cn001:4 cn{002..003} cn[005-009/4]', '5 hosts on 2 leaves'],
  ['root@CN027-ib.example.org:~#', 'cn027'],
  ['\u001b[31mcn027\u001b[0m\u200b,', 'cn027'],
  ['cn[1-1000][1-2000]', 'That list has over 250,000 names.'],
]);

answers('it takes adapters, ports, GUIDs and LIDs as logs and tools print them', 'sample.html', [
  ['140', PORT], ['0x8c', PORT], ['LID: 140', PORT], ['Base lid: 140 LMC: 0 SM lid: 1', PORT],
  ['17', 'rack4-rail0'], ['17:3', LEAF_PORT], ['Lid 17 port 3', LEAF_PORT], ['027', 'rack6-rail2'],
  ['9999', NOTHING, 'LID 9999'],
  ['0x0002c903000008c0', ADAPTER], ['H-0002c903000008c0', ADAPTER], ['2c903000008c0', ADAPTER], ['cn027 mlx5_0', ADAPTER],
  ['Port GUID: 0x0002c903000008c1', PORT], ['0002:C903:0000:08C1', PORT], ['fe80::2:c903:0:8c1', PORT],
  ['fe80:0000:0000:0000:0002:c903:0000:08c1', PORT],
  ['link/infiniband 80:00:02:08:fe:80:00:00:00:00:00:00:00:02:c9:03:00:00:08:c1', PORT],
  ['0x0002c903deadbeef', NOTHING, 'GUID 0x0002c903deadbeef'],
  ['cn027:4242:4299 [0] NCCL WARN NET/IB : mlx5_0:1 Got async event : port error comm 0x55d0c8a4e2f0', PORT],
  ['Received Generic Notice type:1 num:128 (Link state change) Producer:2 (Switch) from LID:17 TID:0x0000000000000004', 'rack4-rail0'],
  ['Errors for 0x2c90300000110 "MF0;rack4-rail0:MQM9700/U1"\n GUID 0x2c90300000110 port 3: [SymbolErrorCounter == 9]', LEAF_PORT],
  ['"S-0002c90300000110"[3]', LEAF_PORT], ['MF0;rack4-rail0:MQM9700/U1/P3', LEAF_PORT], ['rack4-rail0:3', LEAF_PORT],
  ['port 3 of rack4-rail0', LEAF_PORT], ['RACK4-RAIL0 went down at 04:03:05', 'rack4-rail0'],
  ['rack4-rail0 port 99', 'rack4-rail0', 'rack4-rail0 port 99'],
  ['cn[012-014] mlx5_2', '2 adapters, 1 host on 1 leaf'],
]);

answers('a host that is absent is said to be, and is not answered with others', 'director.html', [
  ['node2', NOTHING, 'node2'], ['ode12', NOTHING, 'ode12'], ['node', NOTHING, 'node'],
  ['node[1-40],login1 gpu9', '2 hosts on 2 leaves', 'gpu9,login1,node[2-11,13-40]'],
  ['srun: error: node13: task 0: Killed', NOTHING, 'node13'],
  ['node12*', '2 hosts on 2 leaves'],
]);

answers('a LID finds its port in each subnet, and a chassis has all its chips', 'director.html', [
  ['11', 'node1 mlx5_0 port 1'], ['12', NOTHING, 'LID 12'], ['20', '2 ports'],
  ['0xc0000', '3 switches'], ['core', '3 switches'], ['0xb0010', 'node1 mlx5_0'],
  ['core-L01 port 2', 'core-L01 panel port 17 (port 2)'], ['core-L01 panel port 17', 'core-L01 panel port 17 (port 2)'],
  ['core-L02 chip 2 port 3', 'core-L02 chip 2 port 3'], ['other Port 9', 'other Port 9'],
]);

answers('ports go by their labels where they have them', 'planned.html', [
  ['leaf1 swp31', 'leaf1 port swp31'], ['leaf1.example.org:swp1', 'leaf1 port swp1'], ['cn01 ens1', 'cn01 ens1'], ['cn04', NOTHING, 'cn04'],
]);

onPage('a paste anywhere is a search, and another spelling or a cut list is told of', 'sample.html', async page => {
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text', 'cn1\r\ncn[009-010,01+\r\n');
    document.body.dispatchEvent(new ClipboardEvent('paste', {clipboardData, bubbles: true}));
  });
  await settled(page);
  assert.equal(await text(page, '#details h2'), '3 hosts on 2 leaves');
  assert.match(await text(page, '.notice'), /cut off.*\|cn1 was taken to mean cn001\./);
});

onPage('a GUID marks that adapter alone, and a chassis its chips', 'director.html', async page => {
  await find(page, '0xb0011');
  assert.equal(await ports(page), 'other:1');
  await find(page, '0xc0000');
  assert.equal(await ports(page), 'core-L01: core-L02: core-L02:');
});

onPage('an aggregation node is a part of its switch, and no host', 'director.html', async page => {
  await find(page, 'core-L01');
  assert.equal(await ports(page, 'host'), 'core-L01:17');
  assert.equal(await ports(page, 'inner'), 'core-L01:4');
  assert.match(await text(page, '#figures'), /^3 hosts/);
});

onPage('hosts light up with the switches that join them, and no box is named after one of several switches', 'sample.html', async page => {
  await find(page, 'cn[001-003,017]');
  assert.equal(await text(page, '#map a.lit b'), 'rack1-rail[0-3]|rack3-rail[0-3]');
  assert.equal(await text(page, '#map .head.way b'), 'spine-a[1-4]');
  assert.equal(await page.locator('.dot.lit').count(), 4);
  assert.match(await text(page, '#details .finding'), /rack3-rail1 has 6 uplinks/);
  assert.deepEqual((await texts(page, '#map b')).filter(title => !title.includes('[')), ['On spine-a1']);
});

onPage('a large fabric has a tile for each leaf, which leads to its cables', 'large.html', async page => {
  assert.equal(await page.locator('.tile').count(), 48);
  await page.locator('.tile').nth(17).click();
  await settled(page);
  await choose(page, '.port.host');
  assert.deepEqual(await texts(page, '#details .end b'), ['leaf-2-2-1', 'cn0069']);
});

// sw-N is at (N % 6, N / 6 % 6, N / 36), and has the host N + 1.
onPage('on a torus the ways are the real ones, also around its edge', 'torus.html', async page => {
  assert.equal(await text(page, '#map .head b'), 'Mesh of 144 switches');
  assert.equal(await page.locator('.plane').count(), 4);
  await find(page, 'cn0001 cn0005');
  assert.deepEqual((await texts(page, '.route td:nth-child(2)')).map(end => end.split(' ')[0]), ['sw-0', 'sw-5', 'sw-4', 'cn0005']);
  await find(page, 'cn0001 cn0044');
  assert.match(await text(page, '.ways'), /crosses 4 switches/);
  assert.equal(await text(page, '#details .chip'), 'sw-1|sw-6|sw-7|sw-36|sw-37|sw-42');
  assert.equal(await page.locator('#map a.way').count(), 8);
  assert.equal(await page.locator('#map .head.way').count(), 0);
});

onPage('hosts of two fabrics have no way between them', 'director.html', async page => {
  await find(page, 'node12 node120');
  assert.equal(await text(page, '.ways'), 'No cables join them. ');
});

onPage('a cable that graph-select cut off is not "no link"', 'selected.html', async page => {
  await find(page, 'rack4-rail0 port 3');
  assert.equal(await text(page, '.end.unknown'), 'Left out by graph-select');
  assert.equal(await ports(page, 'cut'), 'rack4-rail0:3,4,5,6,7,8');
  await find(page, 'rack4-rail0 port 40');
  assert.equal(await text(page, '.end.unknown'), 'No link');
});

onPage('nor is it in a stored graph that does not say which ports were cut', 'stored.html', async page => {
  await find(page, 'rack4-rail0 port 3');
  assert.equal(await text(page, '.end.unknown'), 'No link, or left out by graph-select');
});

onPage('a graph with no cables has a page too', 'hosts.html', async page => {
  await find(page, 'n1');
  assert.match(await text(page, '#details'), /cabled to no switch/);
});
