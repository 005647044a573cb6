// Listens to what sound_player's page sends to the speakers, while its App rests. sndfile-convert encodes the files.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, before, test } from 'node:test';

import { startBrowser } from './browser.mjs';

const folder = mkdtempSync(path.join(tmpdir(), 'twofold-'));
let browser;
before(async () => { browser = await startBrowser(); });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** A 16-bit WAV file with a tone in each channel, at half of the full level. */
function wav(pitches, seconds, rate = 44100) {
  const width = pitches.length;
  const samples = Int16Array.from({ length: seconds * rate * width },
    (_, i) => 16384 * Math.sin(2 * Math.PI * pitches[i % width] * Math.floor(i / width) / rate));
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  return Buffer.concat([
    Buffer.from('RIFF'), words(36 + samples.byteLength), Buffer.from('WAVEfmt '),
    words(16, 1 | width << 16, rate, rate * width * 2, width * 2 | 16 << 16),
    Buffer.from('data'), words(samples.byteLength), Buffer.from(samples.buffer)]);
}

function encode(bytes, name, ...flags) {
  writeFileSync(path.join(folder, 'source.wav'), bytes);
  execFileSync('sndfile-convert', [...flags, 'source.wav', name], { cwd: folder });
  return readFileSync(path.join(folder, name));
}

/** Runs in the page: gives each ear an analyser, beside the speakers. */
function tapSpeakers() {
  const connect = AudioNode.prototype.connect;
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) {
      const speakers = window.speakers = this.context;
      const stereo = new GainNode(speakers, { channelCount: 2, channelCountMode: 'explicit' });
      const splitter = connect.call(this, stereo).connect(speakers.createChannelSplitter(2));
      window.ears = [0, 1].map((side) => splitter.connect(new AnalyserNode(speakers, { fftSize: 16384 }), side));
    }
    return connect.call(this, target, ...rest);
  };
}

/** The amplitude of the tone of `hertz` in what an ear heard, through a Hann window. */
function level({ samples, rate }, hertz) {
  const sum = (wave) => samples.reduce((total, sample, i) =>
    total + sample * wave(2 * Math.PI * hertz * i / rate) * Math.sin(Math.PI * i / samples.length) ** 2, 0);
  return 4 * Math.hypot(sum(Math.cos), sum(Math.sin)) / samples.length;
}

const peak = ({ samples }) => Math.max(...samples.map(Math.abs));

/** How far a sample strays from continuing a tone of `hertz`. A gap or a click shows here. */
function roughness({ samples, rate }, hertz) {
  const factor = 2 * Math.cos(2 * Math.PI * hertz / rate);
  return Math.max(...samples.slice(2).map((sample, i) => Math.abs(sample - factor * samples[i + 1] + samples[i])));
}

const near = (value, expected, margin = 0.02) => assert.ok(Math.abs(value - expected) <= margin, `${value} is not ${expected}`);

/** A test that gets the open page, after a click unless `click` is false. `before` runs in the page first. */
function listening(name, body, { click = true, before } = {}) {
  test(name, async () => {
    let ready;
    const page = await browser.open('sound_player.html', {
      viewport: { width: 64, height: 64 },
      before,
      async prepare(opening) {
        await opening.addInitScript(tapSpeakers);
        // To the browser, a script that the test runs is as good as a click, so none may run before this.
        ready = opening.waitForEvent('console', (message) => message.text() == 'ready');
      },
    });
    const until = (condition, argument) => page.waitForFunction(condition, argument, { polling: 20, timeout: 30_000 });
    const player = {
      page,
      until,
      call: (line) => page.evaluate((text) => Module.ccall('command', 'string', ['string'], [text]), line),
      run: async (line) => assert.equal(await player.call(line), ''),
      write: (file, bytes) => page.evaluate(([to, text]) =>
        Module.FS.writeFile(to, Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))), [file, bytes.toString('base64')]),
      untilPlaying: (count) => until((wanted) => Module.ccall('command', 'string', ['string'], ['playing']) == wanted, count),
      async click() {
        await page.mouse.click(5, 5);
        await until(() => speakers.state == 'running');
      },
      /** The last third of a second in the left and the right ear, once the browser has played `seconds` more. */
      async hear(seconds = 0.7) {
        await until((time) => speakers.currentTime > time, await page.evaluate(() => speakers.currentTime) + seconds);
        return page.evaluate(() => ears.map((ear) => {
          const samples = new Float32Array(ear.fftSize);
          ear.getFloatTimeDomainData(samples);
          return { samples: [...samples], rate: speakers.sampleRate };
        }));
      },
    };
    try {
      await ready;
      if (click) await player.click();
      await body(player);
      assert.deepEqual(page.problems, []);
    } finally {
      await page.context().close();
    }
  });
}

