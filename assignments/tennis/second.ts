// A second right solution, written in another way. `audit` compares the two.

export function wordFor(points: number): string {
  if (points === 0) return "love";
  if (points === 1) return "fifteen";
  if (points === 2) return "thirty";
  if (points === 3) return "forty";
  throw new RangeError("points");
}

export function callFor(server: number, receiver: number): string {
  if (server === receiver) return server < 3 ? `${wordFor(server)}-all` : "deuce";
  if (server < 4 && receiver < 4) return `${wordFor(server)}-${wordFor(receiver)}`;
  const state = Math.abs(server - receiver) === 1 ? "advantage" : "game";
  return `${state} ${server < receiver ? "receiver" : "server"}`;
}

export class Game {
  private scores = [[0, 0]];

  pointTo(player: string): void {
    const [server, receiver] = this.scores[0];
    if (this.call().includes("game")) throw new Error("over");
    if (player === "server") this.scores.unshift([server + 1, receiver]);
    else if (player === "receiver") this.scores.unshift([server, receiver + 1]);
    else throw new Error("player");
  }

  call(): string {
    return callFor(this.scores[0][0], this.scores[0][1]);
  }

  undo(): void {
    if (this.scores.length === 1) throw new Error("empty");
    this.scores.shift();
  }
}
