// Opens pages in the Chromium that is on PATH.
import {execFileSync} from 'node:child_process';
import {pathToFileURL} from 'node:url';
import {chromium} from 'playwright-core';

export function launch() {
  return chromium.launch({executablePath: execFileSync('which', ['chromium'], {encoding: 'utf8'}).trim()});
}

// `troubles` gathers the page's errors, dialogs and requests for anything but itself.
export async function open(browser, file, viewport = {width: 1440, height: 900}) {
  const page = await browser.newPage({viewport, offline: true});
  const address = pathToFileURL(file).href;
  const troubles = [];

  page.on('pageerror', error => troubles.push(error.message));
  page.on('console', message => troubles.push(message.text()));
  page.on('dialog', dialog => troubles.push(dialog.message()) && dialog.dismiss());
  page.on('request', request => request.url() === address || troubles.push(request.url()));
  await page.goto(address);
  return {page, troubles};
}

export async function find(page, query) {
  await page.getByRole('searchbox').fill(query);
  await page.keyboard.press('Enter');
}
