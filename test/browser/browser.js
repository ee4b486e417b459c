// Opens pages in the Chromium that is on PATH.
import {execFileSync} from 'node:child_process';
import {pathToFileURL} from 'node:url';
import {chromium} from 'playwright-core';

export const LAPTOP = {width: 1366, height: 768};

export function launch() {
  return chromium.launch({
    executablePath: execFileSync('which', ['chromium'], {encoding: 'utf8'}).trim(),
    args: ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
  });
}

// A tab. `troubles` gathers its errors, dialogs and requests for anything but the page itself.
export async function newTab(browser, options) {
  const page = await browser.newPage({viewport: LAPTOP, offline: true, ...options});
  const troubles = [];

  page.on('pageerror', error => troubles.push(error.stack));
  page.on('console', message => troubles.push(message.text()));
  page.on('dialog', dialog => troubles.push(dialog.message()) && dialog.dismiss());
  page.on('request', request => request.isNavigationRequest() && request.url().startsWith('file:') || troubles.push(request.url()));
  return {page, troubles};
}

// `file` may end in "#" and an address.
export const open = (page, file) => page.goto(file.replace(/^[^#]*/, path => pathToFileURL(path).href));

// Waits until the page has shown its address.
export const settled = page => page.waitForFunction(() => document.querySelector('article').dataset.address === document.location.hash, null, {polling: 5});

export async function find(page, query) {
  await page.locator('#query').fill(query);
  await press(page, 'Enter');
}

export async function press(page, key) {
  await page.keyboard.press(key);
  await settled(page);
}

export async function choose(page, selector, hasText) {
  await page.locator(selector, {hasText}).first().click();
  await settled(page);
}
