import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { execa } from "execa";
import { checkOut } from "../../host/git-checkout.js";
import { realPath } from "../../host/paths.js";
import { within } from "../../isolation/paths.js";
import { loadManifest } from "../../manifest/load.js";
import type { LoadedManifest } from "../../manifest/loaded.js";
import type { AttemptOptions } from "../../run/options.js";
import { type Entry, relocated, Workspace } from "./workspace.js";

/** These belong to the machine, even where they lie inside the repository. */
const MACHINE_VARIABLES = /^(HOME|TMPDIR|DOCKER_.*|XDG_.*)$/;
const LARGEST_SCRIPT = 64 * 1024;

/** What a checkout takes over from the user's working tree. */
export interface Supplies {
  entries: Entry[];
  dependencies: string[];
}

/** A private checkout of one commit, in which every attempt starts from the same files. */
export class Checkout {
  readonly path: string;
  private initial: Workspace | undefined;
  private made = 0;

  constructor(
    private readonly source: {
      workspace: Workspace;
      commit: string;
      supplies: Supplies;
      gitEnv?: Record<string, string>;
    },
    folder: string,
    private readonly isReport: (path: string) => boolean,
  ) {
    // Compose names a project after its folder, and the live stack is found by that name.
    this.path = join(realPath(folder), basename(source.workspace.root));
  }

  /** Makes the checkout, or makes it anew if an attempt has changed it. */
  async reset(): Promise<void> {
    if (await this.initial?.isUnchanged()) return;
    const { workspace, commit, supplies, gitEnv } = this.source;
    const used = `${this.path}.used-${this.made++}`;
    if (existsSync(this.path)) renameSync(this.path, used);
    await checkOut({ cwd: workspace.root, env: gitEnv }, commit, this.path);
    for (const entry of supplies.entries) workspace.restore(entry, this.path);
    for (const folder of supplies.dependencies) {
      const [earlier, target] = [join(used, folder), join(this.path, folder)];
      if (existsSync(target) || !existsSync(join(workspace.root, folder))) continue;
      mkdirSync(dirname(target), { recursive: true });
      if (existsSync(earlier)) renameSync(earlier, target);
      else await this.copyDependencies(join(workspace.root, folder), target);
    }
    // Files that a container wrote as root go with the scratch folder.
    await rm(used, { recursive: true, force: true }).catch(() => {});
    this.initial = await Workspace.read(this.path, this.isReport, { hold: false });
  }

  /** The manifest in this checkout, and options in which no path leads to the user's working tree. */
  relocate(loaded: LoadedManifest, options: AttemptOptions): { loaded: LoadedManifest; options: AttemptOptions } {
    const { root } = this.source.workspace;
    const there = (path: string): string | undefined => {
      const real = realPath(path);
      return within(real, root) ? relocated(real, root, this.path) : undefined;
    };
    const [file, src] = [there(loaded.file), there(loaded.src)];
    if (!file || !src || !existsSync(file)) throw new Error("it does not have this manifest");
    // Such as ${PWD} in a compose file's bind, or $PYTHONPATH. Two slashes start a URL's host.
    const redirected = (value: string): string =>
      value.replaceAll(/[^:]+/g, (part) => (/^\/(?!\/)/.test(part) && there(part)) || part);
    const { workdir, params = {}, env = process.env } = options;
    const variables = Object.entries(env).map(([name, value]) => {
      return [name, MACHINE_VARIABLES.test(name) ? value : value && redirected(value)];
    });
    return {
      loaded: loadManifest(file, { src }),
      options: {
        ...options,
        env: Object.fromEntries(variables),
        params: Object.fromEntries(Object.entries(params).map(([name, value]) => [name, redirected(value)])),
        workdir: workdir && there(workdir),
      },
    };
  }

  /** A copy, since `npm ci` would empty the user's folder through a link, and a workspace's links would lead back. */
  private async copyDependencies(from: string, to: string): Promise<void> {
    const { root } = this.source.workspace;
    if (lstatSync(from).isSymbolicLink()) return symlinkSync(relocated(realPath(from), root, this.path), to);
    await execa("cp", ["-RPp", from, to]);
    for (const link of linkedPackages(from)) {
      const copy = relocated(link, from, to);
      rmSync(copy, { force: true });
      symlinkSync(relocated(realPath(link), root, this.path), copy);
    }
    // The scripts of a Python environment name it by its absolute path.
    const scripts = existsSync(join(to, "pyvenv.cfg")) ? readdirSync(join(to, "bin")) : [];
    for (const script of scripts.map((name) => join(to, "bin", name))) {
      const stats = lstatSync(script);
      if (!stats.isFile() || stats.size > LARGEST_SCRIPT) continue;
      const bytes = readFileSync(script);
      if (!bytes.includes(0))
        writeFileSync(
          script,
          bytes.toString().replaceAll(from, () => to),
        );
    }
  }
}

/** The packages of a `node_modules` that are links, as workspaces and `npm link` make them. */
export function linkedPackages(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isSymbolicLink()) return [path];
    return entry.isDirectory() && entry.name.startsWith("@") ? linkedPackages(path) : [];
  });
}
