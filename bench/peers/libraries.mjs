// The least that any tool made of testenv's libraries does: it reads its arguments and parses the manifest.
import { readFileSync } from "node:fs";
import { Command } from "commander";
import { parse } from "yaml";
import * as z from "zod/mini";

new Command().parse([], { from: "user" });
z.object({ repo: z.string() }).parse(parse(readFileSync(".testenv/manifest.yaml", "utf8"), { uniqueKeys: false }));
