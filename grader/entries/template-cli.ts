// The student's template, which has the public checks alone: its commands, and `npm test`.

import { main } from "../cli/main";
import { ownWorkChecker } from "../cli/own-work";
import { publicWordle } from "../wordle/public";
import { shippedCommands } from "./shipped-commands";

export { replay } from "../cli/replay";
export const checkOwnWork = ownWorkChecker(publicWordle, __filename);

if (process.argv[1] === __filename) void main(__filename, shippedCommands, publicWordle);
