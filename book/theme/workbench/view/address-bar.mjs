import { queryOf, readAddress } from "../model/address.mjs";
/** @import { Address } from "../model/address.mjs" */
/** @import { Game } from "../model/game.mjs" */

/** A browser refuses a page that rewrites its address too often, as a playing figure would. */
const PAUSE_MS = 400;

/** Keeps the page's address. Each new game is a new entry in the history, and a new step is not. */
export class AddressBar {
  /**
   * @param {Game} first what an address with no puzzle means
   * @param {(address: Address) => void} open
   */
  constructor(first, open) {
    this.game = first;
    this.query = queryOf(first, first.end);
    this.timer = 0;
    this.restore = () => {
      window.clearTimeout(this.timer);
      this.timer = 0;
      const address = { game: first, ...readAddress(location.search) };
      this.game = address.game;
      this.query = queryOf(address.game, address.position ?? address.game.end);
      open(address);
    };
    window.addEventListener("popstate", this.restore);
    // Any click may be the one that leaves the page.
    for (const type of ["click", "beforeunload"]) window.addEventListener(type, () => this.flush());
  }

  /**
   * @param {Game} game
   * @param {number} position
   */
  write(game, position) {
    const query = queryOf(game, position);
    const isNewGame = game !== this.game;
    this.game = game;
    if (query === this.query) return;
    if (isNewGame) this.flush();
    this.query = query;
    if (isNewGame) history.pushState(null, "", query);
    else this.timer ||= window.setTimeout(() => this.flush(), PAUSE_MS);
  }

  flush() {
    if (this.timer) history.replaceState(null, "", this.query);
    window.clearTimeout(this.timer);
    this.timer = 0;
  }
}
