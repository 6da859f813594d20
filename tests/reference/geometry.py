"""What follows from a board's spots and lines."""

import math
from functools import lru_cache


class Geometry:
    def __init__(self, board):
        self.points = board.spots
        spots = range(len(board.spots))
        lines = {frozenset(line) for line in board.lines}
        self.neighbours = [[b for b in spots if frozenset((a, b)) in lines] for a in spots]
        self.distance = [self._distances(spot) for spot in spots]
        self.numbers = (list(spots), self._numbers_from_below())
        self.beyond = {
            (a, b): c
            for a in spots
            for b in self.neighbours[a]
            for c in self.neighbours[b]
            if self._straight(a, b, c)
        }

    def line(self, start, through):
        """A spot next to the start, then those straight on from it."""
        spots = [through] if through in self.neighbours[start] else []
        while spots and (start, through) in self.beyond:
            start, through = through, self.beyond[start, through]
            spots.append(through)
        return spots

    def _distances(self, start):
        distance, ring, steps = {}, {start}, 0
        while ring:
            distance.update(dict.fromkeys(ring, steps))
            ring = {onward for spot in ring for onward in self.neighbours[spot]} - set(distance)
            steps += 1
        return distance

    def _straight(self, *spots):
        a, b, c = (complex(*self.points[spot]) for spot in spots)
        bend = (c - b) / (b - a)
        return bend.real > 0 and abs(bend.imag) < 0.01 * bend.real

    def _numbers_from_below(self):
        """The numbers on the drawing turned half round, if it then falls on itself."""
        xs, ys = zip(*self.points, strict=True)
        turned = [(min(xs) + max(xs) - x, min(ys) + max(ys) - y) for x, y in self.points]
        numbers = [
            spot
            for point in turned
            for spot, printed in enumerate(self.points)
            if math.dist(point, printed) < 1e-3
        ]
        return numbers if len(numbers) == len(self.points) else list(range(len(self.points)))


geometry_of = lru_cache(maxsize=32)(Geometry)
