// Headless Chromium, and a plain static server on loopback for the built pages.
// TWOFOLD_PAGES names their folder, and TWOFOLD_NODE_MODULES where package.json's packages are installed.

import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import path from 'node:path';

export const pages = path.resolve(process.env.TWOFOLD_PAGES);
export const nodeModules = path.resolve(process.env.TWOFOLD_NODE_MODULES);
const require = createRequire(nodeModules + '/');
const { chromium } = require('playwright-core');
const { PNG } = require('pngjs');

/** Serves each folder under its prefix, such as `{ '/': pages }`. The first prefix that fits counts. */
async function serve(folders) {
  const types = { '.html': 'text/html', '.js': 'text/javascript', '.mjs': 'text/javascript' };
  const server = createServer(async (request, response) => {
    const name = path.posix.normalize(decodeURIComponent(request.url.split('?')[0]));
    const prefix = Object.keys(folders).find((start) => name.startsWith(start));
    try {
      const bytes = await readFile(path.join(folders[prefix], name.slice(prefix.length)));
      response.writeHead(200, { 'content-type': types[path.extname(name)] ?? 'application/octet-stream' }).end(bytes);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  return server;
}

/** Starts the browser and the server. `folders` are served before the pages. */
export async function startBrowser(folders = {}) {
  const server = await serve({ ...folders, '/': pages });
  const origin = `http://127.0.0.1:${server.address().port}`;
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  });
  return {
    origin,

    /**
     * Opens a page in a profile of its own. `before` is a function to run in it first, and `prepare` one that gets the
     * page before it loads; the other options are Playwright's. The page's `problems` collects console errors, WebGL's
     * warnings, uncaught exceptions, and requests that carry data or go elsewhere. Its `lines` are all that it printed.
     */
    async open(address, { before, prepare, ...options } = {}) {
      const context = await browser.newContext({ viewport: { width: 640, height: 400 }, ...options });
      const page = await context.newPage();
      page.setDefaultTimeout(180_000);
      Object.assign(page, { problems: [], lines: [] });
      page.on('console', (message) => {
        page.lines.push(message.text());
        if (message.type() == 'error' || /GL_INVALID|WebGL: /.test(message.text())) page.problems.push(message.text());
      });
      page.on('pageerror', (error) => page.problems.push(String(error.stack || error)));
      page.on('request', (request) => {
        const isLocal = new URL(request.url()).origin == origin || request.url().startsWith('data:');
        if (!isLocal || request.method() != 'GET') page.problems.push(`${request.method()} ${request.url()}`);
      });
      if (before) await page.addInitScript(before);
      await prepare?.(page);
      await page.goto(`${origin}/${address}`);
      return page;
    },

    async close() {
      await browser.close();
      server.close();
    },
  };
}

/** Waits until the page has loaded. Gives the message that it shows, or null if the program is in view. */
export async function notice(page) {
  await page.waitForFunction(() => document.getElementById('notice').hidden || !document.getElementById('reload').hidden);
  return page.evaluate(() => (document.getElementById('notice').hidden ? null : document.getElementById('notice').innerText));
}

/** Waits for the browser to paint `count` times. */
export function frames(page, count = 5) {
  return page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);
}

/** A PNG as `{ width, height, data }`, with four bytes a pixel. */
export const decodePng = (bytes) => PNG.sync.read(Buffer.from(bytes));

export const encodePng = (picture) => PNG.sync.write({ ...picture, data: Buffer.from(picture.data) });

export const screenshot = async (page) => decodePng(await page.screenshot());

/** The mean difference of the colours of two pictures of one size, from 0 to 255. */
export function difference(a, b) {
  return a.data.reduce((sum, value, i) => sum + Math.abs(value - b.data[i]), 0) / (a.width * a.height * 3);
}
