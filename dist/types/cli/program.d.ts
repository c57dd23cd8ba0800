import { Command as Commander } from "commander";
/** Every command and its flags. A command's code is loaded only when it runs. `words` are those after `--`. */
export declare function createProgram(words: string[] | undefined, onExit: (exitCode: number) => void): Commander;
