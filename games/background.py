from games.live.worker.sweeps import start

__all__ = ["start"]
