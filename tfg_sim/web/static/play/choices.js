// From the legal actions, and the card and figure that are picked, to what can be clicked next.
// It knows no kind of action: only that one may name a card, a figure, a spot or another figure.

export class Choices {
  constructor(game) {
    this.actions = game.actions.map((action, number) => ({ ...action, number }));
    this.seat = game.to_choose;
    this.names = game.figures.map((figure) => figure.name);
    this.taken = game.position.pieces.map((piece) => piece.spot);
    this.pickCard(null);
  }

  get #withCard() {
    return this.actions.filter((one) => one.card === this.card);
  }

  get #ofPiece() {
    return this.#withCard.filter((one) => one.piece !== null && one.piece === this.piece);
  }

  get #pieces() {
    return [...new Set(this.#withCard.map((one) => one.piece))].filter((piece) => piece !== null);
  }

  pickCard(card) {
    this.card = card === this.card ? null : card;
    this.piece = this.#pieces.length === 1 ? this.#pieces[0] : null;
  }

  /** The action that clicking this figure completes; or else it is picked, if it can be. */
  pickPiece(piece) {
    const aimed = this.#ofPiece.filter((one) => one.other === piece);
    if (aimed.length === 1) return aimed[0];
    this.piece = this.#pieces.includes(piece) ? piece : null;
    const [only, ...others] = this.#ofPiece;
    const isWhole = this.card && only?.spot === null && only.other === null && !others.length;
    return isWhole ? only : null;
  }

  onSpot(spot) {
    return this.#ofPiece.find((one) => one.spot === spot);
  }

  get open() {
    return {
      seat: this.seat,
      pieces: this.#pieces,
      spots: this.#ofPiece.map((one) => one.spot),
      aimed: this.#ofPiece,
      cards: this.actions.map((one) => one.card),
    };
  }

  /** Those that get a button: all that a click on a free spot does not choose. */
  get worded() {
    const shown = this.card && this.piece !== null ? this.#ofPiece : this.#withCard;
    return shown.filter((one) => one.spot === null || this.taken.includes(one.spot));
  }

  get prompt() {
    const or = this.worded.length ? ", or choose below." : ".";
    if (this.open.spots.some((spot) => spot !== null)) {
      return `Pick a lit spot for ${this.names[this.piece]}${or}`;
    }
    if (this.card) return `Pick a figure for ${this.card}.`;
    return this.worded.length === this.#withCard.length
      ? "Choose."
      : `Pick a figure or a card${or}`;
  }
}
