"""The parts of the effect language, from which `files.language` reads whole cells."""
