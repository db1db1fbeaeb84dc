#!/usr/bin/env node
// Runs a PSP homebrew folder in PPSSPP (the WebAssembly libretro core) inside headless Chromium.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { readArguments, STICK, USAGE } from './arguments.mjs';
import { readCore, readFolder, writeFile } from './files.mjs';
import { boot, isFinished, PAGE, readStick, stop } from './page.mjs';

const FATAL = /^\[libretro (WARN|ERROR)\] \[(MEMMAP\].*Invalid|BOOT\](?! PPSSPP))/;
const GAME = `${STICK}/PSP/GAME/APP`;

function findChromium() {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  // The headless shell starts sooner than the whole browser.
  for (const name of ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'chrome.exe']) {
    for (const dir of (process.env.PATH ?? '').split(path.delimiter)) {
      if (fs.existsSync(path.join(dir, name))) return path.resolve(dir, name);
    }
  }
  throw new Error('no chromium on PATH; install it or set CHROMIUM');
}

/** Serves `routes` from memory. The first two headers allow threads; the third keeps the page on this server. */
async function serve(routes) {
  const types = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' };
  const server = http.createServer((request, response) => {
    const body = routes.get(request.url);
    response.writeHead(body ? 200 : 404, {
      'Cross-Origin-Opener-Policy': 'same-origin',
      'Cross-Origin-Embedder-Policy': 'require-corp',
      'Content-Security-Policy': "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:",
      'Content-Type': types[path.extname(request.url)] ?? 'application/octet-stream',
    });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return server;
}

class Timeout extends Error {}

function within(seconds, promise) {
  let timer;
  const late = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Timeout(`timed out after ${seconds} s`)), seconds * 1000);
  });
  return Promise.race([promise, late]).finally(() => clearTimeout(timer));
}

async function main(args) {
  const executablePath = findChromium();
  const files = new Map([
    ...(await readCore('ppsspp-assets.zip')).map(([name, data]) => [`/system/PPSSPP/${name}`, data]),
    ...readFolder(args.game).map(([name, data]) => [`${GAME}/${name}`, data]),
  ]);
  const server = await serve(new Map([
    ['/index.html', PAGE],
    ...(await readCore('ppsspp-thread-wasm.data')).map(([name, data]) => [`/${name}`, data]),
    ['/files', Buffer.concat([...files.values()])],
  ]));
  const origin = `http://127.0.0.1:${server.address().port}`;
  fs.mkdirSync(args.out, { recursive: true });
  for (const name of ['ms0', 'screenshot.png']) fs.rmSync(path.join(args.out, name), { recursive: true, force: true });

  const browser = await chromium.launch({
    executablePath,
    args: [
      '--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic', '--no-first-run',
      '--disable-background-networking', '--disable-component-update', '--disable-sync', '--no-proxy-server',
      // Optimises only the hottest of the emulator's code. In a short run the rest takes longer to compile than it saves.
      '--js-flags=--wasm-tiering-budget=2000000000',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
  const log = [];
  let failure;
  try {
    const page = await browser.newPage({ viewport: { width: 480, height: 272 } });
    const failed = new Promise((_, reject) => {
      page.on('console', (message) => {
        const line = message.text();
        log.push(line);
        if (args.verbose) console.error(line);
        const printed = /\[PRINTF\] std(?:out|err): (.*)/s.exec(line);
        if (printed) console.log(printed[1].trimEnd());
        if (FATAL.test(line)) reject(new Error(`${line.trim()} (see emulator.log)`));
      });
      page.on('pageerror', (error) => reject(new Error(`the emulator stopped: ${error.message}`)));
      page.on('crash', () => reject(new Error('the browser tab crashed')));
      page.on('request', (request) => {
        if (new URL(request.url()).origin !== origin) reject(new Error(`unexpected request for ${request.url()}`));
      });
    });
    const play = async () => {
      await page.goto(`${origin}/index.html`, { timeout: 0 });
      const { options, presses, done, frames } = args;
      const lengths = [...files].map(([name, data]) => [name, data.length]);
      await page.evaluate(boot, { files: lengths, eboot: `${GAME}/EBOOT.PBP`, stick: STICK, options, presses, done, frames });
      await page.waitForFunction(isFinished, null, { timeout: 0, polling: 100 });
    };
    await within(args.timeout, Promise.race([play(), failed])).catch((error) => { failure = error; });

    // Collect what there is after a failure too.
    const collect = async () => {
      const { frame, exited } = await page.evaluate(stop);
      for (const [file, base64] of await page.evaluate(readStick, STICK)) {
        const data = Buffer.from(base64, 'base64');
        if (files.has(file) && data.equals(files.get(file))) continue;
        writeFile(path.join(args.out, file), data);
      }
      await page.screenshot({ path: path.join(args.out, 'screenshot.png') });
      console.error(`run-eboot: ${exited ? 'the program exited' : 'stopped'} at frame ${frame}`);
    };
    await within(30, collect()).catch((error) => { failure ??= error; });
  } finally {
    fs.writeFileSync(path.join(args.out, 'emulator.log'), `${log.join('\n')}\n`);
    await browser.close();
    server.close();
  }
  if (failure) throw failure;
}

let args;
try {
  args = readArguments();
} catch (error) {
  console.error(`run-eboot: ${error.message}\n${USAGE}`);
  process.exit(2);
}
try {
  await main(args);
  process.exit(0);
} catch (error) {
  console.error(`run-eboot: ${error.message}`);
  process.exit(error instanceof Timeout ? 124 : 1);
}