listening('a voice has its pitch and volume, loops, and stops', async ({ run, call, hear }) => {
  await run('play 440 0.5 1 1');
  for (const ear of await hear(1.5)) near(level(ear, 440), 0.25, 0.005);
  await run('pitch 2');
  const [higher] = await hear();
  near(level(higher, 880), 0.25);
  near(level(higher, 440), 0);
  await run('stop');
  assert.equal(await call('playing'), '0');
  for (const ear of await hear()) assert.equal(peak(ear), 0);
});

listening('a sound comes from its side, and has half its volume at twice the reference distance', async ({ run, hear }) => {
  await run('play 440 1 1 1 -5');
  await run('play 700 1 1 1 10');
  for (const turned of [false, true]) {
    const ears = await hear();
    const [left, right] = turned ? ears.reverse() : ears;
    [level(left, 440), level(left, 700), level(right, 440), level(right, 700)].forEach((heard, i) => near(heard, [0.5, 0, 0, 0.25][i]));
    await run('turn');
  }
});

listening('a mix that is too loud does not clip', async ({ run, hear }) => {
  await run('play 440 8 1 1');
  const [left] = await hear();
  assert.ok(peak(left) > 0.7 && peak(left) <= 1, String(peak(left)));
});

listening('each format plays as music, and loops', async ({ run, call, write, hear }) => {
  const source = wav([440, 700], 1);
  source.writeInt16LE(32767, 44); // For some formats, sndfile-convert scales the loudest sample to the full level.
  const files = { '/a.wav': source, '/b.wav': encode(source, 'b.wav', '-float32'), '/c.wav': encode(source, 'c.wav', '-pcm24') };
  for (const kind of ['aiff', 'ogg', 'flac', 'mp3']) files[`/é.${kind}`] = encode(source, `a.${kind}`);
  for (const [name, bytes] of Object.entries(files)) {
    await write(name, bytes);
    const [rate, channels, seconds] = (await call(`decode ${name}`)).split(' ').map(Number);
    assert.deepEqual([rate, channels], [44100, 2], name);
    near(seconds, 1, name.endsWith('mp3') ? 0.08 : 0); // An MP3 keeps its encoder's padding.
    await run(`music ${name} 1`);
    const [left, right] = await hear(1.6);
    const margin = name.endsWith('mp3') ? 0.3 : 0.03;
    near(level(left, 440), 0.5, margin);
    near(level(right, 700), 0.5, margin);
    near(level(left, 700), 0);
  }
});

listening('music has no clicks, outlasts a slow frame, and fades out', async ({ page, run, write, hear, untilPlaying }) => {
  for (const rate of [22050, 44100, 48000]) {
    await write('/music.wav', wav([440], 1, rate));
    await run('music /music.wav 1');
    await hear(1.5);
    await page.evaluate(() => {
      for (const end = performance.now() + 400; performance.now() < end;);
    });
    const [left] = await hear(0);
    near(level(left, 440), 0.5);
    near(roughness(left, 440), 0, 0.005);
  }
  await run('fade 0.3');
  await untilPlaying(0);
  assert.equal(peak((await hear())[0]), 0);
});

