"""`python -m tfg_sim`."""

from tfg_sim.cli import main

if __name__ == "__main__":
    main()
