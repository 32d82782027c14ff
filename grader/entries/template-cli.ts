// The commands of the student's template, which has the public checks alone.

import { main } from "../cli/command";
import { shippedCommands } from "./shipped-commands";

void main(shippedCommands());
