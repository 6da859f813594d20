import numpy as np

from tfg_sim.players.weights import Weights, shipped_weights


def random_weights(size=0.05):
    shipped = shipped_weights()
    network = np.random.default_rng(0).normal(0, size, shipped.network.shape).astype(np.float32)
    return Weights(network, np.zeros_like(shipped.ordering))
