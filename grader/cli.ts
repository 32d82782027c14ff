#!/usr/bin/env node
import { commands } from "./commands/all";
import { main } from "./commands/command";

void main(commands);
