// Tennis. Replace each TODO with your code, one stage at a time. ASSIGNMENT.md has the rules.

/** Stage 1. The umpire's word for 0, 1, 2 or 3 points. Any other number is an error. */
export function wordFor(points: number): string {
  // BEGIN SOLUTION 1
  const word = ["love", "fifteen", "thirty", "forty"][points];
  if (word === undefined) throw new Error(`There is no word for ${points} points.`);
  return word;
  // STARTER: return "TODO";
  // END SOLUTION
}

/** Stage 2. What the umpire calls when the two players have won these numbers of points. */
export function callFor(server: number, receiver: number): string {
  // BEGIN SOLUTION 2
  const lead = Math.abs(server - receiver);
  const leader = server > receiver ? "server" : "receiver";
  if (Math.max(server, receiver) >= 4 && lead >= 2) return `game ${leader}`;
  if (Math.min(server, receiver) >= 3) return lead === 0 ? "deuce" : `advantage ${leader}`;
  return `${wordFor(server)}-${lead === 0 ? "all" : wordFor(receiver)}`;
  // STARTER: return "TODO";
  // END SOLUTION
}

/** Stages 3 and 4. One game, from its first point to its last. */
export class Game {
  // BEGIN SOLUTION 3
  private readonly winners: string[] = [];
  // STARTER: // TODO: declare the fields in which a game remembers what has happened.
  // END SOLUTION

  /** Stage 3. Records a point for "server" or "receiver". */
  pointTo(player: string): void {
    // BEGIN SOLUTION 3
    if (player !== "server" && player !== "receiver") throw new Error(`Who is ${player}?`);
    if (this.call().startsWith("game")) throw new Error("The game is over.");
    this.winners.push(player);
    // STARTER: // TODO
    // END SOLUTION
  }

  /** Stage 3. What the umpire calls now. */
  call(): string {
    // BEGIN SOLUTION 3
    const server = this.winners.filter((player) => player === "server").length;
    return callFor(server, this.winners.length - server);
    // STARTER: return "TODO";
    // END SOLUTION
  }

  /** Stage 4. Takes back the last point that still stands. */
  undo(): void {
    // BEGIN SOLUTION 4
    if (this.winners.pop() === undefined) throw new Error("There is no point to take back.");
    // STARTER: // TODO
    // END SOLUTION
  }
}

// WHAT MY GAME REMEMBERS, AND WHY:
// BEGIN SOLUTION 4
// It keeps the winner of every point, in order. Two counts would do for the call, but they do not
// tell whose point came last, and undo has to know that again after every undo.
// STARTER: // (Write a sentence or two in your own words here.)
// END SOLUTION
