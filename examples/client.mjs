// Two "phones" find each other and play a whole game. The client does all the retrying.
//
//     KEY=$(dotbox key) node examples/client.mjs [http://127.0.0.1:8080]

const url = process.argv[2] ?? "http://127.0.0.1:8080";
// A browser imports the address itself. Node imports no address, so an app there keeps a copy.
const source = await (await fetch(`${url}/client.js`)).text();
/** @type {typeof import("../src/web/client/client.js")} */
const { Dotbox } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
const server = new Dotbox({ url, token: process.env.KEY });

/** @type {(player_id: string) => Promise<string>} */
async function phone(player_id) {
  const token = async () => (await server.request("POST", "/v1/tokens", { player_id })).token;
  const dotbox = new Dotbox({ url, token });
  const found = await dotbox.search({ board: { box_rows: 3, box_cols: 3 } });
  const game = await dotbox.follow(found.id);
  while (game.state.turn) {
    if (game.state.turn !== game.seat) await game.changed();
    // A move is refused if the game has ended meanwhile, which the loop then sees.
    else await game.move(game.freeEdges[0]).catch(console.error);
  }
  game.close();
  const scores = game.state.seats.map((it) => `${it.player_id} ${it.score}`);
  return `${game.state.status}: ${scores.join(", ")}`;
}

console.log((await Promise.all(["sara", "omid"].map(phone)))[0]);
