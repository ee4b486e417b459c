// Drives the pages that test/graph-export-page.bats has made in the working directory.
import assert from 'node:assert/strict';
import {after, test} from 'node:test';
import {find, launch, open} from './browser.js';

const browser = await launch();
after(() => browser.close());

function onPage(name, file, steps) {
  test(name, async () => {
    const {page, troubles} = await open(browser, file);
    await steps(page);
    assert.deepEqual(troubles, []);
    await page.close();
  });
}

const texts = (page, selector) => page.locator(selector).allTextContents();
const text = async (page, selector) => (await texts(page, selector)).join('|');

onPage('the headline has the figures and the findings', 'sample.html', async page => {
  assert.equal(await text(page, '#figures dd'), '49|36|479|1.99:1|19.6 Tb/s');
  assert.match(await text(page, '#verdict'), /5 warnings/);
  assert.equal((await texts(page, '#findings button')).length, 6);
});

onPage('a hostlist lights up its hosts and the switches that join them', 'sample.html', async page => {
  await find(page, 'cn[001-003,009],nobody');
  assert.equal(await text(page, '#status'), '4 hosts under 2 leaves, joined at up1-rack1-rail0. Not in this fabric: nobody.');
  assert.equal(await text(page, '.box.lit b'), 'up1-rack1-rail0|rack1-rail0|rack2-rail0');
  assert.equal(await text(page, '.box .found'), '4 found|3 found|1 found');
  await find(page, 'cn[1-1000][1-2000]');
  assert.match(await text(page, '#status'), /over a million/);
});

onPage('a switch is found by its name or GUID, and a host by any of its GUIDs', 'sample.html', async page => {
  for (const [title, ...queries] of [
    ['rack4-rail0', '0x2c90300000110', 'S-0002c90300000110', '0002:C903:0000:0110'],
    ['spine-a4', 'SPINE-A4', 'ine-a4'],
    ['cn027', 'cn027.example.org', '0x0002c903000008c0', '0x0002c903000008c1'],
  ])
    for (const query of queries) {
      await page.keyboard.press('Escape');
      await find(page, query);
      assert.equal(await text(page, '#details h2'), title, query);
    }
});

onPage('a finding shows its cable, with both ends and its port', 'sample.html', async page => {
  await page.locator('#findings button', {hasText: 'slow-link'}).click();
  assert.equal(await text(page, '#details .cable.faulty .end :not(small)'), 'cn027 mlx5_0|port 1|rack4-rail0|port 3');
  assert.equal(await text(page, '#details .port.faulty'), '3');
  assert.equal(await text(page, '.box.lit b'), 'rack4-rail0');
});

onPage('the keyboard alone opens level by level down to a cable', 'large.html', async page => {
  const tabTo = async selector => {
    for (let presses = 0; await page.locator(`${selector}:focus`).count() === 0; presses++) {
      assert.ok(presses < 100, selector);
      await page.keyboard.press('Tab');
    }
    await page.keyboard.press('Enter');
  };

  assert.equal((await texts(page, '.box')).length, 4);
  await tabTo('.box[aria-expanded=false]');
  assert.equal((await texts(page, '.box')).length, 12);
  await tabTo('.box:not(.upper)');
  assert.equal(await text(page, '#details h2'), 'leaf-1-1-1');
  await tabTo('.port');
  assert.equal(await text(page, '#details .cable b'), 'cn0001 mlx5_0|leaf-1-1-1');
  await page.keyboard.press('/');
  await page.keyboard.type('cn0096\n');
  assert.equal(await text(page, '.box.lit b'), 'leaf-3-8-1');
});

onPage('a description full of markup stays text', 'markup.html', async page => {
  await page.locator('#findings button').first().click();
  assert.match(await text(page, '#details p'), /<\/script><img src=x onerror=alert\(1\)><!--/);
  await find(page, 'onerror');
  await page.locator('#details .link').first().click();
  assert.match(await text(page, '#details .description'), /<b>&amp;"\/\* script \*\/\\xE2\\x80\\xAE/i);
  assert.equal(await page.locator('img, script').count(), 2);
});

onPage('a graph with no cables has a page too', 'hosts.html', async page => {
  await find(page, 'n1');
  assert.match(await text(page, '#details'), /cabled to no switch/);
});
