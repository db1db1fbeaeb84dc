// The command line.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';

export const STICK = '/ms0';

export const USAGE = `usage: run-eboot.mjs GAME_DIR OUT_DIR [options]
  --done FILE       stop once the program has written ms0:/FILE (not empty); write it last. May be repeated
  --seconds N       stop after N emulated seconds (60 frames each)
  --frames N        stop after N emulated frames
  --press B@F[+N]   hold B from frame F for N frames (default 6); may be repeated. B: cross circle
                    square triangle up down left right l r start select stick-left/right/up/down
  --timeout N       give up after N real seconds (default 120)
  --option K=V      a PPSSPP core option, such as ppsspp_psp_model=psp_2000_3000
  --verbose         print the emulator's log as it comes
The run ends at the first of --done, --seconds and --frames, of which it needs one, or when the
program exits. GAME_DIR holds EBOOT.PBP and is copied to ms0:/PSP/GAME/APP/. OUT_DIR gets
screenshot.png, emulator.log and ms0/ (new and changed files; an earlier ms0/ there is replaced).
What the program writes to its stdout is printed. An invalid memory access fails the run.
Chromium is $CHROMIUM, or is looked up on PATH.
Exit status: 0 finished, 1 failed, 2 bad arguments, 124 timed out.`;

// RetroPad numbers; 16 to 19 are the left stick's half axes.
const BUTTONS = {
  cross: 0, square: 1, select: 2, start: 3, up: 4, down: 5, left: 6, right: 7, circle: 8, triangle: 9,
  l: 10, r: 11, 'stick-right': 16, 'stick-left': 17, 'stick-down': 18, 'stick-up': 19,
};

export function readArguments() {
  const text = { type: 'string' };
  const list = { type: 'string', multiple: true, default: [] };
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      done: list, seconds: text, frames: text, press: list, option: list, verbose: { type: 'boolean' },
      timeout: { ...text, default: '120' },
    },
  });
  const positive = (name) => {
    if (!(Number(values[name]) > 0)) throw new Error(`--${name} needs a number above 0`);
    return Number(values[name]);
  };
  if (positionals.length !== 2) throw new Error('give GAME_DIR and OUT_DIR');
  const [game, out] = positionals;
  if (!fs.existsSync(path.join(game, 'EBOOT.PBP'))) throw new Error(`no EBOOT.PBP in ${game}`);
  if (!values.done.length && !values.seconds && !values.frames) throw new Error('give --done, --seconds or --frames');
  const presses = values.press.map((press) => {
    const [, name, from, length = 6] = /^([a-z-]+)@(\d+)(?:\+(\d+))?$/.exec(press) ?? [];
    if (!Object.hasOwn(BUTTONS, name)) throw new Error(`can't read --press ${press}`);
    return { id: BUTTONS[name], from: Number(from), until: Number(from) + Number(length) };
  });
  const options = {
    ppsspp_software_rendering: 'enabled',
    ppsspp_internal_resolution: '480x272',
    ppsspp_cropto16x9: 'disabled',
    ppsspp_psp_model: 'psp_1000',
    ppsspp_cpu_core: 'IR JIT',
    ppsspp_fast_memory: 'disabled',
    ppsspp_ignore_bad_memory_access: 'disabled',
    ppsspp_enable_wlan: 'disabled',
    ppsspp_enable_upnp: 'disabled',
    ppsspp_enable_builtin_pro_ad_hoc_server: 'disabled',
  };
  for (const option of values.option) {
    const [, key, value] = /^(\w+)=(.+)$/.exec(option) ?? [];
    if (!key) throw new Error(`can't read --option ${option}`);
    options[key] = value;
  }
  return {
    game, out, presses, options, verbose: values.verbose, timeout: positive('timeout'),
    done: values.done.map((file) => `${STICK}/${file.replace(/^(ms0:)?\/*/, '')}`),
    frames: Math.min(values.frames ? positive('frames') : Infinity, values.seconds ? positive('seconds') * 60 : Infinity),
  };
}
