import { relative } from "node:path";
import { type Checked, checkGiven } from "../../manifest/check.js";
import { formatValidationErrors } from "../../manifest/diagnostic.js";
import { counted } from "../../result/counted.js";
import { type Command, printJson } from "../command.js";
import { EXIT } from "../exit.js";

export const command: Command = async (operands, { json }) => {
  const checked = await Promise.all((operands.length > 0 ? operands : [undefined]).map(check));
  const valid = checked.every((each) => each.valid);
  if (json) {
    const [errors, warnings] = [checked.flatMap((each) => each.errors), checked.flatMap((each) => each.warnings)];
    printJson({ valid, errors, warnings });
  } else {
    for (const { errors, warnings, source, loaded } of checked) {
      if (errors.length > 0) process.stderr.write(`${formatValidationErrors(errors, { source })}\n\n`);
      if (warnings.length > 0) {
        process.stderr.write(`${formatValidationErrors(warnings, { source, severity: "warning" })}\n\n`);
      }
      const name = loaded ? relative(".", loaded.file) : errors[0]?.file;
      const counts = Object.entries({ error: errors, warning: warnings })
        .flatMap(([noun, { length }]) => (length > 0 ? [counted(length, noun)] : []))
        .join(", ");
      process.stdout.write(`${name} is ${loaded ? "valid" : "not valid"}${counts && `: ${counts}`}\n`);
    }
  }
  return valid ? EXIT.pass : EXIT.usage;
};

/** The code for included files and tables takes longer to load than a plain manifest takes to check. */
async function check(given: string | undefined): Promise<Checked> {
  const notPlain = new Error();
  try {
    return checkGiven(given, {}, () => () => {
      throw notPlain;
    });
  } catch (error) {
    if (error !== notPlain) throw error;
    return (await import("../../manifest/load.js")).checkManifest(given);
  }
}
