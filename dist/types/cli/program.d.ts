import { Command as Commander } from "commander";
/** Every command and its flags. A command's code is loaded only when it runs. */
export declare function createProgram(onExit: (exitCode: number) => void): Commander;
