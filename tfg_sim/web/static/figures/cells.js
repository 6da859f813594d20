// Changes to a wheel's fields that keep its arcs summing to 96. The server reads and checks them.

export const WHOLE = 96;

export function arcOf({ arc }) {
  const [top, bottom = 1] = arc.replace(",", ".").split("/");
  return Number(top) / Number(bottom);
}

const arcText = (size) => String(Number(size.toFixed(6)));

export const totalOf = (segments) => segments.reduce((sum, one) => sum + arcOf(one), 0);

/** The segment that gives or takes what another's arc changes by: a Miss, or else the next. */
export function donorFor(segments, place) {
  const others = [...segments.slice(place + 1), ...segments.slice(0, place)];
  const misses = others.filter((one) => one.colour === "miss");
  return misses.sort((a, b) => arcOf(b) - arcOf(a))[0] ?? others[0];
}

/** Let the donor make up the whole wheel; if it cannot, it goes back to what it `was`. */
export function makeUp(segments, donor, was) {
  const left = WHOLE - totalOf(segments.filter((one) => one !== donor));
  donor.arc = left > 0 ? arcText(left) : was;
}

/** Move the edge after a segment by whole 96ths, as far as leaves both sides an arc. */
export function moveEdge(segments, place, by) {
  const [before, after] = [segments[place], segments[(place + 1) % segments.length]];
  const moved = Math.max(1 - Math.ceil(arcOf(before)), Math.min(Math.ceil(arcOf(after)) - 1, by));
  if (!moved) return false;
  before.arc = arcText(arcOf(before) + moved);
  after.arc = arcText(arcOf(after) - moved);
  return true;
}

export function addSegment(segments) {
  const largest = segments.reduce((a, b) => (arcOf(b) > arcOf(a) ? b : a));
  const size = Math.max(1, Math.min(12, Math.floor(arcOf(largest) / 2)));
  largest.arc = arcText(arcOf(largest) - size);
  const arc = String(size);
  segments.push({
    attack: "New attack",
    colour: "white",
    arc,
    damage: "20",
    stars: "",
    effect: "",
  });
}

export function removeSegment(segments, place) {
  const donor = donorFor(segments, place);
  segments.splice(place, 1);
  makeUp(segments, donor, donor.arc);
}

export const strengthOf = ({ colour }) =>
  ({ white: "damage", gold: "damage", purple: "stars" })[colour];

export function recolour(segment, colour) {
  if (colour === "miss") segment.attack = "Miss";
  else if (segment.attack === "Miss") segment.attack = "New attack";
  segment.colour = colour;
  segment.damage = strengthOf(segment) === "damage" ? segment.damage || "20" : "";
  segment.stars = strengthOf(segment) === "stars" ? segment.stars || "1" : "";
}
