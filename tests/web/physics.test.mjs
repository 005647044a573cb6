// The samples that need Jolt. They are skipped in a build that could not get its sources.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { after, before, test } from 'node:test';

import { pages, startBrowser } from './browser.mjs';

const skip = !existsSync(path.join(pages, 'game.html')) && 'built without Jolt';
let browser;
before(async () => { browser = await startBrowser(); });
after(() => browser.close());

/** What the page prints, once it has ended well. */
async function linesOf(address) {
  const page = await browser.open(address, { viewport: { width: 64, height: 64 } });
  try {
    await page.waitForFunction(() => document.body.dataset.exitStatus || !document.getElementById('reload').hidden);
    assert.equal(await page.evaluate(() => document.body.dataset.exitStatus), '0', page.lines.join('\n'));
    assert.deepEqual(page.problems, []);
    return page.lines.join('\n');
  } finally {
    await page.context().close();
  }
}

test('the playthrough wins the game', { skip }, async () => {
  assert.match(await linesOf('game.html?--frames=2300&--no-draw&--input-script=playthrough.txt'), /^You won in /m);
});
