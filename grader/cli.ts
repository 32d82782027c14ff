import { main } from "./cli/main";
import { kitCommands } from "./entries/kit-commands";
import { wordle } from "./wordle/kit";

void main(__filename, { ...kitCommands, ...wordle.commands }, wordle);
