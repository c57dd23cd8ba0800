import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Runs in every Python of a base run, after the `.pth` files of editable installs have been read. */
const SITECUSTOMIZE = `
def _guard(root, checkout, notes):
    import glob, json, os, sys

    def note(**facts):
        with open(notes, "a") as file:
            file.write(json.dumps(facts) + "\\n")

    def is_change(path):
        return (path + "/").startswith(root + "/") and not path.startswith(checkout) and "/lib/python" not in path

    def moved(path):
        real = os.path.realpath(path) if os.path.isabs(path) else path
        return checkout + real[len(root):] if is_change(real) else path

    here = os.path.dirname(__file__)
    sys.path[:] = [moved(path) for path in sys.path if path != here]
    for name, module in list(sys.modules.items()):
        if name.startswith("__editable__") and hasattr(module, "MAPPING"):
            module.MAPPING.update({package: moved(path) for package, path in module.MAPPING.items()})

    from urllib.parse import unquote
    installed = []
    for folder in sys.path:
        for record in glob.glob(os.path.join(glob.escape(folder), "*.dist-info", "direct_url.json")):
            with open(record) as file:
                origin = json.load(file)
            source = os.path.realpath(unquote(origin.get("url", "").replace("file://", "", 1)))
            if origin.get("url", "").startswith("file:") and is_change(source):
                if not origin.get("dir_info", {}).get("editable"):
                    installed.append(os.path.basename(os.path.dirname(record)).split("-")[0])
    note(python=sys.prefix, installed=installed)

    def audit(event, args):
        if event == "exec" and is_change(getattr(args[0], "co_filename", "")):
            note(ran=args[0].co_filename[len(root) + 1:])

    sys.addaudithook(audit)

    # The sitecustomize that this one hides.
    import importlib.machinery, importlib.util
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize")
    if spec:
        spec.loader.exec_module(importlib.util.module_from_spec(spec))
`;

interface Note {
  python?: string;
  installed?: string[];
  ran?: string;
}

/** Points packages installed with `pip install -e` at the base's checkout, and notes what still ran from the change. */
export class PythonGuard {
  private readonly notes: string;

  constructor(
    private readonly folder: string,
    paths: { root: string; checkout: string },
  ) {
    this.notes = join(folder, "notes.jsonl");
    const args = [paths.root, paths.checkout, this.notes].map((path) => JSON.stringify(path));
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "sitecustomize.py"), `${SITECUSTOMIZE}\n_guard(${args.join(", ")})\n`);
  }

  env(env: NodeJS.ProcessEnv = {}): NodeJS.ProcessEnv {
    return { ...env, PYTHONPATH: [this.folder, env.PYTHONPATH].filter(Boolean).join(delimiter) };
  }

  /** `installed` are packages that were built from the working tree; `ran` are files of it, from its root. */
  seen(): { started: boolean; installed: string[]; ran: string[] } {
    const lines = existsSync(this.notes) ? readFileSync(this.notes, "utf8").split("\n").slice(0, -1) : [];
    const notes = lines.map((line): Note => JSON.parse(line));
    // A setup step may install the package anew, so only an environment's last state counts.
    const latest = new Map(
      notes.filter(({ python }) => python).map(({ python, installed = [] }) => [python, installed]),
    );
    return {
      started: latest.size > 0,
      installed: [...latest.values()].flat(),
      ran: notes.flatMap(({ ran }) => ran ?? []),
    };
  }
}
