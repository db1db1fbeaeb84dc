// The files that the page is given: the emulator's, and the game's.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

/** Every file below a folder, as [name, bytes]. */
export function readFolder(dir) {
  return fs.readdirSync(dir, { recursive: true })
    .filter((name) => fs.statSync(path.join(dir, name)).isFile())
    .map((name) => [name.split(path.sep).join('/'), fs.readFileSync(path.join(dir, name))]);
}

/**
 * The files of an archive in the core's npm package, as [name, bytes]. Unpacking takes seconds, so they are
 * kept beside the archive, where `npm ci` removes them with it.
 */
export async function readCore(archive) {
  const source = createRequire(import.meta.url).resolve(`@emulatorjs/core-ppsspp/${archive}`);
  const kept = `${source}.unpacked`;
  if (fs.existsSync(kept)) return readFolder(kept);
  const files = await unpack(source);
  try {
    const draft = fs.mkdtempSync(`${kept}-`);
    for (const [name, data] of files) writeFile(path.join(draft, name), data);
    fs.renameSync(draft, kept);
  } catch {
    // Another run was first, or the package is read-only.
  }
  return files;
}

export function writeFile(file, data) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, data);
}

async function unpack(source) {
  const { default: SevenZip } = await import('7z-wasm');
  const zip = await SevenZip({ print() {} });
  zip.FS.writeFile('/archive', fs.readFileSync(source));
  zip.callMain(['x', '/archive', '-o/out', '-x!debugger']);
  const walk = (dir) => zip.FS.readdir(dir).filter((name) => !/^\.\.?$/.test(name)).flatMap((name) => {
    const file = `${dir}/${name}`;
    zip.FS.chmod(file, 0o777);
    return zip.FS.isDir(zip.FS.stat(file).mode) ? walk(file) : [[file.slice('/out/'.length), zip.FS.readFile(file)]];
  });
  return walk('/out');
}
