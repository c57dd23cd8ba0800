import { execFile } from "node:child_process";
import { promisify } from "node:util";

for (let index = 0; index < Number(process.argv[2]); index++) {
  const { stdout } = await promisify(execFile)("/bin/sh", ["-c", `echo ${index}`]);
  if (!stdout.includes(`${index}`)) throw new Error("wrong answer");
}
