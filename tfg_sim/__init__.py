"""Balance analytics for the Pokémon Trading Figure Game."""
