// The commands of the grader bundle. GitHub starts an action with no arguments.

import { main } from "../cli/main";
import { bundledWordle } from "../wordle/bundled";
import { shippedCommands } from "./shipped-commands";

const args = process.argv.slice(2);
const isAction = args.length === 0 && process.env.INPUT_COMMAND !== undefined;
void main(__filename, shippedCommands, bundledWordle, isAction ? ["action"] : args);
