// The commands of the student's template, which has the public checks alone.

import { main } from "./commands/command";
import { shippedCommands } from "./commands/shipped";

void main(shippedCommands());