listening('music plays with neither frames nor suspension, as in a hidden tab of an older browser', async ({ page, run, write, hear }) => {
  await page.evaluate(() => {
    window.requestAnimationFrame = () => {};
    Object.defineProperty(document, 'visibilityState', { value: 'hidden' });
  });
  await write('/music.wav', wav([440], 1));
  await run('music /music.wav 1');
  near(level((await hear(2.5))[0], 440), 0.5);
}, { before: () => delete WebAssembly.Suspending && delete WebAssembly.promising });

listening('before the first click sounds take their time unheard, and only those still playing are heard after it',
  async ({ page, run, write, hear, click, untilPlaying }) => {
    await write('/once.wav', wav([900], 2));
    await write('/music.wav', wav([440], 1));
    const start = Date.now();
    await run('music /once.wav 0');
    for (let i = 0; i < 20; ++i) await run('play 3000 1 1 0');
    await run('play 700 0.5 1 1');
    await untilPlaying(1);
    assert.ok(Date.now() - start > 1900);
    await run('music /music.wav 1');
    assert.equal(await page.evaluate(() => speakers.state), 'suspended');

    await click();
    const [first] = await hear(0.3);
    near(level(first, 3000) + level(first, 900), 0);
    const [later] = await hear();
    near(level(later, 700), 0.25);
    near(level(later, 440), 0.5);
  }, { click: false });

listening('a silent output ends sounds, a loopback is refused, and the end frees the speakers', async ({ run, call, hear, until, untilPlaying }) => {
  await run('play 440 1 1 1');
  await run('close');
  await until(() => speakers.state == 'closed');
  assert.match(await call('open 2'), /Loopback is not available/);
  await run('open 1');
  await run('play 440 1 1 1');
  await run('play 700 1 1 0');
  assert.equal(peak((await hear(0.4))[0]), 0);
  await untilPlaying(1);
});

listening('a bad file is refused by name, and one that is cut short or has many channels plays', async ({ run, call, write, hear }) => {
  const source = wav([440], 4, 48000);
  await write('/text.wav', Buffer.from('This is no sound. '.repeat(500)));
  await write('/empty.ogg', Buffer.alloc(0));
  await write('/voice.ogg', encode(source, 'a.opus'));
  await write('/slow.wav', wav([10], 1, 100));
  assert.match(await call('decode /text.wav'), /text\.wav.*cannot be decoded/);
  assert.match(await call('music /empty.ogg 1'), /empty\.ogg.*cannot be decoded/);
  assert.match(await call('decode /voice.ogg'), /voice\.ogg.*this is Opus/);
  assert.match(await call('decode /missing.wav'), /missing\.wav/);
  assert.match(await call('play /slow.wav 1 1 0'), /cannot play a sound at 100 Hz/);
  assert.match(await call('music /slow.wav 1'), /cannot play a sound at 100 Hz/);
  assert.equal(await call('playing'), '0');

  for (const [name, whole] of [['/cut.wav', source], ['/cut.flac', encode(source, 'a.flac')], ['/cut.ogg', encode(source, 'a.ogg')]]) {
    await write(name, whole.subarray(0, whole.length - 1001));
    const seconds = Number((await call(`decode ${name}`)).split(' ')[2]);
    assert.ok(seconds > 2 && seconds < 4, `${name}: ${seconds}`);
  }

  // Left, right, centre, subwoofer, and the two at the rear.
  await write('/six.wav', wav([300, 500, 700, 900, 1100, 1300], 1));
  await run('play /six.wav 0.5 1 1');
  const [left] = await hear();
  [300, 500, 700, 900, 1100, 1300].forEach((hertz, i) => near(level(left, hertz), [0.25, 0, 0.177, 0, 0.177, 0][i]));
});
