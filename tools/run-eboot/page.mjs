// What runs in the browser. Each function is sent there as text, so it can use nothing else in this file.

export const PAGE = `<!doctype html><link rel="icon" href="data:,"><body style="margin:0;background:#000">
<canvas style="display:block;width:480px;height:272px"></canvas><script src="ppsspp_libretro.js"></script>`;

/**
 * Fills the emulator's file system, starts it, and leaves `window.run` to poll. `files` has the name and length
 * of each, and their bytes come in one response.
 */
export async function boot({ files, eboot, stick, options, presses, done, frames }) {
  const settings = (object) => Object.entries(object).map(([key, value]) => `${key} = "${value}"\n`).join('');
  const write = (file, data) => {
    core.FS.mkdirTree(file.slice(0, file.lastIndexOf('/')));
    core.FS.writeFile(file, data);
  };
  // The emulator asks to keep the screen awake, and stops if the headless shell refuses.
  delete Navigator.prototype.wakeLock;
  const run = (window.run = { frame: 0, finished: false, exited: false });
  const isWritten = (file) => core.FS.analyzePath(file).exists && core.FS.stat(file).size > 0;
  // Loading takes a varying number of frames, so frame 0 is the one in which it ends.
  let first;
  const print = (line) => {
    if (line.includes('[LOADER] Starting graphics')) first ??= Number(core._get_current_frame_count());
    if (line.includes('[SCEKERNEL] sceKernelExitGame')) run.exited = true;
    console.log(line);
  };
  const core = (window.core = await EJS_Runtime({
    noInitialRun: true,
    canvas: document.querySelector('canvas'),
    parent: document.body,
    print,
    printErr: print,
    callbacks: { setupCoreSettingFile: (file) => write(file, settings(options)) },
    preMainLoop: () => !run.finished,
    postMainLoop() {
      if (first === undefined) return;
      run.frame = Number(core._get_current_frame_count()) - first;
      for (const id of new Set(presses.map((press) => press.id))) {
        const held = presses.some((press) => press.id === id && press.from <= run.frame && run.frame < press.until);
        core._simulate_input(0, id, held ? (id >= 16 ? 0x7fff : 1) : 0);
      }
      run.finished = run.exited || run.frame >= frames || done.some(isWritten);
    },
  }));
  const bytes = new Uint8Array(await (await fetch('files')).arrayBuffer());
  let offset = 0;
  for (const [file, length] of files) write(file, bytes.subarray(offset, (offset += length)));
  write('/home/web_user/.config/retroarch/retroarch.cfg', settings({
    system_directory: '/system', savefile_directory: stick, sort_savefiles_enable: false,
    audio_enable: false, video_vsync: true, video_smooth: false, video_font_enable: false,
    menu_enable_widgets: false, pause_nonactive: false, libretro_log_level: 1,
  }));
  core.callMain(['-v', eboot]);
  core.resumeMainLoop();
}

/** Every file under `root`, as [path, base64]. */
export function readStick(root) {
  const { FS } = window.core;
  const base64 = (bytes) => new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(',')[1] ?? '');
    reader.readAsDataURL(new Blob([bytes]));
  });
  const walk = (dir) => FS.readdir(dir).filter((name) => !/^\.\.?$/.test(name)).map((name) => `${dir}/${name}`)
    .flatMap((file) => (FS.isDir(FS.stat(file).mode) ? walk(file) : [file]));
  return Promise.all(walk(root).map(async (file) => [file, await base64(FS.readFile(file))]));
}

export const isFinished = () => window.run.finished;

export const stop = () => Object.assign(window.run, { finished: true });
